"""Whether a reading of a file makes sense as a maze."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.graph import MazeGraph, flags
from mazerender.maze.readers.reading import border
from mazerender.maze.regions import regions

_FRAME = 0.85  # of the border, which leaves room for gaps
_MOST_OBSTACLES = 0.35  # of an open field; more than that are the corridors of a maze


def flaw_of(maze: MazeGraph) -> str | None:
    """Return what is amiss with a maze on a square grid, as the end of a sentence."""
    if maze.start in maze.goals:
        return "starts on its goal"
    if is_inside_out(maze.floor.reshape(maze.grid.rows, -1)):
        return "runs round the outside"
    share = reach(maze)
    if share < 0.5:
        return "leaves most of its floor out of reach" if share else "has no route"
    return None


def reach(maze: MazeGraph) -> float:
    """Return the share of the floor that the start reaches, or 0 if it reaches no goal."""
    # For speed, each stretch of floor along a row counts as one, and is linked to those below.
    _, south, west, _ = flags(maze.passages, 4).T
    begins, columns = maze.floor & ~west, maze.grid.columns
    stretch = np.cumsum(begins, dtype=np.int32)
    above = np.flatnonzero(south)
    piece = regions(int(stretch[-1]) + 1, stretch[above], stretch[above + columns])
    reached = (piece == piece[stretch[maze.start]])[stretch] & maze.floor
    return int(reached.sum()) / maze.floor_count if reached[list(maze.goals)].any() else 0


def is_framed(cells: Array) -> bool:
    """Whether these cells make the border, but for a gap or two."""
    if min(cells.shape) < 4:
        return False
    ring = border(cells)
    return bool(ring.sum() >= min(_FRAME * len(ring), len(ring) - 2))


def is_inside_out(floor: Array) -> bool:
    """Whether the floor is a frame, and holds as many walls as a maze has corridors."""
    walls = ~floor[1:-1, 1:-1]
    return min(walls.shape) >= 3 and is_framed(floor) and bool(walls.mean() >= _MOST_OBSTACLES)
