"""A graph as Python holds it: a mapping of neighbours, a list of edges, or a networkx graph."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from mazerender.errors import InputError
from mazerender.graphs.readers.listing import (
    Edge,
    Listing,
    checked_edge,
    node_name,
    number_in,
)

_KEYS_OF_COST = ("weight", "cost", "length", "distance", "label")
_KEYS_OF_ESTIMATE = ("h", "heuristic", "estimate")
_KEYS_OF_NAME = ("label", "name")


def read_data(data: Any) -> Listing:
    """Return the graph of a networkx graph, a mapping, a matrix or a list of edges."""
    if hasattr(data, "is_directed"):
        return read_networkx(data, "a networkx graph")
    if isinstance(data, Mapping):
        return read_mapping(data, "a mapping")
    if is_collection(data) and is_matrix(data):
        rows = [
            {head: cost for head, cost in enumerate(row) if cost not in (0, math.inf, None)}
            for row in data
        ]
        return read_mapping(dict(enumerate(rows)), "an adjacency matrix")
    if is_collection(data):
        return Listing("an edge list", list(_listed_edges(data)))
    raise InputError(f"expected a file, a mapping or a networkx graph, not {data!r:.40}")


def is_collection(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes)


def is_matrix(rows: Collection[Any]) -> bool:
    """Tell whether the rows are a square with 0 on its diagonal."""
    return all(
        is_collection(row) and len(row) == len(rows) and list(row)[index] == 0
        for index, row in enumerate(rows)
    )


def _listed_edges(items: Iterable[Any]) -> Iterator[Edge]:
    """Yield the edges of items such as ("A", "B", 2). They run both ways."""
    for number, item in enumerate(items, start=1):
        where = f"edge {number}"
        if not isinstance(item, tuple | list) or len(item) not in (2, 3):
            raise InputError(f"{where}: cannot read {item!r:.40}; write it like ['A', 'B', 2]")
        tail, head, *cost = item
        yield checked_edge(tail, head, _cost_in(cost[0]) if cost else None, False, where)


def read_mapping(graph: Mapping[Any, Any], form: str) -> Listing:
    """Return the graph of a mapping from each node to its neighbours. Its edges run one way."""
    nodes, edges = [], []
    for tail, neighbours in graph.items():
        where = f"at {tail!r:.40}"
        nodes.append(node_name(tail, where))
        for head, cost in _neighbours_and_costs(neighbours, graph, where):
            edges.append(checked_edge(tail, head, cost, is_one_way=True, where=where))
    return Listing(form, edges, nodes)


def _neighbours_and_costs(
    neighbours: Any, graph: Mapping[Any, Any], where: str
) -> Iterator[tuple[Any, Any]]:
    """Yield each neighbour with its cost or None, of {"A": 2}, [("A", 2)], [(2, "A")] or ["A"]."""
    if isinstance(neighbours, Mapping):
        yield from ((head, _cost_in(value)) for head, value in neighbours.items())
        return
    if neighbours is None:
        return
    if not is_collection(neighbours):
        raise InputError(f"{where}: expected neighbours, like {{'A': 2}}, not {neighbours!r:.40}")
    for item in neighbours:
        is_node = not is_collection(item) or (isinstance(item, tuple) and _is_key(item, graph))
        if is_node:
            yield item, None
        elif isinstance(item, Mapping):
            raise InputError(f"{where}: expected only neighbours; give h a dict of its own")
        elif len(item) != 2:
            raise InputError(f"{where}: cannot read {item!r:.40}; write it like ('A', 2)")
        else:
            first, second = item
            has_cost_first = isinstance(second, str) and not isinstance(first, str)
            yield (second, first) if has_cost_first else (first, second)


def _is_key(item: tuple[Any, ...], graph: Mapping[Any, Any]) -> bool:
    try:
        return item in graph
    except TypeError:  # it holds a list, and so cannot be a key
        return False


def _cost_in(value: Any) -> Any:
    """Return a cost as it is, or from an edge's attributes such as {"weight": 2}, or None."""
    if not isinstance(value, Mapping):
        return value
    value = {str(key).lower(): item for key, item in value.items()}
    for key in _KEYS_OF_COST:
        is_a_caption = key == "label" and number_in(value.get(key)) is None
        if key in value and not is_a_caption:
            return value[key]
    return None


def read_networkx(graph: Any, form: str, is_named_by_labels: bool = False) -> Listing:
    """Return a networkx graph with its attributes. Of parallel edges, the cheapest is kept."""
    name_of = _labels(graph) if is_named_by_labels else {node: node for node in graph}
    cheapest: dict[tuple[str, str], Edge] = {}
    for tail, head, attributes in graph.edges(data=True):
        cost = _cost_in(attributes)
        edge = checked_edge(name_of[tail], name_of[head], cost, graph.is_directed(), "an edge")
        rival = cheapest.setdefault((edge.tail, edge.head), edge)
        if (edge.cost or 0) < (rival.cost or 0):
            cheapest[edge.tail, edge.head] = edge
    remarks = list(_unused_numbers(graph))
    if len(cheapest) < graph.number_of_edges():
        remarks.append("of parallel edges, the cheapest is used")

    estimates, positions = {}, {}
    for node, attributes in graph.nodes(data=True):
        for key in attributes.keys() & _KEYS_OF_ESTIMATE:
            estimates[name_of[node]] = attributes[key]
        if "pos" in attributes or attributes.keys() >= {"x", "y"}:
            x_and_y = attributes.get("x"), attributes.get("y")
            positions[name_of[node]] = attributes.get("pos", x_and_y)
    return Listing(
        form,
        list(cheapest.values()),
        nodes=[node_name(name, "a node") for name in name_of.values()],
        estimates=estimates,
        positions=positions,
        remarks=remarks,
    )


def _unused_numbers(graph: Any) -> Iterator[str]:
    """Yield a remark if the first edge has no cost, but has numbers that may be meant as one."""
    _, _, attributes = next(iter(graph.edges(data=True)), (None, None, {}))
    keys = [str(key) for key in attributes if key != "id" and number_in(attributes[key])]
    if keys and _cost_in(attributes) is None:
        yield f"each edge counts 1, since {' or '.join(keys)} is not called weight"


def _labels(graph: Any) -> dict[Any, Any]:
    """Return each node's label if all have one of their own, as an editor gives; else its id."""
    for key in _KEYS_OF_NAME:
        labels = dict(graph.nodes(data=key))
        if all(labels.values()) and len(set(labels.values())) == len(labels):
            return labels
    return {node: node for node in graph}
