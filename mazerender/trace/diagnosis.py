"""Where a route or an estimate goes wrong, found from each cell's true cost to the goal."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.graph import MazeGraph
from mazerender.trace.search import Flaw
from mazerender.trace.solvers.front import Front, numbers
from mazerender.trace.solvers.frontiers import lowest_first

_TOLERANCE = 1 + 1e-6  # for the rounding in a user's own sums


class Overestimate(NamedTuple):
    cell: int
    estimate: float
    true_cost: float


class Drop(NamedTuple):
    """A move along which the estimate falls by more than the move costs."""

    cell: int
    to: int
    drop: float
    cost: float


def better_way(maze: MazeGraph, route: Array) -> Array | None:
    """A best way on from the cell at which the route leaves every best route."""
    front = _from_the_goals(maze)
    front.route_to(())
    remaining = np.asarray(front.distance)[route]
    moves = np.array(maze.lengths)[maze.directions(route)] * maze.unit_costs[route[1:]]
    slips = np.flatnonzero(moves + remaining[1:] > remaining[:-1] * (1 + 1e-12))
    return np.array(front.way_to(int(route[slips[0]]))[::-1]) if len(slips) else None


def overestimates(maze: MazeGraph, h: Array) -> Iterator[Overestimate]:
    """The cells at which h is too high, from the goals outwards. The first comes quickly."""
    front, estimates = _from_the_goals(maze), numbers(maze.in_units(h))
    for cell in front.expansions():
        if estimates[cell] > front.distance[cell] * _TOLERANCE:
            yield Overestimate(cell, float(h[cell]), front.distance[cell] / maze.cost_scale)


def worst_overestimate(maze: MazeGraph, h: Array) -> Overestimate | None:
    def excess(found: Overestimate) -> tuple[float, int]:
        return found.estimate - found.true_cost, -found.cell

    return max(overestimates(maze, h), key=excess, default=None)


def steepest_drop(maze: MazeGraph, h: Array) -> Drop | None:
    """None if h is consistent."""
    found = []
    for way, length in enumerate(maze.lengths):
        cells = np.flatnonzero(maze.moves >> way & 1)
        others = maze.targets[cells, way]
        drops, costs = h[cells] - h[others], length * maze.entry_costs[others]
        if (drops > costs * _TOLERANCE).any():
            i = (drops - costs * _TOLERANCE).argmax()
            found.append(Drop(int(cells[i]), int(others[i]), float(drops[i]), float(costs[i])))
    return max(found, key=lambda move: move.drop - move.cost, default=None)


def flaw_of(maze: MazeGraph, h: Array) -> Flaw | None:
    """Only an h that is too high somewhere overestimates. A consistent one is so only at a goal."""
    if maze.in_units(h[list(maze.goals)]).max() > 0:
        return "overestimates"
    if steepest_drop(maze, h) is None:
        return None
    return "overestimates" if next(overestimates(maze, h), None) else "inconsistent"


def is_sure(maze: MazeGraph, h: Array, flaw: Flaw | None, reopens: bool) -> bool:
    """Whether a search by g + h is bound to find the lowest cost."""
    at_goals = maze.in_units(h[list(maze.goals)])
    if flaw == "inconsistent":
        return reopens and not at_goals.any()
    # Adding one number to every h changes no order, though it makes h too high or negative.
    is_consistent = flaw is None or steepest_drop(maze, h) is None
    return is_consistent and len(set(at_goals.tolist())) == 1


def _from_the_goals(maze: MazeGraph) -> Front:
    frontier = partial(lowest_first, g_weight=1, estimate=numbers(np.zeros(maze.grid.count)))
    return Front(maze, maze.goals, frontier, backward=True)
