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
    """Cells are (row, column). Thin walls become blocks, so that there a move is two."""

    def __init__(self, watched: Watched, as_array: bool) -> None:
        self._maze = grid_maze(watched.space, "a solver of grids")
        blocks = as_blocks(self._maze)
        self._scale = 1 if blocks is self._maze else 2
        self._columns = blocks.grid.columns
        self._read: dict[int, object] = {}  # a set that keeps its order
        allowance = repeat(True, _READS_A_STEP * step_limit(self._maze))
        walls = (~blocks.floor).astype(np.uint8).reshape(-1, self._columns).tolist()
        rows = [
            _WatchedRow(values, number * self._columns, self._read, allowance)
            for number, values in enumerate(walls)
        ]
        self.grid = _ArrayOfRows(rows) if as_array else rows

    def block_of(self, cell: Point) -> tuple[int, int]:
        x, y = cell
        return self._scale * (y + 1) - 1, self._scale * (x + 1) - 1

    def route_of(self, blocks: Any) -> list[Point]:
        """Return the cells of a route of blocks. The doorways fall away."""
        route = []
        for block in blocks:
            row, column = whole_pair(block)
            if self._is_cell(row, column):
                route.append((column // self._scale, row // self._scale))
        return route

    def cells_read(self) -> list[int]:
        """Return the open cells of the maze, in the order of their first reading."""
        rows, columns = np.divmod(np.fromiter(self._read, np.int64), self._columns)
        cells = rows // self._scale * self._maze.grid.columns + columns // self._scale
        cells = cells[self._is_cell(rows, columns)]
        return list(cells[self._maze.floor[cells]].tolist())

    def _is_cell(self, row: Any, column: Any) -> Any:
        """Return whether a block, or each of an array of them, is a cell and not a doorway."""
        return ((row + 1) % self._scale == 0) & ((column + 1) % self._scale == 0)


class _WatchedRow(list[int]):
    __slots__ = "_allowance", "_first", "_read"

    def __init__(
        self, values: Any, first: int, read: dict[int, object], allowance: Iterator[bool]
    ) -> None:
        super().__init__(values)
        self._first = first
        self._read = read
        self._allowance = allowance

    def __getitem__(self, column: Any) -> Any:
        value = list.__getitem__(self, column)
        if type(column) is slice:
            return self.copy() if column == slice(None) else value
        if column >= 0:
            self._read[self._first + column] = value
        if not next(self._allowance, False):
            raise Runaway
        return value

    def copy(self, *memo: object) -> "_WatchedRow":
        """A solver that marks its own copy is still watched."""
        return _WatchedRow(self, self._first, self._read, self._allowance)

    __copy__ = __deepcopy__ = copy


class _ArrayOfRows(list[_WatchedRow]):
    """For code that was written for numpy, and reads `grid[row, column]`."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self[0])

    def __getitem__(self, place: Any) -> Any:
        if type(place) is tuple:
            return list.__getitem__(self, place[0])[place[1]]
        return list.__getitem__(self, place)

    def __setitem__(self, place: Any, value: Any) -> None:
        self[place[0]][place[1]] = value

    def copy(self) -> "_ArrayOfRows":
        return _ArrayOfRows(row.copy() for row in self)
