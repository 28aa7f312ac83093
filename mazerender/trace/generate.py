"""Running a generator until it gives a maze that will do."""

from dataclasses import replace
from functools import partial, reduce
from pkgutil import resolve_name
from random import Random

import numpy as np

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.maze.grid import CellGrid
from mazerender.maze.regions import links, regions
from mazerender.progress import Progress
from mazerender.spec.entries import Entry
from mazerender.trace.carving import Carver, Carving
from mazerender.trace.generators.scatter import open_loops

_HOPELESS_CELLS = 2_000_000  # over tries that all got nowhere


def generate(
    entry: Entry, grid: CellGrid, ends: tuple[int, ...], seed: int, progress: Progress
) -> tuple[MazeGraph, Carving]:
    if entry.is_own:
        from mazerender.trace.own.generator import own_carving

        carve = partial(own_carving, entry)
    else:
        carve = resolve_name(f"mazerender.trace.generators.{entry.algorithm.code}")
    settings, random = entry.settings, Random(seed)
    loops, needs_route = settings.pop("loops", 0), settings.pop("solvable", False)
    del settings["terrain"], settings["ends"]
    allowed = min(limits.GENERATION_TRIES, limits.GENERATION_CELLS // grid.count)
    nearest = 1.0  # the share of the way to the goal that no try has got past
    for tries in range(1, allowed + 1):
        carver = Carver(grid, ends, random, f"Generating {entry}", progress)
        carve(carver, **settings)
        opened = open_loops(carver, loops) if loops else 0
        carving, passages = carver.record()
        maze = MazeGraph(grid, passages, ends[0], ends[1:], solid=carver.solid)
        if not needs_route or not (nearest := min(nearest, _way_left(maze))):
            return maze, replace(carving, tries=tries, loops=opened)
        if nearest > 0.9 and tries >= 20 and tries * grid.count > _HOPELESS_CELLS:
            break
        progress(f"Generating {entry} again", tries, allowed)
    raise InputError(
        f"{entry} gave no route in {tries} tries; raise its chance, or add :solvable=false",
        "generator",
    )


def _way_left(maze: MazeGraph) -> float:
    """From the nearest cell that can be reached to a goal, as a share of the whole way."""
    region = regions(maze.grid.count, *links(maze))
    centres = maze.grid.centres
    away = reduce(np.minimum, (abs(centres - centres[goal]) for goal in maze.goals))
    return float(away[region == region[maze.start]].min() / max(1, away[maze.start]))
