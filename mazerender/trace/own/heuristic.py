"""A user's own estimate, `h(cell, goal)`."""

import math
from collections.abc import Iterable
from numbers import Real

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.spec.values import Code
from mazerender.trace.own.running import running


def own_estimate(code: Code, maze: MazeGraph, goals: Iterable[int]) -> Array:
    """Every cell's h, to the goal for which it is lowest."""
    cells, lowest = maze.grid.points(np.flatnonzero(maze.floor)), np.zeros(maze.grid.count)
    lowest[maze.floor] = np.inf
    for goal in maze.grid.points(list(goals)):
        with running(code, f"{code}, called as h(cell, goal),") as h:
            values = [h(cell, goal) for cell in cells]
        kinds = set(map(type, values))
        if not (all(issubclass(kind, Real) for kind in kinds) and np.isfinite(values).all()):
            cell, value = next(
                (cell, value)
                for cell, value in zip(cells, values, strict=True)
                if not (isinstance(value, Real) and math.isfinite(value))
            )
            raise InputError(f"{code} gave {value!r:.60} for {cell}; return a number", "algos")
        lowest[maze.floor] = np.minimum(lowest[maze.floor], values)
    return lowest
