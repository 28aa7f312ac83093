"""The record of one search."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from mazerender.arrays import NEVER, Array

Flaw: TypeAlias = Literal["overestimates", "inconsistent"]
"""What is wrong with an estimate: it is too high somewhere, or it only falls too fast somewhere."""


Basis: TypeAlias = Literal["order", "g", "h", "f"]
"""What a search picks its next cell by: the order of the frontier, or one of the cell's numbers."""

Counts: TypeAlias = Literal["expansions", "reads"]
"""What a step is: the expansion of a cell, or its first reading by a solver of plain grids."""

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
        return max(0, int(self.after.searchsorted(step)) - 1)


class Scan(NamedTuple):
    """The rays along which a search looks for jump points."""

    when: Array  # per cell, the step that first scanned it
    before: Array  # per cell, the one before it on that ray
    counts: Array  # of cells scanned, after each step from 0


@dataclass(frozen=True, eq=False)
class Search:
    """Steps count from 1; at step 0 only the start is known."""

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

    @property
    def steps(self) -> int:
        return len(self.order)

    @cached_property
    def expanded(self) -> Array:
        """Per cell, the step that first expanded it."""
        return self._first_step(np.arange(self.steps, dtype=np.int32))

    @cached_property
    def revisited(self) -> Array | None:
        """Per cell, the step that expanded it again; None if no cell was."""
        is_first_time = self.expanded[self.order] == np.arange(1, self.steps + 1)
        again = np.flatnonzero(~is_first_time)
        return self._first_step(again) if len(again) else None

    @cached_property
    def reopened(self) -> Array | None:
        """Per cell, the step that first put it back on the frontier; None if none did."""
        if not len(self.reopenings):
            return None
        first = np.full(len(self.discovered), NEVER, np.int32)
        steps, cells = self.reopenings.T
        np.minimum.at(first, cells, steps)
        return first

    @property
    def scanned(self) -> int | None:
        """How many cells its rays passed, if it jumps."""
        return int(self.scan.counts[-1]) if self.scan else None

    @property
    def unit(self) -> Unit:
        """What its steps count. They are not cells if they repeat one, or scan many."""
        if self.counts == "reads":
            return "read"
        return "steps" if self.revisited is not None or self.scan else "explored"

    @cached_property
    def frontier_sizes(self) -> Array:
        """The number of cells that wait after each step, from step 0."""
        if self.rounds:
            return self.rounds.frontier_sizes
        joined = self._by_step(self.discovered) + self._by_step(self.reopenings[:, 0])
        left = self._by_step(self._left_frontier) + self._by_step(self._taken_again)
        return np.cumsum(joined - left, dtype=np.int32)

    def limit_at(self, step: int) -> float | None:
        return float(self.rounds.limits[self.rounds.at(step)]) if self.rounds else None

    def state_at(self, step: int) -> tuple[Array, Array]:
        """Return, per cell, whether it is explored and whether it is waiting after that step."""
        if self.rounds and step:
            return self._state_in_round(self.rounds, step)
        waiting = (self.discovered <= step) & (self._left_frontier > step)
        if len(self.reopenings):
            since, cells = self.reopenings.T
            is_back = (since <= step) & (self._taken_again > step)
            waiting[cells[is_back]] = True
        return self.expanded <= step, waiting

    def _state_in_round(self, rounds: Rounds, step: int) -> tuple[Array, Array]:
        """Only the step's own round counts. A cell waits if it was added since it was taken."""
        before = rounds.after[rounds.at(step)]
        last_taken = np.zeros(len(self.discovered), np.int32)
        last_taken[self.order[before:step]] = np.arange(before + 1, step + 1)
        first, end = rounds.added_at.searchsorted(np.array([before, step], np.int32), side="right")
        last_added = np.zeros(len(self.discovered), np.int32)
        last_added[rounds.added[first:end]] = rounds.added_at[first:end]
        return last_taken > 0, last_added > last_taken

    @cached_property
    def _left_frontier(self) -> Array:
        return self.expanded if self.dropped is None else np.minimum(self.expanded, self.dropped)

    @cached_property
    def _taken_again(self) -> Array:
        """For each reopening, the step that next took its cell."""
        if not len(self.reopenings):
            return np.empty(0, np.int32)
        takings = defaultdict(list)
        for step, cell in enumerate(self.order.tolist(), 1):
            takings[cell].append(step)
        # A cell's first reopening is followed by its second taking, and so on.
        later = {cell: iter(steps[1:]) for cell, steps in takings.items()}
        return np.array([next(later[cell], NEVER) for _, cell in self.reopenings.tolist()])

    def _by_step(self, steps: Array) -> Array:
        """Count how often each step, from 0, is among `steps`."""
        return np.bincount(steps[steps != NEVER], minlength=self.steps + 1)

    def distance_at(self, step: int) -> Array:
        """Return each cell's g as it stood then, before cheaper ways were found."""
        distance = self.distance.copy()
        later = self.revisions[self.revisions[:, 0] > step]
        _, cells, before = later[::-1].T  # backwards, so that a cell's earliest g stays
        distance[cells.astype(int)] = before
        return distance

    def _first_step(self, indices: Array) -> Array:
        """Return, per cell, the first step that took it among these indices into `order`."""
        first = np.full(len(self.discovered), NEVER, np.int32)
        backwards = indices[::-1]  # since the last write stays
        first[self.order[backwards]] = backwards + 1
        return first
