"""The route in what a solver returns: cells, `came_from`, or either of them beside other things."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from numbers import Real
from typing import Any

from mazerender.spec.values import Point


def route_in(answer: Any, start: Point, goal: Point, longest: int) -> Any:
    """None for no route. What cannot be understood is left to the checks, which say so."""
    if isinstance(answer, Iterator):
        answer = list(islice(answer, longest))
    if isinstance(answer, tuple | list) and answer and not any(map(_is_cell, answer)):
        # Of a route and the cells visited, the route is the shorter; `came_from` is surer still.
        routes = sorted(
            filter(_is_route, answer), key=lambda r: (goal not in map(tuple, r), len(r))
        )
        found = [*(part for part in answer if _is_came_from(part) and part), *routes]
        answer = None if any(map(_is_nothing, answer)) else next(iter(found), answer)
    if isinstance(answer, Mapping) and (not answer or _is_came_from(answer)):
        return _way_back(answer, start, goal)
    return None if answer is False else answer


def _is_nothing(value: Any) -> bool:
    return value is None or value is False or (isinstance(value, list | dict) and not value)


def _is_cell(value: Any) -> bool:
    is_pair = isinstance(value, Collection) and len(value) == 2
    return is_pair and all(isinstance(axis, Real) for axis in value)


def _is_route(value: Any) -> bool:
    is_ordered = isinstance(value, Collection) and not isinstance(value, Mapping | set | str)
    return is_ordered and any(map(_is_cell, islice(value, 1)))


def _is_came_from(value: Any) -> bool:
    return isinstance(value, Mapping) and all(
        parent is None or _is_cell(parent) for parent in islice(value.values(), 2)
    )


def _way_back(
    came_from: Mapping[Point, Point | None], start: Point, goal: Point
) -> list[Point] | None:
    way = [goal]
    while way[-1] != start and len(way) <= len(came_from):
        if (parent := came_from.get(way[-1])) is None:
            return way[::-1] if way[1:] else None
        way.append(parent)
    return way[::-1] if way[1:] or goal == start else None
