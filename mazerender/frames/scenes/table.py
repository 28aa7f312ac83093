"""A table, with bars where there is room for them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazerender.frames.scenes.style import LEFT, RIGHT, Font, Style
from mazerender.frames.shapes import Box, Rectangle, Shape
from mazerender.frames.typesetter import tidy

_SHORTEST_NAME = 4  # in sizes of the type


class Cell(NamedTuple):
    forms: Sequence[str]  # from long to short
    ink: str = "text"
    bold: bool = False
    bar: float | None = None  # its share of the longest bar
    bar_ink: str = "bar"


class Table:
    """The first row holds the headings, and the first column the names.

    Where room is short the bars go first, then the type and the words shrink, and last the names.
    """

    def __init__(self, style: Style, box: Box, rows: Sequence[Sequence[Cell]]) -> None:
        self._style, self._box, self._rows = style, box, rows
        self._pitch = min(box.height // len(rows), 3 * style.body.line)
        fonts = [font for font in (style.body, style.small) if font.line <= self._pitch]
        choices = [(font, form) for form in (0, -1) for font in fonts or [style.small]]
        self._font, self._form = next((c for c in choices if self._spare(*c) >= 0), choices[-1])
        self._widths, spare = (
            self._needs(self._font, self._form),
            self._spare(self._font, self._form),
        )
        names = self._widths[0]
        self._barred = [
            any(cell.bar is not None for cell in column) for column in zip(*rows, strict=True)
        ]
        self._bar = spare // max(1, sum(self._barred))
        if self._bar < 2 * self._font.size or not any(self._barred):
            self._bar = 0
            share = spare // len(self._widths) if spare > 0 else 0
            self._widths = [
                names + min(spare, share),
                *(width + share for width in self._widths[1:]),
            ]
        self.fits = bool(fonts) and self._widths[0] >= min(names, _SHORTEST_NAME * self._font.size)
        self.is_whole = self.fits and spare >= 0

    @property
    def bar_room(self) -> int:
        """The length of the longest bar that fits; 0 without bars."""
        return max(0, self._bar - self._style.gap)

    def shapes(self, longest_bar: float) -> Iterator[Shape]:
        """Tables that a viewer will compare are given the same `longest_bar`."""
        for index, row in enumerate(self._rows):
            rest = self._box._replace(y=self._box.y + index * self._pitch, height=self._pitch)
            for column, cell in enumerate(row):
                bar = self._bar if self._barred[column] else 0
                box, rest = rest.cut_left(self._widths[column] + bar, self._gap(self._font))
                text, font = tidy(cell.forms[self._form]), self._font_of(cell, index, self._font)
                if bar and cell.bar is not None:
                    length = max(2, round(longest_bar * cell.bar))
                    shape = box.inset(0, (box.height - round(font.size * 0.7)) // 2)._replace(
                        width=length
                    )
                    yield Rectangle(shape, self._style.palette[cell.bar_ink], self._style.px(5))
                    box = box.cut_left(length + self._style.gap)[1]
                text = text if column else self._style.fit_name(text, box.width, font)
                yield self._style.text(
                    text, box, font, cell.ink, LEFT if bar or not column else RIGHT
                )

    def _font_of(self, cell: Cell, row: int, font: Font) -> Font:
        return font._replace(bold=cell.bold) if row else self._style.small

    def _gap(self, font: Font) -> int:
        return font.size * 2 // 3

    def _needs(self, font: Font, form: int) -> list[int]:
        return [
            max(
                self._style.width(tidy(cell.forms[form]), self._font_of(cell, row, font))
                for row, cell in enumerate(column)
            )
            for column in zip(*self._rows, strict=True)
        ]

    def _spare(self, font: Font, form: int) -> int:
        needs = self._needs(font, form)
        return self._box.width - sum(needs) - self._gap(font) * (len(needs) - 1)
