"""Averaging a value of the cells over each pixel, where cells are smaller than pixels."""

import math

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.shapes import Box
from mazerender.maze.graph import MazeGraph

# Single blocks are drawn only from this many pixels a cell, and up to this share of the cells.
_FINEST_BLOCKS, _CROWDED = 1.4, 0.25
_THIN = 2  # cells; a block that is no farther from the floor may give way to it


class Sampler:
    """It covers one part of the geometry's box."""

    def __init__(self, geometry: Geometry, maze: MazeGraph, part: Box) -> None:
        self._size = part.extent
        across, down = geometry.extent
        x = _samples(across, geometry.width, part.x, part.width, geometry.pitch)
        y = _samples(down, geometry.height, part.y, part.height, geometry.pitch)
        self._cells = geometry.locate(geometry.origin.real + x, geometry.origin.imag + y[:, None])
        if maze.solid is not None:
            self._cells = np.append(_stand_ins(maze, geometry.pitch), -1)[self._cells]

    def mean(self, values: Array) -> Array:
        padded = np.append(values.astype(np.float32), np.float32(0))  # for -1, outside the maze
        image = Image.fromarray(padded[self._cells])
        return np.asarray(image.resize(self._size, Image.Resampling.BILINEAR))


def _samples(length: float, pixels: int, first: int, shown: int, pitch: float) -> Array:
    """Return points along the shown pixels of an axis, as close as its cells or pixels need."""
    start = length * (first / pixels)
    span = length * (shown / pixels)
    count = max(2 * shown, math.ceil(1.5 * span / pitch))
    middles = np.linspace(0, span, 2 * count + 1)[1::2]
    return np.asarray(start + middles)


def _stand_ins(maze: MazeGraph, pitch: float) -> Array:
    """Return the cell drawn in each one's place. Blocks that would make moiré become floor."""
    nearest = _nearest_floor(maze)
    thin = ~maze.floor & ~_thick_blocks(maze, is_deep=~maze.floor[nearest])
    cells = np.arange(maze.count, dtype=np.int32)
    if pitch < _FINEST_BLOCKS or thin.mean() > _CROWDED:
        return np.where(thin, nearest, cells)
    return cells


def _nearest_floor(maze: MazeGraph) -> Array:
    """Return for each cell an open one close by, or the cell itself if there is none."""
    nearest = np.arange(maze.count, dtype=np.int32)
    for _ in range(_THIN):
        before = nearest
        for neighbour in maze.grid.neighbours.T:
            has_floor_beside = (neighbour >= 0) & maze.floor[before[neighbour]]
            nearest = np.where(has_floor_beside & ~maze.floor[nearest], before[neighbour], nearest)
    return nearest


def _thick_blocks(maze: MazeGraph, is_deep: Array) -> Array:
    """Grow the blocks that are far from any floor back out to the edges of their masses."""
    neighbours = maze.grid.neighbours
    thick = is_deep
    for _ in range(_THIN):
        touches_thick = (thick[neighbours] & (neighbours >= 0)).any(axis=1)
        thick = thick | (touches_thick & ~maze.floor)
    return thick
