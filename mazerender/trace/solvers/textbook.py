"""The textbook searches: one loop with different frontiers, and two that deepen."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.maze.space import Order, Space, numbers
from mazerender.trace.diagnosis import flaw_of, is_sure, steepest_drop
from mazerender.trace.search import Basis, Flaw, Search
from mazerender.trace.solvers.bidirectional import meet_by_cost, meet_by_moves
from mazerender.trace.solvers.deepening import Deepening
from mazerender.trace.solvers.front import Front, FrontierMaker
from mazerender.trace.solvers.frontiers import (
    Tie,
    layer_by_layer,
    lowest_first,
    newest_first,
    oldest_first,
)
from mazerender.trace.solvers.heuristics import Heuristic, estimate, is_safe, is_users
from mazerender.trace.solvers.jump import jump_search
from mazerender.trace.solvers.task import Task

_MAX_WEIGHT_RATIO = 1e100  # past this, a weighted estimate could overflow


def astar(
    task: Task,
    order: str,
    tie: Tie,
    g: float = 1,
    h: float = 1,
    heuristic: Heuristic = "auto",
    bidirectional: bool = False,
    jump: bool = False,
    reopen: bool | None = None,
) -> Search:
    """Run A*, which always takes the waiting cell of the lowest weighted g + h.

    The arguments are the solver's settings; `g` and `h` are the two weights. `reopen` lets a cell
    be taken again when a cheaper way to it is found. By default that is on only for a user's
    heuristic or table, which may be inconsistent. Settings that do not combine raise an InputError.
    """
    if jump and (bidirectional or order):
        raise InputError("jump does not combine with bidirectional or order; choose one", "algos")
    can_reopen = g > 0 and not bidirectional
    if reopen and not can_reopen:
        raise InputError("reopen does not combine with bidirectional or g=0; choose one", "algos")
    if reopen is None:
        reopen = can_reopen and h > 0 and is_users(task.space, heuristic)
    priority = _priority(task, heuristic, g, h)
    if bidirectional:
        return _from_both_ends(task, priority, Order(order), tie)
    return _from_the_start(task, priority, Order(order), tie, jump, reopen)


best_first = partial(astar, g=0)
dijkstra = partial(astar, h=0)


class _Priority(NamedTuple):
    """What a search sorts its frontier by: g times a weight, plus h times a weight."""

    heuristic: Heuristic
    given_weights: tuple[float, float]  # of g and h, as in the settings
    g_weight: int  # 1, or 0 in a greedy search
    h_weight: float  # relative to that of g
    h: Array  # per cell
    weighted_h: Array  # per cell
    may_be_flawed: bool  # whether `weighted_h` needs to be checked


def _priority(task: Task, heuristic: Heuristic, g_weight: float, h_weight: float) -> _Priority:
    """Return the priority for these weights, scaled so that g weighs 1 unless it weighs 0.

    Scaling both weights leaves the order of the frontier as it is, and keeps sums of costs exact.
    """
    relative_h_weight = min(h_weight / g_weight, _MAX_WEIGHT_RATIO) if g_weight else h_weight
    h = estimate(task.space, heuristic, task.space.goals)
    # A consistent estimate stays so unless it weighs more than g.
    is_known_consistent = is_safe(task.space, heuristic) and h_weight <= g_weight
    return _Priority(
        heuristic=heuristic,
        given_weights=(g_weight, h_weight),
        g_weight=1 if g_weight else 0,
        h_weight=relative_h_weight,
        h=h,
        weighted_h=relative_h_weight * h,
        may_be_flawed=g_weight > 0 and not is_known_consistent,
    )


def _from_the_start(
    task: Task, priority: _Priority, order: Order, tie: Tie, jump: bool, reopen: bool
) -> Search:
    """Search with one front, and add to its record how the search chose its cells."""
    g_weight, h_weight = priority.given_weights
    flaw = _flaw_in(task, priority)
    frontier = _frontier_for(task.space, priority, tie, jump)
    front = _front_at_start(task, order, frontier, reopen)
    search = jump_search(task, front) if jump else _search_to_goal(task, front)
    if g_weight:
        finds_lowest_cost = is_sure(task.space, priority.weighted_h, flaw, reopen)
    else:
        finds_lowest_cost = _greedy_is_sure(task.space, priority.weighted_h, tie)
    return replace(
        search,
        estimate=priority.h if h_weight else None,
        goes_by=_basis(g_weight, h_weight),
        weights=priority.given_weights,
        flaw=flaw,
        is_sure=finds_lowest_cost,
    )


def _from_both_ends(task: Task, priority: _Priority, order: Order, tie: Tie) -> Search:
    """Search with two fronts. The lowest cost is certain only if both estimates are consistent."""
    space = task.space
    flaw = _flaw_in(task, priority)
    to_goal = priority.weighted_h
    to_start = priority.h_weight * estimate(space, priority.heuristic, [space.start])
    finds_lowest_cost = priority.g_weight > 0 and is_sure(space, to_goal, flaw, reopens=False)
    # The second front makes each move backwards. Negating its estimate checks it in that direction.
    if priority.may_be_flawed and steepest_drop(space, -to_start) is not None:
        flaw = flaw or "inconsistent"
        finds_lowest_cost = False
    search = meet_by_cost(
        task, order, tie, priority.g_weight, space.in_units(to_goal), space.in_units(to_start)
    )
    return replace(search, weights=priority.given_weights, flaw=flaw, is_sure=finds_lowest_cost)


def _flaw_in(task: Task, priority: _Priority) -> Flaw | None:
    """Return what is wrong with the weighted estimate, or None if nothing is."""
    return flaw_of(task.truth, priority.weighted_h) if priority.may_be_flawed else None


def _frontier_for(space: Space, priority: _Priority, tie: Tie, jump: bool) -> FrontierMaker:
    """Return a heap sorted by the priority, or a faster queue where that gives the same order."""
    g_weight, h_weight = priority.given_weights
    goes_by_g_alone = g_weight > 0 and h_weight == 0
    every_move_costs_one = not space.weighted and not jump
    # Cells are then added in the order of their g, so the oldest is also the lowest.
    if goes_by_g_alone and every_move_costs_one and tie.favours_the_oldest:
        return oldest_first
    weighted_h = numbers(space.in_units(priority.weighted_h))
    return partial(lowest_first, g_weight=priority.g_weight, estimate=weighted_h, tie=tie)


def _basis(g_weight: float, h_weight: float) -> Basis:
    """Return which of a cell's numbers decides when it is taken: g, h, or their sum f."""
    if not h_weight:
        return "g"
    return "f" if g_weight else "h"


def _greedy_is_sure(space: Space, h: Array, tie: Tie) -> bool:
    """Return whether a search by h alone is bound to find the lowest cost.

    If h is 0 everywhere, all cells tie. Taking the oldest first is then breadth-first search.
    """
    is_breadth_first = not h.any() and tie.favours_the_oldest
    return is_breadth_first and space.moves_cost_alike


# A queue and a stack have no ties, and take that setting only so that one list suits all solvers.


def breadth_first(task: Task, order: str, tie: Tie, bidirectional: bool) -> Search:
    """Search by always taking the cell that has waited longest."""
    if bidirectional:
        search = meet_by_moves(task, Order(order))
    else:
        front = _front_at_start(task, Order(order), oldest_first)
        search = _search_to_goal(task, front)
    return replace(search, is_sure=task.space.moves_cost_alike)


def depth_first(task: Task, order: str, tie: Tie) -> Search:
    """Search by always taking the cell that was added last."""
    front = _front_at_start(task, Order(order, for_stack=True), newest_first)
    return replace(_search_to_goal(task, front), is_sure=False)


def iterative_deepening(task: Task, order: str, tie: Tie) -> Search:
    """Search depth first again and again, and allow one more move each time."""
    space = task.space
    exits = space.exits(Order(order, for_stack=True), "moves")
    search = Deepening(task, exits, h=np.zeros(space.count), scale=1).search()
    return replace(search, is_sure=space.moves_cost_alike)


def ida_star(task: Task, order: str, tie: Tie, heuristic: Heuristic) -> Search:
    """Search depth first again and again, with a higher limit on g + h each time."""
    space = task.space
    h = estimate(space, heuristic, space.goals)
    exits = space.exits(Order(order, for_stack=True))
    search = Deepening(task, exits, space.in_units(h), space.cost_scale).search()
    flaw = None if is_safe(space, heuristic) else flaw_of(task.truth, h)
    return replace(search, estimate=h, flaw=flaw, is_sure=is_sure(space, h, flaw, reopens=True))


def beam(task: Task, order: str, tie: Tie, heuristic: Heuristic, width: int) -> Search:
    """Search breadth first, but keep only the `width` cells of lowest h in each layer."""
    space = task.space
    h = estimate(space, heuristic, space.goals)
    dropped: Array = np.full(space.count, NEVER, np.int32)  # per cell; the frontier fills it in
    frontier = partial(
        layer_by_layer, estimate=numbers(space.in_units(h)), width=width, tie=tie, dropped=dropped
    )
    front = _front_at_start(task, Order(order), frontier)
    search = _search_to_goal(task, front)
    return replace(search, estimate=h, goes_by="h", dropped=dropped, is_sure=False)


def _front_at_start(
    task: Task, order: Order, frontier: FrontierMaker, reopens: bool = False
) -> Front:
    """Return a search that stands at the start and has taken no step yet."""
    space = task.space
    return Front(space, space.exits(order), [space.start], frontier, space.cost_scale, reopens)


def _search_to_goal(task: Task, front: Front) -> Search:
    """Run the search until it takes a goal or runs out of cells, and return its record."""
    route = front.route_to(set(task.space.goals), task.watch)
    return front.record(route)
