"""How much of each pixel a shape covers, from 0 to LEVELS. That gives it smooth edges."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.palette import LEVELS
from mazerender.frames.shapes import OUTLINES, RING_HOLE, Box, Form, Line


def coverage_of(outside: Array) -> Array:
    """Return the coverage of pixels whose centres lie so far outside a shape."""
    return np.asarray((0.5 - outside).clip(0, 1) * LEVELS + 0.5, np.uint16)


def pixel_centres(reach: int) -> Array:
    """Return a square of pixel centres round the origin, as x + iy."""
    line = np.arange(-reach, reach, dtype=np.float32) + 0.5
    return np.asarray(line + 1j * line[:, None], np.complex64)


def distance_to_segment(points: Array, start: Array, end: Array) -> Array:
    away = points - start
    along = end - start
    if along.any():
        # Dividing by `along` turns the segment into the stretch from 0 to 1 on the real axis.
        inverse = along.conj() / np.maximum(abs(along) ** 2, 1e-9)
        nearest = (away * inverse).real.clip(0, 1)
        away -= nearest * along
    return np.asarray(abs(away))


@lru_cache(128)
def icon_coverage(form: Form, radius: float, centre: complex, turn: complex) -> Array:
    reach = math.ceil(radius * (1.25 if turn == 1 else 1.5)) + 1
    points = (pixel_centres(reach) - centre) / turn
    if form == "disc":
        return coverage_of(abs(points) - radius)
    if form == "ring":
        return coverage_of(np.maximum(abs(points) - radius, RING_HOLE * radius - abs(points)))
    corners = [radius * corner for corner in OUTLINES[form]]
    beyond_edges = [_left_of(points, a, b) for a, b in pairwise([*corners, corners[0]])]
    return coverage_of(np.max(beyond_edges, axis=0))


def _left_of(points: Array, start: complex, end: complex) -> Array:
    """Return how far each point is to the left of a line, which is outside a clockwise shape."""
    turned = (points - start) * abs(end - start) / (end - start)
    return np.asarray(-turned.imag)


@lru_cache(64)
def rounded_ends(radius: int, height: int) -> tuple[Array, Array]:
    """Return the coverage of the left and the right end of a rectangle with round corners."""
    disc = coverage_of(abs(pixel_centres(radius)) - radius)
    straight = np.full((height - 2 * radius, 2 * radius), LEVELS, np.uint16)
    ends = np.vstack([disc[:radius], straight, disc[radius:]])
    return ends[:, :radius], ends[:, radius:]


def ring_coverage(radius: int, thickness: int) -> Array:
    from_its_middle = abs(abs(pixel_centres(radius)) - radius + thickness / 2)
    return coverage_of(from_its_middle - thickness / 2)


def line_coverage(line: Line) -> tuple[Array, Box]:
    """Return the coverage of a line, and where it lies. Each piece is worked out in its own box."""
    whole = _round(line.points, line.width)
    coverage = np.zeros((whole.height, whole.width), np.uint16)
    for start, end in pairwise(line.points):
        box = _round((start, end), line.width)
        columns = np.arange(box.x, box.right) + 0.5
        rows = np.arange(box.y, box.bottom) + 0.5
        distance = distance_to_segment(columns + 1j * rows[:, None], np.array(start), np.array(end))
        part = coverage[box.moved(-whole.x, -whole.y).slices]
        np.maximum(part, coverage_of(distance - line.width / 2), out=part)
    return coverage, whole


def _round(points: tuple[complex, ...], width: float) -> Box:
    """Return a box that holds a line of this width through the points."""
    reach = width / 2 + 1
    left = math.floor(min(point.real for point in points) - reach)
    top = math.floor(min(point.imag for point in points) - reach)
    right = math.ceil(max(point.real for point in points) + reach)
    bottom = math.ceil(max(point.imag for point in points) + reach)
    return Box(left, top, right - left, bottom - top)
