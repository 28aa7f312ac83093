"""A table of scores, with bars where there is room for them.

A lettering is a font together with a choice of the long or the short wordings.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mazerender.frames.layout.blocks import Block, Unseen
from mazerender.frames.layout.table import Bar, Table, TableRow, Track
from mazerender.frames.layout.words import Label, Name
from mazerender.frames.passages import TextTable
from mazerender.frames.shapes import Extent
from mazerender.frames.style import LEFT, RIGHT, Font, Style
from mazerender.timeline.easing import ease_out

# An em is the font's size.
_SHORTEST_NAME_IN_EMS = 4
_LEAST_BAR_ROOM_IN_EMS = 2
_BAR_HEIGHT_IN_EMS = 0.7

_TALLEST_ROW_IN_LINES = 3


class Score(NamedTuple):
    """The text of one cell of the table, and its bar if it has one."""

    wordings: Sequence[str]  # from long to short
    ink: str = "text"
    bold: bool = False
    bar: float | None = None  # its share of the longest bar
    bar_ink: str = "bar"


Scores = Sequence[Sequence[Score]]
"""The first row holds the headings, and the first column the names."""


def scores_as_text(scores: Scores) -> TextTable:
    headings, *rows = [[score.wordings[0] for score in row] for row in scores]
    return TextTable("", headings, rows)


class _ScoreLettering(NamedTuple):
    font: Font
    brief: bool  # whether each score takes its shortest wording


class ScoreTable:
    """A table of scores that is fitted to a room.

    Where room is short, it first drops the bars, then takes a smaller font than `font` and shorter
    words, and last of all cuts the names.
    """

    def __init__(self, style: Style, scores: Scores, room: Extent, font: Font) -> None:
        self._style = style
        self._largest_font = font
        self._scores = scores
        self._row_height = min(room.height // len(scores), _TALLEST_ROW_IN_LINES * style.body.line)
        self._column_has_bars = [_has_bars(column) for column in zip(*scores, strict=True)]
        self._lettering, plain_table = self._choose_lettering(room.width)
        self._spare_width = plain_table.spare(room.width)  # negative if the table is too wide
        self._name_width = plain_table.needed_widths[0]

    @property
    def is_whole(self) -> bool:
        """Whether the table fits with no text cut."""
        return self._rows_hold_text and self._spare_width >= 0

    @property
    def is_at_its_best(self) -> bool:
        """Whether the table is whole, in its largest font and its longest words, and has bars."""
        is_large = self._lettering == _ScoreLettering(self._largest_font, brief=False)
        return self.is_whole and is_large and self.bar_room > 0

    @property
    def fits(self) -> bool:
        """Whether the table fits, either whole or with its names cut to a readable length."""
        room_for_names = self._name_width + self._spare_width
        names_stay_readable = room_for_names >= _SHORTEST_NAME_IN_EMS * self._lettering.font.size
        return self.is_whole or (self._rows_hold_text and names_stay_readable)

    @property
    def bar_room(self) -> int:
        """The length of the longest bar that fits, or 0 if no bars are shown."""
        bar_columns = sum(self._column_has_bars)
        if bar_columns == 0:
            return 0
        spare_per_column = self._spare_width // bar_columns
        if spare_per_column < _LEAST_BAR_ROOM_IN_EMS * self._lettering.font.size:
            return 0
        return spare_per_column - self._style.gap

    def block(self, longest_bar: float, filled: float) -> Block:
        """Return the table, with its bars scaled so that the longest is `longest_bar` pixels.

        The rows come in one after another as `filled` goes from 0 to 1, and their bars grow. If
        there is no room for bars, the table has only its text.
        """
        if self.bar_room:
            # The columns with bars share the spare width.
            return self._table(
                self._lettering,
                shares=self._column_has_bars,
                longest_bar=longest_bar,
                filled=filled,
            )
        # All columns share any spare width, but only the names give up width that is lacking.
        number_share = 1 if self._spare_width >= 0 else 0
        number_columns = len(self._column_has_bars) - 1
        shares = [1] + [number_share] * number_columns
        return self._table(self._lettering, shares, longest_bar=None, filled=filled)

    @property
    def _rows_hold_text(self) -> bool:
        return self._lettering.font.line <= self._row_height

    def _choose_lettering(self, width: int) -> tuple[_ScoreLettering, Table]:
        """Return the first lettering that fits, or else the last, with its table without bars."""
        no_shares = [0] * len(self._column_has_bars)
        for lettering in self._letterings():
            table = self._table(lettering, no_shares, longest_bar=None)
            if table.spare(width) >= 0:
                break
        return lettering, table

    def _letterings(self) -> list[_ScoreLettering]:
        """Return the letterings to try, from the most readable to the most compact."""
        style = self._style
        larger_fonts = dict.fromkeys([self._largest_font, style.body])  # without a repeat
        fonts = [font for font in larger_fonts if font.line <= self._row_height] + [style.small]
        in_full = [_ScoreLettering(font, brief=False) for font in fonts]
        in_brief = [_ScoreLettering(font, brief=True) for font in fonts]
        return in_full + in_brief

    def _table(
        self,
        lettering: _ScoreLettering,
        shares: Sequence[float],
        longest_bar: float | None,
        filled: float = 1,
    ) -> Table:
        """Build the table. `shares` gives each column's share of the spare width."""
        gap = lettering.font.size * 2 // 3
        tracks = [Track(share=shares[0])]
        tracks += [Track(share=share, gap=gap) for share in shares[1:]]
        rows = []
        for row, scores in enumerate(self._scores):
            cells = []
            grown = filled * (len(self._scores) - 1) - (row - 1)  # above 0 once its turn has come
            bar_scale = None if longest_bar is None else longest_bar * ease_out(grown)
            for column, score in enumerate(scores):
                text = score.wordings[-1] if lettering.brief else score.wordings[0]
                is_heading = row == 0
                font = self._style.small if is_heading else Font(lettering.font.size, score.bold)
                cell = self._cell(score, text, font, column, bar_scale)
                cells.append(cell if grown > 0 or column == 0 else Unseen(cell))
            rows.append(TableRow(cells, self._row_height))
        return Table(tracks, rows)

    def _cell(
        self, score: Score, text: str, font: Font, column: int, longest_bar: float | None
    ) -> Block:
        """Return a score as a name, a label or a bar. If `longest_bar` is None, it is no bar."""
        style = self._style
        if column == 0:  # the names
            return Name(style, text, font, score.ink)
        if longest_bar is None or not self._column_has_bars[column]:
            return Label(style, text, font, score.ink, RIGHT)
        label = Label(style, text, font, score.ink, LEFT)
        if score.bar is None:  # such as a heading, which starts where its column's bars do
            return label
        size = Extent(round(longest_bar * score.bar), round(font.size * _BAR_HEIGHT_IN_EMS))
        return Bar(style, size, score.bar_ink, label)


def _has_bars(column: Sequence[Score]) -> bool:
    return any(score.bar is not None for score in column)
