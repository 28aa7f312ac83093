"""The route of a solver that marks it in a grid, as with "*", and returns that grid."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mazerender.arrays import Array

_MOST_SYMBOLS = 10  # with more, the grid holds distances


def marked_routes(grid: Any, is_open: Array, start: int, goal: int) -> Iterator[list[int]]:
    """Yield the blocks of each symbol that forms one line from the start to the goal."""
    rows, columns = is_open.shape
    try:
        if len(grid) != rows or len(grid[0]) != columns:
            return
        symbols = np.array([list(row) for row in grid]).ravel()
        distinct_symbols = np.unique(symbols[is_open.ravel()])
    except (TypeError, ValueError, IndexError):  # it is no grid
        return
    for symbol in distinct_symbols[:_MOST_SYMBOLS]:
        marked = set(np.flatnonzero((symbols == symbol) & is_open.ravel()).tolist())
        if line := _line_through(marked - {start} | {goal}, start, columns):
            yield line


def _line_through(blocks: set[int], start: int, columns: int) -> list[int] | None:
    """Return a line from the start through all of the blocks, or None if they fork or break off."""
    line = [start]
    while blocks:
        here = line[-1]
        onward = {here - columns, here + columns}
        onward |= {block for block in (here - 1, here + 1) if block // columns == here // columns}
        onward &= blocks
        if len(onward) != 1:
            return None
        line += onward
        blocks -= onward
    return line
