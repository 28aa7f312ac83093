"""The textbook searches: one loop with different frontiers, and two that deepen."""

from dataclasses import replace
from functools import partial

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.maze.space import Order, numbers
from mazerender.spec.values import Code
from mazerender.trace.diagnosis import flaw_of, is_sure, steepest_drop
from mazerender.trace.search import Basis, Search
from mazerender.trace.solvers.bidirectional import meet_by_cost, meet_by_moves
from mazerender.trace.solvers.deepening import Deepening
from mazerender.trace.solvers.front import Front, FrontierMaker
from mazerender.trace.solvers.frontiers import (
    layer_by_layer,
    lowest_first,
    newest_first,
    oldest_first,
)
from mazerender.trace.solvers.heuristics import Heuristic, estimate
from mazerender.trace.solvers.jump import jump_search
from mazerender.trace.solvers.task import Task

_HEAVIEST = 1e100  # ratio of the weights, past which an estimate could overflow


def astar(
    task: Task,
    order: str,
    tie: str,
    g: float = 1,
    h: float = 1,
    heuristic: Heuristic = "auto",
    bidirectional: bool = False,
    jump: bool = False,
    reopen: bool | None = None,
) -> Search:
    """Take the cell of the lowest weighted g + h. The arguments are the solver's settings."""
    if jump and (bidirectional or order):
        raise InputError("jump does not combine with bidirectional or order; choose one", "algos")
    can_reopen = g > 0 and not bidirectional
    if reopen and not can_reopen:
        raise InputError("reopen does not combine with bidirectional or g=0; choose one", "algos")
    if reopen is None:
        reopen = can_reopen and h > 0 and isinstance(heuristic, Code)
    weighted = _Weighted(task, heuristic, g, h, tie)
    if bidirectional:
        return weighted.from_both_ends(Order(order))
    return weighted.from_the_start(Order(order), jump, reopen)


best_first = partial(astar, g=0)
dijkstra = partial(astar, h=0)


class _Weighted:
    """A search by g and h with their weights, and whether it is sure to find the lowest cost."""

    def __init__(self, task: Task, heuristic: Heuristic, g: float, h: float, tie: str) -> None:
        self._task = task
        self._heuristic = heuristic
        self._g, self._h = g, h
        self._tie = tie
        # Only the ratio of the weights orders the frontier. With g weighing 1, its sums stay exact.
        self._g_weight = 1 if g else 0
        self._h_weight = min(h / g, _HEAVIEST) if g else h
        self._estimate = estimate(task.space, heuristic, task.space.goals)
        self._ahead = self._h_weight * self._estimate
        self._needs_checking = g > 0 and (heuristic != "auto" or h > g)
        self._flaw = flaw_of(task.truth, self._ahead) if self._needs_checking else None

    def from_the_start(self, order: Order, jump: bool, reopen: bool) -> Search:
        front = _front(self._task, order, self._frontier(jump), reopen)
        search = jump_search(self._task, front) if jump else _to_goal(self._task, front)
        return replace(
            search,
            estimate=self._estimate if self._h else None,
            goes_by=self._basis(),
            weights=(self._g, self._h),
            flaw=self._flaw,
            is_sure=self._is_sure(reopen),
        )

    def from_both_ends(self, order: Order) -> Search:
        space = self._task.space
        behind = self._h_weight * estimate(space, self._heuristic, [space.start])
        flaw = self._flaw
        sure = self._g > 0 and self._is_sure(reopen=False)
        if self._needs_checking and steepest_drop(space, -behind):  # the second front's estimate
            flaw = flaw or "inconsistent"
            sure = False
        estimates = space.in_units(self._ahead), space.in_units(behind)
        search = meet_by_cost(self._task, order, self._tie, self._g_weight, *estimates)
        return replace(search, weights=(self._g, self._h), flaw=flaw, is_sure=sure)

    def _frontier(self, jump: bool) -> FrontierMaker:
        space = self._task.space
        counts_moves = self._g > 0 and self._h == 0 and not space.weighted and not jump
        if counts_moves and self._tie != "newest":
            return oldest_first  # the same order, without the cost of a heap
        ahead = numbers(space.in_units(self._ahead))
        return partial(lowest_first, g_weight=self._g_weight, estimate=ahead, tie=self._tie)

    def _basis(self) -> Basis:
        if not self._h:
            return "g"
        return "f" if self._g else "h"

    def _is_sure(self, reopen: bool) -> bool:
        space = self._task.space
        if self._g:
            return is_sure(space, self._ahead, self._flaw, reopen)
        is_breadth_first = not self._ahead.any() and self._tie != "newest"  # since all cells tie
        return is_breadth_first and space.moves_cost_alike


# A queue and a stack have no ties, and take that setting only so that one list suits all solvers.


def breadth_first(task: Task, order: str, tie: str, bidirectional: bool) -> Search:
    if bidirectional:
        search = meet_by_moves(task, Order(order))
    else:
        search = _to_goal(task, _front(task, Order(order), oldest_first))
    return replace(search, is_sure=task.space.moves_cost_alike)


def depth_first(task: Task, order: str, tie: str) -> Search:
    front = _front(task, Order(order, for_stack=True), newest_first)
    return replace(_to_goal(task, front), is_sure=False)


def iterative_deepening(task: Task, order: str, tie: str) -> Search:
    space = task.space
    exits = space.exits(Order(order, for_stack=True), "moves")
    search = Deepening(task, exits, h=np.zeros(space.count), scale=1).search()
    return replace(search, is_sure=space.moves_cost_alike)


def ida_star(task: Task, order: str, tie: str, heuristic: Heuristic) -> Search:
    space = task.space
    h = estimate(space, heuristic, space.goals)
    exits = space.exits(Order(order, for_stack=True))
    search = Deepening(task, exits, space.in_units(h), space.cost_scale).search()
    flaw = None if heuristic == "auto" else flaw_of(task.truth, h)
    return replace(search, estimate=h, flaw=flaw, is_sure=is_sure(space, h, flaw, reopens=True))


def beam(task: Task, order: str, tie: str, heuristic: Heuristic, width: int) -> Search:
    space = task.space
    h = estimate(space, heuristic, space.goals)
    dropped: Array = np.full(space.count, NEVER, np.int32)
    frontier = partial(
        layer_by_layer, estimate=numbers(space.in_units(h)), width=width, tie=tie, dropped=dropped
    )
    search = _to_goal(task, _front(task, Order(order), frontier))
    return replace(search, estimate=h, goes_by="h", dropped=dropped, is_sure=False)


def _front(task: Task, order: Order, frontier: FrontierMaker, reopens: bool = False) -> Front:
    space = task.space
    return Front(space, space.exits(order), [space.start], frontier, space.cost_scale, reopens)


def _to_goal(task: Task, front: Front) -> Search:
    return front.record(front.route_to(set(task.space.goals), task.watch))
