"""Finding the route, the length or the truth value in what a solver returns."""

import re
import reprlib
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from mazerender.trace.own.offers.matrix import HIGH_NUMBER
from mazerender.trace.own.offers.offer import Offer, Route
from mazerender.trace.own.offers.problem import COMPASS
from mazerender.trace.own.routes import checked, holds_goal

_MOST_PARTS = 8  # of an answer such as (route, cost, visited)
_DEEPEST = 3  # parts within parts
_NAMES_OF_A_NODES_PLACE = "state", "position", "pos", "point", "name"
_WORDS_FOR_NO = r"\bnot?\b|fail|cutoff|impossible|unreachable|^$"
_NUMBER = int, float, np.number
_OTHER_WORDS = {"North": "n up u", "South": "s down d", "West": "w left l", "East": "e right r"}
_MOVE_BY_WORD = {
    word: move
    for point, move in COMPASS.items()
    for word in (point.lower(), *_OTHER_WORDS.get(point, "").split())
} | {"stop": (0, 0)}


class Answer(NamedTuple):
    """All that a solver's answer may mean. The trial has found out which of it counts."""

    route: Route | None  # which may have a fault
    numbers: list[float]  # that could be a length
    says_yes: bool
    says_no: bool

    @property
    def is_true(self) -> bool:
        return self.says_yes or self.numbers == [1]


def read_answer(offer: Offer, returned: Any, filled: Sequence[Any] = ()) -> Answer:
    """Return what a solver has answered. `filled` are empty lists that it was given."""
    reader = _AnswerReader(offer)
    reader.read(returned, _DEEPEST)
    answered = [checked(offer, places) for places in reader.routes]
    left_behind = [places for each in filled if (places := reader.places_in(each))]
    if reader.says_yes:
        left_behind += offer.routes_marked_in(offer.maze)
    answered += [checked(offer, places) for places in left_behind]
    legal = [route for route in answered if route.fault is None]
    if legal:  # beside the route may be the cells visited, which can be a longer one
        route: Route | None = min(legal, key=lambda route: len(route.cells))
    elif offer.start_cell in offer.goal_cells and isinstance(returned, list):
        route = Route(np.array([offer.start_cell], np.int32))  # it has left out the start
    else:
        route = _wrong_route(offer, reader)
    return Answer(route, reader.numbers, reader.says_yes, reader.says_no)


def _wrong_route(offer: Offer, reader: "_AnswerReader") -> Route | None:
    """Return the illegal route that was most likely meant as one, or None if none was."""
    routes = [places for places in reader.routes if len(places) > 1]
    with_goal = [places for places in routes if holds_goal(offer, places)]
    if not routes or (reader.says_no and not with_goal):  # as in (None, visited)
        return None
    return checked(offer, min(with_goal or routes, key=len))


class _AnswerReader:
    """It goes through an answer and its parts, and collects all that they may mean."""

    def __init__(self, offer: Offer) -> None:
        self._offer = offer
        self._has_pairs = isinstance(offer.goal, tuple)  # for its places
        self.routes: list[list[Any]] = []
        self.numbers: list[float] = []
        self.says_yes = False
        self.says_no = False

    def read(self, value: Any, depth: int) -> None:
        if value is None or isinstance(value, bool | np.bool_):
            self.says_yes |= bool(value)
            self.says_no |= not value
        elif isinstance(value, _NUMBER):
            self._read_number(value)
        elif isinstance(value, str):
            self._read_text(value)
        elif isinstance(value, Mapping):
            self._read_mapping(value, depth)
        elif isinstance(value, Sequence | deque | np.ndarray):
            self._read_sequence(value, depth)
        elif hasattr(value, "parent"):
            self._read_node(value)
        else:
            self._read_parts(list(getattr(value, "__dict__", {}).values()), depth)

    def _read_parts(self, parts: Sequence[Any], depth: int) -> None:
        if depth > 0 and len(parts) <= _MOST_PARTS:
            for part in parts:
                self.read(part, depth - 1)

    def _read_number(self, number: Any) -> None:
        if 0 <= number < HIGH_NUMBER:
            self.numbers.append(float(number))
        else:  # as -1 or infinity
            self.says_no = True

    def _read_text(self, text: str) -> None:
        """Read moves such as "DDRR", or names such as "A -> B". Any other text is passed over."""
        self.says_no |= bool(re.search(_WORDS_FOR_NO, text, re.IGNORECASE))
        as_moves = self._places_after(list(text)) if text.isupper() else None
        names = re.split(r"\s*(?:-*>|→|,)\s*", text.strip())
        if as_moves:
            self.routes.append(as_moves)
        elif len(names) > 1 and all(map(self._offer.has, names)):
            self.routes.append(names)

    def _read_sequence(self, items: Any, depth: int) -> None:
        if len(items) == 0:
            self.says_no = True
            return
        self.routes += self._offer.routes_marked_in(items)
        if places := self.places_in(items):
            self.routes.append(places)
        if isinstance(self._offer.goal, int) and len(items) == self._offer.size[0]:
            self.read(items[self._offer.goal], depth=0)  # the distances of numbered nodes
        may_have_parts = isinstance(items, tuple) or depth == _DEEPEST
        if may_have_parts and not (places and self._has_pairs):  # ("found", route) looks like names
            self._read_parts(items, depth)

    def _read_mapping(self, mapping: Mapping[Any, Any], depth: int) -> None:
        """Read a table by cell, of parents, distances or routes; or else each of a few values."""
        if not (mapping and self._offer.has(next(iter(mapping)))):
            self.says_no |= not mapping
            self._read_parts(list(mapping.values()), depth)
            return
        at_goal = mapping.get(self._offer.goal)
        if self._offer.goal == self._offer.start or self._place_in(at_goal) is not None:
            self.routes.append(self._way_back(mapping))
        if not isinstance(at_goal, tuple):
            self.read(at_goal, depth)

    def _way_back(self, parents: Mapping[Any, Any]) -> list[Any]:
        way = [self._offer.goal]
        while way[-1] != self._offer.start and len(way) <= len(parents):  # they may run in a circle
            parent = self._place_in(parents.get(way[-1]))
            if parent is None:
                break
            way.append(tuple(parent) if self._has_pairs else parent)
        return way[::-1]

    def _read_node(self, node: Any) -> None:
        """Read the route that ends in a node, by following its parents."""
        if not self._offer.has(self._place_in(node)):  # AIMA has Node("failure")
            self.says_no = True
            return
        nodes: dict[int, Any] = {}  # by identity, since the parents may run in a circle
        while node is not None and id(node) not in nodes:
            nodes[id(node)] = node
            node = getattr(node, "parent", None)
        self.routes.append([self._place_in(each) for each in reversed(nodes.values())])

    def places_in(self, items: Any) -> list[Any] | None:
        """Return the places in a list of cells, nodes or moves. Return None for any other list."""
        if len(items) == 0:
            return None
        if self._has_pairs and isinstance(items[0], str):
            return self._places_after(items)
        if self._place_in(items[0]) is None or self._place_in(items[-1]) is None:
            return None
        if not self._has_pairs and not self._offer.has(self._place_in(items[0])):
            return None
        places = [self._place_in(item) for item in items]
        return [item if place is None else place for item, place in zip(items, places, strict=True)]

    def _places_after(self, words: Sequence[Any]) -> list[Any] | None:
        """Return the start and the place after each move such as "North", "up" or "U"."""
        moves = [_MOVE_BY_WORD.get(str(word).lower()) for word in words]
        shifts = [move and self._offer.shift(*move) for move in moves]
        if not all(shifts):
            return None
        return list(accumulate(shifts, _sum_of_pairs, initial=self._offer.start))

    def _place_in(self, item: Any) -> Any:
        """Return the place that an item is, or that a node or a pair like (cell, cost) holds."""
        if is_place(self._offer, item):
            return item
        if isinstance(item, tuple) and item and is_place(self._offer, item[0]):
            return item[0]
        for name in _NAMES_OF_A_NODES_PLACE:
            if is_place(self._offer, getattr(item, name, None)):
                return getattr(item, name)
        return None


def is_place(offer: Offer, value: Any) -> bool:
    """Tell whether a value is of the goal's kind: a pair of numbers, a name or a number."""
    if not isinstance(offer.goal, tuple):
        return isinstance(value, type(offer.goal)) and not isinstance(value, bool)
    is_pair = isinstance(value, tuple | list | np.ndarray) and len(value) == 2
    return is_pair and isinstance(value[0], _NUMBER) and isinstance(value[1], _NUMBER)


def _sum_of_pairs(first: Any, second: Any) -> tuple[int, int]:
    return first[0] + second[0], first[1] + second[1]


def brief(returned: Any) -> str:
    """Spell what a solver returned, short enough for a message."""
    return " ".join(reprlib.repr(returned).split())
