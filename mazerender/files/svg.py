"""A still as vectors: the same scene that the pixels are drawn from."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.files.svg_text import Lettering, as_xml
from mazerender.frames.drawing import Drawing
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import strokes
from mazerender.frames.mazes.playback import Layer
from mazerender.frames.scene import View
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import OUTLINES, RING_HOLE, Box, Outline, Rectangle, Shape, Text
from mazerender.timeline.pace import Moment


def write_svg(drawing: Drawing, path: Path, notes: Mapping[str, str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{element}\n" for element in _document(drawing, notes))


def _document(drawing: Drawing, notes: Mapping[str, str]) -> Iterator[str]:
    (width, height), style, scene = drawing.size, drawing.style, drawing.scene
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">'
    )
    yield f"<title>{as_xml(notes['Description'])}</title>"
    yield f"<metadata>{as_xml(notes['Software'])}: {as_xml(notes['Comment'])}</metadata>"
    lettering = Lettering(style.typesetter)
    page = Rectangle(Box(0, 0, width, height), style.palette["background"])
    for shape in page, *scene.fixed, *(shape for source in scene.live for shape in source(0)):
        yield _shape(style, lettering, shape)
    if drawing.too_fine_for_vectors:
        image = drawing.image()
        yield from (_pixels(image, view.box) for view in scene.views)
    for view in () if drawing.too_fine_for_vectors else scene.views:
        yield f'<g transform="translate({view.box.x} {view.box.y})" stroke-linecap="round">'
        yield from _maze(style, lettering, view, view.moment(0))
        yield "</g>"
    yield lettering.definitions()
    yield "</svg>"


def _pixels(image: Image.Image, box: Box) -> str:
    image.crop((box.x, box.y, box.right, box.bottom)).save(data := BytesIO(), "PNG")
    source = f"data:image/png;base64,{b64encode(data.getvalue()).decode()}"
    return '<image x="{}" y="{}" width="{}" height="{}" xlink:href="{}"/>'.format(*box, source)


def _paint(style: Style, ink: int, role: str = "fill") -> str:
    *rgb, alpha = style.palette.rgba[ink].tolist()
    opacity = f' {role}-opacity="{alpha / 255:.2f}"' if alpha < 255 else ""
    return f'{role}="#{bytes(rgb).hex()}"{opacity}' if alpha else f'{role}="none"'


def _stroke(style: Style, ink: int, width: float) -> str:
    return f'fill="none" {_paint(style, ink, "stroke")} stroke-width="{width:g}"'


def _point(point: complex) -> str:
    return f"{round(point.real, 2):g} {round(point.imag, 2):g}"


def _shape(style: Style, lettering: Lettering, shape: Shape) -> str:
    paint = _paint(style, shape.ink)
    if isinstance(shape, Rectangle):
        (x, y, width, height), radius = shape.box, shape.corner
        return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>'
    if isinstance(shape, Outline):
        (x, y, width, height), line = shape.box, shape.thickness
        place = (
            f'x="{x + line / 2}" y="{y + line / 2}" width="{width - line}" height="{height - line}"'
        )
        return f'<rect {place} rx="{shape.radius - line / 2}" {_stroke(style, shape.ink, line)}/>'
    if isinstance(shape, Text):
        return lettering.element(shape, paint)
    if shape.form == "disc":
        return f'<circle cx="{shape.x:.2f}" cy="{shape.y:.2f}" r="{shape.radius:.2f}" {paint}/>'
    if shape.form == "ring":
        band = (1 - RING_HOLE) * shape.radius
        place = f'cx="{shape.x:.2f}" cy="{shape.y:.2f}" r="{shape.radius - band / 2:.2f}"'
        return f"<circle {place} {_stroke(style, shape.ink, band)}/>"
    corners = (complex(shape.x, shape.y) + shape.radius * corner for corner in OUTLINES[shape.form])
    return f'<path d="M{"L".join(map(_point, corners))}Z" {paint}/>'


def _maze(style: Style, lettering: Lettering, view: View, moment: Moment) -> Iterator[str]:
    geometry, playback = view.geometry, view.playback
    look, present = playback.look(geometry, moment), geometry.grid.present
    if geometry.blocks:
        inside = view.box._replace(x=0, y=0).inset(geometry.wall // 2 + 1)
        frame = f'{_paint(style, style.palette["block"], "stroke")} stroke-width="{2 * inside.x}"'
        yield '<rect x="{}" y="{}" width="{}" height="{}" fill="none" {}/>'.format(*inside, frame)
    for ink in np.flatnonzero(np.bincount(look.fill[present])).tolist():
        outlines = _outlines(geometry, np.flatnonzero(present & (look.fill == ink)))
        yield f'<path d="{outlines}" {_paint(style, ink)} shape-rendering="crispEdges"/>'
    yield from (_layer(style, geometry, layer) for layer in look.layers if layer.masks.any())
    if look.numbers is not None:
        texts = playback.writing(geometry, look, np.flatnonzero(present))
        yield from (_shape(style, lettering, text) for text in texts)
    yield from (_shape(style, lettering, icon) for icon in playback.sprites(geometry, moment))


def _path(geometry: Geometry, starts: Array, ends: Array, arcs: Array, opens: Array) -> str:
    """Lines and arcs from each start to its end. The pen is lifted before those that `opens`."""
    hub = geometry.hub or 0
    # A radius is negative for an arc that runs anticlockwise, and zero for a line.
    turn = np.sign(((ends - hub) * np.conj(starts - hub)).imag)
    radii = (abs(starts - hub) * turn * arcs).round(2)
    steps = (ends.round(2) - starts.round(2)).round(2)
    commands = np.array(list(map(_command, steps.tolist(), radii.tolist())), object)
    x, y = (axis.round(2).tolist() for axis in (starts[opens].real, starts[opens].imag))
    commands[opens] = list(map("M{:g} {:g}{}".format, x, y, commands[opens]))
    return "".join(commands)


@lru_cache(4096)
def _command(step: complex, radius: float) -> str:
    """Relative, so that a grid repeats a few short ones."""
    to = _point(step + 0j)  # adding makes -0 into 0, which the cache does not tell apart
    return f"a{abs(radius):g} {abs(radius):g} 0 0 {radius > 0:d} {to}" if radius else f"l{to}"


def _outlines(geometry: Geometry, cells: Array) -> str:
    starts, ends = geometry.sides(cells)
    real = ~np.isnan(starts)
    starts, ends = starts[real], ends[real]
    return _path(geometry, starts, ends, geometry.is_arc(starts, ends), np.nonzero(real)[1] == 0)


def _layer(style: Style, geometry: Geometry, layer: Layer) -> str:
    cells = np.flatnonzero(layer.masks * geometry.grid.present)
    starts, ends, width, square = strokes(geometry, layer.parts, cells)
    drawn = (
        layer.masks[cells, None].astype(int) >> np.arange(starts.shape[1]) & 1 > 0
    ) & ~np.isnan(starts + ends)
    if layer.parts == "wall":  # round ends make the posts
        drawn &= starts != ends
    starts, ends = starts[drawn], ends[drawn]
    if layer.parts in ("wall", "grid"):  # two cells share each, which is drawn once
        _, once = np.unique((starts + ends).round(2), return_index=True)
        starts, ends = starts[once], ends[once]
    arcs = geometry.is_arc(starts, ends)
    ends = np.where(starts == ends, ends + 0.02, ends)  # some viewers draw no dot without a length
    path = _path(geometry, starts, ends, arcs, np.ones(len(starts), bool))
    cap = ' stroke-linecap="square"' if square else ""
    return f'<path d="{path}" {_stroke(style, layer.ink, width)}{cap}/>'
