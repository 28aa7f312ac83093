"""Estimates of the cost that remains."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import TypeAlias

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.grid_maze import octile
from mazerender.maze.space import Space
from mazerender.spec.values import Code

Heuristic: TypeAlias = str | Code

_METRICS: dict[str, Callable[[Array, Array], Array]] = {
    "manhattan": lambda dx, dy: dx + dy,
    "euclidean": lambda dx, dy: np.sqrt(dx * dx + dy * dy),
    "octile": octile,
    "chebyshev": np.maximum,
}


def is_users(space: Space, heuristic: Heuristic) -> bool:
    """Tell whether the estimates come from a user's function or from a user's table."""
    is_table = heuristic == "auto" and space.given_estimates is not None
    return is_table or isinstance(heuristic, Code)


def is_safe(space: Space, heuristic: Heuristic) -> bool:
    """Tell whether the estimates are known to be consistent, so that they need no check."""
    return heuristic in ("auto", "zero") and not is_users(space, heuristic)


def estimate(space: Space, heuristic: Heuristic, goals: Iterable[int]) -> Array:
    """Return every cell's estimated cost to the nearest of the goals."""
    if isinstance(heuristic, Code):
        from mazerender.trace.own.heuristic import own_estimate

        return own_estimate(heuristic, space, goals)
    to_each_goal = (_to_one_goal(space, heuristic, goal) for goal in goals)
    return reduce(np.minimum, to_each_goal)


def _to_one_goal(space: Space, heuristic: str, goal: int) -> Array:
    """Return every cell's estimated cost to `goal`, by the heuristic of that name."""
    if heuristic == "auto":
        return space.estimate(goal)
    if heuristic == "zero":
        return np.zeros(space.count)
    away = space.positions - space.positions[goal]  # as complex numbers, dx + i dy
    metric = _METRICS[heuristic]
    return metric(abs(away.real), abs(away.imag)) * space.cost_of_distance
