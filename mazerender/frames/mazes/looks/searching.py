"""The look of a search: each cell's colour and strokes, the markers, and the legend's keys.

The head is the cell that the search is at, and the trail leads to it from the start. The better
way is a cheaper route that the search missed. A jump search scans along straight lines, its rays.
A maze is detailed if its cells are drawn one by one, and is otherwise called a flood.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.legend_keys import (
    LegendKey,
    key_of_best_route,
    key_of_shades,
    keys_of_routes,
)
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.labels import Labels
from mazerender.frames.mazes.looks.look import MOVER_SIZE, Look, Paintwork
from mazerender.frames.mazes.parts import (
    CROSS_MASK,
    LABELLED_GRAIN_MASKS,
    Layer,
    LineMasks,
    all_sides,
    move_masks,
)
from mazerender.frames.mazes.pins import Pin, pin_on
from mazerender.frames.playbacks.playback import History
from mazerender.frames.playbacks.searching import SearchPlayback, SearchState
from mazerender.frames.shapes import Rectangle, Text
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment
from mazerender.trace.search import Scan

_FINEST_PITCH_FOR_LINES = 6  # pixels a cell, for the trail and for rays
_MOST_DOTS = 200  # along the better way, in a flood

# These are the sizes of markers, beside the usual one.
_LABELLED_SIZE = 0.62  # leaves room for the numbers
_WRONG_TURN_SIZE = 1.5
_MISSTEP_SIZE = 0.85  # leaves the ends of the wall in sight
_DOT_SIZE = 0.3


class SearchLook(Look):
    playback: SearchPlayback

    def __init__(self, playback: SearchPlayback, geometry: Geometry, style: Style) -> None:
        super().__init__(playback, geometry, style)
        self._search = playback.search
        self.route = playback.run.drawn_route
        self._has_room_for_thin_lines = geometry.pitch >= _FINEST_PITCH_FOR_LINES
        self._trail_masks = LineMasks(self.maze)
        self._route_masks = LineMasks(self.maze)
        self._better_way_masks = LineMasks(self.maze)
        self._latest_paintwork = lru_cache(1)(self._paintwork)  # the labels need it too
        if playback.labelled:
            self.marker_size = _LABELLED_SIZE

    @cached_property
    def _labels(self) -> Labels | None:
        if not self.playback.labelled:
            return None
        cells = np.arange(self.maze.count) if self.cells_in_view is None else self.cells_in_view
        return Labels(self.playback, self.geometry, self.style, cells)

    def check(self, cells_shown: tuple[float, float]) -> None:
        if self._labels:
            self._labels.check(cells_shown)

    def paintwork(self, moment: Moment) -> Paintwork:
        return self._latest_paintwork(moment)

    def _paintwork(self, moment: Moment) -> Paintwork:
        state = self.playback.state(moment.step)
        numbers = self.playback.numbers(moment.step) if self._labels else None
        return Paintwork(self._fill(state, moment), list(self._layers(state, moment)), numbers)

    def pins(self, moment: Moment) -> list[Pin]:
        """Return the start and the goals, and the head, walker and wrong turn if they show now."""
        pins = super().pins(moment)
        head = self.playback.head(moment)
        if head and self.geometry.detailed:
            pins.append(Pin("ring", head, "head", self.marker_size))
        walker = self.playback.walker(moment)  # it walks the route once that is found
        if walker:
            pins.append(Pin("disc", walker, "start", MOVER_SIZE * self.marker_size))
        better_way = self.playback.better_way(moment)
        if len(better_way) > 0:
            pins += self._wrong_turn(better_way)
        if misstep := self.playback.misstep(moment):
            size = _MISSTEP_SIZE if self.geometry.detailed else _WRONG_TURN_SIZE
            pins.append(Pin("misstep", misstep, "enemy", size * self.marker_size))
        return pins

    def writing(
        self, geometry: Geometry, moment: Moment, cells: Array
    ) -> Iterator[Rectangle | Text]:
        if self._labels:
            yield from self._labels.writing(geometry, self.paintwork(moment), cells)

    def history(self) -> History:
        return self.playback.history()

    def legend(self, moment: Moment) -> list[LegendKey]:
        keys = [*super().legend(moment), *self._keys_of_fills(moment.step)]
        if self.geometry.detailed:
            keys += self._keys_of_details(moment)
        if moment.has_finished:
            keys += keys_of_routes(self.style, self.playback.run)
        return keys

    def _fill(self, state: SearchState, moment: Moment) -> Array:
        """Return the colour of each cell. Each state paints over those before it."""
        fill = np.where(state.explored, self._explored_fill, self._ground)
        if state.earlier is not None:  # cells that only an earlier round explored
            fill[state.earlier] = self.palette["uncarved"]
        if state.revisited is not None:
            fill[state.revisited] = self.palette["active"]
        scan = self._search.scan
        if scan and not self._has_room_for_thin_lines:  # a colour stands in for the rays
            is_only_scanned = (scan.when <= moment.step) & ~state.explored
            fill[is_only_scanned] = self.palette["active"]
        self._add_glow(fill, self._search.order, moment)
        return fill

    def _layers(self, state: SearchState, moment: Moment) -> Iterator[Layer]:
        """Yield the strokes of every cell, from the bottom up."""
        palette = self.palette
        yield from self._maze_layers(state.frontier)
        if self._search.scan and self._has_room_for_thin_lines:
            yield Layer("ray", palette["active"], self._rays(self._search.scan, moment.step))
        # The frontier's marks fade once the search is over.
        frontier_ink = "spent" if moment.has_finished else "frontier"
        yield Layer("mark", palette[frontier_ink], state.frontier)
        if state.dropped is not None:  # cells that a beam search gave up are crossed out
            yield Layer("cross", palette["enemy"], state.dropped * CROSS_MASK)
        yield from self._line_layers(moment)

    def _maze_layers(self, is_frontier: Array) -> Iterator[Layer]:
        """Yield the fixed layers, without the terrain's dots where a frontier mark needs room."""
        for layer in self._fixed_layers:
            # "grain" is the dots. In cells with numbers they are placed otherwise, and stay.
            if layer.parts == "grain" and not self._labels:
                yield layer._replace(masks=layer.masks * ~is_frontier)
            else:
                yield layer

    def _line_layers(self, moment: Moment) -> Iterator[Layer]:
        """Yield the trail to the current cell, the better way, and the route."""
        playback, palette = self.playback, self.palette
        if self._has_room_for_thin_lines:
            yield Layer("trail", palette["trail"], self._trail_masks(playback.trail(moment)))
        if playback.run.better_way is not None:
            yield Layer(
                "trail", palette["good"], self._better_way_masks(playback.better_way(moment))
            )
        route = self._route_masks(playback.route(moment))
        if self._labels:  # the route is as thin as a trail, to leave room for the numbers
            yield Layer("trail", palette["route"], route)
        else:
            yield Layer("route", palette["route"], route)

    def _rays(self, scan: Scan, step: int) -> Array:
        """Return the masks of the lines that a jump search has scanned by this step."""
        cells = np.flatnonzero((scan.when > 0) & (scan.when <= step))
        return move_masks(self.maze, scan.before[cells], cells)

    def _wrong_turn(self, better_way: Array) -> Iterator[Pin]:
        """Yield a ring round the cell at which a better way leaves the route."""
        if not self.geometry.detailed:  # a flood has no lines but the route, so dots show the way
            cells_per_dot = 1 + len(better_way) // _MOST_DOTS
            for cell in better_way[::cells_per_dot]:
                yield pin_on(cell, "disc", "good", _DOT_SIZE)
        yield pin_on(better_way[0], "ring", "enemy", _WRONG_TURN_SIZE * self.marker_size)

    def _keys_of_fills(self, step: int) -> Iterator[LegendKey]:
        """Yield a key for each colour that cells have by this step."""
        search = self._search
        if step > 0:
            yield key_of_shades(self.style, "read" if search.unit == "read" else "explored")
        if search.from_goal is not None and step > 1:  # a second search runs from the goal
            yield self._key("ramp", self.palette.second, "from_goal")
        # A search in rounds takes cells again in every round, and has no colour for that.
        if not search.rounds and self._has_taken_again(step):
            yield self._key("ramp", "active", "reopened" if search.reopens else "again")
        if search.scan and step > 0:
            has_rays = self.geometry.detailed and self._has_room_for_thin_lines
            yield self._key("line" if has_rays else "ramp", "active", "scanned")

    def _keys_of_details(self, moment: Moment) -> Iterator[LegendKey]:
        """Yield the keys of what shows only when cells are drawn one by one."""
        search = self._search
        if self.playback.head(moment):
            yield self._key("ring", "head", "current")
        has_begun = moment.step > 0  # until then, the start's marker hides the whole frontier
        if has_begun and search.frontier_sizes[moment.step] > 0:
            yield self._key("square", "frontier", "frontier")
        if search.rounds and self._has_taken_again(moment.step):
            yield self._key("ramp", "uncarved", "earlier")
        if search.dropped is not None and search.dropped.min() <= moment.step:
            yield self._key("cross", "enemy", "dropped")

    def _has_taken_again(self, step: int) -> bool:
        """Tell whether any cell has been taken a second time by this step."""
        revisited_at = self.playback.revisited_at
        return revisited_at is not None and bool(revisited_at.min() <= step)

    @cached_property
    def _explored_fill(self) -> Array:
        """This is the colour that each cell has once it is explored, shaded by its cost so far.

        Cells that a search from the goal reaches take a second set of shades.
        """
        fill = self.palette.shaded_by_side(self.playback.shade(), self._search.from_goal)
        return self._tinted(fill, explored=True)

    @cached_property
    def _fixed_layers(self) -> list[Layer]:
        """These never change: the terrain's dots, the walls, and a grid if cells have numbers."""
        if not self._labels:
            return super()._fixed_layers
        grain = Layer("grain", self.palette["terrain"], LABELLED_GRAIN_MASKS[self.roughness])
        # Lines show which numbers belong together.
        sides = np.full(self.maze.count, all_sides(self.maze))
        return [grain, Layer("grid", self.palette["uncarved"], sides), self._walls()]


class RouteLook(Look):
    """It shows a maze with one route on it, and nothing of the search."""

    playback: SearchPlayback

    def __init__(self, playback: SearchPlayback, geometry: Geometry, style: Style) -> None:
        super().__init__(playback, geometry, style)
        self.route = playback.search.route
        self._route_masks = LineMasks(self.maze)

    def paintwork(self, moment: Moment) -> Paintwork:
        masks = self._route_masks(self.playback.route(moment))
        route = Layer("route", self.palette["route"], masks)
        return Paintwork(self._ground, [*self._fixed_layers, route])

    def legend(self, moment: Moment) -> list[LegendKey]:
        keys = super().legend(moment)
        if self.playback.search.route is not None:
            keys.append(key_of_best_route(self.style, self.maze))
        return keys
