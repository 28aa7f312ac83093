"""Telling whether each element of a grid that is laid over a picture is ink.

`ink` says whether each pixel has the tone of a wall, as [y, x]. In a maze of blocks an element is
a block. With thin walls, the elements alternate along both axes, and a post is where walls meet:

    post  wall  post    row 0
    wall  cell  wall    row 1
    post  wall  post    row 2
"""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.fitting import Edges
from mazerender.maze.readers.planes import interior, midpoints

# How far a sample reaches from the middle of an element, as a share of its width.
_BLOCK_REACH = 0.25
_THIN_REACH = 0.3
_MOST_ARROWS_IN_GAPS = 2
# These are shares of a sample that are ink.
_CLEARLY_FLOOR = 0.2
_CLEARLY_WALL = 0.8
_MOST_INK_IN_EMPTY_CELL = 0.02


def sample_blocks(ink: Array, edges: Edges) -> Array | None:
    """Return whether each block is ink, or None if the middle of any block is half inked.

    The result is [row, column], by block.
    """
    # Reduce the pixels to blocks down the picture, and then, transposed, across it.
    by_row_and_pixel = _shares_of_blocks(ink, edges.down)
    ink_share = _shares_of_blocks(by_row_and_pixel.T, edges.across).T
    return None if _is_unclear(ink_share).any() else ink_share > 0.5


def sample_thin_walls(ink: Array, edges: Edges) -> Array | None:
    """Return whether each post, wall and cell is ink, or None if the ink does not fit the grid.

    The result and `ink_share` are [row, column] by element, not by pixel. Posts have an even row
    and column, cells have an odd row and column, and the rest are walls.
    """
    # Reduce the pixels to elements down the picture, and then, transposed, across it.
    by_row_and_pixel = _shares_of_walls_and_cells(ink, edges.down)
    ink_share = _shares_of_walls_and_cells(by_row_and_pixel.T, edges.across).T
    if _has_many_inked_cells(ink_share):  # walls run where this grid expects cells
        return None
    unclear_walls = _is_unclear(ink_share)  # neither clearly ink nor clearly blank
    unclear_walls[::2, ::2] = False  # posts are not walls
    unclear_walls[1::2, 1::2] = False  # nor are cells
    # Only a few gaps in the outer wall may be unclear, because an arrow may lie in them.
    if interior(unclear_walls).any() or np.count_nonzero(unclear_walls) > _MOST_ARROWS_IN_GAPS:
        return None
    return np.asarray((ink_share > 0.5) & ~unclear_walls)


def _has_many_inked_cells(ink_share: Array) -> bool:
    """Whether more cells have ink in them than the few that may hold a letter."""
    ink_in_cells = ink_share[1::2, 1::2]  # the elements with an odd row and column
    most_letters = max(2, ink_in_cells.size // 50)
    return bool(np.count_nonzero(ink_in_cells > _MOST_INK_IN_EMPTY_CELL) > most_letters)


def _is_unclear(ink_share: Array) -> Array:
    """Return whether each share of ink is too much for floor and too little for wall."""
    return (ink_share > _CLEARLY_FLOOR) & (ink_share < _CLEARLY_WALL)


def _shares_of_blocks(plane: Array, edges: Array) -> Array:
    """Return one row for each block: the mean of the rows in its middle."""
    first_rows, end_rows = _middle_rows(edges, _BLOCK_REACH, len(plane))
    return np.array([band.mean(axis=0) for band in _bands(plane, first_rows, end_rows)], np.float32)


def _shares_of_walls_and_cells(plane: Array, edges: Array) -> Array:
    """Reduce the plane's rows of pixels to one row for each wall and cell. Columns are kept.

    A wall takes the most ink in the rows near it, so that a hairline counts in full. A cell takes
    the mean of its middle rows.
    """
    first_rows, end_rows = _middle_rows(edges, _THIN_REACH, len(plane))
    # A wall may lie a pixel from where it is expected, and more inside a bold outer wall.
    _widen_walls(first_rows, end_rows, slack_pixels=1 + round(edges[0]), height=len(plane))
    bands = _bands(plane, first_rows, end_rows)
    shares = np.empty((len(bands), plane.shape[1]), np.float32)
    # The bands of rows take turns: wall, cell, wall.
    shares[::2] = [wall.max(axis=0) for wall in bands[::2]]
    shares[1::2] = [cell.mean(axis=0) for cell in bands[1::2]]
    return shares


def _middle_rows(edges: Array, reach: float, height: int) -> tuple[Array, Array]:
    """Return where the middle part of each element starts and ends, in rows of pixels.

    It extends `reach` of the element's height each way from the centre, and has at least one row.
    The end row is exclusive. `height` is that of the picture.
    """
    middle = midpoints(edges)
    radius = np.diff(edges) * reach
    # A row is within the radius if its centre is, which lies half a pixel below its top.
    first_within = np.ceil(middle - radius - 0.5)
    end_within = np.floor(middle + radius + 0.5).astype(int)
    middle_row = np.floor(middle)
    first_rows = np.minimum(first_within, middle_row).astype(int).clip(0, height - 1)
    end_rows = np.maximum(end_within, first_rows + 1).clip(max=height)
    return first_rows, end_rows


def _widen_walls(first_rows: Array, end_rows: Array, slack_pixels: int, height: int) -> None:
    """Widen each wall's range of rows in place, by up to `slack_pixels` each way.

    The arrays have an entry for each wall and cell in turn. No wall grows into a cell's rows:
    with a slack of 2, the wall 10:11 between the cells 5:9 and 15:19 becomes 9:13.
    """
    walls = slice(0, None, 2)
    cells = slice(1, None, 2)
    end_of_cell_before = np.append(0, end_rows[cells])
    first_of_cell_after = np.append(first_rows[cells], height)
    widened_first = np.maximum(first_rows[walls] - slack_pixels, end_of_cell_before)
    widened_end = np.minimum(end_rows[walls] + slack_pixels, first_of_cell_after)
    # In a very fine grid a wall may share a row with a cell already. Stopping at that cell would
    # shrink the wall, perhaps to nothing, so each wall keeps at least the rows that it had.
    first_rows[walls] = np.minimum(first_rows[walls], widened_first)
    end_rows[walls] = np.maximum(end_rows[walls], widened_end)


def _bands(plane: Array, first_rows: Array, end_rows: Array) -> list[Array]:
    """Cut the plane into bands of rows, each from a first row up to its end row."""
    return [
        plane[first:end] for first, end in zip(first_rows.tolist(), end_rows.tolist(), strict=True)
    ]
