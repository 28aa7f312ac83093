"""Every option, declared once: for the API's keywords, and for the command line and its help.

Each is also a key of `MazeSpec`, `Output` or a kind of segment, where its value is checked.
"""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypedDict

from mazerender.spec.entries import Entry
from mazerender.spec.values import Point, seconds

Symbol: TypeAlias = str | float
File: TypeAlias = str | PathLike[str]
Algos: TypeAlias = str | Callable[..., Any] | Iterable[str | Callable[..., Any] | Entry]


class Help(NamedTuple):
    text: str
    value: str = ""  # what follows the option; a flag has nothing
    parse: Callable[[str], Any] = str
    # What it means to give it again on a command line.
    again: Literal["replaces", "adds", "is refused"] = "replaces"

    @property
    def may_name_a_file(self) -> bool:
        return "FILE" in self.value


class MazeOptions(TypedDict, total=False):
    seed: Annotated[
        int | None, Help("Makes the same maze again.  [default: drawn afresh]", "N", int)
    ]
    start: Annotated[
        Point | Symbol | None,
        Help(
            "Column and row, from 0; or a mark of your maze.  [default: top left]",
            "X,Y",
            again="is refused",
        ),
    ]
    goal: Annotated[
        Point | Symbol | Iterable[Point | str] | None,
        Help(
            "As --start; repeat it for several goals.  [default: bottom right]", "X,Y", again="adds"
        ),
    ]
    terrain: Annotated[bool, Help("Add regions that cost more to cross.")]
    diagonal: Annotated[bool, Help("Allow eight-way moves that cut no corner.")]


class GeneratedOptions(MazeOptions, total=False):
    size: Annotated[
        Point | int | str | None,
        Help("The maze's size; 20 means 20x20.", "COLSxROWS"),
    ]
    shape: Annotated[str | None, Help("square, hex or circle.  [default: square]", "NAME")]
    mask: Annotated[File | None, Help("A picture that gives the maze's outline.", "FILE")]


class ReadOptions(MazeOptions, total=False):
    wall: Annotated[
        Symbol | Iterable[Symbol] | None,
        Help(
            "The numbers or characters that are walls in your maze, as in 0,4.",
            "LIST",
            again="adds",
        ),
    ]
    scenario: Annotated[
        File | None, Help("Problem N of a Moving AI scenario; without N, the longest.", "FILE[:N]")
    ]


class SourceOptions(GeneratedOptions, ReadOptions, total=False):
    """Where a command's mazes come from."""

    generator: Annotated[
        str,
        Help(
            "One maze for each, with settings as in random:chance=0.4. See `mazerender list`.",
            "LIST",
            again="adds",
        ),
    ]
    maze: Annotated[File, Help("Your own maze: text, a sheet, a picture, a .map or JSON.", "FILE")]


class SolverOptions(TypedDict, total=False):
    algos: Annotated[
        Algos,
        Help(
            "all, or astar, best-first, bfs, dfs, dijkstra and more, with settings like astar:h=2; "
            "or your own, as mine.py:search or run.jsonl.",
            "LIST",
            again="adds",
        ),
    ]


class LookOptions(TypedDict, total=False):
    resolution: Annotated[
        Point | str | None, Help("Or 720p, 1080p, 4k, square or vertical.", "WxH")
    ]
    theme: Annotated[
        File | None, Help("dark, light, print, classic, or a .toml file.", "NAME|FILE")
    ]
    language: Annotated[
        File | None, Help("en, de, es, fr, or a .toml file of phrases.", "CODE|FILE")
    ]
    logo: Annotated[File | None, Help("A picture for the bottom right corner.", "FILE")]
    bare: Annotated[bool, Help("The mazes alone, tightly cropped.")]
    transparent: Annotated[bool, Help("Let the page show through.")]


class PictureOptions(LookOptions, total=False):
    title: Annotated[str | None, Help("The heading.", "TEXT")]
    caption: Annotated[str | None, Help("A line under the picture.", "TEXT")]
    font: Annotated[
        File | None, Help("A font for scripts other than Latin, Greek and Cyrillic.", "FILE")
    ]


class LayoutOptions(TypedDict, total=False):
    layout: Annotated[
        str,
        Help(
            "tour, sequence, race, generation or scoreboard; a still takes the last three.", "NAME"
        ),
    ]
    labels: Annotated[bool, Help("Write in each cell the numbers that its solver goes by.")]


class DemoOptions(LookOptions, total=False):
    duration: Annotated[
        float | None, Help("The whole length, holds included; also as 1:30.", "SECONDS", seconds)
    ]
    fps: Annotated[float | None, Help("Frames a second.", "N", float)]
    loop: Annotated[int | None, Help("How many times to play; 0 is for ever.", "N", int)]
    max_size: Annotated[
        int | str | None, Help("Stay under this, as in 5MB, giving up what hurts least.", "SIZE")
    ]
    sound: Annotated[bool, Help("Notes that rise as a search nears the goal.")]
    audio: Annotated[File | None, Help("A voice-over or music.", "FILE")]


class FilmOptions(DemoOptions, PictureOptions, total=False):
    steps_per_frame: Annotated[
        float | None, Help("A fixed pace in place of a length; 1 shows every step.", "N", float)
    ]


class VideoOptions(LayoutOptions, FilmOptions, total=False):
    pass


class ChaseOptions(FilmOptions, total=False):
    enemies: Annotated[int | None, Help("How many hunt the hero.  [default: 5]", "N", int)]
    enemy_speed: Annotated[
        float | None, Help("Their speed; the hero's is 1.  [default: 0.8]", "SHARE", float)
    ]
    time_limit: Annotated[
        int | None, Help("The hero's time.  [default: 4 x the route + 40]", "MOVES", int)
    ]


class PageOptions(PictureOptions, total=False):
    at: Annotated[
        str | int | Iterable[str | int],
        Help(
            "end, 50%, a step, or steps as in 1-10; several make a filmstrip or pages.",
            "LIST",
            again="adds",
        ),
    ]
    scale: Annotated[float | None, Help("Draw it N times as large, for print.", "N", float)]


class StillOptions(LayoutOptions, PageOptions, total=False):
    pass


class ExplainOptions(PageOptions, DemoOptions, total=False):
    worksheet: Annotated[bool, Help("A PDF to print: the exercise, and then its answer key.")]


class CompareOptions(PageOptions, total=False):
    runs: Annotated[
        int | None,
        Help("Mazes of each kind, from --seed on.  [default: 200, or a whole scenario]", "N", int),
    ]


class CompareKeywords(CompareOptions, SourceOptions, total=False):
    pass


def declared(*groups: type) -> dict[str, Help]:
    """The options of these groups, by name."""
    hints = {name: hint for group in groups for name, hint in group.__annotations__.items()}
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


OF_MAZES = declared(SourceOptions)
OF_PICTURES = declared(
    SolverOptions, VideoOptions, ChaseOptions, StillOptions, ExplainOptions, CompareOptions
)
