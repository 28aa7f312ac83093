"""The five textbook searches: one loop, with different frontiers."""

import cmath
from dataclasses import replace
from functools import partial

from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.trace.search import Search
from mazerender.trace.solvers.bidirectional import meet_by_cost, meet_by_moves
from mazerender.trace.solvers.front import Front, Tick, numbers
from mazerender.trace.solvers.frontiers import lowest_first, newest_first, oldest_first
from mazerender.trace.solvers.heuristics import estimate, may_overestimate
from mazerender.trace.solvers.jump import jump_search

_COMPASS = {"R": 1, "D": 1j, "L": -1, "U": -1j}


def astar(
    maze: MazeGraph,
    tick: Tick | None,
    g: float = 1,
    h: float = 1,
    heuristic: str = "auto",
    bidirectional: bool = False,
    jump: bool = False,
) -> Search:
    if jump and bidirectional:
        raise InputError("jump and bidirectional do not combine; choose one", "algos")
    remaining = estimate(maze, heuristic, maze.goals)
    weighted = h * remaining
    unsafe = g > 0 and (heuristic != "auto" or h > g) and may_overestimate(maze, weighted, g)
    if bidirectional:
        behind = h * estimate(maze, heuristic, [maze.start])
        search = meet_by_cost(maze, tick, g, weighted, behind)
        return replace(search, weights=(g, h), may_overestimate=unsafe)
    front = Front(maze, [maze.start], partial(lowest_first, g_weight=g, estimate=numbers(weighted)))
    search = jump_search(maze, front, tick) if jump else _to_goal(maze, front, tick)
    return replace(
        search,
        estimate=remaining if h else None,
        goes_by="g" if not h else "f" if g else "h",
        weights=(g, h),
        may_overestimate=unsafe,
    )


def best_first(maze: MazeGraph, tick: Tick | None, heuristic: str, bidirectional: bool) -> Search:
    return astar(maze, tick, g=0, heuristic=heuristic, bidirectional=bidirectional)


def dijkstra(maze: MazeGraph, tick: Tick | None, bidirectional: bool) -> Search:
    return astar(maze, tick, h=0, bidirectional=bidirectional)


def breadth_first(maze: MazeGraph, tick: Tick | None, bidirectional: bool) -> Search:
    if bidirectional:
        return meet_by_moves(maze, tick)
    return _to_goal(maze, Front(maze, [maze.start], oldest_first), tick)


def depth_first(maze: MazeGraph, tick: Tick | None, order: str) -> Search:
    def rank(heading: complex) -> float:
        """A heading counts as its nearest compass point; the favourite is added last."""
        turns = [round(abs(cmath.phase(heading / _COMPASS[letter])), 6) for letter in order]
        return -(turns.index(min(turns)) + min(turns))

    front = Front(maze, [maze.start], newest_first)
    front.exits = maze.exits_by(rank)
    return _to_goal(maze, front, tick)


def _to_goal(maze: MazeGraph, front: Front, tick: Tick | None) -> Search:
    return front.record(front.route_to(set(maze.goals), tick))
