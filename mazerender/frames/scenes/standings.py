"""Each solver's count as a bar, from the fewest steps to the most, in its verdict's colour."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from mazerender.frames.layout.blocks import Block, Changing, Sized, card, either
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

# An em is the font's size.
_WIDEST_NAME_IN_EMS = 11
_LEAST_BAR_ROOM_IN_EMS = 3
_BAR_HEIGHT_IN_EMS = 0.85


def standings_card(style: Style, panels: Sequence[Panel], room: Extent) -> Block | None:
    """Return a race's standings, whose winners turn bold at its end; None if they do not fit."""
    across, down = style.px(16), style.px(6)
    inside = room.inset(across, down)
    winners = [panel for panel in panels if panel.wins]
    block = standings(style, panels, inside, winners, partial(all_finished, panels))
    return card(style, block, across, down) if block else None


def standings(
    style: Style,
    panels: Sequence[Panel],
    room: Extent,
    marked: Container[Panel],
    is_bold_in: Callable[[int], bool] = lambda frame: True,
) -> Block | None:
    """Return a heading above a bar for each panel, or None if they do not fit.

    The names of the `marked` panels are bold in the frames for which `is_bold_in` is true.
    """
    rows = _Rows(style, panels, marked, is_bold_in)
    table = rows.table(Extent(room.width, room.height - style.name.line))
    if table is None:
        return None
    counts_are_cells = common_unit(rows.runs) == "explored"
    heading = style.language.forms("standings.cells" if counts_are_cells else "standings.steps")
    return Column(Label(style, heading, style.name), table)


class _Rows:
    """The rows of the standings: a name and a growing bar for each run."""

    def __init__(
        self,
        style: Style,
        panels: Sequence[Panel],
        marked: Container[Panel],
        is_bold_in: Callable[[int], bool],
    ) -> None:
        self._style = style
        self._panel_by_run = {_run(panel): panel for panel in panels}
        self._marked = marked
        self._is_bold_in = is_bold_in
        self.runs = by_steps(self._panel_by_run)

    def table(self, room: Extent) -> Table | None:
        """Return a table with each name beside its bar, or else above it; None if neither fits."""
        style, font = self._style, self._style.small_bold
        row_height = min(room.height // len(self.runs), 3 * font.line)
        name_width = self._name_width(font)
        least_bar_width = self._count_width(self.runs, font) + _LEAST_BAR_ROOM_IN_EMS * font.size
        width_side_by_side = name_width + least_bar_width + 2 * style.gap
        if row_height >= font.line and room.width >= width_side_by_side:
            bar_width = room.width - name_width - style.gap
            return self._side_by_side(name_width, bar_width, row_height)
        holds_two_lines = row_height >= 2 * font.line
        if holds_two_lines and room.width >= max(name_width, least_bar_width):
            return self._stacked(room.width, row_height)
        return None

    def _name_width(self, font: Font) -> int:
        """Return the width of the widest name, up to a limit beyond which names are cut."""
        widest = max(
            self._style.width(tidy(panel.name), font) for panel in self._panel_by_run.values()
        )
        return min(widest, _WIDEST_NAME_IN_EMS * font.size)

    def _side_by_side(self, name_width: int, bar_width: int, height: int) -> Table:
        height = min(height, 2 * self._style.small.line)
        rows = [TableRow([self._name(run), self._bar(run, bar_width)], height) for run in self.runs]
        return Table([Track(name_width), Track(bar_width, gap=self._style.gap)], rows)

    def _stacked(self, width: int, height: int) -> Table:
        """Return a table of one column, with each name above its bar in a row of this height."""
        line = self._style.small.line
        rows = []
        for run in self.runs:
            name = Sized(self._name(run), height=line)
            bar = Sized(self._bar(run, width), height=line)
            rows.append(TableRow([Column(name, bar, align=CENTRE)], height))
        return Table([Track(width)], rows)

    def _name(self, run: Run) -> Block:
        """Return the solver's name. If it is marked, it is bold in the frames that ask for that."""
        style, panel = self._style, self._panel_by_run[run]
        plain = Name(style, panel.name, style.small)
        if panel not in self._marked:
            return plain
        bold = Name(style, panel.name, style.small_bold)
        return either(self._is_bold_in, bold, plain)

    def _bar(self, run: Run, width: int) -> Block:
        """Return the run's growing bar and count. At the end, the bar takes its verdict's colour.

        A count that cannot be compared with the others has no bar.
        """
        style, font = self._style, self._style.small
        # The longest bar leaves room for the widest count, so that all bars have one scale.
        longest_bar = width - self._count_width(contenders(self.runs), font) - style.gap

        def bar_at(moment: Moment) -> Block:
            count = count_text(style.language, run, moment.step)
            share_of_longest = share_of_most(run, moment.step, self.runs)
            if share_of_longest is None:
                return Label(style, count, font, "muted")
            size = Extent(
                int(longest_bar * share_of_longest), round(font.size * _BAR_HEIGHT_IN_EMS)
            )
            ink = verdict_ink(run) if moment.has_finished else "bar"
            return Bar(style, size, ink, Label(style, count, font))

        return Changing(self._panel_by_run[run].stage, bar_at)

    def _count_width(self, runs: Sequence[Run], font: Font) -> int:
        """Return the width of the widest final count of these runs."""
        counts = [count_text(self._style.language, run, run.search.steps) for run in runs]
        return max((self._style.width(count, font) for count in counts), default=0)


def _run(panel: Panel) -> Run:
    assert isinstance(panel.playback, SearchPlayback)
    return panel.playback.run
