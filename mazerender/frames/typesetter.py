"""Measuring text and turning it into coverage."""

import math
import re
import unicodedata
from functools import cache, cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont, features

from mazerender import inputs
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.frames.palette import LEVELS

FAMILY = "Source Sans Pro"
CAP_HEIGHT = 0.66

_FILES = {False: font_files_ttf["SourceSansPro"], True: font_files_ttf["SourceSansProSemibold"]}
_SURELY_THERE = re.compile("[ -~×·…–’▶←↑→↓√\xa0]*")
# A counter is put together from its digits, so that each is rendered only once.
_PIECES = re.compile(r"[\d ]|[^\d ]+")
_BREAKING_SPACE = re.compile(r"[^\S\xa0\u202f]+")  # any white space but the two no-break ones
_AT_BASELINE = "ls"  # Pillow's name for the left end of the baseline
_SPACE = 0.25  # of the size; the built-in font's own runs small words together


class Glyphs(NamedTuple):
    coverage: Array  # 0 to LEVELS
    left: int
    top: int  # from the baseline


class Letter(NamedTuple):
    font: bytes  # the font's file
    character: str
    x: float


class Typesetter:
    """It sets a text in the user's font if that has every character, else in the built-in one.

    Throughout, `own` says whether the user's own font is meant.
    """

    def __init__(self, font: str | None = None) -> None:
        self._own_name = font
        self._own = inputs.read_bytes(Path(font)) if font else b""
        self._own_characters = _characters(self._own, font) if font else set()
        self._face = lru_cache(64)(self._load_face)
        self._piece = lru_cache(512)(self._render_piece)
        self._advance = lru_cache(4096)(self._measure_piece)
        self.glyphs = lru_cache(256)(self._compose)
        self.width = lru_cache(1024)(self._measure)

    def family(self, text: str) -> str:
        """Return the name of the font family in which the text is set."""
        face = self._face(12, False, self._uses_own(text))  # any size will do
        family, _ = face.getname()
        return str(family)

    def letters(self, text: str, size: int, bold: bool) -> list[Letter] | None:
        """Return each character with its font and its place, or None if a script joins them."""
        font = self.font_file(text, bold)
        if font is None:
            return None
        pieces, own = self._pieces(text)
        face = self._face(size, bold, own)
        letters = []
        pen = 0
        for piece in pieces:
            for index, character in enumerate(piece):
                # Measured back from its end, so that the kerning before it counts.
                end = pen + face.getlength(piece[: index + 1])
                letters.append(Letter(font, character, end - face.getlength(character)))
            pen += self._advance(piece, size, bold, own)
        return letters

    def font_file(self, text: str, bold: bool) -> bytes | None:
        """Return the file of the text's font, or None if its script joins or reorders letters."""
        if not self._uses_own(text):
            return _built_in(bold)
        return None if _needs_shaping(text) else self._own

    def _uses_own(self, text: str) -> bool:
        """Tell whether the text is set in the user's font. Refuse text that no font can draw."""
        if self._own and _covers(self._own_characters, text):
            if _needs_shaping(text) and not features.check("raqm"):
                raise InputError(
                    f"this Pillow has no Raqm, and would draw {text!r:.30} reversed or unjoined; "
                    "install FriBiDi, which Raqm needs, or use another script"
                )
            return True
        if _SURELY_THERE.fullmatch(text) or _covers(self._built_in_characters, text):
            return False
        raise self._missing_character(text)

    def _missing_character(self, text: str) -> InputError:
        """Return an error that names a missing character: if possible, one that both fonts lack."""
        not_in_own = [c for c in text if ord(c) not in self._own_characters]
        in_neither = [c for c in not_in_own if ord(c) not in self._built_in_characters]
        missing = in_neither[0] if in_neither else not_in_own[0]
        name = f"U+{ord(missing):04X} {unicodedata.name(missing, '')}".strip()
        font = self._own_name or "the built-in font"
        return InputError(f"{font} has no {missing!r} ({name}); give a --font that has it")

    @cached_property
    def _built_in_characters(self) -> set[int]:
        return _characters(_built_in(bold=True), FAMILY)

    def _load_face(self, size: int, bold: bool, own: bool) -> ImageFont.FreeTypeFont:
        if own:
            return ImageFont.truetype(BytesIO(self._own), size)
        # The basic layout is there on every platform, so all of them draw the same pixels.
        return ImageFont.truetype(_FILES[bold], size, layout_engine=ImageFont.Layout.BASIC)

    def _pieces(self, text: str) -> tuple[list[str], bool]:
        """Return the pieces in which the text is set, and whether they are in the user's font."""
        own = self._uses_own(text)
        if own and not _SURELY_THERE.fullmatch(text):  # its script may join and reorder
            return [text], own
        return _PIECES.findall(text), own

    def _measure_piece(self, piece: str, size: int, bold: bool, own: bool) -> int:
        """Return how many whole pixels the pen moves on after a piece."""
        length = size * _SPACE if piece == " " else self._face(size, bold, own).getlength(piece)
        return math.ceil(length - 0.25)  # rounded up from a quarter of a pixel

    def _measure(self, text: str, size: int, bold: bool) -> int:
        """Return the width of a text in pixels."""
        pieces, own = self._pieces(text)
        return sum(self._advance(piece, size, bold, own) for piece in pieces)

    def _render_piece(self, piece: str, size: int, bold: bool, own: bool) -> Glyphs:
        """Return the coverage of one piece, as Pillow draws it."""
        face = self._face(size, bold, own)
        left, top, right, bottom = map(int, face.getbbox(piece, anchor=_AT_BASELINE))
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), piece, fill=255, font=face, anchor=_AT_BASELINE)
        greys = np.asarray(image, np.uint16)
        nearest_levels = (greys * LEVELS + 127) // 255
        return Glyphs(nearest_levels, left, top)

    def _compose(self, text: str, size: int, bold: bool) -> Glyphs:
        """Return the coverage of a text, put together from that of its pieces."""
        pieces, own = self._pieces(text)
        placed = []
        pen = 0
        for piece in pieces or [" "]:
            coverage, left, top = self._piece(piece, size, bold, own)
            placed.append((coverage, pen + left, top))
            pen += self._advance(piece, size, bold, own)
        return _merged(placed)


def _merged(placed: list[tuple[Array, int, int]]) -> Glyphs:
    """Return one coverage from several, each with its x and y. In an overlap the greater wins."""
    left = min(x for _, x, _ in placed)
    top = min(y for _, _, y in placed)
    right = max(x + part.shape[1] for part, x, _ in placed)
    bottom = max(y + part.shape[0] for part, _, y in placed)
    whole = np.zeros((bottom - top, right - left), np.uint16)
    for part, x, y in placed:
        height, width = part.shape
        row, column = y - top, x - left
        under = whole[row : row + height, column : column + width]
        np.maximum(under, part, out=under)
    return Glyphs(whole, left, top)


@lru_cache(1024)
def tidy(text: str) -> str:
    """Return the text as one line, with accents joined to their letters."""
    one_line = _BREAKING_SPACE.sub(" ", text).strip()
    return unicodedata.normalize("NFC", one_line)


def _covers(code_points: set[int], text: str) -> bool:
    """Tell whether a font with these code points has all of the text's characters."""
    return code_points.issuperset(map(ord, text))


def _needs_shaping(text: str) -> bool:
    """Tell whether the text has a combining mark, or a letter that is written right to left."""
    return any(
        unicodedata.category(c).startswith("M") or unicodedata.bidirectional(c) in ("R", "AL")
        for c in text
    )


@cache
def _built_in(bold: bool) -> bytes:
    """Return the bytes of the built-in font's file."""
    return Path(_FILES[bold]).read_bytes()


def _characters(font: bytes, name: str) -> set[int]:
    """Return the code points that a font has. Refuse a file that is no font."""
    from fontTools.ttLib import TTFont

    try:
        ImageFont.truetype(BytesIO(font))
        return set(TTFont(BytesIO(font), fontNumber=0, lazy=True).getBestCmap())
    except Exception:  # fontTools raises many kinds on a damaged file
        raise InputError(f"{name} is not a font; give a .ttf, .otf or .ttc file", "font") from None
