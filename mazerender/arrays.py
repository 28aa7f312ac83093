"""The array type that the stages pass on, and the small array functions that they share."""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

NEVER = 2**31 - 1
"""The step of something that does not happen: later than every real one."""


def bits(flags: Array) -> Array:
    """Pack each row of flags into one number, whose lowest bit is the first flag.

    The row [True, True, False] gives 0b011.
    """
    packed = np.zeros(len(flags), np.uint8)
    for place in range(flags.shape[1]):
        packed |= flags[:, place].view(np.uint8) << place
    return packed


def flags(packed: Array, places: int) -> Array:
    """Unpack the lowest `places` bits of each number into a row of flags, lowest bit first."""
    # numpy unpacks only bytes, so each number is viewed as a row of bytes, lowest byte first.
    little_endian = packed.astype(packed.dtype.newbyteorder("<"), copy=False)
    byte_rows = little_endian[:, None].view(np.uint8)
    return np.unpackbits(byte_rows, axis=1, count=places, bitorder="little").view(bool)


def interleave(firsts: Array, seconds: Array) -> Array:
    """Return the items of two arrays in turn: a b c and x y z give a x b y c z."""
    return np.stack([firsts, seconds], axis=1).ravel()


def are_within(x: Array, y: Array, width: int, height: int) -> Array:
    """Return whether each point lies in a rectangle of this size with its corner at the origin."""
    return np.asarray((x >= 0) & (x < width) & (y >= 0) & (y < height))


def corners_of(points: Array) -> tuple[complex, complex]:
    """Return the top left and the bottom right of the least upright box round points x + iy."""
    x, y = points.real, points.imag
    return complex(x.min(), y.min()), complex(x.max(), y.max())


def distances_along(points: Array) -> Array:
    """Return how far each point of a line is from its first, going along it. Points are x + iy."""
    return np.append(0, abs(np.diff(points)).cumsum())


def without_repeats(cells: Array) -> Array:
    """Return the cells without those that repeat the one before: 4 4 7 4 gives 4 7 4."""
    return np.asarray(cells[np.diff(cells, prepend=-1) != 0])


def distinct(small_numbers: Array) -> list[int]:
    """Return each of some small whole numbers once, in rising order: 5 2 5 gives 2 5.

    They must not be negative. Counting them is much quicker than `np.unique`, which sorts.
    """
    return np.flatnonzero(np.bincount(small_numbers)).tolist()


def first_steps(cell_count: int, cells: Array, steps: Array) -> Array:
    """Return each cell's first step, or NEVER, where `cells[i]` has the step `steps[i]`.

    Of three cells, the cells 2 0 2 with the steps 1 2 3 give 2 NEVER 1.
    """
    first = np.full(cell_count, NEVER, np.int32)
    np.minimum.at(first, cells, steps.astype(np.int32, copy=False))  # slow if the types differ
    return first


def distances_to_nearest(points: Array, targets: Array) -> Array:
    """Return how far each point is from the nearest target, in a straight line. All are x + iy."""
    distances: Array = abs(points - targets[0])
    for target in targets[1:]:
        np.minimum(distances, abs(points - target), out=distances)
    return distances


def groups_and_places(counts: Array) -> tuple[Array, Array]:
    """Return, for groups of the given sizes, each item's group and its place in that group.

    The sizes 2 3 give the groups 0 0 1 1 1 and the places 0 1 0 1 2.
    """
    group_of_item = np.arange(len(counts)).repeat(counts)
    group_starts = counts.cumsum() - counts
    return group_of_item, np.arange(len(group_of_item)) - group_starts[group_of_item]
