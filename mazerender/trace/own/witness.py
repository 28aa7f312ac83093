"""Checking a search that ran elsewhere, and making a record of it."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from mazerender import limits
from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.space import Space
from mazerender.trace.search import Search


def step_limit(space: Space) -> int:
    """Return the most steps that a user's solver may take in this space."""
    return limits.OWN_STEPS + limits.OWN_STEPS_PER_CELL * space.floor_count


def checked_route(space: Space, path: Any, who: str, may_omit_start: bool = False) -> Array | None:
    """Return the cells of a path from the start to a goal, or None for None or an empty path.

    Raise an InputError that names `who`, the solver, if the path is no list of places, makes an
    impossible move, or has the wrong ends.
    """
    if path is None:
        return None
    if isinstance(path, str | dict | set) or not isinstance(path, Iterable):
        raise InputError(f"{who} gave {path!r:.60}; give a list of cells, or None for no route")
    try:
        route = np.array([space.cell_at(place) for place in path], np.int32)
    except InputError as error:
        raise InputError(f"the route of {who}: {error}") from None
    if may_omit_start:
        route = _with_start(space, route)
    if len(route) == 0:
        return None
    _check_start(space, route, who)
    _check_moves(space, route, who)
    _check_end(space, route, who)
    return route


def _with_start(space: Space, route: Array) -> Array:
    """Return the route with the start put in front, if it seems to have left only that out."""
    if space.start in route:
        return route
    whole = np.append(np.int32(space.start), route)
    begins_beside_start = space.allows(whole[:2]).any()
    # Where the start is itself a goal, leaving it out leaves an empty route.
    if begins_beside_start or space.start in space.goals:
        return whole
    return route


def _check_end(space: Space, route: Array, who: str) -> None:
    if route[-1] not in space.goals:
        last, goal = space.places([route[-1], space.goals[0]])
        raise InputError(f"the route of {who} ends at {last}, not at the goal {goal}; go on to it")


def _check_start(space: Space, route: Array, who: str) -> None:
    if route[0] != space.start:
        first, start = space.places([route[0], space.start])
        hint = "reverse it" if route[-1] == space.start else "begin with the start"
        raise InputError(f"the route of {who} begins at {first}, not at the start {start}; {hint}")


def _check_moves(space: Space, route: Array, who: str) -> None:
    """Raise an error that names the route's first impossible move, if it has one."""
    allowed = space.allows(route)
    if allowed.all():
        return
    move = int(allowed.argmin())  # the first that is not allowed
    here, there = route[move : move + 2]
    is_walled_off = isinstance(space, GridMaze) and there in space.grid.neighbours[here]
    fault = "goes through a wall" if is_walled_off else "is not one move"
    if space.subject == "graph":
        fault = "follows no edge"
    if space.subject == "streets":
        is_wrong_way = space.allows(np.array([there, here]))[0]
        fault = "goes the wrong way on a one-way street" if is_wrong_way else "follows no street"
    raise InputError(
        f"move {move + 1} of {who}, from {space.place(here)} to {space.place(there)}, {fault}; "
        "follow the neighbours"
    )


def witnessed(
    space: Space, steps: Sequence[int], route: Array | None, discovered: Array | None = None
) -> Search:
    """Return the record of a search that expanded the cells in `steps`, in that order.

    `discovered` gives the step at which each cell was found. Without it, each step is taken to find
    all the neighbours of its cell.
    """
    order = np.array(steps, np.int32)
    first_seen, move_cost = _first_sightings(space, order)
    # A search that stops on taking the goal never asks for its neighbours, but has taken it.
    if route is not None and route[-1] not in order:
        order = np.append(order, route[-1:])
    expanded = np.full(space.count, NEVER, np.int32)  # per cell, the first step that took it
    step_numbers = np.arange(1, len(order) + 1, dtype=np.int32)
    # Each cell keeps its lowest step: the order [2, 0, 2] gives [2, NEVER, 1].
    np.minimum.at(expanded, order, step_numbers)
    distance = _distances(space, order, first_seen, expanded, move_cost)
    if discovered is None:
        discovered = first_seen
    discovered = np.minimum(discovered, expanded)  # a cell is found at the latest when taken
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
