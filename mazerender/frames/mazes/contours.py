"""The cells of a maze as vectors, from the look that its pixels are painted from."""

from collections.abc import Iterator

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import Layer, Look
from mazerender.frames.mazes.parts import strokes
from mazerender.frames.shapes import Box, Outline
from mazerender.frames.vectors import Contours, Vector
from mazerender.maze.graph import flags
from mazerender.timeline.pace import Moment


def contours(look: Look, moment: Moment, box: Box) -> Iterator[Vector]:
    """Yield the cells, what is drawn in them and what is written in them, from the bottom up."""
    geometry = look.geometry
    paintwork = look.paintwork(moment)
    cells = np.flatnonzero(geometry.grid.present)
    if geometry.blocks:
        yield Outline(box, look.palette["block"], 0, geometry.wall // 2 * 2 + 2)
    fill = paintwork.fill[cells]
    inks = np.flatnonzero(np.bincount(fill)).tolist()
    parts = [_filled(geometry, cells[fill == ink], ink) for ink in inks]
    parts += [_stroked(geometry, layer) for layer in paintwork.layers if layer.masks.any()]
    for part in parts:
        yield part._replace(starts=part.starts + box.corner, ends=part.ends + box.corner)
    if paintwork.numbers is not None:
        yield from look.writing(paintwork, cells, box)


def _filled(geometry: Geometry, cells: Array, ink: int) -> Contours:
    starts, ends = geometry.sides(cells)
    exists = ~np.isnan(starts)
    _, sides = np.nonzero(exists)
    starts, ends = starts[exists], ends[exists]
    return Contours(starts, ends, _radii(geometry, starts, ends), opens=sides == 0, ink=ink)


def _stroked(geometry: Geometry, layer: Layer) -> Contours:
    cells = np.flatnonzero(layer.masks * geometry.grid.present)
    starts, ends, width, square = strokes(geometry, layer.parts, cells)
    drawn = flags(layer.masks[cells], starts.shape[1]) & ~np.isnan(starts + ends)
    if layer.parts == "wall":  # round ends make the posts
        drawn &= starts != ends
    starts, ends = starts[drawn], ends[drawn]
    if layer.parts in ("wall", "grid"):  # two cells share each, which is drawn once
        _, once = np.unique((starts + ends).round(2), return_index=True)
        starts, ends = starts[once], ends[once]
    radii = _radii(geometry, starts, ends)
    ends = np.where(starts == ends, ends + 0.02, ends)  # some viewers draw no dot without a length
    return Contours(starts, ends, radii, np.ones(len(starts), bool), layer.ink, width, square)


def _radii(geometry: Geometry, starts: Array, ends: Array) -> Array:
    """Return the radius of each side that is an arc, negative if it runs anticlockwise; else 0."""
    hub = geometry.hub or 0
    direction = np.sign(((ends - hub) * np.conj(starts - hub)).imag)
    return np.asarray((abs(starts - hub) * direction * geometry.is_arc(starts, ends)).round(2))
