"""Painting a maze cell by cell: only those whose look has changed.

A paintwork gives every cell a fill colour and layers of strokes. In a layer, each cell has a mask
with a bit for each stroke to draw. The stencil knows a cell's pixels, as offsets from its anchor
(the pixel at its centre), and how much of them each stroke covers. Points are complex: x + iy.
"""

import math

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.mazes.lens import placed
from mazerender.frames.mazes.looks.look import Look, Paintwork
from mazerender.frames.mazes.parts import Layer, with_posts
from mazerender.frames.mazes.stencil import Stencil
from mazerender.frames.palette import ENTRIES, LEVELS
from mazerender.frames.shapes import Box
from mazerender.timeline.pace import Moment

_BLEND_ENTRIES_PER_QUARTER = LEVELS // 4 * ENTRIES  # in a flattened table of blends


class CellPainter:
    """It repaints the cells that have changed, and names pixels by their flat canvas index."""

    def __init__(self, canvas: Canvas, box: Box, stencil: Stencil, look: Look) -> None:
        self._canvas = canvas
        self._box = box
        self._stencil = stencil
        self._look = look
        self._on_canvas = placed(stencil.geometry, box)
        self._shown_paintwork: Paintwork | None = None
        self._pixels_without_numbers: Array | None = None  # of the box
        self._walls = self._walls_with_posts = np.empty(0, np.uint16)  # the latest masks
        self._row_length = canvas.pixels.shape[1]
        self._anchors = self._flat_indices(stencil.anchors + box.corner)
        self._offsets = self._flat_indices(stencil.offsets)
        y_offsets = stencil.offsets.imag
        self._row_offsets = np.arange(math.floor(y_offsets.min()), y_offsets.max()).astype(int)
        self._is_cell_present = look.maze.grid.present
        self._paint_border()

    def _paint_border(self) -> None:
        """Paint what lies round the cells: solid ground, or the outer wall."""
        canvas, box = self._canvas, self._box
        if self._stencil.geometry.blocks:
            canvas.paste(box.slices, canvas.palette["block"])
        else:
            canvas.stamp(self._stencil.border, box.x, box.y, self._look.wall_ink)

    def paint(self, moment: Moment) -> None:
        """Bring the cells from the moment that they show to this one."""
        paintwork = self._look.paintwork(moment)
        paintwork = paintwork._replace(
            layers=[self._completed(layer) for layer in paintwork.layers]
        )
        cells = np.flatnonzero(self._changed(paintwork) & self._is_cell_present)
        self._shown_paintwork = paintwork
        is_circle = self._stencil.geometry.hub is not None
        if paintwork.numbers is None:
            self._paint_cells(paintwork, cells)
        elif not is_circle:
            self._paint_cells(paintwork, cells)
            self._write_numbers(moment, cells)
        elif len(cells) > 0:  # on a circle, a number may reach into cells that have not changed
            self._paint_and_rewrite_all_numbers(paintwork, moment, cells)

    def _completed(self, layer: Layer) -> Layer:
        """Return a layer of walls with their posts, and any other layer as it is."""
        if layer.parts != "wall":
            return layer
        if layer.masks is not self._walls:
            self._walls = layer.masks
            self._walls_with_posts = with_posts(self._stencil.geometry, layer.masks)
        return layer._replace(masks=self._walls_with_posts)

    def _changed(self, paintwork: Paintwork) -> Array:
        """Return whether each cell looks different from what is shown. At first, all do."""
        shown = self._shown_paintwork
        if shown is None:
            return np.ones(len(paintwork.fill), bool)
        changed: Array = paintwork.fill != shown.fill
        for layer, shown_layer in zip(paintwork.layers, shown.layers, strict=True):
            if layer.masks is not shown_layer.masks:  # the same array needs no comparing
                changed |= layer.masks != shown_layer.masks
            if layer.ink != shown_layer.ink:  # then every cell with a stroke of it changes
                changed |= layer.masks != 0
        if paintwork.numbers is not None and shown.numbers is not None:
            # By [cell, number]. This is ==, except that NaN, for no number, equals NaN.
            is_same_number = np.isclose(
                paintwork.numbers, shown.numbers, rtol=0, atol=0, equal_nan=True
            )
            changed |= ~is_same_number.all(axis=1)
        return changed

    def _paint_and_rewrite_all_numbers(
        self, paintwork: Paintwork, moment: Moment, cells: Array
    ) -> None:
        """Paint the cells and rewrite all numbers, which on a circle may reach out of a cell."""
        area = self._box.slices
        if self._pixels_without_numbers is not None:
            self._canvas.paste(area, self._pixels_without_numbers)
        self._paint_cells(paintwork, cells)
        self._pixels_without_numbers = self._canvas.pixels[area].copy()
        self._write_numbers(moment, np.flatnonzero(self._is_cell_present))

    def _write_numbers(self, moment: Moment, cells: Array) -> None:
        """Write the numbers of these cells."""
        for shape in self._look.writing(self._on_canvas, moment, cells):
            self._canvas.draw(shape)

    def _paint_cells(self, paintwork: Paintwork, cells: Array) -> None:
        """Paint these cells, a batch at a time."""
        batch_size = self._stencil.cells_at_once
        for first in range(0, len(cells), batch_size):
            batch = cells[first : first + batch_size]
            self._set_pixels(batch, self._colours(paintwork, batch))

    def _colours(self, paintwork: Paintwork, cells: Array) -> Array:
        """Return the palette index of each pixel of these cells, by [cell, pixel].

        A cell starts in its fill colour, and each layer's ink is blended over that in turn.
        """
        colours = paintwork.fill[cells, None].repeat(self._offsets.shape[1], axis=1)
        for parts, ink, all_masks in paintwork.layers:
            masks = all_masks[cells]
            rows = masks.nonzero()[0]  # those of the cells in which this layer draws
            if len(rows) > 0:
                quarters = self._stencil.quarters(parts, cells[rows], masks[rows])
                # `quarters` says how much of each pixel the strokes cover, from 0 to 4. The next
                # lines look up `blend[coverage, colour]`, which is quicker by its flat index.
                entries = quarters.astype(np.uint16) * _BLEND_ENTRIES_PER_QUARTER + colours[rows]
                colours[rows] = self._canvas.palette.blend(ink).take(entries)
        return colours

    def _set_pixels(self, cells: Array, colours: Array) -> None:
        """Set the cells' pixels to the colours, and mark their rows of the canvas as touched.

        `colours` is by [cell, pixel].
        """
        pixels = self._anchors[cells, None] + self._stencil.per_cell(self._offsets, cells)
        self._canvas.pixels.ravel()[pixels] = colours
        rows = self._anchors[cells, None] // self._row_length + self._row_offsets
        self._canvas.touched.put(rows, True, mode="clip")  # a row may lie off the canvas

    def _flat_indices(self, points: Array) -> Array:
        """Return the index of each point in the flattened canvas."""
        rows = np.floor(points.imag).astype(np.intp)
        columns = np.floor(points.real).astype(np.intp)
        return np.asarray(rows * self._row_length + columns)
