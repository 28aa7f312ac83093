"""Running a generator until it gives a maze that will do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from random import Random
from typing import Any

from mazerender import limits
from mazerender.arrays import distances_to_nearest
from mazerender.errors import InputError
from mazerender.maze.grid import CellGrid
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.regions import links, regions
from mazerender.progress import Progress
from mazerender.spec.entries import Entry
from mazerender.trace.carving import Carver, Carving
from mazerender.trace.generators.scatter import open_loops

# A generator is given up after so many tries, and so many cells in all, that got nowhere.
_HOPELESS_TRIES = 20
_HOPELESS_CELLS = 2_000_000
_HOPELESS_WAY_LEFT = 0.9  # the share of the way that is still left


def generate(
    entry: Entry, grid: CellGrid, ends: tuple[int, ...], seed: int, progress: Progress
) -> tuple[GridMaze, Carving]:
    """Run the generator, and return the maze and the record of its making.

    `ends` holds the start and then the goals. A generator that is set to be solvable is run again
    until its maze has a route. An InputError is raised if the tries run out or look hopeless.
    """
    carve = generator_function(entry)
    settings = entry.settings
    loop_share = settings.pop("loops", 0)
    needs_route = settings.pop("solvable", False)
    del settings["terrain"], settings["ends"]  # what is left is the generator's own
    random = Random(seed)
    most_tries = min(limits.GENERATION_TRIES, limits.GENERATION_CELLS // grid.count)
    least_way_left = 1.0  # the share of the way to a goal that the best try could not cover
    for tries in range(1, most_tries + 1):
        carver = Carver(grid, ends, random, f"Generating {entry}", progress)
        carve(carver, **settings)
        walls_opened = open_loops(carver, loop_share) if loop_share else 0
        carving, passages = carver.record()
        maze = GridMaze(grid, passages, start=ends[0], goals=ends[1:], solid=carver.solid)
        way_left = _share_of_way_left(maze) if needs_route else 0
        if way_left == 0:  # it has a route, or needs none
            return maze, replace(carving, tries=tries, loops=walls_opened)
        least_way_left = min(least_way_left, way_left)
        if _is_hopeless(least_way_left, tries, grid):
            break
        progress(f"Generating {entry} again", tries, most_tries)
    raise InputError(
        f"{entry} gave no route in {tries} tries; raise its chance, or add :solvable=false",
        "generator",
    )


def generator_function(entry: Entry) -> Callable[..., Any]:
    """Return a generator's function, importing only the one that is asked for."""
    if entry.is_own:
        from mazerender.trace.own.generator import own_carving

        return partial(own_carving, entry)
    make: Callable[..., Any] = resolve_name(f"mazerender.trace.generators.{entry.algorithm.code}")
    return make


def _is_hopeless(least_way_left: float, tries: int, grid: CellGrid) -> bool:
    """Return whether many tries have been made, and none of them got far towards a goal."""
    has_tried_long = tries >= _HOPELESS_TRIES and tries * grid.count > _HOPELESS_CELLS
    return has_tried_long and least_way_left > _HOPELESS_WAY_LEFT


def _share_of_way_left(maze: GridMaze) -> float:
    """Return how near to a goal one can get, as a share of the start's distance from one.

    Distances are measured in a straight line. The result is 0 if the maze has a route.
    """
    region_by_cell = regions(maze.grid.count, *links(maze))
    is_reachable = region_by_cell == region_by_cell[maze.start]
    to_goal = distances_to_nearest(maze.positions, maze.positions[list(maze.goals)])
    nearest = to_goal[is_reachable].min()
    return float(nearest / max(1, to_goal[maze.start]))
