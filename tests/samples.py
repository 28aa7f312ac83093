"""Mazes, films, options and names that several test files use."""

import mazerender as mr
from mazerender.spec.catalog import GENERATORS
from mazerender.spec.commands import TELLING_MAZES
from mazerender.spec.theme import load_theme

AWKWARD = "a=b; #1 <i>&\\"
SMALL_RACE = "--size 8x6 --seed 4 --algos astar,bfs"
QUICK_VIDEO = "video --size 4 --algos bfs --generator prim --fps 2 --resolution 160x120 --seed 1"
SMALL_FILM = {"resolution": "320x180", "fps": 10}
DARK = load_theme("dark")
SOLVER_NAMES = {
    "astar": "A*",
    "best-first": "Best-first",
    "bfs": "Breadth-first",
    "dfs": "Depth-first",
    "dijkstra": "Dijkstra",
    "astar:h=3": "A* h×3",
}
USERS_CODE = """
import random
def h(cell, goal): return 3 * abs(cell[0] - goal[0])
def fair(cell, goal): return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
def silent(cell, goal): pass
def carve(grid, rng):
    seen, stack = {grid.cells[0]}, [grid.cells[0]]
    while stack:
        fresh = [cell for cell in grid.neighbors(stack[-1]) if cell not in seen]
        if fresh:
            grid.link(stack[-1], other := random.choice(fresh))
            seen.add(other)
            stack.append(other)
        else:
            stack.pop()
if __name__ == "__main__":
    raise SystemExit("not run")
"""
PERFECT = [name for name in GENERATORS if name not in ("random", "obstacles", "graph", "town")]
GENERAL = [name for name in PERFECT if not GENERATORS[name].rectangular]


def short_clip(**options):
    return mr.gif(
        mr.generate("random", size=9, seed=2),
        **({"duration": 2, "resolution": "483x271"} | options),
    )


def default_mazes(seed, **options):
    return [mr.generate(name, seed=seed, **options) for name in TELLING_MAZES.split(",")]


def varied_mazes():
    yield from (mr.generate(size=size, seed=1) for size in [1, (2, 1), (1, 3)])
    for seed, shape in enumerate(["square", "square", "hex", "circle"] * 3):
        generator = "random:chance=0.35:solvable=no" if seed % 3 else "prim:loops=0.3"
        options = {"terrain": seed % 2 == 0, "diagonal": seed % 8 == 1, "shape": shape}
        yield mr.generate(generator, size=7, seed=seed, **options)
