"""Read a map with osmnx, and find a route with networkx's A* and Dijkstra."""

import sys

import networkx
import osmnx

file, start, goal = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
graph = osmnx.load_graphml(file) if file.endswith(".graphml") else osmnx.graph_from_xml(file)


def estimate(node, other):
    here, there = graph.nodes[node], graph.nodes[other]
    return osmnx.distance.great_circle(here["y"], here["x"], there["y"], there["x"])


print(networkx.astar_path_length(graph, start, goal, estimate, weight="length"))
print(networkx.dijkstra_path_length(graph, start, goal, weight="length"))
