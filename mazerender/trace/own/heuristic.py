"""A user's own estimate, `h(cell, goal)`."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import reduce
from numbers import Real
from typing import Any

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import SolverError
from mazerender.maze.space import Space
from mazerender.spec.values import Code
from mazerender.trace.own.conventions import BERKELEY, offer_in
from mazerender.trace.own.offers.watched import Watched
from mazerender.trace.own.running.blame import blamed
from mazerender.trace.own.running.function import UsersFunction
from mazerender.trace.own.running.hosts import hosts, usual_seconds

_LARGEST_ESTIMATE = 1e100  # so that no weighted sum overflows


def own_estimate(code: Code, space: Space, goals: Iterable[int]) -> Array:
    """Call a user's heuristic on every open cell, and return each one's lowest h to a goal.

    The result has an item for every cell, and a solid block has 0.
    """
    estimates = np.zeros(space.count)
    sent = space.without_tables()
    with hosts() as all_hosts:
        seconds = code.seconds or usual_seconds(space.count)
        to_each_goal = (
            all_hosts.apart(code, str(code), seconds, _values, code, sent, goal) for goal in goals
        )
        estimates[space.floor] = reduce(np.minimum, to_each_goal)
    return estimates


def _values(h: UsersFunction, code: Code, space: Space, goal: int) -> Array:
    """Return the estimate from each open cell to the goal. CS188's are h(position, problem)."""
    names = [parameter.name for parameter in h.parameters]
    if names[1:2] == ["problem"]:
        offer = offer_in(BERKELEY, space, goal)
        assert isinstance(offer, Watched)
        places, second, words = offer.places, offer.maze, "h(position, problem)"
    else:
        places = space.places(np.flatnonzero(space.floor))
        second, words = space.place(goal), "h(cell, goal)"
    with blamed(f"{code}, called as {words},"):
        function = h.bound()
        values = [function(place, second) for place in places]
    return _as_floats(code, places, values)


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
    raise SolverError(f"{code} gave {shown} for {places[bad_index]}; {remedy}")


def _is_usable(value: Any) -> bool:
    """Return whether the value is a number, and not too large."""
    if not isinstance(value, Real | Decimal):
        return False
    try:
        return abs(float(value)) <= _LARGEST_ESTIMATE
    except OverflowError:
        return False
