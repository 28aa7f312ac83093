"""Whether a pattern of floor looks like a maze, or like one turned inside out."""

from collections.abc import Sequence

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.reading import Point, border
from mazerender.maze.regions import regions

_FRAME = 0.85  # of the border, which leaves room for gaps
_SMALLEST = 17  # cells; in a smaller marked grid anything may happen by chance


def is_framed(cells: Array) -> bool:
    """Whether these cells make the border, but for a gap or two."""
    if min(cells.shape) < 4:
        return False
    ring = border(cells)
    return bool(ring.sum() >= min(_FRAME * len(ring), len(ring) - 2))


def is_walled_maze(floor: Array) -> bool:
    """Whether the floor hangs together, reaches all four outer walls, and has walls in it."""
    inner = floor[1:-1, 1:-1]
    if min(inner.shape) < 3 or not is_framed(~floor) or not 0.25 <= inner.mean() <= 0.9:
        return False
    if not all(side.any() for side in (inner[0], inner[-1], inner[:, 0], inner[:, -1])):
        return False
    return bool(np.bincount(_pieces(floor)[floor]).max() >= 0.8 * floor.sum())


def could_be_floor(cells: Array) -> bool:
    """Walls that are strewn about are fewer, and lie on the border too."""
    walled_in = is_framed(~cells)
    return bool(cells.mean() >= 0.45 or (walled_in and cells.mean() >= 0.2))


def symptom(
    floor: Array, ends: Sequence[Point], inverse: Array, inverse_ends: Sequence[Point], marked: bool
) -> str | None:
    """What is amiss with `floor`, where `inverse` would make a proper maze. Ends: start, goals."""
    if marked and floor.size < _SMALLEST:
        return None
    if not all(inverse[y, x] for x, y in inverse_ends):
        return None
    if is_framed(floor):
        proper = is_walled_maze(inverse) and _reach(inverse, inverse_ends)[0]
        return "runs round the outside" if proper else None
    # A walled maze may well have no route. A field with a clear border has fewer obstacles.
    inside_walls = floor[1:-1, 1:-1].mean() if is_framed(~floor) else 0
    if inside_walls >= 0.35:
        return None
    has_route, share = _reach(floor, ends)
    if share >= 0.5 and (has_route or inside_walls >= 0.25):
        return None
    inverse_has_route, inverse_share = _reach(inverse, inverse_ends)
    if not inverse_has_route or inverse_share < (0.9 if has_route or marked else 0.5):
        return None
    if marked and inverse_share < 2 * share:
        return None
    if ends[0] in ends[1:]:
        return "starts on its goal"
    return "leaves most of its floor out of reach" if has_route else "has no route"


def _reach(floor: Array, ends: Sequence[Point]) -> tuple[bool, float]:
    """Whether there is a route to make, and the share of the floor that the ends reach."""
    piece = _pieces(floor)
    start, *goals = (piece[y, x] for x, y in ends)
    sizes = np.bincount(piece[floor])
    return start in goals and ends[0] not in ends[1:], sizes[
        list({start, *goals})
    ].sum() / sizes.sum()


def _pieces(floor: Array) -> Array:
    """A label for each connected piece. Runs along a row are joined first, which is quick."""
    opens = floor & ~np.pad(floor, ((0, 0), (1, 0)))[:, :-1]
    runs = opens.cumsum(dtype=np.int32).reshape(floor.shape)
    touch = floor[:-1] & floor[1:] & (opens[:-1] | opens[1:])
    return np.asarray(regions(int(runs[-1, -1]) + 1, runs[:-1][touch], runs[1:][touch])[runs])
