"""Regions of differing cost."""

from itertools import repeat, starmap
from random import Random

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.grid import CellGrid

COSTS = (1.0, 3.0, 9.0)
_SHARES_BELOW = (0.55, 0.78)  # the shares of cells that cost less than 3, and less than 9
_HILLS_ACROSS = 5
_LEAST_KNOT_SPACING = 2.5  # in cells


def draws(random: Random, count: int) -> Array:
    """Return `count` numbers from `Random.random`, whose sequence no Python version changes."""
    # `starmap` makes the calls without a Python loop, which matters for millions of them.
    return np.fromiter(starmap(random.random, repeat((), count)), float, count)


def random_order(random: Random, count: int) -> Array:
    """Return the numbers below `count`, shuffled in a way that no Python version changes."""
    # The order that sorts random numbers is a shuffle: [0.7, 0.1, 0.4] gives [1, 2, 0].
    return np.argsort(draws(random, count), kind="stable")


def terrain(grid: CellGrid, seed: int) -> Array:
    """Return a cost for each cell. The costs rise in rings round a few random hills."""
    heights = _heights(grid, Random(f"terrain {seed}"))
    band_limits = np.quantile(heights, _SHARES_BELOW, method="lower")
    # A cell's band is the number of limits below its height: 0 is low ground, and 2 is high.
    bands = np.searchsorted(band_limits, heights)
    return np.asarray(np.array(COSTS)[bands])


def _heights(grid: CellGrid, random: Random) -> Array:
    """Return a smooth random height for each cell.

    A coarse lattice of points, the knots, gets random heights. Each cell's height is blended
    from the four knots round it.
    """
    x = grid.centres.real - grid.centres.real.min()
    y = grid.centres.imag - grid.centres.imag.min()
    area = (x.max() + 1) * (y.max() + 1)
    side = float(np.sqrt(area))
    knot_spacing = max(_LEAST_KNOT_SPACING, side / _HILLS_ACROSS)
    # For each cell: the knot above and left of it, and its share of the way to the next knots.
    column, share_across = _eased(x / knot_spacing)
    row, share_down = _eased(y / knot_spacing)
    rows = row.max() + 2  # the last cell needs a knot after it too
    columns = column.max() + 2
    knot_heights = draws(random, rows * columns).reshape(rows, columns)
    upper = _blend(knot_heights[row, column], knot_heights[row, column + 1], share_across)
    lower = _blend(
        knot_heights[row + 1, column],
        knot_heights[row + 1, column + 1],
        share_across,
    )
    return np.round(_blend(upper, lower, share_down), 9)


def _eased(position: Array) -> tuple[Array, Array]:
    """Return the knot before each position, and a smoothed share of the way to the next."""
    part = position % 1
    smoothed = part * part * (3 - 2 * part)  # "smoothstep": an S-curve from 0 to 1
    return position.astype(int), smoothed


def _blend(first: Array, second: Array, share: Array) -> Array:
    return np.asarray(first * (1 - share) + second * share)
