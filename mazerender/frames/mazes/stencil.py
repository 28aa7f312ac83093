"""A stencil says which pixels each cell owns, and how much of each pixel every part covers.

For each pixel of a cell, one number of 64 bits says which of the 16 parts cover it, and how much.
It holds four sets of 16 bits: the parts that cover at least a quarter of the pixel, at least two
quarters, and so on. So a few operations on whole arrays draw any choice of parts in many cells.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.coverage import coverage_of, distance_to_segment, pixel_centres
from mazerender.frames.mazes.geometry import Geometry, are_within
from mazerender.frames.mazes.parts import PartSet, Strokes, strokes
from mazerender.frames.shapes import Box

_EVERY_QUARTER = np.uint64(0x0001_0001_0001_0001)
# These are the bits of a pixel of which part 0 covers 0, 1, 2, 3 or 4 quarters.
_QUARTERS = np.array([0, 1, 0x1_0001, 0x1_0001_0001, _EVERY_QUARTER], np.uint64)
_SPARE = 2  # pixels, for rounding and for smoothed edges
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
        self._templates = geometry.grid.patterns
        self._examples = np.zeros(self._templates.max() + 1, int)  # a cell of each template
        self._examples[self._templates] = cells
        self.anchors = _rounded_down(geometry.centres(cells))
        self._reach = self._farthest_pixel()
        self.offsets = self._owned_pixels()
        self.cells_at_once = max(1, _PIXELS_AT_ONCE // self.offsets.shape[1])
        self.border = lru_cache(1)(self._border)
        self._covers: dict[PartSet, Array] = {}

    def per_cell(self, table: Array, cells: Array) -> Array:
        """Return, for these cells, the rows of a table that has one for each template."""
        return table if len(table) == 1 else table[self._templates[cells]]

    def pixels_of(self, cells: Array) -> Array:
        """Return a row for each cell, with the centres of its pixels."""
        return np.asarray(self.anchors[cells, None] + self.per_cell(self.offsets, cells))

    def cells_in(self, part: Box) -> Array:
        """Return whether each cell may have a pixel in this part of the geometry."""
        near = part.inset(-self._reach)
        x, y = self.anchors.real, self.anchors.imag
        is_near = (x >= near.x) & (x <= near.right) & (y >= near.y) & (y <= near.bottom)
        return np.asarray(is_near & self.geometry.grid.present)

    def quarters(self, parts: PartSet, cells: Array, masks: Array) -> Array:
        """Return how many quarters of each pixel are covered by the parts in its cell's mask."""
        if parts not in self._covers:
            self._covers[parts] = self._cover(parts)
        cover = self.per_cell(self._covers[parts], cells)
        mask_in_each_set = masks * _EVERY_QUARTER  # the product repeats the 16 bits four times
        return _sets_with_a_bit(cover & mask_in_each_set[:, None])

    def _border(self, part: Box) -> Array:
        """Return how much of each pixel of a part the outer wall covers.

        Half of that wall lies outside every cell, so the cells cannot paint it.
        """
        starts, ends = self._outer_sides(part)
        picture = np.zeros((part.height, part.width), np.uint16)
        if len(starts) == 0:
            return picture
        longest_side = abs(ends - starts).max()
        reach = math.ceil(longest_side / 2) + self.geometry.wall + _SPARE
        offsets = pixel_centres(reach).ravel()
        for batch in _batches(len(starts), len(offsets)):
            walls = Strokes(starts[batch], ends[batch], self.geometry.wall)
            points, coverage = self._covered_pixels(walls, offsets)
            _raise_coverage(picture, points - part.corner, coverage)
        return picture

    def _covered_pixels(self, walls: Strokes, offsets: Array) -> tuple[Array, Array]:
        """Return the pixels that the walls cover, and how much, looking round each one's middle."""
        middles = _rounded_down((walls.starts + walls.ends) / 2)
        points = middles[:, None] + offsets
        coverage = coverage_of(self._outside(points, walls))
        is_covered = coverage > 0
        return points[is_covered], coverage[is_covered]

    def _outer_sides(self, part: Box) -> tuple[Array, Array]:
        """Return the starts and ends of the sides near this part that have no cell beyond them."""
        has_nothing_beyond = self.geometry.grid.neighbours < 0
        near = self.cells_in(part.inset(-self.geometry.wall))
        cells, sides = np.nonzero(has_nothing_beyond & near[:, None])
        starts, ends = self.geometry.sides(cells)
        rows = np.arange(len(cells))
        starts, ends = starts[rows, sides], ends[rows, sides]
        exists = ~np.isnan(starts)
        return starts[exists], ends[exists]

    def _farthest_pixel(self) -> int:
        """Return how far, across or down, a cell's pixel can be from its anchor."""
        corners, _ = self.geometry.sides(self._examples)
        from_anchor = np.nan_to_num(corners - self.anchors[self._examples, None])
        across = abs(from_anchor.real).max()
        down = abs(from_anchor.imag).max()
        return math.ceil(float(max(across, down))) + _SPARE

    def _owned_pixels(self) -> Array:
        """Return a row for each template, with its pixels' centres as offsets from its anchor."""
        offsets = pixel_centres(self._reach).ravel()
        is_owned = np.empty((len(self._examples), len(offsets)), bool)
        for batch in _batches(len(self._examples), len(offsets)):
            cells = self._examples[batch, None]
            points = self.anchors[cells] + offsets
            owners = self.geometry.locate(points.real, points.imag)
            is_owned[batch] = owners == cells
        return np.asarray(offsets[_true_columns(is_owned)])

    def _cover(self, parts: PartSet) -> Array:
        """Return for each pixel of each template the 64 bits that say which parts cover it."""
        templates, pixels_each = self.offsets.shape
        cover = np.zeros((templates, pixels_each), np.uint64)
        for batch in _batches(templates, pixels_each):
            cells = self._examples[batch]
            points = self.anchors[cells, None] + self.offsets[batch]
            self._set_bits(cover[batch], points, strokes(self.geometry, parts, cells))
        return cover

    def _set_bits(self, cover: Array, points: Array, all_strokes: Strokes) -> None:
        """Record in `cover` how much each part covers each point. Both have a row for each cell."""
        starts, ends, width, square = all_strokes
        for part in range(starts.shape[1]):
            has_part = ~np.isnan(starts[:, part] + ends[:, part])
            rows = np.flatnonzero(has_part)
            stroke = Strokes(starts[rows, part], ends[rows, part], width, square)
            eighths = coverage_of(self._outside(points[rows], stroke))
            quarters = (eighths + 1) // 2
            bits_by_quarters = _QUARTERS << np.uint64(part)
            cover[rows] |= bits_by_quarters[quarters]

    def _outside(self, points: Array, stroke: Strokes) -> Array:
        """Return how far each row of points lies outside its own stroke."""
        starts = stroke.starts.astype(np.complex64)[:, None]
        ends = stroke.ends.astype(np.complex64)[:, None]
        if stroke.square:
            away = points - starts
            across_or_down = np.maximum(abs(away.real), abs(away.imag))
            return np.asarray(across_or_down - stroke.width / 2)
        distance = distance_to_segment(points, starts, ends)
        hub = self.geometry.hub
        arcs = self.geometry.is_arc(stroke.starts, stroke.ends)
        if hub is not None and arcs.any():
            distance[arcs] = _distance_to_arc(
                points[arcs] - hub, starts[arcs] - hub, ends[arcs] - hub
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
    """Return the columns at which each row is true. A short row repeats its first, to fill up."""
    counts = table.sum(axis=1)
    longest = counts.max()
    # A stable sort of the negated row lists its true columns first, and in their order.
    columns = np.argsort(~table, axis=1, kind="stable")[:, :longest]
    is_true = np.arange(longest) < counts[:, None]
    return np.where(is_true, columns, columns[:, :1])


def _raise_coverage(picture: Array, points: Array, coverage: Array) -> None:
    """Raise the picture's pixel at each point to that point's coverage, if it is lower."""
    height, width = picture.shape
    x = np.floor(points.real).astype(int)
    y = np.floor(points.imag).astype(int)
    shows = are_within(x, y, width, height)
    np.maximum.at(picture, (y[shows], x[shows]), coverage[shows])


def _distance_to_arc(points: Array, start: Array, end: Array) -> Array:
    """Return how far each point is from an arc that runs round the origin."""
    # These are cross products. Their signs say on which side of each end a point lies.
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
