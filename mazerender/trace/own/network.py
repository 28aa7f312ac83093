"""The maze as a real networkx graph, in which going through a node's neighbours is a step."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np

from mazerender.errors import InputError
from mazerender.spec.values import Point
from mazerender.trace.own.watched import Watched


class _NodeEdges(dict[Point, dict[str, float]]):
    """One node's edges, by the node at their other end."""

    __slots__ = "cell", "watched"
    cell: int
    watched: Watched

    def __iter__(self) -> Iterator[Point]:
        self.watched.step(self.cell)
        return dict.__iter__(self)

    def items(self) -> Any:
        self.watched.step(self.cell)
        return dict.items(self)


def network(watched: Watched) -> Any:
    """Return a Graph, or a DiGraph where the way back may have another cost."""
    try:
        import networkx
    except ImportError:
        raise InputError("this solver takes a networkx graph; pip install networkx") from None
    space = watched.space
    places = space.places(np.arange(space.count))
    floor = space.floor.tolist()

    def by_node(table: list[_NodeEdges]) -> dict[Point, _NodeEdges]:
        return dict(compress(zip(places, table, strict=True), floor))

    # It is filled as networkx fills its own views, since adding edges one by one takes far longer.
    graph = networkx.Graph() if space.is_symmetric else networkx.DiGraph()
    graph._node = {place: {} for place in compress(places, floor)}
    if space.is_symmetric:
        graph._adj = by_node(_undirected_edges(watched, places))
    else:
        outgoing, incoming = _directed_edges(watched, places)
        graph._adj = by_node(outgoing)
        graph._pred = by_node(incoming)
    return graph


def _undirected_edges(watched: Watched, places: list[Point]) -> list[_NodeEdges]:
    """Both ends of an edge share its data. Each lists its neighbours in the maze's order."""
    table = _empty_table(watched)
    exits = watched.space.exits(measure="cost")
    for cell, edges in enumerate(table):
        for offset, cost in exits[cell]:
            other = cell + offset
            edges[places[other]] = table[other].get(places[cell]) or {"weight": cost}
    return table


def _directed_edges(
    watched: Watched, places: list[Point]
) -> tuple[list[_NodeEdges], list[_NodeEdges]]:
    outgoing = _empty_table(watched)
    incoming = _empty_table(watched)
    exits = watched.space.exits(measure="cost")
    for cell, edges in enumerate(outgoing):
        for offset, cost in exits[cell]:
            other = cell + offset
            edges[places[other]] = incoming[other][places[cell]] = {"weight": cost}
    return outgoing, incoming


def _empty_table(watched: Watched) -> list[_NodeEdges]:
    table = [_NodeEdges() for _ in range(watched.space.count)]
    for cell, edges in enumerate(table):
        edges.cell = cell
        edges.watched = watched
    return table
