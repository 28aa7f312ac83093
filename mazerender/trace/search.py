"""The record of one search."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from mazerender.arrays import NEVER, Array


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
    goes_by: Literal["order", "g", "h", "f"] = "order"
    weights: tuple[float, float] = (1.0, 1.0)  # of g and h
    may_overestimate: bool = False
    revisions: Array = field(default_factory=lambda: np.empty((0, 3)))  # step, cell, g before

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
        again = np.flatnonzero(self.expanded[self.order] != np.arange(1, self.steps + 1))
        return self._first_step(again) if len(again) else None

    @property
    def unit(self) -> Literal["explored", "steps"]:
        """What its steps count; one that repeats a cell explores nothing."""
        return "steps" if self.revisited is not None and self.from_goal is None else "explored"

    @cached_property
    def frontier_sizes(self) -> Array:
        """After each step, from step 0."""
        joined, left = (
            np.bincount(steps[steps != NEVER], minlength=self.steps + 1)
            for steps in (self.discovered, self.expanded)
        )
        return np.cumsum(joined - left, dtype=np.int32)

    def distance_at(self, step: int) -> Array:
        """Each cell's g as it stood then, before cheaper ways were found."""
        distance = self.distance.copy()
        _, cells, before = self.revisions[self.revisions[:, 0] > step][::-1].T
        distance[cells.astype(int)] = before
        return distance

    def _first_step(self, indices: Array) -> Array:
        first = np.full(len(self.discovered), NEVER, np.int32)
        first[self.order[indices[::-1]]] = indices[::-1] + 1  # the last write stays
        return first
