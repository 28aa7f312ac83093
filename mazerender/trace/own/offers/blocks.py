"""The offer behind grids. The first reading of an open cell is a step."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid_maze import GridMaze, whole_pair
from mazerender.maze.space import Space
from mazerender.spec.values import Point
from mazerender.trace.account import Account, Misstep, MisstepKind, Rule, Terms
from mazerender.trace.own.offers.block_map import BlockMap, without_scans
from mazerender.trace.own.offers.marks import marked_routes
from mazerender.trace.own.offers.matrix import HIGH_NUMBER, Matrix
from mazerender.trace.own.offers.offer import Offer, Route, step_limit
from mazerender.trace.own.offers.rows import Reads
from mazerender.trace.own.offers.seen_grid import SeenGrid
from mazerender.trace.search import Search

_READS_A_STEP = 8
_FEW_READS = 100  # a search has read more than its ends by then


class Blocks(Offer):
    """The maze as a grid. This offer's cells are the grid's blocks, and diagonals are legal."""

    space: GridMaze

    def __init__(self, matrix: Matrix, space: Space, goal: int) -> None:
        if not isinstance(space, GridMaze):
            raise InputError("this is no maze; write it as solve(graph, start, goal)")
        self.space = space
        self._matrix = matrix
        layout = self._layout = matrix.layout_of(space, goal)
        self.size = layout.costs.shape
        self._columns: int = self.size[1]
        self._costs = layout.costs.ravel()
        self._is_open = (self._costs > 0).tobytes()  # which Python indexes quickly
        self._goal = goal
        self.start_cell = layout.block_of(space.start)
        if matrix.has_corner_ends:
            goal_block = self._is_open.rindex(True)
            self.goal_cells = (goal_block,)
        else:
            goal_block = layout.block_of(goal)
            self.goal_cells = tuple(map(layout.block_of, space.goals))
        self.start, self.goal = self._place_of(self.start_cell), self._place_of(goal_block)
        self.has_lists_for_places = matrix.places == "[row, column]"
        self.walls_are_costs = matrix.wall == HIGH_NUMBER
        self.cost_of_start = float(self._costs[self.start_cell]) if matrix.has_costs else 1
        self._reads = Reads("i")
        self._reads.limit = _READS_A_STEP * step_limit(space)
        self.maze = matrix.rows(
            matrix.values(layout.costs, self.start_cell, goal_block), self._reads
        )

    def _in_its_order(self, first: int, second: int) -> Point:
        """Turn a row and a column into the solver's place, or the other way round."""
        return (second, first) if self._matrix.places == "(x, y)" else (first, second)

    def _block_or_wall(self, place: Any) -> int | None:
        try:
            row, column = self._in_its_order(*whole_pair(place))
        except InputError:
            return None
        rows, columns = self.size
        return row * columns + column if 0 <= row < rows and 0 <= column < columns else None

    def cell_at(self, place: Any) -> int:
        block = self._block_or_wall(place)
        if block is None or not self._is_open[block]:
            raise InputError(f"{place!r:.60} is no open cell")
        return block

    def shift(self, right: int, down: int) -> Point | None:
        return self._in_its_order(down, right)

    def estimate(self, place: Any) -> float:
        # Not Manhattan: the solver may move eight ways, and would be blamed for our overestimate.
        blocks_away = max(abs(place[0] - self.goal[0]), abs(place[1] - self.goal[1]))
        return float(blocks_away * (self.space.lowest_cost if self._matrix.has_costs else 1))

    def allows(self, cells: Array) -> Array:
        return np.asarray(self._strides(cells).max(axis=0) == 1)

    def _strides(self, blocks: Array) -> Array:
        """Return how many rows and how many columns each move goes, by [axis, move]."""
        return np.asarray(abs(np.diff(np.divmod(blocks, self._columns))))

    def _is_diagonal(self, blocks: Array) -> Array:
        return np.asarray(self._strides(blocks).min(axis=0) == 1)

    def what_is_wrong(self, cell: int, place: Any) -> tuple[MisstepKind, str]:
        block = self._block_or_wall(place)
        if block is None:
            return "move", "leaves the grid"
        if self.allows(np.array([cell, block]))[0]:
            return "wall", "goes through a wall"
        return "move", "jumps"

    def routes_marked_in(self, value: Any) -> list[list[Any]]:
        is_open = self._costs.reshape(self.size) > 0
        goal = self.cell_at(self.goal)
        routes = marked_routes(value, is_open, self.start_cell, goal, self._reads)
        # Where the ends lie side by side, a symbol that is on no block gives a route too.
        longest = max(routes, key=len, default=None)
        return [[self._place_of(block) for block in longest]] if longest else []

    def _place_of(self, block: int) -> Point:
        return self._in_its_order(*divmod(block, self._columns))

    @property
    def has_run_away(self) -> bool:
        return len(self._reads) > self._reads.limit

    # Judging on its own terms

    def best_lengths(self, cuts_corners: bool) -> Iterator[tuple[Rule, float]]:
        for diagonals, length in self._seen_grid.best_lengths(cuts_corners):
            if diagonals:
                yield "eight_way" if self._is_blind else "length", length
            else:
                for priced_length in self._under_each_pricing(length):
                    yield self._four_way_rule or "length", priced_length

    def _under_each_pricing(self, length: float) -> list[float]:
        """Return a length if a move costs the cell it enters, the mean, or the cell it leaves."""
        if not self._matrix.has_costs:
            return [length]
        start_over_goal = self.cost_of_start - float(self._costs[self.cell_at(self.goal)])
        return [length, length + start_over_goal / 2, length + start_over_goal]

    @property
    def _four_way_rule(self) -> Rule | None:
        """This is what a solver without diagonals is judged by; None for the maze's own terms."""
        if self.space.diagonal:
            return "four_way"
        return "moves" if self._is_blind else None

    @property
    def _is_blind(self) -> bool:
        """This says whether the maze has costs that the solver cannot see."""
        costs = self.space.given_costs
        return not self._matrix.has_costs and costs is not None and len(costs) > 1

    @cached_property
    def _seen_grid(self) -> SeenGrid:
        costs = self._costs if self._matrix.has_costs else np.sign(self._costs)
        return SeenGrid(costs.astype(float).tobytes(), self.size, self.start_cell, self.goal_cells)

    def _terms(self, blocks: Array) -> Terms | None:
        """Return a route's result on the solver's terms, or None if those are the maze's own."""
        if self._is_diagonal(blocks).any():
            return self._seen_grid.eight_way_terms(blocks)
        rule = self._four_way_rule
        return self._seen_grid.four_way_terms(blocks, rule) if rule else None

    # The record

    def record(self, route: Route | None, claims_goal: bool = False) -> tuple[Search, Account]:
        block_map = BlockMap(self.space, self._layout)
        cells_read = self._cells_read(block_map)
        if route is None:
            return block_map.search(cells_read, route=None), Account()
        cells = block_map.cells_along(route.cells)
        if route.fault:
            search = block_map.search(cells_read, route=None)
            block = self._block_or_wall(route.fault.place)
            to = None if block is None else block_map.cell_towards(int(route.cells[-1]), block)
            account = Account(misstep=Misstep(route.fault.kind, cells, to))
        else:
            if cells[-1] not in self.space.goals:  # it cut the corner to a passage that we added
                cells = np.append(cells, np.int32(self._goal))
            search = block_map.search(cells_read, cells)
            account = Account(terms=self._terms(route.cells))
        return search, account._replace(needs_diagonals=not self.space.allows(cells).all())

    def _cells_read(self, block_map: BlockMap) -> Array:
        """Return the cells that it indexed. If those are only its ends, it has copied them all."""
        reads = without_scans(np.frombuffer(self._reads, np.intc), self._columns)
        has_read_only_ends = set(reads[:_FEW_READS].tolist()) <= {self.start_cell, *self.goal_cells}
        if has_read_only_ends and self.start != self.goal:
            return np.flatnonzero(self.space.floor)
        return block_map.cells_read(reads)
