"""One call of a user's solver."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from mazerender.errors import Runaway
from mazerender.trace.account import Terms
from mazerender.trace.own.answers import Answer, is_place, read_answer
from mazerender.trace.own.claims import length_terms, truth_terms
from mazerender.trace.own.offers.offer import Offer, step_limit
from mazerender.trace.own.roles import arguments_for
from mazerender.trace.own.running.function import UsersFunction
from mazerender.trace.own.ways import Way

_SAYS_NO_ROUTE = r"no ?(path|route|solution)"  # as NetworkXNoPath and ValueError("No path") do


def call(function: UsersFunction, way: Way, offer: Offer) -> tuple[Any, Answer]:
    """Call the solver, and return what it returned and what that means.

    Whatever it raises is passed on, and so is Runaway even if the solver has caught it.
    """
    arguments = arguments_for(way.roles, offer)
    try:
        returned = function.call(arguments)
        if isinstance(returned, Iterator):
            returned = _yielded(returned, offer)
    except Exception as error:
        if not re.search(_SAYS_NO_ROUTE, repr(error), re.IGNORECASE):
            raise
        returned = None
    if offer.has_run_away:
        raise Runaway
    lists = [arguments[index] for index, role in way.roles.items() if role == "list"]
    answer = read_answer(offer, returned, lists)
    if answer.route and answer.route.fault and offer.walls_are_costs and not offer.has_route():
        return returned, read_answer(offer, None)  # the only way was through one
    return returned, answer


def terms_of_claim(way: Way, offer: Offer, answer: Answer) -> Terms | None:
    """Check a length or a truth value. Return None for no route, and for a solver of routes."""
    if way.returns == "length":
        return length_terms(offer, answer, way.counting)
    return truth_terms(offer, answer) if way.returns == "truth" else None


def _yielded(values: Iterator[Any], offer: Offer) -> Any:
    """Return what a solver that yields has answered: a route, its cells, or its last value."""
    first = next(values, None)
    route = read_answer(offer, first).route
    if route and not route.fault:
        return first
    all_values = islice(chain([first], values), step_limit(offer.space))
    return list(all_values) if is_place(offer, first) else deque(all_values, maxlen=1).pop()
