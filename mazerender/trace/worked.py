"""A search as a worked example: what each step took, added and left waiting."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from mazerender.trace.run import Run
from mazerender.trace.search import Search, Waiting

Change: TypeAlias = Literal["new", "better", "moved", "reopened"]
"""How a cell joined the frontier: for the first time, again while it waited, or after it was taken.

A waiting cell needs a better way, except in depth-first search, which moves it up by any way.
"""


class Known(NamedTuple):
    """A cell's numbers, already weighted. Where a solver counts moves, so does `g`."""

    cell: int
    parent: int
    g: float
    h: float

    @property
    def f(self) -> float:
        return self.g + self.h


class Step(NamedTuple):
    """How things stand after one step. Step 0 takes nothing."""

    number: int
    took: Known | None
    frontier: list[Known]  # in the order in which they would be taken
    changes: Mapping[int, Change]  # by cell, in the order in which they happened
    dropped: list[int]
    known: Mapping[int, Known]  # all that this round has reached
    taken: frozenset[int]  # all that this round has taken
    limit: float | None

    def cells(self, change: Change) -> list[int]:
        return [cell for cell in self.changes if self.changes[cell] == change]


def ties(first: float, second: float) -> bool:
    """Return whether two values are equal, but for the noise in their last bits."""
    return math.isclose(first, second, rel_tol=2e-9)


class Worked:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.structure = run.entry.algorithm.frontier
        self.measures = _measures(run.search)
        opening = self._opening()
        self.steps = [opening]
        for number, (before, after) in enumerate(pairwise(run.search.frontiers), 1):
            # A round that has run out of cells is followed by one that knows only the start.
            last = self.steps[-1] if before else opening
            self.steps.append(self._step(number, last, after))

    @cached_property
    def values(self) -> dict[str, set[float]]:
        """Every value that each measure takes."""
        entries = {entry for step in self.steps for entry in step.frontier}
        return {m: {self.value(entry, m) for entry in entries} for m in self.measures}

    @cached_property
    def telling_places(self) -> int:
        """Enough decimals that values which differ do so by one in the last place, at least."""
        gaps = []
        for values in self.values.values():
            gaps += [high - low for low, high in pairwise(sorted(values)) if not ties(low, high)]
        return math.ceil(round(-math.log10(min(gaps, default=1)), 4))

    @cached_property
    def kinds_of_change(self) -> set[Change]:
        return {change for step in self.steps for change in step.changes.values()}

    @property
    def renews(self) -> bool:
        """Whether a waiting cell counts as added anew when a better way reaches it.

        Without g its priority stays the same, so it keeps the place that it has.
        """
        return self.run.search.weights[0] > 0 or self.run.entry.settings["tie"] == "newest"

    @property
    def formula_for_h(self) -> str | None:
        """The name of the formula by which a reader can work out h, if there is one."""
        heuristic = self.run.entry.settings["heuristic"]
        return self.run.space.formula_of(heuristic) if isinstance(heuristic, str) else None

    def value(self, known: Known, measure: str) -> float:
        if measure == "f":
            return known.f
        return known.h if measure == "h" else known.g

    def h(self, cell: int) -> float:
        search = self.run.search
        if search.estimate is None:
            return 0
        _, h_weight = search.weights
        return float(search.estimate[cell]) * h_weight

    def _opening(self) -> Step:
        search = self.run.search
        start = self._known(search.frontiers[0][0], earlier={})
        return Step(
            number=0,
            took=None,
            frontier=[start],
            changes={start.cell: "new"},
            dropped=[],
            known={start.cell: start},
            taken=frozenset(),
            limit=search.limit_at(1),
        )

    def _step(self, number: int, last: Step, waiting: list[Waiting]) -> Step:
        search = self.run.search
        took = last.frontier[0]
        frontier = [self._known(entry, last.known) for entry in waiting]
        known = {**last.known, **{entry.cell: entry for entry in frontier}}
        dropped = (
            [] if search.dropped is None else np.flatnonzero(search.dropped == number).tolist()
        )
        for cell in dropped:
            if cell not in known:  # a beam dropped it at once, so it was never seen waiting
                known[cell] = self._known(Waiting(cell, 0, took.cell), known)
        changes = {
            cell: self._change(cell, last)
            for cell in search.examined[number - 1]
            if known.get(cell) != last.known.get(cell)
        }
        taken = last.taken | {took.cell}
        return Step(number, took, frontier, changes, dropped, known, taken, search.limit_at(number))

    def _change(self, cell: int, last: Step) -> Change:
        if cell not in last.known:
            return "new"
        if all(entry.cell != cell for entry in last.frontier):
            return "reopened"
        is_depth_first = self.structure == "stack" and not self.run.search.rounds
        return "moved" if is_depth_first else "better"

    def _known(self, waiting: Waiting, earlier: Mapping[int, Known]) -> Known:
        search = self.run.search
        cell, g, parent = waiting
        if self.measures == ("moves",) and not search.rounds:
            moves = earlier[parent].g + 1 if parent >= 0 else 0
            return Known(cell, parent, g=moves, h=0)
        g_weight = 0 if self.measures == ("h",) else search.weights[0]
        return Known(cell, parent, g * g_weight, self.h(cell))


def _measures(search: Search) -> tuple[str, ...]:
    """Return the numbers that the solver goes by, the deciding one first."""
    is_ida_star = search.rounds is not None and search.estimate is not None
    if search.goes_by == "f" or is_ida_star:
        return "f", "g", "h"
    return ("moves",) if search.goes_by == "order" else (search.goes_by,)
