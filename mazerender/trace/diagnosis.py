"""Where a route or an estimate goes wrong, found from each cell's true cost to the goal."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.space import Space, numbers
from mazerender.trace.search import Flaw, Search
from mazerender.trace.solvers.front import Front, way_to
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


class CostsToGoal:
    """Every cell's true cost to the nearest goal. The search for them is run once, when needed."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self._whole: Search | None = None  # from the goals, in units

    def is_exceeded_by(self, h: Array) -> bool:
        """Return whether h is too high anywhere. Most such are so near a goal, and show quickly."""
        if self._whole is not None:
            return self.worst_overestimate(h) is not None
        front = self._front()
        estimates = numbers(self.space.in_units(h))
        for cell in front.expansions():
            if estimates[cell] > front.distance[cell] * _TOLERANCE:
                return True
        self._whole = front.record(None)
        return False

    def worst_overestimate(self, h: Array) -> Overestimate | None:
        in_units = self._search().distance
        too_high = np.flatnonzero(self.space.in_units(h) > in_units * _TOLERANCE)
        if not len(too_high):
            return None
        true_costs = in_units[too_high] / self.space.cost_scale
        worst = (h[too_high] - true_costs).argmax()
        cell = int(too_high[worst])
        return Overestimate(cell, float(h[cell]), float(true_costs[worst]))

    def better_way(self, route: Array) -> Array | None:
        """Return a best way on from the cell at which the route leaves every best route."""
        search = self._search()
        assert search.parent is not None
        remaining = numbers(search.distance)
        exits = self.space.exits()
        for here, there in pairwise(route.tolist()):
            cost = dict(exits[here])[there - here]
            if cost + remaining[there] > remaining[here] * (1 + 1e-12):
                return np.array(way_to(here, search.parent.data)[::-1])
        return None

    def _search(self) -> Search:
        if self._whole is None:
            front = self._front()
            front.route_to(goals=())  # with no goal to stop at, it takes every cell
            self._whole = front.record(None)
        return self._whole

    def _front(self) -> Front:
        space = self.space
        frontier = partial(lowest_first, g_weight=1, estimate=numbers(np.zeros(space.count)))
        return Front(space, space.exits_in_reverse(), space.goals, frontier)


def steepest_drop(space: Space, h: Array) -> Drop | None:
    """Return the move on which h is most inconsistent, or None if h is consistent."""
    found = []
    for starts, ends, costs in space.moves_from(np.arange(space.count)):
        drops = h[starts] - h[ends]
        excess = drops - costs * _TOLERANCE
        if (excess > 0).any():
            i = excess.argmax()
            found.append(Drop(int(starts[i]), int(ends[i]), float(drops[i]), float(costs[i])))
    return max(found, key=lambda move: move.drop - move.cost, default=None)


def flaw_of(truth: CostsToGoal, h: Array) -> Flaw | None:
    if _at_goals(truth.space, h).max() > 0:
        return "overestimates"
    # A consistent h that is not too high at the goals is too high nowhere.
    if steepest_drop(truth.space, h) is None:
        return None
    return "overestimates" if truth.is_exceeded_by(h) else "inconsistent"


def is_sure(space: Space, h: Array, flaw: Flaw | None, reopens: bool) -> bool:
    """Return whether a search by g + h is bound to find the lowest cost."""
    at_goals = _at_goals(space, h)
    if flaw == "inconsistent":
        return reopens and not at_goals.any()
    # Adding one number to every h changes no order, though it makes h too high or negative.
    is_consistent = flaw is None or steepest_drop(space, h) is None
    return is_consistent and len(set(at_goals.tolist())) == 1


def _at_goals(space: Space, h: Array) -> Array:
    return space.in_units(h[list(space.goals)])


def is_only_route(space: Space, route: Array) -> bool:
    """Return whether no other way leads from the start to a goal without entering a cell twice.

    Another way would leave the route somewhere, and reach a later cell of it or another goal.
    """
    cells = route.tolist()
    exits = space.exits()
    ahead = {*cells, *space.goals}
    seen = bytearray(space.count)  # a cell that led nowhere once need not be tried again
    for here, following in pairwise(cells):
        seen[here] = True
        side_ways = [here + offset for offset, _ in exits[here] if here + offset != following]
        while side_ways:
            cell = side_ways.pop()
            if seen[cell]:
                continue
            if cell in ahead:
                return False
            seen[cell] = True
            for offset, _ in exits[cell]:
                if not seen[cell + offset]:
                    side_ways.append(cell + offset)
    return True
