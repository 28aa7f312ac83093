"""The look of a search from so close that each cell shows the number that the solver goes by."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.mazes.cell_numbers import CellNumbers
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.searching import SearchLook
from mazerender.frames.mazes.parts import Layer, all_sides, masks_on
from mazerender.frames.mazes.pins import Pin
from mazerender.frames.playbacks.playback import CellText
from mazerender.frames.playbacks.searching import SearchState
from mazerender.frames.shapes import Text
from mazerender.timeline.pace import Moment

_EARLY_STEPS = 12


class NumberedLook(SearchLook):
    """Its marks keep to the edges of the cells. The frontier and the head are framed."""

    def pins(self, moment: Moment) -> list[Pin]:
        """Return the start and the goals. Where there is a number, they stand in a corner."""
        pins = [pin for pin in super().pins(moment) if pin.ink != "head"]
        cells = np.array([pin.spot.cell for pin in pins])
        has_numbers = ~np.isnan(self.playback.numbers(moment.step, cells)[:, 0])
        return [
            pin._replace(is_in_corner=is_numbered)
            for pin, is_numbered in zip(pins, has_numbers.tolist(), strict=True)
        ]

    def writing(self, geometry: Geometry, moment: Moment, cells: Array) -> Iterator[Text]:
        texts = self.playback.texts(self.style.language, moment.step, cells)
        numbers = CellNumbers(self.style, geometry, {*texts.values(), *self._early_texts})
        for cell, text in texts.items():
            yield from numbers.written_in(cell, text)

    @cached_property
    def _early_texts(self) -> set[CellText]:
        """The type is fitted to these from the start, so that it does not shrink step by step."""
        step = min(_EARLY_STEPS, self.steps)
        cells = np.flatnonzero(self.playback.search.discovered <= step)
        return set(self.playback.texts(self.style.language, step, cells).values())

    def _keys_of_details(self, moment: Moment) -> Iterator[LegendKey]:
        """Yield the keys, with a colour for the frontier. The head's frame needs none."""
        for key in super()._keys_of_details(moment):
            if key.form == "square":
                yield self._key("ramp", "waiting", "frontier")
            elif key.form != "ring":
                yield key

    def _fill(self, state: SearchState, moment: Moment) -> Array:
        fill = super()._fill(state, moment._replace(fresh=()))  # a glow would dim the numbers
        fill[state.frontier] = self.palette["waiting"]
        return fill

    def _layers(self, state: SearchState, moment: Moment) -> Iterator[Layer]:
        """Yield the walls, the dots where no number stands, and the frames."""
        is_empty = ~(state.explored | state.frontier)
        for layer in super()._layers(state, moment):
            if layer.parts == "grain":
                yield layer._replace(masks=layer.masks * is_empty)
            elif layer.parts not in ("mark", "trail"):
                yield layer
        sides = all_sides(self.maze)
        yield Layer("card", self.palette["frontier"], state.frontier * sides)
        head = self.playback.head(moment)
        framed_cells = [head.cell] if head else []
        yield Layer("head", self.palette["head"], masks_on(self.maze, framed_cells, sides))
