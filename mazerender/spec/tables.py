"""The [[mazes]] and [[outputs]] tables of a storyboard, and the types of all tables' keys."""

from enum import Enum, auto
from functools import cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import fields

from mazerender import limits
from mazerender.spec.catalog import Subject
from mazerender.spec.entries import Generators
from mazerender.spec.values import (
    ByteSize,
    Corners,
    End,
    Ends,
    FileName,
    Hidden,
    Instants,
    Resolution,
    Size,
    Source,
    Walls,
)

CameraMove = Literal["follow", "still"]
Travel = Literal["drive", "walk"]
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


class Trait(Enum):
    """A fact about a key, which stands in its annotation."""

    NAMES_A_FILE = auto()  # that is read
    NAMES_A_BUILT_IN_OR_TOML_FILE = auto()
    FOR_GENERATED_MAZES = auto()
    FOR_MAZE_FILES = auto()
    FOR_GRIDS = auto()
    FOR_GRAPH_FILES = auto()
    FOR_GRAPHS = auto()
    FOR_STREETS = auto()
    FOR_STILLS = auto()
    FOR_FILMS = auto()
    FOR_SOUND = auto()
    INHERITED = auto()  # from the top of a storyboard, by each output that does not set it


InputFile = Annotated[FileName | None, Trait.NAMES_A_FILE]
GraphSource = Annotated[Source | None, Trait.NAMES_A_FILE, Trait.FOR_GRAPH_FILES]
BuiltInOrFile = Annotated[FileName | None, Trait.NAMES_A_BUILT_IN_OR_TOML_FILE]


class Checked(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table whose keys and values are checked when `validate` builds it."""


@cache
def keys_with(trait: Trait, kind: type[Checked]) -> tuple[str, ...]:
    """Return the keys of a kind of table that are annotated with a trait."""
    return tuple(field.name for field in fields(kind) if trait in get_args(field.type))


class MazeSpec(Checked, frozen=True):
    """A maze to generate, or to read from a `file`; or a `graph`, or the streets of a `map`."""

    name: Words = ""
    generator: Annotated[Generators | None, Trait.FOR_GENERATED_MAZES] = None
    size: Annotated[Size | None, Trait.FOR_GENERATED_MAZES] = None
    seed: Seed | None = None
    shape: Annotated[Literal["square", "hex", "circle"] | None, Trait.FOR_GENERATED_MAZES] = None
    mask: Annotated[InputFile, Trait.FOR_GENERATED_MAZES] = None
    file: InputFile = None
    wall: Annotated[Walls | None, Trait.FOR_MAZE_FILES] = None
    scenario: Annotated[InputFile, Trait.FOR_MAZE_FILES] = None
    graph: GraphSource = None
    estimates: GraphSource = None
    positions: GraphSource = None
    directed: Annotated[bool | None, Trait.FOR_GRAPHS] = None
    map: Annotated[Source | None, Trait.NAMES_A_FILE] = None
    travel: Annotated[Travel | None, Trait.FOR_STREETS] = None
    start: End | None = None
    goal: Ends | None = None
    terrain: Annotated[bool, Trait.FOR_GRIDS] = False
    diagonal: Annotated[bool, Trait.FOR_GRIDS] = False

    @property
    def subject(self) -> Subject:
        """This is the kind of space that it describes, whether read or generated."""
        if self.generator:
            return self.generator[0].algorithm.makes
        if self.map is not None:
            return "streets"
        return "maze" if self.graph is None else "graph"

    @property
    def has_generation(self) -> bool:
        """Tell whether it is made step by step, so that its making can be shown."""
        return bool(self.generator) and self.subject == "maze"

    @property
    def varies_by_ends(self) -> bool:
        """Tell whether `compare` runs it between other ends, and not with other seeds."""
        return self.graph is not None or self.subject == "streets"

    @property
    def ends(self) -> list[End]:
        """Return the start and the goals, as far as they are given."""
        goals = list(self.goal or ())
        return [self.start, *goals] if self.start else goals


class StoryNote(Checked, frozen=True):
    """At a step, the film holds for so many seconds, says a text, and points at a cell."""

    step: Annotated[int, Meta(ge=0, description="the number of a step, from 0")]
    text: Words
    cell: End | None = None
    hold: Annotated[float, Meta(ge=0, le=3600, description="seconds, from 0 to 3600")] = 0


Notes = Annotated[
    tuple[Annotated[StoryNote, Meta(description="a table with a step and a text")], ...],
    Meta(
        max_length=limits.NOTES,
        description=f'a list of up to {limits.NOTES} tables like {{ step = 40, text = "Look" }}',
    ),
]


class Output(Checked, frozen=True):
    """One file, and how it looks."""

    path: FileName | None = None
    segments: tuple[str, ...] = ()
    title: Words | None = None
    theme: BuiltInOrFile = None
    font: InputFile = None
    language: BuiltInOrFile = None
    logo: InputFile = None
    resolution: Resolution | None = None
    fps: Annotated[Fps | None, Trait.FOR_FILMS] = None
    duration: Annotated[Seconds | None, Trait.FOR_FILMS] = None
    loop: Annotated[Plays | None, Trait.FOR_FILMS] = None
    max_size: Annotated[ByteSize | None, Trait.FOR_FILMS] = None
    sound: Annotated[bool, Trait.FOR_FILMS, Trait.FOR_SOUND] = False
    audio: Annotated[InputFile, Trait.FOR_FILMS, Trait.FOR_SOUND] = None
    camera: Annotated[CameraMove | None, Trait.FOR_FILMS] = None
    view: Corners | None = None
    hide: Hidden | None = None
    subtitles: Annotated[InputFile, Trait.FOR_FILMS] = None
    at: Annotated[Instants | None, Trait.FOR_STILLS] = None
    bare: bool = False
    transparent: bool = False
    scale: Annotated[Scale, Trait.FOR_STILLS] = 1.0
    key: Annotated[FileName | None, Trait.FOR_STILLS] = None  # the file for the answer keys

    @property
    def is_key(self) -> bool:
        """Tell whether this is the file of the answer keys itself."""
        return self.key is not None and self.key == self.path
