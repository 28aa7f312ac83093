"""Settling the start and the goals, and saying where they came from."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, place
from mazerender.maze.readers.asides import Stated, account_for
from mazerender.maze.readers.lines import fault
from mazerender.maze.readers.reading import Point, Reading, border_gaps
from mazerender.maze.readers.sense import symptom
from mazerender.spec.values import End

Ends = tuple[Sequence[Point], str]
"""Cells, and where they came from."""


def settle_ends(
    reading: Reading, start: End | None, goal: Sequence[End] | None
) -> tuple[MazeGraph, str]:
    """Options come first, then marks, coordinates, the border's gaps, and the outermost cells."""
    maze, stated = reading.maze, account_for(reading.asides, reading.maze.grid.size)
    starts = _given(reading, [start] if start else [], "start") or (
        reading.starts,
        reading.marked_by,
    )
    goals = _given(reading, goal or [], "goal") or (reading.goals, reading.marked_by)
    if len(starts[0]) > 1:
        raise InputError(
            f"{_listed(starts[0])} are all marked as the start; keep one, or give --start X,Y"
        )
    limits.check_goals(len(goals[0]), maze.grid.count, "mark fewer, or give --goal X,Y")
    if stated and not (starts[0] and goals[0]):
        starts, goals = _from_coordinates(maze, stated, starts, goals)

    known = starts, goals
    starts, goals = _completed(maze.grid.points(_outermost(maze.floor)), reading.gaps, *known)
    maze = replace(
        maze,
        start=place(maze.grid, maze.floor, starts[0][0], "start"),
        goals=tuple(place(maze.grid, maze.floor, point, "goal") for point in goals[0]),
    )
    if reading.inverse:
        floor, question = reading.inverse
        others = _completed(maze.grid.points(_outermost(floor)), border_gaps(floor), *known)
        amiss = symptom(
            maze.floor.reshape(floor.shape),
            [*starts[0], *goals[0]],
            floor,
            [*others[0][0], *others[1][0]],
            marked=bool(reading.starts or reading.goals),
        )
        if amiss:
            raise InputError(
                f"read as {reading.kind}, it {amiss}, unlike the opposite reading; {question}"
            )
    label = "goals" if len(goals[0]) > 1 else "goal"
    return (
        maze,
        f"start {_listed(starts[0])} ({starts[1]}), {label} {_listed(goals[0])} ({goals[1]})",
    )


def _given(reading: Reading, ends: Sequence[End], key: str) -> Ends | None:
    if not ends:
        return None
    cells = [cell for end in ends for cell in _cells_of(reading, end, key)]
    sources = ["as given" if end.point else f"marked {end}" for end in ends]
    return list(dict.fromkeys(cells)), ", ".join(dict.fromkeys(sources))


def _cells_of(reading: Reading, end: End, key: str) -> list[Point]:
    if end.point:
        return [end.point]
    found = reading.find(end.symbol) if reading.find else []
    if not found:
        raise InputError(
            f"no cell is marked {end}; name a mark of the file, or a cell like 3,0", key
        )
    return found


def _from_coordinates(
    maze: MazeGraph, stated: list[Stated], starts: Ends, goals: Ends
) -> tuple[Ends, Ends]:
    """Column or row first, from 0 or from 1: where just one of these fits, it is taken."""
    roles = {
        item.role or role: item.pair
        for item, role in zip(stated, ("start", "goal", "more"), strict=False)
    }
    readings = []
    for base in 0, 1:
        for order in 1, -1:
            cells = {
                role: (pair[::order][0] - base, pair[::order][1] - base)
                for role, pair in roles.items()
            }
            indices = [maze.grid.cell(*cell) for cell in cells.values()]
            if cells not in readings and all(i is not None and maze.floor[i] for i in indices):
                readings.append(cells)
    if len(readings) != 1 or "more" in roles or len(roles) < len(stated):
        offers = [" ".join(f"--{role} {x},{y}" for role, (x, y) in r.items()) for r in readings]
        usable = offers and roles.keys() == {"start", "goal"}
        remedy = ", or ".join(offers) if usable else "both --start X,Y and --goal X,Y"
        problem = "these numbers may place the start or the goal, but not in one plain way"
        raise fault(stated[0].line, 0, f"{problem}; give {remedy}")
    (cells,), source = readings, f"stated on line {stated[0].line}"
    if "start" in cells and not starts[0]:
        starts = [cells["start"]], source
    if "goal" in cells and not goals[0]:
        goals = [cells["goal"]], source
    return starts, goals


def _outermost(floor: Array) -> list[int]:
    return [int(floor.argmax()), floor.size - 1 - int(np.argmax(floor.ravel()[::-1]))]


def _completed(
    outermost: list[Point], gaps: Sequence[Point], starts: Ends, goals: Ends
) -> tuple[Ends, Ends]:
    first, last = (outermost[0], "first"), (outermost[1], "last")
    if len(gaps) != 2 and not (len(gaps) == 1 and (starts[0] or goals[0])):
        gaps = []
    if not starts[0]:
        starts = _fallback(gaps, goals[0], first, last)
    if not goals[0]:
        goals = _fallback(gaps, starts[0], last, first)
    return starts, goals


def _fallback(
    gaps: Sequence[Point],
    taken: Sequence[Point],
    usual: tuple[Point, str],
    other: tuple[Point, str],
) -> Ends:
    def distance(gap: Point) -> int:
        return min((abs(gap[0] - x) + abs(gap[1] - y) for x, y in taken), default=0)

    if gaps and (len(gaps) == 2 or distance(gaps[0]) > 1):
        return [max(gaps, key=distance)], "a gap in the border"
    point, which = other if usual[0] in taken else usual
    return [point], f"the {which} open cell"


def _listed(points: Sequence[Point]) -> str:
    shown = " and ".join(f"{x},{y}" for x, y in points[:4])
    return f"{shown} and {len(points) - 4} more" if points[4:] else shown
