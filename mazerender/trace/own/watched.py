"""The one watched space behind every shape of solver. It names cells as users do: by place."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.grid_maze import GridMaze, whole_pair
from mazerender.maze.space import Space, numbers
from mazerender.spec.values import Place
from mazerender.trace.own.witness import step_limit
from mazerender.trace.solvers.heuristics import estimate

_STEPS_BETWEEN_CHECKS = 2048
_PLACES_AT_ONCE = 1024

# Neither is an Exception, so that a solver's own `except Exception` does not swallow it.


class Runaway(BaseException):
    """Raised to stop a solver that seems never to end."""


class Takes(BaseException):
    """Raised when a solver's use of its argument shows that it takes the maze in another shape."""

    def __init__(self, shape: str) -> None:
        self.shape = shape


class Watched:
    """A space that answers a user's solver, and notes in `order` each cell that it expands."""

    def __init__(self, space: Space, goal: int) -> None:
        self.space = space
        self.order: list[int] = []
        self.start, self.goal = space.places([space.start, goal])
        self.goals = set(space.places(space.goals))
        self._exits = space.exits(measure="cost")
        # It is filled as the search spreads, so that visiting little of a maze costs little.
        self._place_by_cell: list[Place | None] = [None] * space.count
        self._latest_place: object = None  # the place that was expanded last
        self._latest_moves: dict[Place, float] = {}  # the cost to each of its neighbours
        self._next_check_at = _STEPS_BETWEEN_CHECKS
        self._seen: set[int] = set()
        self._last_new_cell_at = 0  # the step of the latest check that found a new cell

    def expand(self, place: Place, is_step: bool = True) -> dict[Place, float]:
        """Return the cost of the move to each neighbour, and count that as a step if `is_step`.

        This runs for every step, so it repeats the lines of `step` in place of calling it.
        """
        here = self.space.cell_at(place)
        # Only a tuple is kept, since the solver could change a list before it asks for a cost.
        self._latest_place = place if type(place) is tuple else None
        places = self._place_by_cell
        moves: dict[Place, float] = {}
        for offset, cost in self._exits[here]:
            neighbour = places[here + offset] or self._learn_place(here + offset)
            moves[neighbour] = cost
        self._latest_moves = moves
        if is_step:
            self.order.append(here)
            if len(self.order) == self._next_check_at:
                self._check_progress()
        return moves

    def step(self, cell: int) -> None:
        """Note that the solver has expanded the cell, and now and then check its progress."""
        self.order.append(cell)
        if len(self.order) == self._next_check_at:
            self._check_progress()

    def cost(self, a: Place, b: Place) -> float:
        """Return the cost of the move from `a` to `b`, without counting a step.

        Raise an InputError if there is no such move.
        """
        if a is not self._latest_place:  # only the moves out of the latest place are kept
            self.expand(a, is_step=False)
        try:
            return self._latest_moves[b]
        except TypeError:  # a list or an array cannot be a key, so try it as a tuple
            return self.cost(a, self.space.place(self.space.cell_at(b)))
        except KeyError:
            raise InputError(f"there is no move from {a} to {b}") from None

    def heuristic(self, place: Place) -> float:
        """Return the estimated cost from the place to the nearest goal."""
        try:
            return self._estimate[self.space.cell_at(place)]
        except InputError:
            return self._estimate[self._cell_or_wall(place)]

    def has(self, place: Any) -> bool:
        """Return whether the place is an open cell of the space."""
        try:
            self.space.cell_at(place)
        except InputError:
            return False
        return True

    @cached_property
    def cells(self) -> list[Place]:
        return self.space.places(np.flatnonzero(self.space.floor))

    @cached_property
    def _estimate(self) -> Sequence[float]:
        return numbers(estimate(self.space, "auto", self.space.goals))

    def _cell_or_wall(self, place: Any) -> int:
        """Return the cell at a place, even if it is a solid block.

        A solver may ask for the estimate of a block before it sees that it is one.
        """
        if isinstance(self.space, GridMaze):
            cell = self.space.grid.cell(*whole_pair(place))
            if cell is not None:
                return cell
        return self.space.cell_at(place)

    def _learn_place(self, cell: int) -> Place:
        """Return the cell's place, and note the places of a whole batch of cells around it."""
        first = cell - cell % _PLACES_AT_ONCE
        end = min(first + _PLACES_AT_ONCE, self.space.count)
        places = self.space.places(np.arange(first, end))
        self._place_by_cell[first:end] = places
        return places[cell - first]

    def _check_progress(self) -> None:
        """Raise Runaway if the solver has taken too many steps, or goes round in circles."""
        steps = len(self.order)
        self._next_check_at += _STEPS_BETWEEN_CHECKS
        cells_seen_before = len(self._seen)
        self._seen.update(self.order[-_STEPS_BETWEEN_CHECKS:])
        if len(self._seen) > cells_seen_before:
            self._last_new_cell_at = steps
        if steps > step_limit(self.space) or self._is_stuck(steps):
            raise Runaway

    def _is_stuck(self, steps: int) -> bool:
        """Return whether the solver has met no goal, and no new cell for a long time."""
        idle_steps = steps - self._last_new_cell_at
        least_patience = limits.OWN_IDLE_STEPS + limits.OWN_STEPS_PER_CELL * self.space.floor_count
        # A search that deepens repeats all its earlier work, so the patience grows with that.
        patience = max(least_patience, 2 * self._last_new_cell_at)
        has_met_a_goal = not self._seen.isdisjoint(self.space.goals)
        return idle_steps > patience and not has_met_a_goal
