"""Each solver's count as a bar, from the fewest steps to the most, in its verdict's colour."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.style import Font, Style
from mazerender.frames.shapes import Box, Rectangle, Shape
from mazerender.frames.typesetter import tidy
from mazerender.text.counts import count_text
from mazerender.timeline.pace import Moment
from mazerender.trace.contest import common_unit, contends
from mazerender.trace.run import Run


class _Layout(NamedTuple):
    names: int  # the width of their column; 0 where each stands above its bar
    pitch: int


def standings_fit(style: Style, card: Box, panels: Sequence[Panel]) -> bool:
    return _layout(style, _inside(style, card), panels) is not None


def add_standings(style: Style, scene: Scene, card: Box, panels: Sequence[Panel]) -> None:
    scene.fixed.append(style.card(card))
    shapes = standings(style, _inside(style, card), panels, [p for p in panels if p.wins], panels)
    assert shapes
    scene.live.append(shapes)


def standings(
    style: Style,
    box: Box,
    panels: Sequence[Panel],
    marked: Sequence[Panel],
    until: Sequence[Panel] = (),
) -> Callable[[int], list[Shape]] | None:
    """The `marked` names turn bold once all of `until` have finished. None if it does not fit."""
    layout = _layout(style, box, panels)
    if layout is None:
        return None
    top, rest = box.cut_top(style.name.line)
    in_cells = common_unit(map(_run, panels)) == "explored"
    heading = style.fit(
        style.language.forms("standings.cells" if in_cells else "standings.steps"),
        top.width,
        style.name,
    )
    fixed: list[Shape] = [style.text(heading, top, style.name, "text")]
    bold: list[Shape] = fixed.copy()
    most = max((panel.playback.steps for panel in panels if contends(_run(panel))), default=0)
    # The longest bar leaves room for the widest count, so that all bars have one scale.
    count_width = _count_width(
        style, [panel for panel in panels if contends(_run(panel))], style.small
    )
    bars = []
    for panel in sorted(
        panels, key=lambda panel: (not contends(_run(panel)), panel.playback.steps)
    ):
        row, rest = rest.cut_top(layout.pitch)
        if layout.names:
            name, bar = row.cut_left(layout.names, style.gap)
        else:
            name, bar = row.inset(0, row.height // 2 - style.small.line).cut_top(style.small.line)
        for shapes, font in (
            (fixed, style.small),
            (bold, style.small._replace(bold=panel in marked)),
        ):
            shapes.append(
                style.text(style.fit_name(panel.name, name.width, font), name, font, "text")
            )
        bars.append(panel.live(partial(_bar, style, _run(panel), bar, most, count_width)))

    def at(frame: int) -> list[Shape]:
        names = bold if all(panel.moment(frame).route for panel in until) else fixed
        return [*names, *(shape for bar in bars for shape in bar(frame))]

    return at


def _run(panel: Panel) -> Run:
    assert isinstance(panel.playback, SearchPlayback)
    return panel.playback.run


def _inside(style: Style, card: Box) -> Box:
    return card.inset(style.px(16), style.px(6))


def _layout(style: Style, box: Box, panels: Sequence[Panel]) -> _Layout | None:
    font = style.small._replace(bold=True)
    pitch = min((box.height - style.name.line) // len(panels), 3 * font.line)
    names = min(max(style.width(tidy(panel.name), font) for panel in panels), font.size * 11)
    number = _count_width(style, panels, font)
    if pitch >= font.line and box.width >= names + number + 2 * style.gap + 3 * font.size:
        return _Layout(names, min(pitch, 2 * font.line))
    if pitch >= 2 * font.line and box.width >= max(names, number + 3 * font.size):
        return _Layout(0, pitch)
    return None


def _count_width(style: Style, panels: Sequence[Panel], font: Font) -> int:
    counts = (count_text(style.language, _run(panel), panel.playback.steps) for panel in panels)
    return max((style.width(count, font) for count in counts), default=0)


def _bar(
    style: Style, run: Run, box: Box, most: int, count_width: int, moment: Moment
) -> list[Shape]:
    font, count = style.small, count_text(style.language, run, moment.step)
    if not contends(run):
        return [style.text(count, box, font, "muted")]
    room = box.width - count_width - style.gap
    width, thickness = max(2, room * moment.step // max(1, most)), round(font.size * 0.85)
    ink = "bar" if not moment.route else "good" if run.optimal else "warning"
    bar = Box(box.x, box.y + (box.height - thickness) // 2, width, thickness)
    return [
        Rectangle(bar, style.palette[ink], style.px(5)),
        style.text(count, box.cut_left(width + style.gap)[1], font, "text"),
    ]
