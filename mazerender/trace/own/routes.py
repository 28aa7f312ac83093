"""Checking a route that a user's solver gave."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from mazerender.arrays import Array, without_repeats
from mazerender.errors import InputError
from mazerender.trace.own.offers.offer import Fault, Offer, Route

_LONGEST_PLACE = 60  # characters, in a message


def checked(offer: Offer, places: Sequence[Any]) -> Route:
    """Return the route through these places, up to its first fault.

    It may be given backwards, may leave out its start, and may name a cell twice in a row.
    """
    if _is_goal(offer, places[0]) and not _is_goal(offer, places[-1]):
        places = places[::-1]
    begins_at_start = offer.cell_or_none(places[0]) == offer.start_cell
    if not begins_at_start:
        places = [offer.start, *places]
    cells = _cells_as_far_as_open(offer, places)
    is_legal = offer.allows(cells) | (cells[1:] == cells[:-1])
    legal_count = len(cells) if is_legal.all() else int(is_legal.argmin()) + 1
    route = without_repeats(cells[:legal_count])
    last = _shown(places[legal_count - 1])
    if legal_count == len(places):
        if route[-1] in offer.goal_cells:
            return Route(route)
        return Route(route, Fault("end", f"ends at {last}, not at the goal {_shown(offer.goal)}"))
    onward = places[legal_count]
    if legal_count == 1 and not begins_at_start:
        message = f"begins at {_shown(onward)}, not at the start {last}"
        return Route(route, Fault("start", message, onward))
    kind, what = offer.what_is_wrong(int(route[-1]), onward)
    message = f"{what} at move {legal_count}, from {last} to {_shown(onward)}"
    return Route(route, Fault(kind, message, onward))


def holds_goal(offer: Offer, places: Sequence[Any]) -> bool:
    return any(_is_goal(offer, place) for place in places)


def _is_goal(offer: Offer, place: Any) -> bool:
    return offer.cell_or_none(place) in offer.goal_cells


def _cells_as_far_as_open(offer: Offer, places: Sequence[Any]) -> Array:
    cells = []
    with suppress(InputError):
        for place in places:
            cells.append(offer.cell_at(place))
    return np.array(cells, np.int32)


def _shown(place: Any) -> str:
    """Spell a place as (3, 4) or as its name, whatever kind of sequence holds its numbers."""
    if isinstance(place, tuple | list | np.ndarray):
        place = f"({', '.join(map(str, place))})"
    return str(place)[:_LONGEST_PLACE]
