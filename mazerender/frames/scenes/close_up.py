"""One maze, large, with what its algorithm does and its counts beside it or above it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender.frames.scene import Scene
from mazerender.frames.scenes.headings import Headings, Panel
from mazerender.frames.scenes.style import Font, Style
from mazerender.frames.shapes import Box, Text
from mazerender.timeline.pace import Moment

_SIDEBAR = 470, 760  # its least and greatest width
_LEAST_FOR_THE_MAZE = 0.75  # of the height, under the words


class Counter(NamedTuple):
    label: Sequence[str]  # from long to short
    value: Callable[[Moment], float]
    places: int = 1  # the most decimals that it is shown with


class Sidebar(NamedTuple):
    idea: str
    remarks: Sequence[str]  # the most telling first; those that find no room are left out
    counters: Sequence[Counter]
    add_rest: Callable[[Scene, Box], None]  # fills the room that is left, if it can


def add_close_up(style: Style, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> None:
    maze, padding, gap = panel.playback.maze, style.px(10), style.gap
    inner = box.inset(padding)
    headings = Headings(style, [panel], inner.width - 2 * gap, counted=True)
    idea = style.wrap(sidebar.idea, headings.width, style.small)
    if headings.height + len(idea) * style.small.line > (1 - _LEAST_FOR_THE_MAZE) * box.height:
        idea = []
    words = headings.height + len(idea) * style.small.line + gap
    beside = style.fitted(maze, inner._replace(width=inner.width - style.px(_SIDEBAR[0]) - gap))
    under = style.fitted(maze, inner.cut_top(words)[1])
    if (
        beside.pitch >= under.pitch
        and box.width >= 2 * style.px(_SIDEBAR[0])
        and box.height >= 8 * style.name.line
    ):
        width = max(beside.width + 2 * padding + 2, box.width - style.px(_SIDEBAR[1]) - gap)
        picture, notes = box.cut_left(width, gap)
        scene.fixed += [style.card(picture), style.card(notes)]
        scene.views.append(style.view(panel.playback, picture.inset(padding), panel.moment))
        _add_sidebar(style, scene, notes.inset(style.px(22), style.px(12)), panel, sidebar)
        return

    scene.fixed.append(style.card(box))
    text, rest = inner.cut_top(words)
    headings.add(scene, panel, text := text.inset(gap, 0))
    scene.fixed += style.lines(idea, text.cut_top(headings.height)[1], style.small, "muted")
    picture, below = rest.cut_top(under.height + 2, gap)
    extra = Scene()
    left = _add_remarks(style, extra, below.inset(gap, 0), sidebar.remarks)
    sidebar.add_rest(extra, left)
    scene.extend(extra)
    scene.views.append(
        style.view(panel.playback, picture if extra.fixed or extra.live else rest, panel.moment)
    )


def _add_sidebar(style: Style, scene: Scene, box: Box, panel: Panel, sidebar: Sidebar) -> None:
    font = style.large if style.width(panel.name, style.large) <= box.width else style.name
    line, box = box.cut_top(font.line)
    scene.fixed.append(style.text(style.fit_name(panel.name, line.width, font), line, font, "text"))
    counts = style.small.line + style.title.line + style.name.line + 2 * style.gap
    text = box._replace(height=box.height - counts)
    if panel.note and (panel.warns or not panel.playback.status(panel.end).note):
        text = _add_paragraph(
            style, scene, text, panel.note[0], style.small, "warning" if panel.warns else "text"
        )
    text = _add_paragraph(style, scene, text, sidebar.idea, style.small, "muted")
    text = _add_remarks(style, scene, text, sidebar.remarks)
    box = _add_counters(style, scene, box.cut_top(text.y - box.y)[1], panel, sidebar.counters)

    line, box = box.cut_top(style.name.line, style.gap)
    final = panel.playback.status(panel.end)
    wordings = [f"{final.length} · {final.verdict[0]}"] if final.length else []
    verdict = style.text(
        style.fit([*wordings, *final.verdict], line.width, style.name), line, style.name, final.ink
    )
    scene.live.append(lambda frame: [verdict] if panel.moment(frame).route else [])
    sidebar.add_rest(scene, box)


def _add_remarks(style: Style, scene: Scene, box: Box, remarks: Sequence[str]) -> Box:
    for remark in remarks:
        box = _add_paragraph(style, scene, box, remark, style.small, "text")
    return box


def _add_paragraph(style: Style, scene: Scene, box: Box, text: str, font: Font, ink: str) -> Box:
    lines = style.wrap(text, box.width, font)
    if not lines or len(lines) * font.line > box.height:
        return box
    scene.fixed += style.lines(lines, box, font, ink)
    return box.cut_top(len(lines) * font.line, style.gap)[1]


def _add_counters(
    style: Style, scene: Scene, box: Box, panel: Panel, counters: Sequence[Counter]
) -> Box:
    """Side by side, each under its name."""

    def count(counter: Counter, cell: Box, now: Moment) -> list[Text]:
        number = style.language.decimal(float(counter.value(now)), counter.places)
        font = style.title if style.width(number, style.title) <= cell.width else style.small
        return [style.text(style.fit([number], cell.width, font), cell, font, "text")]

    labels, box = box.cut_top(style.small.line)
    values, box = box.cut_top(style.title.line)
    width = box.width // len(counters)
    for index, counter in enumerate(counters):
        place = {"x": box.x + index * width, "width": width - style.px(6)}
        label = style.fit(counter.label, place["width"], style.small)
        scene.fixed.append(style.text(label, labels._replace(**place), style.small, "muted"))
        scene.live.append(panel.live(partial(count, counter, values._replace(**place))))
    return box
