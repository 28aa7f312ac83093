"""A grid as its solver sees it, and the best that can be done on it with that solver's moves."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.eight_way import EightWay
from mazerender.maze.grid import SquareGrid
from mazerender.maze.grid_maze import GridMaze
from mazerender.spec.values import Point
from mazerender.trace.account import Rule, Terms
from mazerender.trace.diagnosis import lowest_length

_DIAGONALS = 1, math.sqrt(2), 1.414, 1.41, 1.4, 1.5  # as solvers count them


class Diagonals(NamedTuple):
    walls_passed: int
    length: float


class SeenGrid(NamedTuple):
    costs: bytes  # a float for each block, and 0 for a wall
    size: Point  # rows and columns
    start: int
    goals: tuple[int, ...]

    def best_lengths(self, cuts_corners: bool) -> Iterator[tuple[Diagonals | None, float]]:
        """Yield each rule that such a solver may have, the usual first, with its lowest length."""
        rules: list[Diagonals | None] = [] if cuts_corners else [None]
        for walls_passed in (2, 1) if cuts_corners else (0,):
            rules += [Diagonals(walls_passed, length) for length in _DIAGONALS]
        for rule in rules:
            if (length := _best_length(self, rule)) is not None:
                yield rule, length

    def four_way_terms(self, route: Array, rule: Rule) -> Terms:
        return self._terms(route, rule, diagonals=None)

    def eight_way_terms(self, route: Array) -> Terms:
        """Judge a route by the strictest rule for corners that it keeps, and the kindest length."""
        walls_passed = next(n for n in (0, 1, 2) if self.maze(Diagonals(n, 1)).allows(route).all())
        for length in _DIAGONALS:
            terms = self._terms(route, "eight_way", Diagonals(walls_passed, length))
            if terms.are_met:
                return terms
        return self._terms(route, "eight_way", Diagonals(walls_passed, 1))

    def _terms(self, route: Array, rule: Rule, diagonals: Diagonals | None) -> Terms:
        length = self.maze(diagonals).cost_of(route)
        best = _best_length(self, diagonals)
        assert best is not None
        return Terms(rule, length, length if math.isclose(length, best, rel_tol=1e-6) else best)

    def maze(self, diagonals: Diagonals | None) -> GridMaze:
        rows, columns = self.size
        grid = SquareGrid(columns, rows)
        costs = np.frombuffer(self.costs)
        floor = costs > 0
        maze = GridMaze.of_blocks(grid, floor, self.start, self.goals, np.where(floor, costs, 1))
        return maze if diagonals is None else EightWay.of(maze, *diagonals)


@lru_cache(64)  # the trial asks about the same few grids hundreds of times
def _best_length(grid: SeenGrid, diagonals: Diagonals | None) -> float | None:
    return lowest_length(grid.maze(diagonals), "cost")
