"""The maze as a real networkx graph, in which going through a node's neighbours is a step."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mazerender.errors import InputError
from mazerender.trace.own.watched import Cell, Watched


class _Neighbours(dict[Cell, dict[str, float]]):
    __slots__ = "index", "watched"
    index: int
    watched: Watched

    def __iter__(self) -> Iterator[Cell]:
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
    graph._adj = _adjacency(watched, backward=False)
    if maze.costs is not None:
        graph._pred = _adjacency(watched, backward=True)
    return graph


def _adjacency(watched: Watched, backward: bool) -> dict[Cell, _Neighbours]:
    maze, table = watched.maze, {}
    exits, costs = maze.exits, maze.entry_costs.tolist()
    points = maze.grid.points(np.arange(maze.grid.count))
    for index in np.flatnonzero(maze.floor).tolist():
        table[points[index]] = around = _Neighbours()
        around.index, around.watched = index, watched
        for offset, length in exits[index]:
            cost = costs[index if backward else index + offset]
            around[points[index + offset]] = {"weight": length * cost}
    return table
