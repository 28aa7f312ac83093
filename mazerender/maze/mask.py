"""A grid in the outline of a picture.

`present[cell]` says whether a cell lies inside the outline, and a piece is a group of such cells
that touch. The page is the picture's background. `rgba` is by row, column and channel.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from mazerender import inputs
from mazerender.arrays import Array, are_within
from mazerender.errors import InputError, blame_key
from mazerender.maze.grid import CellGrid
from mazerender.maze.images import decode_picture
from mazerender.maze.regions import pieces, ripples, roots

_SAMPLES_ACROSS_A_CELL = 4
# A speck is a piece that has at most so many cells, and at most this share of the largest piece.
_SPECK_CELLS = 2
_SPECK_SHARE = 0.01
# These are levels of a colour channel, from 0 to 255.
_HALF_LEVEL = 128
_NEARLY_WHITE = 200
_LEAST_CONTRAST = 16


def masked(grid: CellGrid, path: Path) -> tuple[CellGrid, tuple[int, int], str]:
    """Cut the grid to the shape that the picture at `path` shows.

    Return the new grid, a start and a goal that lie far apart in it, and a line for the user
    that says what was done. Raise if the shape covers no cell.
    """
    shape = _read_shape(path)
    uncut_grid = grid.trimmed_to(shape.width / shape.height)
    present = _covered_cells(uncut_grid, shape)
    if not present.any():
        raise InputError(f"the shape in {path} is thinner than a cell; use a larger --size", "mask")
    present, piece_count = _with_pieces_joined(uncut_grid, present)
    outline = type(uncut_grid)(*uncut_grid.size, present)
    account = f"outline from {path.name}: {present.sum():,} cells"
    if piece_count > 1:
        account += f", its {piece_count} pieces joined by bridges"
    return outline, _cells_far_apart(outline), account


def _read_shape(path: Path) -> Image.Image:
    """Return the shape in a picture file, in white on black. Any error names the file."""
    data = inputs.read_bytes(path)
    with blame_key("mask", path):
        rgba, _ = decode_picture(data)
        return _shape(rgba)


def _cells_far_apart(grid: CellGrid) -> tuple[int, int]:
    """Return two cells that are many moves apart, the one nearer the top left first."""

    def from_top_left(cell: int) -> float:
        return float(grid.centres[cell].real + grid.centres[cell].imag)

    first_present = int(grid.present.argmax())
    one_end = _farthest_from(grid, first_present)
    other_end = _farthest_from(grid, one_end)
    start, goal = sorted([one_end, other_end], key=from_top_left)
    return start, goal


def _farthest_from(grid: CellGrid, cell: int) -> int:
    distance, _ = ripples(grid.neighbours, np.array([cell]))
    return int(distance.argmax())


def _shape(rgba: Array) -> Image.Image:
    """Return the picture's shape in white on black, cropped to its edges.

    The shape is the opaque part. If the whole picture is opaque, it is the part whose colour
    differs from the page's. Raise if there is no shape.
    """
    alpha = rgba[..., 3]
    inside = alpha >= _HALF_LEVEL
    if inside.all():
        inside = _differs_from_page(rgba)
    if not inside.any():
        raise InputError("it shows no shape; draw one on a plain or transparent background")
    image = Image.fromarray(inside.astype(np.uint8) * 255)
    return image.crop(image.getbbox())


def _differs_from_page(rgba: Array) -> Array:
    """Return whether each pixel's contrast with the page is over a third of the strongest."""
    page = _page_colour(rgba).astype(np.int16)  # signed, so that differences can be negative
    contrast = abs(rgba - page).max(axis=2)
    threshold = max(_LEAST_CONTRAST, contrast.max() // 3)
    return np.asarray(contrast > threshold)


def _page_colour(rgba: Array) -> Array:
    """Return the lightest corner's colour if a corner is white, or else the edges' median."""
    # A dark shape may touch the edges of a white page; its corners still show the page.
    corners = np.array([rgba[0, 0], rgba[0, -1], rgba[-1, 0], rgba[-1, -1]])
    has_white_corner = (corners > _NEARLY_WHITE).all(axis=1).any()
    if has_white_corner:
        lightest = corners.sum(axis=1).argmax()
        return np.asarray(corners[lightest])
    edge = np.concatenate([rgba[0], rgba[-1], rgba[:, 0], rgba[:, -1]])
    return np.asarray(np.median(edge, axis=0))


def _covered_cells(grid: CellGrid, shape: Image.Image) -> Array:
    """Return whether the shape covers at least half of each cell."""
    # The centres and the picture's extent are x + iy, measured in cells.
    cell_centres, extent = grid.under_picture(complex(*shape.size))
    coverage = _coverage(shape, columns=max(1, round(extent.real)), rows=max(1, round(extent.imag)))
    height, width = coverage.shape
    # Each cell's x and y run from 0 to 1 across the picture.
    x = cell_centres.real / extent.real
    y = cell_centres.imag / extent.imag
    is_in_picture = are_within(x, y, width=1, height=1)
    # A cell outside the picture samples pixel 0, only so that its index is valid.
    sample_columns = np.where(is_in_picture, x * width, 0).astype(int)
    sample_rows = np.where(is_in_picture, y * height, 0).astype(int)
    return np.asarray(is_in_picture & (coverage[sample_rows, sample_columns] >= _HALF_LEVEL))


def _coverage(shape: Image.Image, columns: int, rows: int) -> Array:
    """Return the shape blurred to the size of a cell, with several samples across each.

    The array is by row and column, and runs from 0 (bare) to 255 (fully covered).
    """
    blurred = shape.resize((columns, rows), Image.Resampling.BOX)
    fine_size = columns * _SAMPLES_ACROSS_A_CELL, rows * _SAMPLES_ACROSS_A_CELL
    return np.asarray(blurred.resize(fine_size, Image.Resampling.BILINEAR))


def _with_pieces_joined(uncut_grid: CellGrid, present: Array) -> tuple[Array, int]:
    """Drop the tiny pieces, and join the others by the shortest bridges of added cells.

    Return which cells are then present, and how many pieces were joined.
    """
    piece_of_cell = pieces(uncut_grid, present)
    present = _without_specks(present, piece_of_cell)
    # `parent` leads from each cell one move towards the nearest piece.
    distance, parent = ripples(uncut_grid.neighbours, np.flatnonzero(present))
    nearest_piece = piece_of_cell[roots(parent)]
    bridges = _shortest_bridges(uncut_grid, nearest_piece, distance)
    for middle_cells in bridges:
        for cell in middle_cells:
            while not present[cell]:  # pave the way back to the piece
                present[cell] = True
                cell = parent[cell]
    return present, len(bridges) + 1


def _without_specks(present: Array, piece_of_cell: Array) -> Array:
    """Return which cells are present once the tiny pieces are dropped."""
    piece_sizes = np.bincount(piece_of_cell[present], minlength=len(present))
    largest_speck = min(_SPECK_CELLS, _SPECK_SHARE * piece_sizes.max())
    return np.asarray(present & (piece_sizes[piece_of_cell] > largest_speck))


def _shortest_bridges(
    uncut_grid: CellGrid, nearest_piece: Array, distance: Array
) -> list[tuple[int, int]]:
    """Return the middle two cells of each bridge that is needed to join all the pieces.

    As in Kruskal's algorithm, the shortest come first, and a bridge is kept only if its two
    pieces are not yet joined. `nearest_piece` and `distance` give, for each cell, the piece that
    is nearest and the moves to it.
    """
    joined_to: dict[int, int] = {}  # from piece to piece, up to the leader of all that are joined
    bridges = []
    for cell, other in _possible_bridges(uncut_grid, nearest_piece, distance):
        first_leader = _leader(joined_to, int(nearest_piece[cell]))
        second_leader = _leader(joined_to, int(nearest_piece[other]))
        if first_leader != second_leader:
            joined_to[first_leader] = second_leader
            bridges.append((cell, other))
    return bridges


def _possible_bridges(
    uncut_grid: CellGrid, nearest_piece: Array, distance: Array
) -> Iterator[tuple[int, int]]:
    """Return the pairs of neighbours whose nearest pieces differ, the shortest bridge first."""
    cells, others, _ = uncut_grid.pairs()
    is_border = nearest_piece[cells] != nearest_piece[others]
    cells, others = cells[is_border], others[is_border]
    by_length = np.argsort(distance[cells] + distance[others], kind="stable")
    return zip(cells[by_length].tolist(), others[by_length].tolist(), strict=True)


def _leader(joined_to: dict[int, int], piece: int) -> int:
    """Return the piece that stands for all that are joined to this one."""
    while piece in joined_to:
        following = joined_to[piece]
        joined_to[piece] = joined_to.get(following, following)  # a shortcut for the next time
        piece = joined_to[piece]
    return piece
