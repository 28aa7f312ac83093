"""Which pixels each cell owns, and how much of each pixel every part covers. Worked out once.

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
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import PartSet, Strokes, strokes
from mazerender.frames.shapes import Box

_EVERY_QUARTER = np.uint64(0x0001_0001_0001_0001)
_QUARTERS = np.array([0, 1, 0x1_0001, 0x1_0001_0001, _EVERY_QUARTER], np.uint64)  # of part 0
_PIXELS_AT_ONCE = 1 << 16  # which keeps the arrays in the processor's cache


class Stencil:
    """Cells of one pattern share a template: all square cells, and every other row of hexagons."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        cells = np.arange(geometry.grid.count)
        self._templates = geometry.grid.patterns
        self._examples = np.zeros(self._templates.max() + 1, int)  # a cell of each template
        self._examples[self._templates] = cells
        self.anchors = _whole(geometry.centres(cells))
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
        four_copies = masks * _EVERY_QUARTER
        return _sets_with_a_bit(self.per_cell(self._covers[parts], cells) & four_copies[:, None])

    def _border(self, part: Box) -> Array:
        """Return the coverage of the outer wall in a part. Half of it lies outside every cell."""
        starts, ends = self._outer_sides(part)
        coverage = np.zeros((part.height, part.width), np.uint16)
        if not len(starts):
            return coverage
        reach = math.ceil(abs(ends - starts).max() / 2) + self.geometry.wall + 2
        around = pixel_centres(reach).ravel()
        for some in _batches(len(starts), len(around)):
            wall = Strokes(starts[some], ends[some], self.geometry.wall)
            points = _whole((wall.starts + wall.ends) / 2)[:, None] + around
            covered = coverage_of(self._outside(points, wall))
            in_part = points[covered > 0] - part.corner
            x, y = np.floor(in_part.real).astype(int), np.floor(in_part.imag).astype(int)
            shows = (x >= 0) & (x < part.width) & (y >= 0) & (y < part.height)
            np.maximum.at(coverage, (y[shows], x[shows]), covered[covered > 0][shows])
        return coverage

    def _outer_sides(self, part: Box) -> tuple[Array, Array]:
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
        away = np.nan_to_num(corners - self.anchors[self._examples, None])
        return math.ceil(float(max(abs(away.real).max(), abs(away.imag).max()))) + 2

    def _owned_pixels(self) -> Array:
        """Return a row for each template, with the centres of its pixels from its anchor."""
        around = pixel_centres(self._reach).ravel()
        owned = np.empty((len(self._examples), len(around)), bool)
        for some in _batches(len(owned), len(around)):
            cells = self._examples[some, None]
            points = self.anchors[cells] + around
            owned[some] = self.geometry.locate(points.real, points.imag) == cells
        counts = owned.sum(axis=1)
        owned_first = np.argsort(~owned, axis=1, kind="stable")[:, : counts.max()]
        # A short row repeats its first pixel, to be as long as the others.
        is_owned = np.arange(counts.max()) < counts[:, None]
        return around[np.where(is_owned, owned_first, owned_first[:, :1])]

    def _cover(self, parts: PartSet) -> Array:
        """Return the 64 bits of each pixel of each template."""
        cover = np.zeros(self.offsets.shape, np.uint64)
        for some in _batches(len(cover), len(cover[0])):
            points = self.anchors[self._examples[some], None] + self.offsets[some]
            starts, ends, width, square = strokes(self.geometry, parts, self._examples[some])
            for part in range(starts.shape[1]):
                having = np.flatnonzero(~np.isnan(starts[:, part] + ends[:, part]))
                stroke = Strokes(starts[having, part], ends[having, part], width, square)
                eighths = coverage_of(self._outside(points[having], stroke))
                cover[some][having] |= (_QUARTERS << np.uint64(part))[(eighths + 1) // 2]
        return cover

    def _outside(self, points: Array, stroke: Strokes) -> Array:
        """Return how far each row of points lies outside its own stroke."""
        starts = stroke.starts.astype(np.complex64)[:, None]
        ends = stroke.ends.astype(np.complex64)[:, None]
        if stroke.square:
            away = points - starts
            return np.asarray(np.maximum(abs(away.real), abs(away.imag)) - stroke.width / 2)
        distance = distance_to_segment(points, starts, ends)
        hub = self.geometry.hub
        arcs = self.geometry.is_arc(stroke.starts, stroke.ends)
        if hub is not None and arcs.any():
            from_hub = points[arcs] - hub, starts[arcs] - hub, ends[arcs] - hub
            distance[arcs] = _distance_to_arc(*from_hub)
        return np.asarray(distance - stroke.width / 2)


def _sets_with_a_bit(numbers: Array) -> Array:
    """Return how many of each number's four sets of 16 bits are not empty.

    Comparing the sets with 0 gives four bytes that are 0 or 1. Read as one number, their bits are
    counted in one instruction, which is many times quicker than `sum` along a short axis.
    """
    is_not_empty = numbers.view(np.uint16) != 0
    return np.asarray(np.bitwise_count(is_not_empty.view(np.uint32)))


def _distance_to_arc(points: Array, start: Array, end: Array) -> Array:
    """The arc runs round the origin. A point is beside it if it is past one end and not both."""
    past_start = (points * start.conj()).imag
    past_end = (points * end.conj()).imag
    to_an_end = np.minimum(abs(points - start), abs(points - end))
    return np.where(past_start * past_end <= 0, abs(abs(points) - abs(start)), to_an_end)


def _batches(rows: int, pixels_a_row: int) -> Iterator[slice]:
    at_once = max(1, _PIXELS_AT_ONCE // pixels_a_row)
    return (slice(first, first + at_once) for first in range(0, rows, at_once))


def _whole(points: Array) -> Array:
    """Round down, after a nudge that makes 17.9999 and 18.0 agree."""
    rounded = np.floor(points.real + 1e-3) + 1j * np.floor(points.imag + 1e-3)
    return np.asarray(rounded, np.complex64)
