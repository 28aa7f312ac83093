"""What can be drawn in a cell: sets of up to 16 strokes, each switched on by one bit.

A part is one such stroke, and a cell's mask is the number that holds those bits. Points are complex
numbers, x + iy, and arrays of strokes are indexed by [cell, part]. The pitch is the distance in
pixels from one cell to the next.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from mazerender.arrays import Array, bits, flags
from mazerender.frames.legend_keys import TERRAIN_DOTS
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.strokes import Strokes
from mazerender.maze.grid_maze import GridMaze

PartSet = Literal[
    "wall", "grid", "route", "trail", "ray", "mark", "grain", "cross", "frame", "card", "head"
]

GRAIN_MASKS = np.array([0, 0b0011, 0b1111], np.uint16)  # for each level of terrain
LABELLED_GRAIN_MASKS = np.array([0, 0b00_0100, 0b11_0000], np.uint16)
CROSS_MASK = np.uint16(0b11)

# These are shares of the route's width.
_LINE_WIDTH_SHARES: dict[PartSet, float] = {"route": 1, "trail": 0.5, "ray": 0.25}
_BOLD_ROUTE_WIDTH = 4  # pixels, which a route keeps in a fine maze as long as it fits
_SMALLEST_DOT = 1.6  # pixels
_THINNEST_CROSS, _THICKEST_CROSS = 1.2, 4  # pixels

# A square cell's parts 0 to 3 lead to its sides and 4 to 7 to its corners. Parts 8 to 11 are the
# slivers of diagonal moves that graze its corners on their way between two other cells.
_FIRST_DIAGONAL = 4
_FIRST_GRAZE = 8


class Layer(NamedTuple):
    parts: PartSet
    ink: int
    masks: Array  # per cell, a bit for each part to draw


def drawn_strokes(geometry: Geometry, layer: Layer, cells: Array) -> tuple[Strokes, Array]:
    """Return a layer's strokes in those of the cells that have any, and which of them to draw.

    Both are by [cell, part]. A side that two cells share is drawn by only one of them.
    """
    cells = cells[layer.masks[cells] != 0]
    masks = layer.masks[cells].astype(np.uint16)
    if layer.parts in ("wall", "grid"):
        neighbours = geometry.grid.neighbours[cells]
        is_left_to_neighbour = (neighbours > cells[:, None]) & (layer.masks[neighbours] != 0)
        masks &= ~bits(is_left_to_neighbour)
    all_strokes = strokes(geometry, layer.parts, cells)
    exists = ~np.isnan(all_strokes.starts + all_strokes.ends)
    return all_strokes, flags(masks, exists.shape[1]) & exists


def strokes(geometry: Geometry, parts: PartSet, cells: Array) -> Strokes:
    """Return every stroke of a set of parts, with a row for each cell."""
    if parts in _LINE_WIDTH_SHARES:
        return _half_moves(geometry, cells, _LINE_WIDTH_SHARES[parts])
    strokes_by_set: dict[PartSet, Callable[[Geometry, Array], Strokes]] = {
        "wall": _walls,
        "grid": _grid_lines,
        "frame": partial(_frame, inset=0.08, width=0.04),
        "card": partial(_frame, inset=0.17, width=0.022),
        "head": partial(_frame, inset=0.17, width=0.045),
        "mark": _mark,
        "grain": _grain,
        "cross": _cross,
    }
    return strokes_by_set[parts](geometry, cells)


def _walls(geometry: Geometry, cells: Array) -> Strokes:
    """Return each cell's sides, and then a post at the start of each side."""
    starts, ends = geometry.sides(cells)
    posts = starts  # a post is a dot: a stroke that ends where it starts
    return Strokes(np.hstack([starts, posts]), np.hstack([ends, posts]), geometry.wall)


def _grid_lines(geometry: Geometry, cells: Array) -> Strokes:
    """Return each cell's sides as thin lines."""
    starts, ends = geometry.sides(cells)
    # The width is odd or even like that of the walls, to fill whole pixels.
    width = 1 if round(geometry.wall) % 2 == 1 else 2
    return Strokes(starts, ends, width)


def _frame(geometry: Geometry, cells: Array, inset: float, width: float) -> Strokes:
    """Return lines inside each cell's sides, `inset` of the way in and `width` of a cell wide."""
    centres = geometry.centres(cells)[:, None]
    starts, ends = geometry.sides(cells)
    inner_starts = starts + (centres - starts) * inset
    inner_ends = ends + (centres - ends) * inset
    return Strokes(inner_starts, inner_ends, width=geometry.pitch * width)


def _mark(geometry: Geometry, cells: Array) -> Strokes:
    """Return a square in the middle of each cell. It takes less of a large cell."""
    centres = geometry.centres(cells)[:, None]
    side = min(geometry.pitch * 0.46, 6 + geometry.pitch * 0.16)
    return Strokes(centres, centres, geometry.crisp(side), square=True)


def _grain(geometry: Geometry, cells: Array) -> Strokes:
    """Return the dots that show rough terrain. They take less of a large cell."""
    dots = geometry.centres(cells)[:, None] + TERRAIN_DOTS * geometry.pitch
    diameter = min(geometry.pitch * 0.14, 2 + geometry.pitch * 0.08)
    return Strokes(dots, dots, max(_SMALLEST_DOT, diameter))


def _cross(geometry: Geometry, cells: Array) -> Strokes:
    """Return two slanting lines that cross in the middle of each cell."""
    centres = geometry.centres(cells)[:, None]
    arms = np.array([1 + 1j, 1 - 1j]) * geometry.pitch * 0.26
    width = min(geometry.pitch * 0.12, _THICKEST_CROSS)
    return Strokes(centres - arms, centres + arms, max(_THINNEST_CROSS, width))


def _route_width(pitch: float) -> float:
    """Return the width of the route in pixels. It takes less of a large cell."""
    in_proportion = min(pitch * 0.38, 4 + pitch * 0.17)
    between_the_walls = pitch - 2
    return max(in_proportion, min(between_the_walls, _BOLD_ROUTE_WIDTH))


def _half_moves(geometry: Geometry, cells: Array, share_of_width: float) -> Strokes:
    """Return each cell's own half of every move: from its centre to the middle of a side.

    A square cell also gets strokes for diagonal moves: four to its corners, and then four short
    ones across its corners, where a move between two of its neighbours grazes the cell.
    """
    width = geometry.crisp(share_of_width * _route_width(geometry.pitch))
    centres = geometry.centres(cells)[:, None]
    side_middles = geometry.doors(cells)
    from_centre = np.broadcast_to(centres, side_middles.shape)  # repeated for each side
    if not geometry.grid.is_square:
        return Strokes(from_centre, side_middles, width)
    _, corners = geometry.sides(cells)
    graze = 0.5j * (corners - centres)  # at a right angle to the line from centre to corner
    starts = np.hstack([from_centre, from_centre, corners - graze])
    ends = np.hstack([side_middles, corners, corners + graze])
    return Strokes(starts, ends, width)


def all_sides(maze: GridMaze) -> np.uint16:
    """Return the mask that has a bit set for every side of a cell."""
    return np.uint16((1 << maze.grid.sides) - 1)


def masks_on(maze: GridMaze, cells: Sequence[int], mask: np.uint16) -> Array:
    """Return each cell's mask, which is `mask` for these cells and empty for all others."""
    masks = np.zeros(maze.count, np.uint16)
    masks[list(cells)] = mask
    return masks


def wall_masks(maze: GridMaze, open_sides: Array | None = None) -> Array:
    """Return each cell's mask, with a bit for each side that has a wall.

    `open_sides` is by [cell, side], and by default has the maze's own passages.
    """
    grid = maze.grid
    passages = maze.passages if open_sides is None else bits(open_sides)
    masks = (~passages & all_sides(maze)) * maze.floor
    if maze.solid is not None:  # a block is its own wall, so walls stand only between floor cells
        masks &= bits((grid.neighbours >= 0) & maze.floor[grid.neighbours])
    return np.asarray(masks, np.uint16)


def with_posts(geometry: Geometry, walls: Array) -> Array:
    """Return masks of walls with a further bit for each corner at which any wall ends.

    A cell paints only its own pixels, so it must also draw the ends of its neighbours' walls.
    """
    if not walls.any():
        return walls
    sides = geometry.grid.sides
    # `vertices` numbers the corners by [cell, side]. Cells that meet at one share its number.
    corners_with_wall = geometry.vertices[flags(walls, sides)]
    corner_has_post = np.zeros(geometry.vertices.size, bool)  # by the corner's number
    corner_has_post[corners_with_wall] = True
    posts = bits(corner_has_post[geometry.vertices]).astype(np.uint16)
    return np.asarray(walls | posts << sides)


class LineMasks:
    """It gives the same array of masks until its line changes, so a painter can skip it."""

    def __init__(self, maze: GridMaze) -> None:
        self._maze = maze
        self._cells: Array | None = None
        self._masks = np.empty(0, np.uint16)

    def __call__(self, cells: Array) -> Array:
        """Return the masks that draw a line through these cells."""
        if self._cells is None or self._cells.tobytes() != cells.tobytes():
            self._cells = cells
            self._masks = line_masks(self._maze, cells)
        return self._masks


def line_masks(maze: GridMaze, *routes: Array) -> Array:
    """Return each cell's mask of the strokes that draw the routes.

    The route [4, 5, 9] has the starts [4, 5] and the ends [5, 9].
    """
    starts = np.concatenate([route[:-1] for route in routes])
    ends = np.concatenate([route[1:] for route in routes])
    return move_masks(maze, starts, ends)


def move_masks(maze: GridMaze, starts: Array, ends: Array) -> Array:
    """Return each cell's mask of the strokes that draw a move from each start to its end."""
    # Both cells of a move draw half of the move, each towards the other.
    cells = np.concatenate([starts, ends])
    others = np.concatenate([ends, starts])
    directions = _directions(maze, cells, others)
    masks = np.zeros(maze.count, np.uint16)
    # Unlike `masks[cells] |= ...`, this keeps every bit of a cell that is listed more than once.
    np.bitwise_or.at(masks, cells, 1 << directions)
    if maze.diagonal:
        _add_grazes(masks, maze, cells, directions)
    return masks


def _directions(maze: GridMaze, cells: Array, others: Array) -> Array:
    """Return the number of the direction that leads from `cells[i]` to `others[i]`."""
    leads_there = maze.targets[cells] == others[:, None]  # by [cell, direction]
    if maze.diagonal:  # at the grid's edge a closed diagonal may name any cell
        leads_there &= maze.open_directions(cells)
    return np.asarray(leads_there.argmax(axis=1), np.uint16)  # the first True of each row


def _add_grazes(masks: Array, maze: GridMaze, cells: Array, directions: Array) -> None:
    """Add to `masks` the short stroke where a diagonal move cuts the corner of a third cell.

    Each move leaves one of `cells` in one of `directions`: 0 to 3 straight, and 4 to 7 diagonal.
    """
    is_diagonal = directions >= _FIRST_DIAGONAL
    # Diagonal n crosses the corner at the end of side n, and grazes the cell beyond that side.
    sides = directions[is_diagonal] - _FIRST_DIAGONAL
    grazed = maze.targets[cells[is_diagonal], sides]
    # The grazed cell has that point as its next corner clockwise. A move down and right leaves by
    # the bottom right corner, 0, which is the bottom left corner, 1, of the cell to the right.
    corner_in_grazed = (sides + 1) % 4
    np.bitwise_or.at(masks, grazed, 1 << (_FIRST_GRAZE + corner_in_grazed))
