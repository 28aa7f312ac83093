"""Drawing many short strokes of one width at once, at any size and place.

A stroke is a straight line with round ends, a dot, or a square dot. Only the pixels in a narrow
band along it are looked at, so the work goes with the ink and not with the picture. The caller
leaves a margin round the strokes, since nothing is cut at the canvas's edge.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.coverage import coverage_of
from mazerender.frames.palette import ENTRIES, LEVELS

_HALF = 0.5001  # a point that is just halfway goes the same way in spite of rounding errors
_STROKES_AT_ONCE = 256  # which keeps the arrays in the processor's cache


class Strokes(NamedTuple):
    """These are lines of one width. One that ends where it starts is a dot."""

    starts: Array
    ends: Array
    width: float
    square: bool = False  # a square dot in place of a round one
    has_caps: bool = True  # without them it stops short at its ends, which is quicker

    def batches(self, size: int) -> Iterator[tuple[int, "Strokes"]]:
        """Yield so many strokes at a time, with the number of the first."""
        for first in range(0, len(self.starts), size):
            batch = slice(first, first + size)
            yield first, self._replace(starts=self.starts[batch], ends=self.ends[batch])


class Covered(NamedTuple):
    """Each array has an item for each pixel that a stroke touches."""

    x: Array
    y: Array
    coverage: Array
    strokes: Array  # their numbers


def draw_strokes(canvas: Canvas, strokes: Strokes, ink: int) -> None:
    """Draw strokes of any lengths and directions, exactly where they lie."""
    for _, batch in strokes.batches(_STROKES_AT_ONCE):
        solid, rim, rim_coverage = _solid_and_rim(batch, row_length=canvas.pixels.shape[1])
        lay_ink(canvas.pixels, rim, rim_coverage, canvas.palette.blend(ink))
        canvas.pixels.ravel()[solid] = ink


def draw_equal_strokes(canvas: Canvas, strokes: Strokes, ink: int) -> None:
    """Draw strokes that differ only in place, with their ends moved to the nearest whole pixels.

    They then share a few stamps, which is many times quicker, and upright lines stay sharp.
    """
    starts = _nearest_corners(strokes.starts - _middle_of_pixel(strokes.width))
    moves = _nearest_corners(strokes.ends - _middle_of_pixel(strokes.width)) - starts
    row_length = canvas.pixels.shape[1]
    anchors = (starts.imag * row_length + starts.real).astype(np.intp)
    blend = canvas.palette.blend(ink)
    while len(moves) > 0:
        is_like_first = moves == moves[0]
        shape = complex(moves[0]), round(strokes.width, 1), strokes.square
        solid, rim, rim_coverage = _stamp(*shape, row_length)
        lay_ink(canvas.pixels, anchors[is_like_first, None] + rim, rim_coverage, blend)
        canvas.pixels.ravel()[anchors[is_like_first, None] + solid] = ink
        anchors, moves = anchors[~is_like_first], moves[~is_like_first]


def _nearest_corners(points: Array) -> Array:
    return np.asarray(np.floor(points.real + _HALF) + 1j * np.floor(points.imag + _HALF))


def _middle_of_pixel(width: float) -> complex:
    """Return where in a pixel a stroke must start for its width to fill whole pixels."""
    return (0.5 + 0.5j) * (round(width) % 2)


@lru_cache(256)
def _stamp(move: complex, width: float, square: bool, row_length: int) -> tuple[Array, ...]:
    """Return `_solid_and_rim` of one stroke that starts at the origin."""
    start = np.array([_middle_of_pixel(width)])
    stroke = Strokes(start, start + move, width, square)
    solid, rim, rim_coverage = _solid_and_rim(stroke, row_length)
    return np.sort(solid), rim, rim_coverage


def _solid_and_rim(strokes: Strokes, row_length: int) -> tuple[Array, Array, Array]:
    """Return the strokes' solid pixels, those of their rims, and the rims' coverage.

    The pixels are indices into a flattened canvas with rows of this length.
    """
    x, y, coverage, _ = covered_pixels(strokes)
    pixels = y * row_length + x
    is_solid = coverage == LEVELS
    return pixels[is_solid], pixels[~is_solid], coverage[~is_solid]


def lay_ink(picture: Array, pixels: Array, coverage: Array, blend: Array) -> None:
    """Lay so much ink on these pixels of the flattened picture. `blend` is from `Palette.blend`."""
    flat = picture.ravel()
    flat[pixels] = blend.take(coverage * ENTRIES + flat.take(pixels))


def covered_pixels(strokes: Strokes) -> Covered:
    """Return each pixel that each stroke touches. Strokes may differ in length by any amount."""
    # A steep stroke has its x and y swapped for the time being, so that every one runs across.
    moves = strokes.ends - strokes.starts
    is_steep = abs(moves.imag) > abs(moves.real)
    starts = _swapped(strokes.starts, is_steep)
    ends = _swapped(strokes.ends, is_steep)
    numbers, x, y = _band(starts, ends, strokes)
    distance = _distances(x + 0.5, y + 0.5, starts, ends, numbers, strokes.square)
    # A stroke that is thinner than a pixel covers no more of one than its width.
    coverage = coverage_of(np.maximum(distance - strokes.width / 2, 0.5 - strokes.width))
    found = np.flatnonzero(coverage)
    columns = found % len(numbers)
    x, y = x.take(columns).astype(np.intp), y.take(found).astype(np.intp)
    numbers = numbers.take(columns)
    was_steep = is_steep.take(numbers)
    return Covered(
        np.where(was_steep, y, x), np.where(was_steep, x, y), coverage.take(found), numbers
    )


def _band(starts: Array, ends: Array, strokes: Strokes) -> tuple[Array, Array, Array]:
    """Return the columns of pixels near the strokes, of which none may be steep.

    Each column has the number of its stroke and an x. Its y are by [pixel, column].
    """
    reach = strokes.width / 2 + 0.5
    overhang = reach if strokes.has_caps else 0
    left = np.minimum(starts.real, ends.real)
    right = np.maximum(starts.real, ends.real)
    first_x = np.floor(left - overhang + 0.5)
    column_counts = (np.floor(right + overhang + 0.5) - first_x).astype(np.intp)
    numbers = np.arange(len(starts)).repeat(column_counts)
    columns_before = column_counts.cumsum() - column_counts
    x = (np.arange(len(numbers)) + (first_x - columns_before).take(numbers)).astype(np.float32)

    moves = ends - starts
    slopes = moves.imag / np.where(moves.real == 0, 1, moves.real)
    x_on_line = (x + 0.5).clip(left.take(numbers), right.take(numbers))
    line_y = starts.imag.take(numbers) + slopes.take(numbers) * (
        x_on_line - starts.real.take(numbers)
    )
    # A slanting line is taller than it is wide.
    half_height = reach * math.hypot(1, abs(slopes).max(initial=0))
    down = np.arange(math.ceil(2 * half_height), dtype=np.float32)
    return numbers, x, np.floor(line_y - half_height + 0.5) + down[:, None]


def _distances(
    x: Array, y: Array, starts: Array, ends: Array, numbers: Array, square: bool
) -> Array:
    """Return how far each point is from the stroke of its column. Real numbers make this quick."""
    x = x - starts.real.take(numbers)
    y = y - starts.imag.take(numbers)
    if square:
        return np.asarray(np.maximum(abs(x), abs(y)))
    lengths = abs(ends - starts)
    headings = np.where(lengths > 0, ends - starts, 1) / np.where(lengths > 0, lengths, 1)
    cos, sin = headings.real.take(numbers), headings.imag.take(numbers)
    along = x * cos + y * sin
    aside = y * cos - x * sin
    beyond_ends = along - np.minimum(np.maximum(along, 0), lengths.take(numbers))
    return np.asarray(np.sqrt(aside * aside + beyond_ends * beyond_ends))


def _swapped(points: Array, where: Array) -> Array:
    """Return the points with x and y swapped where that is asked for."""
    return np.where(where, 1j * points.conj(), points).astype(np.complex64)
