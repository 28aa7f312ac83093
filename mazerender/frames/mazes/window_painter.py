"""Painting the part of a maze that a window shows, at any zoom.

Nothing is kept from one window to the next, and only the cells in view are drawn. They are drawn
on a canvas of their own, with a margin for all that reaches out, and the middle is copied.
"""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from mazerender.arrays import Array, are_within, bits, groups_and_places
from mazerender.frames.canvas import Canvas
from mazerender.frames.mazes.bold_route import PITCH_FOR_ROUTE, bold_width
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.lens import Lens
from mazerender.frames.mazes.looks.look import Look
from mazerender.frames.mazes.parts import Layer, drawn_strokes
from mazerender.frames.mazes.pins import PinShapes, pointer_on
from mazerender.frames.shapes import Box
from mazerender.frames.strokes import Strokes, draw_equal_strokes, draw_strokes
from mazerender.frames.view import Window
from mazerender.timeline.pace import Moment

_MARGIN_CELLS = 4  # a cell of a circle can be two long, and those next to the window are drawn too
_MARGIN_PIXELS = 16
_ARC_TOLERANCE = 0.2  # pixels by which a chord may miss its arc


class WindowPainter:
    """It paints windows of the `whole` geometry into `box`, none closer than `closest`.

    `look_for` picks a window's look, and `ground` is the colour round the maze.
    """

    def __init__(
        self,
        canvas: Canvas,
        box: Box,
        whole: Geometry,
        look_for: Callable[[Window], Look],
        closest: Window,
        ground: int,
    ) -> None:
        self._canvas = canvas
        self._box = box
        self._whole = whole
        self._look_for = look_for
        self._ground = ground
        margin = math.ceil(_MARGIN_CELLS * whole.pitch * closest.zoom) + _MARGIN_PIXELS
        self._scratch = Canvas(box.inset(-margin).extent, canvas.palette, canvas.typesetter)
        self._box_on_scratch = Box(margin, margin, *box.extent)
        self._window: Window | None = None
        self._moment_of_cells: Moment | None = None

    def paint(self, moment: Moment, window: Window) -> None:
        """Paint the cells and their pins."""
        look = self._look_for(window)
        if window != self._window:
            self._move_to(window)
        moment_of_cells = look.playback.of_cells(moment)
        if moment_of_cells != self._moment_of_cells:
            self._moment_of_cells = moment_of_cells
            self._paint_cells(look, moment)
        area = self._lens.box.slices
        markers = self._pins.of(look.pins(moment))
        if moment.pointed is not None:
            markers += pointer_on(self._lens, moment.pointed, look.style, self._lens.box)
        covered = [self._scratch.draw_on_top(marker) for marker in markers]
        self._canvas.paste(self._box.slices, self._scratch.pixels[area])
        for pin_area, under in reversed(covered):
            self._scratch.paste(pin_area, under)

    def _move_to(self, window: Window) -> None:
        self._window = window
        self._lens = Lens(self._whole, window, self._box_on_scratch)
        self._pins = PinShapes(self._lens, self._canvas.palette)
        self._cells_in_view: Array | None = None
        self._moment_of_cells = None

    def _paint_cells(self, look: Look, moment: Moment) -> None:
        lens, paintwork = self._lens, look.paintwork(moment)
        self._scratch.paste(lens.box.slices, lens.picture_of(paintwork.fill, self._ground))
        if not look.geometry.detailed:  # too fine for walls and marks
            self._draw_sparse(self._outline)
            for layer in paintwork.layers:
                if layer.parts == "route":
                    self._draw_sparse(layer)
            return
        if self._cells_in_view is None:
            self._cells_in_view = lens.cells_in_view()
        if lens.blocks:
            self._draw_sparse(self._outline)
        for layer in paintwork.layers:
            self._draw(layer, self._cells_in_view)
        for shape in look.writing(lens, moment, self._cells_in_view):
            self._scratch.draw(shape)

    @cached_property
    def _outline(self) -> Layer:
        """This layer has a wall on every side beyond which the maze ends."""
        grid = self._whole.grid
        ink = self._canvas.palette["block" if self._whole.blocks else "wall"]
        return Layer("wall", ink, bits(grid.neighbours < 0) * grid.present)

    def _draw_sparse(self, layer: Layer) -> None:
        """Draw a layer that few cells have, without finding all the cells in view."""
        cells = np.flatnonzero(layer.masks)
        near = self._lens.box.inset(-math.ceil(1.5 * self._lens.pitch))
        centres = self._lens.centres(cells) - near.corner
        self._draw(layer, cells[are_within(centres.real, centres.imag, *near.extent)])

    def _draw(self, layer: Layer, cells: Array) -> None:
        if not layer.masks[cells].any():
            return
        (starts, ends, width, square, _), is_drawn = drawn_strokes(self._lens, layer, cells)
        if layer.parts == "route" and self._lens.pitch < PITCH_FOR_ROUTE:
            width = bold_width(self._lens, route_cells=int(np.count_nonzero(layer.masks)))
        if self._lens.hub is not None:  # in a circle, no two strokes are alike
            chords = _chords(self._lens, starts[is_drawn], ends[is_drawn])
            draw_strokes(self._scratch, Strokes(*chords, width, square), layer.ink)
            return
        for part in np.flatnonzero(is_drawn.any(axis=0)):
            rows = is_drawn[:, part]
            strokes = Strokes(starts[rows, part], ends[rows, part], width, square)
            draw_equal_strokes(self._scratch, strokes, layer.ink)


def _chords(geometry: Geometry, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Return the starts and ends of the strokes, with each arc cut into straight pieces."""
    assert geometry.hub is not None
    hub, is_arc = geometry.hub, geometry.is_arc(starts, ends)
    to_starts = starts[is_arc] - hub
    angles = np.angle((ends[is_arc] - hub) / to_starts)
    # A chord over a small angle a of a circle of radius r misses it by r a² / 8.
    counts = np.ceil(abs(angles) * np.sqrt(abs(to_starts) / (8 * _ARC_TOLERANCE))).astype(int)
    arcs, places = groups_and_places(counts)
    turns = np.exp(1j * angles / counts)[arcs]  # from a piece's start to its end
    to_pieces = to_starts[arcs] * turns**places
    piece_starts = np.append(starts[~is_arc], hub + to_pieces)
    piece_ends = np.append(ends[~is_arc], hub + to_pieces * turns)
    return piece_starts, piece_ends
