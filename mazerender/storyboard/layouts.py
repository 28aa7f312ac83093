"""The storyboard of a command or an API call: a built-in layout, with the options shared out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.segments.kinds import KINDS, refuse_unless_default, segment_from
from mazerender.segments.played import Played
from mazerender.segments.segment import Segment
from mazerender.spec.commands import COMMANDS
from mazerender.spec.entries import Solvers, check_solver_count
from mazerender.spec.options import OF_PICTURES
from mazerender.spec.tables import MazeSpec, Output
from mazerender.spec.validation import validate, without_none
from mazerender.storyboard.storyboard import Storyboard

SegmentTable: TypeAlias = dict[str, Any]
"""A [[segments]] table, as a TOML file would give it."""

LayoutRecipe: TypeAlias = Callable[[Sequence[MazeSpec], Solvers], list[SegmentTable]]


def _tour(mazes: Sequence[MazeSpec], solvers: Solvers) -> list[SegmentTable]:
    """Return each maze's making, its race and a close-up of each solver, and then a scoreboard."""
    check_solver_count(solvers, limits.PANELS)
    tables: list[SegmentTable] = []
    for maze in mazes:
        if maze.has_generation:
            tables.append({"kind": "generation", "maze": maze.name})
        if len(solvers) > 1:
            tables.append({"kind": "race", "maze": maze.name})
        for solver in solvers:
            tables.append({"kind": "close-up", "maze": maze.name, "algos": [solver]})
    return [*tables, {"kind": "scoreboard"}]


def _sequence(mazes: Sequence[MazeSpec], solvers: Solvers) -> list[SegmentTable]:
    """Return the tour without its races."""
    return [table for table in _tour(mazes, solvers) if table["kind"] != "race"]


def _generation(mazes: Sequence[MazeSpec], solvers: Solvers) -> list[SegmentTable]:
    """Return the making of all the mazes side by side, and a scoreboard if there are several."""
    making: SegmentTable = {"kind": "generation", "maze": [maze.name for maze in mazes]}
    if len(mazes) > 1:
        return [making, {"kind": "scoreboard", "algos": None}]
    return [making]


def _for_each_maze(kind: str) -> LayoutRecipe:
    """Return the layout that has one segment of this kind for each maze."""

    def recipe(mazes: Sequence[MazeSpec], solvers: Solvers) -> list[SegmentTable]:
        return [{"kind": kind, "maze": maze.name} for maze in mazes]

    return recipe


LAYOUTS: dict[str, LayoutRecipe] = {
    "tour": _tour,
    "race": _for_each_maze("race"),
    "sequence": _sequence,
    "generation": _generation,
    "scoreboard": lambda mazes, solvers: [{"kind": "scoreboard", "algos": solvers}],
    "title": lambda mazes, solvers: [{"kind": "title", "algos": solvers}],
    "chase": _for_each_maze("chase"),
    "explain": _for_each_maze("explain"),
    "compare": lambda mazes, solvers: [{"kind": "compare"}],
}
_STILL_LAYOUTS = ["race", "generation", "scoreboard", "title", "chase"]


def laid_out(command: str, mazes: Sequence[MazeSpec], options: Mapping[str, Any]) -> Storyboard:
    """Build a command's storyboard from its mazes, its options and its defaults.

    The option `layout` names the recipe for the segments. Any other goes to the output if that has
    such a key, and else to each segment that has one.
    """
    command_spec = COMMANDS[command]
    all_options = {**command_spec.defaults, **without_none(options)}
    _check_keys(all_options)
    layout = str(all_options.pop("layout")).lower()
    if command_spec.kinds == ("still",):
        _check_still(layout, all_options)
    if layout not in LAYOUTS:
        raise InputError(words.unknown("layout", layout, LAYOUTS), "layout")
    for_output = {key: all_options[key] for key in Output.__struct_fields__ if key in all_options}
    for_segments = {key: value for key, value in all_options.items() if key not in for_output}
    return Storyboard(
        mazes=tuple(mazes),
        segments=tuple(_segments(LAYOUTS[layout], mazes, for_segments)),
        outputs=(validate(for_output, Output),),
        command=command,
        default_name=command_spec.file.format(layout=layout),
        kinds=command_spec.kinds,
    )


def _check_keys(options: Mapping[str, Any]) -> None:
    for key in options:
        if key not in OF_PICTURES:
            raise InputError(words.unknown("key", key, OF_PICTURES))


def _segments(
    recipe: LayoutRecipe, mazes: Sequence[MazeSpec], options: dict[str, Any]
) -> list[Segment]:
    """Build a layout's segments with these options, and refuse an option that none of them uses."""
    solvers = Solvers.of_option(options.get("algos"))
    if "algos" in options:
        options = options | {"algos": solvers}  # an iterator could not be read again
    segments = []
    used_keys: set[str] = set()
    for table in _with_one_for_notes(recipe(mazes, solvers)):
        segment_keys = KINDS[table["kind"]].__struct_fields__
        fitting_options = {key: value for key, value in options.items() if key in segment_keys}
        segments.append(segment_from(fitting_options | table))  # the layout's own values win
        # With None, a layout keeps an option from a segment that has such a key.
        turned_off = {key for key, value in table.items() if value is None}
        used_keys |= fitting_options.keys() - turned_off
    for key, value in options.items():
        if key not in used_keys:
            refuse_unless_default(key, value)
    return segments


def _with_one_for_notes(tables: list[SegmentTable]) -> list[SegmentTable]:
    """Return the tables, of which only one can take notes: the first search, or else the first."""
    played = [table for table in tables if issubclass(KINDS[table["kind"]], Played)]
    searches_first = sorted(played, key=lambda table: table["kind"] == "generation")
    for table in searches_first[1:]:
        table["notes"] = ()
    return tables


def _check_still(layout: str, given: Mapping[str, Any]) -> None:
    """Refuse a layout that a still picture cannot show, and the keys that only films have."""
    if layout not in _STILL_LAYOUTS:
        choices = ", ".join(_STILL_LAYOUTS)
        raise InputError(f"a still cannot show {layout!r}; choose from {choices}", "layout")
    for key in "steps_per_frame", "notes":
        if key in given:
            raise InputError("this is for films; leave it out", key)
