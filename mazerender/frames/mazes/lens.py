"""A lens: a geometry that is another one magnified by any amount, and moved."""

import math

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.mazes.geometry import Geometry, wall_in_proportion
from mazerender.frames.shapes import Box
from mazerender.frames.view import Window

_BLOCK = 4  # pixels; a block of this side whose corners have one colour is taken to have no other


class Lens(Geometry):
    """It shows a window of the `whole` geometry in a box. Its points are those of the canvas."""

    def __init__(self, whole: Geometry, window: Window, box: Box) -> None:
        self._whole = whole
        self._zoom = window.zoom
        self._shift = box.middle - window.centre * window.zoom
        self.box = box
        self.label_reach = whole.label_reach
        super().__init__(whole.grid, whole.pitch * window.zoom, whole.blocks)
        self.wall = _zoomed_wall(whole, window.zoom)
        if whole.hub is not None:
            self.hub = whole.hub * self._zoom + self._shift

    @property
    def extent(self) -> tuple[float, float]:
        across, down = self._whole.extent
        return across * self._zoom, down * self._zoom

    def centres(self, cells: Array) -> Array:
        return np.asarray(self._whole.centres(cells) * self._zoom + self._shift)

    def drawn_centres(self, cells: Array) -> Array:
        return self.centres(cells)

    def sides(self, cells: Array) -> tuple[Array, Array]:
        starts, ends = self._whole.sides(cells)
        return starts * self._zoom + self._shift, ends * self._zoom + self._shift

    def locate(self, x: Array, y: Array) -> Array:
        shift, zoom = self._shift, self._zoom
        return self._whole.locate((x - shift.real) / zoom, (y - shift.imag) / zoom)

    def crisp(self, width: float) -> float:
        return max(1, round(width))

    def cells_in_view(self) -> Array:
        """Return the cells that lie in the box or touch it, in rising order."""
        spacing = self.pitch / 2  # so that no cell is missed
        near = self.box.inset(-math.ceil(self.pitch))
        x = np.arange(near.x, near.right, spacing, dtype=np.float32)
        y = np.arange(near.y, near.bottom, spacing, dtype=np.float32)
        is_met = np.zeros(self.grid.count + 1, bool)  # the last entry takes -1, for no cell
        is_met[self.locate(x, y[:, None])] = True
        return np.flatnonzero(is_met[:-1] & self.grid.present)

    def picture_of(self, fill: Array, ground: int) -> Array:
        """Return the box's pixels by [y, x], each in the colour that `fill` has for its cell."""
        inks = np.append(np.where(self.grid.present, fill, ground), ground).astype(np.uint8)
        if self.grid.is_square:
            return self._picture_by_rows(inks)
        return self._picture_by_blocks(inks)

    def _picture_by_rows(self, inks: Array) -> Array:
        """Work out one row of pixels for each row of square cells, and repeat it."""
        box = self.box
        x = np.arange(box.x, box.right, dtype=np.float32) + 0.5
        y = np.arange(box.y, box.bottom, dtype=np.float32) + 0.5
        in_first_column = np.float32(self.centre(0).real)
        first_cells = self.locate(np.full(len(y), in_first_column), y)
        _, first_of_each, row_of_pixel = np.unique(first_cells, True, True)
        rows = inks.take(self.locate(x, y[first_of_each, None]))
        return np.asarray(rows[row_of_pixel])

    def _picture_by_blocks(self, inks: Array) -> Array:
        """Find the colours at the corners of small blocks. Look into those where they differ."""
        box = self.box
        x = np.arange(box.x, box.right + _BLOCK, _BLOCK, dtype=np.float32)
        y = np.arange(box.y, box.bottom + _BLOCK, _BLOCK, dtype=np.float32)
        corners = inks.take(self.locate(x, y[:, None]))
        top_left = corners[:-1, :-1]
        is_mixed = top_left != corners[:-1, 1:]
        is_mixed |= top_left != corners[1:, :-1]
        is_mixed |= top_left != corners[1:, 1:]
        picture = top_left.repeat(_BLOCK, axis=1).repeat(_BLOCK, axis=0)
        rows, columns = np.nonzero(is_mixed)
        within = np.arange(_BLOCK, dtype=np.float32) + 0.5
        cells = self.locate(x[columns, None, None] + within, y[rows, None, None] + within[:, None])
        blocks = picture.reshape(len(y) - 1, _BLOCK, len(x) - 1, _BLOCK)  # the same memory
        blocks[rows, :, columns, :] = inks.take(cells)
        return picture[: box.height, : box.width]


def _zoomed_wall(whole: Geometry, zoom: float) -> float:
    """Return a thickness that changes smoothly with the zoom, and ends as the whole maze's."""
    rounding = whole.wall / wall_in_proportion(whole.pitch)  # of its walls, to whole pixels
    nearness_to_whole = max(0, 2 - zoom)
    return float(wall_in_proportion(whole.pitch * zoom) * rounding**nearness_to_whole)


def placed(whole: Geometry, box: Box) -> Lens:
    """Return a geometry that is only moved, to a box of its own size."""
    return Lens(whole, Window(complex(*whole.size) / 2), box)
