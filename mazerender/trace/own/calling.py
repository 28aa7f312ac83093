"""One call of a user's solver."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from mazerender.trace.own.answers import Answer, is_place, read_answer
from mazerender.trace.own.conventions import Convention
from mazerender.trace.own.offers.offer import Offer, Runaway, step_limit
from mazerender.trace.own.roles import Roles, arguments_for
from mazerender.trace.own.running.function import UsersFunction


class Way(NamedTuple):
    """How to call a solver, and how to take its answer."""

    convention: Convention
    roles: Roles
    returns: Literal["route", "length", "truth"] = "route"
    is_eight_way: bool = False  # this and the next are for a length
    counts_start: bool = False  # so that its length is of cells, and not of moves
    is_proven: bool = True  # if not, it gave only wrong answers on the small mazes

    def words(self, function: UsersFunction) -> str:
        """Return a text such as "(graph, start, goal) with a graph"."""
        names = [function.parameters[index].name for index in sorted(self.roles)]
        return f"({', '.join(names)}) with {self.convention}"


def call(function: UsersFunction, roles: Roles, offer: Offer) -> tuple[Any, Answer]:
    """Call the solver, and return what it returned and what that means.

    Whatever it raises is passed on, and so is Runaway even if the solver has caught it.
    """
    arguments = arguments_for(roles, offer)
    try:
        returned = function.call(arguments)
        if isinstance(returned, Iterator):
            returned = _yielded(returned, offer)
    except Exception as error:
        if type(error).__name__ != "NetworkXNoPath":  # by name, so as not to import it
            raise
        returned = None
    if offer.has_run_away:
        raise Runaway
    lists = [arguments[index] for index, role in roles.items() if role == "list"]
    return returned, read_answer(offer, returned, lists)


def _yielded(values: Iterator[Any], offer: Offer) -> Any:
    """Return what a solver that yields has answered: a route, its cells, or its last value."""
    first = next(values, None)
    route = read_answer(offer, first).route
    if route and not route.fault:
        return first
    all_values = islice(chain([first], values), step_limit(offer.space))
    yields_cells = is_place(offer, first)
    return list(all_values) if yields_cells else deque(all_values, maxlen=1).pop()
