"""A user's own estimate, `h(cell, goal)`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.spec.values import Code
from mazerender.trace.own.running import running

_LARGEST = 1e100  # so that no weighted sum overflows


def own_estimate(code: Code, maze: MazeGraph, goals: Iterable[int]) -> Array:
    """Every cell's h, to the goal for which it is lowest."""
    cells, lowest = maze.grid.points(np.flatnonzero(maze.floor)), np.zeros(maze.grid.count)
    lowest[maze.floor] = np.inf
    for goal in maze.grid.points(list(goals)):
        with running(code, f"{code}, called as h(cell, goal),") as h:
            values = [h(cell, goal) for cell in cells]
        lowest[maze.floor] = np.minimum(lowest[maze.floor], _as_floats(code, cells, values))
    return lowest


def _as_floats(code: Code, cells: Sequence[object], values: Sequence[Any]) -> Array:
    kinds = set(map(type, values))
    if all(issubclass(kind, Real | Decimal) for kind in kinds):
        with suppress(OverflowError):
            floats = np.array(values, float)
            if (abs(floats) <= _LARGEST).all():
                return floats
    cell, value = next(pair for pair in zip(cells, values, strict=True) if not _is_usable(pair[1]))
    remedy = f"return a number from {-_LARGEST:g} to {_LARGEST:g}"
    shown = "a huge number" if isinstance(value, int) else f"{value!r:.60}"
    raise InputError(f"{code} gave {shown} for {cell}; {remedy}", "algos")


def _is_usable(value: Any) -> bool:
    with suppress(OverflowError):
        return isinstance(value, Real | Decimal) and abs(float(value)) <= _LARGEST
    return False
