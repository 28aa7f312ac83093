"""Checking a search that ran elsewhere, and making a record of it."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from mazerender import limits
from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.maze.space import Space
from mazerender.trace.search import Search


def step_limit(space: Space) -> int:
    return limits.OWN_STEPS + limits.OWN_STEPS_PER_CELL * space.floor_count


def checked_route(space: Space, path: Any, who: str, may_omit_start: bool = False) -> Array | None:
    """Return the cells of a path from the start to a goal. None or an empty path is no route."""
    if path is None:
        return None
    if isinstance(path, str | dict | set) or not isinstance(path, Iterable):
        raise InputError(f"{who} gave {path!r:.60}; give a list of cells, or None for no route")
    try:
        route = np.array([space.cell_at(place) for place in path], np.int32)
    except InputError as error:
        raise InputError(f"the route of {who}: {error}") from None
    if may_omit_start and space.start not in route:
        whole = np.append(np.int32(space.start), route)
        if space.allows(whole[:2]).any() or space.start in space.goals:
            route = whole
    if not len(route):
        return None
    _check_start(space, route, who)
    _check_moves(space, route, who)
    if route[-1] not in space.goals:
        last, goal = space.places([route[-1], space.goals[0]])
        raise InputError(f"the route of {who} ends at {last}, not at the goal {goal}; go on to it")
    return route


def _check_start(space: Space, route: Array, who: str) -> None:
    if route[0] != space.start:
        first, start = space.places([route[0], space.start])
        hint = "reverse it" if route[-1] == space.start else "begin with the start"
        raise InputError(f"the route of {who} begins at {first}, not at the start {start}; {hint}")


def _check_moves(space: Space, route: Array, who: str) -> None:
    allowed = space.allows(route)
    if allowed.all():
        return
    move = int(allowed.argmin())
    here, there = route[move : move + 2]
    is_walled_off = isinstance(space, MazeGraph) and there in space.grid.neighbours[here]
    fault = "goes through a wall" if is_walled_off else "is not one move"
    raise InputError(
        f"move {move + 1} of {who}, from {space.place(here)} to {space.place(there)}, {fault}; "
        "follow the neighbours"
    )


def witnessed(
    space: Space, steps: Sequence[int], route: Array | None, discovered: Array | None = None
) -> Search:
    """Make a record of these steps. Without `discovered`, each discovers all of its neighbours."""
    order = np.array(steps, np.int32)
    first_seen, move_cost = _first_sightings(space, order)
    # A search that stops on taking the goal never asks for its neighbours, but has taken it.
    if route is not None and route[-1] not in order:
        order = np.append(order, route[-1:])
    expanded = np.full(space.count, NEVER, np.int32)
    np.minimum.at(expanded, order, np.arange(1, len(order) + 1, dtype=np.int32))

    # A cell's distance runs through the cell that first saw it, if that came before its own step.
    has_finder = first_seen < expanded
    has_finder[space.start] = False
    finder = np.arange(space.count)
    finder[has_finder] = order[first_seen[has_finder] - 1]
    distance = _summed_back(np.where(has_finder, move_cost, 0), finder)

    discovered = np.minimum(first_seen if discovered is None else discovered, expanded)
    discovered[space.start] = 0
    return Search(order, discovered, distance, route)


def _first_sightings(space: Space, order: Array) -> tuple[Array, Array]:
    """Return, per cell, the first step that took a neighbour of it, and the cost from there."""
    first_seen = np.full(space.count, NEVER, np.int32)
    move_cost = np.zeros(space.count)
    for origins, ends, costs in space.moves_from(order):
        steps = (origins + 1).astype(np.int32)
        np.minimum.at(first_seen, ends, steps)
        is_first = first_seen[ends] == steps
        move_cost[ends[is_first]] = costs[is_first]
    return first_seen, move_cost


def _summed_back(costs: Array, parent: Array) -> Array:
    """Return the sum of the costs from each cell back to one that is its own parent, at no cost.

    Each pass adds the parent's sum and then skips to the grandparent, so the reach doubles.
    """
    while costs[parent].any():
        costs = costs + costs[parent]
        parent = parent[parent]
    return costs
