"""The frontier as the structure that it is, in the order in which it would be taken."""

from collections.abc import Iterable, Sequence

from mazerender.frames.layout.blocks import Block, Padded, plate
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.table import Table, TableRow, Track
from mazerender.frames.layout.words import Label
from mazerender.frames.shapes import Extent
from mazerender.frames.style import RIGHT, Style
from mazerender.text.rules import taking_rule
from mazerender.text.steps import decimal_places, measure_names
from mazerender.trace.worked import Known, Step, Worked

_WIDEST_NAME = "W00"


def rows_that_fit(style: Style, room: Extent, waiting: int) -> int:
    """The last row gives way to a count of those that are left."""
    rows = (room.height - style.name.line - style.small.line) // _row_height(style)
    return max(0, waiting if waiting <= rows else rows - 1)


def _row_height(style: Style) -> int:
    return style.small.line + style.px(4)


class FrontierTable:
    """Its columns are as wide as the widest entry of any step, so that they stand still."""

    def __init__(self, style: Style, worked: Worked, room: Extent, parents: bool = True) -> None:
        self._style = style
        self._worked = worked
        self._room = room
        self._places = decimal_places(worked)
        language = style.language
        self._headings = [language("frontier.cell"), *measure_names(language, worked)]
        entries = [_WIDEST_NAME, *map(self._longest_value, worked.measures)]
        widths = [self._widest(pair) for pair in zip(self._headings, entries, strict=True)]
        marks = [language(f"frontier.{mark}") for mark in ("next", *worked.kinds_of_change)]
        spare = room.width - sum(widths) - self._widest(marks)

        for_parents = max(style.width(language("frontier.parent"), style.small), widths[0])
        least_gaps = style.small.size * (len(widths) + 1) // 2
        self._has_parents = parents and spare - for_parents > least_gaps
        if self._has_parents:
            self._headings.append(language("frontier.parent"))
            widths.append(for_parents)
            spare -= for_parents

        gap = max(style.px(6), spare // len(widths))
        self._has_marks = spare >= gap * len(widths)
        first, *others = widths
        marks_track = Track(width=0, share=1, gap=gap)
        self._tracks = [Track(first), *(Track(width, gap=gap) for width in others), marks_track]

    def at(self, step: Step, names: Sequence[str]) -> Block:
        """Return the table after that step. `names` are those of the waiting cells."""
        style, font = self._style, self._style.small
        shown = step.frontier[: rows_that_fit(style, self._room, len(step.frontier))]
        headings = [Label(style, heading, font, "muted") for heading in self._headings]
        rows = [self._row(step, entry, name) for entry, name in zip(shown, names, strict=False)]
        whole = Column(self._title(), Table(self._tracks, [TableRow(headings, font.line), *rows]))
        hidden = len(step.frontier) - len(shown)
        if hidden and whole.left_over(self._room).height >= font.line:
            more = style.language("frontier.more", n=hidden)
            return Column(whole, Label(style, more, font, "muted"))
        return whole

    def _title(self) -> Block:
        style, language = self._style, self._style.language
        title = Label(style, language.forms(f"frontier.{self._worked.structure}"), style.name)
        rules = [*taking_rule(language, self._worked), ""]
        rule = Label(style, rules, style.small, "muted", RIGHT, level=style.name)
        return Row(Squeezed(title), Fill(rule), gap=style.small.size)

    def _row(self, step: Step, entry: Known, name: str) -> TableRow:
        style, worked = self._style, self._worked
        deciding, *others = [self._spelled(worked.value(entry, m)) for m in worked.measures]
        if self._has_parents:
            others.append(worked.run.space.name(entry.parent) if entry.parent >= 0 else "–")
        cells: list[Block | None] = [
            Label(style, name, style.small_bold),
            Label(style, deciding, style.small_bold),
            *(Label(style, text, style.small) for text in others),
        ]
        is_next = entry == step.frontier[0] and step.number < worked.run.search.steps
        if self._has_marks:
            cells.append(self._mark(step.changes.get(entry.cell), is_next))
        lit = Padded(plate(style.palette["waiting"], style.px(8)), -style.px(8))
        return TableRow(cells, _row_height(style), lit if is_next else None)

    def _mark(self, change: str | None, is_next: bool) -> Block | None:
        style = self._style
        if not (change or is_next):
            return None
        text = style.language(f"frontier.{change or 'next'}")
        return Label(style, text, style.small_bold, "good" if change else "warning", RIGHT)

    def _spelled(self, value: float) -> str:
        return self._style.language.decimal(value, self._places)

    def _longest_value(self, measure: str) -> str:
        texts = [self._spelled(value) for value in self._worked.values[measure]]
        return max(texts, key=lambda text: self._style.width(text, self._style.small_bold))

    def _widest(self, texts: Iterable[str]) -> int:
        return max(self._style.width(text, self._style.small_bold) for text in texts)
