"""A search as a student works it on paper, to hold against a worked example."""

import csv
from itertools import count
from pathlib import Path

MOVES = {"R": (1, 0), "D": (0, 1), "L": (-1, 0), "U": (0, -1)}


def cell_name(cell):
    return f"{'ABCDEFGHIJKL'[cell[0]]}{cell[1] + 1}"


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def neighbours(graph, cell, order):
    around = [(cell[0] + MOVES[letter][0], cell[1] + MOVES[letter][1]) for letter in order]
    return [other for other in around if other in graph[cell]]


def plain_search(maze, solver, order, tie):
    """A list that is sorted at every step. Yields (cell, its numbers, frontier, why the next)."""
    graph, (goal,), clock = maze.to_graph(), maze.goals, count(1)
    cheapest = min(cost for exits in graph.values() for cost in exits.values())
    g, age, taken = {maze.start: 0}, {maze.start: 0}, set()

    def h(cell):
        return 0 if solver == "dijkstra" else cheapest * distance(cell, goal)

    def key(cell):
        if solver in ("bfs", "dfs"):
            return 0, 0, age[cell] if solver == "bfs" else -age[cell]
        priority = h(cell) + (0 if solver == "best-first" else g[cell])
        return priority, h(cell) if tie == "h" else 0, -age[cell] if tie == "newest" else age[cell]

    waiting = [maze.start]
    while waiting and goal not in taken:
        cell = waiting[0]
        taken.add(cell)
        for other in neighbours(graph, cell, order[::-1] if solver == "dfs" else order):
            through = g[cell] + (1 if solver in ("bfs", "dfs") else graph[cell][other])
            better = solver == "dfs" or (solver != "bfs" and through < g.get(other, 0))
            if cell != goal and other not in taken and (other not in g or better):
                # Best-first keeps a waiting cell's place, since its priority has not changed.
                if not (solver == "best-first" and other in g and tie != "newest"):
                    age[other] = next(clock)
                g[other] = through
        waiting = sorted(set(g) - taken, key=key)
        if cell == goal or not waiting:
            why = "it is the goal" if cell == goal else "no route"
        elif not waiting[1:]:
            why = "the only cell"
        elif solver in ("bfs", "dfs"):
            why = "waited longest" if solver == "bfs" else "added last"
        elif key(waiting[0])[0] < key(waiting[1])[0]:
            why = f"of {key(waiting[0])[0]:g} is the lowest"
        else:
            by_age = "was added later" if tie == "newest" else "has waited longer"
            by_h = key(waiting[0])[1] < key(waiting[1])[1]
            why = f"ties with {cell_name(waiting[1])} on .*{'has the lower h' if by_h else by_age}"
        yield cell, {"g": g[cell], "moves": g[cell], "h": h(cell)}, waiting, why


def rows_of(example):
    example.save("steps.csv")
    return list(csv.DictReader(Path("steps.csv").read_text("utf-8-sig").splitlines()))
