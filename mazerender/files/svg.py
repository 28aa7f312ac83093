"""SVG."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np

from mazerender.files.svg_text import Lettering, as_xml
from mazerender.frames.drawing import Drawing
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Icon, Outline, Rectangle, Text
from mazerender.frames.vectors import Clipped, Contours, Pixels, Vector

_OPAQUE = 255


def write_svg(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    """Write the one drawing, with the notes as its title and metadata."""
    (drawing,) = drawings
    width, height = drawing.size
    lettering = Lettering(drawing.style.typesetter)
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
    """Yield the SVG element of each of a drawing's vectors."""
    return (svg_element(vector, drawing.style.palette, lettering) for vector in drawing.vectors())


def svg_element(vector: Vector, palette: Palette, lettering: Lettering) -> str:
    """Return the SVG element that draws one shape."""
    match vector:
        case Text():
            return lettering.element(vector, _paint(palette, vector.ink))
        case Icon():
            return _icon(palette, vector)
        case Contours():
            return _contours(palette, vector)
        case Rectangle():
            paint = _paint(palette, vector.ink)
            return f'<rect {_box_attributes(*vector.box)} rx="{vector.fitted_radius}" {paint}/>'
        case Outline():
            *box, radius = vector.middle_line
            stroke = _stroke(palette, vector.ink, vector.thickness)
            return f'<rect {_box_attributes(*box)} rx="{radius}" {stroke}/>'
        case Pixels():
            return _image(vector)
        case Clipped():  # an inner SVG moves the origin, and hides what overflows
            inner = "".join(svg_element(part, palette, lettering) for part in vector.vectors)
            return f"<svg {_box_attributes(*vector.box)}>{inner}</svg>"


def _image(pixels: Pixels) -> str:
    png = BytesIO()
    pixels.image.save(png, "PNG")
    source = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    return f'<image {_box_attributes(*pixels.box)} xlink:href="{source}"/>'


def _box_attributes(x: float, y: float, width: float, height: float) -> str:
    return f'x="{x}" y="{y}" width="{width}" height="{height}"'


def _paint(palette: Palette, ink: int, role: str = "fill") -> str:
    """Return the attributes that give a fill or a stroke the colour and opacity of an ink."""
    alpha = int(palette.rgba[ink, 3])
    if alpha == 0:
        return f'{role}="none"'
    colour = f'{role}="{palette.hex_of(ink)}"'
    if alpha == _OPAQUE:
        return colour
    return f'{colour} {role}-opacity="{alpha / _OPAQUE:.2f}"'


def _stroke(palette: Palette, ink: int, width: float) -> str:
    return f'fill="none" {_paint(palette, ink, "stroke")} stroke-width="{width:g}"'


def _point(point: complex) -> str:
    return f"{round(point.real, 2):g} {round(point.imag, 2):g}"


def _icon(palette: Palette, icon: Icon) -> str:
    """Return a disc, a ring, or for any other form a polygon through the icon's corners."""
    centre = f'cx="{icon.x:.2f}" cy="{icon.y:.2f}"'
    if icon.form == "disc":
        return f'<circle {centre} r="{icon.radius:.2f}" {_paint(palette, icon.ink)}/>'
    if icon.form == "ring":
        radius, width = icon.ring_line
        return f'<circle {centre} r="{radius:.2f}" {_stroke(palette, icon.ink, width)}/>'
    corners = "L".join(_point(corner) for corner in icon.corners)
    return f'<path d="M{corners}Z" {_paint(palette, icon.ink)}/>'


def _contours(palette: Palette, contours: Contours) -> str:
    """Return a path that draws contours as lines if they have a width, and else fills them."""
    if contours.width:
        cap = "square" if contours.square else "round"
        paint = f'{_stroke(palette, contours.ink, contours.width)} stroke-linecap="{cap}"'
    else:
        paint = f'{_paint(palette, contours.ink)} shape-rendering="crispEdges"'
    return f'<path d="{_path_of(contours)}" {paint}/>'


def _path_of(contours: Contours) -> str:
    """Return the contours as SVG path data: a command for each line or arc.

    The arrays have an item for each line or arc, and points are complex numbers, x + iy. One that
    opens a new contour gets a move to its start first.
    """
    starts = contours.starts.round(2)
    start_to_end = (contours.ends.round(2) - starts).round(2)
    # A maze has a hundred thousand of these, and `map` makes them without a line of Python.
    lines_and_arcs = map(_command, start_to_end.tolist(), contours.radii.tolist())
    commands = np.array(list(lines_and_arcs), object)

    opens_contour = contours.opens
    xs = starts[opens_contour].real.tolist()
    ys = starts[opens_contour].imag.tolist()
    after_a_move = "M{:g} {:g}{}".format  # takes x, y and a command
    commands[opens_contour] = list(map(after_a_move, xs, ys, commands[opens_contour]))
    return "".join(commands)


@lru_cache(4096)
def _command(step: complex, radius: float) -> str:
    """Return the command for a line if `radius` is 0, and else for an arc.

    `step` leads from its start to its end. It is relative, so that a grid repeats a few short
    commands.
    """
    to = _point(step + 0j)  # adding makes -0 into 0, which the cache does not tell apart
    if radius == 0:
        return f"l{to}"
    clockwise = int(radius > 0)
    # An arc has two radii, a rotation, a flag for the long way round, its direction and its end.
    return f"a{abs(radius):g} {abs(radius):g} 0 0 {clockwise} {to}"
