"""How a maze is written as a grid of values."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.blocks import block_costs, check_fits_a_matrix, whole_if_possible
from mazerender.maze.grid_maze import GridMaze
from mazerender.spec.options import Symbol
from mazerender.trace.own.offers.rows import Reads, as_array, as_lists, as_strings

NO_CELL = -1  # for a doorway, and for a block that was added round the maze
HIGH_NUMBER = 10**12  # above any cost
PLACES = "(row, column)", "[row, column]", "(x, y)"

_WORDS_FOR_ROWS: dict[object, str] = {
    as_lists: "lists",
    as_strings: "strings",
    as_array: "a numpy array",
}


class Layout(NamedTuple):
    """The blocks of a grid, as arrays by row and column."""

    costs: Array  # 0 for a wall
    cells: Array  # the cell of the maze that each block is

    def block_of(self, cell: int) -> int:
        return int(np.argmax(self.cells == cell))

    def padded(self, top: int, bottom: int, left: int, right: int) -> "Layout":
        """Return the layout with so many rows and columns of walls round it."""
        widths = (top, bottom), (left, right)
        costs = np.pad(self.costs, widths)
        return Layout(costs, np.pad(self.cells, widths, constant_values=NO_CELL))


class Matrix(NamedTuple):
    """One convention for a grid."""

    floor: Symbol = 0
    wall: Symbol | None = 1
    start_mark: Symbol | None = None
    goal_mark: Symbol | None = None
    rows: Callable[[Array, Reads], Any] = as_lists
    has_border: bool = False  # for a solver that never checks for the edge
    is_square: bool = False  # for one that takes `len(grid)` for both sides
    has_corner_ends: bool = False  # for one that goes from the top left to the bottom right
    places: str = PLACES[0]
    has_costs: bool = False  # whether they stand in place of the floor's symbol

    def __str__(self) -> str:
        floor = "costs" if self.has_costs else f"{self.floor!r} for floor"
        wall = "a high number" if self.wall == HIGH_NUMBER else repr(self.wall)
        facts = [f"a grid as {_WORDS_FOR_ROWS[self.rows]}", floor, f"{wall} for a wall"]
        optional_facts = {
            f"{self.start_mark!r} on the start": self.start_mark is not None,
            f"{self.goal_mark!r} on the goal": self.goal_mark is not None,
            "a border": self.has_border,
            "made square": self.is_square,
            "from corner to corner": self.has_corner_ends,
            f"cells as {self.places}": self.places != PLACES[0],
        }
        return ", ".join(facts + [fact for fact, holds in optional_facts.items() if holds])

    def has_room_for(self, costs: Array) -> bool:
        """Tell whether these costs, which rise, could not be taken for a wall or a mark."""
        if isinstance(self.floor, str):
            return False
        if isinstance(self.wall, int | float) and 0 < self.wall <= costs[-1]:
            return False
        return self.start_mark not in costs and self.goal_mark not in costs

    def layout_of(self, maze: GridMaze, goal: int) -> Layout:
        if maze.start == goal and None not in (self.start_mark, self.goal_mark):
            raise InputError("one cell cannot hold the marks of both ends; move the goal")
        layout = _plain_layout(maze)
        if self.has_corner_ends:
            layout = _from_corner_to_corner(layout, maze.start, goal)
        if self.is_square:
            layout = _squared(layout, extends_route=self.has_corner_ends)
        return layout.padded(1, 1, 1, 1) if self.has_border else layout

    def values(self, costs: Array, start: int, goal: int) -> Array:
        """Return the symbol of each block, in an array of Python's own numbers and texts."""
        is_open = costs > 0
        values = np.array([self.wall, self.floor], object)[is_open.astype(np.uint8)]
        if self.has_costs:
            values[is_open] = whole_if_possible(costs[is_open]).astype(object)
        for block, mark in (start, self.start_mark), (goal, self.goal_mark):
            if mark is not None:
                values.flat[block] = mark
        return values


def _plain_layout(maze: GridMaze) -> Layout:
    """Return the maze's blocks. Thin walls become blocks, so a move there takes two."""
    check_fits_a_matrix(maze)
    cells = np.arange(maze.count, dtype=np.int32).reshape(-1, maze.grid.columns)
    if maze.solid is not None:
        return Layout((maze.entry_costs * maze.floor).reshape(cells.shape), cells)
    costs = block_costs(maze)
    cells_of_blocks = np.full(costs.shape, NO_CELL, np.int32)
    cells_of_blocks[1::2, 1::2] = cells
    return Layout(costs, cells_of_blocks)


def _from_corner_to_corner(layout: Layout, start: int, goal: int) -> Layout:
    """Return the layout without the walls round it. Raise if the ends are not then its corners."""
    columns = layout.cells.shape[1]
    top, left = divmod(layout.block_of(start), columns)
    bottom, right = divmod(layout.block_of(goal), columns)
    between = np.s_[top : bottom + 1, left : right + 1]
    if np.count_nonzero(layout.costs[between]) < np.count_nonzero(layout.costs):
        raise InputError(
            "goes only from its top left to its bottom right; "
            "put the ends there, or write it as solve(grid, start, goal)"
        )
    return Layout(layout.costs[between], layout.cells[between])


def _squared(layout: Layout, extends_route: bool) -> Layout:
    """Add walls below or to the right. `extends_route` digs on from the old corner to the new."""
    rows, columns = layout.costs.shape
    side = max(rows, columns)
    limits.check(side * side, limits.CELLS, "blocks in its square grid", "use a smaller maze")
    square = layout.padded(0, side - rows, 0, side - columns)
    if extends_route:
        square.costs[rows - 1 :, columns - 1 :] = layout.costs[-1, -1]
    return square
