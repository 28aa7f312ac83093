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
    """This is a maze half made. Its arrays are overwritten when the next state is asked for."""

    roles: Array  # per cell
    open_sides: Array  # per cell and side


class CarvingPlayback(Playback):
    """It plays a maze being made. A long walk is logged only now and then, so steps are skipped."""

    kind = "carving"

    _state: CarvingState
    _state_step: int  # the logged step of that state

    def __init__(self, study: Study) -> None:
        super().__init__(study.space)
        assert study.carving and study.generator
        self.carving = study.carving
        self.generator = study.generator
        self.steps = study.carving.steps
        self._grid = study.maze.grid
        self._rewind()

    def state(self, moment: Moment) -> CarvingState:
        """Return each cell's role and open sides at that moment.

        It plays on from the state last asked for, or from the beginning if that one is later.
        """
        step = self.carving.logged(moment.step)
        if step < self._state_step:
            self._rewind()
        self.carving.roles.apply(self._state.roles, self._state_step, step)
        self.carving.openings.apply(self._state.open_sides.ravel(), self._state_step, step)
        self._state_step = step
        return self._state

    def head(self, moment: Moment) -> Spot | None:
        """Return where the generator is working, or None before it starts and once it is done."""
        logged = self.logged(moment)
        if logged.step == 0 or moment.has_finished:
            return None
        return head_of(self.space, self.carving.heads, logged)

    def logged(self, moment: Moment) -> Moment:
        """Return the same moment, counted in logged steps only.

        Its `fresh` steps are recent ones, and `between` is the share of the way to the next step.
        """
        step = self.carving.logged(moment.step)
        fresh = tuple(self.carving.logged(earlier) for earlier in moment.fresh)
        is_next_logged = self.carving.logged(moment.step + 1) > step
        between = moment.between if is_next_logged else 0.0  # the head slides only to a logged step
        return moment._replace(step=step, fresh=fresh, between=between)

    def heads(self) -> tuple[Array, Array]:
        heads = self.carving.heads
        if len(heads) == 0:
            return super().heads()
        return self.carving.counts, np.append(heads[0], heads)

    def history(self) -> History:
        """Return the step that reaches each cell, counted in all steps, and its shade."""
        reached_at = np.full(self.space.count, NEVER, np.int64)
        is_reached = self._reached_at != NEVER
        # `counts` turns the number of a logged step into its number among all steps.
        reached_at[is_reached] = self.carving.counts[self._reached_at[is_reached]]
        return History(reached_at, self.shade())

    def shade(self) -> Array:
        """Return each cell's place in the order of being reached, from 0 to 1."""
        cells_in_order = np.argsort(self._reached_at, kind="stable")
        rank = np.empty(self.space.count, np.float32)
        rank[cells_in_order] = np.arange(len(rank))  # the steps [7, 2, 5] get the ranks [2, 0, 1]
        # Cells that are never reached come last, and may rank beyond the count of floor cells.
        return np.minimum(rank / self.space.floor_count, 1)

    def status(self, language: Language, moment: Moment) -> Status:
        counts = [language("count.steps", n=moment.step), language.number(moment.step)]
        if not moment.has_finished:
            return Status(counts)
        return Status(counts, verdict=language.forms("generation.done"))

    @cached_property
    def _reached_at(self) -> Array:
        """This is, by cell, the first logged step that changed one of its walls or finished it.

        It is NEVER for a cell to which neither happens.
        """
        reached_at = self._first_wall_changes()
        steps, cells, roles = self.carving.roles  # an entry for each change of a cell's role
        is_done = roles == DONE
        np.minimum.at(reached_at, cells[is_done], steps[is_done])
        return reached_at

    def _first_wall_changes(self) -> Array:
        """Return for each cell the first logged step that changed one of its walls for good.

        It is NEVER for a cell whose walls all end as they began.
        """
        # These have an entry for each change. `sides` indexes a flattened table by [cell, side].
        steps, sides, opened = self.carving.openings
        differs_from_start = opened != self.carving.starts_open
        # A side that changes more than once keeps the last value that is assigned to it. So a
        # wall that is opened at step 3 and closed again at step 8 ends with NEVER.
        changed_at = np.full(self._grid.neighbours.shape, NEVER, np.int32)
        changed_at.ravel()[sides] = np.where(differs_from_start, steps, NEVER)
        # This is the minimum of each row. Column by column is much quicker for such short rows.
        return np.asarray(reduce(np.minimum, changed_at.T))

    def _rewind(self) -> None:
        """Go back to the state before the first step."""
        roles = np.full(self.space.count, UNTOUCHED, np.uint8)
        self._state = CarvingState(roles, self.carving.sides_before(self._grid))
        self._state_step = 0
