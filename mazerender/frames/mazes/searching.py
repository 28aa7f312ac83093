"""Playing back a search."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.labels import Labels
from mazerender.frames.mazes.parts import LABELLED_GRAIN_MASKS, line_masks, move_masks
from mazerender.frames.mazes.playback import Layer, LegendKey, Look, Playback, Spread, Status
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Icon, Rectangle, Shape, Text
from mazerender.maze.graph import grid_maze
from mazerender.spec.language import Language
from mazerender.text.results import cost_text, route_length, verdict_forms
from mazerender.timeline.pace import Moment
from mazerender.trace.contest import contends
from mazerender.trace.run import Run
from mazerender.trace.search import Scan

_FINEST_TRAIL = 6  # pixels a cell
_MOST_DOTS = 200
_STEADY_SHARE = 0.7  # of steps that go on from the cell before


class SearchPlayback(Playback):
    def __init__(
        self,
        run: Run,
        palette: Palette,
        language: Language,
        glow: bool = True,
        labels: Labels | None = None,
        unit: str = "",
    ) -> None:
        """`unit` is what its steps are called beside other searches."""
        super().__init__(grid_maze(run.space, "a picture"), palette, language, glow)
        self.run, self.search, self.steps, self.labels = run, run.search, run.search.steps, labels
        self.annotations: Callable[[Geometry, Moment], list[Shape]] = lambda geometry, moment: []
        self.labelled, self.ends_well = labels is not None, bool(run.optimal)
        self.marker_size = 0.62 if labels else 1
        self._unit = unit if unit and contends(run) else run.search.unit
        self._nothing = np.zeros(grid_maze(run.space, "a picture").grid.count, np.uint16)
        self._route_drawn = 0, self._nothing

    def check(self, geometry: Geometry) -> None:
        if self.labels:
            self.labels.size(geometry)

    def look(self, geometry: Geometry, moment: Moment) -> Look:
        search, palette, step = self.search, self.palette, moment.step
        explored, frontier = search.state_at(step)
        fill = np.where(explored, self._explored_fill, self._ground(geometry))
        if search.rounds:
            fill[(search.expanded <= step) & ~explored] = palette["uncarved"]
        elif self._again is not None:
            fill[self._again <= step] = palette["active"]
        if search.scan and geometry.pitch < _FINEST_TRAIL:  # too fine for its rays
            fill[(search.scan.when <= step) & ~explored] = palette["active"]
        self._glow(fill, search.order, moment)
        trailing = geometry.pitch >= _FINEST_TRAIL and self._steady and step and moment.route < 1
        layers = [
            *self._clear_of(frontier, self._fixed_layers(geometry)),
            Layer("mark", palette["spent" if moment.route else "frontier"], frontier),
            Layer("trail", palette["trail"], self._trail(step) if trailing else self._nothing),
            Layer("trail" if self.labels else "route", palette["route"], self._route(moment.route)),
        ]
        if search.scan and geometry.pitch >= _FINEST_TRAIL:
            layers.insert(-3, Layer("ray", palette["active"], self._rays(search.scan, step)))
        if self.run.better_way is not None:
            better = self._better_way if moment.route == 1 else self._nothing
            layers.insert(-1, Layer("trail", palette["good"], better))
        if search.dropped is not None:
            layers.insert(
                -2,
                Layer(
                    "cross",
                    palette["enemy"],
                    np.where(search.dropped <= step, np.uint16(0b11), np.uint16(0)),
                ),
            )
        return Look(fill, layers, self.labels.numbers(step) if self.labels else None)

    def sprites(self, geometry: Geometry, moment: Moment) -> list[Shape]:
        sprites, route = super().sprites(geometry, moment), self.search.route
        if moment.step and not moment.route and geometry.detailed:
            sprites += self._head(geometry, self.search.order, moment)
        if route is not None and 0 < moment.walk < 1:
            at = self._along(geometry, route, moment.walk * (len(route) - 1))
            sprites += self._marker(geometry, "disc", at, "start", 1.2)
        if moment.route == 1 and (better := self.run.better_way) is not None:
            if not geometry.detailed:  # a flood has no lines but the route
                dots = map(geometry.centre, better[:: 1 + len(better) // _MOST_DOTS])
                sprites += [
                    Icon("disc", at.real, at.imag, 1.5, self.palette["good"]) for at in dots
                ]
            sprites += self._marker(geometry, "ring", geometry.centre(better[0]), "enemy", 1.5)
        return sprites + self.annotations(geometry, moment)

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
        search = self.search
        if search.scan:  # its few jump points would not be seen
            middle = np.full(self.maze.grid.count, 0.5)
            return Spread(search.scan.when, middle, search.expanded == NEVER, search.route)
        again = None if search.rounds else self._again
        return Spread(search.expanded, self._shade, search.from_goal, search.route, again)

    def nearness(self, step: int) -> float:
        return self._near_the_goal(self.search.order[step - 1])

    def status(self, moment: Moment) -> Status:
        run, language = self.run, self.language
        count = [language(f"count.{self._unit}", n=moment.step)]
        count += [language.number(moment.step)] if contends(run) else []
        limit = self.search.limit_at(moment.step)
        note = []
        if limit is not None:
            note = language.forms("search.limit", limit=cost_text(language, self.maze, limit))
        if self.search.scan:
            note = language.forms("count.scanned", n=int(self.search.scan.counts[moment.step]))
        if not moment.route:
            return Status(count, note=note)
        ink = "good" if run.optimal else "warning"
        return Status(count, verdict_forms(language, run), ink, route_length(language, run), note)

    def legend(self, geometry: Geometry, moment: Moment) -> list[LegendKey]:
        palette, search, step = self.palette, self.search, moment.step
        keys = super().legend(geometry, moment)
        if step:
            keys.append(
                self._key(
                    "ramp",
                    palette.explored[1::3],
                    "read" if search.counts == "reads" else "explored",
                )
            )
        if geometry.detailed and step and not moment.route:
            keys.append(self._key("ring", "head", "current"))
        if geometry.detailed and search.frontier_sizes[step]:
            keys.append(self._key("square", "frontier", "frontier"))
        if search.from_goal is not None and step > 1:
            keys.append(self._key("ramp", palette.second, "from_goal"))
        if self._again is not None and self._again.min() <= step:
            if not search.rounds:
                keys.append(self._key("ramp", "active", "reopened" if search.reopens else "again"))
            elif geometry.detailed:
                keys.append(self._key("ramp", "uncarved", "earlier"))
        if search.scan and step:
            has_rays = geometry.detailed and geometry.pitch >= _FINEST_TRAIL
            keys.append(self._key("line" if has_rays else "ramp", "active", "scanned"))
        if geometry.detailed and search.dropped is not None and search.dropped.min() <= step:
            keys.append(self._key("cross", "enemy", "dropped"))
        if moment.route and search.route is not None:
            keys.append(self._key("line", "route", "route")._replace(at_end=True))
        if moment.route and self.run.better_way is not None:
            marks = self._key("ring", "enemy", "slip"), self._key("line", "good", "better")
            keys += [key._replace(at_end=True) for key in marks]
        return keys

    @property
    def _again(self) -> Array | None:
        """Per cell, the step from which it counts as reopened, or as visited again."""
        return self.search.reopened if self.search.reopens else self.search.revisited

    def _rays(self, scan: Scan, step: int) -> Array:
        cells = np.flatnonzero((scan.when > 0) & (scan.when <= step))
        return move_masks(self.maze, scan.before[cells], cells)

    @cached_property
    def _better_way(self) -> Array:
        assert self.run.better_way is not None
        return line_masks(self.maze, self.run.better_way)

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
        fill = self.palette.shaded(self.palette.explored, self._shade)
        if self.search.from_goal is not None:
            fill = np.where(
                self.search.from_goal, self.palette.shaded(self.palette.second, self._shade), fill
            )
        return self._tinted(fill, explored=True)

    @cached_property
    def _steady(self) -> bool:
        """Whether the line from the start to the current cell would be easy to follow."""
        order, parent = self.search.order, self.search.parent
        if parent is None or len(order) < 2 or self.search.reopened is not None:
            return False
        return bool(np.mean(parent[order[1:]] == order[:-1]) >= _STEADY_SHARE)

    def _clear_of(self, frontier: Array, layers: list[Layer]) -> Iterator[Layer]:
        """The terrain's dots give way to the frontier's marks."""
        for layer in layers:
            is_in_the_way = layer.parts == "grain" and not self.labels
            yield layer._replace(masks=layer.masks * ~frontier) if is_in_the_way else layer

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

    def legend(self, geometry: Geometry, moment: Moment) -> list[LegendKey]:
        keys, best = (
            Playback.legend(self, geometry, moment),
            "shortest" if self.maze.costs is None else "cheapest",
        )
        return keys if self.search.route is None else [*keys, self._key("line", "route", best)]
