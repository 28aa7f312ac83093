"""Small questions about a plane: an array of rows and columns."""

import numpy as np

from mazerender.arrays import Array
from mazerender.spec.values import Point


def points(where: Array) -> list[Point]:
    """Return the column and row of each true element, in reading order."""
    rows, columns = np.nonzero(where)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def first_point(where: Array) -> Point:
    """Return the column and row of the first true element."""
    row, column = np.unravel_index(where.argmax(), where.shape)
    return int(column), int(row)


def border(plane: Array) -> Array:
    """Return the outermost elements, clockwise from the top left."""
    top = plane[0, :-1]
    right = plane[:-1, -1]
    bottom = plane[-1, :0:-1]
    left = plane[:0:-1, 0]
    return np.concatenate([top, right, bottom, left])


def interior(plane: Array) -> Array:
    """Return the plane without its outermost rows and columns."""
    return plane[1:-1, 1:-1]


def consecutive_runs(indices: Array) -> list[Array]:
    """Split rising indices wherever one is left out: 1, 2, 5, 6 gives 1, 2 and 5, 6."""
    breaks = np.flatnonzero(np.diff(indices) > 1) + 1
    return np.split(indices, breaks)


def stretches(row: Array) -> tuple[Array, Array]:
    """Return where each stretch of true elements starts, and where the next false one lies.

    The row [0, 1, 1, 0, 1] gives the starts [1, 4] and the ends [3, 5].
    """
    # Between two blanks, the changes take turns to start a stretch and to end it.
    changes = np.flatnonzero(np.diff(row, prepend=False, append=False))
    return changes[::2], changes[1::2]


def midpoints(edges: Array) -> Array:
    """Return the place halfway between each edge and the next."""
    return np.asarray((edges[:-1] + edges[1:]) / 2)


def upright_walls(plane: Array) -> Array:
    """Return the vertical walls of a plane where walls and cells alternate.

    They are at its odd rows and even columns.
    """
    return plane[1::2, ::2]


def level_walls(plane: Array) -> Array:
    """Return the horizontal walls of a plane where walls and cells alternate.

    They are at its even rows and odd columns.
    """
    return plane[::2, 1::2]
