"""A grid in the outline of a picture."""

from pathlib import Path

import numpy as np
from PIL import Image

from mazerender import inputs
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid import CellGrid
from mazerender.maze.images import decode_picture
from mazerender.maze.regions import pieces, ripples

_SAMPLES = 4  # across a cell
_SPECK = 0.01  # of the largest piece; one or two cells below that are noise


def masked(grid: CellGrid, path: Path) -> tuple[CellGrid, tuple[int, int], str]:
    """Return the outline as large as fits the grid, two far-apart cells in it, and an account."""
    shape = _read_shape(path)
    whole = grid.trimmed_to(shape.width / shape.height)
    present = _sampled(whole, shape)
    if not present.any():
        raise InputError(f"the shape in {path} is thinner than a cell; use a larger --size", "mask")
    present, joined = _joined(whole, present)
    outline = type(whole)(*whole.size, present)
    account = f"outline from {path.name}: {present.sum():,} cells"
    if joined > 1:
        account += f", its {joined} pieces joined by bridges"
    return outline, _far_apart(outline), account


def _read_shape(path: Path) -> Image.Image:
    data = inputs.read_bytes(path)
    try:
        rgba, _ = decode_picture(data)
        return _shape(rgba)
    except InputError as error:
        raise InputError(f"{path}: {error}", "mask") from None


def _far_apart(grid: CellGrid) -> tuple[int, int]:
    """Return two cells that are many moves apart, the one nearer the top left first."""
    far = _farthest_from(grid, int(grid.present.argmax()))
    farther = _farthest_from(grid, far)
    start, goal = sorted([far, farther], key=lambda c: grid.centres[c].real + grid.centres[c].imag)
    return start, goal


def _farthest_from(grid: CellGrid, cell: int) -> int:
    distance, _ = ripples(grid.neighbours, np.array([cell]))
    return int(distance.argmax())


def _shape(rgba: Array) -> Image.Image:
    """Return what is opaque, in white; or, if all of it is, what differs from the page."""
    inside = rgba[..., 3] >= 128
    if inside.all():
        contrast = abs(rgba - _page_colour(rgba).astype(np.int16)).max(axis=2)
        inside = contrast > max(16, contrast.max() // 3)
    if not inside.any():
        raise InputError("it shows no shape; draw one on a plain or transparent background")
    image = Image.fromarray(inside.astype(np.uint8) * 255)
    return image.crop(image.getbbox())


def _page_colour(rgba: Array) -> Array:
    # A dark shape may touch the edges of a white page; its corners still show the page.
    corners = np.array([rgba[0, 0], rgba[0, -1], rgba[-1, 0], rgba[-1, -1]])
    has_white_corner = (corners > 200).all(axis=1).any()
    if has_white_corner:
        lightest = corners.sum(axis=1).argmax()
        return np.asarray(corners[lightest])
    edge = np.concatenate([rgba[0], rgba[-1], rgba[:, 0], rgba[:, -1]])
    return np.asarray(np.median(edge, axis=0))


def _sampled(grid: CellGrid, shape: Image.Image) -> Array:
    """Return whether the shape covers at least half of each cell."""
    places, extent = grid.under_picture(complex(*shape.size))
    cover = _cover(shape, columns=max(1, round(extent.real)), rows=max(1, round(extent.imag)))
    height, width = cover.shape
    x = places.real / extent.real
    y = places.imag / extent.imag
    under = (x >= 0) & (x < 1) & (y >= 0) & (y < 1)
    columns = np.where(under, x * width, 0).astype(int)
    rows = np.where(under, y * height, 0).astype(int)
    return np.asarray(under & (cover[rows, columns] >= 128))


def _cover(shape: Image.Image, columns: int, rows: int) -> Array:
    """Return the shape blurred to the size of a cell, with several samples across each."""
    blurred = shape.resize((columns, rows), Image.Resampling.BOX)
    fine = blurred.resize((columns * _SAMPLES, rows * _SAMPLES), Image.Resampling.BILINEAR)
    return np.asarray(fine)


def _joined(whole: CellGrid, present: Array) -> tuple[Array, int]:
    """Drop the specks, and join the rest by the shortest bridges. Also return how many pieces."""
    piece = pieces(whole, present)
    sizes = np.bincount(piece[present], minlength=whole.count)
    present = present & (sizes[piece] > min(2, _SPECK * sizes.max()))
    distance, parent = ripples(whole.neighbours, np.flatnonzero(present))
    nearest_piece = piece[_sources(parent, present)]
    bridges = _shortest_bridges(whole, nearest_piece, distance)
    for middle in bridges:
        for cell in middle:
            while not present[cell]:  # pave the way back to the piece
                present[cell] = True
                cell = parent[cell]
    return present, len(bridges) + 1


def _sources(parent: Array, present: Array) -> Array:
    """Return the present cell to which each cell's parents lead. Each jump doubles the stride."""
    source = parent
    while not present[source].all():
        source = source[source]
    return source


def _shortest_bridges(
    whole: CellGrid, nearest_piece: Array, distance: Array
) -> list[tuple[int, int]]:
    """Return the middle two cells of each bridge, chosen as in Kruskal's algorithm."""
    cells, others, _ = whole.pairs()
    is_border = nearest_piece[cells] != nearest_piece[others]
    cells, others = cells[is_border], others[is_border]
    order = np.argsort(distance[cells] + distance[others], kind="stable")
    joined_to: dict[int, int] = {}
    bridges = []
    for cell, other in zip(cells[order].tolist(), others[order].tolist(), strict=True):
        first = _leader(joined_to, int(nearest_piece[cell]))
        second = _leader(joined_to, int(nearest_piece[other]))
        if first != second:
            joined_to[first] = second
            bridges.append((cell, other))
    return bridges


def _leader(joined_to: dict[int, int], piece: int) -> int:
    """Return the piece that stands for all that are joined to this one."""
    while piece in joined_to:
        following = joined_to[piece]
        joined_to[piece] = joined_to.get(following, following)  # a shortcut for the next time
        piece = joined_to[piece]
    return piece
