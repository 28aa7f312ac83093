"""A small chart of one number over the steps, which grows as they play."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazerender import words
from mazerender.arrays import Array
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.stage import Stage
from mazerender.frames.shapes import Box, Plate
from mazerender.timeline.pace import Moment

_LOWEST, _HIGHEST = 120, 560


class Series(NamedTuple):
    label: str
    values: Array  # after each step, from step 0
    ink: str


def add_chart(
    stage: Stage, scene: Scene, box: Box, series: Series, moment: Callable[[int], Moment]
) -> None:
    """At the top of `box`, if there is room for it."""
    steps, font = len(series.values) - 1, stage.font(21)
    if box.height < stage.px(_LOWEST) or steps < 1:
        return
    box = box.inset(0, stage.px(8))._replace(
        height=min(box.height - stage.px(8), stage.px(_HIGHEST))
    )
    top, plot = box.cut_top(font.line, stage.px(8))
    plot, axis = plot.cut_top(plot.height - 2)
    peak = max(1, int(series.values.max()))
    label = stage.fit(
        [f"{series.label}, up to {words.number(peak)}", series.label], top.width, font
    )
    scene.fixed += [stage.text(label, top, font, "muted"), Plate(axis, stage.palette["track"])]

    count = max(1, min(steps, plot.width // stage.px(8)))
    lasts = np.arange(count + 1) * steps // count
    highest = np.maximum.reduceat(series.values[1:], lasts[:-1])
    columns = []
    for index, height in enumerate((highest.astype(int) * plot.height // peak).tolist()):
        left, right = (plot.x + plot.width * i // count for i in (index, index + 1))
        column = Box(left, plot.bottom - height, max(1, right - left - stage.px(2)), height)
        columns.append(Plate(column, stage.palette[series.ink]))
    scene.live.append(lambda frame: columns[: lasts[1:].searchsorted(moment(frame).step, "right")])
