"""The textbook searches: one loop with different frontiers, and two that deepen."""

from dataclasses import replace
from functools import partial

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.maze.graph import Exits, MazeGraph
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
from mazerender.trace.solvers.heuristics import Heuristic, estimate, may_overestimate
from mazerender.trace.solvers.jump import jump_search

_COMPASS = {"R": 0, "D": np.pi / 2, "L": np.pi, "U": -np.pi / 2}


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
) -> Search:
    if jump and (bidirectional or order):
        raise InputError("jump does not combine with bidirectional or order; choose one", "algos")
    remaining = estimate(maze, heuristic, maze.goals)
    weighted = h * remaining
    unsafe = g > 0 and (heuristic != "auto" or h > g) and may_overestimate(maze, weighted, g)
    if bidirectional:
        behind = h * estimate(maze, heuristic, [maze.start])
        search = meet_by_cost(maze, watch, exits_in(maze, order), g, weighted, behind, tie)
        return replace(search, weights=(g, h), may_overestimate=unsafe)
    frontier: FrontierMaker = partial(lowest_first, g_weight=g, estimate=numbers(weighted), tie=tie)
    if g and not (h or maze.weighted or jump) and tie != "newest":
        frontier = oldest_first  # the same order, without the cost of a heap
    if jump:
        search = jump_search(maze, Front(maze, [maze.start], frontier), watch)
    else:
        search = _to_goal(maze, watch, frontier, exits_in(maze, order))
    return replace(
        search,
        estimate=remaining if h else None,
        goes_by="g" if not h else "f" if g else "h",
        weights=(g, h),
        may_overestimate=unsafe,
    )


best_first = partial(astar, g=0)
dijkstra = partial(astar, h=0)


# A queue and a stack have no ties, and take that setting only so that one list suits all solvers.


def breadth_first(
    maze: MazeGraph, watch: Watch, order: str, tie: str, bidirectional: bool
) -> Search:
    if bidirectional:
        return meet_by_moves(maze, watch, exits_in(maze, order))
    return _to_goal(maze, watch, oldest_first, exits_in(maze, order))


def depth_first(maze: MazeGraph, watch: Watch, order: str, tie: str) -> Search:
    return _to_goal(maze, watch, newest_first, exits_in(maze, order, backwards=True))


def iterative_deepening(maze: MazeGraph, watch: Watch, order: str, tie: str) -> Search:
    exits, count = one_move_each(exits_in(maze, order, backwards=True)), maze.grid.count
    return Deepening(maze, watch, exits, np.ones(count), np.zeros(count)).search()


def ida_star(maze: MazeGraph, watch: Watch, order: str, tie: str, heuristic: Heuristic) -> Search:
    h, exits = estimate(maze, heuristic, maze.goals), exits_in(maze, order, backwards=True)
    search = Deepening(maze, watch, exits, maze.entry_costs, h).search()
    return replace(
        search, estimate=h, may_overestimate=heuristic != "auto" and may_overestimate(maze, h, 1)
    )


def beam(
    maze: MazeGraph, watch: Watch, order: str, tie: str, heuristic: Heuristic, width: int
) -> Search:
    h, drops = estimate(maze, heuristic, maze.goals), list[tuple[int, int]]()
    frontier = partial(layer_by_layer, estimate=numbers(h), width=width, tie=tie, dropped=drops)
    search = _to_goal(maze, watch, frontier, exits_in(maze, order))
    dropped = np.full(maze.grid.count, NEVER, np.int32)
    for step, cell in drops:
        dropped[cell] = step
    return replace(search, estimate=h, goes_by="h", dropped=dropped)


def exits_in(maze: MazeGraph, order: str, backwards: bool = False) -> list[Exits]:
    """A heading counts as its nearest compass point. A stack adds its favourite last."""

    def rank(headings: Array) -> Array:
        angles, nearest, place = np.angle(headings), np.full(headings.shape, np.inf), np.zeros(1)
        for index, letter in enumerate(order):
            turn = (np.pi - abs(np.pi - abs(angles - _COMPASS[letter]))).round(6)
            place, nearest = np.where(turn < nearest, index, place), np.minimum(turn, nearest)
        return np.asarray(-(place + nearest) if backwards else place + nearest)

    return maze.exits_by(rank) if order else maze.exits


def _to_goal(maze: MazeGraph, watch: Watch, frontier: FrontierMaker, exits: list[Exits]) -> Search:
    front = Front(maze, [maze.start], frontier, exits=exits)
    return front.record(front.route_to(set(maze.goals), watch))
