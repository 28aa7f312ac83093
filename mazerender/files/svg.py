"""SVG."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np

from mazerender.files.svg_text import Lettering, as_xml
from mazerender.files.vectors import Lines, Pixels, vectors
from mazerender.frames.drawing import Drawing
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import RING_HOLE, Icon, Outline, Rectangle, Text


def write_svg(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    (drawing,) = drawings
    (width, height), lettering = drawing.size, Lettering(drawing.style.typesetter)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">\n'
            f"<title>{as_xml(drawing.text or notes['Description'])}</title>\n"
            f"<metadata>{as_xml(notes['Software'])}: {as_xml(notes['Comment'])}</metadata>\n"
        )
        file.writelines(f"{element}\n" for element in elements(drawing, lettering))
        file.write(f"{lettering.definitions()}\n</svg>\n")


def elements(drawing: Drawing, lettering: Lettering) -> Iterator[str]:
    palette = drawing.style.palette
    for vector in vectors(drawing):
        if isinstance(vector, Pixels):
            vector.image.save(data := BytesIO(), "PNG")
            source = f"data:image/png;base64,{b64encode(data.getvalue()).decode()}"
            yield f'<image {_place(*vector.box)} xlink:href="{source}"/>'
        elif isinstance(vector, Lines):
            yield _lines(palette, vector)
        elif isinstance(vector, Rectangle):
            paint = _paint(palette, vector.ink)
            yield f'<rect {_place(*vector.box)} rx="{vector.corner}" {paint}/>'
        elif isinstance(vector, Outline):
            (x, y, width, height), line = vector.box, vector.thickness
            place = _place(x + line / 2, y + line / 2, width - line, height - line)
            stroke = _stroke(palette, vector.ink, line)
            yield f'<rect {place} rx="{max(0, vector.radius - line / 2)}" {stroke}/>'
        elif isinstance(vector, Text):
            yield lettering.element(vector, _paint(palette, vector.ink))
        else:
            yield _icon(palette, vector)


def _place(x: float, y: float, width: float, height: float) -> str:
    return f'x="{x}" y="{y}" width="{width}" height="{height}"'


def _paint(palette: Palette, ink: int, role: str = "fill") -> str:
    *rgb, alpha = palette.rgba[ink].tolist()
    opacity = f' {role}-opacity="{alpha / 255:.2f}"' if alpha < 255 else ""
    return f'{role}="#{bytes(rgb).hex()}"{opacity}' if alpha else f'{role}="none"'


def _stroke(palette: Palette, ink: int, width: float) -> str:
    return f'fill="none" {_paint(palette, ink, "stroke")} stroke-width="{width:g}"'


def _point(point: complex) -> str:
    return f"{round(point.real, 2):g} {round(point.imag, 2):g}"


def _icon(palette: Palette, icon: Icon) -> str:
    centre = f'cx="{icon.x:.2f}" cy="{icon.y:.2f}"'
    if icon.form == "disc":
        return f'<circle {centre} r="{icon.radius:.2f}" {_paint(palette, icon.ink)}/>'
    if icon.form == "ring":
        band = (1 - RING_HOLE) * icon.radius
        stroke = _stroke(palette, icon.ink, band)
        return f'<circle {centre} r="{icon.radius - band / 2:.2f}" {stroke}/>'
    return f'<path d="M{"L".join(map(_point, icon.corners))}Z" {_paint(palette, icon.ink)}/>'


def _lines(palette: Palette, lines: Lines) -> str:
    starts, ends, radii, opens = lines[:4]
    steps = (ends.round(2) - starts.round(2)).round(2)
    commands = np.array(list(map(_command, steps.tolist(), radii.tolist())), object)
    x, y = (axis.round(2).tolist() for axis in (starts[opens].real, starts[opens].imag))
    commands[opens] = list(map("M{:g} {:g}{}".format, x, y, commands[opens]))
    paint = f'{_paint(palette, lines.ink)} shape-rendering="crispEdges"'
    if lines.width:
        cap = "square" if lines.square else "round"
        paint = f'{_stroke(palette, lines.ink, lines.width)} stroke-linecap="{cap}"'
    return f'<path d="{"".join(commands)}" {paint}/>'


@lru_cache(4096)
def _command(step: complex, radius: float) -> str:
    """Relative, so that a grid repeats a few short ones."""
    to = _point(step + 0j)  # adding makes -0 into 0, which the cache does not tell apart
    return f"a{abs(radius):g} {abs(radius):g} 0 0 {radius > 0:d} {to}" if radius else f"l{to}"
