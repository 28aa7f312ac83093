"""Making a record of a search that ran elsewhere, from the cells that it expanded."""

from collections.abc import Sequence

import numpy as np

from mazerender.arrays import NEVER, Array, first_steps
from mazerender.maze.space import Space
from mazerender.trace.search import Search


def witnessed(space: Space, steps: Sequence[int] | Array, route: Array | None) -> Search:
    """Return the record of a search that expanded the cells in `steps`, in that order.

    Each step is taken to find all the neighbours of its cell.
    """
    order = np.array(steps, np.int32)
    first_seen, move_cost = _first_sightings(space, order)
    step_numbers = np.arange(1, len(order) + 1, dtype=np.int32)
    expanded = first_steps(space.count, order, step_numbers)
    distance = _distances(space, order, first_seen, expanded, move_cost)
    discovered = np.minimum(first_seen, expanded)  # a cell is found at the latest when taken
    discovered[space.start] = 0
    return Search(order, discovered, distance, route)


def _distances(
    space: Space, order: Array, first_seen: Array, expanded: Array, move_cost: Array
) -> Array:
    """Return each cell's g, where its parent is the cell from which it was first seen.

    `order` has the cell of each step. The other arrays are per cell: the step that first saw it,
    the step that first expanded it, and the cost of the move by which it was seen. The start, and
    any cell that was not seen before it was expanded, is its own parent with g = 0.
    """
    has_parent = first_seen < expanded
    has_parent[space.start] = False
    parent = np.arange(space.count)
    seeing_steps = first_seen[has_parent]
    parent[has_parent] = order[seeing_steps - 1]  # steps count from 1
    cost_from_parent = np.where(has_parent, move_cost, 0)
    return _summed_back(cost_from_parent, parent)


def _first_sightings(space: Space, order: Array) -> tuple[Array, Array]:
    """Return, per cell, the first step that took a neighbour of it, and the cost from there."""
    first_seen = np.full(space.count, NEVER, np.int32)
    move_cost = np.zeros(space.count)
    # The moves come in batches, with an item for each move. An origin is an index into `order`.
    for origins, ends, costs in space.moves_from(order):
        steps = (origins + 1).astype(np.int32)
        np.minimum.at(first_seen, ends, steps)
        is_first = first_seen[ends] == steps
        move_cost[ends[is_first]] = costs[is_first]
    return first_seen, move_cost


def _summed_back(costs: Array, parent: Array) -> Array:
    """Return, per cell, the sum of the costs along its chain of parents.

    `costs` has the cost from each cell's parent. A chain ends at a cell that is its own parent, at
    no cost. Each pass adds the parent's sum and then skips to the grandparent, so the length that
    is summed doubles.
    """
    while costs[parent].any():
        costs = costs + costs[parent]
        parent = parent[parent]
    return costs
