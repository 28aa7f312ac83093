"""Build each maze as a networkx graph and search it five ways, as `compare` does.

The walls are given, so this is not charged for generating them.
"""

import pickle
import sys
from pathlib import Path

import networkx as nx


def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def until(edges, goal):
    return next(steps for steps, (_, cell) in enumerate(edges, 1) if cell == goal)


for links, start, goal in pickle.loads(Path(sys.argv[1]).read_bytes()):
    graph = nx.Graph(links)
    nx.astar_path(graph, start, goal, manhattan)
    nx.astar_path(graph, start, goal, manhattan, weight=lambda *edge: 0)  # best-first
    nx.dijkstra_path(graph, start, goal)
    until(nx.bfs_edges(graph, start), goal)
    until(nx.dfs_edges(graph, start), goal)
