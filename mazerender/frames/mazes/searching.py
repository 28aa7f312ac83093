"""Playing back a search."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.labels import Labels
from mazerender.frames.mazes.parts import LABELLED_GRAIN_MASKS, line_masks
from mazerender.frames.mazes.playback import Layer, LegendKey, Look, Playback, Spread, Status
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Icon, Rectangle, Text
from mazerender.spec.language import Language
from mazerender.text.results import route_length, verdict_forms
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Run

_FINEST_TRAIL = 6  # pixels a cell
_STEADY_SHARE = 0.7  # of steps that go on from the cell before


class SearchPlayback(Playback):
    def __init__(
        self,
        run: Run,
        palette: Palette,
        language: Language,
        glow: bool = True,
        labels: Labels | None = None,
    ) -> None:
        super().__init__(run.maze, palette, language, glow)
        self.run, self.search, self.steps, self.labels = run, run.search, run.search.steps, labels
        self.labelled = labels is not None
        self.marker_size = 0.62 if labels else 1
        self._nothing = np.zeros(run.maze.grid.count, np.uint16)
        self._route_drawn = 0, self._nothing

    def check(self, geometry: Geometry) -> None:
        if self.labels:
            self.labels.size(geometry)

    def look(self, geometry: Geometry, moment: Moment) -> Look:
        search, palette, step = self.search, self.palette, moment.step
        explored = search.expanded <= step
        fill = np.where(explored, self._explored_fill, self._ground(geometry))
        if search.revisited is not None:
            fill[search.revisited <= step] = palette["active"]
        self._glow(fill, search.order, moment)
        trailing = geometry.pitch >= _FINEST_TRAIL and self._steady and step and moment.route < 1
        frontier = (search.discovered <= step) & ~explored
        layers = [
            *self._fixed_layers(geometry),
            Layer("mark", palette["spent" if moment.route else "frontier"], frontier),
            Layer("trail", palette["trail"], self._trail(step) if trailing else self._nothing),
            Layer("trail" if self.labels else "route", palette["route"], self._route(moment.route)),
        ]
        return Look(fill, layers, self.labels.numbers(step) if self.labels else None)

    def sprites(self, geometry: Geometry, moment: Moment) -> list[Icon]:
        sprites, route = super().sprites(geometry, moment), self.search.route
        if moment.step and not moment.route and geometry.detailed:
            at = geometry.centre(self.search.order[moment.step - 1])
            sprites += self._marker(geometry, "disc", at, "head", 0.8)
        if route is not None and 0 < moment.walk < 1:
            at = self._along(geometry, route, moment.walk * (len(route) - 1))
            sprites += self._marker(geometry, "disc", at, "start", 1.2)
        return sprites

    def _ground_and_walls(self, geometry: Geometry) -> list[Layer]:
        if not self.labels:
            return super()._ground_and_walls(geometry)
        # Lines show which numbers belong together.
        sides = np.full(self.maze.grid.count, (1 << self.maze.grid.sides) - 1, np.uint16)
        grain = Layer("grain", self.palette["terrain"], LABELLED_GRAIN_MASKS[self.roughness])
        return [grain, Layer("grid", self.palette["uncarved"], sides), self._walls(geometry)]

    def writing(self, geometry: Geometry, look: Look, cells: Array) -> Iterator[Rectangle | Text]:
        assert self.labels
        return self.labels.writing(geometry, look, cells)

    def spread(self) -> Spread:
        return Spread(self.search.expanded, self._shade, self.search.from_goal, self.search.route)

    def status(self, moment: Moment) -> Status:
        run, language = self.run, self.language
        explored = language(f"count.{self.search.unit}", n=moment.step)
        if not moment.route:
            return Status((explored, explored, explored, language.number(moment.step)))
        verdict = verdict_forms(language, run)[0]
        result = " · ".join(filter(None, [route_length(language, run), verdict]))
        wordings = f"{explored} · {result}", f"{explored} · {verdict}", result, verdict
        return Status(wordings, "good" if run.optimal else "warning", final=True)

    def legend(self) -> list[LegendKey]:
        palette, (start, goal, *terrain) = self.palette, super().legend()
        keys = [
            start,
            goal,
            self._key("disc", "head", "current", fine=True),
            self._key("square", "frontier", "frontier", fine=True),
            self._key("ramp", palette.explored[1::3], "explored"),
        ]
        if self.search.from_goal is not None:
            keys.append(self._key("ramp", palette.second, "from_goal"))
        elif self.search.revisited is not None:
            keys.append(self._key("ramp", "active", "again"))
        return [*keys, *terrain, self._key("line", "route", "route")]

    def share_done(self, step: int) -> float:
        """How much of its final route the search has reached; without one, of the maze."""
        if self.search.route is None:
            return min(1, step / self.maze.floor_count)
        return float(self._route_steps.searchsorted(step, side="right") / len(self._route_steps))

    @cached_property
    def _route_steps(self) -> Array:
        # A cell of the route that is never expanded, as in a jump, counts with the next that is.
        steps = np.minimum(self.search.expanded[self.search.route], self.steps).astype(np.int64)
        if self.search.from_goal is None:
            steps = np.minimum.accumulate(steps[::-1])
        return np.sort(steps)

    @property
    def _shade(self) -> Array:
        """The cost so far, on one scale for every solver of the maze."""
        distance = np.where(self.search.expanded == NEVER, 0, self.search.distance)
        farthest = (self.run.lowest or distance.max() or 1) * 1.1
        if self.search.from_goal is not None:
            distance = np.where(self.search.from_goal, 2 * distance, distance)
        return np.asarray(np.minimum(distance / farthest, 1), np.float32)

    @cached_property
    def _explored_fill(self) -> Array:
        fill = self._shaded(self.palette.explored, self._shade)
        if self.search.from_goal is not None:
            fill = np.where(
                self.search.from_goal, self._shaded(self.palette.second, self._shade), fill
            )
        return self._tinted(fill)

    @cached_property
    def _steady(self) -> bool:
        """Whether the line from the start to the current cell would be easy to follow."""
        order, parent = self.search.order, self.search.parent
        if parent is None or len(order) < 2:
            return False
        return bool(np.mean(parent[order[1:]] == order[:-1]) >= _STEADY_SHARE)

    def _trail(self, step: int) -> Array:
        assert self.search.parent is not None
        parent, way = self.search.parent.data, [int(self.search.order[step - 1])]
        while (cell := parent[way[-1]]) >= 0:
            way.append(cell)
        return line_masks(self.maze, np.array(way))

    def _route(self, share: float) -> Array:
        route = self.search.route
        cells = 0 if route is None else math.ceil(share * len(route))
        if route is not None and cells != self._route_drawn[0]:
            self._route_drawn = cells, line_masks(self.maze, route[len(route) - cells :])
        return self._route_drawn[1]


class RoutePlayback(SearchPlayback):
    """A maze with one route on it, and nothing of the search."""

    def look(self, geometry: Geometry, moment: Moment) -> Look:
        route = Layer("route", self.palette["route"], self._route(moment.route))
        return Look(self._ground(geometry), [*self._fixed_layers(geometry), route])

    def spread(self) -> Spread:
        return Playback.spread(self)._replace(route=self.search.route)

    def legend(self) -> list[LegendKey]:
        best = "shortest" if self.maze.costs is None else "cheapest"
        return [
            *Playback.legend(self),
            self._key("line", "route", best),
        ]
