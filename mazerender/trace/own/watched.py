"""The one watched space behind every shape of solver. It names cells as users do: by place."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, whole_pair
from mazerender.maze.space import Space, numbers
from mazerender.spec.values import Point
from mazerender.trace.own.witness import step_limit
from mazerender.trace.solvers.heuristics import estimate

_STEPS_BETWEEN_CHECKS = 2048
_PLACES_AT_ONCE = 256

# Neither is an Exception, so that a solver's own `except Exception` does not swallow it.


class Runaway(BaseException):
    pass


class Takes(BaseException):
    """What a function did with its argument shows that it is of another shape."""

    def __init__(self, shape: str) -> None:
        self.shape = shape


class Watched:
    def __init__(self, space: Space, goal: int) -> None:
        self.space = space
        self.order: list[int] = []
        self.start, self.goal = space.places([space.start, goal])
        self.goals = set(space.places(space.goals))
        self._exits = space.exits(measure="cost")
        # Both are filled as the search spreads, so that visiting little of a maze costs little.
        self._places: list[Point | None] = [None] * space.count
        self._cells: dict[Point, int] = {}
        self._latest: object = None
        self._moves: dict[Point, float] = {}  # out of the latest cell
        self._next_check = _STEPS_BETWEEN_CHECKS
        self._seen: set[int] = set()
        self._last_new_cell = 0  # the step, give or take a check

    def expand(self, place: Point, is_step: bool = True) -> dict[Point, float]:
        """Return the cost of the move to each neighbour.

        This runs for every step, so it repeats the lines of `step` in place of calling it.
        """
        try:
            here = self._cells[place]
            self._latest = place
        except (KeyError, TypeError):
            here = self.space.cell_at(place)
            self._latest = None  # a list could change behind our back
        places = self._places
        self._moves = moves = {}
        for offset, cost in self._exits[here]:
            moves[places[here + offset] or self._learn_place(here + offset)] = cost
        if is_step:
            self.order.append(here)
            if len(self.order) == self._next_check:
                self._check_progress()
        return moves

    def step(self, cell: int) -> None:
        self.order.append(cell)
        if len(self.order) == self._next_check:
            self._check_progress()

    def cost(self, a: Point, b: Point) -> float:
        if a is not self._latest:
            self.expand(a, is_step=False)
        try:
            return self._moves[b]
        except TypeError:  # a list or an array is no key
            return self.cost(a, (b[0], b[1]))
        except KeyError:
            raise InputError(f"there is no move from {a} to {b}") from None

    def heuristic(self, place: Point) -> float:
        try:
            return self._estimate[self._cells[place]]
        except (KeyError, TypeError):
            return self._estimate[self._cell_or_wall(place)]

    def has(self, place: Any) -> bool:
        try:
            self.space.cell_at(place)
        except InputError:
            return False
        return True

    @cached_property
    def cells(self) -> list[Point]:
        return self.space.places(np.flatnonzero(self.space.floor))

    @cached_property
    def _estimate(self) -> Sequence[float]:
        return numbers(estimate(self.space, "auto", self.space.goals))

    def _cell_or_wall(self, place: Any) -> int:
        """A solver may ask for the estimate of a block before it sees that it is one."""
        if isinstance(self.space, MazeGraph):
            cell = self.space.grid.cell(*whole_pair(place))
            if cell is not None:
                return cell
        return self.space.cell_at(place)

    def _learn_place(self, cell: int) -> Point:
        """Note the places of a run of cells round this one, and return its own."""
        first = cell - cell % _PLACES_AT_ONCE
        end = min(first + _PLACES_AT_ONCE, self.space.count)
        places = self.space.places(np.arange(first, end))
        self._places[first:end] = places
        is_open = self.space.floor[first:end].tolist()
        self._cells.update(compress(zip(places, range(first, end), strict=True), is_open))
        return places[cell - first]

    def _check_progress(self) -> None:
        """Stop a search that goes round in circles, and let one that deepens go on."""
        steps = len(self.order)
        self._next_check += _STEPS_BETWEEN_CHECKS
        seen_before = len(self._seen)
        self._seen.update(self.order[-_STEPS_BETWEEN_CHECKS:])
        if len(self._seen) > seen_before:
            self._last_new_cell = steps
        patience = limits.OWN_IDLE_STEPS + limits.OWN_STEPS_PER_CELL * self.space.floor_count
        has_stalled = steps - self._last_new_cell > max(patience, 2 * self._last_new_cell)
        has_met_a_goal = not self._seen.isdisjoint(self.space.goals)
        if steps > step_limit(self.space) or (has_stalled and not has_met_a_goal):
            raise Runaway
