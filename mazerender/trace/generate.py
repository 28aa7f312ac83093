"""Running a generator until it gives a maze that will do."""

from dataclasses import replace
from pkgutil import resolve_name
from random import Random

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.maze.grid import Grid
from mazerender.maze.regions import regions
from mazerender.progress import Progress
from mazerender.spec.catalog import GENERATORS
from mazerender.spec.entries import Entry
from mazerender.trace.carving import Carver, Carving
from mazerender.trace.generators.scatter import open_loops


def generate(
    entry: Entry, grid: Grid, ends: tuple[int, int], seed: int, progress: Progress
) -> tuple[MazeGraph, Carving]:
    carve = resolve_name(f"mazerender.trace.generators.{entry.algorithm.code}")
    if entry.algorithm.rectangular and not (grid.shape == "square" and grid.present.all()):
        others = ", ".join(name for name, a in GENERATORS.items() if not a.rectangular)
        raise InputError(
            f"{entry.name} needs a whole square grid; use one of {others}", "generator"
        )
    settings, random = entry.settings, Random(seed)
    loops, needs_route = settings.pop("loops"), settings.pop("solvable", False)
    allowed = min(limits.GENERATION_TRIES, limits.GENERATION_CELLS // grid.count)
    for tries in range(1, allowed + 1):
        carver = Carver(grid, random, f"Generating {entry}", progress)
        carve(carver, **settings)
        if loops:
            open_loops(carver, loops)
        carving, passages = carver.record()
        maze = MazeGraph(grid, passages, ends[0], ends[1:])
        if not needs_route or _has_route(maze):
            return maze, replace(carving, tries=tries)
        progress(f"Generating {entry} again", tries, allowed)
    raise InputError(
        f"{entry} gave no route in {allowed} tries; raise its chance, or add :solvable=false",
        "generator",
    )


def _has_route(maze: MazeGraph) -> bool:
    cells, others, sides = maze.grid.pairs()
    joined = (maze.passages[cells] >> sides & 1).astype(bool)
    region = regions(maze.grid.count, cells[joined], others[joined])
    return bool(region[maze.start] == region[maze.goals[0]])
