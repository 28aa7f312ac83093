"""A search as a worked example: what each step took, added and left waiting."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from mazerender.trace.search import Waiting
from mazerender.trace.study import Run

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
    """How things stand after it. Step 0 takes nothing."""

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
    """Whether two values are equal, but for the noise in their last bits."""
    return math.isclose(first, second, rel_tol=2e-9)


class Worked:
    def __init__(self, run: Run) -> None:
        self.run, search = run, run.search
        self.structure = run.entry.algorithm.frontier
        # The numbers that the solver goes by, the deciding one first.
        self.measures: tuple[str, ...] = {"f": ("f", "g", "h"), "g": ("g",), "h": ("h",)}.get(
            search.goes_by, ("moves",)
        )
        if search.rounds and search.estimate is not None:
            self.measures = ("f", "g", "h")
        start = self._known(search.frontiers[0][0], {})
        opening = Step(
            number=0,
            took=None,
            frontier=[start],
            changes={start.cell: "new"},
            dropped=[],
            known={start.cell: start},
            taken=frozenset(),
            limit=search.limit_at(1),
        )
        self.steps = [opening]
        for number, (before, after) in enumerate(pairwise(search.frontiers), 1):
            # A round that has run out of cells is followed by one that knows only the start.
            self.steps.append(self._step(number, self.steps[-1] if before else opening, after))

    @cached_property
    def values(self) -> dict[str, set[float]]:
        """Every value that each measure takes."""
        entries = {entry for step in self.steps for entry in step.frontier}
        return {m: {self.value(entry, m) for entry in entries} for m in self.measures}

    @cached_property
    def telling_places(self) -> int:
        """Enough decimals that values which differ do so by one in the last place, at least."""
        gaps = [
            high - low
            for values in self.values.values()
            for low, high in pairwise(sorted(values))
            if not ties(low, high)
        ]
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
    def has_formula_for_h(self) -> bool:
        """Whether a reader can work out h by counting cells."""
        heuristic = self.run.entry.settings["heuristic"]
        if self.run.maze.grid.is_square:
            return isinstance(heuristic, str)
        return heuristic in ("auto", "zero")

    def value(self, known: Known, measure: str) -> float:
        return {"f": known.f, "h": known.h}.get(measure, known.g)

    def h(self, cell: int) -> float:
        search = self.run.search
        return 0 if search.estimate is None else float(search.estimate[cell]) * search.weights[1]

    def _step(self, number: int, last: Step, waiting: list[Waiting]) -> Step:
        search, took = self.run.search, last.frontier[0]
        frontier = [self._known(entry, last.known) for entry in waiting]
        dropped = [] if search.dropped is None else (search.dropped == number).nonzero()[0].tolist()
        known = {**last.known, **{entry.cell: entry for entry in frontier}}
        for cell in dropped:
            if cell not in known:  # a beam dropped it at once, so it was never seen waiting
                known[cell] = self._known(Waiting(cell, 0, took.cell), known)

        was_waiting = {entry.cell for entry in last.frontier}
        changes: dict[int, Change] = {}
        for cell in search.examined[number - 1]:
            if known.get(cell) == last.known.get(cell):
                continue
            if cell not in last.known:
                changes[cell] = "new"
            elif cell not in was_waiting:
                changes[cell] = "reopened"
            elif self.structure == "stack" and not search.rounds:
                changes[cell] = "moved"
            else:
                changes[cell] = "better"
        taken = last.taken | {took.cell}
        return Step(number, took, frontier, changes, dropped, known, taken, search.limit_at(number))

    def _known(self, waiting: Waiting, earlier: Mapping[int, Known]) -> Known:
        search, (cell, g, parent) = self.run.search, waiting
        if self.measures == ("moves",) and not search.rounds:
            return Known(cell, parent, earlier[parent].g + 1 if parent >= 0 else 0, 0)
        weighted_g = 0 if self.measures == ("h",) else g * search.weights[0]
        return Known(cell, parent, weighted_g, self.h(cell))
