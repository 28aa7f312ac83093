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
    """The outline as large as fits the grid, two far-apart cells in it, and an account."""
    data = inputs.read_bytes(path)
    try:
        shape = _shape(decode_picture(data)[0])
    except InputError as error:
        raise InputError(f"{path}: {error}", "mask") from None
    whole = grid.trimmed_to(shape.width / shape.height)
    present = _sampled(whole, shape)
    if not present.any():
        raise InputError(f"the shape in {path} is thinner than a cell; use a larger --size", "mask")
    present, joined = _joined(whole, present)
    grid = type(whole)(*whole.size, present)
    far = int(ripples(grid.neighbours, np.flatnonzero(present)[:1])[0].argmax())
    farther = int(ripples(grid.neighbours, np.array([far]))[0].argmax())
    account = f"outline from {path.name}: {present.sum():,} cells"
    if joined > 1:
        account += f", its {joined} pieces joined by bridges"
    start, goal = sorted((far, farther), key=lambda c: grid.centres[c].real + grid.centres[c].imag)
    return grid, (start, goal), account


def _shape(rgba: Array) -> Image.Image:
    """What is opaque; or, in a picture that is all opaque, what is not the colour of its edge."""
    inside = rgba[..., 3] >= 128
    if inside.all():
        edge = np.concatenate([rgba[0], rgba[-1], rgba[:, 0], rgba[:, -1]])
        corners = rgba[[0, 0, -1, -1], [0, -1, 0, -1]]
        # A dark shape may touch the edges of a white page; its corners still show the page.
        page = (
            corners[corners.sum(axis=1).argmax()]
            if corners.min(axis=1).max() > 200
            else np.median(edge, axis=0)
        )
        contrast = abs(rgba - page.astype(np.int16)).max(axis=2)
        inside = contrast > max(16, contrast.max() // 3)
    if not inside.any():
        raise InputError("it shows no shape; draw one on a plain or transparent background")
    image = Image.fromarray(inside.astype(np.uint8) * 255)
    return image.crop(image.getbbox())


def _sampled(grid: CellGrid, shape: Image.Image) -> Array:
    places, extent = grid.under_picture(complex(*shape.size))
    cells = max(1, round(extent.real)), max(1, round(extent.imag))
    fine = cells[0] * _SAMPLES, cells[1] * _SAMPLES
    cover = np.asarray(
        shape.resize(cells, Image.Resampling.BOX).resize(fine, Image.Resampling.BILINEAR)
    )
    x, y = places.real / extent.real, places.imag / extent.imag
    inside = (x >= 0) & (x < 1) & (y >= 0) & (y < 1)
    return np.asarray(
        inside
        & (cover[(y * inside * fine[1]).astype(int), (x * inside * fine[0]).astype(int)] >= 128)
    )


def _joined(whole: CellGrid, present: Array) -> tuple[Array, int]:
    """Drop the specks, and join the other pieces by the shortest bridges."""
    piece = pieces(whole, present)
    sizes = np.bincount(piece[present], minlength=whole.count)
    present = present & (sizes[piece] > min(2, _SPECK * sizes.max()))
    distance, parent = ripples(whole.neighbours, np.flatnonzero(present))
    nearest = parent
    while not present[nearest].all():
        nearest = nearest[nearest]
    nearest = piece[nearest]
    cells, others, _ = whole.pairs()
    borders = np.flatnonzero(nearest[cells] != nearest[others])
    borders = borders[
        np.argsort(distance[cells[borders]] + distance[others[borders]], kind="stable")
    ]
    leader: dict[int, int] = {}

    def root(name: int) -> int:
        while name in leader:
            leader[name] = leader.get(leader[name], leader[name])
            name = leader[name]
        return name

    for ends in zip(cells[borders].tolist(), others[borders].tolist(), strict=True):
        first, second = (root(int(nearest[end])) for end in ends)
        if first != second:
            leader[first] = second
            for cell in ends:
                while not present[cell]:
                    present[cell], cell = True, parent[cell]
    return present, len(leader) + 1
