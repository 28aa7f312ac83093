"""A graph of osmnx, in memory or as GraphML. Its junctions and lengths are taken as stored."""

import math
from collections.abc import Iterable, Mapping
from typing import IO, Any, NamedTuple, TypeAlias
from xml.etree import ElementTree

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maps.earth import is_on_earth
from mazerender.maps.lines import Lines, MapData, Streets, Water
from mazerender.maps.rules import KEYS_OF_OSM, KINDS, tag_text

Attributes: TypeAlias = Mapping[str, Any]


class _StoredEdge(NamedTuple):
    tail: int
    head: int
    is_one_way: bool
    metres: float | None
    kind: int
    course: bytes  # its points as complex numbers; none if it is straight


class _StoredGraph:
    """It collects nodes and edges. Two edges that are each other's way back become one street."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}  # of the nodes, as they are first named
        self._spots: dict[int, complex] = {}
        self._edges: dict[object, _StoredEdge] = {}

    def add_node(self, node: object, attributes: Attributes) -> None:
        self._spots[self._number_of(node)] = _spot(node, attributes)
        limits.check_map(len(self._spots), limits.JUNCTIONS, "junctions")

    def add_edge(self, tail: object, head: object, attributes: Attributes) -> None:
        metres, course = _length_and_course(tail, head, attributes)
        start, end = self._number_of(tail), self._number_of(head)
        shape = hash((None if metres is None else round(metres, 3), frozenset(course)))
        twin = self._edges.get((end, start, shape))
        if twin:
            self._edges[end, start, shape] = twin._replace(is_one_way=False)
        else:
            kind = KINDS.get(tag_text(attributes.get("highway")), KINDS["road"])
            points = np.array(course, complex).tobytes()
            self._edges[start, end, shape] = _StoredEdge(start, end, True, metres, kind, points)

    def map_data(self, is_directed: bool, is_from_osm: bool) -> MapData:
        if len(self._spots) < len(self._numbers):
            raise InputError("an edge names a node that it lacks; save it again")
        edges = self._edges.values()
        lines = Lines.through(map(self._line, edges))
        if not is_on_earth(lines.points):
            raise InputError(
                "its x and y are not degrees; "
                "undo that with osmnx.project_graph(G, to_latlong=True)"
            )
        stored = np.array([edge.metres for edge in edges], float)  # NaN where there is none
        streets = Streets(
            lines,
            tails=np.array([edge.tail for edge in edges], int),
            heads=np.array([edge.head for edge in edges], int),
            metres=np.where(np.isnan(stored), lines.metres(), stored),
            is_one_way=np.array([is_directed and edge.is_one_way for edge in edges], bool),
            kinds=np.array([edge.kind for edge in edges], np.uint8),
        )
        account = "a graph of streets, taken as stored whatever the way of travel"
        return MapData(streets, Water(), account, is_from_osm, follows_rules=False)

    def _number_of(self, node: object) -> int:
        return self._numbers.setdefault(node, len(self._numbers))

    def _line(self, edge: _StoredEdge) -> list[complex]:
        """Return the edge's points from its tail to its head. It may have them backwards."""
        tail, head = self._spots[edge.tail], self._spots[edge.head]
        course: list[complex] = np.frombuffer(edge.course, complex).tolist()
        is_projected = course and max(abs(course[0].real), abs(course[0].imag)) > 180
        if not course or is_projected:
            return [tail, head]
        if abs(course[0] - tail) > abs(course[-1] - tail):
            course.reverse()
        return [tail, *course[1:-1], head]


def read_graph(graph: Any) -> MapData:
    """Read a networkx graph whose nodes have `x` and `y`."""
    if not hasattr(graph, "is_directed"):
        raise InputError(f"expected a file or an osmnx graph, not {type(graph).__name__}")
    stored = _StoredGraph()
    for node, attributes in graph.nodes(data=True):
        stored.add_node(node, attributes)
    is_from_osm = False
    for tail, head, attributes in graph.edges(data=True):
        stored.add_edge(tail, head, attributes)
        is_from_osm = is_from_osm or _names_osm(attributes)
    return stored.map_data(graph.is_directed(), is_from_osm)


def read_graphml(file: IO[bytes]) -> MapData:
    """Read GraphML piece by piece. networkx would need several gigabytes for a large city."""
    stored = _StoredGraph()
    names_of_keys: dict[str | None, str] = {}
    is_directed = True
    try:
        for _, element in ElementTree.iterparse(file):
            tag = element.tag  # which begins with its namespace
            if tag.endswith(("node", "edge")):
                attributes = {names_of_keys.get(data.get("key"), ""): data.text for data in element}
                if tag.endswith("node"):
                    stored.add_node(element.get("id"), attributes)
                else:
                    stored.add_edge(element.get("source"), element.get("target"), attributes)
                element.clear()  # so that the elements do not pile up
            elif tag.endswith("key"):
                names_of_keys[element.get("id")] = element.get("attr.name", "")
            elif tag.endswith("graph"):
                is_directed = element.get("edgedefault") != "undirected"
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(f"it is broken ({error}); save it again") from None
    return stored.map_data(is_directed, _names_osm(names_of_keys.values()))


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


def _length_and_course(
    tail: object, head: object, attributes: Attributes
) -> tuple[float | None, list[complex]]:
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
    return metres, course


def _course(geometry: str) -> list[complex]:
    """Read text such as "LINESTRING (7.4 43.7, 7.5 43.8)". Any other geometry gives no points."""
    if not geometry.startswith("LINESTRING"):
        return []
    _, _, positions = geometry.rstrip(") ").partition("(")
    numbers = [position.split() for position in positions.split(",") if position]
    return [complex(float(x), float(y)) for x, y, *_ in numbers]
