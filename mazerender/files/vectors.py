"""A drawing as vectors, from the scene that its pixels are drawn from. SVG and PDF write these."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.drawing import Drawing
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import strokes
from mazerender.frames.mazes.playback import Layer
from mazerender.frames.scene import View
from mazerender.frames.shapes import Box, Outline, Rectangle, Shape, Text, moved


class Lines(NamedTuple):
    """Lines and arcs from each start to its end. The pen is lifted before those that `opens`."""

    starts: Array
    ends: Array
    radii: Array  # negative for an arc that runs anticlockwise, and zero for a straight line
    opens: Array
    ink: int
    width: float = 0  # without one, what they enclose is filled
    square: bool = False  # ends, in place of round ones


class Pixels(NamedTuple):
    box: Box
    image: Image.Image


Vector: TypeAlias = Shape | Lines | Pixels


def vectors(drawing: Drawing) -> Iterator[Vector]:
    """From the bottom up."""
    scene, palette = drawing.scene, drawing.style.palette
    yield Rectangle(Box(0, 0, *drawing.size), palette["background"])
    for shape in (
        *scene.fixed,
        *(shape for source in scene.live for shape in source(drawing.frame)),
    ):
        if not isinstance(shape, Text) or shape.text:
            yield shape
    if scene.logo and palette.logo:
        yield Pixels(scene.logo, palette.logo)
    if drawing.too_fine_for_vectors:
        image = drawing.image()
        for box, *_ in scene.views:
            yield Pixels(box, image.crop((box.x, box.y, box.right, box.bottom)))
        return
    for view in scene.views:
        yield from _maze(view, drawing.frame)


def _maze(view: View, frame: int) -> Iterator[Vector]:
    box, geometry, playback, moment = view.box, view.geometry, view.playback, view.moment(frame)
    look, present = playback.look(geometry, moment), geometry.grid.present
    if geometry.blocks:
        yield Outline(box, playback.palette["block"], 0, geometry.wall // 2 * 2 + 2)
    inks = np.flatnonzero(np.bincount(look.fill[present])).tolist()
    fills = [_fill(geometry, np.flatnonzero(present & (look.fill == ink)), ink) for ink in inks]
    origin = complex(box.x, box.y)
    for lines in (*fills, *(_layer(geometry, layer) for layer in look.layers if layer.masks.any())):
        yield lines._replace(starts=lines.starts + origin, ends=lines.ends + origin)
    writing = (
        playback.writing(geometry, look, np.flatnonzero(present))
        if look.numbers is not None
        else ()
    )
    for shape in (*writing, *playback.sprites(geometry, moment)):
        yield moved(shape, box.x, box.y)


def _radii(geometry: Geometry, starts: Array, ends: Array) -> Array:
    hub = geometry.hub or 0
    turn = np.sign(((ends - hub) * np.conj(starts - hub)).imag)
    return np.asarray((abs(starts - hub) * turn * geometry.is_arc(starts, ends)).round(2))


def _fill(geometry: Geometry, cells: Array, ink: int) -> Lines:
    starts, ends = geometry.sides(cells)
    real = ~np.isnan(starts)
    starts, ends = starts[real], ends[real]
    return Lines(starts, ends, _radii(geometry, starts, ends), np.nonzero(real)[1] == 0, ink)


def _layer(geometry: Geometry, layer: Layer) -> Lines:
    cells = np.flatnonzero(layer.masks * geometry.grid.present)
    starts, ends, width, square = strokes(geometry, layer.parts, cells)
    switched_on = layer.masks[cells, None].astype(int) >> np.arange(starts.shape[1]) & 1 > 0
    drawn = switched_on & ~np.isnan(starts + ends)
    if layer.parts == "wall":  # round ends make the posts
        drawn &= starts != ends
    starts, ends = starts[drawn], ends[drawn]
    if layer.parts in ("wall", "grid"):  # two cells share each, which is drawn once
        _, once = np.unique((starts + ends).round(2), return_index=True)
        starts, ends = starts[once], ends[once]
    radii = _radii(geometry, starts, ends)
    ends = np.where(starts == ends, ends + 0.02, ends)  # some viewers draw no dot without a length
    return Lines(starts, ends, radii, np.ones(len(starts), bool), layer.ink, width, square)
