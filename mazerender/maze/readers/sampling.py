"""Telling whether each element of a grid that is laid over a picture is ink."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.fitting import Edges
from mazerender.maze.readers.planes import interior, midpoints

# How far a sample reaches from the middle of an element, as a share of its width.
_BLOCK_REACH = 0.25
_THIN_REACH = 0.3
_MOST_ARROWS = 2
# These are shares of a sample that are ink.
_CLEARLY_FLOOR = 0.2
_CLEARLY_WALL = 0.8
_EMPTY_CELL = 0.02


def sample_blocks(ink: Array, edges: Edges) -> Array | None:
    """Return whether each block is ink, or None if the middle of any block is half inked."""
    by_rows = _shares_of_blocks(ink, edges.down)
    share = _shares_of_blocks(by_rows.T, edges.across).T
    return None if _is_unclear(share).any() else share > 0.5


def sample_thin_walls(ink: Array, edges: Edges) -> Array | None:
    """Return whether each post, wall and cell is ink, or None if the ink does not fit the grid."""
    by_rows = _shares_of_walls_and_cells(ink, edges.down)
    share = _shares_of_walls_and_cells(by_rows.T, edges.across).T
    if _has_many_inked_cells(share):
        return None
    unclear_walls = _is_unclear(share)
    unclear_walls[::2, ::2] = False  # posts
    unclear_walls[1::2, 1::2] = False  # cells
    # Only a few gaps in the outer wall may be unclear, because an arrow may lie in them.
    if interior(unclear_walls).any() or np.count_nonzero(unclear_walls) > _MOST_ARROWS:
        return None
    return np.asarray((share > 0.5) & ~unclear_walls)


def _has_many_inked_cells(share: Array) -> bool:
    """Whether more cells have ink in them than the few that may hold a letter."""
    cells = share[1::2, 1::2]
    most_letters = max(2, cells.size // 50)
    return bool(np.count_nonzero(cells > _EMPTY_CELL) > most_letters)


def _is_unclear(share: Array) -> Array:
    """Return whether each share of ink is too much for floor and too little for wall."""
    return (share > _CLEARLY_FLOOR) & (share < _CLEARLY_WALL)


def _shares_of_blocks(plane: Array, edges: Array) -> Array:
    """Return one row for each block: the mean of the rows in its middle."""
    firsts, ends = _middle_rows(edges, _BLOCK_REACH, len(plane))
    return np.array([band.mean(axis=0) for band in _bands(plane, firsts, ends)], np.float32)


def _shares_of_walls_and_cells(plane: Array, edges: Array) -> Array:
    """Return one row for each wall and cell: the most ink near a wall, and the mean in a cell."""
    firsts, ends = _middle_rows(edges, _THIN_REACH, len(plane))
    # A wall may lie a pixel from where it is expected, and more inside a bold outer wall.
    _widen_walls(firsts, ends, play=1 + round(edges[0]), height=len(plane))
    bands = _bands(plane, firsts, ends)
    shares = np.empty((len(bands), plane.shape[1]), np.float32)
    shares[::2] = [wall.max(axis=0) for wall in bands[::2]]
    shares[1::2] = [cell.mean(axis=0) for cell in bands[1::2]]
    return shares


def _middle_rows(edges: Array, reach: float, height: int) -> tuple[Array, Array]:
    """Return the first and the end row of the middle of each element, at least one row apart."""
    middle = midpoints(edges)
    radius = np.diff(edges) * reach
    # A row is within the radius if its centre is, which lies half a pixel below its top.
    first_within = np.ceil(middle - radius - 0.5)
    end_within = np.floor(middle + radius + 0.5).astype(int)
    middle_row = np.floor(middle)
    firsts = np.minimum(first_within, middle_row).astype(int).clip(0, height - 1)
    ends = np.maximum(end_within, firsts + 1).clip(max=height)
    return firsts, ends


def _widen_walls(firsts: Array, ends: Array, play: int, height: int) -> None:
    """Widen each wall's rows in place, by up to `play` each way, but not into a cell's rows."""
    walls = slice(0, None, 2)
    cells = slice(1, None, 2)
    end_of_cell_before = np.append(0, ends[cells])
    first_of_cell_after = np.append(firsts[cells], height)
    earlier = np.maximum(firsts[walls] - play, end_of_cell_before)
    later = np.minimum(ends[walls] + play, first_of_cell_after)
    firsts[walls] = np.minimum(firsts[walls], earlier)
    ends[walls] = np.maximum(ends[walls], later)


def _bands(plane: Array, firsts: Array, ends: Array) -> list[Array]:
    """Cut the plane into bands of rows, each from one of `firsts` up to one of `ends`."""
    return [plane[first:end] for first, end in zip(firsts.tolist(), ends.tolist(), strict=True)]
