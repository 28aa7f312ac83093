"""Pages to print: an exercise for each worked example, and then their answer keys."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from mazerender.frames.layout.blocks import ENDLESS, Blank, Block, Layers, Padded, Sized, plate
from mazerender.frames.layout.stacks import Column, Fill, Row, middle
from mazerender.frames.layout.table import Table, TableRow, Track
from mazerender.frames.layout.words import Label, paragraph
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.working import WorkedPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.header import logo_block, title_block
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import Font, Style
from mazerender.text.answers import answer_headings, answer_rows, route_answer
from mazerender.text.names import maze_facts, solver_name
from mazerender.text.rules import rules
from mazerender.text.steps import Slide, slides
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Study
from mazerender.trace.worked import Worked

_A4 = Extent(1588, 2246)  # at twice a screen's 96 pixels to the inch
_MARGIN = 110
_LEAST_MAZE_HEIGHT = 540
_MAZE_ROW_HEIGHT = 84
_ROWS_OF_ANY_GRAPH, _EDGES_A_ROW, _MOST_EDGES = 5, 4, 40
_NARROWEST_COLUMN = 90
_LEAST_ROW_HEIGHT, _FULL_ROW_HEIGHT = 38, 54  # to write in
_ROWS_IN_MULTIPLES_OF = 5
_BLANK = "_" * 50  # on which the student writes a name or the route


def page_size(style: Style) -> Extent:
    return Extent(style.px(_A4.width), style.px(_A4.height))


class Handout(NamedTuple):
    """What one student gets: a maze, with a worked example for each solver."""

    study: Study
    examples: Sequence[Worked]
    title: str
    number: int | None  # in a class set


def exercise_pages(style: Style, handout: Handout, caption: str) -> list[Scene]:
    """Return the pages of each example's exercise. In a class set, each has a field for a name."""
    pages = []
    for worked in handout.examples:
        # An exercise omits the facts: they hold the seed, from which a student could make the key.
        sheet = _sheet(style, handout, worked, "sheet.exercise", facts=[])
        pages += sheet.exercise(caption, has_name_field=handout.number is not None)
    return pages


def key_pages(style: Style, handout: Handout) -> list[Scene]:
    facts = maze_facts(style.language, handout.study)
    pages = []
    for worked in handout.examples:
        pages += _sheet(style, handout, worked, "sheet.key", facts).key()
    return pages


def _sheet(
    style: Style, handout: Handout, worked: Worked, phrase: str, facts: Sequence[str]
) -> "_Worksheet":
    """Return a worksheet with blank pages, each headed by the title, the phrase and the number."""
    language = style.language
    parts = [handout.title, language(phrase, solver=solver_name(language, worked.run.entry))]
    if handout.number:
        parts.append(language("sheet.number", n=handout.number))
    heading = " · ".join(part for part in parts if part)
    return _Worksheet(style, worked, _Pages(style, title_block(style, heading, facts)))


class _Pages:
    """Blocks one under another, on as many pages as they need."""

    def __init__(self, style: Style, title: Block | None) -> None:
        self._box = Box(0, 0, *page_size(style)).inset(style.px(_MARGIN))
        self._title = title
        self._logo = logo_block(style, self._box.width)
        self._gap = style.gap // 2
        self._whole_room = Column(title, self._logo, gap=self._gap).left_over(self._box.extent)
        self._pages: list[list[Block]] = []
        self.new_page()

    def new_page(self) -> None:
        """Start a new page."""
        self._pages.append([])
        self.room = self._whole_room  # that is left on this page

    def add(self, block: Block) -> None:
        """Add a block to this page, or to a new one if it does not fit."""
        height = block.measure(self.room).height
        if height > self.room.height:
            self.new_page()
        self._pages[-1].append(Sized(block, height=height))
        self.room = Extent(self.room.width, self.room.height - height)

    def scenes(self) -> list[Scene]:
        return [self._page(blocks).scene(self._box) for blocks in self._pages]

    def _page(self, blocks: list[Block]) -> Block:
        return Column(self._title, Fill(Column(*blocks)), self._logo, gap=self._gap)


class _Worksheet:
    """Writes one worked example on the pages, as an exercise or as its answer key."""

    def __init__(self, style: Style, worked: Worked, pages: _Pages) -> None:
        self._style = style
        self._worked = worked
        self._pages = pages
        self._headings = answer_headings(style.language, worked)
        self._answers = answer_rows(style.language, worked)
        self._widths = self._column_widths()

    def exercise(self, caption: str, has_name_field: bool) -> list[Scene]:
        """Return pages with the task, the empty maze, the rules and a table to fill in."""
        language = self._style.language
        if has_name_field:
            self._pages.add(Blank(height=2 * self._style.gap))
            self._add_paragraphs([self._text(language("sheet.name", blank=_BLANK))])
        self._add_paragraphs([self._text(caption or language("sheet.task"))])
        self._add_maze(shown=[])
        self._add_paragraphs([self._bulleted(rule) for rule in rules(language, self._worked)])
        self._add_table(self._blank_rows())
        self._add_paragraphs([self._text(language("sheet.route", route=_BLANK))])
        return self._pages.scenes()

    def key(self) -> list[Scene]:
        """Return pages with the solved maze, its route and the table filled in."""
        language = self._style.language
        last_slide = slides(language, self._worked)[-1]
        self._add_maze(shown=[last_slide])
        self._add_paragraphs([self._text(route_answer(language, self._worked.run))])
        self._add_table([self._answer_row(texts) for texts in self._answers])
        return self._pages.scenes()

    def _blank_rows(self) -> list[TableRow]:
        """Return numbered, empty rows. There are more than steps, so as not to give a hint."""
        steps = self._worked.run.search.steps
        count = (steps // _ROWS_IN_MULTIPLES_OF + 1) * _ROWS_IN_MULTIPLES_OF
        height = self._blank_row_height(count)
        blanks = [""] * (len(self._headings) - 1)
        return [
            self._row([str(number), *blanks], height, self._style.small)
            for number in range(1, count + 1)
        ]

    def _blank_row_height(self, row_count: int) -> int:
        """Return a height at which so many rows fit this page, or the full height if none does."""
        style = self._style
        headings_and_route = 2 * style.small.line + 3 * style.gap
        height_that_fits = (self._pages.room.height - headings_and_route) // row_count
        if height_that_fits < style.px(_LEAST_ROW_HEIGHT):  # too low to write in, so use more pages
            return style.px(_FULL_ROW_HEIGHT)
        return min(height_that_fits, style.px(_FULL_ROW_HEIGHT))

    def _text(self, text: str) -> Block:
        return paragraph(self._style, text, self._style.small)

    def _bulleted(self, text: str) -> Block:
        font = self._style.small
        bullet = Sized(Column(Label(self._style, "·", font)), width=font.size)
        return Row(bullet, Fill(self._text(text)))

    def _add_paragraphs(self, paragraphs: Sequence[Block]) -> None:
        """Add the paragraphs, with a space before the first and after the last."""
        space = Blank(height=self._style.gap)
        for block in space, *paragraphs, space:
            self._pages.add(block)

    def _add_maze(self, shown: Sequence[Slide]) -> None:
        """Add the maze as it stands on the slide in `shown`, or empty if there is none."""
        style, room = self._style, self._pages.room
        playback = WorkedPlayback(self._worked, shown)
        maze = picture_of(style, playback, lambda frame: Moment(0)).with_cell_names()
        _, _, rows, _, edges, _ = playback.space.description
        # A grid has a row more, for the names of its columns. A graph needs more the larger it is.
        rows = (
            rows + 1 if rows else _ROWS_OF_ANY_GRAPH + min(edges or 0, _MOST_EDGES) // _EDGES_A_ROW
        )
        wanted_height = max(style.px(_LEAST_MAZE_HEIGHT), style.px(_MAZE_ROW_HEIGHT) * rows)
        height = maze.measure(Extent(room.width, min(wanted_height, room.height))).height
        self._pages.add(Sized(maze, height=min(height, room.height)))
        self._pages.add(Blank(height=style.gap))

    def _add_table(self, rows: list[TableRow]) -> None:
        """Add the rows over as many pages as they need, with the headings repeated on each."""
        style, pages = self._style, self._pages
        tracks = [Track(width) for width in self._widths]
        headings = self._row(self._headings, style.small.line + style.gap, style.small_bold)
        while rows:
            least_height = 2 * style.small.line + rows[0].height  # the headings and one row
            if pages.room.height < least_height:
                pages.new_page()
            row_count = max(1, _rows_within(rows, pages.room.height - headings.height))
            pages.add(Table(tracks, [headings, *rows[:row_count]]))
            rows = rows[row_count:]

    def _column_widths(self) -> list[int]:
        """Return widths that hold each column's answers. The last column takes the rest."""
        style = self._style
        columns = list(zip(self._headings, *self._answers, strict=True))
        widths = []
        for column in columns[:-1]:
            widest = max(style.width(text, style.small_bold) for text in set(column))
            widths.append(max(style.px(_NARROWEST_COLUMN), widest + 3 * style.gap))
        return [*widths, self._pages.room.width - sum(widths)]

    def _answer_row(self, texts: Sequence[str]) -> TableRow:
        """Return a row that is tall enough for its last text, the frontier, which may wrap."""
        style = self._style
        frontier_room = Extent(self._widths[-1] - 2 * style.gap, ENDLESS)
        frontier_height = self._text(texts[-1]).measure(frontier_room).height
        height = max(style.small.line, frontier_height + style.gap // 2)
        return self._row(texts, height, style.small)

    def _row(self, texts: Sequence[str], height: int, font: Font) -> TableRow:
        """Return a row of the table, with a line under it and lines between its cells."""
        style = self._style
        line = Sized(plate(style.palette["faint"]), style.px(2), style.px(2))
        # A row stretches the line to its own height, and a column stretches it to its width.
        line_at_left = Row(line)
        line_at_bottom = Column(Fill(), line)
        cells = []
        for index, text in enumerate(texts):
            border = line_at_left if index > 0 else None
            words = Padded(middle(paragraph(style, text, font)), style.gap) if text else None
            cells.append(Layers(border, words))
        return TableRow(cells, height, behind=line_at_bottom)


def _rows_within(rows: Sequence[TableRow], height: int) -> int:
    """Return how many of the rows, from the first on, fit in this height."""
    row_bottoms = list(accumulate(row.height for row in rows))
    return bisect_right(row_bottoms, height)
