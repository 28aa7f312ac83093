"""The typed description of a job. Commands, the API and TOML files all build these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from mazerender import limits
from mazerender.spec.entries import Generators, Solvers
from mazerender.spec.values import ByteSize, End, Instants, Resolution, Size, Walls

Words = Annotated[
    str,
    Meta(
        max_length=limits.TEXT_CHARACTERS,
        description=f"text of up to {limits.TEXT_CHARACTERS} characters",
    ),
]
FileName = Annotated[str, Meta(min_length=1, pattern=r"^[^\x00]+$", description="a file name")]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1, description="a whole number from 0 to 2^63 - 1")]
Seconds = Annotated[float, Meta(gt=0, le=86400, description="seconds, above 0 and up to 86400")]
Rate = Annotated[float, Meta(ge=0.001, le=1e9, description="a number from 0.001 to 1e9")]
Fps = Annotated[float, Meta(ge=1, le=limits.FPS, description=f"a number from 1 to {limits.FPS}")]
Plays = Annotated[int, Meta(ge=0, le=65535, description="plays, up to 65535; 0 is for ever")]
Scale = Annotated[float, Meta(ge=0.25, le=16, description="a number from 0.25 to 16")]
Speed = Annotated[float, Meta(gt=0, le=4, description="a number above 0 and up to 4")]
Ticks = Annotated[int, Meta(ge=1, le=100_000, description="a whole number from 1 to 100000")]
Enemies = Annotated[
    int, Meta(ge=1, le=limits.ENEMIES, description=f"a whole number from 1 to {limits.ENEMIES}")
]
Kind = Literal["title", "generation", "close-up", "race", "scoreboard", "chase"]


class Checked(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class MazeSpec(Checked, frozen=True):
    """A maze to generate, or with `file` one to read."""

    name: Words = ""
    generator: Generators | None = None
    size: Size | None = None
    seed: Seed | None = None
    shape: Literal["square", "hex", "circle"] | None = None
    mask: FileName | None = None
    file: FileName | None = None
    wall: Walls | None = None
    scenario: FileName | None = None
    start: End | None = None
    goal: End | None = None
    terrain: bool = False
    diagonal: bool = False


class Segment(Checked, frozen=True, kw_only=True):
    """One chapter."""

    kind: Kind
    name: Words = ""
    maze: str | tuple[str, ...] = ()
    algos: Solvers | None = None
    title: Words = ""
    caption: Words = ""
    duration: Seconds | None = None
    steps_per_frame: Rate | None = None
    labels: bool = False
    enemies: Enemies = 5
    enemy_speed: Speed = 0.8
    time_limit: Ticks | None = None

    @property
    def maze_names(self) -> tuple[str, ...]:
        return (self.maze,) if isinstance(self.maze, str) else self.maze


class Output(Checked, frozen=True):
    """One file, and how it looks."""

    path: FileName | None = None
    segments: tuple[str, ...] = ()
    title: Words | None = None
    theme: FileName | None = None
    font: FileName | None = None
    resolution: Resolution | None = None
    fps: Fps | None = None
    duration: Seconds | None = None
    loop: Plays | None = None
    max_size: ByteSize | None = None
    at: Instants | None = None
    bare: bool = False
    transparent: bool = False
    scale: Scale = 1.0


class Storyboard(Checked, frozen=True, kw_only=True):
    version: Literal[1]
    title: Words | None = None
    seed: Seed | None = None
    theme: FileName | None = None
    font: FileName | None = None
    mazes: Annotated[
        tuple[MazeSpec, ...],
        Meta(min_length=1, max_length=limits.MAZES, description=f"1 to {limits.MAZES} [[mazes]]"),
    ]
    segments: Annotated[
        tuple[Segment, ...],
        Meta(
            min_length=1,
            max_length=limits.SEGMENTS,
            description=f"1 to {limits.SEGMENTS} [[segments]]",
        ),
    ]
    outputs: Annotated[
        tuple[Output, ...],
        Meta(max_length=limits.OUTPUTS, description=f"up to {limits.OUTPUTS} [[outputs]]"),
    ] = ()
