"""The storyboard of a command or an API call: a built-in layout, with the options shared out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from mazerender import words
from mazerender.errors import InputError
from mazerender.segments.kinds import KINDS, kinds_with, refuse_unless_default, segment_from
from mazerender.spec.commands import COMMANDS
from mazerender.spec.entries import Solvers
from mazerender.spec.options import OF_PICTURES
from mazerender.spec.tables import MazeSpec, Output
from mazerender.spec.validation import validate
from mazerender.storyboard.storyboard import Storyboard

Table: TypeAlias = dict[str, Any]
"""A [[segments]] table, as a TOML file would give it."""


def _tour(mazes: Sequence[MazeSpec], solvers: Solvers) -> list[Table]:
    tables: list[Table] = []
    for maze in mazes:
        if maze.generator:
            tables.append({"kind": "generation", "maze": maze.name})
        if len(solvers) > 1:
            tables.append({"kind": "race", "maze": maze.name})
        tables += [{"kind": "close-up", "maze": maze.name, "algos": [one]} for one in solvers]
    return [*tables, {"kind": "scoreboard"}]


def _sequence(mazes: Sequence[MazeSpec], solvers: Solvers) -> list[Table]:
    return [table for table in _tour(mazes, solvers) if table["kind"] != "race"]


def _generation(mazes: Sequence[MazeSpec], solvers: Solvers) -> list[Table]:
    making: Table = {"kind": "generation", "maze": [maze.name for maze in mazes]}
    return [making, {"kind": "scoreboard", "algos": None}] if mazes[1:] else [making]


def _for_each_maze(kind: str) -> Callable[[Sequence[MazeSpec], Solvers], list[Table]]:
    return lambda mazes, solvers: [{"kind": kind, "maze": maze.name} for maze in mazes]


LAYOUTS: dict[str, Callable[[Sequence[MazeSpec], Solvers], list[Table]]] = {
    "tour": _tour,
    "race": _for_each_maze("race"),
    "sequence": _sequence,
    "generation": _generation,
    "scoreboard": lambda mazes, solvers: [{"kind": "scoreboard", "algos": solvers}],
    "chase": _for_each_maze("chase"),
    "explain": _for_each_maze("explain"),
    "compare": lambda mazes, solvers: [{"kind": "compare"}],
}
_STILL_LAYOUTS = ["race", "generation", "scoreboard", "chase"]


def laid_out(command: str, mazes: Sequence[MazeSpec], options: Mapping[str, Any]) -> Storyboard:
    """An option goes to the output if that has such a key, and else to each segment that has."""
    given = {**COMMANDS[command].defaults, **{k: v for k, v in options.items() if v is not None}}
    for key in given.keys() - OF_PICTURES.keys():
        raise InputError(words.unknown("key", key, OF_PICTURES))
    layout = str(given.pop("layout")).lower()
    if COMMANDS[command].kinds == ("still",):
        _check_still(layout, given)
    if layout not in LAYOUTS:
        raise InputError(words.unknown("layout", layout, LAYOUTS), "layout")
    output = {key: given.pop(key) for key in Output.__struct_fields__ if key in given}

    solvers = Solvers.of_option(given.get("algos", "all"))
    if "algos" in given:
        given["algos"] = solvers  # it may have been an iterator
    segments, unused = [], dict(given)
    for table in LAYOUTS[layout](mazes, solvers):
        keys = given.keys() & KINDS[table["kind"]].__struct_fields__
        segments.append(segment_from({key: given[key] for key in keys} | table))
        for key in keys:
            if table.get(key, True):
                unused.pop(key, None)
    for key, value in unused.items():
        refuse_unless_default(key, value, kinds_with(key))
    return Storyboard(
        tuple(mazes),
        tuple(segments),
        (validate(output, Output),),
        default_name=COMMANDS[command].file.format(layout=layout),
        kinds=COMMANDS[command].kinds,
    )


def _check_still(layout: str, given: Mapping[str, Any]) -> None:
    if layout not in _STILL_LAYOUTS:
        choices = ", ".join(_STILL_LAYOUTS)
        raise InputError(f"a still cannot show {layout!r}; choose from {choices}", "layout")
    if "steps_per_frame" in given:
        raise InputError("this is for films; leave it out", "steps_per_frame")
