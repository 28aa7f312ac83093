"""Whether a reading of a file makes sense as a maze."""

import numpy as np

from mazerender.arrays import Array, flags
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.readers.planes import border, interior
from mazerender.maze.readers.reading import of_blocks
from mazerender.maze.regions import regions

_LEAST_FRAME_SHARE = 0.85  # of the border, which leaves room for gaps
_LEAST_CORRIDOR_SHARE = 0.45  # of what a maze's outer wall holds


def what_is_amiss(maze: GridMaze) -> str | None:
    """Return what is amiss with a maze on a square grid, as the end of a sentence, or None."""
    if maze.start in maze.goals:
        return "starts on its goal"
    if is_inside_out(maze.floor_plan):
        return "runs round the outside"
    reached_share = reach(maze)
    if reached_share == 0:
        return "has no route"
    if reached_share < 0.5:
        return "leaves most of its floor out of reach"
    return None


def reach(maze: GridMaze) -> float:
    """Return the share of the floor that the start reaches, or 0 if it reaches no goal."""
    piece_of_cell = _pieces(maze)
    reached = (piece_of_cell == piece_of_cell[maze.start]) & maze.floor
    if not reached[list(maze.goals)].any():
        return 0
    return int(reached.sum()) / maze.floor_count


def is_framed(cells: Array) -> bool:
    """Whether the true cells of a [row, column] array fill its border, but for a few gaps.

    An array under four cells wide or high never counts as framed.
    """
    if min(cells.shape) < 4:
        return False
    ring = border(cells)
    fewest_cells = min(_LEAST_FRAME_SHARE * len(ring), len(ring) - 2)
    return bool(ring.sum() >= fewest_cells)


def is_walled(floor: Array) -> bool:
    """Whether it has an outer wall of blocks, with as much floor inside as a maze has."""
    return is_framed(~floor) and bool(interior(floor).mean() >= _LEAST_CORRIDOR_SHARE)


def is_inside_out(floor: Array) -> bool:
    """Whether the floor is the outer wall of a maze, whose corridors have been taken for walls.

    It is if swapping wall and floor gives an outer wall, with one large connected piece inside.
    """
    if min(floor.shape) < 5 or not is_walled(~floor):
        return False
    swapped_maze = of_blocks(kind="", floor=~floor).maze
    piece_sizes = np.bincount(_pieces(swapped_maze)[swapped_maze.floor])
    return bool(piece_sizes.max() >= _LEAST_CORRIDOR_SHARE * swapped_maze.floor_count)


def _pieces(maze: GridMaze) -> Array:
    """Label each cell with its connected piece.

    For speed, each open stretch of a row gets one number, and only the stretches are joined.
    """
    # Arrays here are flat, by cell in reading order. The sides are east, south, west and north.
    _, opens_south, opens_west, _ = flags(maze.passages, 4).T
    starts_a_stretch = maze.floor & ~opens_west
    # cumsum is a running total: the starts [1, 0, 0, 1, 0] give the stretches [1, 1, 1, 2, 2].
    stretch_of_cell = np.cumsum(starts_a_stretch, dtype=np.int32)
    stretch_count = int(stretch_of_cell[-1]) + 1
    upper_cells = np.flatnonzero(opens_south)
    lower_cells = upper_cells + maze.grid.columns
    piece_of_stretch = regions(
        stretch_count, stretch_of_cell[upper_cells], stretch_of_cell[lower_cells]
    )
    return np.asarray(piece_of_stretch.astype(np.int32)[stretch_of_cell])
