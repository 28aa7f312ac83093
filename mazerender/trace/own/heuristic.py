"""A user's own estimate, `h(cell, goal)`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.space import Space
from mazerender.spec.values import Code
from mazerender.trace.own.running import running

_LARGEST_ESTIMATE = 1e100  # so that no weighted sum overflows


def own_estimate(code: Code, space: Space, goals: Iterable[int]) -> Array:
    """Call a user's heuristic on every open cell, and return each one's lowest h to a goal.

    The result has an item for every cell, and a solid block has 0.
    """
    places = space.places(np.flatnonzero(space.floor))
    lowest_h = np.full(len(places), np.inf)
    for goal in space.places(list(goals)):
        with running(code, f"{code}, called as h(cell, goal),") as h:
            values = [h(place, goal) for place in places]
        lowest_h = np.minimum(lowest_h, _as_floats(code, places, values))
    estimates = np.zeros(space.count)
    estimates[space.floor] = lowest_h
    return estimates


def _as_floats(code: Code, places: Sequence[object], values: Sequence[Any]) -> Array:
    """Return the heuristic's values as an array, or raise an error that names the first bad one."""
    # Checking each type once, and all the sizes together, is far faster than checking each value.
    value_types = set(map(type, values))
    if all(issubclass(kind, Real | Decimal) for kind in value_types):
        with suppress(OverflowError):
            floats = np.array(values, float)
            if (abs(floats) <= _LARGEST_ESTIMATE).all():
                return floats
    bad_index = next(index for index, value in enumerate(values) if not _is_usable(value))
    bad_value = values[bad_index]
    shown = "a huge number" if isinstance(bad_value, int) else f"{bad_value!r:.60}"
    remedy = f"return a number from {-_LARGEST_ESTIMATE:g} to {_LARGEST_ESTIMATE:g}"
    raise InputError(f"{code} gave {shown} for {places[bad_index]}; {remedy}", "algos")


def _is_usable(value: Any) -> bool:
    """Return whether the value is a number, and not too large."""
    if not isinstance(value, Real | Decimal):
        return False
    try:
        return abs(float(value)) <= _LARGEST_ESTIMATE
    except OverflowError:
        return False
