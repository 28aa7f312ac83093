"""What every layout works with: the scale, the colours, and text that fits."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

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

_SMALLEST_TEXT = 9
_WIDEST_CELL = 200


class Font(NamedTuple):
    size: int
    bold: bool = False

    @property
    def line(self) -> int:
        return round(self.size * 1.36)


class Style:
    """Lengths are given as in a 1080p frame, and multiplied by `unit`."""

    def __init__(
        self,
        palette: Palette,
        typesetter: Typesetter,
        language: Language,
        unit: float,
        glow: bool = True,
    ):
        self.language = language
        self.palette, self.typesetter, self.unit, self.glow = palette, typesetter, unit, glow
        self.gap = self.px(14)
        # Equal panels get the same geometry, and with it the same stencil.
        self._at_pitch = lru_cache(3)(geometry.at_pitch)

    def px(self, length: float) -> int:
        return max(1, round(length * self.unit))

    def font(self, size: float, bold: bool = False) -> Font:
        return Font(max(_SMALLEST_TEXT, self.px(size)), bold)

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
        align: Literal[0, 1, 2] = 0,
        level: Font | None = None,
    ) -> Text:
        """One line, centred in the height of `box`, at its left (0), middle (1) or right (2).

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
            smaller = font._replace(size=max(_SMALLEST_TEXT, round(font.size * share)))
            wrapped = self.wrap(text, room, smaller)
            if len(wrapped) <= lines:
                break
        # Lines of like length leave no word alone on the last.
        for share in (0.6, 0.7, 0.8, 0.9) if wrapped[1:] else ():
            even = self.wrap(text, int(room * share), smaller)
            if len(even) == len(wrapped) and " ".join(even) == " ".join(wrapped):
                return even, smaller
        return wrapped, smaller

    def lines(
        self, lines: list[str], box: Box, font: Font, ink: str, align: Literal[0, 1, 2] = 0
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
        return View(Box(x - x % 2, y - y % 2, shape.width, shape.height), shape, playback, moment)

    def _fitting(self, text: str, room: int, font: Font) -> int:
        lengths = range(1, len(text) + 1)
        return bisect_right(lengths, room, key=lambda length: self.width(text[:length], font))


def unit_for(size: tuple[int, int]) -> float:
    """Small pictures are watched at their own size, so their text shrinks less than they do."""
    share = float((size[0] * size[1] / (1920 * 1080)) ** 0.5)
    return min(share if share >= 1 else share**0.6, min(size) / 640)
