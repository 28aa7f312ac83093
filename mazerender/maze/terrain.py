"""Regions of differing cost."""

from itertools import repeat, starmap
from random import Random

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.grid import CellGrid

COSTS = (1.0, 3.0, 9.0)
_SHARES_BELOW = (0.55, 0.78)
_HILLS_ACROSS = 5


def draws(random: Random, count: int) -> Array:
    """Uniform numbers from `Random.random`, the one stream that Python promises to keep."""
    return np.fromiter(starmap(random.random, repeat((), count)), float, count)


def terrain(grid: CellGrid, seed: int) -> Array:
    """Costs that rise in rings round a few random hills."""
    x, y = (axis - axis.min() for axis in (grid.centres.real, grid.centres.imag))
    spacing = max(2.5, float(np.sqrt((x.max() + 1) * (y.max() + 1))) / _HILLS_ACROSS)
    (column, across), (row, down) = (_eased(axis / spacing) for axis in (x, y))
    rows, columns = row.max() + 2, column.max() + 2
    knots = draws(Random(f"terrain {seed}"), rows * columns).reshape(rows, columns)
    upper, lower = (
        knots[at, column] * (1 - across) + knots[at, column + 1] * across for at in (row, row + 1)
    )
    height = np.round(upper * (1 - down) + lower * down, 9)
    levels = np.quantile(height, _SHARES_BELOW, method="lower")
    return np.asarray(np.array(COSTS)[np.searchsorted(levels, height)])


def _eased(position: Array) -> tuple[Array, Array]:
    part = position % 1
    return position.astype(int), part * part * (3 - 2 * part)
