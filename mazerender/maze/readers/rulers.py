"""Telling row and column numbers from cells."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lines import position
from mazerender.maze.readers.table import Table


def without_rulers(table: Table, walls: tuple[str, ...] | None) -> Table:
    numbers = table.numbers
    if min(numbers.shape) > 2 and _counts_up(numbers[0, 1:], 2) and _counts_up(numbers[1:, 0], 2):
        corner_is_blank = np.isnan(numbers[0, 0])
        if corner_is_blank or min(numbers.shape) > 3:
            return table.without(1, 1)
    if len(numbers) > 1 and _counts_up(numbers[0]):
        return _if_plain(table, table.without(1, 0), walls, "a heading or a row of costs")
    if numbers.shape[1] > 1 and _counts_up(numbers[:, 0]):
        return _if_plain(table, table.without(0, 1), walls, "row numbers or costs")
    return table


def _if_plain(whole: Table, rest: Table, walls: tuple[str, ...] | None, readings: str) -> Table:
    """Beside walls and floor, numbers that count up are a ruler. Beside costs they may be costs."""
    if set(rest.values) in ({0, 1}, set()):
        return rest
    if walls:
        could_be_cells = set(whole.values) <= set(rest.values)
        return whole if walls == ("0",) or could_be_cells else rest
    seen = f"{position(whole.lines[0], whole.left)}: this may be {readings}"
    kept = Candidate("0", purpose="to keep it, or else remove it")
    raise whole.unused[0] if whole.unused else Doubt(seen, "remove it", [kept])


def _counts_up(numbers: Array, fewest: int = 3) -> bool:
    """From 0 or 1; a ruler of single digits starts again after 9."""
    count = np.arange(len(numbers)) + (numbers[0] == 1)
    return len(numbers) >= fewest and bool(((numbers == count) | (numbers == count % 10)).all())
