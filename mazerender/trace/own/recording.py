"""A search that a program in any language wrote down, one JSON event a line."""

import json
from pathlib import Path

import numpy as np

from mazerender import inputs, limits
from mazerender.arrays import NEVER
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.trace.own.witness import cell_at, checked_route, step_limit, witnessed
from mazerender.trace.search import Search

_EVENTS = '{"expand": [x, y]}, {"discover": [x, y]} or {"path": [[x, y], ...]}'


def recorded_search(path: Path, maze: MazeGraph) -> Search:
    order: list[int] = []
    discovered, route, ended = np.full(maze.grid.count, NEVER, np.int32), None, False
    for number, line in enumerate(inputs.read_text(path).splitlines(), 1):
        if not line.strip():
            continue
        try:
            if ended:
                raise InputError("the path has ended the search; keep one search in a file")
            match json.loads(line):
                case {"expand": point}:
                    order.append(cell_at(maze, point))
                    limits.check(len(order), step_limit(maze), "steps", "record a shorter search")
                case {"discover": point}:
                    cell = cell_at(maze, point)
                    discovered[cell] = min(discovered[cell], len(order))
                case {"path": cells}:
                    route, ended = checked_route(maze, cells, path.name), True
                case _:
                    raise InputError(f"expected {_EVENTS}")
        except (ValueError, RecursionError) as error:
            reason = error if isinstance(error, InputError) else f"not JSON; expected {_EVENTS}"
            raise InputError(f"{path} line {number}: {reason}") from None
    if not (order or ended):
        raise InputError(f"{path} has no steps; write one event a line: {_EVENTS}")
    return witnessed(maze, order, route, discovered if (discovered != NEVER).any() else None)
