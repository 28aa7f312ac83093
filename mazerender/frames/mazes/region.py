"""The part of a maze that lies between two corners."""

import numpy as np

from mazerender.arrays import corners_of
from mazerender.frames.coverage import box_around
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.shapes import Box, Extent
from mazerender.maze.grid_maze import GridMaze
from mazerender.spec.values import Corners

_ROUNDING_PIXELS = 1e-3


class Region:
    """It is the least upright box round all the cells whose column and row are within corners."""

    def __init__(self, maze: GridMaze, corners: Corners) -> None:
        cells = maze.grid.cells_between(corners)
        # Only the outermost cells can set the box, so the rest are not kept.
        centres = maze.positions[cells]
        is_outer = np.zeros(len(cells), bool)
        for values in centres.real, centres.imag:
            is_outer |= (values <= values.min() + 1) | (values >= values.max() - 1)
        self._outer_cells = cells[is_outer]

    def box_in(self, geometry: Geometry) -> Box:
        """Return the region's pixels in the picture of the whole maze, with its outer walls."""
        corners, _ = geometry.sides(self._outer_cells)
        points = np.append(corners, geometry.doors(self._outer_cells))  # an arc bulges at its door
        points = points[~np.isnan(points)]  # a cell of a circle may lack a side
        return box_around(corners_of(points), reach=geometry.wall / 2 - _ROUNDING_PIXELS)

    def size_in(self, geometry: Geometry) -> Extent:
        return self.box_in(geometry).extent
