"""A row for each solver: the spread of its steps, that of its costs, and how often it was best.

A tally holds one solver's figures over many mazes, and a group holds the tallies of one kind of
maze.
"""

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
from mazerender.frames.layout.read_out import read_as
from mazerender.frames.layout.stacks import Column, Fill, Row
from mazerender.frames.layout.table import Bar, Table, TableRow, Track
from mazerender.frames.layout.words import Label, Name
from mazerender.frames.passages import Details, TextTable
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape
from mazerender.frames.style import RIGHT, Font, Style
from mazerender.frames.typesetter import tidy
from mazerender.text.counts import charted_median
from mazerender.text.names import solver_name
from mazerender.text.surveys import median_cost, share
from mazerender.trace.contest import contenders
from mazerender.trace.survey import Group, Spread, Tally

_HISTOGRAM_BINS = 48
_GAUGES_SHARE = 0.62  # the width of the chart of best routes, where a histogram's is 1


class _Chart(NamedTuple):
    """One column of the table."""

    heading: Sequence[str]
    cells: list[Block]  # one for each tally
    axis: Block | None = None
    share: float = 1  # of the width


def spreads(style: Style, groups: Sequence[Group]) -> Block:
    """Return the three charts: on one card in a wide room, and on a card each in a tall one."""
    tallies = [tally for group in groups for tally in group.tallies]
    charts = [
        _steps_chart(style, tallies),
        _costs_chart(style, tallies),
        _best_routes_chart(style, tallies),
    ]

    def chart_card(charts: Sequence[_Chart]) -> Block:
        table = Responsive(partial(_table, style, groups, charts))
        return card(style, table, across=style.px(24), down=style.px(8))

    def cards(room: Extent) -> Block:
        if room.width >= room.height:
            return chart_card(charts)
        return Column(*(Fill(chart_card([chart])) for chart in charts), gap=style.gap)

    tables = [_as_text(style, group) for group in groups]
    return Column(Fill(read_as(Responsive(cards), *tables)), _notes(style, tallies))


def _as_text(style: Style, group: Group) -> TextTable:
    """Return the figures that the charts give for a group."""
    language = style.language
    figures = "expanded", "cost", "optimal"
    headings = ["", *(language(f"survey.{figure}") for figure in figures)]
    rows = [
        [
            solver_name(language, tally.entry),
            charted_median(language, tally),
            median_cost(language, tally),
            share(language, tally.comparable_share),
        ]
        for tally in group.tallies
    ]
    return TextTable(group.name, headings, rows)


def _notes(style: Style, tallies: Sequence[Tally]) -> Block:
    """Return the lines under the charts that say how to read them."""
    keys = ["survey.key"]
    figures = [charted_median(style.language, tally) for tally in tallies]
    figures += [median_cost(style.language, tally) for tally in tallies]
    if any(figure.endswith("†") for figure in figures):
        keys.append("survey.if_found")
    notes = []
    for key in keys:
        wordings = style.language.forms(key)
        label = Label(style, wordings, style.small, "muted")
        notes.append(read_as(label, Details("", wordings[:1])))
    return Padded(Column(*notes), style.gap // 2, style.gap // 2)


def _table(style: Style, groups: Sequence[Group], charts: Sequence[_Chart], room: Extent) -> Block:
    """Return a table with the solvers' names and then a column for each chart.

    Raise an InputError if the rows would be too low for their text.
    """
    row_height = _row_height(style, groups, room)
    font = style.name if row_height > 2 * style.name.line else style.small_bold
    if row_height < font.size:
        raise InputError("the chart has no room for its rows; name fewer solvers or generators")
    headings = [Label(style, chart.heading, style.name) for chart in charts]
    axes = [chart.axis for chart in charts]
    rows = [
        TableRow([None, *headings], style.name.line),
        *_body_rows(style, groups, charts, font, Extent(room.width, row_height)),
        TableRow([None, *axes], style.small.line),
    ]
    name_width = min(_widest_name(style, groups, font), room.width // 3)
    return Table([Track(name_width), *_chart_tracks(style, charts)], rows)


def _row_height(style: Style, groups: Sequence[Group], room: Extent) -> int:
    """Return the height of a row, when one goes to each solver and one to each group's name."""
    solver_rows = sum(len(group.tallies) for group in groups)
    name_rows = sum(1 for group in groups if group.name)
    headings_and_axes = style.name.line + style.small.line
    return (room.height - headings_and_axes) // (solver_rows + name_rows)


def _body_rows(
    style: Style, groups: Sequence[Group], charts: Sequence[_Chart], font: Font, row_size: Extent
) -> list[TableRow]:
    """Return, for each group, a row with its name if it has one, and a row for each solver."""
    rows = []
    tally_index = 0  # counts through all groups, as each chart's cells do
    for group in groups:
        if group.name:
            name = Name(style, style.drawable(group.name), style.small, "muted")
            # As the row's background, the name can run on past the first column.
            across_columns = Row(Sized(name, row_size.width // 2))
            rows.append(TableRow([], row_size.height, behind=across_columns))
        for tally in group.tallies:
            solver = Name(style, solver_name(style.language, tally.entry), font)
            cells = [chart.cells[tally_index] for chart in charts]
            rows.append(TableRow([solver, *cells], row_size.height))
            tally_index += 1
    return rows


def _widest_name(style: Style, groups: Sequence[Group], font: Font) -> int:
    tallies = [tally for group in groups for tally in group.tallies]
    names = [tidy(solver_name(style.language, tally.entry)) for tally in tallies]
    return max((style.width(name, font) for name in names), default=0)


def _chart_tracks(style: Style, charts: Sequence[_Chart]) -> list[Track]:
    """Return a track for each chart. The gap before the first is half as wide as the others."""
    tracks = []
    for index, chart in enumerate(charts):
        gap = 2 * style.gap if index == 0 else 4 * style.gap
        tracks.append(Track(width=0, share=chart.share, gap=gap))
    return tracks


def _steps_chart(style: Style, tallies: Sequence[Tally]) -> _Chart:
    """Return the chart of steps. Only counts that can be compared get a histogram."""
    medians = [charted_median(style.language, tally) for tally in tallies]
    return _histograms(style, "expanded", tallies, medians, plotted=contenders(tallies), ink="bar")


def _costs_chart(style: Style, tallies: Sequence[Tally]) -> _Chart:
    medians = [median_cost(style.language, tally) for tally in tallies]
    return _histograms(style, "cost", tallies, medians, plotted=tallies, ink="frontier")


def _histograms(
    style: Style,
    figure: str,
    tallies: Sequence[Tally],
    medians: Sequence[str],
    plotted: Sequence[Tally],
    ink: str,
) -> _Chart:
    """Return a chart of one figure, such as "cost", with each tally's median.

    The tallies in `plotted` also get a histogram, and all of those share one scale.
    """
    font = style.small
    median_width = max(style.width(median, font) for median in medians)
    axis_end = _axis_end([tally.trials[figure] for tally in plotted])
    cells = []
    for tally, median in zip(tallies, medians, strict=True):
        if tally in plotted:
            label = Label(style, median, font, align=RIGHT)
            plot = Drawn(partial(_histogram, style, tally.trials[figure] / axis_end, ink))
        else:
            label = Label(style, median, font, "muted", RIGHT)
            plot = None
        cells.append(_number_and_plot(style, label, median_width, plot))
    axis = _number_and_plot(style, Blank(), median_width, _axis(style, axis_end))
    return _Chart(style.language.forms(f"survey.{figure}"), cells, axis)


def _number_and_plot(style: Style, number: Block, width: int, plot: Block | None) -> Block:
    """Return a number in the given width, followed by a plot that takes the rest of the row."""
    return Row(Sized(number, width), Fill(plot), gap=style.gap)


def _axis_end(samples: Sequence[Array]) -> float:
    """Return a round number that no value in the samples exceeds. NaN counts as 0."""
    highest = max((np.nan_to_num(values).max() for values in samples), default=0)
    return _round_up(highest)


def _axis(style: Style, end: float) -> Block:
    """Return the labels of an axis: 0 at the left, and its end at the right."""
    left = Label(style, "0", style.small, "muted")
    right = Label(style, style.language.number(end), style.small, "muted", RIGHT)
    return Layers(left, right)


def _histogram(style: Style, shares: Array, ink: str, box: Box) -> list[Shape]:
    """Return the shapes of a histogram of values from 0 to 1, with a line at their median.

    `shares` has a value for each maze, as a share of the axis, or NaN if it has none. Without any
    values there are no shapes.
    """
    spread = Spread.of(shares)
    if spread is None:
        return []
    plot = box.inset(0, box.height // 6)
    axis_line = Box(plot.x, plot.bottom - style.px(2), plot.width, style.px(2))
    above_axis = plot._replace(height=plot.height - axis_line.height)
    line_width = style.px(4)
    median_x = plot.x + round(spread.median * (plot.width - line_width))
    return [
        Rectangle(axis_line, style.palette["faint"]),
        *_histogram_bars(style, shares, spread, ink, above_axis),
        Rectangle(Box(median_x, plot.y, line_width, plot.height), style.palette["text"]),
    ]


def _histogram_bars(style: Style, shares: Array, spread: Spread, ink: str, box: Box) -> list[Shape]:
    """Return a bar for each bin with values. Those outside percentiles 10 to 90 are faint."""
    shares_without_nan = shares[~np.isnan(shares)]
    counts, edges = np.histogram(shares_without_nan, bins=_HISTOGRAM_BINS, range=(0, 1))
    bars: list[Shape] = []
    for count, (low, high) in zip(counts, pairwise(edges), strict=True):
        left = box.x + round(low * box.width)
        right = box.x + round(high * box.width)
        if count > 0 and right > left:
            width = max(1, right - left - 1)  # less a pixel of gap before the next bar
            height = max(style.px(2), round(box.height * count / counts.max()))
            is_usual = high >= spread.p10 and low <= spread.p90
            colour = style.palette[ink if is_usual else "faint"]
            bars.append(Rectangle(Box(left, box.bottom - height, width, height), colour))
    return bars


def _best_routes_chart(style: Style, tallies: Sequence[Tally]) -> _Chart:
    """Return the chart of how often each solver found a best route."""
    language = style.language
    number_width = style.width(share(language, 1), style.small)  # 100% is the widest
    cells: list[Block] = []
    for tally in tallies:
        number = Label(style, share(language, tally.comparable_share), style.small, align=RIGHT)
        gauge = Responsive(partial(_gauge, style, tally.comparable_share))
        cells.append(_number_and_plot(style, number, number_width, gauge))
    return _Chart(language.forms("survey.optimal"), cells, share=_GAUGES_SHARE)


def _gauge(style: Style, value: float | None, room: Extent) -> Block:
    """Return a track filled as far as the value, which runs from 0 to 1. None leaves it empty."""
    height = min(room.height, style.px(26))
    track = Bar(style, Extent(room.width, height), "track")
    if not value:
        return track
    ink = "good" if value == 1 else "warning"
    return Layers(track, Bar(style, Extent(round(room.width * value), height), ink))


def _round_up(value: float) -> float:
    """Round up to two significant digits: 4321 gives 4400. 0 gives 1, so an axis has a length."""
    if value == 0:
        return 1.0
    second_digit = 10 ** np.floor(np.log10(value) - 1)  # its place value: 100 for 4321
    return float(np.ceil(value / second_digit) * second_digit)
