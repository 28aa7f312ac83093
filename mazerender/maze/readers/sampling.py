"""Telling whether each element of a grid that is laid over a picture is ink."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.fitting import Edges
from mazerender.maze.readers.planes import interior, midpoints

# How far a sample reaches from the middle of an element, as a share of its width.
_BLOCK_REACH = 0.25
_THIN_REACH = 0.3
_MOST_ARROWS = 2


def sample_blocks(ink: Array, edges: Edges) -> Array | None:
    """Return whether each block is ink, if the middle of each is clearly one or the other."""
    by_rows = _shares_of_blocks(ink, edges.down)
    share = _shares_of_blocks(by_rows.T, edges.across).T
    return None if _is_unclear(share).any() else share > 0.5


def sample_thin_walls(ink: Array, edges: Edges) -> Array | None:
    """Return whether each post, wall and cell is ink, if all walls are clear and cells empty."""
    by_rows = _shares_of_walls_and_cells(ink, edges.down)
    share = _shares_of_walls_and_cells(by_rows.T, edges.across).T
    cells = share[1::2, 1::2]
    # A few cells may hold a letter, and a few gaps in the outer wall an arrow.
    if np.count_nonzero(cells > 0.02) > max(2, cells.size // 50):
        return None
    unclear_walls = _is_unclear(share)
    unclear_walls[::2, ::2] = False  # posts
    unclear_walls[1::2, 1::2] = False  # cells
    if interior(unclear_walls).any() or np.count_nonzero(unclear_walls) > _MOST_ARROWS:
        return None
    return np.asarray((share > 0.5) & ~unclear_walls)


def _is_unclear(share: Array) -> Array:
    return (share > 0.2) & (share < 0.8)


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
    """Return where the middle of each element starts and ends. It has at least one row."""
    middle = midpoints(edges)
    radius = np.diff(edges) * reach
    firsts = np.minimum(np.ceil(middle - radius - 0.5), np.floor(middle))
    firsts = firsts.astype(int).clip(0, height - 1)
    ends = np.floor(middle + radius + 0.5).astype(int)
    return firsts, np.maximum(ends, firsts + 1).clip(max=height)


def _widen_walls(firsts: Array, ends: Array, play: int, height: int) -> None:
    """Give each wall, which is every other element, `play` more rows each way but no cell's."""
    wall_firsts, wall_ends = firsts[::2], ends[::2]
    end_of_cell_before = np.append(0, ends[1::2])
    first_of_cell_after = np.append(firsts[1::2], height)
    firsts[::2] = np.minimum(wall_firsts, np.maximum(wall_firsts - play, end_of_cell_before))
    ends[::2] = np.maximum(wall_ends, np.minimum(wall_ends + play, first_of_cell_after))


def _bands(plane: Array, firsts: Array, ends: Array) -> list[Array]:
    return [plane[first:end] for first, end in zip(firsts.tolist(), ends.tolist(), strict=True)]
