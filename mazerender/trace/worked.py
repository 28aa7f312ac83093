"""A search as a worked example: what each step took, added and left waiting."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from mazerender.trace.search import Waiting
from mazerender.trace.study import Run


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
    added: list[int]
    improved: list[int]
    dropped: list[int]
    known: Mapping[int, Known]  # all that this round has reached
    limit: float | None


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
        self.steps = [
            Step(0, None, [start], [start.cell], [], [], {start.cell: start}, search.limit_at(1))
        ]
        for number, (before, after) in enumerate(pairwise(search.frontiers), 1):
            # A round that has run out of cells is followed by one that knows only the start.
            self.steps.append(
                self._step(number, self.steps[-1] if before else self.steps[0], after)
            )

    @cached_property
    def values(self) -> dict[str, set[float]]:
        """Every value that each measure takes."""
        entries = {entry for step in self.steps for entry in step.frontier}
        return {m: {self.value(entry, m) for entry in entries} for m in self.measures}

    def value(self, known: Known, measure: str) -> float:
        return {"f": known.f, "h": known.h}.get(measure, known.g)

    def _step(self, number: int, last: Step, waiting: list[Waiting]) -> Step:
        search, known = self.run.search, dict(last.known)
        took, frontier = last.frontier[0], [self._known(entry, last.known) for entry in waiting]
        fresh = [entry for entry in frontier if entry != last.known.get(entry.cell)]
        dropped = [] if search.dropped is None else (search.dropped == number).nonzero()[0].tolist()
        # A cell that a beam drops at once was never seen waiting.
        fresh += [
            self._known(Waiting(cell, 0, took.cell), known) for cell in dropped if cell not in known
        ]
        added = sorted(entry.cell for entry in fresh if entry.cell not in known)
        improved = sorted(entry.cell for entry in fresh if entry.cell in known)
        known |= {entry.cell: entry for entry in fresh}
        return Step(
            number, took, frontier, added, improved, dropped, known, search.limit_at(number)
        )

    def _known(self, waiting: Waiting, earlier: Mapping[int, Known]) -> Known:
        search, (cell, g, parent) = self.run.search, waiting
        if self.measures == ("moves",) and not search.rounds:
            return Known(cell, parent, earlier[parent].g + 1 if parent >= 0 else 0, 0)
        h = 0 if search.estimate is None else float(search.estimate[cell]) * search.weights[1]
        return Known(cell, parent, g * search.weights[0] if self.measures != ("h",) else 0, h)
