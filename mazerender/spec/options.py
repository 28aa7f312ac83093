"""The options as they are typed: the API's keywords, and the command line's flags and help.

A name stands here with what a caller may pass. It stands again as a key of `MazeSpec`, `Output` or
a kind of segment, with what its value must be and what it is for. A test keeps the names equal.
"""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypedDict

from mazerender import limits
from mazerender.spec import defaults
from mazerender.spec.entries import Entry
from mazerender.spec.values import HIDEABLE, Place, Point, inline_table, seconds

Symbol: TypeAlias = str | float
File: TypeAlias = str | PathLike[str]
Algos: TypeAlias = str | Callable[..., Any] | Iterable[str | Callable[..., Any] | Entry]


class Option(NamedTuple):
    """How the command line shows and reads an option."""

    help: str
    metavar: str = ""  # what follows the option; a flag has nothing
    parse: Callable[[str], Any] = str
    default: object = None  # only to be shown, so it may be in words
    # What it means to give it again on a command line.
    when_repeated: Literal["replaces", "adds", "lists", "is refused"] = "replaces"
    opposite: str = ""  # the name of a flag that sets it to false


class MazeOptions(TypedDict, total=False):
    seed: Annotated[
        int | None, Option("Makes the same maze again.", "N", int, default="drawn afresh")
    ]
    start: Annotated[
        Place | Symbol | None,
        Option(
            "Column and row, from 0; a mark of your maze; a node's name; or on a map, LAT,LON.",
            "X,Y|NAME",
            default="top left; on a map, by the seed",
            when_repeated="is refused",
        ),
    ]
    goal: Annotated[
        Place | Symbol | Iterable[Place] | None,
        Option(
            "As --start; repeat it for several goals.",
            "X,Y|NAME",
            default="bottom right; on a map, by the seed",
            when_repeated="adds",
        ),
    ]
    terrain: Annotated[bool, Option("Add regions that cost more to cross.")]
    diagonal: Annotated[bool, Option("Allow eight-way moves that cut no corner.")]


class DirectionOptions(TypedDict, total=False):
    directed: Annotated[
        bool | None, Option("Take a graph's edges one way, or both ways.", opposite="undirected")
    ]


class GraphOptions(DirectionOptions, total=False):
    graph: Annotated[
        File | Mapping[Any, Any],
        Option("Your own graph: edges, a matrix, GraphML, or dicts in Python or JSON.", "FILE"),
    ]
    estimates: Annotated[
        File | Mapping[Any, float] | None, Option("A node and its h on each line.", "FILE")
    ]
    positions: Annotated[
        File | Mapping[Any, Any] | None, Option("A node, its x and its y on each line.", "FILE")
    ]


class TravelOptions(TypedDict, total=False):
    travel: Annotated[
        str | None,
        Option("Which streets of a map are open.", "drive|walk", default=defaults.TRAVEL),
    ]


class MapOptions(TravelOptions, total=False):
    map: Annotated[
        File, Option("Real streets: .osm, .osm.pbf, osmnx's GraphML, or GeoJSON.", "FILE")
    ]


class GeneratedOptions(MazeOptions, DirectionOptions, TravelOptions, total=False):
    size: Annotated[
        Point | int | str | None,
        Option("The maze's size; 20 means 20x20.", "COLSxROWS"),
    ]
    shape: Annotated[str | None, Option("square, hex or circle.", "NAME", default=defaults.SHAPE)]
    mask: Annotated[File | None, Option("A picture that gives the maze's outline.", "FILE")]


class ReadOptions(MazeOptions, total=False):
    wall: Annotated[
        Symbol | Iterable[Symbol] | None,
        Option(
            "The numbers or characters that are walls in your maze, as in 0,4.",
            "LIST",
            when_repeated="adds",
        ),
    ]
    scenario: Annotated[
        File | None,
        Option("Problem N of a Moving AI scenario; without N, the longest.", "FILE[:N]"),
    ]


class SourceOptions(MapOptions, GraphOptions, GeneratedOptions, ReadOptions, total=False):
    """Where a command's mazes come from."""

    generator: Annotated[
        str,
        Option(
            "One maze for each, with settings as in random:chance=0.4. See `mazerender list`.",
            "LIST",
            when_repeated="adds",
        ),
    ]
    maze: Annotated[
        File, Option("Your own maze: text, a sheet, a picture, a .map or JSON.", "FILE")
    ]


class SolverOptions(TypedDict, total=False):
    algos: Annotated[
        Algos,
        Option(
            "all, or astar, best-first, bfs, dfs, dijkstra and more, with settings like astar:h=2; "
            "or your own, as mine.py:search, class/*/search.py:astar or run.jsonl.",
            "LIST",
            when_repeated="adds",
        ),
    ]


class TimeOptions(TypedDict, total=False):
    solver_time: Annotated[
        float | None,
        Option(
            "How long your own solver may take on one maze.",
            "SECONDS",
            seconds,
            default=f"{limits.OWN_SECONDS}, and 1 for every {limits.OWN_CELLS_A_SECOND} cells",
        ),
    ]


class LookOptions(TypedDict, total=False):
    resolution: Annotated[
        Point | str | None, Option("Or 720p, 1080p, 4k, square or vertical.", "WxH")
    ]
    theme: Annotated[
        File | None, Option("dark, light, print, classic, or a .toml file.", "NAME|FILE")
    ]
    language: Annotated[
        File | None, Option("en, de, es, fr, or a .toml file of phrases.", "CODE|FILE")
    ]
    logo: Annotated[File | None, Option("A picture for the bottom right corner.", "FILE")]
    bare: Annotated[bool, Option("The mazes alone, tightly cropped; not for slides or charts.")]
    transparent: Annotated[bool, Option("Let the page show through.")]
    hide: Annotated[
        str | Iterable[str] | None,
        Option(f"Any of {', '.join(HIDEABLE)}.", "LIST", when_repeated="adds"),
    ]


class PictureOptions(LookOptions, total=False):
    title: Annotated[str | None, Option("The heading.", "TEXT")]
    caption: Annotated[str | None, Option("Your words under the picture.", "TEXT")]
    font: Annotated[
        File | None, Option("A font for scripts other than Latin, Greek and Cyrillic.", "FILE")
    ]


class ViewOptions(TypedDict, total=False):
    view: Annotated[
        str | Iterable[float] | Iterable[tuple[float, float]] | None,
        Option("Show only what lies between two corners; on a map, LAT,LON each.", "X,Y,X,Y"),
    ]


class LayoutOptions(TimeOptions, total=False):
    layout: Annotated[
        str,
        Option(
            "tour, sequence, race, generation, scoreboard or title; a still takes the last four.",
            "NAME",
        ),
    ]
    labels: Annotated[bool, Option("Write in each cell the numbers that its solver goes by.")]


class DemoOptions(LookOptions, total=False):
    camera: Annotated[
        str | None,
        Option(
            "follow opens close and pulls back; still shows all.",
            "follow|still",
            default="follow for one solver in a video",
        ),
    ]
    duration: Annotated[
        float | None, Option("The whole length, holds included; also as 1:30.", "SECONDS", seconds)
    ]
    fps: Annotated[float | None, Option("Frames a second.", "N", float)]
    loop: Annotated[int | None, Option("How many times to play; 0 is for ever.", "N", int)]
    max_size: Annotated[
        int | str | None, Option("Stay under this, as in 5MB, giving up what hurts least.", "SIZE")
    ]
    sound: Annotated[bool, Option("Tones that rise as a search nears the goal.")]
    audio: Annotated[File | None, Option("A voice-over or music.", "FILE")]
    subtitles: Annotated[
        File | None, Option("Your timed words, from SRT or WebVTT, in place of the film's.", "FILE")
    ]


class FilmOptions(DemoOptions, ViewOptions, PictureOptions, total=False):
    notes: Annotated[
        Iterable[Mapping[str, Any]] | None,
        Option(
            'Hold at a step, say a text and point: step=40, text="Look", cell=[3,4], hold=2.',
            "KEYS",
            inline_table,
            when_repeated="lists",
        ),
    ]
    steps_per_frame: Annotated[
        float | None, Option("A fixed pace in place of a length; 1 shows every step.", "N", float)
    ]


class VideoOptions(LayoutOptions, FilmOptions, total=False):
    pass


class ChaseOptions(FilmOptions, total=False):
    enemies: Annotated[
        int | None, Option("How many hunt the hero.", "N", int, default=defaults.ENEMIES)
    ]
    enemy_speed: Annotated[
        float | None,
        Option("Their speed; the hero's is 1.", "SHARE", float, default=defaults.ENEMY_SPEED),
    ]
    time_limit: Annotated[
        int | None,
        Option(
            "The hero's time.",
            "MOVES",
            int,
            default=f"{defaults.TIME_LIMIT_FACTOR} x the route + {defaults.SPARE_MOVES}",
        ),
    ]


class PageOptions(PictureOptions, total=False):
    at: Annotated[
        str | int | Iterable[str | int],
        Option(
            "end, 50%, a step, or steps as in 1-10; several make a filmstrip or pages.",
            "LIST",
            when_repeated="adds",
        ),
    ]
    scale: Annotated[float | None, Option("Draw it N times as large, for print.", "N", float)]


class StillOptions(LayoutOptions, ViewOptions, PageOptions, total=False):
    pass


class RunsOptions(TypedDict, total=False):
    runs: Annotated[
        int | None,
        Option(
            f"How many mazes, from --seed on: to compare ({defaults.RUNS}, or a whole scenario), "
            "or for a class set of worksheets.",
            "N",
            int,
        ),
    ]


class ExplainOptions(PageOptions, DemoOptions, RunsOptions, TimeOptions, total=False):
    worksheet: Annotated[bool, Option("A PDF to print: the exercise, and then its answer key.")]
    key: Annotated[File | None, Option("Put a worksheet's answer keys in this PDF.", "PDF")]


class CompareOptions(PageOptions, RunsOptions, TimeOptions, total=False):
    pass


class CompareKeywords(CompareOptions, SourceOptions, total=False):
    pass


def declared(*groups: type) -> dict[str, Option]:
    """Return the options of these groups, by name."""
    options = {}
    for group in groups:
        for name, annotated in group.__annotations__.items():
            options[name] = annotated.__metadata__[0]  # the Option in Annotated[type, Option]
    return options


def flag_name(name: str) -> str:
    """Spell an option as the command line does: max_size is --max-size."""
    return "--" + name.replace("_", "-")


def key_of(option: str) -> str:
    """Return a storyboard's key for one of the mazes' options. Only --maze has another name."""
    return "file" if option == "maze" else option


OF_MAZES = declared(SourceOptions)
OF_PICTURES = declared(
    SolverOptions, VideoOptions, ChaseOptions, StillOptions, ExplainOptions, CompareOptions
)
