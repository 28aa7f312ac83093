"""PDF: a page for each drawing, as vectors with real text."""

import zlib
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from mazerender.errors import InputError
from mazerender.files.vectors import Lines, Pixels, Vector, vectors
from mazerender.frames.drawing import Drawing
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import RING_HOLE, Icon, Outline, Rectangle, Text

_POINTS_A_PIXEL = 72 / 96
_ROUND, _SQUARE = 1, 2


def write_pdf(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    canvas = Canvas(
        str(path), invariant=True, pageCompression=True, lang=drawings[0].style.language.code
    )
    canvas.setCreator(notes["Software"])
    canvas.setTitle(notes["Title"])
    canvas.setAuthor("")
    canvas.setSubject(notes["Description"])
    canvas.setKeywords(notes["Comment"])
    pen = _Pen(canvas, drawings[0].style)
    for drawing in drawings:
        (width, height), scale = drawing.size, _POINTS_A_PIXEL / drawing.scale
        canvas.setPageSize((width * scale, height * scale))
        canvas.transform(scale, 0, 0, -scale, 0, height * scale)  # y runs down, as in the scene
        for vector in vectors(drawing):
            pen.draw(vector)
        canvas.showPage()
    canvas.save()


class _Pen:
    def __init__(self, canvas: Canvas, style: Style) -> None:
        self._canvas, self._typesetter = canvas, style.typesetter
        self._colours = (style.palette.rgba / 255).round(4).tolist()
        self._transparent = style.palette.transparent
        self._fonts: dict[bytes, str] = {}

    def draw(self, vector: Vector) -> None:
        canvas = self._canvas
        if isinstance(vector, Pixels):
            x, y, width, height = vector.box
            canvas.saveState()
            canvas.transform(1, 0, 0, -1, x, y + height)
            canvas.setFillAlpha(1)
            canvas.drawImage(ImageReader(vector.image.convert("RGBA")), 0, 0, width, height, "auto")
            canvas.restoreState()
            return
        *rgb, alpha = self._colours[vector.ink]
        canvas.addLiteral("{0} {1} {2} rg {0} {1} {2} RG".format(*rgb))
        if self._transparent:
            canvas.setFillAlpha(alpha)
            canvas.setStrokeAlpha(alpha)
        if isinstance(vector, Lines):
            self._lines(vector)
        elif isinstance(vector, Text):
            self._text(vector)
        elif isinstance(vector, Icon):
            self._icon(vector)
        elif isinstance(vector, Outline):
            (x, y, width, height), line = vector.box, vector.thickness
            canvas.setLineWidth(line)
            canvas.roundRect(
                x + line / 2,
                y + line / 2,
                width - line,
                height - line,
                max(0, vector.radius - line / 2),
            )
        elif isinstance(vector, Rectangle) and vector.corner:
            canvas.roundRect(*vector.box, vector.corner, stroke=0, fill=1)
        else:
            canvas.rect(*vector.box, stroke=0, fill=1)

    def _lines(self, lines: Lines) -> None:
        """An arc spans a sixth of a circle at most, which one cubic curve follows closely."""
        starts, ends, radii, opens = lines[:4]
        chords = ends - starts
        half_turns = np.arcsin(abs(chords) / 2 / np.where(radii, radii, np.inf))
        handles = chords / (3 * np.cos(half_turns / 2) ** 2)
        points = (
            starts,
            starts + handles * np.exp(-1j * half_turns),
            ends - handles * np.exp(1j * half_turns),
            ends,
        )
        operators = []
        for start, first, second, end, is_arc, lifts in zip(
            *(p.round(2).tolist() for p in points), radii.tolist(), opens.tolist(), strict=True
        ):
            if lifts:
                operators.append(f"{_point(start)} m")
            operators.append(
                f"{_point(first)} {_point(second)} {_point(end)} c"
                if is_arc
                else f"{_point(end)} l"
            )
        paint = f"{lines.width:g} w {_SQUARE if lines.square else _ROUND} J" if lines.width else ""
        self._canvas.addLiteral(" ".join([paint, *operators, "S" if lines.width else "f"]))

    def _icon(self, icon: Icon) -> None:
        if icon.form == "disc":
            self._canvas.circle(icon.x, icon.y, icon.radius, stroke=0, fill=1)
        elif icon.form == "ring":
            self._canvas.setLineWidth(band := (1 - RING_HOLE) * icon.radius)
            self._canvas.circle(icon.x, icon.y, icon.radius - band / 2)
        else:
            first, *others = map(_point, icon.corners)
            self._canvas.addLiteral(f"{first} m {' l '.join(others)} l f")

    def _text(self, text: Text) -> None:
        font = self._font(text)
        natural = pdfmetrics.stringWidth(text.text, font, text.size)
        stretch = self._typesetter.width(text.text, text.size, text.bold) / (natural or 1)
        writing = self._canvas.beginText()
        writing.setFont(font, text.size)
        writing.setTextTransform(stretch, 0, 0, -1, text.x, text.baseline)
        writing.textOut(text.text)
        self._canvas.drawText(writing)

    def _font(self, text: Text) -> str:
        file = self._typesetter.font_file(text.text, text.bold)
        if file is None:
            raise InputError(f"a PDF cannot join or reorder {text.text!r:.30}; write SVG or PNG")
        if file not in self._fonts:
            self._fonts[file] = f"font{zlib.crc32(file):x}"
            try:
                pdfmetrics.registerFont(TTFont(self._fonts[file], BytesIO(file)))
            except TTFError:
                raise InputError(
                    "a PDF needs a font with TrueType outlines; give a .ttf", "font"
                ) from None
        return self._fonts[file]


def _point(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"
