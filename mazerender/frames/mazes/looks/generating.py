"""The look of a maze being made: each cell's colour and walls, markers, and the legend's keys.

A cell's role is what it is to the generator: untouched, done, active, on the frontier, or in one
of several sets of joined cells. The head is the cell that the generator is working on.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mazerender.arrays import Array, distinct
from mazerender.frames.legend_keys import LegendKey, at_end, key_of_shades, keys_of_ends
from mazerender.frames.mazes.looks.look import Look, Paintwork
from mazerender.frames.mazes.parts import Layer
from mazerender.frames.mazes.pins import Pin
from mazerender.frames.playbacks.generating import CarvingPlayback
from mazerender.frames.playbacks.playback import History
from mazerender.timeline.pace import Moment
from mazerender.trace.carving import ACTIVE, DONE, FRONTIER, GROUP, GROUPS, UNTOUCHED

_HUE_STRIDE = 5  # hues from one set to the next, which keeps neighbouring sets apart
_HUES_IN_KEY = 4


class CarvingLook(Look):
    playback: CarvingPlayback

    def paintwork(self, moment: Moment) -> Paintwork:
        if not self.geometry.detailed:  # as in a flood, a cell is either reached or not
            is_reached = self._history.reached_at <= moment.step
            return Paintwork(np.where(is_reached, self._done_fill, self._ground), [])
        roles, open_sides = self.playback.state(moment)
        fill = np.where(roles == DONE, self._done_fill, self._role_inks[roles])
        self._add_glow(fill, self.playback.carving.heads, self.playback.logged(moment))
        frontier = Layer("mark", self.palette["frontier"], roles == FRONTIER)
        return Paintwork(fill, [self._walls(open_sides), frontier])

    def pins(self, moment: Moment) -> list[Pin]:
        """Return the start and goals once the maze is made, and until then a ring on the head."""
        if moment.has_finished:
            return super().pins(moment)
        head = self.playback.head(moment)
        if head and self.geometry.detailed:
            return [Pin("ring", head, "head")]
        return []

    def history(self) -> History:
        return self._history

    def legend(self, moment: Moment) -> list[LegendKey]:
        roles = distinct(self.playback.state(moment).roles)
        keys = []
        # Where cells are too small to draw one by one, all that are reached look done.
        shows_done_cells = DONE in roles or not self.geometry.detailed
        if shows_done_cells and self.maze.solid is None:  # among blocks, done cells have no shades
            keys.append(key_of_shades(self.style, "done"))
        if moment.has_finished:
            keys += at_end(keys_of_ends(self.style))
        if self.geometry.detailed:
            keys += self._keys_of_details(roles, moment)
        return keys

    def _keys_of_details(self, roles: list[int], moment: Moment) -> Iterator[LegendKey]:
        """Yield the keys of what shows only when cells are drawn one by one."""
        if self.playback.head(moment):
            yield self._key("ring", "head", "head")
        if ACTIVE in roles:
            phrase = f"generators.{self.playback.generator.name}.active"
            yield self._key("ramp", "active", "active", phrase)
        if FRONTIER in roles:
            yield self._key("square", "frontier", "frontier")
        if max(roles) >= GROUP:  # the roles from GROUP on are the sets
            yield self._key("ramp", self._role_inks[GROUP : GROUP + _HUES_IN_KEY], "sets")

    @cached_property
    def _history(self) -> History:
        return self.playback.history()

    @cached_property
    def _done_fill(self) -> Array:
        """This is the colour that each cell has once the generator is done with it."""
        if self.maze.solid is not None:  # what is done there is a block
            return np.full(self.maze.count, self.palette["block"], np.uint8)
        return self.palette.shaded(self.palette.explored, self.playback.shade())

    @cached_property
    def _role_inks(self) -> Array:
        """This is the colour of each role. The roles from GROUP on are sets of joined cells."""
        inks = np.zeros(GROUP + GROUPS, np.uint8)
        untouched_colour = "floor" if self.playback.carving.starts_open else "uncarved"
        inks[[UNTOUCHED, FRONTIER]] = self.palette[untouched_colour]
        inks[ACTIVE] = self.palette["active"]
        inks[GROUP:] = self._set_inks()
        return inks

    def _set_inks(self) -> Array:
        """Return a colour for each set: two thirds from the first ramp, a third from the second."""
        palette = self.palette
        first_hues = palette.shaded(palette.explored, np.linspace(0, 1, GROUPS * 2 // 3))
        second_hues = palette.shaded(palette.second, np.linspace(0, 1, GROUPS // 3))
        hues = np.concatenate([first_hues, second_hues])
        # Stepping through the hues keeps sets with consecutive numbers apart in colour.
        shuffled = np.arange(GROUPS) * _HUE_STRIDE % GROUPS  # 0, 5, 10, 3, 8, ...
        return np.asarray(hues[shuffled])
