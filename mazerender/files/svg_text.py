"""Text in SVG: outlines that look the same without the font, under text that can be selected."""

import re
import zlib
from functools import cache
from html import escape
from io import BytesIO

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from mazerender.frames.shapes import Text
from mazerender.frames.typesetter import Typesetter

_UNSEEN = 'fill-opacity="0"'
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


class Lettering:
    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._font = cache(lambda file: TTFont(BytesIO(file), fontNumber=0, lazy=True))
        self._names: dict[tuple[bytes, str], str] = {}

    def element(self, text: Text, paint: str) -> str:
        typesetter, style = self._typesetter, (text.text, text.size, text.bold)
        letters = typesetter.letters(*style)
        family = as_xml(typesetter.family(text.text).replace("'", ""))
        words = (
            f'<text x="{text.x}" y="{text.baseline}" font-family="\'{family}\', sans-serif" '
            f'font-size="{text.size}" textLength="{typesetter.width(*style)}" '
            f"{paint if letters is None else _UNSEEN}>{as_xml(text.text)}</text>"
        )
        if not letters:
            return words
        scale = text.size / self._font(letters[0][0])["head"].unitsPerEm
        uses = "".join(
            f'<use xlink:href="#{self._name(font, letter)}" x="{x / scale:.0f}"/>'
            for font, letter, x in letters
            if letter != " "
        )
        place = f"translate({text.x} {text.baseline}) scale({scale:g} {-scale:g})"
        return f'<g transform="{place}" {paint}>{uses}</g>{words}'

    def definitions(self) -> str:
        paths = []
        for (file, letter), name in self._names.items():
            font = self._font(file)
            glyphs = font.getGlyphSet()
            glyphs[font.getBestCmap()[ord(letter)]].draw(pen := SVGPathPen(glyphs))
            paths.append(f'<path id="{name}" d="{pen.getCommands()}"/>')
        return f"<defs>{''.join(paths)}</defs>"

    def _name(self, font: bytes, letter: str) -> str:
        # The same in every file, so that several can be inlined in one page.
        if (font, letter) not in self._names:
            self._names[font, letter] = f"g{zlib.crc32(font):x}-{ord(letter):x}"
        return self._names[font, letter]
