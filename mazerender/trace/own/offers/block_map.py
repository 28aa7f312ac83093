"""From what a solver did on the blocks of its grid, back to the cells of the maze."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazerender.arrays import Array, without_repeats
from mazerender.maze.eight_way import EightWay
from mazerender.maze.grid_maze import GridMaze
from mazerender.trace.own.offers.matrix import NO_CELL, Layout
from mazerender.trace.own.witness import witnessed
from mazerender.trace.search import Search


class BlockMap:
    def __init__(self, maze: GridMaze, layout: Layout) -> None:
        self._maze = maze
        self._columns: int = layout.cells.shape[1]
        self._cell_of_block = layout.cells.ravel()
        self._is_open = layout.costs.ravel() > 0

    def cells_along(self, blocks: Array) -> Array:
        """Return the maze's cells along a route of blocks."""
        has_thin_walls = self._maze.solid is None
        cells = self._cell_of_block[self._round_corners(blocks) if has_thin_walls else blocks]
        return without_repeats(cells[cells != NO_CELL])

    def _round_corners(self, blocks: Array) -> Array:
        """Put in the cell that a diagonal passes on its way from one doorway to the next."""
        if np.isin(abs(np.diff(blocks)), (1, self._columns)).all():  # no move is diagonal
            return blocks
        route = blocks[:1].tolist()
        for here, there in pairwise(blocks.tolist()):
            across = there % self._columns - here % self._columns
            corners = {here + across, there - across} - {here, there}  # none for a straight move
            route += [corner for corner in corners if self._is_open[corner]]
            route.append(there)
        return np.array(route)

    def cell_towards(self, last_block: int, block: int) -> int | None:
        """Return the cell that a move into this block heads for, or None if it leaves the maze.

        Between thin walls a block may be no cell. It is then the cell beyond it, or else beside it.
        """
        beyond = block + (block - last_block)
        for candidate in block, beyond, block + 1, block + self._columns:
            if 0 <= candidate < len(self._is_open) and self._cell_of_block[candidate] != NO_CELL:
                return int(self._cell_of_block[candidate])
        return None

    def cells_read(self, reads: Array) -> Array:
        """Return the open cells among some blocks that were read."""
        cells = self._cell_of_block[reads]
        return np.asarray(cells[(cells != NO_CELL) & self._is_open[reads]])

    def search(self, cells_read: Array, route: Array | None) -> Search:
        """Return the record of a search whose steps are the first readings of cells."""
        maze = self._maze
        goal = [] if route is None else [route[-1]]
        steps = np.fromiter(dict.fromkeys([maze.start, *cells_read.tolist(), *goal]), np.int32)
        search = witnessed(maze, steps, route)
        if maze.solid is not None and not search.distance[steps[1:]].all():
            search = witnessed(EightWay.of(maze), steps, route)  # it reached some diagonally
        # Reads do not show a frontier, so each cell counts as discovered when it is read.
        return replace(search, discovered=search.expanded, counts="reads")


def without_scans(reads: Array, columns: int) -> Array:
    """Leave out the reads that run through the grid row by row, as a look for "S" does."""
    reads = without_repeats(reads)
    breaks_the_run = np.diff(reads, prepend=-1) != 1
    run_of_read = np.cumsum(breaks_the_run)
    run_lengths = np.bincount(run_of_read)
    return np.asarray(reads[run_lengths[run_of_read] <= columns])
