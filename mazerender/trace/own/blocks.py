"""The maze as a list of lists, 0 open and 1 wall, which notes the cells that are indexed."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

import numpy as np

from mazerender.maze.blocks import as_blocks
from mazerender.spec.values import Point
from mazerender.trace.own.watched import Runaway, Watched
from mazerender.trace.own.witness import step_limit, whole_pair

_READS_A_STEP = 8


class Blocks:
    """Cells are (row, column). Thin walls become blocks, so that there a move is two."""

    def __init__(self, watched: Watched, as_array: bool) -> None:
        self._maze, blocks = watched.maze, as_blocks(watched.maze)
        self._scale = 1 if blocks is watched.maze else 2
        self._columns, self._read = blocks.grid.columns, dict[int, object]()
        allowance = repeat(True, _READS_A_STEP * step_limit(watched.maze))
        walls = (~blocks.floor).astype(np.uint8).reshape(-1, self._columns).tolist()
        self.grid = (_Array if as_array else list)(
            _Row(values, row * self._columns, self._read, allowance)
            for row, values in enumerate(walls)
        )

    def block_of(self, cell: Point) -> tuple[int, int]:
        x, y = (self._scale * (axis + 1) - 1 for axis in cell)
        return y, x

    def route_of(self, blocks: Any) -> list[Point]:
        """The doorways fall away."""
        pairs, scale = map(whole_pair, blocks), self._scale
        return [
            (x // scale, y // scale) for y, x in pairs if not ((x + 1) % scale or (y + 1) % scale)
        ]

    def cells_read(self) -> list[int]:
        """The open cells of the maze, in the order of their first reading."""
        rows, columns = np.divmod(np.fromiter(self._read, np.int64), self._columns)
        is_cell = ((rows + 1) % self._scale == 0) & ((columns + 1) % self._scale == 0)
        cells = (rows // self._scale * self._maze.grid.columns + columns // self._scale)[is_cell]
        return list(cells[self._maze.floor[cells]].tolist())


class _Row(list[int]):
    __slots__ = "_allowance", "_first", "_read"

    def __init__(
        self, values: Any, first: int, read: dict[int, object], allowance: Iterator[bool]
    ) -> None:
        super().__init__(values)
        self._first, self._read, self._allowance = first, read, allowance

    def __getitem__(self, column: Any) -> Any:
        value = list.__getitem__(self, column)
        if type(column) is slice:
            return self.copy() if column == slice(None) else value
        if column >= 0:
            self._read[self._first + column] = value
        if not next(self._allowance, False):
            raise Runaway
        return value

    def copy(self, *memo: object) -> "_Row":
        """A solver that marks its own copy is still watched."""
        return _Row(self, self._first, self._read, self._allowance)

    __copy__ = __deepcopy__ = copy


class _Array(list[_Row]):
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

    def copy(self) -> "_Array":
        return _Array(row.copy() for row in self)
