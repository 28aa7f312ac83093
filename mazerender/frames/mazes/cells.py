"""Painting a maze cell by cell: only those whose look has changed."""

import math

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.mazes.playback import Look, Playback
from mazerender.frames.mazes.stencil import Stencil
from mazerender.frames.shapes import Box, moved
from mazerender.timeline.pace import Moment


class CellPainter:
    def __init__(self, canvas: Canvas, box: Box, stencil: Stencil, playback: Playback) -> None:
        self._canvas, self._box, self._stencil, self._playback = canvas, box, stencil, playback
        self._shown: Look | None = None
        stride = canvas.pixels.shape[1]

        def flat(points: Array) -> Array:
            return np.asarray(
                np.floor(points.imag, dtype=float) * stride + np.floor(points.real), np.intp
            )

        self._unwritten: Array | None = None
        self._anchors = flat(stencil.anchors) + box.y * stride + box.x
        self._offsets = flat(stencil.offsets)
        self._rows = np.arange(
            math.floor(stencil.offsets.imag.min()), stencil.offsets.imag.max()
        ).astype(int)
        if stencil.geometry.blocks:
            canvas.pixels[box.slices] = canvas.palette["block"]
        else:
            canvas.stamp(stencil.border, box.x, box.y, playback.wall_ink(stencil.geometry))

    def show(self, moment: Moment) -> None:
        geometry, at_once = self._stencil.geometry, self._stencil.cells_at_once
        look = self._playback.look(geometry, moment)
        cells = np.flatnonzero(self._changed(look) & geometry.grid.present)
        # On a circle a number may reach out of its narrow cell, so all are lifted and rewritten.
        rewrites = look.numbers is not None and geometry.hub is not None and len(cells) > 0
        if rewrites and self._unwritten is not None:
            self._canvas.paste(self._box.slices, self._unwritten)
        for first in range(0, len(cells), at_once):
            self._paint(look, cells[first : first + at_once])
        if rewrites:
            self._unwritten = self._canvas.pixels[self._box.slices].copy()
            cells = np.flatnonzero(geometry.grid.present)
        if look.numbers is not None:
            for shape in self._playback.writing(geometry, look, cells):
                self._canvas.draw(moved(shape, self._box.x, self._box.y))
        self._shown = look

    def _changed(self, look: Look) -> Array:
        if self._shown is None:
            return np.ones(len(look.fill), bool)
        changed: Array = look.fill != self._shown.fill
        for layer, before in zip(look.layers, self._shown.layers, strict=True):
            if layer.masks is not before.masks:
                changed |= layer.masks != before.masks
            if layer.ink != before.ink:
                changed |= layer.masks != 0
        if look.numbers is not None and self._shown.numbers is not None:
            same = np.isclose(look.numbers, self._shown.numbers, rtol=0, atol=0, equal_nan=True)
            changed |= ~same.all(axis=1)
        return changed

    def _paint(self, look: Look, cells: Array) -> None:
        stencil = self._stencil
        colours = look.fill[cells, None].repeat(self._offsets.shape[1], axis=1)
        for parts, ink, masks in look.layers:
            masks = masks[cells]
            rows = masks.nonzero()[0]
            if len(rows):
                quarters = stencil.quarters(parts, cells[rows], masks[rows])
                entry = (quarters.astype(np.uint16) << 9) + colours[rows]
                colours[rows] = self._canvas.palette.blend(ink).take(entry)
        pixels = self._anchors[cells, None] + stencil.per_cell(self._offsets, cells)
        self._canvas.pixels.ravel()[pixels] = colours
        rows = self._anchors[cells, None] // self._canvas.pixels.shape[1] + self._rows
        self._canvas.touched.put(rows, True, mode="clip")
