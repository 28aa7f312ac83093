"""A maze as blocks, which is all that a matrix can hold."""

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, block_passages
from mazerender.maze.grid import SquareGrid


def as_blocks(maze: MazeGraph) -> MazeGraph:
    """Thin walls become blocks of their own, so that each move becomes two."""
    if not maze.grid.is_square:
        raise InputError(f"a matrix cannot hold a {maze.grid.shape} grid; use a square one")
    if maze.solid is not None:
        if not np.array_equal(maze.passages, block_passages(maze.grid, maze.floor)):
            raise InputError("a matrix cannot hold walls between blocks; write .json or .png")
        return maze
    columns, rows = maze.grid.size
    limits.check_cells(2 * columns + 1, 2 * rows + 1)
    passages, own = (plane.reshape(rows, columns) for plane in (maze.passages, maze.entry_costs))
    costs = np.zeros((2 * rows + 1, 2 * columns + 1))
    costs[1::2, 1::2] = own * maze.floor.reshape(rows, columns)
    # A doorway costs the mean of its two cells, which leaves the best routes as they were.
    east, south = passages[:, :-1] >> SquareGrid.EAST & 1, passages[:-1] >> SquareGrid.SOUTH & 1
    costs[1::2, 2:-1:2] = east * (own[:, :-1] + own[:, 1:]) / 2
    costs[2:-1:2, 1::2] = south * (own[:-1] + own[1:]) / 2
    grid, floor = SquareGrid(2 * columns + 1, 2 * rows + 1), costs.ravel() > 0
    start, *goals = (
        (2 * y + 1) * grid.columns + 2 * x + 1
        for x, y in maze.grid.points([maze.start, *maze.goals])
    )
    return MazeGraph(
        grid,
        block_passages(grid, floor),
        start,
        tuple(goals),
        costs=None if maze.costs is None else np.where(floor, costs.ravel(), maze.lowest_cost),
        solid=~floor,
    )


def as_array(blocks: MazeGraph) -> Array:
    """1 for a wall and 0 for floor; or the costs, with 0 for a wall."""
    cells = ~blocks.floor if blocks.costs is None else blocks.costs * blocks.floor
    whole = blocks.costs is None or not (cells % 1).any()
    return cells.astype(int if whole else float).reshape(blocks.grid.rows, -1)
