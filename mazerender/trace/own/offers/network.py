"""The maze as a real networkx graph, in which going through a node's neighbours is a step."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np

from mazerender.spec.values import Place
from mazerender.trace.own.offers.watched import Watched


class _NodeEdges(dict[Place, dict[str, float]]):
    """One node's edges, by the node at their other end. Looping over them counts as a step."""

    __slots__ = "cell", "watched"
    cell: int
    watched: Watched

    def __iter__(self) -> Iterator[Place]:
        self.watched.step(self.cell)
        return dict.__iter__(self)

    def items(self) -> Any:
        self.watched.step(self.cell)
        return dict.items(self)


def network(watched: Watched) -> Any:
    """Return the maze as a networkx Graph, or a DiGraph if a way back may have another cost."""
    import networkx

    space = watched.space
    places = space.places(np.arange(space.count))
    is_open = space.floor.tolist()

    def by_node(table: list[_NodeEdges]) -> dict[Place, _NodeEdges]:
        """Return the edges of each open cell, keyed by its place."""
        return dict(compress(zip(places, table, strict=True), is_open))

    # It is filled as networkx fills its own views, since adding edges one by one takes far longer.
    graph = networkx.Graph() if space.is_symmetric else networkx.DiGraph()
    graph._node = {place: space.attributes_of(place) for place in compress(places, is_open)}
    if space.is_symmetric:
        graph._adj = by_node(_undirected_edges(watched, places))
    else:
        outgoing, incoming = _directed_edges(watched, places)
        graph._adj = by_node(outgoing)
        graph._pred = by_node(incoming)
    if space.is_in_metres:  # code for osmnx asks for "length", and would silently count streets
        for edges in graph._adj.values():
            for edge in edges.values():
                edge["length"] = edge["weight"]
    return graph


def _undirected_edges(watched: Watched, places: list[Place]) -> list[_NodeEdges]:
    """Return each cell's edges, in the maze's order. Both ends of an edge share one dict."""
    table = _empty_table(watched)
    exits = watched.space.exits(measure="cost")
    for cell, edges in enumerate(table):
        for offset, cost in exits[cell]:
            other = cell + offset
            edge_back = table[other].get(places[cell])  # None unless `other` has had its turn
            edges[places[other]] = edge_back or {"weight": cost}
    return table


def _directed_edges(
    watched: Watched, places: list[Place]
) -> tuple[list[_NodeEdges], list[_NodeEdges]]:
    """Return each cell's outgoing edges, and each cell's incoming edges."""
    outgoing = _empty_table(watched)
    incoming = _empty_table(watched)
    exits = watched.space.exits(measure="cost")
    for cell, edges in enumerate(outgoing):
        for offset, cost in exits[cell]:
            other = cell + offset
            edge = {"weight": cost}
            edges[places[other]] = edge
            incoming[other][places[cell]] = edge
    return outgoing, incoming


def _empty_table(watched: Watched) -> list[_NodeEdges]:
    """Return an empty dict of edges for each cell, which reports its steps to `watched`."""
    table = [_NodeEdges() for _ in range(watched.space.count)]
    for cell, edges in enumerate(table):
        edges.cell = cell
        edges.watched = watched
    return table
