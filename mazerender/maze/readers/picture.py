"""Pictures of mazes."""

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid import SquareGrid
from mazerender.maze.readers.lattice import Lattice, by_pixels, find_lattice, outermost
from mazerender.maze.readers.outline import inside_axes, walled_grid
from mazerender.maze.readers.reading import Inverse, Point, Reading, of_blocks, of_walls, points
from mazerender.maze.readers.tones import Tones
from mazerender.maze.regions import pieces

_EITHER = "give --wall 0 for dark walls or --wall 1 for light"
_MOST_CHECKED_CELLS = 250_000
_MOST_WALLS = 0.7  # a perfect maze has about half of them up
_MOST_MARKED_CELLS = 4  # more than that is a drawing, such as a solution


def read_picture(rgba: Array, light_walls: bool | None) -> Reading:
    """Unless it is said whether the walls are light, both ways are tried."""
    tones, light = Tones.of(rgba), bool(light_walls)
    tones = inside_axes(tones) or tones
    found = walled_grid(tones, light)
    if light_walls is None and (inverse := _light_walls(tones, found)):
        light, found = True, inverse
    if found is None:
        ink, exact = tones.ink(light, 0.5), tones.only_two
        found = find_lattice(ink, bordered=False, exact=exact) or by_pixels(
            ink, exact, light_walls is not None
        )
    if found is None:
        remedy = ", or --wall 0 to take each dark pixel as a block" if tones.only_two else ""
        raise InputError(f"no square grid was found; give an upright maze of square cells{remedy}")
    reading = _reading(found, tones, light)
    if (
        light_walls is None
        and not (found.thin or reading.starts or reading.goals)
        and found.filled.any()
    ):
        reading.inverse = Inverse(found.filled, _EITHER)
    return reading


def _light_walls(tones: Tones, dark: Lattice | None) -> Lattice | None:
    """The grid of light walls, where that reads better than the `dark` ones."""
    doubtful = dark is None or _looks_inverted(dark)
    # The dark page round light walls can pass for some irregular map of blocks.
    if dark and dark.regular and not doubtful:
        return None
    inverse = walled_grid(tones, light=True)
    if doubtful and inverse and inverse.regular and not inverse.thin:
        raise InputError(f"either colour could be the wall; {_EITHER}")
    return inverse if inverse and _is_thin_maze(inverse) else None


def _is_thin_maze(found: Lattice) -> bool:
    """The aisles of a warehouse also look like thin walls, but ones that close every cell."""
    inner = found.filled[1:-1, 1:-1]
    walls = np.append(inner[::2, 1::2], inner[1::2, ::2])
    return found.thin and found.wall_share < 0.5 and bool(walls.sum() < _MOST_WALLS * walls.size)


def _looks_inverted(found: Lattice) -> bool:
    """Corridors taken for walls are too thick, or leave gaps that lead nowhere."""
    if found.thin:
        return found.wall_share > 0.5
    floor = ~found.filled
    rim = outermost(floor) & floor
    if min(floor.shape) < 3 or not rim.any() or floor.size > _MOST_CHECKED_CELLS:
        return False
    if rim.sum() > sum(floor.shape):  # most of what should be the outer wall
        return True
    return bool(np.ptp(pieces(SquareGrid(*floor.shape[::-1]), floor.ravel())[rim.ravel()]))


def _reading(found: Lattice, tones: Tones, light: bool) -> Reading:
    filled, edges = found.filled, found.edges
    if found.thin:
        reading = of_walls("a picture of thin walls", filled[1::2, ::2], filled[::2, 1::2])
        edges = (edges[0][::2] + edges[0][1::2]) / 2, (edges[1][::2] + edges[1][1::2]) / 2
    else:
        reading = of_blocks("a picture of blocks", ~filled)
    pitch = (edges[0][-1] - edges[0][0]) / (len(edges[0]) - 1)
    reading.notes = [f"{pitch:.3g} px a cell"]
    if light:
        reading.notes.append("light walls")
    starts, reading.goals = (
        _marked(mark, edges, reading.maze.floor) for mark in (tones.green, tones.red)
    )
    one_mark = starts and np.ptp(starts, axis=0).max() <= 1
    reading.starts = starts[:1] if one_mark else starts
    reading.marked_by = "marked in colour"
    return reading


def _marked(mark: Array, edges: tuple[Array, Array], floor: Array) -> list[Point]:
    """The cells that a colour marks. Outside the maze, it marks the nearest."""
    rows, columns = np.nonzero(mark)
    x, y = (
        np.searchsorted(lines[1:-1], at + 0.5)
        for lines, at in zip(edges, (columns, rows), strict=True)
    )
    width = len(edges[0]) - 1
    counts = (np.bincount(y * width + x, minlength=len(floor)) * floor).reshape(-1, width)
    marked = counts > 0.6 * counts.max()
    return (
        points(marked)
        if np.count_nonzero(counts > 0.3 * counts.max()) <= _MOST_MARKED_CELLS
        else []
    )
