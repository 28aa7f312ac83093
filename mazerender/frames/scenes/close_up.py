"""One maze, large, with its rule, its counts and the others' results beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender.frames.mazes.playback import BY_ROUTE
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.chart import Series, add_chart
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.table import Table, run_rows
from mazerender.frames.shapes import Box, Rectangle, Shape, Text
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Run


class Counter(NamedTuple):
    label: str
    value: Callable[[Moment], str]


class Sidebar(NamedTuple):
    idea: str
    counters: Sequence[Counter]
    series: Series
    remark: str = ""
    rivals: Sequence[Run] = ()
    own: Run | None = None


def add_close_up(style: Style, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> None:
    maze, padding, gap = panel.playback.maze, style.px(16), style.gap
    beside = box.cut_left(box.width - min(style.px(470), box.width * 2 // 5) - gap, gap)
    below = box.cut_top(box.height - min(style.px(330), box.height // 2) - gap, gap)
    choices = [(style.fitted(maze, boxes[0].inset(padding)), boxes) for boxes in (beside, below)]
    geometry, (picture, notes) = max(choices, key=lambda choice: choice[0].pitch)
    # What the maze does not need goes to the words, up to a point.
    if (picture, notes) == beside:
        width = max(geometry.width + 2 * padding + 4, box.width * 3 // 5)
        picture, notes = box.cut_left(min(width, picture.width), gap)
    else:
        height = max(geometry.height + 2 * padding + 4, box.height * 9 // 20)
        picture, notes = box.cut_top(min(height, picture.height), gap)
    scene.fixed += [style.card(picture), style.card(notes)]
    scene.views.append(style.view(panel.playback, picture.inset(padding), panel.moment))

    first, second = notes.inset(style.px(24), style.px(18)), None
    if first.width > 2.2 * first.height:
        first, second = first.cut_left(first.width // 2 - gap, 3 * gap)
    first = _add_counters(
        style, scene, _add_rule(style, scene, first, panel, sidebar), panel, sidebar
    )
    rest = _add_rivals(style, scene, second or first, panel, sidebar)
    if second and first.height > rest.height:
        rest = first
    add_chart(style, scene, rest, sidebar.series, panel.moment)


def _add_rule(style: Style, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> Box:
    roomy = box.height >= style.px(500)
    paragraphs = [
        (panel.title, style.font(54 if roomy else 40, bold=True), 1, "text"),
        (panel.note * panel.warns, style.font(24, bold=True), 1, "warning"),
        (sidebar.idea, style.font(26 if roomy else 23), 4, "muted"),
        (sidebar.remark, style.font(23), 3, "text"),
    ]
    for text, font, most, ink in paragraphs:
        lines, font = style.paragraph(text, box.width, font, most)
        if lines and len(lines) * font.line <= box.height:
            scene.fixed += style.lines(lines, box, font, ink)
            box = box.cut_top(len(lines) * font.line + style.px(4))[1]
    return box.cut_top(style.px(22 if roomy else 4))[1]


def _add_counters(style: Style, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> Box:
    """The counts, side by side under their names, and below them the verdict."""
    roomy = box.height >= style.px(230)
    small, end = style.font(22), Moment(panel.playback.steps, route=1)
    big, bold = (
        style.font(46 if roomy else 30, bold=True),
        style.font(32 if roomy else 26, bold=True),
    )
    width = box.width // len(sidebar.counters)
    widest = max(style.width(counter.value(end), big) for counter in sidebar.counters)
    big = big._replace(
        size=max(small.size, min(big.size, big.size * (width - style.gap) // widest))
    )

    def count(counter: Counter, cell: Box, now: Moment) -> list[Text]:
        text = style.fit([counter.value(now)], cell.width - style.px(4), big)
        return [style.text(text, cell, big, "text")]

    if small.line + big.line + bold.line <= box.height:
        labels, box = box.cut_top(small.line)
        values, box = box.cut_top(big.line)
        for index, counter in enumerate(sidebar.counters):
            place = {"x": box.x + index * width, "width": width}
            label = style.fit([counter.label], width - style.px(4), small)
            scene.fixed.append(style.text(label, labels._replace(**place), small, "muted"))
            scene.live.append(panel.following(partial(count, counter, values._replace(**place))))
    if bold.line <= box.height:
        line, box = box.cut_top(min(box.height, bold.line + style.px(16)))
        final = panel.playback.status(end)
        verdict = style.text(
            style.fit(final.wordings[BY_ROUTE:], line.width, bold), line, bold, final.ink
        )
        scene.live.append(lambda frame: [verdict] if panel.moment(frame).route else [])
    return box


def _add_rivals(style: Style, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> Box:
    """A table at the bottom of `box`. Return the room above it."""
    if len(sidebar.rivals) < 2:
        return box
    above, below = box.cut_top(max(0, box.height - (len(sidebar.rivals) + 1) * style.px(48)))
    table = Table(style, below, *run_rows(style.language, sidebar.rivals, brief=True), size=25)
    if not table.fits:
        return box

    def own_row(index: int, results: list[Shape], now: Moment) -> list[Shape]:
        return results if now.route else list(table.values(index, [now.step]))

    scene.fixed += table.headings()
    for index, run in enumerate(sidebar.rivals):
        results = list(table.results(index))
        if run is sidebar.own:
            highlight = table.line(index).inset(-style.px(12), 0)
            scene.fixed.append(Rectangle(highlight, style.palette["track"], style.px(8)))
            scene.live.append(panel.following(partial(own_row, index, results)))
        else:
            scene.fixed += results
        scene.fixed.append(table.name(index))
    return above._replace(height=above.height - style.gap)
