"""Measuring text and turning it into coverage: how much of each pixel its letters cover.

A text is set in pieces, each a digit, a space or a run of other characters. The pen is the x at
which the next piece starts.
"""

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
_COMMON_CHARACTERS = re.compile("[ -~×·…–’▶←↑→↓√\xa0]*")
# A counter is put together from its digits, so that each is rendered only once.
_PIECES = re.compile(r"[\d ]|[^\d ]+")
_BREAKING_SPACE = re.compile(r"[^\S\xa0\u202f]+")  # any white space but the two no-break ones
_UNSEEN = re.compile("[\xad\u200b\u2060\ufe0f\ufeff]")  # which editors and phones leave in a text
_DIRECTION_MARK = re.compile("[\u200e\u200f\u202a-\u202e]")
_RIGHT_TO_LEFT_LETTER = re.compile("[\u0590-\u08ff]")
_NO_BREAK_HYPHEN = "\u2011"
_AT_BASELINE = "ls"  # Pillow's name for the left end of the baseline
_CONTEXT_CHARACTERS = 20  # on each side of a character that an error names
_SPACE_SHARE = 0.25  # of the size; the built-in font's own runs small words together


class Glyphs(NamedTuple):
    coverage: Array  # by [y, x], from 0 to LEVELS
    left: int
    top: int  # from the baseline


class Letter(NamedTuple):
    font: bytes  # the font's file
    character: str
    x: float  # in pixels from the start of its text


class Typesetter:
    """It sets a text in the user's font if that has every character, else in the built-in one."""

    def __init__(self, font: str | None = None) -> None:
        self._user_font_name = font
        self._user_font = inputs.read_bytes(Path(font)) if font else b""
        self._user_font_characters = _characters(self._user_font, font) if font else set()
        self._face = lru_cache(64)(self._load_face)
        self._piece_glyphs = lru_cache(512)(self._render_piece)
        self._advance = lru_cache(4096)(self._measure_piece)
        self.glyphs = lru_cache(256)(self._compose)
        self.width = lru_cache(1024)(self._measure)

    def family(self, text: str) -> str:
        """Return the name of the font family in which the text is set."""
        face = self._face(12, False, self._uses_user_font(text))  # any size and weight will do
        family, _ = face.getname()
        return str(family)

    def letters(self, text: str, size: int, bold: bool) -> list[Letter] | None:
        """Return each character with its font's file and its x, in pixels from the text's start.

        Return None if the text cannot be drawn one character at a time, because it has combining
        marks or runs from right to left, as Arabic does.
        """
        font = self.font_file(text, bold)
        if font is None:  # which is how `font_file` reports such a text
            return None
        pieces, in_user_font = self._pieces(text)
        face = self._face(size, bold, in_user_font)
        letters = []
        pen = 0
        for piece in pieces:
            for index, character in enumerate(piece):
                # A font moves some pairs closer, such as "AV". Measuring up to the character's
                # right edge, and then taking off its width, includes that shift.
                right = pen + face.getlength(piece[: index + 1])
                left = right - face.getlength(character)
                letters.append(Letter(font, character, x=left))
            pen += self._advance(piece, size, bold, in_user_font)
        return letters

    def font_file(self, text: str, bold: bool) -> bytes | None:
        """Return the file of the text's font, or None if its script joins or reorders letters."""
        if not self._uses_user_font(text):
            return _built_in(bold)
        return None if _needs_shaping(text) else self._user_font

    def _uses_user_font(self, text: str) -> bool:
        """Return True if the user's font has all of the text, else False if the built-in one has.

        Raise InputError if neither has, or if the text needs its letters joined or reordered and
        Pillow lacks Raqm, the library that does that.
        """
        if self._user_font and _covers(self._user_font_characters, text):
            if _needs_shaping(text) and not features.check("raqm"):
                raise InputError(
                    f"this Pillow has no Raqm, and would draw {text!r:.30} reversed or unjoined; "
                    "install FriBiDi, which Raqm needs, or use another script"
                )
            return True
        # The built-in font has the common characters, so most texts need not load its list.
        if _COMMON_CHARACTERS.fullmatch(text) or _covers(self._built_in_characters, text):
            return False
        raise self._missing_character(text)

    def _missing_character(self, text: str) -> InputError:
        """Return an error that names a missing character: if possible, one that both fonts lack."""
        not_in_user_font = [c for c in text if ord(c) not in self._user_font_characters]
        in_neither = [c for c in not_in_user_font if ord(c) not in self._built_in_characters]
        missing = in_neither[0] if in_neither else not_in_user_font[0]
        name = f"U+{ord(missing):04X} {unicodedata.name(missing, '')}".strip()
        font = self._user_font_name or "the built-in font"
        place = text.index(missing)
        context = text[max(0, place - _CONTEXT_CHARACTERS) : place + _CONTEXT_CHARACTERS]
        return InputError(
            f"{font} has no {missing!r} ({name}); give a --font that has it, "
            f"or take it out of {context!r}"
        )

    @cached_property
    def _built_in_characters(self) -> set[int]:
        return _characters(_built_in(bold=True), FAMILY)

    def _load_face(self, size: int, bold: bool, in_user_font: bool) -> ImageFont.FreeTypeFont:
        if in_user_font:
            return ImageFont.truetype(BytesIO(self._user_font), size)
        # The basic layout is there on every platform, so all of them draw the same pixels.
        return ImageFont.truetype(_FILES[bold], size, layout_engine=ImageFont.Layout.BASIC)

    def _pieces(self, text: str) -> tuple[list[str], bool]:
        """Return the pieces in which the text is set, and whether they are in the user's font."""
        in_user_font = self._uses_user_font(text)
        may_join_or_reorder = in_user_font and not _COMMON_CHARACTERS.fullmatch(text)
        if may_join_or_reorder:  # so it must stay in one piece
            return [text], in_user_font
        return _PIECES.findall(text), in_user_font

    def _measure_piece(self, piece: str, size: int, bold: bool, in_user_font: bool) -> int:
        """Return how many whole pixels the pen moves on after a piece."""
        length = (
            size * _SPACE_SHARE
            if piece == " "
            else self._face(size, bold, in_user_font).getlength(piece)
        )
        return math.ceil(length - 0.25)  # rounded up from a quarter of a pixel

    def _measure(self, text: str, size: int, bold: bool) -> int:
        """Return the width of a text in pixels."""
        pieces, in_user_font = self._pieces(text)
        return sum(self._advance(piece, size, bold, in_user_font) for piece in pieces)

    def _render_piece(self, piece: str, size: int, bold: bool, in_user_font: bool) -> Glyphs:
        """Return the coverage of one piece, as Pillow draws it."""
        face = self._face(size, bold, in_user_font)
        left, top, right, bottom = map(int, face.getbbox(piece, anchor=_AT_BASELINE))
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), piece, fill=255, font=face, anchor=_AT_BASELINE)
        greys = np.asarray(image, np.uint16)
        nearest_levels = (greys * LEVELS + 127) // 255
        return Glyphs(nearest_levels, left, top)

    def _compose(self, text: str, size: int, bold: bool) -> Glyphs:
        """Return the coverage of a text, put together from that of its pieces."""
        pieces, in_user_font = self._pieces(text)
        placed = []
        pen = 0
        for piece in pieces or [" "]:  # an empty text is set as a space
            coverage, left, top = self._piece_glyphs(piece, size, bold, in_user_font)
            placed.append((coverage, pen + left, top))
            pen += self._advance(piece, size, bold, in_user_font)
        return _merged(placed)


def _merged(placed: list[tuple[Array, int, int]]) -> Glyphs:
    """Return one coverage that holds several. In an overlap the greater value wins.

    Each comes as an array by [y, x], with the x and y of its top left corner.
    """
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
    """Return the text as one line, with accents joined to their letters and no unseen marks."""
    text = _UNSEEN.sub("", text).replace(_NO_BREAK_HYPHEN, "-")
    if not _RIGHT_TO_LEFT_LETTER.search(text):
        text = _DIRECTION_MARK.sub("", text)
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
