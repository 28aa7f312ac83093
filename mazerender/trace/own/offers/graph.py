"""The maze as a graph. Its kinds differ in what `graph[cell]` holds."""

from collections.abc import Iterator, Mapping
from typing import Any

from mazerender.errors import InputError
from mazerender.trace.own.offers.watched import Watched


class Graph(Mapping[Any, Any]):
    """`graph[cell]` maps each neighbour to the cost of the move."""

    def __init__(self, watched: Watched) -> None:
        self._watched = watched

    def neighbors(self, cell: Any) -> list[Any]:
        """Return the cells one move away. Each call is one step of the film."""
        return list(self._watched.expand(cell))

    def get_neighbors(self, cell: Any) -> Any:
        return self[cell]

    neighbours = neighbors

    def cost(self, a: Any, b: Any) -> float:
        """Return the cost of the move from `a` to its neighbour `b`."""
        return self._watched.cost(a, b)

    def heuristic(self, cell: Any, goal: object = None) -> float:
        """Return an estimate of the cost from `cell` to the goal that is never too high."""
        return self._watched.estimate(cell)

    @property
    def edges(self) -> "Graph":
        """This stands for the table of neighbours in a solver's own class of graph."""
        return self

    adj = adj_list = adjacency_list = graph = nodes = vertices = edges

    def copy(self) -> "Graph":
        return self  # it cannot be changed

    def __getitem__(self, cell: Any) -> Any:
        return _Neighbours(self._watched, cell)

    def __contains__(self, cell: object) -> bool:
        return self._watched.has(cell)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._watched.places)

    def __len__(self) -> int:
        return self._watched.space.floor_count


class NeighbourLists(Graph):
    def __getitem__(self, cell: Any) -> Any:
        return list(self._watched.expand(cell))


class NeighbourAndCost(Graph):
    def __getitem__(self, cell: Any) -> Any:
        return list(self._watched.expand(cell).items())


class CostAndNeighbour(Graph):
    def __getitem__(self, cell: Any) -> Any:
        return [(cost, other) for other, cost in self._watched.expand(cell).items()]


class AdjacencyMatrix:
    """`graph[u][v]` is the cost of the move, or 0 for none. Turning to another row is a step."""

    def __init__(self, watched: Watched) -> None:
        self._watched = watched
        self._node = -1
        self._row: list[float] = []

    def __len__(self) -> int:
        return self._watched.space.floor_count

    def __getitem__(self, node: int) -> list[float]:
        if node != self._node:
            if node >= len(self):
                raise IndexError(node)
            self._node, self._row = node, [0] * len(self)
            for other, cost in self._watched.expand(node).items():
                self._row[other] = cost
        return self._row


class _Neighbours(Mapping[Any, float]):
    """One cell's neighbours. Looping over them is a step, and looking up one cost is not."""

    __slots__ = "_cell", "_watched"

    def __init__(self, watched: Watched, cell: Any) -> None:
        self._watched = watched
        self._cell = cell

    def __iter__(self) -> Iterator[Any]:
        return iter(self._watched.expand(self._cell))

    def __reversed__(self) -> Iterator[Any]:
        return reversed(self._watched.expand(self._cell).keys())

    def __sub__(self, others: set[Any]) -> set[Any]:
        return set(self) - others

    def items(self) -> Any:
        return self._watched.expand(self._cell).items()

    def __getitem__(self, other: Any) -> float:
        try:
            return self._watched.cost(self._cell, other)
        except InputError:
            raise KeyError(other) from None

    def __len__(self) -> int:
        return len(self._watched.expand(self._cell, is_step=False))
