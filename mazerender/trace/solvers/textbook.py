"""The textbook searches: one loop with different frontiers, and two that deepen."""

from dataclasses import replace
from functools import partial

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.maze.graph import Exits, MazeGraph
from mazerender.spec.values import Code
from mazerender.trace.diagnosis import flaw_of, is_sure, steepest_drop
from mazerender.trace.search import Search
from mazerender.trace.solvers.bidirectional import meet_by_cost, meet_by_moves
from mazerender.trace.solvers.deepening import Deepening
from mazerender.trace.solvers.front import Front, FrontierMaker, Watch, numbers, one_move_each
from mazerender.trace.solvers.frontiers import (
    layer_by_layer,
    lowest_first,
    newest_first,
    oldest_first,
)
from mazerender.trace.solvers.heuristics import Heuristic, estimate
from mazerender.trace.solvers.jump import jump_search

_COMPASS = {"R": 0, "D": np.pi / 2, "L": np.pi, "U": -np.pi / 2}
_HEAVIEST = 1e100  # ratio of the weights, past which an estimate could overflow


def astar(
    maze: MazeGraph,
    watch: Watch,
    order: str,
    tie: str,
    g: float = 1,
    h: float = 1,
    heuristic: Heuristic = "auto",
    bidirectional: bool = False,
    jump: bool = False,
    reopen: bool | None = None,
) -> Search:
    if jump and (bidirectional or order):
        raise InputError("jump does not combine with bidirectional or order; choose one", "algos")
    can_reopen = g > 0 and not bidirectional
    if reopen and not can_reopen:
        raise InputError("reopen does not combine with bidirectional or g=0; choose one", "algos")
    if reopen is None:
        reopen = can_reopen and h > 0 and isinstance(heuristic, Code)

    # Only the ratio of the weights orders the frontier. With g weighing 1, its sums stay exact.
    g_weight, h_weight = (1, min(h / g, _HEAVIEST)) if g else (0, h)
    remaining = estimate(maze, heuristic, maze.goals)
    ahead = h_weight * remaining
    is_known_safe = not g or (heuristic == "auto" and h <= g)
    flaw = None if is_known_safe else flaw_of(maze, ahead)
    if g:
        sure = is_sure(maze, ahead, flaw, reopen)
    else:  # where every cell ties, it is breadth-first
        sure = not ahead.any() and tie != "newest" and maze.moves_cost_alike and not bidirectional

    exits = exits_in(maze, order)
    if bidirectional:
        behind = h_weight * estimate(maze, heuristic, [maze.start])
        if not is_known_safe and steepest_drop(maze, -behind):  # the second front's estimate
            flaw, sure = flaw or "inconsistent", False
        estimates = maze.in_units(ahead), maze.in_units(behind)
        search = meet_by_cost(maze, watch, exits, g_weight, *estimates, tie)
        return replace(search, weights=(g, h), flaw=flaw, is_sure=sure)

    frontier: FrontierMaker = partial(
        lowest_first, g_weight=g_weight, estimate=numbers(maze.in_units(ahead)), tie=tie
    )
    if g and not (h or maze.weighted or jump) and tie != "newest":
        frontier = oldest_first  # the same order, without the cost of a heap
    front = Front(maze, [maze.start], frontier, exits=exits, reopens=reopen)
    return replace(
        jump_search(maze, front, watch) if jump else _to_goal(maze, front, watch),
        estimate=remaining if h else None,
        goes_by="g" if not h else "f" if g else "h",
        weights=(g, h),
        flaw=flaw,
        is_sure=sure,
    )


best_first = partial(astar, g=0)
dijkstra = partial(astar, h=0)


# A queue and a stack have no ties, and take that setting only so that one list suits all solvers.


def breadth_first(
    maze: MazeGraph, watch: Watch, order: str, tie: str, bidirectional: bool
) -> Search:
    exits = exits_in(maze, order)
    if bidirectional:
        search = meet_by_moves(maze, watch, exits)
    else:
        search = _to_goal(maze, Front(maze, [maze.start], oldest_first, exits=exits), watch)
    return replace(search, is_sure=maze.moves_cost_alike)


def depth_first(maze: MazeGraph, watch: Watch, order: str, tie: str) -> Search:
    front = Front(maze, [maze.start], newest_first, exits=exits_in(maze, order, backwards=True))
    return replace(_to_goal(maze, front, watch), is_sure=False)


def iterative_deepening(maze: MazeGraph, watch: Watch, order: str, tie: str) -> Search:
    exits = one_move_each(exits_in(maze, order, backwards=True))
    search = Deepening(replace(maze, costs=None), watch, exits, np.zeros(maze.grid.count)).search()
    return replace(search, is_sure=maze.moves_cost_alike)


def ida_star(maze: MazeGraph, watch: Watch, order: str, tie: str, heuristic: Heuristic) -> Search:
    h, exits = estimate(maze, heuristic, maze.goals), exits_in(maze, order, backwards=True)
    search = Deepening(maze, watch, exits, maze.in_units(h)).search()
    flaw = None if heuristic == "auto" else flaw_of(maze, h)
    return replace(search, estimate=h, flaw=flaw, is_sure=is_sure(maze, h, flaw, reopens=True))


def beam(
    maze: MazeGraph, watch: Watch, order: str, tie: str, heuristic: Heuristic, width: int
) -> Search:
    h, drops = estimate(maze, heuristic, maze.goals), list[tuple[int, int]]()
    frontier = partial(
        layer_by_layer, estimate=numbers(maze.in_units(h)), width=width, tie=tie, dropped=drops
    )
    search = _to_goal(maze, Front(maze, [maze.start], frontier, exits=exits_in(maze, order)), watch)
    dropped = np.full(maze.grid.count, NEVER, np.int32)
    for step, cell in drops:
        dropped[cell] = step
    return replace(search, estimate=h, goes_by="h", dropped=dropped, is_sure=False)


def exits_in(maze: MazeGraph, order: str, backwards: bool = False) -> list[Exits]:
    """A heading counts as its nearest compass point. A stack adds its favourite last."""

    def rank(headings: Array) -> Array:
        angles, nearest, place = np.angle(headings), np.full(headings.shape, np.inf), np.zeros(1)
        for index, letter in enumerate(order):
            turn = (np.pi - abs(np.pi - abs(angles - _COMPASS[letter]))).round(6)
            place, nearest = np.where(turn < nearest, index, place), np.minimum(turn, nearest)
        return np.asarray(-(place + nearest) if backwards else place + nearest)

    return maze.exits_by(rank) if order else maze.exits


def _to_goal(maze: MazeGraph, front: Front, watch: Watch) -> Search:
    return front.record(front.route_to(set(maze.goals), watch))
