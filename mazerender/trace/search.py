"""The record of one search."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from mazerender.arrays import NEVER, Array, first_steps

Flaw: TypeAlias = Literal["overestimates", "inconsistent"]
"""What is wrong with an estimate: it is too high somewhere, or it only falls too fast somewhere."""


Basis: TypeAlias = Literal["order", "g", "h", "f"]
"""What a search picks its next cell by: the order of the frontier, or one of the cell's numbers."""

Counts: TypeAlias = Literal["expansions", "reads", "nothing"]
"""What a step is: the expansion of a cell, or its first reading by a solver of plain grids.

A user's solver that has failed has no steps to count.
"""

Unit: TypeAlias = Literal["explored", "steps", "read"]
"""What a picture calls a search's steps."""


class Waiting(NamedTuple):
    cell: int
    g: float
    parent: int


class Rounds(NamedTuple):
    """The rounds of a search that starts again and again, with a higher limit."""

    after: Array  # the step after which each begins
    limits: Array
    added_at: Array  # the step of each addition to the frontier
    added: Array
    frontier_sizes: Array

    def at(self, step: int) -> int:
        """Return the round that the step belongs to."""
        rounds_begun = int(self.after.searchsorted(step))
        return max(0, rounds_begun - 1)


class Scan(NamedTuple):
    """The rays along which a search looks for jump points."""

    when: Array  # per cell, the step that first scanned it
    before: Array  # per cell, the one before it on that ray
    counts: Array  # of cells scanned, after each step from 0


@dataclass(frozen=True, eq=False)
class Search:
    """The record of a search. Steps count from 1; at step 0 only the start is known."""

    order: Array  # the cell expanded at each step
    discovered: Array  # per cell, the step at which it joined the frontier
    distance: Array  # per cell, g
    route: Array | None
    parent: Array | None = None  # per cell, where every link is a single move
    from_goal: Array | None = None  # per cell, whether a second front took it
    estimate: Array | None = None  # per cell, h
    goes_by: Basis = "order"
    weights: tuple[float, float] = (1.0, 1.0)  # of g and h
    flaw: Flaw | None = None  # of the weighted estimate
    is_sure: bool | None = None  # to find the lowest cost on such a maze; None for a user's solver
    revisions: Array = field(default_factory=lambda: np.empty((0, 3)))  # step, cell, g before
    reopens: bool = False  # whether a cheaper way puts a taken cell back on the frontier
    reopenings: Array = field(default_factory=lambda: np.empty((0, 2), np.int32))  # step, cell
    frontiers: Sequence[list[Waiting]] = ()  # after each of the first steps, in taking order
    examined: Sequence[list[int]] = ()  # the neighbours of each of those steps, in their order
    scan: Scan | None = None
    rounds: Rounds | None = None
    dropped: Array | None = None  # per cell, the step after which a beam let go of it
    counts: Counts = "expansions"

    @classmethod
    def of_nothing(cls, cells: int) -> "Search":
        """Return the record of a solver that failed, in a space of so many cells."""
        never = np.full(cells, NEVER, np.int32)
        return cls(np.empty(0, np.int32), never, np.zeros(cells), None, counts="nothing")

    @property
    def steps(self) -> int:
        return len(self.order)

    @cached_property
    def expanded(self) -> Array:
        """Return, per cell, the step that first expanded it."""
        step_numbers = np.arange(1, self.steps + 1, dtype=np.int32)
        return first_steps(len(self.discovered), self.order, step_numbers)

    @cached_property
    def revisited(self) -> Array | None:
        """Return, per cell, the step that expanded it a second time; None if no cell had one.

        The order [0, 1, 0, 0] gives [3, NEVER].
        """
        step_numbers = np.arange(1, self.steps + 1)
        is_repeat = self.expanded[self.order] != step_numbers
        if not is_repeat.any():
            return None
        return first_steps(len(self.discovered), self.order[is_repeat], step_numbers[is_repeat])

    @cached_property
    def reopened(self) -> Array | None:
        """Return, per cell, the step that first put it back on the frontier; None if none did."""
        if not len(self.reopenings):
            return None
        steps, cells = self.reopenings.T
        return first_steps(len(self.discovered), cells, steps)

    @property
    def scanned(self) -> int | None:
        """Return how many cells a jump point search passed over; None for any other search."""
        return int(self.scan.counts[-1]) if self.scan else None

    @property
    def unit(self) -> Unit:
        """Return the word for its count. That is "steps" if it repeats or jumps over cells."""
        if self.counts == "reads":
            return "read"
        if self.revisited is not None or self.scan:
            return "steps"
        return "explored"

    @cached_property
    def frontier_sizes(self) -> Array:
        """Return the number of cells that wait after each step, from step 0."""
        if self.rounds:
            return self.rounds.frontier_sizes
        joined = self._count_by_step(self.discovered)
        left = self._count_by_step(self._left_frontier_at)
        if len(self.reopenings) > 0:
            joined += self._count_by_step(self.reopenings[:, 0])  # each row is a step and a cell
            left += self._count_by_step(self._taken_again_at)
        return np.cumsum(joined - left, dtype=np.int32)

    def limit_at(self, step: int) -> float | None:
        """Return the limit on g + h during that step, or None if the search has no rounds."""
        if self.rounds is None:
            return None
        return float(self.rounds.limits[self.rounds.at(step)])

    def state_at(self, step: int) -> tuple[Array, Array]:
        """Return, per cell, whether it is explored and whether it is waiting after that step."""
        if self.rounds and step:
            return self._state_in_round(self.rounds, step)
        # A cell waits from its discovery until it leaves, and again from a reopening until taken.
        waiting = (self.discovered <= step) & (self._left_frontier_at > step)
        if len(self.reopenings):
            reopened_at, cells = self.reopenings.T
            is_back = (reopened_at <= step) & (self._taken_again_at > step)
            waiting[cells[is_back]] = True
        return self.expanded <= step, waiting

    def _state_in_round(self, rounds: Rounds, step: int) -> tuple[Array, Array]:
        """Return, per cell, whether the step's own round has explored it and whether it waits."""
        round_start = rounds.after[rounds.at(step)]
        # Per cell, find the round's latest step that took it, and the latest that added it to the
        # frontier. 0 means none. Where a cell is written to more than once, its latest step stays.
        last_taken = np.zeros(len(self.discovered), np.int32)
        last_taken[self.order[round_start:step]] = np.arange(round_start + 1, step + 1)

        step_range = np.array([round_start, step], np.int32)
        first, end = rounds.added_at.searchsorted(step_range, side="right")  # its additions so far
        last_added = np.zeros(len(self.discovered), np.int32)
        last_added[rounds.added[first:end]] = rounds.added_at[first:end]

        is_explored = last_taken > 0
        is_waiting = last_added > last_taken
        return is_explored, is_waiting

    @cached_property
    def _left_frontier_at(self) -> Array:
        """Return, per cell, the step at which it was first taken or dropped."""
        return self.expanded if self.dropped is None else np.minimum(self.expanded, self.dropped)

    @cached_property
    def _taken_again_at(self) -> Array:
        """Return, for each reopening, the step that next took its cell, or NEVER if none did."""
        if not len(self.reopenings):
            return np.empty(0, np.int32)
        steps_by_cell = defaultdict(list)
        for step, cell in enumerate(self.order.tolist(), 1):
            steps_by_cell[cell].append(step)
        # A cell's first reopening is followed by its second taking, and so on. A cell taken at
        # steps 2, 5 and 9 gives 5 for its first reopening, 9 for its second, and NEVER for a third.
        later_steps = {cell: iter(steps[1:]) for cell, steps in steps_by_cell.items()}
        reopened_cells = self.reopenings[:, 1].tolist()  # each row is a step and a cell
        return np.array([next(later_steps[cell], NEVER) for cell in reopened_cells])

    def _count_by_step(self, steps: Array) -> Array:
        """Count how often each step, from 0, is among `steps`."""
        return np.bincount(steps[steps != NEVER], minlength=self.steps + 1)

    def distance_at(self, step: int) -> Array:
        """Return each cell's g as it stood after that step, before cheaper ways were found."""
        distance = self.distance.copy()
        # A revision is a row of the step that changed a cell's g, the cell, and the g before.
        is_later = self.revisions[:, 0] > step
        # Undo the later revisions, the newest first, so that each cell ends with its oldest g.
        to_undo = self.revisions[is_later][::-1]
        _, cells, g_before = to_undo.T
        distance[cells.astype(int)] = g_before
        return distance
