"""Build mazerender's default mazes as networkx graphs, and search each in five ways."""

import sys
from random import Random

import networkx as nx

COLUMNS, ROWS, LOOPS = 36, 24, 0.15
START, GOAL = (0, 0), (COLUMNS - 1, ROWS - 1)
CELLS = [(x, y) for y in range(ROWS) for x in range(COLUMNS)]
AROUND = {
    (x, y): [
        (a, b)
        for a, b in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1))
        if 0 <= a < COLUMNS and 0 <= b < ROWS
    ]
    for x, y in CELLS
}
WALLS = [(cell, other) for cell in CELLS for other in AROUND[cell] if other > cell]


def build(seed):
    random, graph, stack = Random(seed).random, nx.Graph(), [START]
    seen = {START}
    while stack:
        if fresh := [other for other in AROUND[stack[-1]] if other not in seen]:
            seen.add(other := fresh[int(random() * len(fresh))])
            graph.add_edge(stack[-1], other)
            stack.append(other)
        else:
            stack.pop()
    walls = sorted((wall for wall in WALLS if not graph.has_edge(*wall)), key=lambda _: random())
    graph.add_edges_from(walls[: round(LOOPS * len(walls))])
    return graph


def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def until_the_goal(edges):
    return next(steps for steps, (_, cell) in enumerate(edges, 1) if cell == GOAL)


if __name__ == "__main__":
    for maze in map(build, range(*map(int, sys.argv[1:]))):
        nx.astar_path(maze, START, GOAL, manhattan)
        nx.astar_path(maze, START, GOAL, manhattan, weight=lambda *edge: 0)  # best-first
        nx.dijkstra_path(maze, START, GOAL)
        until_the_goal(nx.bfs_edges(maze, START))
        until_the_goal(nx.dfs_edges(maze, START))
