"""A table of scores, with bars where there is room for them."""

from collections.abc import Sequence
from typing import NamedTuple

from mazerender.frames.layout.blocks import Block
from mazerender.frames.layout.table import Bar, Table, TableRow, Track
from mazerender.frames.layout.words import Label, Name
from mazerender.frames.shapes import Extent
from mazerender.frames.style import LEFT, RIGHT, Font, Style

# These are in sizes of the type.
_SHORTEST_NAME = 4
_SHORTEST_BARS = 2


class Score(NamedTuple):
    wordings: Sequence[str]  # from long to short
    ink: str = "text"
    bold: bool = False
    bar: float | None = None  # its share of the longest bar
    bar_ink: str = "bar"


Scores = Sequence[Sequence[Score]]
"""The first row holds the headings, and the first column the names."""


class _TypeChoice(NamedTuple):
    font: Font
    brief: bool


class ScoreTable:
    """Where room is short the bars go first, then the type and the words shrink, last the names."""

    def __init__(self, style: Style, scores: Scores, room: Extent) -> None:
        self._style = style
        self._scores = scores
        self._row_height = min(room.height // len(scores), 3 * style.body.line)
        columns = zip(*scores, strict=True)
        self._has_bars = [any(score.bar is not None for score in column) for column in columns]
        fonts = [font for font in (style.body, style.small) if font.line <= self._row_height]
        settings = [
            _TypeChoice(f, brief) for brief in (False, True) for f in fonts or [style.small]
        ]
        for self._setting in settings:
            table = self._table(shares=[0] * len(self._has_bars), longest_bar=None)
            self._spare = table.spare(room.width)
            if self._spare >= 0:
                break
        size = self._setting.font.size
        for_each_bar = self._spare // sum(self._has_bars) if any(self._has_bars) else 0
        # The length of the longest bar that fits; 0 without bars.
        self.bar_room = for_each_bar - style.gap if for_each_bar >= _SHORTEST_BARS * size else 0
        self.is_whole = bool(fonts) and self._spare >= 0
        names_can_give_way = table.needs[0] + self._spare >= _SHORTEST_NAME * size
        self.fits = self.is_whole or (bool(fonts) and names_can_give_way)

    def block(self, longest_bar: float) -> Block:
        """Tables that a viewer will compare are given the same `longest_bar`."""
        if self.bar_room:
            return self._table(self._has_bars, longest_bar)
        others = len(self._has_bars) - 1
        return self._table([1, *[self._spare >= 0] * others], longest_bar=None)

    def _table(self, shares: Sequence[float], longest_bar: float | None) -> Table:
        gap = self._setting.font.size * 2 // 3
        tracks = [Track(share=share, gap=gap if i else 0) for i, share in enumerate(shares)]
        rows = []
        for number, scores in enumerate(self._scores):
            cells = [self._cell(score, number, i, longest_bar) for i, score in enumerate(scores)]
            rows.append(TableRow(cells, self._row_height))
        return Table(tracks, rows)

    def _cell(self, score: Score, row: int, column: int, longest_bar: float | None) -> Block:
        style = self._style
        text = score.wordings[-1 if self._setting.brief else 0]
        font = Font(self._setting.font.size, score.bold) if row else style.small
        if column == 0:
            return Name(style, text, font, score.ink)
        if longest_bar is None or not self._has_bars[column]:
            return Label(style, text, font, score.ink, RIGHT)
        label = Label(style, text, font, score.ink, LEFT)
        if score.bar is None:
            return label
        size = Extent(round(longest_bar * score.bar), round(font.size * 0.7))
        return Bar(style, size, score.bar_ink, label)
