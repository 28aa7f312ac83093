"""Which cells are connected."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.grid import CellGrid
from mazerender.maze.grid_maze import GridMaze


def regions(count: int, first: Array, second: Array) -> Array:
    """Label each of `count` cells with the lowest cell that it is connected to.

    Link i joins the cells `first[i]` and `second[i]`. Of 4 cells, with the links 0-2 and 2-3,
    the labels are [0, 1, 0, 0].
    """
    label = np.arange(count)
    while len(first) > 0:
        # The higher end of each link takes the lower as its label. Where several links share
        # a higher end, `minimum.at` keeps the lowest label that they offer.
        np.minimum.at(label, np.maximum(first, second), np.minimum(first, second))
        label = roots(label)
        # Links whose ends still differ become links between the labels, for the next round.
        ends_differ = label[first] != label[second]
        first = label[first[ends_differ]]
        second = label[second[ends_differ]]
    return label


def roots(parent: Array) -> Array:
    """Return the cell at which each cell's chain of parents ends, which is its own parent."""
    while True:
        grandparent = parent[parent]  # each pass halves every chain
        if np.array_equal(grandparent, parent):
            return parent
        parent = grandparent


def pieces(grid: CellGrid, inside: Array) -> Array:
    """Label each cell with the lowest cell of its piece: the `inside` cells that hang together."""
    cells, others, _ = grid.pairs()
    both = inside[cells] & inside[others]
    return regions(grid.count, cells[both], others[both])


def links(maze: GridMaze) -> tuple[Array, Array]:
    """Return the two cells of each passage."""
    cells, others, sides = maze.grid.pairs()
    is_open = ((maze.passages[cells] >> sides) & 1).astype(bool)
    return cells[is_open], others[is_open]


def loops_and_parts(maze: GridMaze) -> tuple[int, int]:
    """Count the maze's loops and its separate parts. A perfect maze has no loop and one part."""
    first, second = links(maze)
    labels = regions(maze.grid.count, first, second)
    parts = len(np.unique(labels[maze.floor]))
    # A part of n cells needs n - 1 passages. Each passage beyond those closes a loop.
    needed_passages = maze.floor_count - parts
    return len(first) - needed_passages, parts


def ripples(neighbours: Array, sources: Array) -> tuple[Array, Array]:
    """Search breadth first from all the sources at once, a whole wave of cells at a time.

    Return each cell's moves from the nearest source, or -1 if none reaches it, and the cell
    from which it was reached. `neighbours[cell, side]` is the cell beyond that side, or -1.
    """
    distance = np.full(len(neighbours), -1)
    parent = np.arange(len(neighbours))
    wave = sources
    moves = 0
    while len(wave) > 0:
        distance[wave] = moves
        moves += 1
        beyond = neighbours[wave]  # by cell of the wave, and side
        is_new = (beyond >= 0) & (distance[beyond] < 0)
        wave_indices, sides = np.nonzero(is_new)
        from_cells = wave[wave_indices]
        new_cells = beyond[wave_indices, sides]
        parent[new_cells] = from_cells
        # A cell that was reached twice has kept one parent, so this lists it once.
        wave = new_cells[parent[new_cells] == from_cells]
    return distance, parent
