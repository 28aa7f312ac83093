"""Painting a maze cell by cell: only those whose look has changed."""

import math

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.mazes.looks.look import Look, Paintwork
from mazerender.frames.mazes.stencil import Stencil
from mazerender.frames.palette import LEVELS
from mazerender.frames.shapes import Box
from mazerender.timeline.pace import Moment

_QUARTER = LEVELS // 4 * 256  # how far a quarter of coverage leads into a table of blends


class CellPainter:
    """Pixels are named by their index in the flattened canvas, so that one assignment sets many."""

    def __init__(self, canvas: Canvas, box: Box, stencil: Stencil, look: Look) -> None:
        self._canvas = canvas
        self._box = box
        self._stencil = stencil
        self._look = look
        self._shown: Paintwork | None = None
        self._unwritten: Array | None = None
        self._stride = canvas.pixels.shape[1]
        self._anchors = self._flat(stencil.anchors + box.corner)
        self._offsets = self._flat(stencil.offsets)
        down = stencil.offsets.imag
        self._rows = np.arange(math.floor(down.min()), down.max()).astype(int)  # from an anchor's
        on_canvas = box.overlap(canvas.box)
        part = on_canvas.moved(-box.x, -box.y)
        self._is_cut = on_canvas != box
        self._visible = stencil.cells_in(part) if self._is_cut else look.maze.grid.present
        if stencil.geometry.blocks:
            canvas.paste(box.slices, canvas.palette["block"])
        else:
            canvas.stamp(stencil.border(part), on_canvas.x, on_canvas.y, look.wall_ink)

    def paint(self, moment: Moment) -> None:
        paintwork = self._look.paintwork(moment)
        cells = np.flatnonzero(self._changed(paintwork) & self._visible)
        self._shown = paintwork
        if paintwork.numbers is None:
            self._paint(paintwork, cells)
        elif self._stencil.geometry.hub is None:
            self._paint(paintwork, cells)
            self._write(paintwork, cells)
        elif len(cells):
            self._paint_under_writing(paintwork, cells)

    def _changed(self, paintwork: Paintwork) -> Array:
        shown = self._shown
        if shown is None:
            return np.ones(len(paintwork.fill), bool)
        changed: Array = paintwork.fill != shown.fill
        for layer, before in zip(paintwork.layers, shown.layers, strict=True):
            if layer.masks is not before.masks:
                changed |= layer.masks != before.masks
            if layer.ink != before.ink:
                changed |= layer.masks != 0
        if paintwork.numbers is not None and shown.numbers is not None:
            same = np.isclose(paintwork.numbers, shown.numbers, rtol=0, atol=0, equal_nan=True)
            changed |= ~same.all(axis=1)
        return changed

    def _paint_under_writing(self, paintwork: Paintwork, cells: Array) -> None:
        """On a circle a number may reach out of its cell, so all are lifted and written again."""
        area = self._box.slices
        if self._unwritten is not None:
            self._canvas.paste(area, self._unwritten)
        self._paint(paintwork, cells)
        self._unwritten = self._canvas.pixels[area].copy()
        self._write(paintwork, np.flatnonzero(self._visible))

    def _write(self, paintwork: Paintwork, cells: Array) -> None:
        for shape in self._look.writing(paintwork, cells, self._box):
            self._canvas.draw(shape)

    def _paint(self, paintwork: Paintwork, cells: Array) -> None:
        at_once = self._stencil.cells_at_once
        for first in range(0, len(cells), at_once):
            some = cells[first : first + at_once]
            self._put(some, self._colours(paintwork, some))

    def _colours(self, paintwork: Paintwork, cells: Array) -> Array:
        """Return a row for each cell, with the colour of each of its pixels."""
        colours = paintwork.fill[cells, None].repeat(self._offsets.shape[1], axis=1)
        for parts, ink, all_masks in paintwork.layers:
            masks = all_masks[cells]
            (rows,) = masks.nonzero()
            if len(rows):
                quarters = self._stencil.quarters(parts, cells[rows], masks[rows])
                entries = quarters.astype(np.uint16) * _QUARTER + colours[rows]
                colours[rows] = self._canvas.palette.blend(ink).take(entries)
        return colours

    def _put(self, cells: Array, colours: Array) -> None:
        pixels = self._anchors[cells, None] + self._stencil.per_cell(self._offsets, cells)
        if self._is_cut:
            on_canvas = self._on_canvas(cells)
            pixels, colours = pixels[on_canvas], colours[on_canvas]
        self._canvas.pixels.ravel()[pixels] = colours
        rows = self._anchors[cells, None] // self._stride + self._rows
        self._canvas.touched.put(rows, True, mode="clip")

    def _on_canvas(self, cells: Array) -> Array:
        """Return whether each pixel of each cell is on the canvas."""
        points = self._stencil.pixels_of(cells) + self._box.corner
        width, height = self._canvas.size
        x, y = points.real, points.imag
        return np.asarray((x >= 0) & (x < width) & (y >= 0) & (y < height))

    def _flat(self, points: Array) -> Array:
        rows = np.floor(points.imag).astype(np.intp)
        columns = np.floor(points.real).astype(np.intp)
        return np.asarray(rows * self._stride + columns)
