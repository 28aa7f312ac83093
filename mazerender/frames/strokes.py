"""Drawing many short strokes of one width at once, at any size and place.

A stroke is a straight line with round ends, a dot, or a square dot. Only the pixels in a narrow
band along it are looked at, so the work goes with the ink and not with the picture. The caller
leaves a margin round the strokes, since nothing is cut at the canvas's edge.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.coverage import coverage_of, distance_to_segment
from mazerender.frames.palette import ENTRIES, LEVELS

_HALF = 0.5001  # a point that is just halfway goes the same way in spite of rounding errors
_STROKES_AT_ONCE = 256  # which keeps the arrays in the processor's cache


class Strokes(NamedTuple):
    """These are lines of one width. One that ends where it starts is a dot."""

    starts: Array
    ends: Array
    width: float
    square: bool = False  # a square dot in place of a round one


def draw_strokes(canvas: Canvas, strokes: Strokes, ink: int) -> None:
    """Draw strokes of any lengths and directions, exactly where they lie."""
    for first in range(0, len(strokes.starts), _STROKES_AT_ONCE):
        batch = slice(first, first + _STROKES_AT_ONCE)
        x, y, coverage = _covered_pixels(
            strokes._replace(starts=strokes.starts[batch], ends=strokes.ends[batch])
        )
        pixels = y * canvas.pixels.shape[1] + x
        is_solid = coverage == LEVELS
        _press(canvas, pixels[~is_solid], coverage[~is_solid], ink)
        canvas.pixels.ravel()[pixels[is_solid]] = ink


def draw_equal_strokes(canvas: Canvas, strokes: Strokes, ink: int) -> None:
    """Draw strokes that differ only in place, with their ends moved to the nearest whole pixels.

    They then share a few stamps, which is many times quicker, and upright lines stay sharp.
    """
    starts = _nearest_corners(strokes.starts - _middle_of_pixel(strokes.width))
    moves = _nearest_corners(strokes.ends - _middle_of_pixel(strokes.width)) - starts
    row_length = canvas.pixels.shape[1]
    anchors = (starts.imag * row_length + starts.real).astype(np.intp)
    while len(moves) > 0:
        is_like_first = moves == moves[0]
        shape = complex(moves[0]), round(strokes.width, 1), strokes.square
        solid, rim, rim_coverage = _stamp(*shape, row_length)
        _press(canvas, anchors[is_like_first, None] + rim, rim_coverage, ink)
        canvas.pixels.ravel()[anchors[is_like_first, None] + solid] = ink
        anchors, moves = anchors[~is_like_first], moves[~is_like_first]


def _nearest_corners(points: Array) -> Array:
    return np.asarray(np.floor(points.real + _HALF) + 1j * np.floor(points.imag + _HALF))


def _middle_of_pixel(width: float) -> complex:
    """Return where in a pixel a stroke must start for its width to fill whole pixels."""
    return (0.5 + 0.5j) * (round(width) % 2)


@lru_cache(256)
def _stamp(move: complex, width: float, square: bool, row_length: int) -> tuple[Array, ...]:
    """Return a stroke's solid pixels, those of its rim, and the rim's coverage.

    The pixels are offsets in a flattened canvas with rows of this length.
    """
    start = np.array([_middle_of_pixel(width)])
    x, y, coverage = _covered_pixels(Strokes(start, start + move, width, square))
    offsets = y * row_length + x
    is_solid = coverage == LEVELS
    return np.sort(offsets[is_solid]), offsets[~is_solid], coverage[~is_solid]


def _press(canvas: Canvas, pixels: Array, coverage: Array, ink: int) -> None:
    """Lay so much ink on these pixels of the flattened canvas."""
    flat = canvas.pixels.ravel()
    flat[pixels] = canvas.palette.blend(ink).take(coverage * ENTRIES + flat.take(pixels))


def _covered_pixels(strokes: Strokes) -> tuple[Array, Array, Array]:
    """Return the x, the y and the coverage of each pixel that a stroke touches, as flat arrays."""
    # A steep stroke has its x and y swapped for the time being, so that every band runs across.
    moves = strokes.ends - strokes.starts
    is_steep = (abs(moves.imag) > abs(moves.real))[:, None]
    starts = _swapped(strokes.starts[:, None], is_steep)
    ends = _swapped(strokes.ends[:, None], is_steep)
    points = _band(starts, ends, strokes.width)  # by [stroke, pixel]
    if strokes.square:
        away = points - starts
        distance = np.maximum(abs(away.real), abs(away.imag))
    else:
        distance = distance_to_segment(points, starts, ends)
    coverage = coverage_of(distance - strokes.width / 2)
    is_covered = coverage > 0
    covered = _swapped(points[is_covered], np.broadcast_to(is_steep, points.shape)[is_covered])
    x = np.floor(covered.real).astype(np.intp)
    y = np.floor(covered.imag).astype(np.intp)
    return x, y, coverage[is_covered]


def _band(starts: Array, ends: Array, width: float) -> Array:
    """Return for each stroke the centres of the pixels near it. No stroke may be steep."""
    reach = width / 2 + 0.5
    left = np.minimum(starts.real, ends.real)
    right = np.maximum(starts.real, ends.real)
    column_count = math.ceil((right - left).max() + 2 * reach)
    x = np.floor(left - reach + 0.5) + np.arange(column_count, dtype=np.float32)
    moves = ends - starts
    slopes = moves.imag / np.where(moves.real == 0, 1, moves.real)
    line_y = starts.imag + slopes * ((x + 0.5).clip(left, right) - starts.real)
    half_height = reach * math.hypot(1, abs(slopes).max())  # a slanting line is taller than wide
    tops = x + 1j * np.floor(line_y - half_height + 0.5)  # by [stroke, column]
    down = 1j * np.arange(math.ceil(2 * half_height), dtype=np.float32) + (0.5 + 0.5j)
    return np.asarray(tops[:, :, None] + down, np.complex64).reshape(len(starts), -1)


def _swapped(points: Array, where: Array) -> Array:
    """Return the points with x and y swapped where that is asked for."""
    return np.where(where, 1j * points.conj(), points).astype(np.complex64)
