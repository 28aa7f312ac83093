"""What can be drawn in a cell: sets of up to 16 strokes, each switched on by one bit."""

from typing import Literal, NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.maze.graph import MazeGraph, flags

PartSet = Literal["wall", "grid", "route", "trail", "ray", "mark", "grain", "cross", "frame"]

# The dots of dear ground: one in each quarter, and two more for cells whose quarters hold numbers.
GRAIN = np.array([-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j, 0.7 - 1j, 1.3 - 1j]) * 0.25
GRAIN_MASKS = np.array([0, 0b0011, 0b1111], np.uint16)  # for each level of terrain
LABELLED_GRAIN_MASKS = np.array([0, 0b00_0100, 0b11_0000], np.uint16)


class Strokes(NamedTuple):
    starts: Array  # by cell and part
    ends: Array
    width: float
    square: bool = False  # a square dot in place of a round one


def strokes(geometry: Geometry, parts: PartSet, cells: Array) -> Strokes:
    pitch, centres = geometry.pitch, geometry.centres(cells)[:, None]
    if parts == "mark":
        return Strokes(centres, centres, geometry.crisp(min(pitch * 0.46, 6 + pitch * 0.16)), True)
    if parts == "grain":
        dots = centres + GRAIN * pitch
        return Strokes(dots, dots, max(1.6, min(pitch * 0.14, 2 + pitch * 0.08)))
    if parts == "cross":
        arms = np.array([1 + 1j, 1 - 1j]) * pitch * 0.26
        return Strokes(centres - arms, centres + arms, max(1.2, min(pitch * 0.12, 4)))
    starts, ends = geometry.sides(cells)
    if parts == "frame":  # just inside the sides
        return Strokes(
            starts + (centres - starts) * 0.08, ends + (centres - ends) * 0.08, pitch * 0.04
        )
    if parts == "grid":
        return Strokes(starts, ends, 2 - geometry.wall % 2)
    if parts == "wall":  # the sides, and then a post at the start of each
        return Strokes(np.hstack([starts, starts]), np.hstack([ends, starts]), geometry.wall)

    # Each cell draws its own half of a line: to the middle of a side, or to a corner.
    doors = geometry.doors(cells)
    share = {"route": 1, "trail": 0.5, "ray": 0.25}[parts]
    full_width = 2.1 if pitch < 4 else min(pitch * 0.38, 4 + pitch * 0.17)
    width = geometry.crisp(share * full_width)
    if not geometry.grid.is_square:
        return Strokes(np.broadcast_to(centres, doors.shape), doors, width)
    # A diagonal also grazes the two cells beside the corner that it crosses.
    graze = 0.5j * (ends - centres)
    from_centre = np.broadcast_to(centres, (len(cells), 8))
    return Strokes(
        np.hstack([from_centre, ends - graze]), np.hstack([doors, ends, ends + graze]), width
    )


def wall_masks(geometry: Geometry, maze: MazeGraph, open_sides: Array | None = None) -> Array:
    """The closed sides of each cell, and the posts at which any wall ends."""
    grid = maze.grid
    closed = ~(flags(maze.passages, grid.sides) if open_sides is None else open_sides)
    closed &= maze.floor[:, None]
    if geometry.blocks:  # a block is its own wall
        closed &= (grid.neighbours >= 0) & maze.floor[grid.neighbours]
        if not closed.any():
            return np.zeros(grid.count, np.uint16)
    posts = np.zeros(geometry.vertices.size, bool)
    posts[geometry.vertices[closed]] = True
    parts = np.hstack([closed, posts[geometry.vertices]])
    return np.asarray(parts @ (1 << np.arange(2 * grid.sides, dtype=np.uint16)))


def line_masks(maze: MazeGraph, *routes: Array) -> Array:
    """The strokes that draw the routes."""
    starts = np.concatenate([route[:-1] for route in routes])
    ends = np.concatenate([route[1:] for route in routes])
    return move_masks(maze, starts, ends)


def move_masks(maze: MazeGraph, starts: Array, ends: Array) -> Array:
    """The strokes that draw a move from each start to its end."""
    masks = np.zeros(maze.grid.count, np.uint16)
    cells, others = np.concatenate([starts, ends]), np.concatenate([ends, starts])
    leads = maze.targets[cells] == others[:, None]
    if maze.diagonal:  # at the grid's edge a closed diagonal may name any cell
        leads &= flags(maze.moves[cells], 8)
    ways = leads.argmax(axis=1).astype(np.uint16)
    np.bitwise_or.at(masks, cells, 1 << ways)
    if maze.diagonal:
        cells, sides = cells[ways >= 4], ways[ways >= 4] - 4
        np.bitwise_or.at(masks, maze.targets[cells, sides], 256 << (sides + 1) % 4)
    return masks
