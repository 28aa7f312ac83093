"""Generators that need rows and columns."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.terrain import draws
from mazerender.trace.carving import ACTIVE, DONE, Carver


def binary_tree(carver: Carver) -> None:
    """Each cell opens its wall to the north or to the west."""
    cells, columns = np.arange(carver.grid.count), carver.grid.columns
    north = (draws(carver.random, len(cells)) < 0.5) | (cells % columns == 0)
    others = cells - np.where(north & (cells >= columns), columns, 1)
    carver.sweep(cells, cells[1:], cells[1:], others[1:])


def sidewinder(carver: Carver) -> None:
    """Run east for a while, then open one cell of the run to the north."""
    cells, columns = np.arange(carver.grid.count), carver.grid.columns
    ends = (draws(carver.random, len(cells)) < 0.5) & (cells >= columns)
    ends[columns - 1 :: columns] = True
    lasts = cells[ends]
    lengths = np.diff(lasts, prepend=-1)
    doors = (lasts - (draws(carver.random, len(lasts)) * lengths).astype(int))[1:]
    joined = cells[~ends] + 1
    roles = np.repeat([ACTIVE, DONE], len(cells))
    carver.paint_many(np.append(cells, lasts.repeat(lengths)), np.tile(cells, 2), roles)
    carver.open_many(
        np.append(joined, lasts[1:]),
        np.append(joined, doors),
        np.append(joined - 1, doors - columns),
    )
    carver.step_many(cells)


def division(carver: Carver) -> None:
    """Build a wall with one door across each room, then do the same in all the halves."""
    carver.starts_open = True
    carver.step(0)
    strides = np.array([1, carver.grid.columns])
    corners, sizes = np.array([0]), np.array([carver.grid.size])
    while len(corners):
        narrow = np.minimum(*sizes.T) == 1
        widths, heights = sizes.compress(narrow, axis=0).T
        room, place = _spread(widths * heights)
        cells = corners[narrow][room] + place * np.where(widths == 1, strides[1], 1)[room]
        carver.paint_many(np.full(len(cells), -1), cells, DONE)
        corners, sizes = corners[~narrow], sizes.compress(~narrow, axis=0)

        rooms = np.arange(len(corners))
        tie, where, door = draws(carver.random, 3 * len(corners)).reshape(3, -1)
        axis = (sizes[:, 0] + tie - 0.5 < sizes[:, 1]).astype(int)  # the longer one is cut
        cuts, spans = 1 + (where * (sizes[rooms, axis] - 1)).astype(int), sizes[rooms, 1 - axis]
        beyond = corners + cuts * strides[axis]
        room, place = _spread(spans - 1)
        place += place >= (door * spans).astype(int)[room]
        cells = beyond[room] + place * strides[1 - axis][room]
        carver.open_many(np.arange(len(cells)), cells - strides[axis][room], cells, opened=False)
        carver.step_many(cells)

        corners, sizes = np.stack([corners, beyond], axis=1).ravel(), sizes.repeat(2, axis=0)
        sizes[2 * rooms, axis] = cuts
        sizes[2 * rooms + 1, axis] -= cuts


def _spread(counts: Array) -> tuple[Array, Array]:
    """For counts of 2 and 3: the owners 0 0 1 1 1, and the places 0 1 0 1 2."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
