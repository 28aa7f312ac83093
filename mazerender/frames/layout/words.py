"""Blocks of text."""

from collections.abc import Sequence

from mazerender.frames.layout.blocks import Block, ByWidth
from mazerender.frames.layout.stacks import Column, Fill
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import LEFT, RIGHT, Font, Style
from mazerender.frames.typesetter import tidy


class Label(Block):
    """One line: the first of its wordings that fits, or else as much of the last as does.

    It shares its height and its baseline with text in the font `in_line_with`, if that is given.
    """

    def __init__(
        self,
        style: Style,
        wordings: str | Sequence[str],
        font: Font,
        ink: str = "text",
        align: int = LEFT,
        in_line_with: Font | None = None,
    ) -> None:
        self._style = style
        self._wordings = [wordings] if isinstance(wordings, str) else wordings
        self._font = font
        self._ink = ink
        self._align = align
        self._line_font = in_line_with or font

    def measure(self, room: Extent) -> Extent:
        _, width = self._wording(room.width)
        return Extent(width, self._line_font.line)

    def place(self, scene: Scene, box: Box) -> None:
        text, width = self._wording(box.width)
        if width > box.width:
            text = self._cut(text, box.width)
        if text:
            shape = self._style.text(text, box, self._font, self._ink, self._align, self._line_font)
            scene.fixed.append(shape)

    def _wording(self, most_width: int) -> tuple[str, int]:
        """Return the first wording that fits, or else the last, together with its width."""
        text, width = "", 0
        for wording in self._wordings:
            text = tidy(wording)
            width = self._style.width(text, self._font)
            if width <= most_width:
                break
        return text, width

    def _cut(self, text: str, most_width: int) -> str:
        return self._style.cut_at_end(text, most_width, self._font)


class Name(Label):
    """A label that is cut in its middle."""

    def _cut(self, text: str, most_width: int) -> str:
        return self._style.cut_in_middle(text, most_width, self._font)


def aside(style: Style, wordings: Sequence[str], beside: Font, font: Font | None = None) -> Block:
    """Return muted words that take the rest of a title's row, and stand at its right.

    They are left out if even their shortest wording has no room.
    """
    return Fill(Label(style, [*wordings, ""], font or style.small, "muted", RIGHT, beside))


def lines(
    style: Style, texts: Sequence[str], font: Font, ink: str = "text", align: int = LEFT
) -> Block:
    """Return the texts as labels, one under another."""
    return Column(*(Label(style, text, font, ink, align) for text in texts))


def paragraph(style: Style, text: str, font: Font, ink: str = "text") -> Block:
    """Return text that wraps to the width that it is given."""

    def build(width: int) -> Block:
        return lines(style, style.wrap(text, width, font), font, ink)

    return ByWidth(build)


def short_paragraph(
    style: Style, text: str, font: Font, most_lines: int, ink: str = "text", align: int = LEFT
) -> Block:
    """Return text in lines of like length, and in smaller type if it would take too many."""

    def build(width: int) -> Block:
        texts, fitting_font = style.paragraph(text, width, font, most_lines)
        return lines(style, texts, fitting_font, ink, align)

    return ByWidth(build)
