"""Checking a search that ran elsewhere, and making a record of it."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from mazerender import limits
from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, flags
from mazerender.trace.search import Search


def step_limit(maze: MazeGraph) -> int:
    return limits.OWN_STEPS + limits.OWN_STEPS_PER_CELL * maze.floor_count


def whole_pair(point: Any) -> tuple[int, int]:
    try:
        x, y = map(operator.index, point)
    except (TypeError, ValueError):
        raise InputError(f"{point!r:.60} is not a cell; give two whole numbers") from None
    return x, y


def cell_at(maze: MazeGraph, point: Any) -> int:
    x, y = whole_pair(point)
    cell = maze.grid.cell(x, y)
    if cell is None or not maze.floor[cell]:
        where = "outside the maze" if cell is None else "a wall"
        raise InputError(f"({x}, {y}) is {where}; x is the column and y the row, from 0")
    return cell


def checked_route(
    maze: MazeGraph, path: Any, who: str, may_omit_start: bool = False
) -> Array | None:
    """The cells of a path from the start to a goal. None or an empty path means no route."""
    if path is not None and (isinstance(path, str | dict | set) or not isinstance(path, Iterable)):
        raise InputError(f"{who} gave {path!r:.60}; give a list of cells, or None for no route")
    try:
        route = np.array(
            [cell_at(maze, point) for point in (() if path is None else path)], np.int32
        )
    except InputError as error:
        raise InputError(f"the route of {who}: {error}") from None
    if may_omit_start and path is not None and maze.start not in route:
        whole = np.append(np.int32(maze.start), route)
        if (maze.directions(whole[:2]) >= 0).any() or maze.start in maze.goals:
            route = whole
    if not len(route):
        return None
    start, goal, first, last = maze.grid.points([maze.start, maze.goals[0], route[0], route[-1]])
    if route[0] != maze.start:
        hint = "reverse it" if route[-1] == maze.start else "begin with the start"
        raise InputError(f"the route of {who} begins at {first}, not at the start {start}; {hint}")
    if len(illegal := np.flatnonzero(maze.directions(route) < 0)):
        move = int(illegal[0])
        here, there = maze.grid.points(route[move : move + 2])
        fault = (
            "goes through a wall"
            if route[move + 1] in maze.grid.neighbours[route[move]]
            else "is not one move"
        )
        raise InputError(
            f"move {move + 1} of {who}, from {here} to {there}, {fault}; follow the neighbours"
        )
    if route[-1] not in maze.goals:
        raise InputError(f"the route of {who} ends at {last}, not at the goal {goal}; go on to it")
    return route


def witnessed(
    maze: MazeGraph, steps: Sequence[int], route: Array | None, discovered: Array | None = None
) -> Search:
    """Without `discovered`, a step discovers every neighbour of its cell."""
    order, count = np.array(steps, np.int32), maze.grid.count
    turns, ways = np.nonzero(flags(maze.moves[order], len(maze.lengths)))
    seen = maze.targets[order[turns], ways]
    first_seen, finder = np.full(count, NEVER, np.int32), np.full(count, maze.start, np.int32)
    first_seen[seen[::-1]], finder[seen[::-1]] = turns[::-1] + 1, order[turns[::-1]]
    discovered = first_seen if discovered is None else discovered
    discovered[maze.start] = 0
    # A search that stops on taking the goal never asks for its neighbours, but has taken it.
    if route is not None and route[-1] not in order:
        order = np.append(order, route[-1:])
    expanded = np.full(count, NEVER, np.int32)
    np.minimum.at(expanded, order, np.arange(1, len(order) + 1, dtype=np.int32))

    # A cell's distance runs through the cells that first saw it. Jumps double until all are summed.
    rooted = first_seen >= expanded
    rooted[maze.start] = True
    back = np.where(rooted, np.arange(count), finder)
    distance = np.where(rooted | (first_seen == NEVER), 0, maze.entry_costs)
    while (further := distance[back]).any():
        distance, back = distance + further, back[back]
    return Search(order, np.minimum(discovered, expanded), distance, route)
