"""Each solver's count as a bar, from the fewest steps to the most, in its verdict's colour."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from mazerender.frames.layout.blocks import Block, Changing, Sized, card
from mazerender.frames.layout.stacks import Column
from mazerender.frames.layout.table import Bar, Table, TableRow, Track
from mazerender.frames.layout.words import Label, Name
from mazerender.frames.playbacks.searching import SearchPlayback, verdict_ink
from mazerender.frames.scenes.panel import Panel, all_finished
from mazerender.frames.shapes import Extent
from mazerender.frames.style import CENTRE, Font, Style
from mazerender.frames.typesetter import tidy
from mazerender.text.counts import count_text
from mazerender.timeline.pace import Moment
from mazerender.trace.contest import by_steps, common_unit, contenders, share_of_most
from mazerender.trace.run import Run

# These are in sizes of the type.
_WIDEST_NAME = 11
_SHORTEST_BARS = 3


def standings_card(style: Style, panels: Sequence[Panel], room: Extent) -> Block | None:
    """Return a race's standings, whose winners turn bold at its end; None if they do not fit."""
    across, down = style.px(16), style.px(6)
    inside = Extent(room.width - 2 * across, room.height - 2 * down)
    winners = [panel for panel in panels if panel.wins]
    block = standings(style, panels, inside, winners, partial(all_finished, panels))
    return card(style, block, across, down) if block else None


def standings(
    style: Style,
    panels: Sequence[Panel],
    room: Extent,
    marked: Container[Panel],
    marks_show: Callable[[int], bool] = lambda frame: True,
) -> Block | None:
    """Return None if they do not fit. `marked` names are bold in the frames where marks show."""
    rows = _Rows(style, panels, marked, marks_show)
    table = rows.table(Extent(room.width, room.height - style.name.line))
    if table is None:
        return None
    in_cells = common_unit(rows.runs) == "explored"
    heading = style.language.forms("standings.cells" if in_cells else "standings.steps")
    return Column(Label(style, heading, style.name), table)


class _Rows:
    def __init__(
        self,
        style: Style,
        panels: Sequence[Panel],
        marked: Container[Panel],
        marks_show: Callable[[int], bool],
    ) -> None:
        self._style = style
        self._panels = {_run(panel): panel for panel in panels}
        self._marked = marked
        self._marks_show = marks_show
        self.runs = by_steps(self._panels)

    def table(self, room: Extent) -> Table | None:
        """Put each name beside its bar, or else above it."""
        style, font = self._style, self._style.small_bold
        height = min(room.height // len(self.runs), 3 * font.line)
        names = max(style.width(tidy(panel.name), font) for panel in self._panels.values())
        names = min(names, _WIDEST_NAME * font.size)
        bars = self._count_width(self.runs, font) + _SHORTEST_BARS * font.size
        if height >= font.line and room.width >= names + bars + 2 * style.gap:
            return self._side_by_side(names, room.width - names - style.gap, height)
        if height >= 2 * font.line and room.width >= max(names, bars):
            return self._stacked(room.width, height)
        return None

    def _side_by_side(self, names: int, bars: int, height: int) -> Table:
        height = min(height, 2 * self._style.small.line)
        rows = [TableRow([self._name(run), self._bar(run, bars)], height) for run in self.runs]
        return Table([Track(names), Track(bars, gap=self._style.gap)], rows)

    def _stacked(self, width: int, height: int) -> Table:
        line = self._style.small.line
        rows = []
        for run in self.runs:
            name = Sized(self._name(run), height=line)
            bar = Sized(self._bar(run, width), height=line)
            rows.append(TableRow([Column(name, bar, align=CENTRE)], height))
        return Table([Track(width)], rows)

    def _name(self, run: Run) -> Block:
        style, panel = self._style, self._panels[run]
        plain = Name(style, panel.name, style.small)
        if panel not in self._marked:
            return plain
        bold = Name(style, panel.name, style.small_bold)
        return Changing(self._marks_show, lambda shows: bold if shows else plain)

    def _bar(self, run: Run, width: int) -> Block:
        style, font = self._style, self._style.small
        # The longest bar leaves room for the widest count, so that all bars have one scale.
        longest = width - self._count_width(contenders(self.runs), font) - style.gap

        def bar_at(moment: Moment) -> Block:
            count = count_text(style.language, run, moment.step)
            share = share_of_most(run, moment.step, self.runs)
            if share is None:
                return Label(style, count, font, "muted")
            size = Extent(int(longest * share), round(font.size * 0.85))
            ink = verdict_ink(run) if moment.has_finished else "bar"
            return Bar(style, size, ink, Label(style, count, font))

        return Changing(self._panels[run].stage, bar_at)

    def _count_width(self, runs: Sequence[Run], font: Font) -> int:
        counts = [count_text(self._style.language, run, run.search.steps) for run in runs]
        return max((self._style.width(count, font) for count in counts), default=0)


def _run(panel: Panel) -> Run:
    assert isinstance(panel.playback, SearchPlayback)
    return panel.playback.run
