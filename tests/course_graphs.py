"""Graphs from courses, and random ones to compare with networkx."""

import tomllib
from itertools import product
from random import Random

import networkx as nx

import mazerender as mr
from mazerender.spec.demo import demo_path

# From Berkeley's CS188, spring 2024, discussion 1.
CS188 = {
    "Start": {"A": 2, "B": 3, "D": 5},
    "A": {"C": 4},
    "B": {"D": 4},
    "C": {"D": 1, "Goal": 2},
    "D": {"Goal": 5},
}
SMALL = {"S": {"A": 2, "B": 5}, "A": {"B": 1, "C": 6}, "B": {"C": 2}, "C": {"G": 4}, "G": {}}
SMALL_H = {"S": 8, "A": 6, "B": 5, "C": 4, "G": 0}
ROMANIA = tomllib.loads(demo_path("romania").read_text("utf-8"))["mazes"][0]
TOWNS = [a + b for a, b in product(["Wolver", "Ast", "Great Little "], "abcdefghij")]


def romania(*tables):
    given = {table: ROMANIA[table] for table in tables or ("estimates", "positions")}
    return mr.graph(ROMANIA["graph"], start="Arad", goal="Bucharest", directed=False, **given)


def random_digraph(seed, costs=range(10)):
    """Ten nodes from A to J, with one-way edges: few of them, or nearly all."""
    random = Random(seed)
    graph = nx.gnp_random_graph(10, random.choice([0.15, 0.3, 0.95]), seed, directed=True)
    graph.add_edge(0, 1)
    nx.set_edge_attributes(graph, {edge: random.choice(costs) for edge in graph.edges}, "weight")
    return nx.relabel_nodes(graph, dict(enumerate("ABCDEFGHIJ")))


def true_costs(graph, goal):
    return nx.shortest_path_length(graph, target=goal, weight="weight")


def road_map(seed, node_count):
    """Long names, with every road twice at costs that differ, and estimates."""
    random = Random(seed)
    roads = nx.connected_watts_strogatz_graph(node_count, 2, 0.3, seed=seed)
    roads.add_edges_from(random.sample(range(node_count), 2) for _ in range(node_count // 4))
    names = [f"{town}hampton" for town in TOWNS[:node_count]]
    graph = nx.relabel_nodes(roads.to_directed(), dict(enumerate(names)))
    nx.set_edge_attributes(graph, {edge: random.randint(10, 200) for edge in graph.edges}, "weight")
    estimates = {name: cost // 2 for name, cost in true_costs(graph, names[-1]).items()}
    return mr.graph(graph, start=names[0], goal=names[-1], estimates=estimates)
