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

_LEAST_HEIGHT = 120
_MOST_HEIGHT = 560
_BAR_PITCH = 8  # the least distance from one bar to the next
_AXIS_THICKNESS = 2


class Series(NamedTuple):
    label: str
    values: Array
    ink: str
    steps: Array  # the step from which each value holds; the first is 0

    @property
    def peak(self) -> int:
        return max(1, int(self.values.max()))


def chart(
    style: Style, series: Series, moment: Callable[[int], Moment], room: Extent
) -> Block | None:
    """Return a growing chart of the series, or None if there is no room or no step to show."""
    if room.height < style.px(_LEAST_HEIGHT) or series.steps[-1] < 1:
        return None
    label_with_peak = style.language("chart.up_to", label=series.label, n=series.peak)
    space_height = style.px(8)
    space = Blank(height=space_height)
    # The label takes the first of its wordings that fits.
    labelled_chart = Column(
        space,
        Label(style, [label_with_peak, series.label, ""], style.small, "muted"),
        space,
        Fill(_GrowingBars(style, series, moment)),
        Sized(plate(style.palette["track"]), height=_AXIS_THICKNESS),
    )
    height = min(room.height, space_height + style.px(_MOST_HEIGHT))
    return Column(Sized(labelled_chart, height=height))


class _GrowingBars(Block):
    """Each bar stands for some steps, and shows the highest value among them."""

    def __init__(self, style: Style, series: Series, moment: Callable[[int], Moment]) -> None:
        self._style = style
        self._series = series
        self._moment = moment

    def measure(self, room: Extent) -> Extent:
        return NOTHING

    def place(self, scene: Scene, box: Box) -> None:
        """Lay out every bar, and show in each frame those whose steps have all been played."""
        step_count = int(self._series.steps[-1])
        bar_count = max(1, min(step_count, box.width // self._style.px(_BAR_PITCH)))
        # Bar i stands for the steps after edges[i], up to and including edges[i + 1].
        edges = np.arange(bar_count + 1) * step_count // bar_count
        first_steps = edges[:-1] + 1
        last_steps = edges[1:]
        values = self._highest_values(first_steps)
        slots = box.split(bar_count)
        bars = [self._bar(slot, value) for slot, value in zip(slots, values, strict=True)]

        def finished_bars(frame: int) -> list[Rectangle]:
            finished_count = last_steps.searchsorted(self._moment(frame).step, side="right")
            return bars[:finished_count]

        scene.live.append(finished_bars)

    def _highest_values(self, first_steps: Array) -> list[int]:
        """Return the series' highest value from each of these steps until the next of them."""
        series = self._series
        # A value holds from its step on, so find the last one that began by each first step.
        first_indices = series.steps.searchsorted(first_steps, side="right") - 1
        # `reduceat` takes the maximum of each slice from one index to the next.
        highest = np.maximum.reduceat(series.values, first_indices)
        return [int(value) for value in highest]

    def _bar(self, slot: Box, value: int) -> Rectangle:
        """Return a bar at the bottom of its slot. The series' peak would reach the top."""
        height = value * slot.height // self._series.peak
        width = max(1, slot.width - self._style.px(2))
        box = Box(slot.x, slot.bottom - height, width, height)
        return Rectangle(box, self._style.palette[self._series.ink])
