"""Playing back a maze being made."""

from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.playbacks.playback import History, Playback, Spot, Status, head_of
from mazerender.spec.language import Language
from mazerender.timeline.pace import Moment
from mazerender.trace.carving import DONE, UNTOUCHED
from mazerender.trace.study import Study


class CarvingState(NamedTuple):
    """It is valid until the next is asked for."""

    roles: Array  # per cell
    open_sides: Array  # per cell and side


class CarvingPlayback(Playback):
    kind = "carving"

    _state: CarvingState
    _step: int  # the logged step of that state

    def __init__(self, study: Study) -> None:
        super().__init__(study.space)
        assert study.carving and study.generator
        self.carving = study.carving
        self.generator = study.generator
        self.steps = study.carving.steps
        self._grid = study.maze.grid
        self._rewind()

    def state(self, moment: Moment) -> CarvingState:
        """Play on from the state that was last asked for, since most moments follow that one."""
        step = self.carving.logged(moment.step)
        if step < self._step:
            self._rewind()
        self.carving.roles.apply(self._state.roles, self._step, step)
        self.carving.openings.apply(self._state.open_sides.ravel(), self._step, step)
        self._step = step
        return self._state

    def head(self, moment: Moment) -> Spot | None:
        logged = self.logged(moment)
        is_carving = logged.step and not moment.has_finished
        return head_of(self.space, self.carving.heads, logged) if is_carving else None

    def logged(self, moment: Moment) -> Moment:
        """Count the moment in logged steps. The head slides only to a next that is logged."""
        step = self.carving.logged(moment.step)
        fresh = tuple(self.carving.logged(earlier) for earlier in moment.fresh)
        is_next_logged = self.carving.logged(moment.step + 1) > step
        return moment._replace(step=step, fresh=fresh, between=moment.between * is_next_logged)

    def history(self) -> History:
        when = np.full(self.space.count, NEVER, np.int64)
        is_reached = self._reached != NEVER
        when[is_reached] = self.carving.counts[self._reached[is_reached]]
        return History(when, self.shade())

    def shade(self) -> Array:
        """Return each cell's place in the order of being reached, from 0 to 1."""
        rank = np.empty(self.space.count, np.float32)
        rank[np.argsort(self._reached, kind="stable")] = np.arange(len(rank))
        return np.minimum(rank / self.space.floor_count, 1)

    def status(self, language: Language, moment: Moment) -> Status:
        counts = [language("count.steps", n=moment.step), language.number(moment.step)]
        return Status(counts, language.forms("generation.done") if moment.has_finished else ())

    @cached_property
    def _reached(self) -> Array:
        """Per cell, the logged step that first changed a wall of it for good, or finished it."""
        steps, sides, opened = self.carving.openings
        changed = np.full(self._grid.neighbours.shape, NEVER, np.int32)
        changed.ravel()[sides] = np.where(opened != self.carving.starts_open, steps, NEVER)
        first: Array = reduce(np.minimum, changed.T)  # much quicker than `min` along short rows
        steps, cells, roles = self.carving.roles
        np.minimum.at(first, cells[roles == DONE], steps[roles == DONE])
        return first

    def _rewind(self) -> None:
        roles = np.full(self.space.count, UNTOUCHED, np.uint8)
        self._state = CarvingState(roles, self.carving.sides_before(self._grid))
        self._step = 0
