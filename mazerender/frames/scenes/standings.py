"""A race's standings: who is nearest the goal, and at the end how many steps each one took."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from mazerender.frames.layout.blocks import Block, Changing, Sized, Steady, card, either
from mazerender.frames.layout.read_out import ReadOut
from mazerender.frames.layout.stacks import Column, Fill, Row
from mazerender.frames.layout.table import Bar
from mazerender.frames.layout.words import Label, Name
from mazerender.frames.passages import TextPassage, TextTable
from mazerender.frames.playbacks.searching import SearchPlayback, verdict_ink
from mazerender.frames.scenes.panel import Panel, all_finished
from mazerender.frames.shapes import Extent
from mazerender.frames.style import CENTRE, Font, Style
from mazerender.frames.typesetter import tidy
from mazerender.text.counts import count_text
from mazerender.text.results import distance_text
from mazerender.trace.contest import by_steps, common_unit, share_of_most
from mazerender.trace.run import Run

# An em is the size of the names' font.
_WIDEST_NAME_IN_EMS = 11
_LEAST_BAR_ROOM_IN_EMS = 3
_BAR_HEIGHT_IN_EMS = 0.85
_LINES_A_ROW_FOR_LARGE_TYPE = 2


class _Standing(NamedTuple):
    """One solver's row."""

    name: str
    share: float | None  # of the longest bar; None for a count that has no rival
    ink: str
    label: str
    leads: bool


class _StandingsLettering(NamedTuple):
    """The fonts of a table, and the pixels that they leave to its parts."""

    name_font: Font
    label_font: Font
    name_width: int
    longest_bar: int
    row_height: int
    is_stacked: bool  # whether each name stands above its bar, and not beside it


def standings_card(style: Style, panels: Sequence[Panel], room: Extent) -> Block | None:
    """Return a card with the standings of each frame, or None if they do not fit."""
    across, down = style.px(16), style.px(6)
    inside = room.inset(across, down)
    table_room = Extent(inside.width, inside.height - style.name.line)
    results = _results(style, panels)
    at_end = _lettering(style, results, table_room, style.figure)
    while_racing = _lettering(style, _widest_distances(style, panels), table_room, style.body)
    if at_end is None or while_racing is None:
        return None

    @lru_cache(maxsize=1)  # every row asks for the same frame
    def distances_in(frame: int) -> Sequence[_Standing]:
        return _distances(style, panels, frame)

    def racing_row(index: int) -> Block:
        return Changing(
            lambda frame: distances_in(frame)[index], partial(_row, style, while_racing)
        )

    racing_rows = [racing_row(index) for index in range(len(panels))]
    final_rows = [_row(style, at_end, standing) for standing in results]
    counts_cells = common_unit(map(_run, panels)) == "explored"
    final_heading = "standings.cells" if counts_cells else "standings.steps"
    board = either(
        partial(all_finished, panels),
        _board(style, final_heading, final_rows, at_end.row_height),
        _board(style, "standings.nearest", racing_rows, while_racing.row_height),
    )

    def passages_in(frame: int) -> list[TextPassage]:
        if all_finished(panels, frame):
            return [_as_text(style, final_heading, results)]
        return [_as_text(style, "standings.nearest", distances_in(frame))]

    def progress_in(frame: int) -> list[tuple[float, bool, bool]]:
        return [_progress(panel, frame) for panel in panels]

    return ReadOut(card(style, Steady(progress_in, board), across, down), passages_in)


def _as_text(style: Style, heading: str, standings: Sequence[_Standing]) -> TextTable:
    rows = [[standing.name, standing.label] for standing in standings]
    return TextTable(style.language(heading), headings=(), rows=rows)


def _results(style: Style, panels: Sequence[Panel]) -> list[_Standing]:
    """Return each solver's count in its verdict's colour, from the fewest steps to the most."""
    panel_by_run = {_run(panel): panel for panel in panels}
    standings = []
    for run in by_steps(panel_by_run):
        panel, steps = panel_by_run[run], run.search.steps
        share = share_of_most(run, steps, panel_by_run)
        count = count_text(style.language, run, steps)
        standings.append(_Standing(panel.name, share, verdict_ink(run), count, panel.wins))
    return standings


def _distances(style: Style, panels: Sequence[Panel], frame: int) -> tuple[_Standing, ...]:
    """Return how near each solver has come by this frame. The nearest ones lead."""
    progress = [_progress(panel, frame) for panel in panels]
    least_distance = min(distance for distance, _, _ in progress)
    standings = []
    for panel, (distance, ended, has_verdict) in zip(panels, progress, strict=True):
        run = _run(panel)
        share = run.approach.share_covered(distance)
        ink = verdict_ink(run) if has_verdict else "bar"
        label = (
            _arrival(style, run) if ended else distance_text(style.language, run.space, distance)
        )
        leads = share > 0 and distance == least_distance
        standings.append(_Standing(panel.name, share, ink, label, leads))
    return tuple(standings)


def _progress(panel: Panel, frame: int) -> tuple[float, bool, bool]:
    """Return a solver's distance from the goal, whether it has ended, and whether it is judged."""
    moment = panel.moment(frame)
    distance = _run(panel).approach.distance_after(moment.step)
    return distance, moment.has_finished, moment.has_whole_route


def _arrival(style: Style, run: Run) -> str:
    has_arrived = run.cost is not None or run.does_well
    return style.language("standings.arrived" if has_arrived else "standings.stopped")


def _widest_distances(style: Style, panels: Sequence[Panel]) -> list[_Standing]:
    """Return each row with the widest label that it can have during the race."""
    standings = []
    for panel in panels:
        run = _run(panel)
        at_start = distance_text(style.language, run.space, run.approach.distance_after(0))
        widest = max(at_start, _arrival(style, run), key=lambda text: style.width(text, style.body))
        standings.append(_Standing(panel.name, 0, "bar", widest, leads=False))
    return standings


def _lettering(
    style: Style, standings: Sequence[_Standing], room: Extent, largest_label: Font
) -> _StandingsLettering | None:
    """Return the largest lettering that leaves room for the bars, or None if none does."""
    fonts = [(style.body, largest_label), (style.small, largest_label), (style.small, style.small)]
    if room.height >= _LINES_A_ROW_FOR_LARGE_TYPE * style.figure.line * len(standings):
        fonts.insert(0, (style.figure, style.figure))
    for (name_font, label_font), is_stacked in product(fonts, [False, True]):
        bold = name_font._replace(bold=True)
        widest_name = max(style.width(tidy(standing.name), bold) for standing in standings)
        name_width = min(widest_name, _WIDEST_NAME_IN_EMS * name_font.size)
        label_width = max(style.width(standing.label, label_font) for standing in standings)
        longest_bar = room.width - label_width - style.gap
        if is_stacked:
            least_height = name_font.line + label_font.line
        else:
            least_height = label_font.line
            longest_bar -= name_width + style.gap
        row_height = min(room.height // len(standings), 3 * label_font.line)
        has_room_for_bars = longest_bar >= _LEAST_BAR_ROOM_IN_EMS * name_font.size
        if row_height >= least_height and name_width <= room.width and has_room_for_bars:
            return _StandingsLettering(
                name_font, label_font, name_width, longest_bar, row_height, is_stacked
            )
    return None


def _board(style: Style, heading: str, rows: Sequence[Block], row_height: int) -> Block:
    """Return the phrase `heading` above the rows."""
    sized_rows = [Sized(row, height=row_height) for row in rows]
    return Column(Label(style, style.language.forms(heading), style.name), *sized_rows)


def _row(style: Style, lettering: _StandingsLettering, standing: _Standing) -> Block:
    """Return a solver's name and its bar."""
    name = Name(style, standing.name, lettering.name_font._replace(bold=standing.leads))
    bar = _bar(style, standing, lettering)
    if lettering.is_stacked:
        return Column(name, bar, align=CENTRE)
    return Row(Sized(name, lettering.name_width), Fill(bar), gap=style.gap)


def _bar(style: Style, standing: _Standing, lettering: _StandingsLettering) -> Block:
    if standing.share is None:
        return Label(style, standing.label, lettering.label_font, "muted")
    length = int(lettering.longest_bar * standing.share)
    height = round(lettering.name_font.size * _BAR_HEIGHT_IN_EMS)
    label = Label(style, standing.label, lettering.label_font)
    return Bar(style, Extent(length, height), standing.ink, label)


def _run(panel: Panel) -> Run:
    assert isinstance(panel.playback, SearchPlayback)
    return panel.playback.run
