"""Whether a reading of a file makes sense as a maze."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.graph import MazeGraph, flags
from mazerender.maze.readers.planes import border, interior
from mazerender.maze.readers.reading import of_blocks
from mazerender.maze.regions import regions

_FRAME = 0.85  # of the border, which leaves room for gaps
_CORRIDORS = 0.45  # the least share that they have of what a maze's outer wall holds


def what_is_amiss(maze: MazeGraph) -> str | None:
    """Return what is amiss with a maze on a square grid, as the end of a sentence."""
    if maze.start in maze.goals:
        return "starts on its goal"
    if is_inside_out(plan(maze)):
        return "runs round the outside"
    share = reach(maze)
    if share == 0:
        return "has no route"
    if share < 0.5:
        return "leaves most of its floor out of reach"
    return None


def reach(maze: MazeGraph) -> float:
    """Return the share of the floor that the start reaches, or 0 if it reaches no goal."""
    piece = _pieces(maze)
    reached = (piece == piece[maze.start]) & maze.floor
    if not reached[list(maze.goals)].any():
        return 0
    return int(reached.sum()) / maze.floor_count


def plan(maze: MazeGraph) -> Array:
    """Return whether each cell is floor, as an array of rows and columns."""
    return maze.floor.reshape(maze.grid.rows, -1)


def is_framed(cells: Array) -> bool:
    """Whether these cells make the border, but for a gap or two."""
    if min(cells.shape) < 4:
        return False
    ring = border(cells)
    needed = min(_FRAME * len(ring), len(ring) - 2)
    return bool(ring.sum() >= needed)


def is_walled(floor: Array) -> bool:
    """Whether it has an outer wall of blocks, with as much floor inside as a maze has."""
    return is_framed(~floor) and bool(interior(floor).mean() >= _CORRIDORS)


def is_inside_out(floor: Array) -> bool:
    """Whether the floor is the outer wall of a maze, whose corridors have been taken for walls."""
    if min(floor.shape) < 5 or not is_walled(~floor):
        return False
    opposite = of_blocks("", ~floor).maze
    piece_sizes = np.bincount(_pieces(opposite)[opposite.floor])
    return bool(piece_sizes.max() >= _CORRIDORS * opposite.floor_count)


def _pieces(maze: MazeGraph) -> Array:
    """Label each cell with its connected piece.

    For speed, each open stretch of a row gets one number, and only the stretches are joined.
    """
    _, opens_south, opens_west, _ = flags(maze.passages, 4).T
    starts_a_stretch = maze.floor & ~opens_west
    stretch_of_cell = np.cumsum(starts_a_stretch, dtype=np.int32)
    stretch_count = int(stretch_of_cell[-1]) + 1
    above = np.flatnonzero(opens_south)
    below = above + maze.grid.columns
    piece_of_stretch = regions(stretch_count, stretch_of_cell[above], stretch_of_cell[below])
    return np.asarray(piece_of_stretch.astype(np.int32)[stretch_of_cell])
