"""The cells of a maze as vectors, from the look that its pixels are painted from.

A contour is a path of lines and arcs. Points are complex numbers, x + iy. A layer has a mask for
each cell, with a bit for each stroke to draw in it.
"""

from collections.abc import Iterator

import numpy as np

from mazerender.arrays import Array, distinct
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import Look
from mazerender.frames.mazes.parts import Layer, drawn_strokes
from mazerender.frames.vectors import Contours
from mazerender.timeline.pace import Moment

_DOT_LENGTH = 0.02  # pixels; some viewers draw nothing for a stroke without a length
_DECIMALS = 2


def contours(look: Look, geometry: Geometry, moment: Moment, cells: Array) -> Iterator[Contours]:
    """Yield these cells in each of their colours, and then the strokes of each layer."""
    paintwork = look.paintwork(moment)
    fill = paintwork.fill[cells]
    for ink in distinct(fill):
        yield _filled(geometry, cells[fill == ink], ink)
    for layer in paintwork.layers:
        if layer.masks[cells].any():
            yield _stroked(geometry, layer, cells)


def _filled(geometry: Geometry, cells: Array, ink: int) -> Contours:
    """Return the outlines of the cells, to be filled with one ink."""
    starts, ends = geometry.sides(cells)  # by [cell, side], with NaN for a side that a cell lacks
    exists = ~np.isnan(starts)
    starts, ends = starts[exists], ends[exists]
    _, side_numbers = np.nonzero(exists)  # [[T, T, F], [T, T, T]] gives [0, 1, 0, 1, 2]
    begins_a_cell = side_numbers == 0
    radii = geometry.radii(starts, ends).round(_DECIMALS)
    return Contours(starts, ends, radii, opens=begins_a_cell, ink=ink)


def _stroked(geometry: Geometry, layer: Layer, cells: Array) -> Contours:
    """Return the strokes of a layer, each as a line or an arc of its own."""
    (starts, ends, width, square, _), is_drawn = drawn_strokes(geometry, layer, cells)
    starts, ends = starts[is_drawn], ends[is_drawn]
    radii = geometry.radii(starts, ends).round(_DECIMALS)
    ends = np.where(starts == ends, ends + _DOT_LENGTH, ends)
    opens = np.ones(len(starts), bool)  # each begins a new path
    return Contours(starts, ends, radii, opens, layer.ink, width, square)
