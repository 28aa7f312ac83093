"""The [[mazes]] and [[outputs]] tables of a storyboard, and the types of all tables' keys."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from mazerender import limits
from mazerender.spec.entries import Generators
from mazerender.spec.values import ByteSize, End, Ends, FileName, Instants, Resolution, Size, Walls

Words = Annotated[
    str,
    Meta(
        max_length=limits.TEXT_CHARACTERS,
        description=f"text of up to {limits.TEXT_CHARACTERS} characters",
    ),
]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1, description="a whole number from 0 to 2^63 - 1")]
Seconds = Annotated[float, Meta(gt=0, le=86400, description="seconds, above 0 and up to 86400")]
Rate = Annotated[float, Meta(ge=0.001, le=1e9, description="a number from 0.001 to 1e9")]
Fps = Annotated[float, Meta(ge=1, le=limits.FPS, description=f"a number from 1 to {limits.FPS}")]
Plays = Annotated[int, Meta(ge=0, le=65535, description="plays, up to 65535; 0 is for ever")]
Scale = Annotated[float, Meta(ge=0.25, le=16, description="a number from 0.25 to 16")]
Speed = Annotated[float, Meta(gt=0, le=4, description="a number above 0 and up to 4")]
Ticks = Annotated[int, Meta(ge=1, le=100_000, description="a whole number from 1 to 100000")]
Runs = Annotated[
    int, Meta(ge=1, le=limits.RUNS, description=f"a whole number from 1 to {limits.RUNS}")
]
Enemies = Annotated[
    int, Meta(ge=1, le=limits.ENEMIES, description=f"a whole number from 1 to {limits.ENEMIES}")
]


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
    goal: Ends | None = None
    terrain: bool = False
    diagonal: bool = False

    @property
    def ends(self) -> list[End]:
        """The start and the goals, as far as they are given."""
        return [end for end in (self.start, *(self.goal or ())) if end]


class Output(Checked, frozen=True):
    """One file, and how it looks."""

    path: FileName | None = None
    segments: tuple[str, ...] = ()
    title: Words | None = None
    theme: FileName | None = None
    font: FileName | None = None
    language: FileName | None = None
    logo: FileName | None = None
    resolution: Resolution | None = None
    fps: Fps | None = None
    duration: Seconds | None = None
    loop: Plays | None = None
    max_size: ByteSize | None = None
    sound: bool = False
    audio: FileName | None = None
    at: Instants | None = None
    bare: bool = False
    transparent: bool = False
    scale: Scale = 1.0
