"""Averaging a value of the cells over each pixel, where cells are smaller than pixels.

A cell is either floor or a block, which is solid. The pitch is the pixels from one to the next.
"""

import math

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.maze.grid_maze import GridMaze

# Thin blocks make stripes (moiré) when they are tiny or many. They are then drawn as floor.
_THIN_BLOCK_DEPTH = 2  # the most cells from a thin block to the floor
_FINEST_PITCH_FOR_THIN_BLOCKS = 1.4
_MOST_THIN_BLOCK_SHARE = 0.25  # of the cells; with more, they are not drawn

_SAMPLES_A_PIXEL = 2
_SAMPLES_A_CELL = 1.5


class Sampler:
    """It looks up the cells at a fine grid of points over the geometry's box."""

    def __init__(self, geometry: Geometry, maze: GridMaze) -> None:
        self._size = geometry.size
        across, down = geometry.extent
        x = _samples(across, geometry.width, geometry.pitch)
        y = _samples(down, geometry.height, geometry.pitch)
        # This is by [y, x], with -1 for a sample outside the maze.
        self._cell_at_sample = geometry.locate(
            geometry.origin.real + x, geometry.origin.imag + y[:, None]
        )
        if maze.solid is not None:  # thin blocks may be drawn as the floor beside them
            # The index -1, for outside, picks the last entry. So a -1 is put there.
            stand_ins = np.append(_stand_ins(maze, geometry.pitch), -1)
            self._cell_at_sample = stand_ins[self._cell_at_sample]

    def mean(self, values: Array) -> Array:
        """Return each pixel's mean of a value that is given for each cell."""
        # A point outside the maze has the cell -1, and so takes the 0 that is put last.
        padded = np.append(values.astype(np.float32), np.float32(0))
        samples = Image.fromarray(padded[self._cell_at_sample])
        # Shrinking the image averages the samples of each pixel.
        return np.asarray(samples.resize(self._size, Image.Resampling.BILINEAR))


def _samples(length: float, pixels: int, pitch: float) -> Array:
    """Return evenly spaced points along the maze's `length`, enough for every pixel and cell."""
    count = max(_SAMPLES_A_PIXEL * pixels, math.ceil(_SAMPLES_A_CELL * length / pitch))
    edges_and_middles = np.linspace(0, length, 2 * count + 1)
    return edges_and_middles[1::2]


def _stand_ins(maze: GridMaze, pitch: float) -> Array:
    """Return for each cell the one that is drawn in its place: itself, or floor close by.

    Floor stands in for thin walls of blocks when they are so tiny or so many that they would make
    false stripes (moiré).
    """
    nearest_floor = _nearest_floor(maze)
    is_far_from_floor = ~maze.floor[nearest_floor]
    is_thin_block = ~maze.floor & ~_thick_blocks(maze, is_far_from_floor)
    cells = np.arange(maze.count, dtype=np.int32)
    if pitch < _FINEST_PITCH_FOR_THIN_BLOCKS or is_thin_block.mean() > _MOST_THIN_BLOCK_SHARE:
        return np.where(is_thin_block, nearest_floor, cells)
    return cells


def _nearest_floor(maze: GridMaze) -> Array:
    """Return for each cell a floor cell close by, or the cell itself if there is none.

    A row of one floor cell and three blocks gives [0, 0, 0, 3]: the last block is too far away.
    """
    nearest = np.arange(maze.count, dtype=np.int32)
    # In each round, a cell that has found no floor takes what a neighbour found the round before.
    for _ in range(_THIN_BLOCK_DEPTH):
        found_before = nearest
        for neighbour in maze.grid.neighbours.T:  # one side of every cell at a time
            offered = found_before[neighbour]
            is_offer_floor = (neighbour >= 0) & maze.floor[offered]
            still_needs_floor = ~maze.floor[nearest]
            nearest = np.where(is_offer_floor & still_needs_floor, offered, nearest)
    return nearest


def _thick_blocks(maze: GridMaze, is_far_from_floor: Array) -> Array:
    """Return whether each cell is a block that is far from the floor, or close to such a block."""
    neighbours = maze.grid.neighbours  # by [cell, side], with -1 where there is none
    thick = is_far_from_floor
    for _ in range(_THIN_BLOCK_DEPTH):  # each round spreads to the blocks one cell farther
        touches_thick = (thick[neighbours] & (neighbours >= 0)).any(axis=1)
        thick = thick | (touches_thick & ~maze.floor)
    return thick
