"""Two fronts that take turns, one from the start and one from the goals."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle
from math import inf

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.maze.graph import Exits, MazeGraph
from mazerender.trace.search import Search
from mazerender.trace.solvers.front import Front, Watch, numbers, one_move_each
from mazerender.trace.solvers.frontiers import lowest_first, oldest_first


def meet_by_cost(
    maze: MazeGraph,
    watch: Watch,
    exits: list[Exits],
    g: float,
    ahead: Array,
    behind: Array,
    tie: str,
) -> Search:
    """`ahead` estimates the cost to the goal, and `behind` that from the start. `g` is 1 or 0."""
    if g:
        # Estimates that cancel out let the two fronts' keys add up to a bound on any route.
        ahead, behind = (ahead - behind) / 2, (behind - ahead) / 2
    estimates = numbers(ahead), numbers(behind)
    fronts = [
        Front(
            maze, sources, partial(lowest_first, g_weight=g, estimate=h, tie=tie), backward, exits
        )
        for sources, h, backward in zip(
            ([maze.start], maze.goals), estimates, (False, True), strict=True
        )
    ]

    def bound(turn: int, cell: int) -> float:
        return fronts[turn].distance[cell] + estimates[turn][cell] if g else inf

    return _meet(fronts, bound, watch)


def meet_by_moves(maze: MazeGraph, watch: Watch, exits: list[Exits]) -> Search:
    level = replace(maze, costs=None)
    exits = one_move_each(exits) if maze.diagonal else exits
    fronts = [
        Front(level, sources, oldest_first, exits=exits) for sources in ([maze.start], maze.goals)
    ]
    return _meet(fronts, lambda turn, cell: fronts[turn].distance[cell], watch)


def _meet(fronts: list[Front], bound: Callable[[int, int], float], watch: Watch) -> Search:
    """The first meeting may be a detour, so go on until no route can beat the best one."""
    forward, backward = fronts
    expansions = forward.expansions(watch), backward.expansions()
    best, meeting, bounds = inf, None, [-inf, -inf]
    taken_by_either = bytearray(len(forward.parent))
    for turn in cycle((0, 1)):
        cell = next(expansions[turn], None)
        if cell is None:
            break
        # The other front's latest cell may only now have been reached by this one.
        for taken in cell, *fronts[1 - turn].order[-1:]:
            if (through := forward.distance[taken] + backward.distance[taken]) < best:
                best, meeting = through, taken
        if taken_by_either[cell]:  # no route can be better now, and the cell counts once
            fronts[turn].order.pop()
            break
        taken_by_either[cell] = True
        bounds[turn] = bound(turn, cell)
        if meeting is not None and sum(bounds) >= best:
            break
    route = None if meeting is None else forward.way_to(meeting) + backward.way_to(meeting)[-2::-1]
    return _interleaved(forward.record(route), backward.record(None))


def _interleaved(forward: Search, backward: Search) -> Search:
    order = np.empty(forward.steps + backward.steps, np.int32)
    order[0::2], order[1::2] = forward.order, backward.order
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
