"""A small chart of one number over the steps, which grows as they play."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box, Rectangle
from mazerender.timeline.pace import Moment

_LOWEST, _HIGHEST = 120, 560


class Series(NamedTuple):
    label: str
    values: Array
    ink: str
    steps: Array  # from which each value holds, from step 0


def add_chart(
    style: Style, series: Series, moment: Callable[[int], Moment], scene: Scene, box: Box
) -> None:
    """At the top of `box`, if there is room for it."""
    steps, font = int(series.steps[-1]), style.small
    if box.height < style.px(_LOWEST) or steps < 1:
        return
    box = box.inset(0, style.px(8))._replace(
        height=min(box.height - style.px(8), style.px(_HIGHEST))
    )
    top, plot = box.cut_top(font.line, style.px(8))
    plot, axis = plot.cut_top(plot.height - 2)
    peak = max(1, int(series.values.max()))
    label = style.fit(
        [style.language("chart.up_to", label=series.label, n=peak), series.label, ""],
        top.width,
        font,
    )
    scene.fixed += [style.text(label, top, font, "muted"), Rectangle(axis, style.palette["track"])]

    count = max(1, min(steps, plot.width // style.px(8)))
    lasts = np.arange(count + 1) * steps // count
    firsts = series.steps.searchsorted(lasts[:-1] + 1, side="right") - 1
    highest = np.maximum.reduceat(series.values, firsts)
    columns = []
    for index, height in enumerate((highest.astype(int) * plot.height // peak).tolist()):
        left, right = (plot.x + plot.width * i // count for i in (index, index + 1))
        column = Box(left, plot.bottom - height, max(1, right - left - style.px(2)), height)
        columns.append(Rectangle(column, style.palette[series.ink]))
    scene.live.append(lambda frame: columns[: lasts[1:].searchsorted(moment(frame).step, "right")])
