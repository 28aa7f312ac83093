"""Mark a class's solvers as a teacher's script would: a process with a time limit for each file."""

import csv
import runpy
import subprocess
import sys
from pathlib import Path


def mark(file, seeds):
    import networkx as nx
    from networkx_compare import GOAL, START, build

    search, rows = runpy.run_path(file)["search"], csv.writer(sys.stdout)
    for seed in seeds:
        maze = build(seed)
        route = search({cell: dict.fromkeys(maze[cell], 1) for cell in maze}, START, GOAL)
        is_best = len(route) - 1 == nx.shortest_path_length(maze, START, GOAL)
        rows.writerow([file, seed, len(route) - 1, nx.is_path(maze, route) and is_best])


if __name__ == "__main__":
    first, stop, *file = sys.argv[1:]
    if file:
        mark(file[0], range(int(first), int(stop)))
    else:
        for path in sorted(Path("class").glob("*/search.py")):
            subprocess.run([sys.executable, __file__, first, stop, path], timeout=60, check=True)
