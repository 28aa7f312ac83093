"""A small chart of one number over the steps, which grows as they play."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.layout.blocks import NOTHING, Blank, Block, Sized, plate
from mazerender.frames.layout.stacks import Column, Fill
from mazerender.frames.layout.words import Label
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent, Rectangle
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment

_LOWEST, _HIGHEST = 120, 560


class Series(NamedTuple):
    label: str
    values: Array
    ink: str
    steps: Array  # from which each value holds, from step 0

    @property
    def peak(self) -> int:
        return max(1, int(self.values.max()))


def chart(
    style: Style, series: Series, moment: Callable[[int], Moment], room: Extent
) -> Block | None:
    """Return None if there is no room for it, or no step to show."""
    if room.height < style.px(_LOWEST) or series.steps[-1] < 1:
        return None
    up_to = style.language("chart.up_to", label=series.label, n=series.peak)
    space = Blank(height=style.px(8))
    whole = Column(
        space,
        Label(style, [up_to, series.label, ""], style.small, "muted"),
        space,
        Fill(_GrowingBars(style, series, moment)),
        Sized(plate(style.palette["track"]), height=2),
    )
    return Column(Sized(whole, height=min(room.height, style.px(8) + style.px(_HIGHEST))))


class _GrowingBars(Block):
    """Each bar stands for some steps, and shows the highest value among them."""

    def __init__(self, style: Style, series: Series, moment: Callable[[int], Moment]) -> None:
        self._style = style
        self._series = series
        self._moment = moment

    def measure(self, room: Extent) -> Extent:
        return NOTHING

    def place(self, scene: Scene, box: Box) -> None:
        style, series = self._style, self._series
        steps = int(series.steps[-1])
        count = max(1, min(steps, box.width // style.px(8)))
        edges = np.arange(count + 1) * steps // count
        first_values = series.steps.searchsorted(edges[:-1] + 1, side="right") - 1
        highest = np.maximum.reduceat(series.values, first_values).tolist()
        bars = []
        for slot, value in zip(box.split(count), highest, strict=True):
            height = int(value) * box.height // series.peak
            bar = Box(slot.x, box.bottom - height, max(1, slot.width - style.px(2)), height)
            bars.append(Rectangle(bar, style.palette[series.ink]))

        def grown(frame: int) -> list[Rectangle]:
            return bars[: edges[1:].searchsorted(self._moment(frame).step, "right")]

        scene.live.append(grown)
