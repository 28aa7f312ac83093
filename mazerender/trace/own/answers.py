"""The route in what a solver returns: cells, `came_from`, or either of them beside other things."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any

from mazerender.spec.values import Place


def route_in(answer: Any, start: Place, goal: Place, longest: int) -> Any:
    """Return the route in a solver's answer, or None if it says that there is none.

    An answer that is an iterator is read for at most `longest` cells. What cannot be understood is
    returned as it is, and left to the checks, which say so.
    """
    if isinstance(answer, Iterator):
        answer = list(islice(answer, longest))
    if _is_several_things(answer, goal):
        answer = _part_with_route(answer, goal)
    if _is_came_from(answer, goal):
        return _way_back(answer, start, goal)
    return None if answer is False else answer


def _is_several_things(answer: Any, goal: Place) -> bool:
    """Tell whether an answer is like `(route, cost)`, and not itself a list of cells."""
    if not isinstance(answer, tuple | list) or len(answer) == 0:
        return False
    return not any(_is_cell(part, goal) for part in answer)


def _part_with_route(answer: Sequence[Any], goal: Place) -> Any:
    """Return the part of an answer such as `(route, cost)` that gives the route.

    Return None if a part says that there is no route, and the whole answer if no part fits.
    """
    if any(_is_nothing(part) for part in answer):
        return None
    came_froms = [part for part in answer if _is_came_from(part, goal) and part]
    if came_froms:  # these come first, as a list beside one may only be the cells visited
        return came_froms[0]
    cell_lists = [part for part in answer if _is_route(part, goal)]
    if not cell_lists:
        return answer
    lists_with_goal = [cells for cells in cell_lists if _holds(cells, goal)]
    # An answer may hold both the route and all the cells visited. The route is the shorter.
    return min(lists_with_goal or cell_lists, key=len)


def _holds(cells: Collection[Any], goal: Place) -> bool:
    """Tell whether the goal is among the cells, which in a maze may be lists or arrays."""
    return goal in (cells if isinstance(goal, str) else map(tuple, cells))


def _is_nothing(value: Any) -> bool:
    """Return whether a value is a way of saying "no route": None, False, [] or {}."""
    is_empty = isinstance(value, list | dict) and not value
    return value is None or value is False or is_empty


def _is_cell(value: Any, goal: Place) -> bool:
    """Return whether a value is of the goal's kind: a node's name, or a pair of numbers."""
    if isinstance(goal, str):
        return isinstance(value, str)
    is_pair = isinstance(value, Collection) and len(value) == 2
    return is_pair and all(isinstance(axis, Real) for axis in value)


def _is_route(value: Any, goal: Place) -> bool:
    """Tell whether a value is an ordered collection that begins with a cell."""
    if not isinstance(value, Collection) or isinstance(value, Mapping | set | str):
        return False
    first = next(iter(value), None)
    return _is_cell(first, goal)


def _is_came_from(value: Any, goal: Place) -> bool:
    """Tell whether a value maps cells to their parents, judging by its first two."""
    if not isinstance(value, Mapping):
        return False
    first_parents = islice(value.values(), 2)
    return all(parent is None or _is_cell(parent, goal) for parent in first_parents)


def _way_back(
    came_from: Mapping[Place, Place | None], start: Place, goal: Place
) -> list[Place] | None:
    """Follow the parents from the goal, and return that way forwards.

    Return None if the goal has no parent and is not the start. A way that breaks off before the
    start is returned as far as it goes, for the checks to refuse.
    """
    way = [goal]
    while way[-1] != start and len(way) <= len(came_from):  # the parents may run in a circle
        parent = came_from.get(way[-1])
        if parent is None:
            break
        way.append(parent)
    if len(way) == 1 and goal != start:
        return None
    return way[::-1]
