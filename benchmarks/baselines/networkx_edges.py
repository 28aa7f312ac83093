"""Read an edge list with networkx, and find a cheapest route and one of the fewest moves."""

import sys

import networkx as nx

file, start, goal = sys.argv[1:]
graph = nx.read_weighted_edgelist(file)
print(nx.dijkstra_path(graph, start, goal))
print(nx.shortest_path(graph, start, goal))
