"""The route of a solver that marks it in a grid, as with "*", and returns that grid."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from mazerender.arrays import Array

_MOST_SYMBOLS = 10  # with more, the grid holds distances


def marked_routes(
    grid: Any, is_open: Array, start: int, goal: int, reads: Iterable[int]
) -> Iterator[list[int]]:
    """Yield the blocks of each symbol that forms one line from the start to the goal.

    `reads` are the blocks that the solver read, which tell the order in which it went.
    """
    rows, columns = is_open.shape
    try:
        if len(grid) != rows or len(grid[0]) != columns:
            return
        symbols = np.array([list(row) for row in grid]).ravel()
        distinct_symbols = np.unique(symbols[is_open.ravel()])
    except (TypeError, ValueError, IndexError):  # it is no grid
        return
    read_at = {block: rank for rank, block in enumerate(dict.fromkeys(reads))}
    for symbol in distinct_symbols[:_MOST_SYMBOLS]:
        marked = set(np.flatnonzero((symbols == symbol) & is_open.ravel()).tolist())
        ranks = {block: read_at.get(block, 0) for block in marked - {start, goal}}
        if line := _line_through(ranks, start, goal, columns):
            yield line


def _line_through(ranks: dict[int, int], start: int, goal: int, columns: int) -> list[int] | None:
    """Return a line from the start through all the blocks that have a rank to the goal, or None.

    Where the line touches itself, it goes on to the block of the lowest rank.
    """
    line = [start]
    while onward := _beside(line[-1], columns) & ranks.keys():
        line.append(min(onward, key=ranks.__getitem__))
        del ranks[line[-1]]
    is_whole = not ranks and goal in _beside(line[-1], columns)
    return [*line, goal] if is_whole else None


def _beside(block: int, columns: int) -> set[int]:
    in_row = {other for other in (block - 1, block + 1) if other // columns == block // columns}
    return in_row | {block - columns, block + columns}
