"""A table of the cells that wait in the frontier, in the order in which they would be taken."""

from collections.abc import Iterable

from mazerender.frames.layout.blocks import Block, highlight
from mazerender.frames.layout.stacks import Column, Row, Squeezed
from mazerender.frames.layout.table import Table, TableRow, Track
from mazerender.frames.layout.words import Label, Name, aside
from mazerender.frames.passages import TextTable
from mazerender.frames.shapes import Extent
from mazerender.frames.style import RIGHT, Style
from mazerender.text.rules import taking_rule
from mazerender.text.steps import decimal_places, measure_names
from mazerender.trace.worked import Known, Step, Worked

_USUAL_NAME = "W00"  # the column of names is at least as wide as this


def rows_that_fit(style: Style, room: Extent, waiting_count: int) -> int:
    """Return how many of the waiting cells get a row of the table.

    If not all do, one row is kept free to say how many more there are.
    """
    height_under_headings = room.height - height_for(style, rows=0)
    rows = height_under_headings // _row_height(style)
    if waiting_count <= rows:
        return waiting_count
    return max(0, rows - 1)


def height_for(style: Style, rows: int) -> int:
    """Return the height of a table of so many rows, with its title and its headings."""
    return style.name.line + style.small.line + rows * _row_height(style)


def _row_height(style: Style) -> int:
    return style.small.line + style.px(4)


class FrontierTable:
    """A table of the frontier, whose columns keep their widths from step to step.

    A row holds a cell's name and its measures, such as f, g and h. Where there is room, it also
    holds the cell's parent and a mark, such as "next".
    """

    def __init__(self, style: Style, worked: Worked, room: Extent) -> None:
        self._style = style
        self._worked = worked
        self._room = room
        self._decimal_places = decimal_places(worked)
        self._headings = [style.language("frontier.cell"), *measure_names(style.language, worked)]
        self._widths = self._column_widths()
        self._marks_width = self._widest_mark_width()
        self._has_parents = False
        self._add_parents_if_room()
        self._gap = max(style.gap, self._spare_width() // len(self._widths))
        self._has_marks = self._spare_width() >= self._gap * len(self._widths)
        self._tracks = self._column_tracks()

    def at(self, step: Step) -> Block:
        """Return the table after that step.

        If some cells get no row, a last line says how many, provided that it fits.
        """
        style = self._style
        waiting_count = len(step.frontier)
        shown_count = rows_that_fit(style, self._room, waiting_count)
        names = [self._worked.run.space.name(entry.cell) for entry in step.frontier]
        rows = [self._heading_row()]
        for entry, name in zip(step.frontier[:shown_count], names, strict=False):
            rows.append(self._row(step, entry, name))
        table = Column(self._title(), Table(self._tracks, rows))
        if shown_count < waiting_count and table.left_over(self._room).height >= style.small.line:
            more = style.language("frontier.more", n=waiting_count - shown_count)
            return Column(table, Label(style, more, style.small, "muted"))
        return table

    def as_text(self, step: Step) -> TextTable:
        """Return the table after that step with all its rows and columns, whatever the room."""
        language, worked = self._style.language, self._worked
        name = language(f"frontier.{worked.structure}")
        caption = f"{name} · {taking_rule(language, worked)[0]}"
        measures = measure_names(language, worked)
        headings = [language("frontier.cell"), *measures, language("frontier.parent"), ""]
        rows = [self._row_as_text(step, entry) for entry in step.frontier]
        next_row = 0 if worked.next_after(step) else None
        return TextTable(caption, headings, rows or [[language("frontier.empty")]], next_row)

    def _row_as_text(self, step: Step, entry: Known) -> list[str]:
        marks = []
        if entry == self._worked.next_after(step):
            marks.append(self._style.language("frontier.next"))
        if entry.cell in step.changes:
            marks.append(self._change_text(step, entry.cell))
        name = self._worked.run.space.name(entry.cell)
        return [name, *self._measure_texts(entry), self._parent_name(entry), ", ".join(marks)]

    def _column_widths(self) -> list[int]:
        """Return the width of each column: that of its heading, or of its widest entry ever."""
        widest_values = [self._longest_value(measure) for measure in self._worked.measures]
        value_widths = [
            self._widest_text_width([heading, value])
            for heading, value in zip(self._headings[1:], widest_values, strict=True)
        ]
        cells = {entry.cell for step in self._worked.steps for entry in step.frontier}
        names = [_USUAL_NAME, self._headings[0], *map(self._worked.run.space.name, cells)]
        # A name that would crowd the values out is cut.
        most_width = self._room.width - sum(value_widths) - len(value_widths) * self._style.gap
        name_width = min(self._widest_text_width(names), most_width)
        return [max(name_width, self._widest_text_width(names[:2])), *value_widths]

    def _widest_mark_width(self) -> int:
        marks = {self._style.language("frontier.next")}
        for step in self._worked.steps:
            marks.update(self._change_text(step, cell) for cell in step.changes)
        return self._widest_text_width(marks)

    def _change_text(self, step: Step, cell: int) -> str:
        """Say how the step changed a cell's entry. A better way names the value that it lowered."""
        language, worked = self._style.language, self._worked
        if step.changes[cell] == "better":
            measure = worked.measures[0]
            before = worked.value(worked.steps[step.number - 1].known[cell], measure)
            if before != worked.value(step.known[cell], measure):
                return language("frontier.was", value=self._number_text(before))
        return language(f"frontier.{step.changes[cell]}")

    def _spare_width(self) -> int:
        """Return the width that the columns and the marks leave for the gaps between them."""
        return self._room.width - sum(self._widths) - self._marks_width

    def _add_parents_if_room(self) -> None:
        """Add the column of parents, if that leaves half the font's size for each gap."""
        style = self._style
        heading = style.language("frontier.parent")
        name_width = self._widths[0]
        width = max(style.width(heading, style.small), name_width)
        gap_count = len(self._widths) + 1
        if self._spare_width() - width > gap_count * style.small.size // 2:
            self._has_parents = True
            self._headings.append(heading)
            self._widths.append(width)

    def _column_tracks(self) -> list[Track]:
        """Return each column's width and gap, with a last one for the marks that takes the rest."""
        names = Track(self._widths[0])
        others = [Track(width, gap=self._gap) for width in self._widths[1:]]
        marks = Track(width=0, share=1, gap=self._gap)
        return [names, *others, marks]

    def _title(self) -> Block:
        """Return the name of the frontier's structure, beside its rule for taking a cell."""
        style, language = self._style, self._style.language
        title = Label(style, language.forms(f"frontier.{self._worked.structure}"), style.name)
        rule = aside(style, taking_rule(language, self._worked), beside=style.name)
        return Row(Squeezed(title), rule, gap=style.small.size)

    def _heading_row(self) -> TableRow:
        style = self._style
        labels = [Label(style, heading, style.small, "muted") for heading in self._headings]
        return TableRow(labels, style.small.line)

    def _row(self, step: Step, entry: Known, name: str) -> TableRow:
        """Return the row of one waiting cell. It is highlighted if that cell is taken next."""
        style = self._style
        is_next = entry == self._worked.next_after(step)
        cells: list[Block | None] = [Name(style, name, style.small_bold)]
        cells += self._measure_labels(entry)
        if self._has_parents:
            cells.append(Label(style, self._parent_name(entry), style.small))
        if self._has_marks:
            cells.append(self._mark(step, entry.cell, is_next))
        behind = highlight(style, "waiting", radius=style.px(8)) if is_next else None
        return TableRow(cells, _row_height(style), behind)

    def _measure_labels(self, entry: Known) -> list[Block]:
        """Return a label for each measure. The first decides the order, so it is bold."""
        style = self._style
        texts = self._measure_texts(entry)
        deciding = Label(style, texts[0], style.small_bold)
        others = [Label(style, text, style.small) for text in texts[1:]]
        return [deciding, *others]

    def _measure_texts(self, entry: Known) -> list[str]:
        worked = self._worked
        return [self._number_text(worked.value(entry, measure)) for measure in worked.measures]

    def _parent_name(self, entry: Known) -> str:
        has_parent = entry.parent >= 0
        return self._worked.run.space.name(entry.parent) if has_parent else "–"

    def _mark(self, step: Step, cell: int, is_next: bool) -> Block | None:
        """Return a word that says how the entry changed, or else that it is next, or None."""
        style = self._style
        if cell in step.changes:
            text, ink = self._change_text(step, cell), "good"
        elif is_next:
            text, ink = style.language("frontier.next"), "warning"
        else:
            return None
        return Label(style, text, style.small_bold, ink, RIGHT)

    def _number_text(self, value: float) -> str:
        return self._style.language.decimal(value, self._decimal_places)

    def _longest_value(self, measure: str) -> str:
        """Return the text of the widest value that this measure takes in any step."""
        texts = [self._number_text(value) for value in self._worked.values[measure]]
        return max(texts, key=lambda text: self._style.width(text, self._style.small_bold))

    def _widest_text_width(self, texts: Iterable[str]) -> int:
        return max(self._style.width(text, self._style.small_bold) for text in texts)
