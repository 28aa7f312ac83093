"""The heading that gives a panel's name, its rule, its count and its verdict.

Each of those is an item, as is a note. The rule says how the algorithm picks its next cell, and is
shown until the verdict says how good its route is. A design puts the items in rows, and says which
of them are brief, that is, take their shortest wording.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from mazerender.frames.layout.blocks import Block, Changing, Sized, Steady
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.words import Label, Name
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Font, Style
from mazerender.frames.typesetter import tidy
from mazerender.timeline.pace import Moment

_Item = Literal["name", "note", "count", "dot", "verdict", "rule", "running count"]


class _HeadingRow(NamedTuple):
    """The items that stand at the left and at the right of one row of a heading."""

    left: tuple[_Item, ...]
    right: tuple[_Item, ...] = ()

    @property
    def items(self) -> tuple[_Item, ...]:
        return self.left + self.right

    def keeping(self, items: set[_Item]) -> "_HeadingRow":
        """Return the row with only those of its items that are among `items`."""
        left = tuple(item for item in self.left if item in items)
        right = tuple(item for item in self.right if item in items)
        return _HeadingRow(left, right)

    def with_running_count(self) -> "_HeadingRow":
        """Return the row with a count that keeps the place of the verdict, if this is its row."""
        if "verdict" in self.left:
            return self._replace(left=(*self.left, "running count"))
        if "verdict" in self.right:
            return self._replace(right=(*self.right, "running count"))
        return self

    def with_rule(self) -> "_HeadingRow":
        """Return the row with the rule added at its left, if this is the row of the verdict."""
        if "verdict" not in self.items:
            return self
        return _HeadingRow((*self.left, "rule"), self.right)


# The ways to arrange a heading, from the fewest rows to the most.
_ARRANGEMENTS = [
    [_HeadingRow(("name", "note"), ("count", "dot", "verdict"))],
    [_HeadingRow(("name",), ("verdict",)), _HeadingRow(("note",), ("count",))],
    [_HeadingRow(("name",), ("count",)), _HeadingRow(("verdict",), ("note",))],
    [_HeadingRow(("name",)), _HeadingRow(("verdict",), ("count",)), _HeadingRow(("note",))],
    [_HeadingRow((item,)) for item in ("name", "verdict", "count", "note")],
]
_ONE_ITEM_A_ROW = _ARRANGEMENTS[-1]


class _Design(NamedTuple):
    rows: list[_HeadingRow]
    brief: tuple[_Item, ...]  # the items that take their shortest wording


class _Phrase(NamedTuple):
    wordings: tuple[str, ...]  # from long to short
    font: Font
    ink: str

    def text(self, brief: bool) -> str:
        if not self.wordings:
            return ""
        return self.wordings[-1] if brief else self.wordings[0]


_Phrases = dict[_Item, _Phrase]
"""What each item of one panel's heading says at one moment."""


class Headings:
    """The headings of some panels, which all take one design.

    With `counted`, each heading keeps its panel's count of steps. Otherwise the standings have it
    at the end, and the heading shows it only until the verdict takes its place.
    """

    def __init__(self, style: Style, panels: Sequence[Panel], counted: bool) -> None:
        self._style = style
        self._counted = counted
        self._items: set[_Item] = {"name", "verdict"}
        if counted:
            self._items |= {"count", "dot"}
        if any(panel.note for panel in panels):
            self._items.add("note")
        self._phrases_at_end = [self._phrases(panel, panel.end) for panel in panels]
        self._phrases_at_last_step = [
            self._phrases(panel, Moment(panel.playback.steps)) for panel in panels
        ]

    def fitted(self, width: int, stacked: bool = False) -> "FittedHeadings":
        """Return the headings in the first design that fits the width, or else in the last.

        With `stacked`, each item has a row of its own.
        """
        designs = self._designs([_ONE_ITEM_A_ROW] if stacked else _ARRANGEMENTS)
        fitting_design = self._first_that_fits(designs, width)
        design = fitting_design or designs[-1]
        if not self._counted:
            design = self._with_running_counts(design, width)
        design = self._with_rules_if_room(design, width)
        height = sum(self._largest_font(row).line for row in design.rows)
        return FittedHeadings(
            size=Extent(width, height),
            fits=fitting_design is not None,
            make=partial(self._heading, design),
        )

    def _designs(self, arrangements: list[list[_HeadingRow]]) -> list[_Design]:
        """Return the designs to try: fewer rows first, and for the same rows longer words first.

        Those that shorten the verdict come last of all.
        """
        designs, last_resorts = [], []
        for arrangement in arrangements:
            trimmed_rows = [row.keeping(self._items) for row in arrangement]
            rows = [row for row in trimmed_rows if row.items]
            # A dot keeps a bare number apart from a verdict such as "18% longer".
            without_dots = [row.keeping(self._items - {"dot"}) for row in rows]
            designs.append(_Design(without_dots, brief=()))
            designs.append(_Design(rows, brief=("count",)))
            designs.append(_Design(rows, brief=("count", "note")))
            last_resorts.append(_Design(rows, brief=("count", "note", "verdict")))
        return sorted(designs, key=lambda design: len(design.rows)) + last_resorts

    def _first_that_fits(self, designs: list[_Design], width: int) -> _Design | None:
        """Return the first design in which every panel's final words fit the width."""
        for design in designs:
            if self._widest_row_width(design, self._phrases_at_end) <= width:
                return design
        return None

    def _with_running_counts(self, design: _Design, width: int) -> _Design:
        """Return the design with a count in each verdict's place: with its unit, if that fits."""
        design = design._replace(rows=[row.with_running_count() for row in design.rows])
        if self._widest_row_width(design, self._phrases_at_last_step) <= width:
            return design
        return design._replace(brief=(*design.brief, "running count"))

    def _with_rules_if_room(self, design: _Design, width: int) -> _Design:
        """Return the design with the rule added if every panel has room for it, else unchanged."""
        rows = [row.with_rule() for row in design.rows]
        rule_rows = [row for row in rows if "rule" in row.items]
        # The rule is gone at the end, so measure at the last step, when the count is widest.
        needed_width = self._widest_row_width(
            _Design(rule_rows, design.brief), self._phrases_at_last_step
        )
        return _Design(rows, design.brief) if needed_width <= width else design

    def _widest_row_width(self, design: _Design, headings: Sequence[_Phrases]) -> int:
        """Return the width of the widest row of any of these headings."""
        widest = 0
        for phrases in headings:
            for row in design.rows:
                widest = max(widest, self._row_width(row, design.brief, phrases))
        return widest

    def _row_width(self, row: _HeadingRow, brief: Sequence[_Item], phrases: _Phrases) -> int:
        """Return the width of a row's texts and the gaps between them."""
        widths = [self._width(phrases[item], item in brief) for item in row.items]
        gap_count = len(widths) - widths.count(0) - 1
        return sum(widths) + self._gap * gap_count

    def _width(self, phrase: _Phrase, brief: bool) -> int:
        return self._style.width(phrase.text(brief), phrase.font)

    @property
    def _gap(self) -> int:
        return self._style.small.size // 2

    def _largest_font(self, row: _HeadingRow) -> Font:
        if "name" in row.items or "verdict" in row.items:
            return self._style.lead
        return self._style.figure if "count" in row.items else self._style.small

    def _phrases(self, panel: Panel, moment: Moment) -> _Phrases:
        """Return what each item of the panel's heading says at this moment.

        A warning always stays as the note. Any other note gives way to the playback's own.
        """
        style = self._style
        status = panel.playback.status(style.language, moment)
        if panel.warns:
            note = _phrase(panel.note, style.small, "warning")
        else:
            note = _phrase(status.note or panel.note, style.small, "muted")
        rule = [] if moment.has_finished else [panel.rule]
        running_counts = [] if moment.has_finished else status.counts
        return {
            "name": _phrase([panel.name], style.lead, "text"),
            "note": note,
            "count": _phrase(status.counts, style.figure, "text"),
            "dot": _phrase(["·"] if status.verdict else [], style.figure, "muted"),
            "verdict": _phrase(status.verdict, style.lead, status.ink),
            "running count": _phrase(running_counts, style.figure, "text"),
            "rule": _phrase(rule, style.small, "muted"),
        }

    def _heading(self, design: _Design, panel: Panel) -> Block:
        """Return a panel's heading, whose words change as the panel plays."""

        @lru_cache(maxsize=1)  # every row asks for the same moment
        def phrases_at(moment: Moment) -> _Phrases:
            return self._phrases(panel, moment)

        rows = [self._changing_row(row, design.brief, panel, phrases_at) for row in design.rows]
        return Steady(panel.stage, Column(*rows))

    def _changing_row(
        self,
        row: _HeadingRow,
        brief: Sequence[_Item],
        panel: Panel,
        phrases_at: Callable[[Moment], _Phrases],
    ) -> Block:
        """Return a row of labels. The right side gets its width first.

        A count changes in most frames, but seldom its width. So the row is laid out again only when
        a width changes, and each label only when its own words do.
        """
        row_font = self._largest_font(row)

        def words_in(item: _Item, frame: int) -> _Phrase:
            return phrases_at(panel.stage(frame))[item]

        def label(item: _Item, phrase: _Phrase) -> Block:
            label_class = Name if item == "name" else Label  # a name is cut in its middle
            text = phrase.text(brief=item in brief)
            return label_class(self._style, text, phrase.font, phrase.ink, in_line_with=row_font)

        def widths_in(frame: int) -> tuple[int, ...]:
            phrases = phrases_at(panel.stage(frame))
            return tuple(self._width(phrases[item], item in brief) for item in row.items)

        def build(widths: Sequence[int]) -> Block:
            labels = []
            for item, width in zip(row.items, widths, strict=True):
                changing = Changing(partial(words_in, item), partial(label, item))
                labels.append(Squeezed(Sized(changing, width, row_font.line)))
            left_count = len(row.left)
            left_side = Row(*labels[:left_count], gap=self._gap)
            return Row(Fill(left_side), *labels[left_count:], gap=self._gap)

        return Sized(Changing(widths_in, build), height=row_font.line)


class FittedHeadings(NamedTuple):
    """Headings whose design is chosen, so that all of them have the same size."""

    size: Extent
    fits: bool  # whether nothing has to be cut
    make: Callable[[Panel], Block]

    def of(self, panel: Panel) -> Block:
        """Return the heading of one panel."""
        return Sized(self.make(panel), *self.size)


def _phrase(wordings: Sequence[str], font: Font, ink: str) -> _Phrase:
    return _Phrase(tuple(map(tidy, wordings)), font, ink)
