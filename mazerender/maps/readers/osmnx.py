"""A graph of osmnx, in memory or as GraphML. Its junctions and lengths are taken as stored."""

import math
from collections.abc import Iterable, Mapping
from typing import IO, Any, NamedTuple, TypeAlias
from xml.etree import ElementTree

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maps.earth import is_on_earth, metres_between
from mazerender.maps.lines import Lines, MapData, Streets, Water
from mazerender.maps.rules import KEYS_OF_OSM, KINDS, tag_text

Attributes: TypeAlias = Mapping[str, Any]


class _StoredEdge(NamedTuple):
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
    edges: list[_StoredEdge] = []
    names_of_keys: dict[str | None, str] = {}
    try:
        for _, element in ElementTree.iterparse(file):
            tag = element.tag  # which begins with its namespace
            if tag.endswith("key"):
                names_of_keys[element.get("id")] = element.get("attr.name", "")
            elif tag.endswith("graph") and element.get("edgedefault") == "undirected":
                edges = [edge._replace(is_one_way=False) for edge in edges]
            elif tag.endswith(("node", "edge")):
                attributes = {names_of_keys.get(data.get("key"), ""): data.text for data in element}
                if tag.endswith("node"):
                    spots[element.get("id")] = _spot(element.get("id"), attributes)
                    limits.check_map(len(spots), limits.JUNCTIONS, "junctions")
                else:
                    edges.append(_edge(element.get("source"), element.get("target"), attributes))
                element.clear()  # so that the elements do not pile up
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(f"it is broken ({error}); save it again") from None
    return _map_data(spots, edges, _names_osm(names_of_keys.values()))


def _names_osm(attribute_names: Iterable[str]) -> bool:
    return not KEYS_OF_OSM.isdisjoint(attribute_names)


def _spot(node: object, attributes: Attributes) -> complex:
    """Return where a node lies. A projected graph may have kept its degrees beside x and y."""
    x_key, y_key = ("lon", "lat") if attributes.get("lon") else ("x", "y")
    try:
        return complex(float(attributes[x_key]), float(attributes[y_key]))
    except (KeyError, TypeError, ValueError):
        raise InputError(
            f"the node {node} has no x and y; read a graph that is no map with --graph"
        ) from None


def _edge(
    tail: object, head: object, attributes: Attributes, is_one_way: bool = True
) -> _StoredEdge:
    try:
        length = attributes.get("length")
        metres = None if length is None else float(length)
        course = _course(str(attributes.get("geometry", "")))
        if metres is not None and not 0 <= metres < math.inf:
            raise ValueError
    except (TypeError, ValueError):
        raise InputError(
            f"the edge from {tail} to {head} has a wrong length or geometry; correct it"
        ) from None
    kind = KINDS.get(tag_text(attributes.get("highway")), KINDS["road"])
    return _StoredEdge(tail, head, is_one_way, metres, kind, course)


def _course(geometry: str) -> list[complex]:
    """Read text such as "LINESTRING (7.4 43.7, 7.5 43.8)". Any other geometry gives no points."""
    if not geometry.startswith("LINESTRING"):
        return []
    _, _, positions = geometry.rstrip(") ").partition("(")
    numbers = [position.split() for position in positions.split(",") if position]
    return [complex(float(x), float(y)) for x, y, *_ in numbers]


def _map_data(spots: Mapping[Any, complex], edges: list[_StoredEdge], is_from_osm: bool) -> MapData:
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


def _with_twins_joined(edges: Iterable[_StoredEdge]) -> list[_StoredEdge]:
    """Return the edges with one street in place of each two that are each other's way back."""
    by_key: dict[object, _StoredEdge] = {}
    for edge in edges:
        millimetres = None if edge.metres is None else round(edge.metres, 3)
        key = edge.tail, edge.head, millimetres, tuple(edge.course)
        key_of_twin = edge.head, edge.tail, millimetres, tuple(reversed(edge.course))
        if key_of_twin in by_key:
            by_key[key_of_twin] = by_key[key_of_twin]._replace(is_one_way=False)
        else:
            by_key[key] = edge
    return list(by_key.values())


def _line(edge: _StoredEdge, tail: complex, head: complex) -> list[complex]:
    """Return the edge's points from its tail to its head. Its course may be stored backwards."""
    course = edge.course
    is_projected = course and max(abs(course[0].real), abs(course[0].imag)) > 180
    if not course or is_projected:
        return [tail, head]
    is_backwards = abs(course[0] - tail) > abs(course[-1] - tail)
    return [tail, *(course[-2:0:-1] if is_backwards else course[1:-1]), head]
