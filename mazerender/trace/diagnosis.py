"""Where a route or an estimate goes wrong, found from each cell's true cost to the goal."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.space import ExitTable, Measure, Space, numbers
from mazerender.trace.search import Flaw, Search
from mazerender.trace.solvers.front import Front, cheapest_first, way_to

# A value counts as too high only if it passes its limit times one of these factors.
_ROUNDING_FACTOR = 1 + 1e-6  # allows for the rounding in a user's own sums
_SUM_ROUNDING_FACTOR = 1 + 1e-12  # allows for the rounding in a search's sums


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
        self._finished_search: Search | None = None  # runs from the goals, and counts in units

    def is_exceeded_by(self, h: Array) -> bool:
        """Return whether h, an estimate for each cell, is above the true cost at any cell.

        Unless the true costs are known already, it searches for them from the goals. It stops at
        the first such cell, which is usually near a goal, and keeps the search only if that
        finishes.
        """
        if self._finished_search is not None:
            return self.worst_overestimate(h) is not None
        front = self._backward_front()
        estimates = numbers(self.space.in_units(h))
        for cell in front.expansions():
            if estimates[cell] > front.distance[cell] * _ROUNDING_FACTOR:
                return True
        self._finished_search = front.record(None)
        return False

    def costs(self) -> Array:
        """Return each cell's true cost, which is infinite if no way leads from it to a goal."""
        return self._full_search().distance / self.space.cost_scale

    def overestimates(self, h: Array) -> list[Overestimate]:
        """Return every cell where h exceeds the true cost."""
        cells, true_costs = self._exceeded_costs(h)
        return list(map(Overestimate, cells.tolist(), h[cells].tolist(), true_costs.tolist()))

    def worst_overestimate(self, h: Array) -> Overestimate | None:
        """Return the cell where h exceeds the true cost by the most, or None if it never does."""
        cells, true_costs = self._exceeded_costs(h)
        if len(cells) == 0:
            return None
        worst = (h[cells] - true_costs).argmax()
        cell = int(cells[worst])
        return Overestimate(cell, float(h[cell]), float(true_costs[worst]))

    def _exceeded_costs(self, h: Array) -> tuple[Array, Array]:
        """Return the cells where h exceeds the true cost, and their true costs."""
        # A search counts `cost_scale` units for a cost of 1.
        true_units = self._full_search().distance  # per cell
        cells = np.flatnonzero(self.space.in_units(h) > true_units * _ROUNDING_FACTOR)
        return cells, true_units[cells] / self.space.cost_scale

    def better_way(self, route: Array) -> Array | None:
        """Return a cheapest way to a goal, starting at the route's first wrong turn, or None.

        A move is a wrong turn if its cost, plus the lowest cost from where it ends, is more than
        the lowest cost from where it begins.
        """
        search = self._full_search()
        assert search.parent is not None
        cost_to_goal = numbers(search.distance)
        exits = self.space.exits()
        for here, there in pairwise(route.tolist()):
            cost_by_offset = dict(exits[here])
            cost_by_this_move = cost_by_offset[there - here] + cost_to_goal[there]
            if cost_by_this_move > cost_to_goal[here] * _SUM_ROUNDING_FACTOR:
                from_goal = way_to(here, search.parent.data)
                return np.array(from_goal[::-1])
        return None

    def _full_search(self) -> Search:
        """Return the search from the goals to every cell, and run it the first time."""
        if self._finished_search is None:
            front = self._backward_front()
            front.route_to(goals=())  # with no goal to stop at, it takes every cell
            self._finished_search = front.record(None)
        return self._finished_search

    def _backward_front(self) -> Front:
        return _dijkstra(self.space, self.space.exits_in_reverse(), self.space.goals)


def lowest_length(space: Space, measure: Measure) -> float | None:
    """Return the lowest cost or the fewest moves from the start to a goal; None for no route."""
    front = _dijkstra(space, space.exits(measure=measure), [space.start])
    route = front.route_to(space.goals)
    return None if route is None else front.distance[route[-1]]


def _dijkstra(space: Space, exits: ExitTable, sources: Iterable[int]) -> Front:
    """Return Dijkstra's search along these exits, before its first step."""
    return cheapest_first(space, exits, sources, h=np.zeros(space.count))


def steepest_drop(space: Space, h: Array) -> Drop | None:
    """Return the move on which h falls furthest beyond the move's cost.

    Return None if there is no such move, which means that h is consistent.
    """
    worst_of_batches = []
    for starts, ends, drops, costs in _steep_moves(space, h):
        if len(starts) > 0:
            i = (drops - costs).argmax()
            worst_of_batches.append(
                Drop(int(starts[i]), int(ends[i]), float(drops[i]), float(costs[i]))
            )
    return max(worst_of_batches, key=lambda move: move.drop - move.cost, default=None)


def steep_drops(space: Space, h: Array) -> list[Drop]:
    """Return every move on which h falls by more than the move costs."""
    drops: list[Drop] = []
    for columns in _steep_moves(space, h):
        drops += map(Drop, *(column.tolist() for column in columns))
    return drops


def _steep_moves(space: Space, h: Array) -> Iterator[tuple[Array, Array, Array, Array]]:
    """Yield the moves on which h falls too fast in a few batches: starts, ends, drops and costs."""
    for starts, ends, costs in space.moves_from(np.arange(space.count)):
        drops = h[starts] - h[ends]
        is_steep = drops > costs * _ROUNDING_FACTOR
        yield starts[is_steep], ends[is_steep], drops[is_steep], costs[is_steep]


def flaw_of(truth: CostsToGoal, h: Array) -> Flaw | None:
    """Return what is wrong with the estimate h, or None if nothing is.

    It "overestimates" if it is above the true cost anywhere. Otherwise it is "inconsistent" if it
    falls along some move by more than that move costs. The dearest check, a search, comes last.
    """
    if _at_goals(truth.space, h).max() > 0:  # the true cost at a goal is 0
        return "overestimates"
    # A consistent h that is not too high at the goals is too high nowhere.
    if steepest_drop(truth.space, h) is None:
        return None
    return "overestimates" if truth.is_exceeded_by(h) else "inconsistent"


def is_sure(space: Space, h: Array, flaw: Flaw | None, reopens: bool) -> bool:
    """Return whether A* with the estimate h is bound to find a route of the lowest cost.

    `flaw` is what is wrong with h. `reopens` says whether the search may take a cell again.
    """
    h_at_goals = _at_goals(space, h)
    if flaw == "inconsistent":
        # This h is never too high. That is enough if the search can correct a cell it has taken.
        is_zero_at_goals = not h_at_goals.any()
        return reopens and is_zero_at_goals
    # A consistent h may be too high, as long as it is too high by the same amount at every goal:
    # adding one number to every h does not change the order in which cells are taken.
    is_consistent = flaw is None or steepest_drop(space, h) is None
    is_equal_at_goals = len(set(h_at_goals.tolist())) == 1
    return is_consistent and is_equal_at_goals


def _at_goals(space: Space, h: Array) -> Array:
    """Return the value of h at each goal, in the units that a search counts in."""
    return space.in_units(h[list(space.goals)])


def is_only_route(space: Space, route: Array) -> bool:
    """Return whether no other way leads from the start to a goal without entering a cell twice.

    Another way would leave the route somewhere, and reach a later cell of it or another goal.
    """
    cells = route.tolist()
    exits = space.exits()
    route_and_goals = {*cells, *space.goals}
    seen = bytearray(space.count)  # a cell that led nowhere once need not be tried again
    for here, following in pairwise(cells):
        seen[here] = True
        # Search depth first from every neighbour but the next cell of the route.
        stack = [here + offset for offset, _ in exits[here] if here + offset != following]
        while stack:
            cell = stack.pop()
            if seen[cell]:
                continue
            if cell in route_and_goals:
                return False
            seen[cell] = True
            for offset, _ in exits[cell]:
                if not seen[cell + offset]:
                    stack.append(cell + offset)
    return True
