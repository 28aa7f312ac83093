"""What every layout works with: the scale, the colours, and text that fits."""

import math
import re
from bisect import bisect_right
from collections.abc import Collection, Iterable
from copy import copy
from typing import NamedTuple

from mazerender.errors import InputError
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Box, Text
from mazerender.frames.typesetter import CAP_HEIGHT, Typesetter, tidy
from mazerender.spec.language import Language

# Where something goes in its room, as the halves of the spare room that come before it.
LEFT, CENTRE, RIGHT = 0, 1, 2

_SMALLEST_TEXT = 8
_SMALLER_TYPE = 0.76
_LONGEST_CUT_NAME = 80  # characters
_LINE_HEIGHT = 1.25  # of the font's size
# Thai, Lao, Japanese and Chinese. It is slow to compile, so that waits until it is needed.
_WITHOUT_SPACES = "[\\u0e00-\\u0eff\\u3040-\\u9fff]"
_FONT_SIZE_SHARES = (1, 0.9, 0.8, 0.7, 0.6)  # of its size, at which a paragraph is tried
_ROOM_SHARES = (0.55, 0.6, 0.7, 0.8, 0.9)  # of the room, in which even lines are tried


class Font(NamedTuple):
    size: int
    bold: bool = False

    @property
    def line(self) -> int:
        """This is the height of a line, in pixels."""
        return round(self.size * _LINE_HEIGHT)


class Style:
    """Lengths are given as in a 1080p frame, and multiplied by `unit`."""

    def __init__(
        self,
        palette: Palette,
        typesetter: Typesetter,
        language: Language,
        unit: float,
        glow: bool = True,
        hidden: Collection[str] = (),
        type_scale: float = 1,
    ):
        self.palette = palette
        self.typesetter = typesetter
        self.language = language
        self.unit = unit
        self.glow = glow
        self.hidden = hidden  # the parts of the picture that the user wants left out
        self.gap = self.px(12)
        self._type_scale = type_scale
        self.small = self.font(30)
        self.small_bold = self.font(30, bold=True)
        self.body = self.font(36)
        self.name = self.font(36, bold=True)
        self.title = self.font(44, bold=True)
        self.large = self.font(56, bold=True)
        # A film's names, counts, verdicts and sentences are over 1/22 of the shorter side.
        self.lead = self.font(50, bold=True)
        self.figure = self.font(50)

    def in_smaller_type(self) -> "Style":
        """Return the style for stills, which are read at leisure, and for many panels."""
        smaller = Style(
            self.palette,
            self.typesetter,
            self.language,
            self.unit,
            self.glow,
            self.hidden,
            _SMALLER_TYPE,
        )
        smaller.lead = smaller.name
        smaller.figure = smaller.small
        return smaller

    def about(self, subject: str) -> "Style":
        """Return the style whose language speaks of a "maze", of a "graph" or of "streets"."""
        other = copy(self)
        other.language = self.language.about(subject)
        return other

    def shows(self, part: str) -> bool:
        return part not in self.hidden

    def px(self, length: float) -> int:
        """Return the pixels, at least one, of a length that is given as in a 1080p frame."""
        return max(1, round(length * self.unit))

    def font(self, size: float, bold: bool = False) -> Font:
        """Return the font of a size that is given as in a 1080p frame."""
        pixels = math.ceil(size * self._type_scale * self.unit - 1e-6)
        return Font(max(_SMALLEST_TEXT, pixels), bold)

    def drawable(self, text: str, otherwise: str = "") -> str:
        """Return the text if the font has all its characters, and else `otherwise`."""
        try:
            self.typesetter.family(tidy(text))
        except InputError:
            return otherwise
        return text

    def drawable_name(self, maze_name: str) -> str:
        """Return a maze's name, or else the word for a maze if the font cannot draw that name."""
        return self.drawable(maze_name, otherwise=self.language("maze.unnamed"))

    def shortenings(self, facts: Iterable[str]) -> list[str]:
        """Return all of the facts in a line, then all but the last, and so on down to none."""
        shown = [tidy(fact) for fact in facts if self.drawable(fact)]
        return [" · ".join(shown[:count]) for count in range(len(shown), -1, -1)]

    def width(self, text: str, font: Font) -> int:
        return self.typesetter.width(text, *font)

    def text(
        self,
        text: str,
        box: Box,
        font: Font,
        ink: str,
        align: int = LEFT,
        level: Font | None = None,
    ) -> Text:
        """Return one line of text in the middle of the box's height, at its LEFT, CENTRE or RIGHT.

        `level` is the font of a neighbouring text, if this one is to stand on the same baseline.
        """
        spare_width = box.width - self.width(text, font)
        x = box.x + spare_width * align // 2  # LEFT, CENTRE and RIGHT are 0, 1 and 2
        baseline = self.baseline(box, level or font)
        return Text(x, baseline, text, font.size, font.bold, self.palette[ink])

    def baseline(self, box: Box, font: Font) -> int:
        """Return the y of the baseline that centres capitals in the box's height."""
        return box.y + round((box.height + font.size * CAP_HEIGHT) / 2)

    def cut_at_end(self, text: str, room: int, font: Font) -> str:
        """Return as much of the text as fits with "…" after it, or "" if none does."""
        kept = self._characters_that_fit(text, room - self.width("…", font), font)
        return text[:kept].rstrip() + "…" if kept else ""

    def cut_in_middle(self, name: str, room: int, font: Font) -> str:
        """Return the name with "…" for its middle, since its end often tells it from others.

        It keeps as much as fits in `room` pixels. If even "a…z" is too wide, it cuts the end.
        """
        most_kept = min(len(name), _LONGEST_CUT_NAME) - 1
        for kept_characters in range(most_kept, 1, -1):
            at_end = kept_characters // 2
            at_start = kept_characters - at_end
            cut = name[:at_start] + "…" + name[-at_end:]
            if self.width(cut, font) <= room:
                return cut
        return self.cut_at_end(name, room, font)

    def wrap(self, text: str, room: int, font: Font) -> list[str]:
        """Return the text in lines of at most `room` pixels. An empty text has no lines.

        A word that is too long for a line is broken.
        """
        text = tidy(text)
        if not text:
            return []
        if self.width(text, font) <= room:
            return [text]
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.width(f"{lines[-1]} {word}", font) <= room:
                lines[-1] += f" {word}"
            else:  # the word starts a new line
                lines += self._break_word(word, room, font)
        return lines

    def paragraph(self, text: str, room: int, font: Font, lines: int) -> tuple[list[str], Font]:
        """Return the lines and their font, which shrinks until the text fits so many lines.

        It also shrinks to keep a long word whole. If the smallest font is still too large, there
        are more lines.
        """
        for share in _FONT_SIZE_SHARES:
            size = max(self.small.size, round(font.size * share))
            trial_font = font._replace(size=size)
            wrapped = self.wrap(text, room, trial_font)
            splits_no_word = " ".join(wrapped) == tidy(text)
            if len(wrapped) <= lines and (splits_no_word or re.search(_WITHOUT_SPACES, text)):
                break
        return self.balanced(text, room, trial_font), trial_font

    def balanced(self, text: str, room: int, font: Font) -> list[str]:
        """Return the text wrapped to lines of like length, so that the last is not a stub.

        It takes the narrowest of a few widths that needs no more lines than the whole `room` does.
        If there is none, the text is wrapped as usual.
        """
        wrapped = self.wrap(text, room, font)
        if len(wrapped) < 2:
            return wrapped
        for share in _ROOM_SHARES:
            narrower = self.wrap(text, int(room * share), font)
            splits_no_word = " ".join(narrower) == " ".join(wrapped)
            if len(narrower) == len(wrapped) and splits_no_word:
                return narrower
        return wrapped

    def _break_word(self, word: str, room: int, font: Font) -> list[str]:
        """Return the word in pieces that fit, which is usually one."""
        pieces = []
        while len(word) > 1 and self.width(word, font) > room:
            kept = max(1, self._characters_that_fit(word, room, font))
            pieces.append(word[:kept])
            word = word[kept:]
        return [*pieces, word]

    def _characters_that_fit(self, text: str, room: int, font: Font) -> int:
        """Return how many of the text's characters fit."""
        # This is a binary search, since a longer beginning of the text is always wider.
        lengths = range(1, len(text) + 1)
        return bisect_right(lengths, room, key=lambda length: self.width(text[:length], font))


def unit_for(size: tuple[int, int]) -> float:
    """Return how many times as large as a 1080p frame a picture is, by its shorter side."""
    return min(size) / 1080
