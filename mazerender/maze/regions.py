"""Which cells are connected."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.graph import MazeGraph
from mazerender.maze.grid import CellGrid


def regions(count: int, first: Array, second: Array) -> Array:
    """Label each cell with the lowest cell that the given links join it to."""
    label = np.arange(count)
    while len(first):
        # The higher end of each link takes the lower as its label.
        np.minimum.at(label, np.maximum(first, second), np.minimum(first, second))
        label = _roots(label)
        # Links whose ends still differ become links between the labels, for the next round.
        apart = label[first] != label[second]
        first, second = label[first[apart]], label[second[apart]]
    return label


def _roots(label: Array) -> Array:
    """Give each cell its label's label, until none changes. Each pass halves every chain."""
    while True:
        jumped = label[label]
        if np.array_equal(jumped, label):
            return label
        label = jumped


def pieces(grid: CellGrid, inside: Array) -> Array:
    """Label cells as `regions` does, where any two neighbours that are both `inside` are linked."""
    cells, others, _ = grid.pairs()
    both = inside[cells] & inside[others]
    return regions(grid.count, cells[both], others[both])


def links(maze: MazeGraph) -> tuple[Array, Array]:
    """Return the two cells of each passage."""
    cells, others, sides = maze.grid.pairs()
    joined = (maze.passages[cells] >> sides & 1).astype(bool)
    return cells[joined], others[joined]


def loops_and_parts(maze: MazeGraph) -> tuple[int, int]:
    """Count the maze's loops and its separate parts. A perfect maze has no loop and one part."""
    first, second = links(maze)
    labels = regions(maze.grid.count, first, second)
    parts = len(np.unique(labels[maze.floor]))
    needed = maze.floor_count - parts  # so many passages join each part, and every other is a loop
    return len(first) - needed, parts


def ripples(neighbours: Array, sources: Array) -> tuple[Array, Array]:
    """Return each cell's moves from the nearest source (-1 if none), and the cell before it."""
    distance = np.full(len(neighbours), -1)
    parent = np.arange(len(neighbours))
    wave, moves = sources, 0
    while len(wave):
        distance[wave] = moves
        moves += 1
        beyond = neighbours[wave]
        rows, sides = np.nonzero((beyond >= 0) & (distance[beyond] < 0))
        cells = wave[rows]
        fresh = beyond[rows, sides]
        parent[fresh] = cells
        wave = fresh[parent[fresh] == cells]  # a cell that two have reached counts once
    return distance, parent
