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
_SURELY_THERE = re.compile("[ -~×·…–’▶\xa0]*")
# A counter is put together from its digits, so that each is rendered only once.
_PIECES = re.compile(r"[\d ]|[^\d ]+")
_SPACE = 0.25  # of the size; the built-in font's own runs small words together


class Glyphs(NamedTuple):
    coverage: Array  # 0 to LEVELS
    left: int
    top: int  # from the baseline


class Typesetter:
    """Sets a string in the user's font if that has all its characters, else in the built-in one."""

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
        return str(self._face(12, False, self._uses_own(text)).getname()[0])

    def letters(self, text: str, size: int, bold: bool) -> list[tuple[bytes, str, float]] | None:
        """Each character with its font file and its place; None if a script joins them."""
        pieces, own = self._pieces(text)
        face, font = self._face(size, bold, own), self.font_file(text, bold)
        if font is None:
            return None
        letters, pen = [], 0
        for piece in pieces:
            for index, letter in enumerate(piece, 1):
                letters.append(
                    (font, letter, pen + face.getlength(piece[:index]) - face.getlength(letter))
                )
            pen += self._advance(piece, size, bold, own)
        return letters

    def font_file(self, text: str, bold: bool) -> bytes | None:
        """None if the text's script joins or reorders its letters."""
        if not self._uses_own(text):
            return _built_in(bold)
        return None if _needs_shaping(text) else self._own

    def _uses_own(self, text: str) -> bool:
        """Refuses text that would be drawn with empty boxes."""
        if self._own and self._own_characters.issuperset(map(ord, text)):
            if _needs_shaping(text) and not features.check("raqm"):
                raise InputError(
                    f"this Pillow has no Raqm, and would draw {text!r:.30} reversed or unjoined; "
                    "install FriBiDi, which Raqm needs, or use another script"
                )
            return True
        if _SURELY_THERE.fullmatch(text) or self._built_in_characters.issuperset(map(ord, text)):
            return False
        lacking = [c for c in text if ord(c) not in self._own_characters]
        missing = min(lacking, key=lambda c: ord(c) in self._built_in_characters)
        name = f"U+{ord(missing):04X} {unicodedata.name(missing, '')}".strip()
        font = self._own_name or "the built-in font"
        raise InputError(f"{font} has no {missing!r} ({name}); give a --font that has it")

    @cached_property
    def _built_in_characters(self) -> set[int]:
        return _characters(_built_in(bold=True), FAMILY)

    def _load_face(self, size: int, bold: bool, own: bool) -> ImageFont.FreeTypeFont:
        if own:
            return ImageFont.truetype(BytesIO(self._own), size)
        # The basic layout is there on every platform, so all of them draw the same pixels.
        return ImageFont.truetype(_FILES[bold], size, layout_engine=ImageFont.Layout.BASIC)

    def _pieces(self, text: str) -> tuple[list[str], bool]:
        own = self._uses_own(text)
        shaped = own and not _SURELY_THERE.fullmatch(text)  # such scripts join and reorder
        return [text] if shaped else _PIECES.findall(text), own

    def _measure_piece(self, piece: str, size: int, bold: bool, own: bool) -> int:
        length = size * _SPACE if piece == " " else self._face(size, bold, own).getlength(piece)
        return math.ceil(length - 0.25)

    def _measure(self, text: str, size: int, bold: bool) -> int:
        pieces, own = self._pieces(text)
        return sum(self._advance(piece, size, bold, own) for piece in pieces)

    def _render_piece(self, piece: str, size: int, bold: bool, own: bool) -> Glyphs:
        face = self._face(size, bold, own)
        left, top, right, bottom = map(int, face.getbbox(piece, anchor="ls"))
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), piece, 255, face, anchor="ls")
        return Glyphs((np.asarray(image, np.uint16) * LEVELS + 127) // 255, left, top)

    def _compose(self, text: str, size: int, bold: bool) -> Glyphs:
        pieces, own = self._pieces(text)
        placed, pen = [], 0
        for piece in pieces or [" "]:
            coverage, left, top = self._piece(piece, size, bold, own)
            placed.append((coverage, pen + left, top))
            pen += self._advance(piece, size, bold, own)
        left, top = min(x for _, x, _ in placed), min(y for _, _, y in placed)
        right = max(x + part.shape[1] for part, x, _ in placed)
        bottom = max(y + part.shape[0] for part, _, y in placed)
        whole = np.zeros((bottom - top, right - left), np.uint16)
        for part, x, y in placed:
            under = whole[y - top : y - top + part.shape[0], x - left : x - left + part.shape[1]]
            np.maximum(under, part, out=under)
        return Glyphs(whole, left, top)


def tidy(text: str) -> str:
    """One line, with accents joined to their letters. A no-break space stays one."""
    return unicodedata.normalize("NFC", re.sub(r"[^\S\xa0\u202f]+", " ", text).strip())


def _needs_shaping(text: str) -> bool:
    return any(
        unicodedata.category(c)[0] == "M" or unicodedata.bidirectional(c) in ("R", "AL")
        for c in text
    )


@cache
def _built_in(bold: bool) -> bytes:
    return Path(_FILES[bold]).read_bytes()


def _characters(font: bytes, name: str) -> set[int]:
    from fontTools.ttLib import TTFont

    try:
        ImageFont.truetype(BytesIO(font))
        return set(TTFont(BytesIO(font), fontNumber=0, lazy=True).getBestCmap())
    except Exception:  # fontTools raises many kinds on a damaged file
        raise InputError(f"{name} is not a font; give a .ttf, .otf or .ttc file", "font") from None
