"""A graph of osmnx, in memory or as GraphML. Its junctions and lengths are taken as stored."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, NamedTuple, TypeAlias
from xml.etree import ElementTree

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maps.earth import is_on_earth, metres_between
from mazerender.maps.lines import Lines, MapData, Streets, Water
from mazerender.maps.rules import KINDS, tag_text

Attributes: TypeAlias = Mapping[str, Any]

_NUMBER = re.compile(r"[-+.\d][-+.\de]*")


class _Edge(NamedTuple):
    tail: object
    head: object
    is_one_way: bool
    metres: float | None
    kind: int
    course: list[complex]  # empty if it is straight


def read_graph(graph: Any) -> MapData:
    """Read a networkx graph whose nodes have `x` and `y`."""
    if not hasattr(graph, "is_directed"):
        raise InputError(f"expected a file or an osmnx graph, not {type(graph).__name__}")
    spots = {node: _spot(node, attributes) for node, attributes in graph.nodes(data=True)}
    listed = list(graph.edges(data=True))
    edges = [_edge(tail, head, data, graph.is_directed()) for tail, head, data in listed]
    return _map_data(spots, edges, is_from_osm=any(_names_osm(data) for _, _, data in listed))


def read_graphml(file: IO[bytes]) -> MapData:
    """Read GraphML piece by piece. networkx would need several gigabytes for a large city."""
    spots = {}
    edges = []
    is_directed = True
    is_from_osm = False
    try:
        for name, element, attributes in _elements(file):
            is_from_osm = is_from_osm or _names_osm(attributes)
            if name == "graph":
                is_directed = element.get("edgedefault") != "undirected"
            elif name == "node":
                spots[element.get("id")] = _spot(element.get("id"), attributes)
                limits.check(len(spots), limits.JUNCTIONS, "junctions", limits.SMALLER_MAP)
            else:
                ends = element.get("source"), element.get("target")
                edges.append(_edge(*ends, attributes, is_directed))
    except ElementTree.ParseError as error:
        raise InputError(f"it is broken ({error}); save it again") from None
    return _map_data(spots, edges, is_from_osm)


def _elements(file: IO[bytes]) -> Iterator[tuple[str, ElementTree.Element, Attributes]]:
    """Yield the graph as it opens, and then each node and edge with its attributes."""
    names_of_keys = {}
    graph = None
    for event, element in ElementTree.iterparse(file, events=("start", "end")):
        _, _, name = element.tag.rpartition("}")  # without its namespace
        if event == "start" and name == "graph":
            graph = element
            yield name, element, {}
        elif event == "end" and name == "key":
            names_of_keys[element.get("id")] = element.get("attr.name")
        elif event == "end" and name in ("node", "edge") and graph is not None:
            attributes = {names_of_keys.get(data.get("key")) or "": data.text for data in element}
            yield name, element, attributes
            del graph[:]  # so that the elements do not pile up


def _names_osm(attributes: Attributes) -> bool:
    return "osmid" in attributes or "highway" in attributes


def _spot(node: object, attributes: Attributes) -> complex:
    """Return where a node lies. A projected graph may have kept its degrees beside x and y."""
    x_key, y_key = ("lon", "lat") if attributes.get("lon") else ("x", "y")
    try:
        return complex(float(attributes[x_key]), float(attributes[y_key]))
    except (KeyError, TypeError, ValueError):
        raise InputError(
            f"the node {node} has no x and y; read a graph that is no map with --graph"
        ) from None


def _edge(tail: object, head: object, attributes: Attributes, is_one_way: bool) -> _Edge:
    """Read an edge. The `str` of its geometry is like "LINESTRING (7.4 43.7, 7.5 43.8)"."""
    try:
        length = attributes.get("length")
        metres = None if length is None else float(length)
        positions = str(attributes.get("geometry", "")).split(",")
        numbers = [_NUMBER.findall(position) for position in positions if len(positions) > 1]
        course = [complex(float(x), float(y)) for x, y, *_ in numbers]
        if metres is not None and not 0 <= metres < math.inf:
            raise ValueError
    except (TypeError, ValueError):
        raise InputError(
            f"the edge from {tail} to {head} has a wrong length or geometry; correct it"
        ) from None
    kind = KINDS.get(tag_text(attributes.get("highway")), KINDS["road"])
    return _Edge(tail, head, is_one_way, metres, kind, course)


def _map_data(spots: Mapping[Any, complex], edges: list[_Edge], is_from_osm: bool) -> MapData:
    edges = _with_twins_joined(edges)
    numbers = {node: number for number, node in enumerate(spots)}
    if not all(edge.tail in spots and edge.head in spots for edge in edges):
        raise InputError("an edge names a node that it lacks; save it again")
    lines = Lines.through([_line(edge, spots[edge.tail], spots[edge.head]) for edge in edges])
    if not is_on_earth(lines.points):
        raise InputError(
            "its x and y are not degrees; undo that with osmnx.project_graph(G, to_latlong=True)"
        )
    starts, ends, line_numbers = lines.pieces()
    measured = np.bincount(line_numbers, metres_between(starts, ends))
    stored = np.array([edge.metres for edge in edges], float)  # NaN where there is none
    streets = Streets(
        lines,
        tails=np.array([numbers[edge.tail] for edge in edges], int),
        heads=np.array([numbers[edge.head] for edge in edges], int),
        metres=np.where(np.isnan(stored), measured, stored),
        is_one_way=np.array([edge.is_one_way for edge in edges], bool),
        kinds=np.array([edge.kind for edge in edges], np.uint8),
    )
    account = "a graph of streets, taken as stored whatever the way of travel"
    return MapData(streets, Water(), account, is_from_osm, follows_rules=False)


def _with_twins_joined(edges: Iterable[_Edge]) -> list[_Edge]:
    """Return the edges with one street in place of each two that are each other's way back."""
    by_key: dict[object, _Edge] = {}
    for edge in edges:
        millimetres = None if edge.metres is None else round(edge.metres, 3)
        key = edge.tail, edge.head, millimetres, tuple(edge.course)
        key_of_twin = edge.head, edge.tail, millimetres, tuple(reversed(edge.course))
        if key_of_twin in by_key:
            by_key[key_of_twin] = by_key[key_of_twin]._replace(is_one_way=False)
        else:
            by_key[key] = edge
    return list(by_key.values())


def _line(edge: _Edge, tail: complex, head: complex) -> list[complex]:
    """Return the edge's points from its tail to its head. Its course may be stored backwards."""
    course = edge.course
    if not course or not is_on_earth(course[0]):  # a projected one is of no use
        return [tail, head]
    is_backwards = abs(course[0] - tail) > abs(course[-1] - tail)
    return [tail, *(course[-2:0:-1] if is_backwards else course[1:-1]), head]
