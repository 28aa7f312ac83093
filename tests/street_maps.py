"""Maps for the tests, and distances on them that are worked out apart from the product."""

import json
import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import networkx as nx

import mazerender as mr

STREET = {"highway": "residential"}
# A ladder: 1 2 3 4 in the north, above 5 6 7 8. Each corner has a dead end, so all are junctions.
LADDER = {n + 1: (50.001 - n // 4 * 0.001, 8 + n % 4 * 0.002) for n in range(8)}
LADDER |= {9: (50.002, 8), 10: (50.002, 8.006), 11: (49.999, 8), 12: (49.999, 8.006)}
LADDER_WAYS = [[9, 1, 5, 11], [10, 4, 8, 12], [2, 6], [3, 7], [5, 6, 7, 8], [1, 2], [3, 4]]


def metres(first, second):
    """By the angle between two vectors, and not by the haversine formula."""
    a, b = (
        (math.cos(lat) * math.cos(lon), math.cos(lat) * math.sin(lon), math.sin(lat))
        for lat, lon in (map(math.radians, first), map(math.radians, second))
    )
    return 2 * 6_371_009 * math.asin(math.dist(a, b) / 2)


def length(points):
    return sum(metres(a, b) for a, b in pairwise(points))


def osm_text(nodes, ways, ways_first=False):
    of_nodes = [
        f'<node id="{n}" lat="{lat:.7f}" lon="{lon:.7f}"/>' for n, (lat, lon) in nodes.items()
    ]
    of_ways = [
        f'<way id="{number}">'
        + "".join(f'<nd ref="{node}"/>' for node in way)
        + "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())
        + "</way>"
        for number, (way, tags) in enumerate(ways, 1)
    ]
    body = of_ways + of_nodes[::-1] if ways_first else of_nodes + of_ways
    return "\n".join(
        ['<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">', *body, "</osm>"]
    )


def osm_file(nodes, ways, name="map.osm"):
    Path(name).write_text(osm_text(nodes, ways))
    return name


def ladder(tags=STREET):
    """The nodes and the ways of the ladder, whose way from 2 to 3 has these tags."""
    return LADDER, [*((way, STREET) for way in LADDER_WAYS), ([2, 3], tags)]


def features(nodes, ways):
    return [
        {
            "type": "Feature",
            "properties": tags,
            "geometry": {"type": "LineString", "coordinates": [nodes[n][::-1] for n in way]},
        }
        for way, tags in ways
    ]


def geojson_file(listed, **members):
    Path("map.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "features": listed, **members})
    )
    return "map.geojson"


def tangle(seed):
    """Random walks on a bent lattice, which cross, overlap, loop and run one way."""
    random = Random(seed)
    centre = random.choice([(50, 8), (-30, -51), (69, 19), (-17, 179.996)])
    nodes = {}
    for n in range(81):
        lat = centre[0] + (n // 9 + random.uniform(0, 0.5)) / 1000
        lon = centre[1] + (n % 9 + random.uniform(0, 0.5)) / 1000
        nodes[n + 1] = round(lat, 7), round((lon + 180) % 360 - 180, 7)
    lattice = nx.grid_2d_graph(9, 9)
    ways = []
    for _ in range(30):
        walk = [random.choice(list(lattice))]
        for _ in range(random.randint(1, 8)):
            walk.append(random.choice(list(lattice[walk[-1]])))
        tags = STREET | {"oneway": random.choice(["no", "no", "yes", "-1"])}
        ways.append(([9 * row + column + 1 for row, column in walk], tags))
    return nodes, ways


def drivable(nodes, ways):
    """Every node of the ways is a node of the graph, by its place."""
    graph = nx.DiGraph()
    for way, tags in ways:
        for a, b in pairwise(way):
            if a in nodes and b in nodes:
                weight = metres(nodes[a], nodes[b])
                if tags.get("oneway") != "-1":
                    graph.add_edge(nodes[a], nodes[b], weight=weight)
                if tags.get("oneway") != "yes":
                    graph.add_edge(nodes[b], nodes[a], weight=weight)
    return graph


@cache
def small_town(seed=1, junctions=400):
    return mr.generate(f"town:junctions={junctions}", seed=seed)


def town_of_osm(name="city.geojson"):
    """The small town, in a file that says that it is OpenStreetMap's."""
    small_town().save(name)
    data = json.loads(Path(name).read_text())
    del data["attribution"]
    Path(name).write_text(json.dumps(data))
    return name
