"""The heading that gives a panel's name, its rule, its count and its verdict."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from mazerender.frames.layout.blocks import Block, Changing, Sized
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.words import Label, Name
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Font, Style
from mazerender.frames.typesetter import tidy
from mazerender.timeline.pace import Moment

_Item = Literal["name", "note", "count", "verdict", "rule"]


class _HeadingRow(NamedTuple):
    left: tuple[_Item, ...]
    right: tuple[_Item, ...] = ()

    @property
    def items(self) -> tuple[_Item, ...]:
        return self.left + self.right

    def keeping(self, items: set[_Item]) -> "_HeadingRow":
        left = tuple(item for item in self.left if item in items)
        right = tuple(item for item in self.right if item in items)
        return _HeadingRow(left, right)

    def with_rule(self) -> "_HeadingRow":
        """The rule goes in the row where the verdict will be, and not beside a count."""
        if "verdict" not in self.items:
            return self
        if "verdict" in self.left or "count" in self.right:
            return _HeadingRow((*self.left, "rule"), self.right)
        return _HeadingRow(self.left, (*self.right, "rule"))


# From the fewest rows to the most. The last is also for a heading beside its maze.
_ROWS = [
    [_HeadingRow(("name", "note"), ("count", "verdict"))],
    [_HeadingRow(("name",), ("verdict",)), _HeadingRow(("note",), ("count",))],
    [_HeadingRow(("name",), ("count",)), _HeadingRow(("verdict",), ("note",))],
    [_HeadingRow(("name",)), _HeadingRow(("verdict",), ("count",)), _HeadingRow(("note",))],
    [_HeadingRow((item,)) for item in ("name", "verdict", "count", "note")],
]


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
        return self.wordings[-1 if brief else 0]


_Said = dict[_Item, _Phrase]


class Headings:
    """The headings of some panels, which all take one design."""

    def __init__(self, style: Style, panels: Sequence[Panel], counted: bool) -> None:
        self._style = style
        self._counted = counted
        self._items: set[_Item] = {"name", "verdict"}
        if counted:
            self._items.add("count")
        if any(panel.note for panel in panels):
            self._items.add("note")
        self._at_end = [self._said(panel, panel.end) for panel in panels]
        self._before_end = [self._said(panel, Moment(panel.playback.steps)) for panel in panels]

    def fitted(self, width: int, stacked: bool = False) -> "FittedHeadings":
        """Take the first design that fits the width. A `stacked` one has a row for each item."""
        designs = self._designs(_ROWS[-1:] if stacked else _ROWS)
        fitting = next((d for d in designs if self._width(d, self._at_end) <= width), None)
        design = fitting or designs[-1]
        # Rules come and go together, for a heading with one beside a heading without looks amiss.
        ruled = design._replace(rows=[row.with_rule() for row in design.rows])
        rule_rows = ruled._replace(rows=[row for row in ruled.rows if "rule" in row.items])
        if self._width(rule_rows, self._before_end) <= width:
            design = ruled
        height = sum(self._level(row).line for row in design.rows)
        return FittedHeadings(Extent(width, height), bool(fitting), partial(self._changing, design))

    def _designs(self, choices: list[list[_HeadingRow]]) -> list[_Design]:
        """List those with the fewest rows first, and then those with the longest words.

        Verdicts are shortened only if nothing else will do.
        """
        designs, last_resorts = [], []
        for choice in choices:
            kept = [row.keeping(self._items) for row in choice]
            rows = [row for row in kept if row.items]
            designs += [_Design(rows, ()), _Design(rows, ("count",))]
            designs.append(_Design(rows, ("count", "note")))
            last_resorts.append(_Design(rows, ("count", "note", "verdict")))
        return sorted(designs, key=lambda design: len(design.rows)) + last_resorts

    def _width(self, design: _Design, panels: Sequence[_Said]) -> int:
        """Return the width of the widest row of any panel."""
        style, widest = self._style, 0
        for said in panels:
            for row in design.rows:
                texts = [(said[i].text(i in design.brief), said[i].font) for i in row.items]
                widths = [style.width(text, font) for text, font in texts if text]
                widest = max(widest, sum(widths) + self._space * (len(widths) - 1))
        return widest

    @property
    def _space(self) -> int:
        return self._style.small.size // 2

    def _level(self, row: _HeadingRow) -> Font:
        has_large_type = "name" in row.items or "verdict" in row.items
        return self._style.name if has_large_type else self._style.small

    def _said(self, panel: Panel, moment: Moment) -> _Said:
        style = self._style
        status = panel.playback.status(style.language, moment)
        if panel.warns:
            note = _words(panel.note, style.small, "warning")
        else:
            note = _words(status.note or panel.note, style.small, "muted")
        return {
            "name": _words([panel.name], style.name, "text"),
            "note": note,
            "count": _words(status.counts if self._counted else (), style.small, "text"),
            "verdict": _words(status.verdict, style.name, status.ink),
            "rule": _words(() if moment.has_finished else [panel.rule], style.small, "muted"),
        }

    def _changing(self, design: _Design, panel: Panel) -> Block:
        """Return a panel's heading. A row is laid out again only when its own words change."""
        said_at = lru_cache(1)(partial(self._said, panel))

        def row_block(row: _HeadingRow) -> Block:
            def words_at(frame: int) -> tuple[_Phrase, ...]:
                said = said_at(panel.stage(frame))
                return tuple(said[item] for item in row.items)

            changing = Changing(words_at, partial(self._row, row, design.brief))
            return Sized(changing, height=self._level(row).line)

        return Column(*map(row_block, design.rows))

    def _row(self, row: _HeadingRow, brief: Sequence[_Item], words: Sequence[_Phrase]) -> Block:
        labels: list[Block] = []
        for item, said in zip(row.items, words, strict=True):
            kind = Name if item == "name" else Label
            text = said.text(item in brief)
            label = kind(self._style, text, said.font, said.ink, level=self._level(row))
            labels.append(Squeezed(label))
        left, right = labels[: len(row.left)], labels[len(row.left) :]
        return Row(Fill(Row(*left, gap=self._space)), *right, gap=self._space)


class FittedHeadings(NamedTuple):
    size: Extent
    fits: bool  # whether nothing has to be cut
    make: Callable[[Panel], Block]

    def of(self, panel: Panel) -> Block:
        return Sized(self.make(panel), *self.size)


def _words(wordings: Sequence[str], font: Font, ink: str) -> _Phrase:
    return _Phrase(tuple(map(tidy, wordings)), font, ink)
