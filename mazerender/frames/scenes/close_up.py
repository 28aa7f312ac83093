"""One maze, large, with its rule, its counts and the others' results beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender.frames.mazes.story import BY_ROUTE
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.chart import Series, add_chart
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.stage import Stage
from mazerender.frames.scenes.table import Table, run_rows
from mazerender.frames.shapes import Box, Plate, Shape, Text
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


def add_close_up(stage: Stage, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> None:
    maze, padding, gap = panel.story.maze, stage.px(16), stage.gap
    beside = box.cut_left(box.width - min(stage.px(470), box.width * 2 // 5) - gap, gap)
    below = box.cut_top(box.height - min(stage.px(330), box.height // 2) - gap, gap)
    choices = [(stage.fitted(maze, boxes[0].inset(padding)), boxes) for boxes in (beside, below)]
    geometry, (picture, notes) = max(choices, key=lambda choice: choice[0].pitch)
    # What the maze does not need goes to the words, up to a point.
    if (picture, notes) == beside:
        width = max(geometry.width + 2 * padding + 4, box.width * 3 // 5)
        picture, notes = box.cut_left(min(width, picture.width), gap)
    else:
        height = max(geometry.height + 2 * padding + 4, box.height * 9 // 20)
        picture, notes = box.cut_top(min(height, picture.height), gap)
    scene.fixed += [stage.card(picture), stage.card(notes)]
    scene.views.append(stage.view(panel.story, picture.inset(padding), panel.moment))

    first, second = notes.inset(stage.px(24), stage.px(18)), None
    if first.width > 2.2 * first.height:
        first, second = first.cut_left(first.width // 2 - gap, 3 * gap)
    first = _add_counters(
        stage, scene, _add_rule(stage, scene, first, panel, sidebar), panel, sidebar
    )
    rest = _add_rivals(stage, scene, second or first, panel, sidebar)
    if second and first.height > rest.height:
        rest = first
    add_chart(stage, scene, rest, sidebar.series, panel.moment)


def _add_rule(stage: Stage, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> Box:
    roomy = box.height >= stage.px(500)
    paragraphs = [
        (panel.title, stage.font(54 if roomy else 40, bold=True), 1, "text"),
        (panel.note * panel.warns, stage.font(24, bold=True), 1, "warning"),
        (sidebar.idea, stage.font(26 if roomy else 23), 4, "muted"),
        (sidebar.remark, stage.font(23), 3, "text"),
    ]
    for text, font, most, ink in paragraphs:
        lines, font = stage.paragraph(text, box.width, font, most)
        if lines and len(lines) * font.line <= box.height:
            scene.fixed += stage.lines(lines, box, font, ink)
            box = box.cut_top(len(lines) * font.line + stage.px(4))[1]
    return box.cut_top(stage.px(22 if roomy else 4))[1]


def _add_counters(stage: Stage, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> Box:
    """The counts, side by side under their names, and below them the verdict."""
    roomy = box.height >= stage.px(230)
    small, end = stage.font(22), Moment(panel.story.steps, route=1)
    big, bold = (
        stage.font(46 if roomy else 30, bold=True),
        stage.font(32 if roomy else 26, bold=True),
    )
    width = box.width // len(sidebar.counters)
    widest = max(stage.width(counter.value(end), big) for counter in sidebar.counters)
    big = big._replace(
        size=max(small.size, min(big.size, big.size * (width - stage.gap) // widest))
    )

    def count(counter: Counter, cell: Box, now: Moment) -> list[Text]:
        text = stage.fit([counter.value(now)], cell.width - stage.px(4), big)
        return [stage.text(text, cell, big, "text")]

    if small.line + big.line + bold.line <= box.height:
        labels, box = box.cut_top(small.line)
        values, box = box.cut_top(big.line)
        for index, counter in enumerate(sidebar.counters):
            place = {"x": box.x + index * width, "width": width}
            label = stage.fit([counter.label], width - stage.px(4), small)
            scene.fixed.append(stage.text(label, labels._replace(**place), small, "muted"))
            scene.live.append(panel.following(partial(count, counter, values._replace(**place))))
    if bold.line <= box.height:
        line, box = box.cut_top(min(box.height, bold.line + stage.px(16)))
        final = panel.story.status(end)
        verdict = stage.text(
            stage.fit(final.wordings[BY_ROUTE:], line.width, bold), line, bold, final.ink
        )
        scene.live.append(lambda frame: [verdict] if panel.moment(frame).route else [])
    return box


def _add_rivals(stage: Stage, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> Box:
    """A table at the bottom of `box`. Return the room above it."""
    if len(sidebar.rivals) < 2:
        return box
    above, below = box.cut_top(max(0, box.height - (len(sidebar.rivals) + 1) * stage.px(48)))
    table = Table(stage, below, *run_rows(sidebar.rivals, brief=True), size=25)
    if not table.fits:
        return box

    def own_row(index: int, results: list[Shape], now: Moment) -> list[Shape]:
        return results if now.route else list(table.values(index, [now.step]))

    scene.fixed += table.headings()
    for index, run in enumerate(sidebar.rivals):
        results = list(table.results(index))
        if run is sidebar.own:
            highlight = table.line(index).inset(-stage.px(12), 0)
            scene.fixed.append(Plate(highlight, stage.palette["track"], stage.px(8)))
            scene.live.append(panel.following(partial(own_row, index, results)))
        else:
            scene.fixed += results
        scene.fixed.append(table.name(index))
    return above._replace(height=above.height - stage.gap)
