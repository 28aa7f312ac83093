"""A stencil says which pixels each cell owns, and how much of each pixel every part covers.

For each pixel of a cell, one number of 64 bits says which of the 16 parts cover it, and how much.
It holds four sets of 16 bits: the parts that cover at least a quarter of the pixel, at least two
quarters, and so on. So a few operations on whole arrays draw any choice of parts in many cells.

A part is one stroke that a cell can show, such as a wall. Points are complex numbers, x + iy.
"""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mazerender.arrays import Array, are_within
from mazerender.frames.coverage import coverage_of, distance_to_segment, pixel_centres
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import PartSet, strokes
from mazerender.frames.strokes import Strokes

_EVERY_QUARTER = np.uint64(0x0001_0001_0001_0001)
# These are the bits of a pixel of which part 0 covers 0, 1, 2, 3 or 4 quarters.
_BITS_BY_QUARTERS = np.array([0, 1, 0x1_0001, 0x1_0001_0001, _EVERY_QUARTER], np.uint64)
_SPARE_PIXELS = 2  # pixels, for rounding and for smoothed edges
_NUDGE = 1e-3  # makes 17.9999 and 18.0 round down alike
_PIXELS_AT_ONCE = 1 << 16  # which keeps the arrays in the processor's cache


class Stencil:
    """It is worked out once for a geometry, and then serves every frame.

    Cells of one pattern share a template: all square cells, and every other row of hexagons.
    A cell's anchor is its centre, rounded down to whole pixels.
    """

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        cells = np.arange(geometry.grid.count)
        self._template_of_cell = geometry.grid.patterns
        # One cell of each template stands for all of them.
        self._example_cells = np.zeros(self._template_of_cell.max() + 1, int)
        self._example_cells[self._template_of_cell] = cells
        self.anchors = _rounded_down(geometry.centres(cells))
        self._reach = self._farthest_pixel()
        self.offsets = self._owned_pixels()
        self.cells_at_once = max(1, _PIXELS_AT_ONCE // self.offsets.shape[1])
        self._covers: dict[PartSet, Array] = {}

    def per_cell(self, table: Array, cells: Array) -> Array:
        """Return, for these cells, the rows of a table that has one for each template."""
        return table if len(table) == 1 else table[self._template_of_cell[cells]]

    def quarters(self, parts: PartSet, cells: Array, masks: Array) -> Array:
        """Return how many quarters of each pixel are covered by the parts in its cell's mask.

        The result is by [cell, pixel], from 0 to 4. A mask has a bit for each part to draw.
        """
        if parts not in self._covers:
            self._covers[parts] = self._cover_bits(parts)
        cover = self.per_cell(self._covers[parts], cells)
        mask_in_each_set = masks * _EVERY_QUARTER  # the product repeats the 16 bits four times
        return _sets_with_a_bit(cover & mask_in_each_set[:, None])

    @cached_property
    def border(self) -> Array:
        """This is how much of each pixel the outer wall covers, by [y, x].

        Half of that wall lies outside every cell, so the cells cannot paint it.
        """
        starts, ends = self._outer_sides()
        picture = np.zeros((self.geometry.height, self.geometry.width), np.uint16)
        if len(starts) == 0:
            return picture
        longest_side = abs(ends - starts).max()
        reach = math.ceil(longest_side / 2 + self.geometry.wall) + _SPARE_PIXELS
        offsets = pixel_centres(reach).ravel()  # a square that holds any one side's wall
        for batch in _batches(len(starts), len(offsets)):
            walls = Strokes(starts[batch], ends[batch], self.geometry.wall)
            points, coverage = self._covered_pixels(walls, offsets)
            _raise_coverage(picture, points, coverage)
        return picture

    def _covered_pixels(self, walls: Strokes, offsets: Array) -> tuple[Array, Array]:
        """Return the centres of the pixels that the walls cover, and how much, as two flat arrays.

        Only the pixels at these offsets from each wall's middle are tried.
        """
        middles = _rounded_down((walls.starts + walls.ends) / 2)
        points = middles[:, None] + offsets  # by [wall, offset]
        coverage = coverage_of(self._distance_outside(points, walls))
        is_covered = coverage > 0
        return points[is_covered], coverage[is_covered]

    def _outer_sides(self) -> tuple[Array, Array]:
        """Return the starts and ends of the sides that have no cell beyond them."""
        has_nothing_beyond = self.geometry.grid.neighbours < 0  # by [cell, side]
        cells, sides = np.nonzero(has_nothing_beyond & self.geometry.grid.present[:, None])
        starts, ends = self.geometry.sides(cells)
        # Row i has all the sides of cells[i], of which sides[i] is the outer one.
        rows = np.arange(len(cells))
        starts, ends = starts[rows, sides], ends[rows, sides]
        exists = ~np.isnan(starts)  # a cell of a circle may lack a side
        return starts[exists], ends[exists]

    def _farthest_pixel(self) -> int:
        """Return how far, across or down, a cell's pixel can be from its anchor."""
        corners, _ = self.geometry.sides(self._example_cells)
        from_anchor = np.nan_to_num(corners - self.anchors[self._example_cells, None])
        across = abs(from_anchor.real).max()
        down = abs(from_anchor.imag).max()
        return math.ceil(float(max(across, down))) + _SPARE_PIXELS

    def _owned_pixels(self) -> Array:
        """Return a row for each template, with its pixels' centres as offsets from its anchor."""
        offsets = pixel_centres(self._reach).ravel()  # a square that holds any cell
        # By [template, offset]: whether that pixel lies in the template's example cell.
        is_owned = np.empty((len(self._example_cells), len(offsets)), bool)
        for batch in _batches(len(self._example_cells), len(offsets)):
            cells = self._example_cells[batch, None]
            points = self.anchors[cells] + offsets
            owners = self.geometry.locate(points.real, points.imag)
            is_owned[batch] = owners == cells
        # The rows must be equally long, so a template with fewer pixels repeats its first.
        owned_columns = _true_columns(is_owned)
        return np.asarray(offsets[owned_columns])

    def _cover_bits(self, parts: PartSet) -> Array:
        """Return for each pixel of each template the 64 bits that say which parts cover it."""
        templates, pixels_each = self.offsets.shape
        cover = np.zeros((templates, pixels_each), np.uint64)
        for batch in _batches(templates, pixels_each):
            cells = self._example_cells[batch]
            points = self.anchors[cells, None] + self.offsets[batch]
            self._set_bits(cover[batch], points, strokes(self.geometry, parts, cells))
        return cover

    def _set_bits(self, cover: Array, points: Array, all_strokes: Strokes) -> None:
        """Set the bits in `cover` that say how much each part covers each point.

        `cover` and `points` are by [cell, pixel]. The strokes' starts and ends are by [cell, part],
        with NaN where a cell lacks that part. If part 1 covers two quarters of a pixel, bit 1 is
        set in the lowest two sets of 16 bits: 0x0000_0000_0002_0002.
        """
        starts, ends, width, square, _ = all_strokes
        for part in range(starts.shape[1]):
            has_part = ~np.isnan(starts[:, part] + ends[:, part])
            rows = np.flatnonzero(has_part)
            stroke = Strokes(starts[rows, part], ends[rows, part], width, square)
            distance = self._distance_outside(points[rows], stroke)
            eighths = coverage_of(distance)  # of each pixel's area, from 0 to 8
            quarters = (eighths + 1) // 2  # rounded up: 3 eighths give 2 quarters
            bits_by_quarters = _BITS_BY_QUARTERS << np.uint64(part)
            cover[rows] |= bits_by_quarters[quarters]

    def _distance_outside(self, points: Array, stroke: Strokes) -> Array:
        """Return how far each point lies outside a stroke. A point inside gets less than 0.

        `points` is by [stroke, pixel]. A stroke is a square dot, a straight line, or in a circular
        maze an arc round the hub, which is the maze's middle.
        """
        starts = stroke.starts.astype(np.complex64)[:, None]
        ends = stroke.ends.astype(np.complex64)[:, None]
        if stroke.square:
            away = points - starts
            across_or_down = np.maximum(abs(away.real), abs(away.imag))
            return np.asarray(across_or_down - stroke.width / 2)
        distance = distance_to_segment(points, starts, ends)
        hub = self.geometry.hub
        is_arc = self.geometry.is_arc(stroke.starts, stroke.ends)
        if hub is not None and is_arc.any():
            distance[is_arc] = _distance_to_arc(
                points[is_arc] - hub, starts[is_arc] - hub, ends[is_arc] - hub
            )
        return np.asarray(distance - stroke.width / 2)


def _sets_with_a_bit(numbers: Array) -> Array:
    """Return how many of each number's four sets of 16 bits are not empty.

    Comparing the sets with 0 gives four bytes that are 0 or 1. Read as one number, their bits are
    counted in one instruction, which is many times quicker than `sum` along a short axis.
    """
    is_not_empty = numbers.view(np.uint16) != 0
    return np.asarray(np.bitwise_count(is_not_empty.view(np.uint32)))


def _true_columns(table: Array) -> Array:
    """Return for each row the numbers of the columns in which that row is true.

    A row with fewer true columns than the longest repeats its first true column:
    [[T, F, T], [F, T, F]] gives [[0, 2], [1, 1]].
    """
    counts = table.sum(axis=1)
    longest = counts.max()
    # A stable sort of the negated row lists its true columns first, and in their order.
    columns = np.argsort(~table, axis=1, kind="stable")[:, :longest]
    is_true = np.arange(longest) < counts[:, None]
    return np.where(is_true, columns, columns[:, :1])


def _raise_coverage(picture: Array, points: Array, coverage: Array) -> None:
    """Raise the picture's pixel at each point to that point's coverage, if the pixel is lower."""
    height, width = picture.shape
    x = np.floor(points.real).astype(int)
    y = np.floor(points.imag).astype(int)
    is_in_picture = are_within(x, y, width, height)
    # `maximum.at` works in place, and keeps the greatest value where several points share a pixel.
    np.maximum.at(picture, (y[is_in_picture], x[is_in_picture]), coverage[is_in_picture])


def _distance_to_arc(points: Array, start: Array, end: Array) -> Array:
    """Return how far each point is from an arc that runs round the origin."""
    # These cross products are positive for a point clockwise of that end, seen from the origin.
    # A point between the ends is clockwise of only one of them, so the two signs differ.
    past_start = (points * start.conj()).imag
    past_end = (points * end.conj()).imag
    is_between_ends = past_start * past_end <= 0
    to_circle = abs(abs(points) - abs(start))
    to_nearer_end = np.minimum(abs(points - start), abs(points - end))
    return np.where(is_between_ends, to_circle, to_nearer_end)


def _batches(rows: int, pixels_a_row: int) -> Iterator[slice]:
    """Return slices that divide the rows into batches of a bounded number of pixels."""
    at_once = max(1, _PIXELS_AT_ONCE // pixels_a_row)
    return (slice(first, first + at_once) for first in range(0, rows, at_once))


def _rounded_down(points: Array) -> Array:
    """Return the points rounded down to whole pixels."""
    rounded = np.floor(points.real + _NUDGE) + 1j * np.floor(points.imag + _NUDGE)
    return np.asarray(rounded, np.complex64)
