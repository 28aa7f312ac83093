"""How much of each pixel a shape covers, from 0 to LEVELS. That gives it smooth edges.

A point is a complex number, x + iy, with y running down. Arrays of pixels are indexed by [y, x].
A distance outside a shape is in pixels, and is negative for a point inside it.
"""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.palette import LEVELS
from mazerender.frames.shapes import OUTLINES, RING_HOLE, Box, Form, Line

_TINY_DIVISOR = 1e-9  # stands in for 0
_UPRIGHT_REACH, _TURNED_REACH = 1.25, 1.5  # how far across or down an icon can reach, in radii


def coverage_of(outside: Array) -> Array:
    """Return the coverage, from 0 to LEVELS, of pixels whose centres lie so far outside a shape.

    The distances [-1, 0, 0.25, 1] give [8, 4, 2, 0].
    """
    share = (0.5 - outside).clip(0, 1)  # a pixel with its centre on the edge is half covered
    return np.asarray(share * LEVELS + 0.5, np.uint16)  # rounded to the nearest level


def pixel_centres(reach: int) -> Array:
    """Return a square of pixel centres round the origin, as x + iy.

    A reach of 1 gives [[-0.5-0.5j, 0.5-0.5j], [-0.5+0.5j, 0.5+0.5j]].
    """
    x = np.arange(-reach, reach, dtype=np.float32) + 0.5
    y = x[:, None]
    return np.asarray(x + 1j * y, np.complex64)


def distance_to_segment(points: Array, start: Array, end: Array) -> Array:
    """Return how far each point is from the straight segment between `start` and `end`.

    `start` and `end` hold one segment, or one for each row of `points`.
    """
    offsets = points - start
    segment = end - start
    if segment.any():  # else the segments are dots, and their start is nearest
        # Dividing by `segment` turns it into the stretch from 0 to 1 on the real axis.
        one_over_segment = segment.conj() / np.maximum(abs(segment) ** 2, _TINY_DIVISOR)
        share_of_the_way = (offsets * one_over_segment).real.clip(0, 1)
        offsets -= share_of_the_way * segment  # now from the segment's nearest point
    return np.asarray(abs(offsets))


@lru_cache(128)
def icon_coverage(form: Form, radius: float, centre: complex, turn: complex) -> Array:
    """Return the coverage of a square of pixels, with an icon at `centre` from its middle.

    `turn` is the icon's rotation, as a complex number of length 1. An upright icon has 1.
    """
    reach = radius * (_UPRIGHT_REACH if turn == 1 else _TURNED_REACH)
    # Moving and turning the pixels back leaves the icon upright at the origin.
    points = (pixel_centres(math.ceil(reach) + 1) - centre) / turn
    return coverage_of(_outside_icon(points, form, radius))


def _outside_icon(points: Array, form: Form, radius: float) -> Array:
    """Return how far each point lies outside an upright icon at the origin."""
    if form == "disc":
        return np.asarray(abs(points) - radius)
    if form == "ring":
        beyond_rim = abs(points) - radius
        within_hole = RING_HOLE * radius - abs(points)
        return np.asarray(np.maximum(beyond_rim, within_hole))
    # Any other form is a convex polygon: the edge that a point is farthest beyond decides.
    corners = [radius * corner for corner in OUTLINES[form]]
    edges = pairwise([*corners, corners[0]])
    beyond_edges = [_left_of(points, start, end) for start, end in edges]
    return np.asarray(np.max(beyond_edges, axis=0))


def _left_of(points: Array, start: complex, end: complex) -> Array:
    """Return how far each point is to the left of a line, which is outside a clockwise shape."""
    # Turned so that the line runs to the right, its left is up, where y is negative.
    turned = (points - start) * abs(end - start) / (end - start)
    return np.asarray(-turned.imag)


@lru_cache(64)
def rounded_ends(radius: int, height: int) -> tuple[Array, Array]:
    """Return the coverage of the left and the right end of a rectangle with round corners."""
    beyond_rim = abs(pixel_centres(radius)) - radius
    disc = coverage_of(beyond_rim)  # by [y, x], two radii each way
    straight = np.full((height - 2 * radius, 2 * radius), LEVELS, np.uint16)
    # The two halves of the disc, with the straight rows between them, make an upright pill.
    ends = np.vstack([disc[:radius], straight, disc[radius:]])
    return ends[:, :radius], ends[:, radius:]


def ring_coverage(radius: int, thickness: int) -> Array:
    """Return the coverage of a square that a ring of this outer radius just fits in."""
    beyond_rim = abs(pixel_centres(radius)) - radius
    from_middle_line = abs(beyond_rim + thickness / 2)
    return coverage_of(from_middle_line - thickness / 2)


def line_coverage(line: Line) -> tuple[Array, Box]:
    """Return the coverage of a line through several points, and the box in which it lies.

    Each straight piece is worked out in its own small box. In an overlap the greater value wins.
    """
    reach = line.width / 2 + 1
    line_box = box_around(line.points, reach)
    coverage = np.zeros((line_box.height, line_box.width), np.uint16)
    for start, end in pairwise(line.points):
        piece_box = box_around((start, end), reach)
        distance = distance_to_segment(_centres_in(piece_box), np.array(start), np.array(end))
        piece = coverage_of(distance - line.width / 2)
        coverage_in_piece_box = coverage[piece_box.moved(-line_box.x, -line_box.y).slices]
        np.maximum(coverage_in_piece_box, piece, out=coverage_in_piece_box)
    return coverage, line_box


def _centres_in(box: Box) -> Array:
    """Return the centres of a box's pixels, as x + iy, in an array by [y, x]."""
    x = np.arange(box.x, box.right) + 0.5
    y = np.arange(box.y, box.bottom) + 0.5
    return np.asarray(x + 1j * y[:, None])


def box_around(points: tuple[complex, ...], reach: float) -> Box:
    """Return the least box of whole pixels that holds all within `reach` of the points."""
    left = math.floor(min(point.real for point in points) - reach)
    top = math.floor(min(point.imag for point in points) - reach)
    right = math.ceil(max(point.real for point in points) + reach)
    bottom = math.ceil(max(point.imag for point in points) + reach)
    return Box(left, top, right - left, bottom - top)
