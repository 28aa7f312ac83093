"""Settling the start and the goals, and saying where they came from."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.maze import Maze, place
from mazerender.maze.readers.sketch import Point, Sketch


def settle_ends(sketch: Sketch, start: Point | None, goal: Point | None) -> tuple[Maze, str]:
    """Options come first, then marks, then the border's gaps, then the first and last open cell."""
    maze = sketch.maze
    starts, start_from = ([start], "as given") if start else (sketch.starts, sketch.marked_by)
    goals, goal_from = ([goal], "as given") if goal else (sketch.goals, sketch.marked_by)
    if len(starts) > 1:
        raise InputError(
            f"{_listed(starts)} are all marked as the start; keep one, or give --start"
        )
    most = min(limits.GOALS, limits.GOAL_CELLS // maze.grid.count)
    limits.check(len(goals), most, "goals", "mark fewer, or give --goal")

    first, last = maze.grid.points(np.flatnonzero(maze.floor)[[0, -1]])
    gaps = (
        list(sketch.gaps)
        if len(sketch.gaps) == 2 or (len(sketch.gaps) == 1 and (starts or goals))
        else []
    )
    if not starts:
        starts, start_from = _fallback(gaps, goals, [(first, "first"), (last, "last")])
    if not goals:
        goals, goal_from = _fallback(gaps, starts, [(last, "last"), (first, "first")])
    maze = replace(
        maze,
        start=place(maze.grid, maze.floor, starts[0], "start"),
        goals=tuple(place(maze.grid, maze.floor, point, "goal") for point in goals),
    )
    return (
        maze,
        f"start {_listed(starts)} ({start_from}), "
        f"goal{'s' * (len(goals) > 1)} {_listed(goals)} ({goal_from})",
    )


def _fallback(
    gaps: list[Point], taken: Sequence[Point], ends: list[tuple[Point, str]]
) -> tuple[list[Point], str]:
    def distance(gap: Point) -> int:
        return min((abs(gap[0] - x) + abs(gap[1] - y) for x, y in taken), default=0)

    if gaps and (len(gaps) == 2 or distance(gaps[0]) > 1):
        return [max(gaps, key=distance)], "a gap in the border"
    point, which = ends[ends[0][0] in taken]
    return [point], f"the {which} open cell"


def _listed(points: Sequence[Point]) -> str:
    return " and ".join(f"{x},{y}" for x, y in points[:4]) + f" and {len(points) - 4} more" * (
        len(points) > 4
    )
