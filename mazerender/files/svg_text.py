"""Text in SVG: outlines that look the same without the font, under text that can be selected."""

import re
import zlib
from functools import cache
from html import escape
from io import BytesIO

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from mazerender.frames.shapes import Text
from mazerender.frames.typesetter import Letter, Typesetter

_INVISIBLE_PAINT = 'fill-opacity="0"'
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_xml(text: str) -> str:
    """Return text that is safe in XML: escaped, and with a mark for each forbidden character."""
    return escape(_NOT_XML.sub("\ufffd", text))


def _open_font(file: bytes) -> TTFont:
    return TTFont(BytesIO(file), fontNumber=0, lazy=True)


class Lettering:
    """A lettering writes texts, and remembers their letters so as to define each only once."""

    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._font = cache(_open_font)
        self._outline_ids: dict[tuple[bytes, str], str] = {}  # by font file and character

    def element(self, text: Text, paint: str) -> str:
        """Return the SVG of a text: its letters' outlines, under invisible text to select.

        A script that joins its letters cannot be drawn letter by letter, so it gets visible text
        and no outlines. `paint` holds the SVG attributes of the colour.
        """
        letters = self._typesetter.letters(text.text, text.size, text.bold)
        if letters is None:
            return self._selectable(text, paint)
        return self._outlines(text, letters, paint) + self._selectable(text, _INVISIBLE_PAINT)

    def definitions(self) -> str:
        """Return a <defs> element with the outline of every letter that has been used."""
        paths = []
        for (file, character), name in self._outline_ids.items():
            font = self._font(file)
            glyphs = font.getGlyphSet()
            glyph_name = font.getBestCmap()[ord(character)]
            pen = SVGPathPen(glyphs)
            glyphs[glyph_name].draw(pen)
            paths.append(f'<path id="{name}" d="{pen.getCommands()}"/>')
        return f"<defs>{''.join(paths)}</defs>"

    def _selectable(self, text: Text, paint: str) -> str:
        """Return a <text> element, which can be selected and searched, at the measured width."""
        family = as_xml(self._typesetter.family(text.text).replace("'", ""))
        width = self._typesetter.width(text.text, text.size, text.bold)
        return (
            f'<text x="{text.x}" y="{text.baseline}" font-family="\'{family}\', sans-serif" '
            f'font-size="{text.size}" textLength="{width}" {paint}>{as_xml(text.text)}</text>'
        )

    def _outlines(self, text: Text, letters: list[Letter], paint: str) -> str:
        """Return a group that shows each letter by referring to its outline."""
        if not letters:
            return ""
        font = self._font(letters[0].font)
        scale = text.size / font["head"].unitsPerEm  # from the font's own units to pixels
        uses = "".join(
            f'<use xlink:href="#{self._outline_id(letter)}" x="{letter.x / scale:.0f}"/>'
            for letter in letters
            if letter.character != " "
        )
        # The minus flips the letters, since a font's y runs up.
        place = f"translate({text.x} {text.baseline}) scale({scale:g} {-scale:g})"
        return f'<g transform="{place}" {paint}>{uses}</g>'

    def _outline_id(self, letter: Letter) -> str:
        """Return the id of a letter's outline, and remember to define it."""
        key = (letter.font, letter.character)
        if key not in self._outline_ids:
            # The same in every file, so that several can be inlined in one page.
            self._outline_ids[key] = f"g{zlib.crc32(letter.font):x}-{ord(letter.character):x}"
        return self._outline_ids[key]
