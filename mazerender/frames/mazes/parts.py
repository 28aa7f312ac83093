"""What can be drawn in a cell: sets of up to 16 strokes, each switched on by one bit."""

from typing import Literal, NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.legend_keys import TERRAIN_DOTS
from mazerender.frames.mazes.geometry import Geometry
from mazerender.maze.graph import MazeGraph, flags

PartSet = Literal["wall", "grid", "route", "trail", "ray", "mark", "grain", "cross", "frame"]

GRAIN_MASKS = np.array([0, 0b0011, 0b1111], np.uint16)  # for each level of terrain
LABELLED_GRAIN_MASKS = np.array([0, 0b00_0100, 0b11_0000], np.uint16)
CROSS_MASK = np.uint16(0b11)

_LINE_WIDTHS: dict[PartSet, float] = {"route": 1, "trail": 0.5, "ray": 0.25}
_FIRST_GRAZE = 8


class Strokes(NamedTuple):
    starts: Array  # by cell and part
    ends: Array
    width: float
    square: bool = False  # a square dot in place of a round one


def strokes(geometry: Geometry, parts: PartSet, cells: Array) -> Strokes:
    pitch = geometry.pitch
    centres = geometry.centres(cells)[:, None]
    if parts == "mark":
        side = geometry.crisp(min(pitch * 0.46, 6 + pitch * 0.16))
        return Strokes(centres, centres, side, square=True)
    if parts == "grain":
        dots = centres + TERRAIN_DOTS * pitch
        return Strokes(dots, dots, max(1.6, min(pitch * 0.14, 2 + pitch * 0.08)))
    if parts == "cross":
        arms = np.array([1 + 1j, 1 - 1j]) * pitch * 0.26
        return Strokes(centres - arms, centres + arms, max(1.2, min(pitch * 0.12, 4)))
    if parts in _LINE_WIDTHS:
        return _half_moves(geometry, cells, _LINE_WIDTHS[parts])
    starts, ends = geometry.sides(cells)
    if parts == "frame":  # just inside the sides
        starts, ends = starts + (centres - starts) * 0.08, ends + (centres - ends) * 0.08
        return Strokes(starts, ends, pitch * 0.04)
    if parts == "grid":
        return Strokes(starts, ends, 2 - geometry.wall % 2)
    # The walls are the sides, and then a post at the start of each.
    return Strokes(np.hstack([starts, starts]), np.hstack([ends, starts]), geometry.wall)


def _half_moves(geometry: Geometry, cells: Array, share_of_width: float) -> Strokes:
    """Each cell draws its own half of a move: to the middle of a side, or to a corner."""
    pitch = geometry.pitch
    full_width = 2.1 if pitch < 4 else min(pitch * 0.38, 4 + pitch * 0.17)
    width = geometry.crisp(share_of_width * full_width)
    centres = geometry.centres(cells)[:, None]
    doors = geometry.doors(cells)
    from_centre = np.broadcast_to(centres, doors.shape)
    if not geometry.grid.is_square:
        return Strokes(from_centre, doors, width)
    # A diagonal also grazes the two cells beside the corner that it crosses: parts 8 to 11.
    _, corners = geometry.sides(cells)
    graze = 0.5j * (corners - centres)
    starts = np.hstack([from_centre, from_centre, corners - graze])
    return Strokes(starts, np.hstack([doors, corners, corners + graze]), width)


def all_sides(maze: MazeGraph) -> np.uint16:
    return np.uint16((1 << maze.grid.sides) - 1)


def wall_masks(geometry: Geometry, maze: MazeGraph, open_sides: Array | None = None) -> Array:
    """Return the closed sides of each cell, and the posts at which any wall ends."""
    grid = maze.grid
    if open_sides is None:
        open_sides = flags(maze.passages, grid.sides)
    closed = ~open_sides & maze.floor[:, None]
    if geometry.blocks:  # a block is its own wall
        closed &= (grid.neighbours >= 0) & maze.floor[grid.neighbours]
        if not closed.any():
            return np.zeros(grid.count, np.uint16)
    has_post = np.zeros(geometry.vertices.size, bool)
    has_post[geometry.vertices[closed]] = True
    parts = np.hstack([closed, has_post[geometry.vertices]])
    bit_of_each_part = 1 << np.arange(2 * grid.sides, dtype=np.uint16)
    return np.asarray(parts @ bit_of_each_part)


class LineMasks:
    """The masks of one line. They stay the same array until it changes, which a painter sees."""

    def __init__(self, maze: MazeGraph) -> None:
        self._maze = maze
        self._cells: Array | None = None
        self._masks = np.empty(0, np.uint16)

    def __call__(self, cells: Array) -> Array:
        if self._cells is None or self._cells.tobytes() != cells.tobytes():
            self._cells = cells
            self._masks = line_masks(self._maze, cells)
        return self._masks


def line_masks(maze: MazeGraph, *routes: Array) -> Array:
    """Return the strokes that draw the routes."""
    starts = np.concatenate([route[:-1] for route in routes])
    ends = np.concatenate([route[1:] for route in routes])
    return move_masks(maze, starts, ends)


def move_masks(maze: MazeGraph, starts: Array, ends: Array) -> Array:
    """Return the strokes that draw a move from each start to its end."""
    cells = np.concatenate([starts, ends])
    others = np.concatenate([ends, starts])
    leads_there = maze.targets[cells] == others[:, None]
    if maze.diagonal:  # at the grid's edge a closed diagonal may name any cell
        leads_there &= maze.open_directions(cells)
    directions = leads_there.argmax(axis=1).astype(np.uint16)
    masks = np.zeros(maze.count, np.uint16)
    np.bitwise_or.at(masks, cells, 1 << directions)
    if maze.diagonal:
        is_diagonal = directions >= 4
        sides = directions[is_diagonal] - 4
        grazed = maze.targets[cells[is_diagonal], sides]
        np.bitwise_or.at(masks, grazed, 1 << (_FIRST_GRAZE + (sides + 1) % 4))
    return masks
