"""Settling the start and the goals, and saying where they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, place
from mazerender.maze.readers.asides import stated_ends
from mazerender.maze.readers.doubts import GIVE_BOTH_ENDS, Candidate, Doubt
from mazerender.maze.readers.lines import position
from mazerender.maze.readers.reading import Reading
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import End, Point, as_text


class _Found(NamedTuple):
    cells: Sequence[Point]
    source: str


_Ends = dict[str, _Found]
"""What is known so far of the "start" and of the "goal"."""


def with_ends(reading: Reading, spec: MazeSpec) -> Reading:
    """Options come first, then marks, colours, coordinates, gaps and the outermost cells."""
    maze, ends = reading.maze, _Ends()
    given = {"start": [spec.start] if spec.start else [], "goal": list(spec.goal or ())}
    for role, marked in ("start", reading.starts), ("goal", reading.goals):
        if given[role]:
            ends[role] = _given(reading, given[role], role)
        elif marked:
            ends[role] = _Found(marked, reading.marked_by)
    if not (spec.start and spec.goal):
        _add_colours(reading, ends)
        _add_coordinates(reading, ends, [role for role in given if given[role]])
    _add_the_usual(reading, ends)

    starts, goals = ends["start"].cells, ends["goal"].cells
    if len(starts) > 1:
        seen = f"{_listed(starts)} are all marked as the start"
        raise InputError(f"{seen}; keep one, or give --start X,Y")
    limits.check_goals(len(goals), maze.grid.count, "mark fewer, or give --goal X,Y")
    maze = replace(
        maze,
        start=place(maze.grid, maze.floor, starts[0], "start"),
        goals=tuple(place(maze.grid, maze.floor, point, "goal") for point in goals),
    )
    whence = (
        f"start {_listed(starts)} ({ends['start'].source}), "
        f"{'goals' if len(goals) > 1 else 'goal'} {_listed(goals)} ({ends['goal'].source})"
    )
    return replace(reading, maze=maze, whence=whence)


def _given(reading: Reading, ends: Sequence[End], role: str) -> _Found:
    cells: list[Point] = []
    for end in ends:
        marked = reading.find(end.symbol) if reading.find and end.symbol else []
        if not (end.point or marked):
            remedy = "name a mark of the file, or a cell like 3,0"
            raise InputError(f"no cell is marked {end}; {remedy}", role)
        cells += [end.point] if end.point else marked
    sources = ["as given" if end.point else f"marked {end}" for end in ends]
    return _Found(list(dict.fromkeys(cells)), ", ".join(dict.fromkeys(sources)))


def _add_colours(reading: Reading, ends: _Ends) -> None:
    """Green is the start and red the goal. One mark in another hue is the end that is left."""
    taken = {cell for found in ends.values() for cell in found.cells}
    free = {name: [c for c in cells if c not in taken] for name, cells in reading.colours.items()}
    for role, colour in ("start", "green"), ("goal", "red"):
        if cells := free.pop(colour, []):
            ends.setdefault(role, _Found(cells, f"marked {colour}"))
    others = {cell: name for name, cells in free.items() for cell in cells}
    may_be_wall = any(
        name.startswith(("black", "grey", "dark", "drawn")) for name in others.values()
    )
    if len(others) == 1 and len(ends) == 1 and not may_be_wall:
        ((cell, colour),) = others.items()
        ends["goal" if "start" in ends else "start"] = _Found([cell], f"marked {colour}")
    elif others:
        marks = " and ".join(f"{as_text(cell)} is {name}" for cell, name in others.items())
        starts, goals = (ends[r].cells if r in ends else others for r in ("start", "goal"))
        pairs = [(start, goal) for start in starts for goal in goals if start != goal]
        raise Doubt(
            f"{marks}, which may mark the start or the goal, or be wall",
            f"paint the start green and the goal red, or {GIVE_BOTH_ENDS}",
            [Candidate(start=as_text(start), goal=as_text(goal)) for start, goal in pairs],
        )


def _add_coordinates(reading: Reading, ends: _Ends, given: list[str]) -> None:
    """Use the numbers beside the grid, if they fit it and its marks in just one way."""
    stated = stated_ends(reading.asides, reading.maze.grid.size)
    if not stated or (len(ends) == 2 and not any(item.role for item in stated)):
        return
    roles = [item.role or usual for item, usual in zip(stated, ("start", "goal"), strict=False)]
    pairs = {role: item.pair for role, item in zip(roles, stated, strict=False)}
    marked = {role: ends[role].cells for role in pairs if role in ends and role not in given}
    ways = [
        way
        for way in _ways_to_count(reading.maze, pairs)
        if all(way[role] in cells for role, cells in marked.items())
        and not ("goal" in ends and way.get("start") in ends["goal"].cells)
    ]
    missing = [role for role in pairs if role not in ends]
    outcomes = {tuple(way[role] for role in missing) for way in ways}
    if len(outcomes) != 1 or len(pairs) < len(stated):
        raise Doubt(
            f"{position(stated[0].line)}: these numbers may place the start or the goal, "
            "but do not fit the grid and its marks in one plain way",
            GIVE_BOTH_ENDS,
            [
                Candidate(**{role: as_text(way[role]) for role in missing})
                for way in ways
                if missing
            ],
        )
    for role in missing:
        ends[role] = _Found([ways[0][role]], f"stated on line {stated[0].line}")


def _ways_to_count(maze: MazeGraph, pairs: dict[str, Point]) -> Iterator[dict[str, Point]]:
    """Yield the ways that land on floor: with the column or the row first, from 0 or from 1."""
    seen = []
    for base in 0, 1:
        for column, row in permutations((0, 1)):
            way = {role: (pair[column] - base, pair[row] - base) for role, pair in pairs.items()}
            cells = [maze.grid.cell(*point) for point in way.values()]
            if way not in seen and all(cell is not None and maze.floor[cell] for cell in cells):
                seen.append(way)
                yield way


def _add_the_usual(reading: Reading, ends: _Ends) -> None:
    """Take two gaps in the border, or one beside a known end, or the outermost open cells."""
    floor, grid = reading.maze.floor, reading.maze.grid
    first, last = grid.points([int(floor.argmax()), floor.size - 1 - int(np.argmax(floor[::-1]))])
    outermost = [_Found([first], "the first open cell"), _Found([last], "the last open cell")]
    gaps = reading.gaps if len(reading.gaps) == 2 or (len(reading.gaps) == 1 and ends) else []
    for role, other_role in ("start", "goal"), ("goal", "start"):
        taken = ends[other_role].cells if other_role in ends else []
        away = {gap: _distance(gap, taken) for gap in gaps}
        if len(gaps) == 2 or (gaps and away[gaps[0]] > 1):
            ends.setdefault(role, _Found([max(gaps, key=away.__getitem__)], "a gap in the border"))
        usual, other = outermost if role == "start" else reversed(outermost)
        ends.setdefault(role, other if usual.cells[0] in taken else usual)


def _distance(point: Point, others: Sequence[Point]) -> int:
    return min((abs(point[0] - x) + abs(point[1] - y) for x, y in others), default=0)


def _listed(points: Sequence[Point]) -> str:
    shown = " and ".join(map(as_text, points[:4]))
    return f"{shown} and {len(points) - 4} more" if len(points) > 4 else shown
