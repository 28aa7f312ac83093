"""A row for each solver: the spread of its steps, that of its costs, and how often it was best."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.frames.layout.blocks import (
    Blank,
    Block,
    Drawn,
    Layers,
    Padded,
    Responsive,
    Sized,
    card,
)
from mazerender.frames.layout.stacks import Column, Fill, Row
from mazerender.frames.layout.table import Bar, Table, TableRow, Track
from mazerender.frames.layout.words import Label, Name
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape
from mazerender.frames.style import RIGHT, Style
from mazerender.frames.typesetter import tidy
from mazerender.text.counts import charted_median
from mazerender.text.names import solver_name
from mazerender.text.surveys import median_cost, share
from mazerender.trace.contest import contenders
from mazerender.trace.survey import Group, Spread, Tally

_BINS = 48


class _Chart(NamedTuple):
    heading: Sequence[str]
    cells: list[Block]  # one for each tally
    axis: Block | None = None
    share: float = 1  # of the width


def spreads(style: Style, groups: Sequence[Group]) -> Block:
    tallies = [tally for group in groups for tally in group.tallies]
    charts = [_steps(style, tallies), _costs(style, tallies), _best_routes(style, tallies)]

    def chart_card(charts: Sequence[_Chart]) -> Block:
        table = Responsive(partial(_table, style, groups, charts))
        return card(style, table, style.px(24), style.px(8))

    def cards(room: Extent) -> Block:
        if room.width >= room.height:
            return chart_card(charts)
        return Column(*(Fill(chart_card([chart])) for chart in charts), gap=style.gap)

    phrases = ["survey.key"]
    if any(tally.ever_gave_up for tally in tallies):
        phrases.append("survey.if_found")
    notes = [Label(style, style.language.forms(key), style.small, "muted") for key in phrases]
    return Column(Fill(Responsive(cards)), Padded(Column(*notes), style.gap // 2, style.gap // 2))


def _table(style: Style, groups: Sequence[Group], charts: Sequence[_Chart], room: Extent) -> Block:
    count = sum(len(group.tallies) + bool(group.name) for group in groups)
    height = (room.height - style.name.line - style.small.line) // count
    font = style.name if height > 2 * style.name.line else style.small_bold
    if height < font.size:
        raise InputError("the chart has no room for its rows; name fewer solvers or generators")
    headings = [Label(style, chart.heading, style.name) for chart in charts]
    rows = [TableRow([None, *headings], style.name.line)]
    cells = zip(*(chart.cells for chart in charts), strict=True)
    widest_name = 0
    for group in groups:
        if group.name:
            name = Name(style, style.drawable(group.name), style.small, "muted")
            rows.append(TableRow([], height, behind=Row(Sized(name, room.width // 2))))
        for tally in group.tallies:
            solver = solver_name(style.language, tally.entry)
            widest_name = max(widest_name, style.width(tidy(solver), font))
            rows.append(TableRow([Name(style, solver, font), *next(cells)], height))
    rows.append(TableRow([None, *(chart.axis for chart in charts)], style.small.line))
    tracks = [Track(min(widest_name, room.width // 3))]
    for index, chart in enumerate(charts):
        tracks.append(Track(width=0, share=chart.share, gap=(4 if index else 2) * style.gap))
    return Table(tracks, rows)


def _steps(style: Style, tallies: Sequence[Tally]) -> _Chart:
    medians = [charted_median(style.language, tally) for tally in tallies]
    return _histograms(style, "expanded", tallies, medians, contenders(tallies), "bar")


def _costs(style: Style, tallies: Sequence[Tally]) -> _Chart:
    medians = [median_cost(style.language, tally) for tally in tallies]
    return _histograms(style, "cost", tallies, medians, tallies, "frontier")


def _histograms(
    style: Style,
    figure: str,
    tallies: Sequence[Tally],
    medians: Sequence[str],
    drawn: Sequence[Tally],
    ink: str,
) -> _Chart:
    """Return each tally's median, and for those that are `drawn` a histogram on one scale."""
    font = style.small
    for_medians = max(style.width(median, font) for median in medians)
    top = _round_up(max((np.nan_to_num(tally.trials[figure]).max() for tally in drawn), default=0))

    def after(median: Block, plot: Block | None) -> Block:
        return Row(Sized(median, for_medians), Fill(plot), gap=style.gap)

    cells = []
    for tally, median in zip(tallies, medians, strict=True):
        if tally in drawn:
            histogram = Drawn(partial(_histogram, style, tally.trials[figure] / top, ink))
            cells.append(after(Label(style, median, font, align=RIGHT), histogram))
        else:
            cells.append(after(Label(style, median, font, "muted", RIGHT), None))
    highest = Label(style, style.language.number(top), font, "muted", RIGHT)
    axis = after(Blank(), Layers(Label(style, "0", font, "muted"), highest))
    return _Chart(style.language.forms(f"survey.{figure}"), cells, axis)


def _histogram(style: Style, shares: Array, ink: str, box: Box) -> list[Shape]:
    """The bars outside the usual range are faint, and a line marks the median."""
    spread, palette = Spread.of(shares), style.palette
    if spread is None:
        return []
    plot = box.inset(0, box.height // 6)
    floor = plot.bottom - style.px(2)
    shapes: list[Shape] = [Rectangle(Box(plot.x, floor, plot.width, style.px(2)), palette["faint"])]
    counts, edges = np.histogram(shares[~np.isnan(shares)], _BINS, (0, 1))
    for count, (low, high) in zip(counts, pairwise(edges), strict=True):
        left = plot.x + round(low * plot.width)
        right = plot.x + round(high * plot.width)
        if count and right > left:
            height = max(style.px(2), round((floor - plot.y) * count / counts.max()))
            bar = Box(left, floor - height, max(1, right - left - 1), height)
            is_usual = high >= spread.p10 and low <= spread.p90
            shapes.append(Rectangle(bar, palette[ink if is_usual else "faint"]))
    median = plot.x + round(spread.median * (plot.width - style.px(4)))
    return [*shapes, Rectangle(Box(median, plot.y, style.px(4), plot.height), palette["text"])]


def _best_routes(style: Style, tallies: Sequence[Tally]) -> _Chart:
    language = style.language
    for_numbers = style.width(share(language, 1), style.small)
    cells: list[Block] = []
    for tally in tallies:
        number = Label(style, share(language, tally.optimal_share), style.small, align=RIGHT)
        gauge = Responsive(partial(_gauge, style, tally.optimal_share))
        cells.append(Row(Sized(number, for_numbers), Fill(gauge), gap=style.gap))
    return _Chart(language.forms("survey.optimal"), cells, share=0.62)


def _gauge(style: Style, value: float | None, room: Extent) -> Block:
    height = min(room.height, style.px(26))
    track = Bar(style, Extent(room.width, height), "track")
    if not value:
        return track
    ink = "good" if value == 1 else "warning"
    return Layers(track, Bar(style, Extent(round(room.width * value), height), ink))


def _round_up(value: float) -> float:
    """Round up to two significant digits."""
    step = 10 ** np.floor(np.log10(value) - 1) if value else 1
    return float(max(1, np.ceil(value / step)) * step)
