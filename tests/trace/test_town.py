"""The made-up town has what a town has, and users' solvers find their way in it."""

from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from oracles import digraph
from PIL import Image, ImageDraw
from street_maps import small_town

import mazerender as mr
from mazerender.graphs import network
from mazerender.maps.rules import HIGHWAYS


@pytest.mark.parametrize(("seed", "junctions"), [(0, 100), (1, 400), (2, 400), (3, 3000)])
def test_a_town_has_main_roads_a_river_bridges_and_one_way_streets(seed, junctions):
    town = small_town(seed, junctions)
    city, graph = town._study.space, digraph(town)
    assert 0.6 * junctions < len(graph) < 1.6 * junctions and nx.is_strongly_connected(graph)
    assert city.junctions_cut_off < 0.03 * len(graph)
    assert 0 < sum(not graph.has_edge(b, a) for a, b in graph.edges) < 0.3 * len(graph.edges)

    def pixel(metres):
        return round(500 + metres.real / 10), round(500 + metres.imag / 10)

    river = Image.new("1", (1000, 1000))
    ImageDraw.Draw(river).polygon([pixel(point) for point in city.flat_water.lakes.points], 1)
    starts, ends, streets = city.pieces
    middles = [pixel(point) for point in (starts + ends) / 2]
    bridges = {
        s for s, at in zip(streets, middles, strict=True) if max(at) < 1000 and river.getpixel(at)
    }
    assert 2 <= len(bridges) <= 12
    assert {HIGHWAYS[city.streets.kinds[street]] for street in bridges} <= {"primary", "secondary"}
    assert np.mean(np.diff(city.streets.lines.bounds) > 2) > 0.5  # most streets have bends


def test_a_seed_gives_one_town():
    again = mr.generate("town:junctions=400", seed=1)
    assert again.to_graph() == small_town(1).to_graph() != small_town(2).to_graph()


def test_a_large_map_looks_its_exits_up_on_demand_and_searches_alike(monkeypatch):
    solvers = "astar,dfs,bfs:bidirectional"
    usual = [result.order for result in mr.solve(small_town(), solvers)]
    monkeypatch.setattr(network, "_MOST_LISTED_NODES", 0)
    again = mr.generate("town:junctions=400", seed=1)
    assert [result.order for result in mr.solve(again, solvers)] == usual


SOLVERS = """
import math
import networkx as nx

def library(graph, start, goal):
    assert (graph.nodes[goal]["y"], graph.nodes[goal]["x"]) == goal
    return nx.astar_path(graph, start, goal, weight="length")

def reckless(graph, start, goal):
    both_ways = nx.Graph((a, b) for a in graph for b in graph.neighbors(a))
    a, b = next((a, b) for a, b in both_ways.edges if b not in graph.neighbors(a))
    return nx.shortest_path(both_ways, start, a) + nx.shortest_path(both_ways, b, goal)

def manhattan(place, goal):
    return 111_000 * (abs(place[0] - goal[0]) + abs(place[1] - goal[1]))
"""


def test_users_solvers_and_heuristics_get_latitudes_and_longitudes():
    Path("mine.py").write_text(SOLVERS)
    town = small_town()
    ours, theirs, rough = mr.solve(
        town, "dijkstra,mine.py:library:takes=networkx,astar:heuristic=mine.py:manhattan"
    )
    assert (theirs.path, theirs.verdict) == (ours.path, "shortest") and rough.may_overestimate
    with pytest.raises(mr.SolverError, match="the wrong way on a one-way street"):
        mr.solve(town, "mine.py:reckless")
