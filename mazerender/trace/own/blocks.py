"""The maze as a list of lists, 0 open and 1 wall, which notes the cells that are indexed."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

import numpy as np

from mazerender.maze.blocks import as_blocks
from mazerender.maze.graph import grid_maze, whole_pair
from mazerender.spec.values import Point
from mazerender.trace.own.watched import Runaway, Watched
from mazerender.trace.own.witness import step_limit

_READS_A_STEP = 8


class Blocks:
    """The maze as a grid of blocks, each named (row, column).

    Thin walls become blocks of their own. In such a maze the scale is 2: a move crosses a doorway
    block and then enters a cell.
    """

    def __init__(self, watched: Watched, as_array: bool) -> None:
        self._maze = grid_maze(watched.space, "a solver of grids")
        blocks = as_blocks(self._maze)
        self._scale = 1 if blocks is self._maze else 2
        self._columns = blocks.grid.columns
        self._read: dict[int, object] = {}  # a set that keeps its order
        # All rows share this iterator, and each read uses up one of its items.
        allowance = repeat(True, _READS_A_STEP * step_limit(self._maze))
        is_wall = ~blocks.floor.reshape(-1, self._columns)
        walls = is_wall.astype(np.uint8).tolist()
        rows = [
            _WatchedRow(values, number * self._columns, self._read, allowance)
            for number, values in enumerate(walls)
        ]
        self.grid = _ArrayOfRows(rows) if as_array else rows

    def block_of(self, cell: Point) -> tuple[int, int]:
        """Return the row and the column of the block for the cell (x, y)."""
        x, y = cell
        border = self._scale - 1  # where walls became blocks, a row and a column of them come first
        return self._scale * y + border, self._scale * x + border

    def route_of(self, blocks: Any) -> list[Point]:
        """Return a route of blocks as cells (x, y), leaving out the doorways between them."""
        route = []
        for block in blocks:
            row, column = whole_pair(block)
            if self._is_cell(row, column):
                route.append((column // self._scale, row // self._scale))
        return route

    def cells_read(self) -> list[int]:
        """Return the open cells of the maze, in the order of their first reading."""
        blocks_read = np.fromiter(self._read, np.int64)
        rows, columns = np.divmod(blocks_read, self._columns)
        is_cell = self._is_cell(rows, columns)
        x = columns[is_cell] // self._scale
        y = rows[is_cell] // self._scale
        cells = y * self._maze.grid.columns + x
        is_open = self._maze.floor[cells]
        return list(cells[is_open].tolist())

    def _is_cell(self, row: Any, column: Any) -> Any:
        """Return whether a block, or each of an array of them, is a cell and not a doorway."""
        # At scale 2 the cells lie in odd rows and odd columns. At scale 1 every block is a cell.
        in_cell_row = (row + 1) % self._scale == 0
        in_cell_column = (column + 1) % self._scale == 0
        return in_cell_row & in_cell_column


class _WatchedRow(list[int]):
    """A row of the grid that notes its reads. `first` is the number of its first block."""

    __slots__ = "_allowance", "_first", "_read"

    def __init__(
        self, values: Any, first: int, read: dict[int, object], allowance: Iterator[bool]
    ) -> None:
        super().__init__(values)
        self._first = first
        self._read = read
        self._allowance = allowance

    def __getitem__(self, column: Any) -> Any:
        """Return a block's value and note that it was read. Raise Runaway after too many reads."""
        value = list.__getitem__(self, column)
        if type(column) is slice:
            is_whole_row = column == slice(None)  # `row[:]` is a way to copy it
            return self.copy() if is_whole_row else value
        if column >= 0:
            self._read[self._first + column] = value
        may_read = next(self._allowance, False)
        if not may_read:
            raise Runaway
        return value

    def copy(self, *memo: object) -> "_WatchedRow":
        """Return a copy that notes its reads too, for a solver that marks a grid of its own."""
        return _WatchedRow(self, self._first, self._read, self._allowance)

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
