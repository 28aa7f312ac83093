"""What every layout works with: the scale, the colours, and text that fits."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from mazerender.errors import InputError
from mazerender.frames.mazes import geometry
from mazerender.frames.mazes.playback import Playback
from mazerender.frames.palette import Palette
from mazerender.frames.scene import View
from mazerender.frames.shapes import Box, Rectangle, Text
from mazerender.frames.typesetter import CAP_HEIGHT, Typesetter, tidy
from mazerender.maze.graph import MazeGraph
from mazerender.spec.language import Language
from mazerender.timeline.pace import Moment

LEFT, CENTRE, RIGHT = 0, 1, 2

_SMALLEST_TEXT = 8
_WIDEST_CELL = 200


class Font(NamedTuple):
    size: int
    bold: bool = False

    @property
    def line(self) -> int:
        return round(self.size * 1.25)


class Style:
    """Lengths are given as in a 1080p frame, and multiplied by `unit`."""

    def __init__(
        self,
        palette: Palette,
        typesetter: Typesetter,
        language: Language,
        unit: float,
        glow: bool = True,
        type_scale: float = 1,
    ):
        self.language = language
        self.palette, self.typesetter, self.unit, self.glow = palette, typesetter, unit, glow
        self.gap = self.px(12)
        self._type_scale = type_scale
        # In a film, 1/36 and 1/30 of the frame's shorter side: the least that a phone shows well.
        self.small, self.body = self.font(30), self.font(36)
        self.name, self.title, self.large = (self.font(size, bold=True) for size in (36, 44, 56))
        # Equal panels get the same geometry, and with it the same stencil.
        self._at_pitch = lru_cache(3)(geometry.at_pitch)

    def in_smaller_type(self) -> "Style":
        """For stills, which are read at leisure, and for many panels."""
        return Style(self.palette, self.typesetter, self.language, self.unit, self.glow, 0.76)

    def px(self, length: float) -> int:
        return max(1, round(length * self.unit))

    def font(self, size: float, bold: bool = False) -> Font:
        return Font(
            max(_SMALLEST_TEXT, math.ceil(size * self._type_scale * self.unit - 1e-6)), bold
        )

    def drawable(self, text: str, otherwise: str = "") -> str:
        """For a file's name, which nobody asked to see and which must not stop the film."""
        try:
            self.typesetter.family(tidy(text))
        except InputError:
            return otherwise
        return text

    def shortenings(self, facts: Iterable[str]) -> list[str]:
        """All of the facts in a line, then all but the last, and so on."""
        shown = [tidy(fact) for fact in facts if self.drawable(fact)]
        return [" · ".join(shown[:count]) for count in range(len(shown), 0, -1)]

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
        """One line, centred in the height of `box`, at its LEFT, CENTRE or RIGHT.

        It shares its baseline with text in the font `level`.
        """
        x = box.x + (box.width - self.width(text, font)) * align // 2
        baseline = box.y + round((box.height + (level or font).size * CAP_HEIGHT) / 2)
        return Text(x, baseline, text, font.size, font.bold, self.palette[ink])

    def fit(self, wordings: Iterable[str], room: int, font: Font) -> str:
        """The first wording that fits, or else as much of the last as does."""
        text = ""
        for text in map(tidy, wordings):
            if self.width(text, font) <= room:
                return text
        kept = self._fitting(text, room - self.width("…", font), font)
        return text[:kept].rstrip() + "…" if kept else ""

    def fit_name(self, name: str, room: int, font: Font) -> str:
        """Cut in the middle, since it is often the end that tells two names apart."""
        name = tidy(name)
        cuts = (
            f"{name[: kept - kept // 2]}…{name[len(name) - kept // 2 :]}"
            for kept in range(min(len(name), 80) - 1, 1, -1)
        )
        return self.fit(chain([name], cuts), room, font)

    def wrap(self, text: str, room: int, font: Font) -> list[str]:
        lines, rest = [], tidy(text)
        while rest:
            kept = max(1, self._fitting(rest, room, font))
            if kept < len(rest) and " " in rest[: kept + 1]:
                kept = rest.rindex(" ", 0, kept + 1)
            lines.append(rest[:kept])
            rest = rest[kept:].lstrip()
        return lines

    def paragraph(self, text: str, room: int, font: Font, lines: int) -> tuple[list[str], Font]:
        """Wrap to so many lines, in smaller type if need be; past that, take more lines."""
        for share in (1, 0.9, 0.8, 0.7, 0.6):
            smaller = font._replace(size=max(self.small.size, round(font.size * share)))
            if len(self.wrap(text, room, smaller)) <= lines:
                break
        return self.balanced(text, room, smaller), smaller

    def balanced(self, text: str, room: int, font: Font) -> list[str]:
        """Wrapped to lines of like length, which leave no word alone on the last."""
        wrapped = self.wrap(text, room, font)
        for share in (0.55, 0.6, 0.7, 0.8, 0.9) if wrapped[1:] else ():
            even = self.wrap(text, int(room * share), font)
            if len(even) == len(wrapped) and " ".join(even) == " ".join(wrapped):
                return even
        return wrapped

    def lines(
        self, lines: list[str], box: Box, font: Font, ink: str, align: int = LEFT
    ) -> list[Text]:
        rows = (box._replace(y=box.y + i * font.line, height=font.line) for i in range(len(lines)))
        return [
            self.text(line, row, font, ink, align) for line, row in zip(lines, rows, strict=True)
        ]

    def card(self, box: Box) -> Rectangle:
        return Rectangle(box, self.palette["panel"], self.px(12))

    def fitted(self, maze: MazeGraph, box: Box) -> geometry.Geometry:
        return geometry.fitted(maze, box.width, box.height, self.px(_WIDEST_CELL))

    def view(self, playback: Playback, box: Box, moment: Callable[[int], Moment]) -> View:
        """The maze as large as fits, in the middle of `box` and on even pixels."""
        shape = self._at_pitch(playback.maze, self.fitted(playback.maze, box).pitch)
        if shape.width > box.width or shape.height > box.height:
            raise InputError(
                "the text leaves no room for the mazes; "
                "use a larger picture, a shorter title or caption, or fewer panels"
            )
        x, y = box.x + (box.width - shape.width) // 2, box.y + (box.height - shape.height) // 2
        return View(
            Box(x - x % 2, y - y % 2, shape.width, shape.height),
            shape,
            playback,
            moment,
        )

    def _fitting(self, text: str, room: int, font: Font) -> int:
        if self.width(text, font) <= room:
            return len(text)
        lengths = range(1, len(text) + 1)
        return bisect_right(lengths, room, key=lambda length: self.width(text[:length], font))


def unit_for(size: tuple[int, int]) -> float:
    return min(size) / 1080
