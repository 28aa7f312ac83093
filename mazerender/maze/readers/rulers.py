"""Telling row and column numbers from cells.

A ruler is a top row or a left column that numbers the others: 0, 1, 2 or 1, 2, 3.
"""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lines import position
from mazerender.maze.readers.table import CellTable


def without_rulers(table: CellTable, walls: tuple[str, ...] | None) -> CellTable:
    """Return the table without column numbers above it and row numbers to its left.

    `walls` is the value of --wall. Raise if a lone line that counts up could as well be costs.
    """
    numbers = table.numbers
    rows, columns = numbers.shape
    if _has_both_rulers(numbers):
        return table.without(rows=1, columns=1)
    if rows > 1 and _counts_up(numbers[0]):
        rest = table.without(rows=1, columns=0)
        return _whole_or_rest(table, rest, walls, "a heading or a row of costs")
    if columns > 1 and _counts_up(numbers[:, 0]):
        rest = table.without(rows=0, columns=1)
        return _whole_or_rest(table, rest, walls, "row numbers or costs")
    return table


def _has_both_rulers(numbers: Array) -> bool:
    """Whether the top row and the left column both count up, after the corner."""
    corner_is_blank = np.isnan(numbers[0, 0])
    # A blank corner already suggests rulers, so shorter ones are believed.
    shortest = 2 if corner_is_blank else 3
    if min(numbers.shape) <= shortest:
        return False
    return _counts_up(numbers[0, 1:], shortest) and _counts_up(numbers[1:, 0], shortest)


def _whole_or_rest(
    whole: CellTable, rest: CellTable, walls: tuple[str, ...] | None, possible_meanings: str
) -> CellTable:
    """Choose between a table and its `rest`, which lacks a row or column that counts up.

    That line is a ruler if the rest has only 0s and 1s, or no numbers. With --wall, it is kept if
    the wall is 0, as among costs, or if its numbers all occur in the rest. Otherwise, without
    --wall, raise a doubt that names its `possible_meanings`.
    """
    rest_has_no_costs = set(rest.values) in ({0, 1}, set())
    if rest_has_no_costs:
        return rest
    if walls:
        is_cost_grid = walls == ("0",)
        could_be_cells = set(whole.values) <= set(rest.values)
        return whole if is_cost_grid or could_be_cells else rest
    if whole.unused:  # a doubt that the table already has comes first
        raise whole.unused[0]
    seen = f"{position(whole.lines[0], whole.left)}: this may be {possible_meanings}"
    kept = Candidate(wall="0", purpose="to keep it, or else remove it")
    raise Doubt(seen, "remove it", [kept])


def _counts_up(numbers: Array, fewest: int = 3) -> bool:
    """Whether the numbers count up from 0 or 1. A ruler of single digits starts again after 9."""
    if len(numbers) < fewest:
        return False
    first = 1 if numbers[0] == 1 else 0
    ruler = first + np.arange(len(numbers))
    return bool(((numbers == ruler) | (numbers == ruler % 10)).all())
