"""The one watched maze behind every shape of solver. Its cells are (x, y)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.spec.values import Point
from mazerender.trace.own.witness import cell_at, step_limit
from mazerender.trace.solvers.front import numbers
from mazerender.trace.solvers.heuristics import estimate

_STEPS_BETWEEN_CHECKS = 2048


# Neither is an Exception, so that a solver's own `except Exception` does not swallow it.


class Runaway(BaseException):
    pass


class Takes(BaseException):
    """What a function did with its argument shows that it is of another shape."""

    def __init__(self, shape: str) -> None:
        self.shape = shape


class Watched:
    def __init__(self, maze: MazeGraph, goal: int) -> None:
        self.maze, self.order = maze, list[int]()
        self.start, self.goal = maze.grid.points([maze.start, goal])
        self.goals = set(maze.grid.points(maze.goals))
        self._exits, self._costs = maze.exits, numbers(maze.entry_costs)
        # Views of arrays, so that a search that visits little of a large maze costs little.
        self._x, self._y = (axis.data for axis in maze.grid.coordinates(np.arange(maze.grid.count)))
        self._rows, self._floor = maze.grid.row_starts().tolist(), maze.floor.data
        self._latest: object = None
        self._moves: dict[Point, float] = {}  # out of the latest cell
        self._next_check, self._last_news, self._seen = _STEPS_BETWEEN_CHECKS, 0, set[int]()

    def expand(self, cell: Point, is_step: bool = True) -> dict[Point, float]:
        """The cost of the move to each neighbour. This runs for every step, so it calls nothing."""
        x, y, costs = self._x, self._y, self._costs
        try:
            column, row = cell
            here: int = self._rows[row] + column
            if x[here] != column or y[here] != row or not self._floor[here]:
                raise IndexError
        except (TypeError, ValueError, IndexError):
            here = cell_at(self.maze, cell)
        self._latest = cell if type(cell) is tuple else None  # a list could change behind our back
        self._moves = moves = {}
        for offset, length in self._exits[here]:
            other = here + offset
            moves[x[other], y[other]] = length * costs[other]
        if is_step:
            self.order.append(here)
            if len(self.order) == self._next_check:
                self._check_progress()
        return moves

    def cost(self, a: Point, b: Point) -> float:
        if a is not self._latest:
            self.expand(a, is_step=False)
        try:
            return self._moves[b[0], b[1]]
        except KeyError:
            raise InputError(f"there is no move from {a} to {b}") from None

    def step(self, index: int) -> None:
        self.order.append(index)
        if len(self.order) == self._next_check:
            self._check_progress()

    def heuristic(self, cell: Point) -> float:
        try:
            column, row = cell
            index: int = self._rows[row] + column
            if row >= 0 and column >= 0 and index < self._rows[row + 1]:
                return self._estimate[index]
        except (TypeError, ValueError, IndexError):
            pass
        return self._estimate[cell_at(self.maze, cell)]

    def has(self, cell: Any) -> bool:
        try:
            cell_at(self.maze, cell)
        except InputError:
            return False
        return True

    @cached_property
    def cells(self) -> list[Point]:
        return self.maze.grid.points(np.flatnonzero(self.maze.floor))

    @cached_property
    def _estimate(self) -> Sequence[float]:
        return numbers(estimate(self.maze, "auto", self.maze.goals))

    def _check_progress(self) -> None:
        """Stop a search that goes round in circles, and let one that deepens go on."""
        steps, known = len(self.order), len(self._seen)
        self._next_check += _STEPS_BETWEEN_CHECKS
        self._seen.update(self.order[-_STEPS_BETWEEN_CHECKS:])
        if len(self._seen) > known:
            self._last_news = steps
        patience = limits.OWN_IDLE_STEPS + limits.OWN_STEPS_PER_CELL * self.maze.floor_count
        stalled = steps - self._last_news > max(patience, 2 * self._last_news)
        if steps > step_limit(self.maze) or (stalled and self._seen.isdisjoint(self.maze.goals)):
            raise Runaway
