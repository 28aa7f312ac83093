"""The maze as a real networkx graph, in which going through a node's neighbours is a step."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np

from mazerender.errors import InputError
from mazerender.spec.values import Point
from mazerender.trace.own.watched import Watched


class _Neighbours(dict[Point, dict[str, float]]):
    __slots__ = "index", "watched"
    index: int
    watched: Watched

    def __iter__(self) -> Iterator[Point]:
        self.watched.step(self.index)
        return dict.__iter__(self)

    def items(self) -> Any:
        self.watched.step(self.index)
        return dict.items(self)


def network(watched: Watched) -> Any:
    """Directed only on terrain, where the way back has another cost."""
    try:
        import networkx
    except ImportError:
        raise InputError("this solver takes a networkx graph; pip install networkx") from None
    maze = watched.maze
    graph = networkx.Graph() if maze.costs is None else networkx.DiGraph()
    # Filled as networkx fills its own views, since adding edges one by one takes far longer.
    graph._node = {cell: {} for cell in watched.cells}
    onward = _empty_neighbours(watched)
    backward = onward if maze.costs is None else _empty_neighbours(watched)
    points, costs = maze.grid.points(np.arange(maze.grid.count)), maze.entry_costs.tolist()
    for index, exits in enumerate(maze.exits):
        for offset, length in exits:
            # Both ends of an edge share its data. Each lists its neighbours in the maze's order.
            here, there = points[index], points[index + offset]
            data = onward[index + offset].get(here) if backward is onward else None
            onward[index][there] = data = data or {"weight": length * costs[index + offset]}
            if backward is not onward:
                backward[index + offset][here] = data
    floor = maze.floor.tolist()
    graph._adj = dict(compress(zip(points, onward, strict=True), floor))
    if maze.costs is not None:
        graph._pred = dict(compress(zip(points, backward, strict=True), floor))
    return graph


def _empty_neighbours(watched: Watched) -> list[_Neighbours]:
    table = [_Neighbours() for _ in range(watched.maze.grid.count)]
    for index, around in enumerate(table):
        around.index, around.watched = index, watched
    return table
