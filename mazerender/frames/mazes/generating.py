"""Playing back a maze being made."""

from functools import cached_property, reduce

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.playback import Layer, LegendKey, Look, Playback, Spread, Status
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Shape
from mazerender.spec.language import Language
from mazerender.timeline.pace import Moment
from mazerender.trace.carving import ACTIVE, DONE, FRONTIER, GROUP, GROUPS, UNTOUCHED
from mazerender.trace.study import Study


class CarvingPlayback(Playback):
    def __init__(
        self, study: Study, palette: Palette, language: Language, glow: bool = True
    ) -> None:
        super().__init__(study.maze, palette, language, glow)
        assert study.carving and study.generator
        self.carving, self.steps, self.generator = (
            study.carving,
            study.carving.steps,
            study.generator,
        )
        self._rewind()

    def look(self, geometry: Geometry, moment: Moment) -> Look:
        moment = self._logged(moment)
        self._seek(moment.step)
        fill = np.where(self._roles == DONE, self._done_fill, self._role_inks[self._roles])
        if self.maze.solid is not None:
            fill[self._roles == DONE] = self.palette["block"]
        self._glow(fill, self.carving.heads, moment)
        layers = [
            self._walls(geometry, self._open),
            Layer("mark", self.palette["frontier"], self._roles == FRONTIER),
        ]
        return Look(fill, layers)

    def sprites(self, geometry: Geometry, moment: Moment) -> list[Shape]:
        if moment.route:
            return super().sprites(geometry, moment)
        moment = self._logged(moment)
        if not (moment.step and geometry.detailed):
            return []
        return self._head(geometry, self.carving.heads, moment)

    def spread(self) -> Spread:
        reached = self._reached != NEVER
        when = np.where(reached, self.carving.counts[self._reached * reached], NEVER)
        return Spread(when, self._shade)

    def status(self, moment: Moment) -> Status:
        count = [self.language("count.steps", n=moment.step), self.language.number(moment.step)]
        return Status(count, self.language.forms("generation.done") if moment.route else ())

    def legend(self, geometry: Geometry, moment: Moment) -> list[LegendKey]:
        moment = self._logged(moment)
        self._seek(moment.step)
        roles, keys = set(np.flatnonzero(np.bincount(self._roles)).tolist()), []
        if self.maze.solid is None and (DONE in roles or not geometry.detailed):
            keys.append(self._key("ramp", self.palette.explored[1::3], "done"))
        if moment.route:
            keys += [key._replace(at_end=True) for key in super().legend(geometry, moment)[:2]]
        if not geometry.detailed:
            return keys
        if moment.step and not moment.route:
            keys.append(self._key("ring", "head", "head"))
        if ACTIVE in roles:
            keys.append(
                self._key("ramp", "active", "active", f"generators.{self.generator.name}.active")
            )
        if FRONTIER in roles:
            keys.append(self._key("square", "frontier", "frontier"))
        if max(roles) >= GROUP:
            keys.append(self._key("ramp", self._role_inks[GROUP:][:4], "sets"))
        return keys

    @cached_property
    def _reached(self) -> Array:
        """Per cell, the logged step that first changed a wall of it for good, or finished it."""
        steps, places, opened = self.carving.openings
        changed = np.full(self.maze.grid.neighbours.shape, NEVER, np.int32)
        changed.ravel()[places] = np.where(opened != self.carving.starts_open, steps, NEVER)
        first: Array = reduce(np.minimum, changed.T)
        steps, cells, roles = self.carving.roles
        np.minimum.at(first, cells[roles == DONE], steps[roles == DONE])
        return first

    @property
    def _shade(self) -> Array:
        rank = np.empty(self.maze.grid.count, np.float32)
        rank[np.argsort(self._reached, kind="stable")] = np.arange(len(rank))
        return np.minimum(rank / self.maze.floor_count, 1)

    @cached_property
    def _done_fill(self) -> Array:
        return self.palette.shaded(self.palette.explored, self._shade)

    @cached_property
    def _role_inks(self) -> Array:
        palette, inks = self.palette, np.zeros(GROUP + GROUPS, np.uint8)
        inks[[UNTOUCHED, FRONTIER]] = palette["floor" if self.carving.starts_open else "uncarved"]
        inks[ACTIVE] = palette["active"]
        spaced = np.linspace(0, 1, GROUPS * 2 // 3), np.linspace(0, 1, GROUPS // 3)
        hues = np.concatenate(
            list(map(self.palette.shaded, (palette.explored, palette.second), spaced))
        )
        inks[GROUP:] = hues[np.arange(GROUPS) * 5 % GROUPS]  # neighbouring sets far apart in hue
        return inks

    def _logged(self, moment: Moment) -> Moment:
        """The moment counted in logged steps. The head slides only to a next that is logged."""
        logged = self.carving.logged
        step, fresh = logged(moment.step), tuple(map(logged, moment.fresh))
        between = moment.between if logged(moment.step + 1) > step else 0
        return moment._replace(step=step, fresh=fresh, between=between)

    def _rewind(self) -> None:
        self._step, self._open = 0, self.carving.sides_before(self.maze.grid)
        self._roles = np.full(self.maze.grid.count, UNTOUCHED, np.uint8)

    def _seek(self, step: int) -> None:
        if step < self._step:
            self._rewind()
        self.carving.roles.apply(self._roles, self._step, step)
        self.carving.openings.apply(self._open.ravel(), self._step, step)
        self._step = step
