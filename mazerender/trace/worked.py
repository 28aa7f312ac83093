"""A search as a worked example: what each step took, added and left waiting."""

import math
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from mazerender.trace.run import Run
from mazerender.trace.search import Search, Waiting

_NOISE = 2e-9  # two values that differ by a smaller share count as equal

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
    return math.isclose(first, second, rel_tol=_NOISE)


class Worked:
    """The first steps of a run, each spelled out as a `Step`."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.structure = run.entry.algorithm.frontier
        self.measures = _measures(run.search)
        opening = self._opening()
        self.steps = [opening]
        frontiers = run.search.frontiers
        for number in range(1, len(frontiers)):
            # A round that has run out of cells is followed by one that knows only the start.
            begins_new_round = len(frontiers[number - 1]) == 0
            previous = opening if begins_new_round else self.steps[-1]
            self.steps.append(self._step(number, previous, frontiers[number]))

    def next_after(self, step: Step) -> Known | None:
        """Return the waiting cell that the next step takes, or None if there is none."""
        search_goes_on = step.number < self.run.search.steps
        return step.frontier[0] if search_goes_on and step.frontier else None

    def end_of_route(self, cell_count: int) -> list[int]:
        """Return the route's last cells, which a trace back from the goal comes to first."""
        route = self.run.search.route
        if route is None or cell_count == 0:
            return []
        cells: list[int] = route[-cell_count:].tolist()
        return cells

    @cached_property
    def values(self) -> dict[str, set[float]]:
        """Return, for each measure such as g or h, every value that it has on a frontier."""
        waiting_cells = {entry for step in self.steps for entry in step.frontier}
        values = {}
        for measure in self.measures:
            values[measure] = {self.value(entry, measure) for entry in waiting_cells}
        return values

    @cached_property
    def telling_places(self) -> int:
        """Return how many decimals are needed to tell any two different values apart."""
        gaps = []
        for values in self.values.values():
            for low, high in pairwise(sorted(values)):
                if not ties(low, high):
                    gaps.append(high - low)
        smallest_gap = min(gaps, default=1)
        decimals = -math.log10(smallest_gap)  # a gap of 0.01 needs 2
        return math.ceil(round(decimals, 4))  # rounded first, so that 2.0000001 does not give 3

    @property
    def renews(self) -> bool:
        """Return whether a waiting cell counts as added anew when a better way reaches it.

        If g has no weight, the cell's priority stays the same, so it keeps the place that it has.
        Where ties go by name, its age does not matter.
        """
        if self.structure == "priority" and self.run.tie == "name":
            return False
        g_weight, _ = self.run.search.weights
        return g_weight > 0 or self.run.tie == "newest"

    @property
    def formula_for_h(self) -> str | None:
        """Return the name of the formula by which a reader can work out h, if there is one."""
        heuristic = self.run.entry.settings["heuristic"]
        return self.run.space.formula_of(heuristic) if isinstance(heuristic, str) else None

    def value(self, known: Known, measure: str) -> float:
        """Return the cell's "f" or "h" if `measure` names one, and else its g or its moves."""
        if measure == "f":
            return known.f
        return known.h if measure == "h" else known.g

    def h(self, cell: int) -> float:
        """Return the cell's weighted estimate, or 0 if the search uses none."""
        search = self.run.search
        if search.estimate is None:
            return 0
        _, h_weight = search.weights
        return float(search.estimate[cell]) * h_weight

    def _opening(self) -> Step:
        """Return step 0, at which only the start is waiting."""
        search = self.run.search
        start = self._with_g_and_h(search.frontiers[0][0], earlier={})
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

    def _step(self, number: int, previous: Step, waiting: list[Waiting]) -> Step:
        """Return the step after `previous`, given the cells that wait once it is done."""
        search = self.run.search
        took = previous.frontier[0]
        frontier = [self._with_g_and_h(entry, previous.known) for entry in waiting]
        dropped = self._dropped_at(number)

        reached = dict(previous.known)
        for entry in frontier:
            reached[entry.cell] = entry
        for cell in dropped:
            if cell not in reached:  # a beam dropped it at once, so it was never seen waiting
                reached[cell] = self._with_g_and_h(Waiting(cell, g=0, parent=took.cell), reached)

        changes = {}
        for cell in search.examined[number - 1]:  # the neighbours of the cell that was taken
            if reached.get(cell) != previous.known.get(cell):  # it is new, or has a new way to it
                changes[cell] = self._change(cell, previous)
        taken = previous.taken | {took.cell}
        return Step(
            number, took, frontier, changes, dropped, reached, taken, search.limit_at(number)
        )

    def _dropped_at(self, step: int) -> list[int]:
        """Return the cells that a beam search let go of after that step."""
        dropped = self.run.search.dropped
        if dropped is None:
            return []
        return list(np.flatnonzero(dropped == step).tolist())

    def _change(self, cell: int, previous: Step) -> Change:
        """Return how the cell joined the frontier, given how things stood one step before."""
        if cell not in previous.known:
            return "new"
        was_waiting = any(entry.cell == cell for entry in previous.frontier)
        if not was_waiting:
            return "reopened"
        # Plain depth-first search moves a waiting cell to the top. The others need a better way.
        is_depth_first = self.structure == "stack" and not self.run.search.rounds
        return "moved" if is_depth_first else "better"

    def _with_g_and_h(self, waiting: Waiting, earlier: Mapping[int, Known]) -> Known:
        """Return a waiting cell with the g and h that the worked example shows for it.

        `earlier` holds the cells that were reached before it, its parent among them.
        """
        search = self.run.search
        cell, g, parent = waiting
        if self.measures == ("moves",) and not search.rounds:
            # The search recorded costs, so the moves are counted on from the parent's.
            is_start = parent < 0
            moves = 0 if is_start else earlier[parent].g + 1
            return Known(cell, parent, g=moves, h=0)
        g_weight, _ = search.weights
        if self.measures == ("h",):  # a greedy or beam search ignores the cost so far
            g_weight = 0
        return Known(cell, parent, g * g_weight, self.h(cell))


def _measures(search: Search) -> tuple[str, ...]:
    """Return the names of the numbers that the solver goes by, the deciding one first."""
    is_ida_star = search.rounds is not None and search.estimate is not None
    if search.goes_by == "f" or is_ida_star:
        return "f", "g", "h"
    if search.goes_by == "order":  # a queue or a stack, whose cells show their number of moves
        return ("moves",)
    return (search.goes_by,)
