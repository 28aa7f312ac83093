"""Where a route or an estimate goes wrong, found from each cell's true cost to the goal."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.graph import MazeGraph
from mazerender.trace.solvers.front import Front, numbers
from mazerender.trace.solvers.frontiers import lowest_first


class Overestimate(NamedTuple):
    cell: int
    estimate: float
    true_cost: float


def better_way(maze: MazeGraph, route: Array) -> Array | None:
    """A best way on from the cell at which the route leaves every best route."""
    front = _from_the_goals(maze)
    remaining = np.asarray(front.distance)[route]
    moves = np.array(maze.lengths)[maze.directions(route)] * maze.entry_costs[route[1:]]
    slips = np.flatnonzero(moves + remaining[1:] > remaining[:-1] * (1 + 1e-12))
    return np.array(front.way_to(int(route[slips[0]]))[::-1]) if len(slips) else None


def worst_overestimate(maze: MazeGraph, h: Array) -> Overestimate | None:
    remaining = np.asarray(_from_the_goals(maze).distance)
    cell = int((h - remaining).argmax())
    if h[cell] <= remaining[cell] * (1 + 1e-6):
        return None
    return Overestimate(cell, float(h[cell]), float(remaining[cell]))


def _from_the_goals(maze: MazeGraph) -> Front:
    frontier = partial(lowest_first, g_weight=1, estimate=numbers(np.zeros(maze.grid.count)))
    front = Front(maze, maze.goals, frontier, backward=True)
    front.route_to(())
    return front
