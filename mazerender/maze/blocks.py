"""A maze as blocks, which is all that a matrix can hold.

In a maze of blocks, a wall fills a whole cell. In a maze of thin walls, it stands between two.
"""

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid import SquareGrid
from mazerender.maze.grid_maze import GridMaze


def as_blocks(maze: GridMaze) -> GridMaze:
    """Return the maze as one of blocks. Thin walls become blocks, so each move becomes two."""
    check_fits_a_matrix(maze)
    return _with_walls_as_blocks(maze) if maze.solid is None else maze


def check_fits_a_matrix(maze: GridMaze) -> None:
    """Raise if the grid is not square, or if the maze has both blocks and thin walls."""
    if not maze.grid.is_square:
        raise InputError(f"a matrix cannot hold a {maze.grid.shape} grid; use a square one")
    has_blocks = maze.solid is not None
    if has_blocks and not maze.has_only_blocks:
        raise InputError("a matrix cannot hold walls between blocks; write .json or .png")


def _with_walls_as_blocks(maze: GridMaze) -> GridMaze:
    """Return the maze on a grid twice as fine, where cell (x, y) becomes (2x + 1, 2y + 1)."""
    columns, rows = maze.grid.size
    limits.check_cells(2 * columns + 1, 2 * rows + 1)
    grid = SquareGrid(2 * columns + 1, 2 * rows + 1)
    costs = block_costs(maze).ravel()
    floor = costs > 0
    ends = maze.grid.points([maze.start, *maze.goals])
    start, *goals = [(2 * y + 1) * grid.columns + (2 * x + 1) for x, y in ends]
    entry_costs = None if maze.costs is None else np.where(floor, costs, maze.lowest_cost)
    return GridMaze.of_blocks(grid, floor, start, tuple(goals), entry_costs)


def block_costs(maze: GridMaze) -> Array:
    """Return the cost of each cell and of each doorway between two, with 0 for a wall.

    The array is by row and column of the finer grid, where cell (x, y) lies at (2x + 1, 2y + 1).
    """
    columns, rows = maze.grid.size
    passages = maze.passages.reshape(rows, columns)
    cell_costs = maze.entry_costs.reshape(rows, columns)
    opens_east = (passages[:, :-1] >> SquareGrid.EAST) & 1
    opens_south = (passages[:-1] >> SquareGrid.SOUTH) & 1
    costs = np.zeros((2 * rows + 1, 2 * columns + 1))
    # Cells lie where the row and the column are both odd, and doorways lie between them.
    costs[1::2, 1::2] = cell_costs * maze.floor_plan
    # A doorway costs the mean of its two cells, which leaves the best routes as they were.
    costs[1::2, 2:-1:2] = opens_east * (cell_costs[:, :-1] + cell_costs[:, 1:]) / 2
    costs[2:-1:2, 1::2] = opens_south * (cell_costs[:-1] + cell_costs[1:]) / 2
    return costs


def as_array(blocks: GridMaze) -> Array:
    """Return the maze as a matrix.

    Without costs, 1 is a wall and 0 is floor. With costs, it holds those, and 0 is a wall.
    """
    if blocks.costs is None:
        cells = (~blocks.floor).astype(int)
    else:
        cells = whole_if_possible(blocks.costs * blocks.floor)
    return cells.reshape(blocks.grid.rows, -1)


def whole_if_possible(costs: Array) -> Array:
    """Return the costs as integers, unless one has a fraction."""
    has_fraction = (costs % 1).any()
    return costs if has_fraction else costs.astype(int)
