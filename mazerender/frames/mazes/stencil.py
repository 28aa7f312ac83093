"""Which pixels each cell owns, and how much of each pixel every part covers. Worked out once."""

import math
from functools import cached_property

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import coverage_of, pixel_centres
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import PartSet, Strokes, strokes

# A pixel's 64 bits are four copies of the 16 parts, one for each quarter of coverage.
_EVERY_QUARTER = np.uint64(0x0001_0001_0001_0001)
_QUARTERS = np.array([0, 1, 0x1_0001, 0x1_0001_0001, _EVERY_QUARTER], np.uint64)
_PIXELS_AT_ONCE = 1 << 16


class Stencil:
    """Cells of one pattern share a template: all square cells, and every other row of hexagons."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self._templates = geometry.grid.patterns
        self._examples = np.zeros(self._templates.max() + 1, int)
        self._examples[self._templates] = np.arange(geometry.grid.count)
        self.anchors = _whole(geometry.centres(np.arange(geometry.grid.count)))
        self.offsets = self._owned_pixels()
        self.cells_at_once = max(1, _PIXELS_AT_ONCE // self.offsets.shape[1])
        self._covers: dict[PartSet, Array] = {}

    def per_cell(self, table: Array, cells: Array) -> Array:
        """The rows of a table by template, for these cells."""
        return table if len(table) == 1 else table[self._templates[cells]]

    def quarters(self, parts: PartSet, cells: Array, masks: Array) -> Array:
        """How many quarters of each pixel are covered by any of the parts in a cell's mask."""
        if parts not in self._covers:
            self._covers[parts] = self._cover(parts)
        hits = self.per_cell(self._covers[parts], cells) & (masks * _EVERY_QUARTER)[:, None]
        return np.asarray(np.bitwise_count((hits.view(np.uint16) != 0).view(np.uint32)))

    @cached_property
    def border(self) -> Array:
        """The coverage of the outer wall, half of which lies outside every cell."""
        geometry, grid = self.geometry, self.geometry.grid
        cells, sides = np.nonzero((grid.neighbours < 0) & grid.present[:, None])
        starts, ends = (point[np.arange(len(cells)), sides] for point in geometry.sides(cells))
        starts, ends = starts[~np.isnan(starts)], ends[~np.isnan(starts)]
        reach = math.ceil(abs(ends - starts).max() / 2) + geometry.wall + 2
        plane = np.zeros((geometry.height + 2 * reach, geometry.width + 2 * reach), np.uint16)
        window = pixel_centres(reach).ravel()
        at_once = max(1, _PIXELS_AT_ONCE // len(window))
        for first in range(0, len(starts), at_once):
            start, end = starts[first : first + at_once], ends[first : first + at_once]
            z = _whole((start + end) / 2)[:, None] + window
            covered = coverage_of(self._outside(z, Strokes(start, end, geometry.wall)))
            x, y = ((axis[covered > 0] + reach).astype(int) for axis in (z.real, z.imag))
            np.maximum.at(plane, (y, x), covered[covered > 0])
        return plane[reach:-reach, reach:-reach]

    def _owned_pixels(self) -> Array:
        """Pixel centres from the anchor. Short rows repeat a pixel, to be as long as the others."""
        starts, _ = self.geometry.sides(self._examples)
        away = np.nan_to_num(starts - self.anchors[self._examples, None])
        window = pixel_centres(
            math.ceil(max(abs(away.real).max(), abs(away.imag).max())) + 2
        ).ravel()
        owned = np.empty((len(self._examples), len(window)), bool)
        at_once = max(1, _PIXELS_AT_ONCE // len(window))
        for first in range(0, len(owned), at_once):
            cells = self._examples[first : first + at_once, None]
            z = self.anchors[cells] + window
            owned[first : first + at_once] = self.geometry.locate(z.real, z.imag) == cells
        counts = owned.sum(axis=1)
        places = np.argsort(~owned, axis=1, kind="stable")[:, : counts.max()]
        return window[np.where(np.arange(counts.max()) < counts[:, None], places, places[:, :1])]

    def _cover(self, parts: PartSet) -> Array:
        cover = np.zeros(self.offsets.shape, np.uint64)
        for first in range(0, len(cover), self.cells_at_once):
            some = slice(first, first + self.cells_at_once)
            z = self.anchors[self._examples[some], None] + self.offsets[some]
            starts, ends, width, square = strokes(self.geometry, parts, self._examples[some])
            for part in range(starts.shape[1]):
                real = np.flatnonzero(~np.isnan(starts[:, part] + ends[:, part]))
                stroke = Strokes(starts[real, part], ends[real, part], width, square)
                quarters = (coverage_of(self._outside(z[real], stroke)) + 1) >> 1
                cover[some][real] |= (_QUARTERS << np.uint64(part))[quarters]
        return cover

    def _outside(self, z: Array, stroke: Strokes) -> Array:
        """How far each row of points lies outside its own stroke."""
        arcs = self.geometry.is_arc(stroke.starts, stroke.ends)
        starts: Array = stroke.starts.astype(np.complex64)[:, None]
        ends: Array = stroke.ends.astype(np.complex64)[:, None]
        away, along = z - starts, ends - starts
        if stroke.square:
            return np.asarray(np.maximum(abs(away.real), abs(away.imag)) - stroke.width / 2)
        if along.any():
            share = (away * (along.conj() / np.maximum(abs(along) ** 2, 1e-9))).real
            away -= share.clip(0, 1) * along
        distance = abs(away)
        if (hub := self.geometry.hub) is not None and arcs.any():
            z, starts, ends = z[arcs] - hub, starts[arcs] - hub, ends[arcs] - hub
            beside = (z * starts.conj()).imag * (z * ends.conj()).imag <= 0
            to_an_end = np.minimum(abs(z - starts), abs(z - ends))
            distance[arcs] = np.where(beside, abs(abs(z) - abs(starts)), to_an_end)
        return np.asarray(distance - stroke.width / 2)


def _whole(points: Array) -> Array:
    """Rounded down, after a nudge that makes 17.9999 and 18.0 agree."""
    return np.asarray(
        np.floor(points.real + 1e-3) + 1j * np.floor(points.imag + 1e-3), np.complex64
    )
