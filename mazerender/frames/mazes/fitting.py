"""Choosing the pitch at which a maze, or a part of it, fits in a room."""

from collections.abc import Callable
from typing import TypeAlias

from mazerender.frames.mazes.geometry import GEOMETRIES, Geometry, at_pitch
from mazerender.frames.shapes import Extent
from mazerender.maze.grid_maze import GridMaze

FLOOD_SPARE = 3  # pixels that a flood leaves for its walls and for rounding
_EVEN_PITCH_FROM = 16  # pixels a cell
_HUGE_PITCH = 1000  # at which rounding to whole pixels changes next to nothing

Sizer: TypeAlias = Callable[[Geometry], Extent]
"""A sizer gives the pixels that a part of a maze takes in a geometry."""


def cells_across(maze: GridMaze, size_in: Sizer | None = None) -> tuple[float, float]:
    """Return how many pitches wide and high the maze is, or the part that `size_in` measures."""
    huge = at_pitch(maze, _HUGE_PITCH)
    across, down = size_in(huge) if size_in else huge.extent
    return across / _HUGE_PITCH, down / _HUGE_PITCH


def fitted(maze: GridMaze, room: Extent, widest: int, size_in: Sizer | None = None) -> Geometry:
    """Return the largest geometry in which the maze, or a part of it, fits in the room.

    Whole pitches are tried from about `widest` down. If no detailed one fits, it is a flood.
    """
    across, down = cells_across(maze, size_in)
    finest_detailed_pitch = GEOMETRIES[maze.grid.shape].finest_pitch
    pitch_without_walls = min(room.width / across, room.height / down, widest)
    for pitch in range(int(pitch_without_walls) + 1, finest_detailed_pitch - 1, -1):
        # Video keeps one colour for each 2 x 2 pixels, so large cells take an even pitch.
        if pitch < _EVEN_PITCH_FROM or pitch % 2 == 0:
            geometry = at_pitch(maze, pitch)
            if room.holds(size_in(geometry) if size_in else geometry.size):
                return geometry
    just_below_finest = finest_detailed_pitch - 0.01
    return at_pitch(maze, min(_flood_pitch(across, down, room, widest), just_below_finest))


def flood_filling(maze: GridMaze, room: Extent, widest: int) -> Geometry:
    """Return a flood that fills the room. Unlike cells with walls, it needs no whole pitch."""
    return at_pitch(maze, _flood_pitch(*cells_across(maze), room, widest), as_flood=True)


def _flood_pitch(across: float, down: float, room: Extent, widest: int) -> float:
    """Return the pitch at which a flood of so many cells across and down fills the room."""
    to_fit_width = (room.width - FLOOD_SPARE) / across
    to_fit_height = (room.height - FLOOD_SPARE) / down
    one_pixel_in_all = 1 / max(across, down)
    return max(min(to_fit_width, to_fit_height, widest), one_pixel_in_all)
