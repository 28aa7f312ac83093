"""The maze as a graph: with `neighbors` and `cost`, or as an adjacency mapping."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from mazerender.errors import InputError
from mazerender.spec.values import Place
from mazerender.trace.own.watched import Takes, Watched

# What a function of another shape asks for first.
_ATTRIBUTES_BY_SHAPE = {
    "problem": "initial actions goal_test is_goal h getStartState isGoalState getSuccessors",
    "array": "shape __array__",
    "grid": "copy __deepcopy__",
    "networkx": "adj _adj nodes edges succ successors degree has_node has_edge get_edge_data "
    "is_directed is_multigraph number_of_nodes __networkx_backend__",
}


class Graph(Mapping[Place, Any]):
    """The maze as a solver sees it. Cells are (x, y) or names; `graph[cell]` has the costs."""

    def __init__(self, watched: Watched) -> None:
        self._watched = watched

    def neighbors(self, cell: Place) -> list[Place]:
        """Return the cells one move away. Each call is one step of the film."""
        return list(self._watched.expand(cell))

    def cost(self, a: Place, b: Place) -> float:
        """Return the cost of the move from `a` to its neighbour `b`."""
        return self._watched.cost(a, b)

    def heuristic(self, cell: Place) -> float:
        """Return an estimate of the cost from `cell` to the goal that is never too high."""
        return self._watched.heuristic(cell)

    def __getitem__(self, cell: Any) -> Any:
        """Return the cell's neighbours. A plain number shows that another shape is wanted."""
        if type(cell) is int:
            # Before any step, a number is a row of a grid. Later it is the x of a neighbour (x, y)
            # that the solver unpacked as (neighbour, cost).
            raise Takes("pairs" if self._watched.order else "grid")
        return _Neighbours(self._watched, cell)

    def __contains__(self, cell: object) -> bool:
        return self._watched.has(cell)

    def __iter__(self) -> Iterator[Place]:
        return iter(self._watched.cells)

    def __len__(self) -> int:
        return self._watched.space.floor_count

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """Raise `Takes` if the missing attribute is one that another shape of maze has."""
            for shape, attributes in _ATTRIBUTES_BY_SHAPE.items():
                if name in attributes.split():
                    raise Takes(shape)
            raise AttributeError(f"the graph has no {name!r}")


class PairsGraph(Graph):
    """`graph[cell]` is a list of (neighbour, cost)."""

    def __getitem__(self, cell: Place) -> Any:
        return list(self._watched.expand(cell).items())


class Estimates:
    """The estimates for a solver that asks for them, as `h[cell]`, `h.get(cell)` or `h(cell)`."""

    def __init__(self, watched: Watched) -> None:
        self._watched = watched

    def __call__(self, cell: Place, unused: object = None) -> float:
        return self._watched.heuristic(cell)

    get = __getitem__ = __call__


class _Neighbours(Mapping[Place, float]):
    """One cell's neighbours, each with the cost of the move to it.

    Looping over them counts as a step, and looking up one cost does not. During the first step the
    costs are `_WatchedCost`s, to find out whether the solver expects networkx.
    """

    __slots__ = "_cell", "_watched"

    def __init__(self, watched: Watched, cell: Place) -> None:
        self._watched = watched
        self._cell = cell

    def __iter__(self) -> Iterator[Place]:
        return iter(self._watched.expand(self._cell))

    def __reversed__(self) -> Iterator[Place]:
        return reversed(self._watched.expand(self._cell))

    def __sub__(self, others: set[Place]) -> set[Place]:
        return set(self) - others

    def items(self) -> Any:
        """Return each neighbour with its cost, and count a step.

        In the first step, each cost is a float that notices if it is used as a networkx edge.
        """
        moves = self._watched.expand(self._cell).items()
        if len(self._watched.order) > 1:
            return moves
        return [(neighbour, _WatchedCost(cost)) for neighbour, cost in moves]

    def __getitem__(self, other: Place) -> float:
        """Return the cost of the move to `other`, or raise KeyError if there is no such move.

        In the first step, the cost is a float that notices if it is used as a networkx edge.
        """
        try:
            cost = self._watched.cost(self._cell, other)
        except InputError:
            raise KeyError(other) from None
        return cost if len(self._watched.order) > 1 else _WatchedCost(cost)

    def __len__(self) -> int:
        return len(self._watched.expand(self._cell, is_step=False))


class _WatchedCost(float):
    """A cost that notices `cost["weight"]` or `cost.get("weight")`, which mean networkx."""

    def __getitem__(self, *key: object) -> NoReturn:
        raise Takes("networkx")

    get = __getitem__
