"""Regions of differing cost."""

from itertools import repeat, starmap
from random import Random

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.grid import CellGrid

COSTS = (1.0, 3.0, 9.0)
_SHARES_BELOW = (0.55, 0.78)  # of the cells, below the second cost and below the third
_HILLS_ACROSS = 5


def draws(random: Random, count: int) -> Array:
    """Return uniform numbers from `Random.random`, the one stream that Python promises to keep."""
    # `starmap` makes the calls without a Python loop, which matters for millions of them.
    return np.fromiter(starmap(random.random, repeat((), count)), float, count)


def terrain(grid: CellGrid, seed: int) -> Array:
    """Return costs that rise in rings round a few random hills."""
    heights = _heights(grid, Random(f"terrain {seed}"))
    levels = np.quantile(heights, _SHARES_BELOW, method="lower")
    return np.asarray(np.array(COSTS)[np.searchsorted(levels, heights)])


def _heights(grid: CellGrid, random: Random) -> Array:
    """Return each cell's height, blended from the four random knots round it."""
    x = grid.centres.real - grid.centres.real.min()
    y = grid.centres.imag - grid.centres.imag.min()
    side = float(np.sqrt((x.max() + 1) * (y.max() + 1)))
    spacing = max(2.5, side / _HILLS_ACROSS)
    column, across = _eased(x / spacing)
    row, down = _eased(y / spacing)
    rows, columns = row.max() + 2, column.max() + 2
    knots = draws(random, rows * columns).reshape(rows, columns)
    upper = _blend(knots[row, column], knots[row, column + 1], across)
    lower = _blend(knots[row + 1, column], knots[row + 1, column + 1], across)
    return np.round(_blend(upper, lower, down), 9)


def _eased(position: Array) -> tuple[Array, Array]:
    """Return the knot before each position, and a smoothed share of the way to the next."""
    part = position % 1
    return position.astype(int), part * part * (3 - 2 * part)


def _blend(first: Array, second: Array, share: Array) -> Array:
    return np.asarray(first * (1 - share) + second * share)
