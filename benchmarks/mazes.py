"""Reading and generating, against the libraries that do the same."""

from importlib import import_module
from pathlib import Path

import mazelib
import numpy as np
from measure import timed
from measure import times as ratio
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from PIL import Image

import mazerender as mr

IN_MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "kruskal": "Kruskal",
    "prim": "Prims",
    "wilson": "Wilsons",
    "aldous-broder": "AldousBroder",
    "hunt-and-kill": "HuntAndKill",
    "growing-tree": "GrowingTree",
    "eller": "Ellers",
    "sidewinder": "Sidewinder",
    "binary-tree": "BinaryTree",
    "division": "Division",
}


def as_blocks(maze):
    passages = maze._study.maze.passages.reshape(maze.rows, maze.columns)
    floor = np.zeros((2 * maze.rows + 1, 2 * maze.columns + 1), bool)
    floor[1::2, 1::2], floor[1::2, 2::2], floor[2::2, 1::2] = True, passages & 1, passages & 2
    return floor


def reading(options):
    """Reading and solving.

    In one process. mazerender reads the file and records A*'s steps; python-pathfinding is given
    the matrix, builds its grid and runs its A*. Both go from corner to corner, in as many moves.
    """
    scattered = np.random.default_rng(options.seed).random((512, 512)) > 0.1
    scattered[:3, :3] = scattered[-3:, -3:] = True
    corridors = np.pad(as_blocks(mr.generate(size=255, seed=options.seed)), (0, 1))
    yield "", "mazerender", "against", "ratio"
    for name, floor in ("10% obstacles", scattered), ("corridors", corridors):
        rows = "\n".join("".join(row) for row in np.where(floor, ".", "@"))
        Path("a.map").write_text(f"type octile\nheight 512\nwidth 512\nmap\n{rows}\n")
        matrix, moves = floor.astype(int).tolist(), []

        def ours(moves=moves):
            moves.append(
                mr.solve(mr.load("a.map", start=(1, 1), goal=(509, 509)), "astar")[0].moves
            )

        def theirs(matrix=matrix, moves=moves):
            grid, finder = (
                Grid(matrix=matrix),
                AStarFinder(diagonal_movement=DiagonalMovement.never),
            )
            moves.append(len(finder.find_path(grid.node(1, 1), grid.node(509, 509), grid)[0]) - 1)

        times = timed(ours), timed(theirs)
        assert len(set(moves)) == 1
        yield (
            f"512 x 512 map, {name}",
            f"{times[0]:.2f} s",
            f"python-pathfinding, {times[1]:.2f} s",
            ratio(times[1] / times[0]),
        )
    Image.fromarray(as_blocks(mr.generate("kruskal", size=1000, seed=options.seed))).save("a.png")
    read = timed(lambda: mr.load("a.png"))
    maze = mr.load("a.png")
    solved = timed(lambda: mr.solve(maze, "astar"), repeats=1)
    yield (
        "reading a 2001 x 2001 picture",
        f"{read:.2f} s",
        f"solving it with A*, {solved:.2f} s",
        ratio(solved / read),
    )


def generators(options):
    """Generators.

    50 x 50 cells, in one process; the mean of three seeds. mazerender records every step, and
    mazelib none.
    """

    def with_mazelib(kind):
        for seed in range(options.seed, options.seed + 3):
            mazelib.Maze.set_seed(seed)
            getattr(import_module(f"mazelib.generate.{kind}"), kind)(50, 50).generate()

    yield "generator", "ms", "mazelib", "speed"
    for name, kind in IN_MAZELIB.items():
        ours = timed(
            lambda name=name: [mr.generate(name, size=50, seed=options.seed + n) for n in range(3)]
        )
        try:
            theirs = timed(lambda kind=kind: with_mazelib(kind), repeats=1)
        except OverflowError:  # its Eller's keeps set numbers in eight bits
            yield name, f"{ours * 1000 / 3:.1f}", "fails at this size", ""
            continue
        yield name, f"{ours * 1000 / 3:.1f}", f"{theirs * 1000 / 3:.1f}", ratio(theirs / ours)
