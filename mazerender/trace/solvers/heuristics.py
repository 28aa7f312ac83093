"""Estimates of the cost that remains."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import TypeAlias

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.graph import DIAGONAL, MazeGraph
from mazerender.spec.values import Code
from mazerender.trace.own.heuristic import own_estimate

Heuristic: TypeAlias = str | Code

_METRICS: dict[str, Callable[[Array, Array], Array]] = {
    "manhattan": lambda dx, dy: dx + dy,
    "euclidean": lambda dx, dy: np.sqrt(dx * dx + dy * dy),
    "octile": lambda dx, dy: np.maximum(dx, dy) + (DIAGONAL - 1) * np.minimum(dx, dy),
    "chebyshev": np.maximum,
    "zero": lambda dx, dy: np.zeros_like(dx),
}


def estimate(maze: MazeGraph, heuristic: Heuristic, goals: Iterable[int]) -> Array:
    """Every cell's h: its distance to the nearest goal, at the maze's lowest cost a move."""
    if isinstance(heuristic, Code):
        return own_estimate(heuristic, maze, goals)

    def to(goal: int) -> Array:
        if heuristic == "auto" and not maze.diagonal:
            return maze.grid.fewest_moves(goal)
        away = maze.grid.centres - maze.grid.centres[goal]
        return _METRICS["octile" if heuristic == "auto" else heuristic](
            abs(away.real), abs(away.imag)
        )

    return reduce(np.minimum, map(to, goals)) * maze.lowest_cost
