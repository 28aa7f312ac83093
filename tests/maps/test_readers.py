"""Every form of a map gives the distances that networkx finds on its raw ways."""

import bz2
import gzip
import json
from itertools import pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import osmium
import pytest
from oracles import digraph
from street_maps import (
    LADDER,
    STREET,
    drivable,
    features,
    geojson_file,
    ladder,
    length,
    metres,
    osm_file,
    osm_text,
    small_town,
    tangle,
)

import mazerender as mr
from mazerender import limits
from mazerender.maps import lines as lines_module
from mazerender.maps.parts import largest_part


def assert_distances(city, raw):
    ours = nx.single_source_dijkstra_path_length(digraph(city), city.start)
    true = nx.single_source_dijkstra_path_length(raw, city.start)
    assert len(ours) == len(city.to_graph()) > 1
    assert ours == pytest.approx({place: true[place] for place in ours})


@pytest.mark.parametrize("seed", range(25))
def test_a_tangle_of_clipped_ways_keeps_its_distances_and_only_its_junctions(seed):
    nodes, ways = tangle(seed)
    del nodes[41], nodes[seed + 1]
    city = mr.streets(osm_file(nodes, ways), seed=seed)
    raw = drivable(nodes, ways)
    assert_distances(city, raw)
    for place in city.to_graph():
        entries, exits = set(raw.pred[place]), set(raw.succ[place])
        is_bend = len(entries | exits) == 2 and len(entries) == len(exits)
        assert not is_bend
    best = pytest.approx(nx.dijkstra_path_length(raw, city.start, city.goals[0]))
    sure = "astar,dijkstra,astar:bidirectional,dijkstra:bidirectional,astar:heuristic=euclidean"
    for result in mr.solve(city, sure):
        assert (result.cost, result.verdict) == (best, "shortest")
        assert not (result.may_overestimate or result.inconsistent)


def test_the_largest_part_is_that_of_networkx():
    for seed in range(40):
        graph = nx.gnm_random_graph(30, 20 + seed, seed, directed=True)
        part = set(largest_part(*np.array(graph.edges).T, 30).tolist())
        parts = list(nx.strongly_connected_components(graph))
        assert part in parts and len(part) == max(map(len, parts))


def as_pbf(text):
    Path("plain.osm").write_text(text)
    with osmium.SimpleWriter("plain.osm.pbf", overwrite=True) as writer:
        for entity in osmium.FileProcessor("plain.osm"):
            writer.add(entity)
    return Path("plain.osm.pbf").read_bytes()


SAVED = {
    "a.osm.pbf": lambda nodes, ways: as_pbf(osm_text(nodes, ways)),
    "a.osm.gz": lambda nodes, ways: gzip.compress(osm_text(nodes, ways).encode()),
    "A.OSM.BZ2": lambda nodes, ways: bz2.compress(osm_text(nodes, ways).encode()),
    "map": lambda nodes, ways: osm_text(nodes, ways, ways_first=True).encode(),
    "http:map.xml": lambda *map: osm_text(*map).replace("\n", "\r\n").encode("utf-8-sig"),
    "edited.osm": lambda nodes, ways: osm_text(
        {-n: place for n, place in nodes.items()}, [([-n for n in way], tags) for way, tags in ways]
    ).encode(),
    "comment.osm": lambda *map: osm_text(*map).replace("<osm", f"<!--{' ' * 9000}--><osm").encode(),
    "a.json": lambda *map: Path(geojson_file(features(*map))).read_text().encode("utf-8-sig"),
    "a.geojson.gz": lambda *map: gzip.compress(Path(geojson_file(features(*map))).read_bytes()),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_is_known_by_its_contents(name):
    nodes, ways = tangle(1)
    Path(name).write_bytes(SAVED[name](nodes, ways))
    assert mr.streets(name).to_graph() == mr.streets(osm_file(nodes, ways)).to_graph()


def test_plain_lines_join_wherever_they_share_a_point():
    nodes, ways = ladder()
    lines = [[[*nodes[n][::-1], 120.5] for n in way] for way, _ in ways]
    geometry = {"type": "MultiLineString", "coordinates": lines}
    others = [{"type": "Point", "coordinates": [8, 50]}, None]
    listed = [
        {"type": "Feature", "geometry": shape, "properties": None} for shape in (geometry, *others)
    ]
    assert_distances(mr.streets(geojson_file(listed)), drivable(nodes, ways))


def test_junctions_one_above_the_other_stay_apart():
    nodes, ways = ladder()
    nodes = nodes | {20: nodes[2], 21: (50.003, 8.002), 22: (50.003, 8.003)}
    ways += [([20, 21], STREET), ([20, 22], STREET), ([20, 10], STREET)]
    city = mr.streets(osm_file(nodes, ways), start=nodes[21], goal=nodes[6])
    assert len(city.to_graph()) == 14
    assert mr.solve(city, "astar")[0].cost > length([nodes[n] for n in (21, 20, 10, 4, 6)])


def osmnx_graph(kind=nx.MultiDiGraph):
    """As osmnx stores it: 2 to 3 is one way, with a second street that bends far to the north."""
    nodes, ways = ladder()
    graph = kind(crs="epsg:4326")
    for node, (lat, lon) in nodes.items():
        graph.add_node(node, y=lat, x=lon)
    for way, _ in ways[:-1]:
        for a, b in pairwise(way):
            for ends in (a, b), (b, a):
                graph.add_edge(*ends, length=round(metres(nodes[a], nodes[b]), 3), highway="road")
    graph.add_edge(2, 3, length=150, highway="['primary', 'secondary']")
    graph.add_edge(
        2, 3, length=140, geometry="LINESTRING (8.004 50.001, 8.003 50.002, 8.002 50.001)"
    )
    return graph


@pytest.mark.parametrize("kind", [nx.MultiDiGraph, nx.MultiGraph])
@pytest.mark.parametrize("is_saved", [False, True])
def test_an_osmnx_graph_is_taken_as_stored(kind, is_saved):
    source = graph = osmnx_graph(kind)
    if is_saved:
        nx.write_graphml(graph, source := "a.graphml")
    for a, b in (1, 4), (4, 1):
        city = mr.streets(source, start=LADDER[a], goal=LADDER[b], travel="walk")
        (result,) = mr.solve(city, "astar")
        assert result.cost == pytest.approx(nx.dijkstra_path_length(graph, a, b, weight="length"))
    space = city._study.space
    course = space.course_of(np.array([space.cell_at(LADDER[2]), space.cell_at(LADDER[3])]))
    bent = length([LADDER[2], (50.002, 8.003), LADDER[3]])
    assert abs(np.diff(course)).sum() == pytest.approx(bent) and course[0].real < course[-1].real
    # A stored length of 140 m is below the straight line's 143 m.
    for goal, place in enumerate(space.places(range(space.count))):
        true = nx.single_source_dijkstra_path_length(digraph(city).reverse(), place)
        assert all(space.estimate(goal)[space.cell_at(p)] <= cost for p, cost in true.items())
    assert "on foot" not in repr(city) and "so h is only 98% of" in city._study.origin


@pytest.mark.parametrize("travel", ["drive", "walk"])
def test_a_saved_map_reads_back(travel):
    town = mr.generate("town:junctions=300", seed=2, travel=travel)
    (note,) = town.save("a.geojson").outputs[0].notes
    again = mr.streets("a.geojson", start=town.start, goal=town.goals, travel=travel)
    assert again.to_graph() == town.to_graph() and not again._study.space.is_from_osm
    solvers = "dfs,bfs,astar"
    assert [r.order for r in mr.solve(again, solvers)] == [r.order for r in mr.solve(town, solvers)]
    assert "--start {},{} ".format(*town.start) in note and ("walk" in note) == (travel == "walk")


WHOLE = osm_text(*ladder())
PROJECTED = '{"type": "LineString", "coordinates": [[428000, 5538000], [428100, 5538000]]}'
BAD = {
    "it is empty": [b"", b"\r\n"],
    "unpack it": [b"PK\x03\x04<osm ", gzip.compress(b"\0\0\0\x0d\n\tOSMHeader")],
    "as with QGIS": [b"SQLite format 3", b"\0\0\x27\x0a", b'{"type": "Topology"}'],
    "[out:xml]": [b'{"version": 0.6, "osm3s": {}, "elements": []}'],
    "one FeatureCollection": [b'{"type": "Feature"}\n{"type": "Feature"}'],
    "the server gave up": [
        WHOLE.replace("</osm>", "<remark> runtime error: </remark></osm>").encode()
    ],
    "it has no lines": [b'{"type": "FeatureCollection", "features": []}'],
    "swap them": [b'{"type": "LineString", "coordinates": [[35, 139], [35, 139.1]]}'],
    "oneway='t' is not understood": [
        json.dumps(features(LADDER, [([1, 2], {"oneway": "T"})])[0]).encode()
    ],
    "it is no map": [b"name,lat,lon", b"<html></html>", b"\x89PNG\r\n"],
    "it is broken": [
        WHOLE[:300].encode(),
        WHOLE.replace("50.0010000", "north").encode(),
        gzip.compress(WHOLE.encode())[:-40],
        b"\0\0\0\x0d\n\tOSMHeader\x18broken",
        b"<graphml><graph><node",
    ],
    "no streets to drive on": [
        osm_text(LADDER, [([1, 2], {"highway": "footway"})]).encode(),
        osm_text(LADDER, []).encode(),
        b"<graphml></graphml>",
    ],
    "not their nodes": [osm_text({}, ladder()[1]).encode()],
    "can be reached from each other": [
        osm_text(LADDER, [([1, 2], STREET | {"oneway": "yes"})]).encode()
    ],
    "not GeoJSON": [b'{"type": ', b'{"a": 1}', b'{"type": "LineString", "coordinates": [1, 2]}'],
    "WGS 84": [PROJECTED.encode()],
    "with --graph": [b'<graphml><graph><node id="A"/></graph></graphml>'],
    "its point 0,0 lies 5,1": [osm_text(LADDER | {9: (0, 0)}, ladder()[1]).encode()],
}


@pytest.mark.parametrize(
    ("cause", "data"), [(c, data) for c in BAD for data in BAD[c]], ids=lambda _: ""
)
def test_a_bad_file_gets_one_line(cli, cause, data):
    Path("bad.osm").write_bytes(data)
    message = cli.refusal("solve --map bad.osm")
    assert cause in message and "bad.osm" in message


@pytest.mark.parametrize("limit", ["JUNCTIONS", "MAP_POINTS", "MAP_XML_BYTES"])
def test_a_map_past_a_limit_is_refused(cli, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 9)
    assert "over the limit of 9; cut out" in cli.refusal("solve --map", osm_file(*ladder()))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve --size 5", "is for grids, not for streets"),
        ("solve --generator prim", "give only one of"),
        ("solve --directed", "is for graphs"),
        ("solve --travel fly", "drive"),
        ("solve --algos astar:jump", "jump"),
        ("solve --algos bfs:order=URDL", "is for grids"),
        ("solve --algos astar:tie=name", "no names"),
        ("explain", "no names"),
        ("chase", "needs a grid"),
        ("snapshot --labels", "no room for numbers"),
        ("snapshot --view 0,0,5,5", "LAT,LON,LAT,LON"),
        ("generate -o a.txt", ".geojson"),
    ],
)
def test_what_is_not_for_streets_says_so(cli, line, cause):
    assert cause in cli.refusal(line, "--map", osm_file(*ladder()))


def test_travel_and_degrees_are_only_for_streets(cli):
    assert "is for streets" in cli.refusal("solve --travel walk")
    assert "column and row" in cli.refusal("snapshot --view 0.5,0,3,3")
    with pytest.raises(mr.InputError, match="expected a file or an osmnx graph"):
        mr.streets(small_town().to_graph())


@pytest.mark.parametrize("mark", ['visible="false"', "action='delete' visible='true'"])
def test_a_deleted_way_is_left_out(mark):
    nodes, ways = ladder()
    Path("a.osm").write_text(WHOLE.replace('<way id="8"', f'<way id="8" {mark}'))
    assert mr.streets("a.osm").to_graph() == mr.streets(osm_file(nodes, ways[:-1])).to_graph()


def test_a_line_that_is_cut_at_the_date_line_is_joined():
    nodes = {1: (-17, 179.99), 2: (-17, 180), 3: (-17, -180), 4: (-17, -179.99)}
    city = mr.streets(geojson_file(features(nodes, [([1, 2], {}), ([3, 4], {})])))
    assert mr.solve(city, "astar")[0].cost == pytest.approx(metres(nodes[1], nodes[4]))


def test_a_column_that_is_only_called_highway_closes_no_street_and_owes_no_credit():
    nodes, ways = ladder()
    city = mr.streets(geojson_file(features(nodes, [(way, {"highway": "A9"}) for way, _ in ways])))
    assert len(city.to_graph()) == 12 and not city._study.space.is_from_osm


def test_a_map_that_was_saved_for_walking_is_not_driven_on(cli):
    cli("generate --generator town:junctions=100 --travel walk -o a.geojson")
    assert "add --travel walk" in cli.refusal("solve --map a.geojson")
    assert "give it to --map" in cli.refusal("solve --maze a.geojson")


def test_the_length_of_a_line_does_not_depend_on_how_its_points_are_batched(monkeypatch):
    monkeypatch.setattr(lines_module, "_POINTS_AT_ONCE", 7)
    nodes, ways = tangle(2)
    assert_distances(mr.streets(osm_file(nodes, ways)), drivable(nodes, ways))
