"""The route of a maze whose cells are too small to hold it: a bold line that is laid over them."""

import math

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.coverage import pixel_centres
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.shapes import Box

PITCH_FOR_ROUTE = 6  # finer cells cannot hold a bold one

# The route's width is in pixels, and grows in a picture that is larger than `_USUAL_SIDE_PIXELS`.
_THICK_WIDTH, _THIN_WIDTH = 4.6, 2.2
_USUAL_SIDE_PIXELS = 900
_LONG_ROUTE_RATIO = 8  # times the maze's width and height together


class BoldRoute:
    """It draws a route on the maze in `box`, and can take it off again."""

    def __init__(self, canvas: Canvas, box: Box, geometry: Geometry, route: Array) -> None:
        self._canvas = canvas
        self._box = box
        appears_at = _route_picture(geometry, route)
        y, x = np.nonzero(appears_at <= 1)  # pixels off the route have infinity
        in_order = np.argsort(appears_at[y, x], kind="stable")
        self._shares = appears_at[y, x][in_order]
        self._pixels = ((y + box.y) * canvas.pixels.shape[1] + x + box.x)[in_order]
        self._under = np.empty(0, np.uint8)

    def lift(self) -> None:
        """Put back what lay under the route."""
        self._set_first_pixels(self._under)
        self._under = self._under[:0]

    def draw(self, share: float) -> None:
        """Draw so much of the route, back from the goal."""
        count = self._shares.searchsorted(share, "right")
        self._under = self._canvas.pixels.take(self._pixels[:count])
        self._set_first_pixels(np.full(count, self._canvas.palette["route"], np.uint8))

    def _set_first_pixels(self, inks: Array) -> None:
        if len(inks) > 0:
            self._canvas.pixels.put(self._pixels[: len(inks)], inks)
            self._canvas.touched[self._box.y : self._box.bottom] = True


def _route_picture(geometry: Geometry, route: Array) -> Array:
    """Return by pixel the share of the route that has grown when it first covers that pixel.

    The route grows back from the goal, drawn with a round brush. Pixels off it get infinity.
    """
    points, shares = _points_along(geometry, route[::-1])
    picture = np.full((geometry.height, geometry.width), np.inf)
    for offset in _brush(geometry, len(route)):
        brushed = points + offset
        x = brushed.real.astype(int).clip(0, geometry.width - 1)
        y = brushed.imag.astype(int).clip(0, geometry.height - 1)
        np.minimum.at(picture, (y, x), shares)
    return picture


def _points_along(geometry: Geometry, cells: Array) -> tuple[Array, Array]:
    """Return evenly spaced points along a route, and the share of the route up to each point."""
    points_per_cell = max(1, geometry.pitch)  # so that no pixel and no cell is left out
    count = math.ceil(len(cells) * points_per_cell)
    moves_made = np.linspace(0, len(cells) - 1, count)
    centres = geometry.drawn_centres(cells)
    # `interp` fills in between the centres: 1.5 moves end halfway from centres[1] to centres[2].
    points = np.interp(moves_made, np.arange(len(cells)), centres)
    shares = (moves_made + 1) / len(cells)  # counted in cells, and the first needs no move
    return points, shares


def bold_width(geometry: Geometry, route_cells: int) -> float:
    """Return the route's width in pixels. A long route is thin, or it would hide the maze."""
    relative_length = route_cells * geometry.pitch / (geometry.width + geometry.height)
    return _THICK_WIDTH if relative_length < _LONG_ROUTE_RATIO else _THIN_WIDTH


def _brush(geometry: Geometry, route_cells: int) -> Array:
    """Return the pixels of the dot that draws the route, as offsets from its centre."""
    scale = max(1, min(geometry.size) / _USUAL_SIDE_PIXELS)
    radius = scale * bold_width(geometry, route_cells) / 2
    offsets = pixel_centres(math.ceil(radius) + 1)
    is_in_dot = abs(offsets) < radius
    return np.asarray(offsets[is_in_dot])
