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

_LARGEST = 1e100  # so that no weighted sum overflows


def own_estimate(code: Code, space: Space, goals: Iterable[int]) -> Array:
    """Return every cell's h, to the goal for which it is lowest."""
    places = space.places(np.flatnonzero(space.floor))
    lowest = np.full(len(places), np.inf)
    for goal in space.places(list(goals)):
        with running(code, f"{code}, called as h(cell, goal),") as h:
            values = [h(place, goal) for place in places]
        lowest = np.minimum(lowest, _as_floats(code, places, values))
    estimates = np.zeros(space.count)
    estimates[space.floor] = lowest
    return estimates


def _as_floats(code: Code, places: Sequence[object], values: Sequence[Any]) -> Array:
    """Check all of the values at once, and one by one only to name the first that is wrong."""
    kinds = set(map(type, values))
    if all(issubclass(kind, Real | Decimal) for kind in kinds):
        with suppress(OverflowError):
            floats = np.array(values, float)
            if (abs(floats) <= _LARGEST).all():
                return floats
    wrong = next(index for index, value in enumerate(values) if not _is_usable(value))
    shown = "a huge number" if isinstance(values[wrong], int) else f"{values[wrong]!r:.60}"
    remedy = f"return a number from {-_LARGEST:g} to {_LARGEST:g}"
    raise InputError(f"{code} gave {shown} for {places[wrong]}; {remedy}", "algos")


def _is_usable(value: Any) -> bool:
    with suppress(OverflowError):
        return isinstance(value, Real | Decimal) and abs(float(value)) <= _LARGEST
    return False
