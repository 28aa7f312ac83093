"""The cells of a maze as vectors, from the look that its pixels are painted from.

A contour is a path of lines and arcs. Points are complex numbers, x + iy. A layer has a mask for
each cell, with a bit for each stroke to draw in it.
"""

from collections.abc import Iterator

import numpy as np

from mazerender.arrays import Array, flags
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import Layer, Look, Paintwork
from mazerender.frames.mazes.parts import Strokes, strokes
from mazerender.frames.shapes import Box, Outline
from mazerender.frames.vectors import Contours, Vector
from mazerender.timeline.pace import Moment

_DOT_LENGTH = 0.02  # pixels; some viewers draw nothing for a stroke without a length
_DECIMALS = 2


def contours(look: Look, moment: Moment, box: Box) -> Iterator[Vector]:
    """Yield the cells, what is drawn in them and what is written in them, from the bottom up."""
    geometry = look.geometry
    paintwork = look.paintwork(moment)
    cells = np.flatnonzero(geometry.grid.present)
    if geometry.blocks:  # a maze of solid cells has a solid border
        thickness = geometry.wall // 2 * 2 + 2  # the next even number above the wall's
        yield Outline(box, look.palette["block"], 0, thickness)
    for paths in _fills_and_strokes(geometry, paintwork, cells):
        yield paths._replace(starts=paths.starts + box.corner, ends=paths.ends + box.corner)
    if paintwork.numbers is not None:
        yield from look.writing(paintwork, cells, box)


def _fills_and_strokes(
    geometry: Geometry, paintwork: Paintwork, cells: Array
) -> Iterator[Contours]:
    """Yield the cells of each colour, and then the strokes of each layer that has any."""
    fill = paintwork.fill[cells]
    inks_in_use = np.flatnonzero(np.bincount(fill))  # [5, 2, 5] gives [2, 5]
    for ink in inks_in_use.tolist():
        yield _filled(geometry, cells[fill == ink], ink)
    for layer in paintwork.layers:
        if layer.masks.any():
            yield _stroked(geometry, layer)


def _filled(geometry: Geometry, cells: Array, ink: int) -> Contours:
    """Return the outlines of the cells, to be filled with one ink."""
    starts, ends = geometry.sides(cells)  # by [cell, side], with NaN for a side that a cell lacks
    exists = ~np.isnan(starts)
    starts, ends = starts[exists], ends[exists]
    _, side_numbers = np.nonzero(exists)  # [[T, T, F], [T, T, T]] gives [0, 1, 0, 1, 2]
    begins_a_cell = side_numbers == 0
    return Contours(starts, ends, _radii(geometry, starts, ends), opens=begins_a_cell, ink=ink)


def _stroked(geometry: Geometry, layer: Layer) -> Contours:
    """Return the strokes of a layer, each as a line or an arc of its own."""
    starts, ends, width, square = _strokes_switched_on(geometry, layer)
    if layer.parts in ("wall", "grid"):  # two cells share each of these
        starts, ends = _without_repeats(starts, ends)
    radii = _radii(geometry, starts, ends)
    ends = np.where(starts == ends, ends + _DOT_LENGTH, ends)  # some viewers skip a bare point
    opens = np.ones(len(starts), bool)  # each begins a new path
    return Contours(starts, ends, radii, opens, layer.ink, width, square)


def _strokes_switched_on(geometry: Geometry, layer: Layer) -> Strokes:
    """Return the strokes that the layer's masks ask for, in one flat list."""
    cells = np.flatnonzero(layer.masks * geometry.grid.present)  # present, with any bit set
    # The arrays below are by [cell, stroke]. A stroke that a cell lacks is NaN.
    starts, ends, width, square = strokes(geometry, layer.parts, cells)
    is_in_mask = flags(layer.masks[cells], starts.shape[1])
    exists = ~np.isnan(starts + ends)
    is_drawn = is_in_mask & exists
    if layer.parts == "wall":  # the walls' round ends make the corner dots, so those go
        is_drawn &= starts != ends
    return Strokes(starts[is_drawn], ends[is_drawn], width, square)


def _without_repeats(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Return each stroke once. Two are the same if their middles are, whichever way they run."""
    twice_the_middles = (starts + ends).round(_DECIMALS)
    _, firsts = np.unique(twice_the_middles, return_index=True)
    return starts[firsts], ends[firsts]


def _radii(geometry: Geometry, starts: Array, ends: Array) -> Array:
    """Return the radius of each side that is an arc, negative if it runs anticlockwise; else 0."""
    hub = geometry.hub or 0  # the middle of a circular maze; other mazes have no arcs
    to_start = starts - hub
    to_end = ends - hub
    cross_product = (to_end * np.conj(to_start)).imag  # it is positive for a clockwise turn
    signed_radii = abs(to_start) * np.sign(cross_product)
    radii = signed_radii * geometry.is_arc(starts, ends)  # False counts as 0
    return np.asarray(radii.round(_DECIMALS))
