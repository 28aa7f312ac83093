"""Two fronts that take turns, one from the start and one from the goals."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from math import inf

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.maze.space import Order, numbers
from mazerender.trace.search import Search
from mazerender.trace.solvers.front import Front, Watch
from mazerender.trace.solvers.frontiers import lowest_first, oldest_first
from mazerender.trace.solvers.task import Task


def meet_by_cost(
    task: Task, order: Order, tie: str, g_weight: float, ahead: Array, behind: Array
) -> Search:
    """`ahead` estimates the cost to the goal, and `behind` that from the start, in units."""
    space = task.space
    if g_weight:
        # Estimates that cancel out let the two fronts' keys add up to a bound on any route.
        ahead, behind = (ahead - behind) / 2, (behind - ahead) / 2
    estimates = numbers(ahead), numbers(behind)
    by_key = partial(lowest_first, g_weight=g_weight, tie=tie)
    forward = Front(
        space,
        space.exits(order),
        [space.start],
        partial(by_key, estimate=estimates[0]),
        space.cost_scale,
    )
    backward = Front(
        space,
        space.exits_in_reverse(order),
        space.goals,
        partial(by_key, estimate=estimates[1]),
        space.cost_scale,
    )
    fronts = forward, backward

    def bound(turn: int, cell: int) -> float:
        """A greedy search has no bound, and stops where its fronts first meet."""
        return fronts[turn].distance[cell] + estimates[turn][cell] if g_weight else inf

    return _meet(fronts, bound, task.watch)


def meet_by_moves(task: Task, order: Order) -> Search:
    space = task.space
    forward = Front(space, space.exits(order, "moves"), [space.start], oldest_first)
    backward = Front(space, space.exits_in_reverse(order, "moves"), space.goals, oldest_first)
    fronts = forward, backward
    return _meet(fronts, lambda turn, cell: fronts[turn].distance[cell], task.watch)


def _meet(fronts: tuple[Front, Front], bound: Callable[[int, int], float], watch: Watch) -> Search:
    """The first meeting may be a detour, so go on until no route can beat the best one."""
    forward, backward = fronts
    expansions = forward.expansions(watch), backward.expansions()
    best, meeting = inf, None
    bounds = [-inf, -inf]
    taken_by_either = bytearray(len(forward.parent))
    for turn in cycle((0, 1)):
        cell = next(expansions[turn], None)
        if cell is None:
            break
        # The other front's latest cell may only now have been reached by this one.
        latest_of_other = fronts[1 - turn].order[-1:]
        for taken in (cell, *latest_of_other):
            through = forward.distance[taken] + backward.distance[taken]
            if through < best:
                best, meeting = through, taken
        if taken_by_either[cell]:  # no route can be better now, and the cell counts once
            fronts[turn].order.pop()
            break
        taken_by_either[cell] = True
        bounds[turn] = bound(turn, cell)
        if meeting is not None and sum(bounds) >= best:
            break
    route = None if meeting is None else _route_through(meeting, forward, backward)
    return _interleaved(forward.record(route), backward.record(None))


def _route_through(meeting: int, forward: Front, backward: Front) -> list[int]:
    onward = backward.way_to(meeting)[::-1]
    return forward.way_to(meeting) + onward[1:]


def _interleaved(forward: Search, backward: Search) -> Search:
    """Join two records into one, whose odd steps are forward and whose even steps backward."""
    order = np.empty(forward.steps + backward.steps, np.int32)
    order[0::2] = forward.order
    order[1::2] = backward.order
    found_ahead = np.maximum(2 * forward.discovered.astype(np.int64) - 1, 0)
    found_behind = 2 * backward.discovered.astype(np.int64)
    from_goal = backward.expanded < forward.expanded
    return Search(
        order=order,
        discovered=np.minimum(found_ahead, found_behind).clip(max=NEVER).astype(np.int32),
        distance=np.where(from_goal, backward.distance, forward.distance),
        route=forward.route,
        from_goal=from_goal,
    )
