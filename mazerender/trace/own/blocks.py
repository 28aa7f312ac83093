"""The maze as a list of lists, 0 open and 1 wall, which notes the cells that are indexed."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

import numpy as np

from mazerender.maze.blocks import as_blocks
from mazerender.maze.grid_maze import grid_maze, whole_pair
from mazerender.spec.values import Point
from mazerender.trace.own.watched import Runaway, Watched
from mazerender.trace.own.witness import step_limit

_READS_A_STEP = 8


class Blocks:
    """The maze as a grid of blocks, each named (row, column).

    Thin walls become blocks of their own. In such a maze a move takes two blocks: it crosses a
    doorway block and then enters a cell.
    """

    def __init__(self, watched: Watched, as_array: bool) -> None:
        self._maze = grid_maze(watched.space, "a solver of grids")
        blocks = as_blocks(self._maze)
        self._blocks_per_move = 1 if blocks is self._maze else 2
        self._columns = blocks.grid.columns
        self._blocks_read: dict[int, object] = {}  # a set that keeps its order
        # All rows share this iterator, and each read uses up one item.
        reads_left = repeat(True, _READS_A_STEP * step_limit(self._maze))
        is_wall = ~blocks.floor.reshape(-1, self._columns)  # by row and column
        walls = is_wall.astype(np.uint8).tolist()
        rows = [
            _WatchedRow(values, number * self._columns, self._blocks_read, reads_left)
            for number, values in enumerate(walls)
        ]
        self.grid = _ArrayOfRows(rows) if as_array else rows

    def block_of(self, cell: Any) -> tuple[int, int]:
        """Return the row and the column of the block for the cell (x, y)."""
        x, y = cell
        # Where walls became blocks, a row and a column of them come first.
        border = self._blocks_per_move - 1
        return self._blocks_per_move * y + border, self._blocks_per_move * x + border

    def route_of(self, blocks: Any) -> list[Point]:
        """Return a route of blocks as cells (x, y), leaving out the doorways between them."""
        route = []
        for block in blocks:
            row, column = whole_pair(block)
            if self._is_cell(row, column):
                route.append((column // self._blocks_per_move, row // self._blocks_per_move))
        return route

    def cells_read(self) -> list[int]:
        """Return the open cells of the maze, in the order of their first reading."""
        blocks_read = np.fromiter(self._blocks_read, np.int64)  # each is row * columns + column
        rows, columns = np.divmod(blocks_read, self._columns)
        is_cell = self._is_cell(rows, columns)
        x = columns[is_cell] // self._blocks_per_move
        y = rows[is_cell] // self._blocks_per_move
        cells = y * self._maze.grid.columns + x
        is_open = self._maze.floor[cells]
        return list(cells[is_open].tolist())

    def _is_cell(self, row: Any, column: Any) -> Any:
        """Return whether a block, or each of an array of them, is a cell and not a doorway."""
        # At two blocks a move, the cells lie in odd rows and odd columns. At one, all are cells.
        in_cell_row = (row + 1) % self._blocks_per_move == 0
        in_cell_column = (column + 1) % self._blocks_per_move == 0
        return in_cell_row & in_cell_column


class _WatchedRow(list[int]):
    """A row of the grid that notes its reads. `first` is the number of its first block."""

    __slots__ = "_blocks_read", "_first_block", "_reads_left"

    def __init__(
        self, values: Any, first: int, read: dict[int, object], reads_left: Iterator[bool]
    ) -> None:
        super().__init__(values)
        self._first_block = first
        self._blocks_read = read
        self._reads_left = reads_left

    def __getitem__(self, column: Any) -> Any:
        """Return a block's value and note that it was read. Raise Runaway after too many reads."""
        value = list.__getitem__(self, column)
        if type(column) is slice:
            is_whole_row = column == slice(None)  # `row[:]` is a way to copy it
            return self.copy() if is_whole_row else value
        if column >= 0:  # a negative one is a look past the left edge, which Python wraps round
            self._blocks_read[self._first_block + column] = value
        may_read = next(self._reads_left, False)
        if not may_read:
            raise Runaway
        return value

    def copy(self, *memo: object) -> "_WatchedRow":
        """Return a copy that notes its reads too, for a solver that marks a grid of its own."""
        return _WatchedRow(self, self._first_block, self._blocks_read, self._reads_left)

    __copy__ = __deepcopy__ = copy


class _ArrayOfRows(list[_WatchedRow]):
    """A grid that also allows `grid[row, column]`, for code that was written for numpy."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self[0])

    def __getitem__(self, place: Any) -> Any:
        if type(place) is tuple:
            row = list.__getitem__(self, place[0])
            return row[place[1]]
        return list.__getitem__(self, place)

    def __setitem__(self, place: Any, value: Any) -> None:
        self[place[0]][place[1]] = value

    def copy(self) -> "_ArrayOfRows":
        return _ArrayOfRows(row.copy() for row in self)
