"""PDF: a page for each drawing, as vectors with real text."""

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.frames.drawing import Drawing
from mazerender.frames.shapes import Icon, Outline, Rectangle, Text
from mazerender.frames.style import Style
from mazerender.frames.vectors import Clipped, Contours, Pixels, Vector

_POINTS_A_PIXEL = 72 / 96
_ROUND, _SQUARE = 1, 2  # PDF's numbers for the ends of a line


def write_pdf(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    style = drawings[0].style
    canvas = Canvas(str(path), invariant=True, pageCompression=True, lang=style.language.code)
    canvas.setCreator(notes["Software"])
    canvas.setTitle(notes["Title"])
    canvas.setAuthor("")
    canvas.setSubject(notes["Description"])
    canvas.setKeywords(notes["Comment"])
    pen = _Pen(canvas, style)
    for drawing in drawings:
        _begin_page(canvas, drawing)
        for vector in drawing.vectors():
            pen.draw(vector)
        canvas.showPage()
    canvas.save()


def _begin_page(canvas: Canvas, drawing: Drawing) -> None:
    """Size the page for a drawing, and give it the scene's axes: pixels from the top left."""
    width, height = drawing.size
    scale = _POINTS_A_PIXEL / drawing.scale
    canvas.setPageSize((width * scale, height * scale))
    canvas.transform(scale, 0, 0, -scale, 0, height * scale)  # scale, flip, and move to the top


class _Pen:
    """A pen draws a scene's vectors on a PDF canvas."""

    def __init__(self, canvas: Canvas, style: Style) -> None:
        self._canvas = canvas
        self._typesetter = style.typesetter
        self._colours = (style.palette.rgba / 255).round(4).tolist()
        self._transparent = style.palette.transparent
        self._fonts: dict[bytes, str] = {}  # the registered name of each font file
        self._text_operators = lru_cache(1024)(self._spell_text)  # most texts are on every page

    def draw(self, vector: Vector) -> None:
        if not isinstance(vector, Pixels | Clipped):
            self._set_ink(vector.ink)
        match vector:
            case Text():
                self._canvas.addLiteral(self._text_operators(vector))
            case Icon():
                self._icon(vector)
            case Contours():
                self._contours(vector)
            case Rectangle() if vector.fitted_radius:
                self._canvas.addLiteral(f"{_rounded_path(*vector.box, vector.fitted_radius)} f")
            case Rectangle():
                self._canvas.rect(*vector.box, stroke=0, fill=1)
            case Outline():
                path = _rounded_path(*vector.middle_line)
                self._canvas.addLiteral(f"{vector.thickness} w {path} S")
            case Pixels():
                self._pixels(vector)
            case Clipped():
                self._clipped(vector)

    def _set_ink(self, ink: int) -> None:
        red, green, blue, alpha = self._colours[ink]
        colour = f"{red} {green} {blue}"
        self._canvas.addLiteral(f"{colour} rg {colour} RG")  # rg is for fills, and RG for lines
        if self._transparent:
            self._canvas.setFillAlpha(alpha)
            self._canvas.setStrokeAlpha(alpha)

    def _pixels(self, pixels: Pixels) -> None:
        """Draw a bitmap into its box."""
        canvas, box = self._canvas, pixels.box
        canvas.saveState()
        canvas.transform(1, 0, 0, -1, box.x, box.bottom)  # an image is drawn with y running up
        canvas.setFillAlpha(1)
        image = ImageReader(pixels.image.convert("RGBA"))
        canvas.drawImage(image, 0, 0, box.width, box.height, mask="auto")
        canvas.restoreState()

    def _clipped(self, clipped: Clipped) -> None:
        """Draw a group of vectors from its box's corner, and hide what lies outside the box."""
        canvas, box = self._canvas, clipped.box
        canvas.saveState()
        edge = canvas.beginPath()
        edge.rect(*box)
        canvas.clipPath(edge, stroke=0)
        canvas.translate(box.x, box.y)
        for vector in clipped.vectors:
            self.draw(vector)
        canvas.restoreState()

    def _contours(self, contours: Contours) -> None:
        """Draw contours as lines if they have a width, and else fill them."""
        path = _path_of(contours)
        if contours.width:
            cap = _SQUARE if contours.square else _ROUND
            # w sets the width, J sets the ends, and S strokes the path.
            self._canvas.addLiteral(f"{contours.width:g} w {cap} J {path} S")
        else:
            self._canvas.addLiteral(f"{path} f")

    def _icon(self, icon: Icon) -> None:
        """Draw a disc, a ring, or for any other form a polygon through the icon's corners."""
        if icon.form == "disc":
            self._canvas.circle(icon.x, icon.y, icon.radius, stroke=0, fill=1)
        elif icon.form == "ring":
            radius, width = icon.ring_line
            self._canvas.setLineWidth(width)
            self._canvas.circle(icon.x, icon.y, radius)
        else:
            first, *others = icon.corners
            sides = " ".join(f"{_point(corner)} l" for corner in others)
            self._canvas.addLiteral(f"{_point(first)} m {sides} f")  # move, lines, and fill

    def _spell_text(self, text: Text) -> str:
        """Return what draws a text, stretched to the width that the layout has measured for it."""
        font = self._font(text)
        natural_width = pdfmetrics.stringWidth(text.text, font, text.size)
        wanted_width = self._typesetter.width(text.text, text.size, text.bold)
        stretch = wanted_width / (natural_width or 1)
        writing = self._canvas.beginText()
        writing.setFont(font, text.size)
        writing.setTextTransform(stretch, 0, 0, -1, text.x, text.baseline)  # -1 turns it upright
        writing.textOut(text.text)
        return str(writing.getCode())

    def _font(self, text: Text) -> str:
        """Return the name of the font that has this text's letters, and register it if new.

        Text in a script that joins or reorders its letters has no such font, and is refused.
        """
        file = self._typesetter.font_file(text.text, text.bold)
        if file is None:
            raise InputError(f"a PDF cannot join or reorder {text.text!r:.30}; write SVG or PNG")
        if file not in self._fonts:
            self._fonts[file] = _register_font(file)
        return self._fonts[file]


def _register_font(file: bytes) -> str:
    """Make a font known to ReportLab, and return the name that it has there."""
    name = f"font{zlib.crc32(file):x}"
    try:
        pdfmetrics.registerFont(TTFont(name, BytesIO(file)))
    except TTFError:
        raise InputError("a PDF needs a font with TrueType outlines; give a .ttf", "font") from None
    return name


@lru_cache(1024)  # most are on every page
def _rounded_path(x: float, y: float, width: float, height: float, radius: float) -> str:
    path = PDFPathObject()
    path.roundRect(x, y, width, height, radius)
    return str(path.getCode())


def _path_of(contours: Contours) -> str:
    """Return contours as a PDF path, in which m moves the pen, l is a line and c is a curve."""
    if len(contours.starts) == 1 and contours.radii[0] == 0:  # the usual case, and a quick one
        return f"{_point(contours.starts.item())} m {_point(contours.ends.item())} l"
    first_controls, second_controls = _control_points(contours)
    pieces = zip(
        contours.starts.round(2).tolist(),
        first_controls.round(2).tolist(),
        second_controls.round(2).tolist(),
        contours.ends.round(2).tolist(),
        contours.radii.tolist(),
        contours.opens.tolist(),
        strict=True,
    )
    operators = []
    for start, first_control, second_control, end, radius, opens_contour in pieces:
        if opens_contour:
            operators.append(f"{_point(start)} m")
        if radius:
            operators.append(f"{_point(first_control)} {_point(second_control)} {_point(end)} c")
        else:
            operators.append(f"{_point(end)} l")
    return " ".join(operators)


def _control_points(contours: Contours) -> tuple[Array, Array]:
    """Return the two control points of the cubic curve that stands for each arc.

    One curve is close enough for a sixth of a circle. Points are complex numbers, so that
    multiplying by exp(1j * angle) turns them.
    """
    chords = contours.ends - contours.starts
    radii = np.where(contours.radii == 0, np.inf, contours.radii)  # a line is an endless circle
    half_turns = np.arcsin(abs(chords) / 2 / radii)  # the angle between the chord and either end
    # A handle of this length, turned along the tangent, puts the curve's middle on the arc.
    handles = chords / (3 * np.cos(half_turns / 2) ** 2)
    first = contours.starts + handles * np.exp(-1j * half_turns)
    second = contours.ends - handles * np.exp(1j * half_turns)
    return first, second


def _point(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"
