"""A row for each solver: the spread of its steps, that of its costs, and how often it was best."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import RIGHT, Style
from mazerender.frames.shapes import Box, Rectangle, Shape
from mazerender.frames.typesetter import tidy
from mazerender.text.names import solver_name
from mazerender.text.surveys import share
from mazerender.trace.contest import contends
from mazerender.trace.survey import Spread, Tally

_BINS = 48
_CHARTS = {"expanded": 1.0, "cost": 1.0, "optimal": 0.62}  # and the width of each
_INKS = {"expanded": "bar", "cost": "frontier"}


class Group(NamedTuple):
    name: str
    tallies: Sequence[Tally]


def add_spreads(style: Style, scene: Scene, box: Box, groups: Sequence[Group]) -> None:
    notes = [style.language.forms("survey.key")]
    if any(tally.ever_gave_up for group in groups for tally in group.tallies):
        notes.append(style.language.forms("survey.if_found"))
    box, key = box.cut_bottom(len(notes) * style.small.line + style.gap)
    key = key.inset(style.gap // 2)
    lines = [style.fit(forms, key.width, style.small) for forms in notes]
    scene.fixed += style.lines(lines, key, style.small, "muted")
    rows: list[Tally | str] = []
    for group in groups:
        rows += [group.name, *group.tallies] if group.name else group.tallies
    if box.width >= box.height:
        scene.fixed += _card(style, box, rows, list(_CHARTS))
        return
    height = (box.height - 2 * style.gap) // 3
    for column in _CHARTS:
        card, box = box.cut_top(height, style.gap)
        scene.fixed += _card(style, card, rows, [column])


def _card(
    style: Style, card: Box, rows: Sequence[Tally | str], columns: Sequence[str]
) -> Iterator[Shape]:
    yield style.card(card)
    box, tallies = card.inset(style.px(24), style.px(8)), [r for r in rows if isinstance(r, Tally)]
    names = [solver_name(style.language, tally.entry) for tally in tallies]
    pitch = (box.height - style.name.line - style.small.line) // len(rows)
    font = style.name if pitch > 2 * style.name.line else style.small._replace(bold=True)
    if pitch < font.size:
        raise InputError("the chart has no room for its rows; name fewer solvers or generators")
    width = min(max(style.width(tidy(name), font) for name in names), box.width // 3)
    labels, box = box.cut_left(width, 2 * style.gap)
    tops = [box.y + style.name.line + index * pitch for index in range(len(rows))]
    for top, row in zip(tops, rows, strict=True):
        line = labels._replace(y=top, height=pitch)
        if isinstance(row, str):
            name = style.fit_name(style.drawable(row), card.width // 2, style.small)
            yield style.text(name, line, style.small, "muted")
        else:
            name = style.fit_name(solver_name(style.language, row.entry), width, font)
            yield style.text(name, line, font, "text")
    places = [(top, row) for top, row in zip(tops, rows, strict=True) if isinstance(row, Tally)]
    unit = (box.width - 4 * style.gap * len(columns[1:])) / sum(map(_CHARTS.__getitem__, columns))
    for column in columns:
        chart, box = box.cut_left(int(unit * _CHARTS[column]), 4 * style.gap)
        heading = style.fit(style.language.forms(f"survey.{column}"), chart.width, style.name)
        yield style.text(heading, chart.cut_top(style.name.line)[0], style.name, "text")
        cells = [(chart._replace(y=top, height=pitch), tally) for top, tally in places]
        yield from _shares(style, cells) if column == "optimal" else _spreads(style, cells, column)


def _shares(style: Style, cells: Sequence[tuple[Box, Tally]]) -> Iterator[Shape]:
    room = style.width(share(style.language, 1), style.small)
    for cell, tally in cells:
        number, track = cell.cut_left(room, style.gap)
        value = tally.optimal_share
        yield style.text(share(style.language, value), number, style.small, "text", RIGHT)
        track = track.inset(0, max(0, track.height - style.px(26)) // 2)
        yield Rectangle(track, style.palette["track"], style.px(5))
        if value:
            bar = track._replace(width=max(2, round(track.width * value)))
            yield Rectangle(bar, style.palette["good" if value == 1 else "warning"], style.px(5))


def _spreads(style: Style, cells: Sequence[tuple[Box, Tally]], column: str) -> Iterator[Shape]:
    """Histograms on one scale, each beside its median."""
    language, font = style.language, style.small
    spreads = [Spread.of(tally.trials[column]) for _, tally in cells]
    is_read = [column == "expanded" and not contends(tally) for _, tally in cells]
    medians = [
        _median(style, spread, tally, column)
        for spread, (_, tally) in zip(spreads, cells, strict=True)
    ]
    room = max(style.width(median, font) for median in medians)
    drawn = (tally for (_, tally), read in zip(cells, is_read, strict=True) if not read)
    top = _round_up(max((np.nan_to_num(t.trials[column]).max() for t in drawn), default=0))
    for (cell, tally), spread, median, read in zip(cells, spreads, medians, is_read, strict=True):
        number, plot = cell.cut_left(room, style.gap)
        yield style.text(median, number, font, "muted" if read else "text", RIGHT)
        if spread and not read:
            plot = plot.inset(0, plot.height // 6)
            yield from _histogram(style, plot, tally.trials[column] / top, _INKS[column])
    axis = cell._replace(y=cell.bottom, height=font.line).cut_left(room, style.gap)[1]
    yield style.text("0", axis, font, "muted")
    yield style.text(language.number(top), axis, font, "muted", RIGHT)


def _median(style: Style, spread: Spread | None, tally: Tally, column: str) -> str:
    language = style.language
    if spread is None:
        return "–†" if tally.ever_gave_up else "–"
    if column == "cost":  # a search that gives up on the hard mazes would look cheap
        cost = language.number(spread.median)
        return f"{cost}†" if tally.ever_gave_up else cost
    steps = spread.median
    if tally.scanned:
        scanned = language("count.scanned", n=tally.scanned.median)
        return f"{language.number(steps)} ({scanned})"
    return language.number(steps) if contends(tally) else language("survey.read", n=steps)


def _histogram(style: Style, plot: Box, shares: Array, ink: str) -> Iterator[Shape]:
    spread = Spread.of(shares)
    assert spread
    counts, edges = np.histogram(shares[~np.isnan(shares)], _BINS, (0, 1))
    bars, axis = plot.cut_bottom(style.px(2))
    yield Rectangle(axis, style.palette["faint"])
    for count, low, high in zip(counts, edges, edges[1:], strict=False):
        left, right = (plot.x + round(edge * plot.width) for edge in (low, high))
        if count and right > left:
            height = max(style.px(2), round(bars.height * count / counts.max()))
            is_usual = high >= spread.p10 and low <= spread.p90
            bar = Box(left, bars.bottom - height, max(1, right - left - 1), height)
            yield Rectangle(bar, style.palette[ink if is_usual else "faint"])
    x = plot.x + round(spread.median * (plot.width - style.px(4)))
    yield Rectangle(plot._replace(x=x, width=style.px(4)), style.palette["text"])


def _round_up(value: float) -> float:
    """To two significant digits."""
    step = 10 ** np.floor(np.log10(value) - 1) if value else 1
    return float(max(1, np.ceil(value / step)) * step)
