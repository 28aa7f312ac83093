"""Which cells are connected."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.graph import MazeGraph
from mazerender.maze.grid import CellGrid


def regions(count: int, first: Array, second: Array) -> Array:
    """Label each cell with the lowest cell that the given links join it to."""
    label = np.arange(count)
    while len(first):
        low, high = np.minimum(first, second), np.maximum(first, second)
        np.minimum.at(label, high, low)
        while not np.array_equal(jumped := label[label], label):
            label = jumped
        apart = label[first] != label[second]
        first, second = label[first[apart]], label[second[apart]]
    return label


def pieces(grid: CellGrid, inside: Array) -> Array:
    """As `regions`, where any two neighbours that are both `inside` are linked."""
    cells, others, _ = grid.pairs()
    both = inside[cells] & inside[others]
    return regions(grid.count, cells[both], others[both])


def links(maze: MazeGraph) -> tuple[Array, Array]:
    """The two cells of each passage."""
    cells, others, sides = maze.grid.pairs()
    joined = (maze.passages[cells] >> sides & 1).astype(bool)
    return cells[joined], others[joined]


def loops_and_parts(maze: MazeGraph) -> tuple[int, int]:
    """A perfect maze has no loop and one part."""
    first, second = links(maze)
    parts = len(np.unique(regions(maze.grid.count, first, second)[maze.floor]))
    return len(first) - maze.floor_count + parts, parts


def is_only_route(maze: MazeGraph, route: Array) -> bool:
    """Whether no other way leads from the start to a goal without entering a cell twice."""
    first, second = links(maze)
    place = np.full(maze.grid.count, -2)
    place[route] = np.arange(len(route))
    is_off_the_route = abs(place[first] - place[second]) != 1
    # With the route's own moves cut, two of its cells in one region have a way round.
    region = regions(maze.grid.count, first[is_off_the_route], second[is_off_the_route])
    branches = region[route[:-1]]
    has_way_round = len(np.unique(region[route])) < len(route)
    return not has_way_round and not np.isin(region[list(maze.goals)], branches).any()


def ripples(neighbours: Array, sources: Array) -> tuple[Array, Array]:
    """Each cell's number of moves from the nearest source (-1 if none), and the cell before it."""
    distance, parent = np.full(len(neighbours), -1), np.arange(len(neighbours))
    wave, moves = sources, 0
    while len(wave):
        distance[wave], moves = moves, moves + 1
        beyond = neighbours[wave]
        rows, sides = np.nonzero((beyond >= 0) & (distance[beyond] < 0))
        cells, fresh = wave[rows], beyond[rows, sides]
        parent[fresh] = cells
        wave = fresh[parent[fresh] == cells]  # each once
    return distance, parent
