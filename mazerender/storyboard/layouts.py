"""The built-in layouts, each a list of storyboard segments."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from mazerender import words
from mazerender.errors import InputError
from mazerender.spec.entries import Solvers
from mazerender.spec.storyboard import Segment
from mazerender.spec.validation import validate

LAYOUTS = ("tour", "race", "sequence", "generation")


def layout_named(name: str) -> str:
    if str(name).lower() not in LAYOUTS:
        raise InputError(words.unknown("layout", name, LAYOUTS), "layout")
    return name.lower()


def segments(
    layout: str, mazes: Sequence[str], generated: Sequence[str], **options: Any
) -> list[Segment]:
    """Lay out the named mazes, of which `generated` have a generation to show."""
    layout = layout_named(layout)
    race = validate({"kind": "race", "algos": "all", **options}, Segment)
    if layout == "generation":
        together = replace(race, kind="generation", maze=tuple(mazes), algos=None)
        return [together, replace(together, kind="scoreboard")] if mazes[1:] else [together]
    if layout == "race":
        return [replace(race, maze=maze) for maze in mazes]
    solvers = race.algos or Solvers.parse("all")
    plan = []
    for maze in mazes:
        if maze in generated:
            plan.append(replace(race, kind="generation", maze=maze))
        if layout == "tour" and len(solvers) > 1:
            plan.append(replace(race, maze=maze))
        plan += [replace(race, kind="close-up", maze=maze, algos=Solvers([s])) for s in solvers]
    return [*plan, replace(race, kind="scoreboard", maze=tuple(mazes), algos=solvers)]
