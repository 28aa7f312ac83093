"""Grids that note which of their blocks are indexed: lists, strings and numpy's arrays.

A block's number is its row times the number of columns, plus its column.
"""

from array import array
from typing import Any, Self

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import Runaway

_item_of_list = list.__getitem__


class Reads(array):  # type: ignore[type-arg]
    """The numbers of the blocks that have been read, in order, up to a `limit`."""

    limit: int

    def note(self, block: int) -> None:
        self.append(block)
        if len(self) > self.limit:
            raise Runaway


def as_lists(values: Array, reads: Reads) -> Any:
    columns = values.shape[1]
    return [
        _WatchedList(row, number * columns, reads) for number, row in enumerate(values.tolist())
    ]


def as_strings(values: Array, reads: Reads) -> Any:
    rows = [_WatchedString("".join(row)) for row in values.tolist()]
    for number, row in enumerate(rows):
        row.first_block = number * len(row)
        row.reads = reads
    return rows


def as_array(values: Array, reads: Reads) -> Any:
    grid = np.array(values.tolist()).view(_WatchedArray)
    grid.reads = reads
    return grid


class _WatchedList(list[Any]):
    __slots__ = "_first_block", "_limit", "_reads"

    def __init__(self, values: list[Any], first_block: int, reads: Reads) -> None:
        super().__init__(values)
        self._first_block = first_block
        self._reads = reads
        self._limit = reads.limit

    def __getitem__(self, column: Any) -> Any:
        """Note the read. This runs very often, so it repeats the lines of `Reads.note`."""
        value = _item_of_list(self, column)
        try:
            if column >= 0:  # a negative one is a look past the left edge, which Python wraps round
                self._reads.append(self._first_block + column)
        except TypeError:  # it is a slice, and `row[:]` is a way to copy the row
            return self.copy() if column == slice(None) else value
        if len(self._reads) > self._limit:
            raise Runaway
        return value

    def copy(self, *memo: object) -> "_WatchedList":
        """Return a copy that notes its reads too, for a solver that marks a grid of its own."""
        return _WatchedList(self, self._first_block, self._reads)

    __copy__ = __deepcopy__ = copy


class _WatchedString(str):
    first_block: int
    reads: Reads

    def __getitem__(self, column: Any) -> str:
        character = super().__getitem__(column)
        if type(column) is not slice and column >= 0:
            self.reads.note(self.first_block + column)
        return character

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _WatchedArray(np.ndarray):
    """The grid, or one of its rows. What is worked out from it, such as `grid == 0`, notes too."""

    reads: Reads | None = None
    first_block = 0

    def __array_finalize__(self, source: Any) -> None:
        if getattr(source, "shape", None) == self.shape:
            self.reads = getattr(source, "reads", None)
            self.first_block = getattr(source, "first_block", 0)

    def __getitem__(self, index: Any) -> Any:
        value = super().__getitem__(index)
        if self.reads is None:
            return value
        if not isinstance(value, np.ndarray):  # it is one block's
            row, column = index if self.ndim == 2 else (0, index)
            if row >= 0 and column >= 0:
                self.reads.note(self.first_block + row * self.shape[-1] + column)
        elif (
            isinstance(value, _WatchedArray) and isinstance(index, int | np.integer) and index >= 0
        ):
            value.reads = self.reads
            value.first_block = int(index) * self.shape[-1]
        return value
