"""A grid maze as a block of a layout.

Its geometry says where its cells lie, and its pitch is the pixels from one cell to the next.
"""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from mazerender.frames.layout.blocks import Block
from mazerender.frames.layout.picture import Picture
from mazerender.frames.layout.words import Label
from mazerender.frames.mazes.fitting import FLOOD_SPARE, Sizer, cells_across, fitted, flood_filling
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.region import Region
from mazerender.frames.mazes.view import FINEST_FOLLOWED_PITCH, MazeView, centred_on_even
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.small_map import SmallMap
from mazerender.frames.style import CENTRE, RIGHT
from mazerender.frames.view import Window
from mazerender.maze.grid_maze import GridMaze, column_name, grid_maze

_WIDEST_PITCH = 200

# These give the natural size.
_MAZE_AREA = 576 * 384  # of one of several mazes; a single one gets four times as much
_SMALLEST_PITCH, _LARGEST_PITCH = 4, 64
_PITCH_FOR_NUMBERS = 96
_LONGEST_SIDE_PIXELS = 1400
_PIXELS_FOR_WALLS = 12


class MazePicture(Picture):
    @property
    def maze(self) -> GridMaze:
        return grid_maze(self.playback.space, "this picture")

    def geometry(self, room: Extent) -> Geometry:
        """Return the largest geometry at which the maze, or the part to show, fits in the room."""
        geometry = fitted(self.maze, room, self.style.px(_WIDEST_PITCH), self._size_of_part)
        if self.framing.followed and geometry.detailed and geometry.pitch < FINEST_FOLLOWED_PITCH:
            return flood_filling(self.maze, room, FINEST_FOLLOWED_PITCH)
        return geometry

    def measure(self, room: Extent) -> Extent:
        """Return the size of the maze when it is fitted to the room. It may still be too large."""
        geometry = self.geometry(room)
        size = self._size_in(geometry)
        if geometry.detailed or not room.holds(size):
            return size
        # The cells are too small to draw one by one, so the maze is a flood. Fitting a flood keeps
        # some pixels spare, so it asks for those too, or it would shrink when fitted to its box.
        width = min(size.width + FLOOD_SPARE, room.width)
        height = min(size.height + FLOOD_SPARE, room.height)
        return Extent(width, height)

    def view(self, box: Box) -> MazeView:
        """Return the largest view that fits, in the middle of the box. A camera fills the box."""
        geometry = self.geometry(box.extent)
        if self._region:
            part = self._region.box_in(geometry)
            view = self.view_of(geometry, centred_on_even(box, part.extent))
            return replace(view, fixed_window=Window(part.middle))
        if self.framing.followed and box.extent.holds(geometry.size):
            return replace(
                self.view_of(geometry, box),
                followed=self.framing.followed,
                also_shown=self.framing.also_shown,
            )
        return self.view_of(geometry, centred_on_even(box, geometry.size))

    def view_of(self, geometry: Geometry, box: Box) -> MazeView:
        """Return a view of the maze with this geometry, in this box."""
        return MazeView(
            box=box, playback=self.playback, moment=self.moment, geometry=geometry, style=self.style
        )

    def small_map(self) -> Block | None:
        return SmallMap(self) if self.framing.corners or self.framing.followed else None

    @cached_property
    def _region(self) -> Region | None:
        return Region(self.maze, self.framing.corners) if self.framing.corners else None

    @property
    def _size_of_part(self) -> Sizer | None:
        return self._region.size_in if self._region else None

    def _size_in(self, geometry: Geometry) -> Extent:
        return self._region.size_in(geometry) if self._region else geometry.size

    def cell_size(self, room: Extent) -> float:
        return self.geometry(room).pitch

    def natural_size(self, pictures: int) -> Extent:
        return self._size_in(self.natural_geometry(pictures))

    def natural_geometry(self, pictures: int) -> Geometry:
        """Return its geometry in a still of so many pictures, when no resolution is given."""
        across, down = cells_across(self.maze, self._size_of_part)
        pitch = self._natural_pitch(across, down, pictures) * self.style.unit
        width = math.ceil(across * pitch) + _PIXELS_FOR_WALLS
        height = math.ceil(down * pitch) + _PIXELS_FOR_WALLS
        return self.geometry(Extent(width, height))

    def _natural_pitch(self, across: float, down: float, pictures: int) -> float:
        """Return the pitch that gives a maze of so many cells the usual area, within limits."""
        area = 4 * _MAZE_AREA if pictures == 1 else _MAZE_AREA
        pitch = math.sqrt(area / (across * down))
        pitch = max(pitch, _SMALLEST_PITCH)
        pitch = min(pitch, _LARGEST_PITCH, _LONGEST_SIDE_PIXELS / max(across, down))
        if self.playback.labelled:
            return max(pitch, _PITCH_FOR_NUMBERS)
        return pitch

    def with_cell_names(self) -> Block:
        return _WithCoordinates(self)


class _WithCoordinates(Block):
    """It shows a maze under its columns' letters and beside its rows' numbers."""

    def __init__(self, picture: MazePicture) -> None:
        self._picture = picture
        self._font = picture.style.small
        self._left_margin = self._font.size * 3 // 2
        self._top_margin = self._font.line

    def measure(self, room: Extent) -> Extent:
        maze = self._picture.measure(
            Extent(room.width - self._left_margin, room.height - self._top_margin)
        )
        return Extent(maze.width + self._left_margin, maze.height + self._top_margin)

    def place(self, scene: Scene, box: Box) -> None:
        """Add the maze and its names to the scene. Raise if its cells are too small to read."""
        height = min(self.measure(box.extent).height, box.height)
        maze_width = box.width - self._left_margin
        maze_height = height - self._top_margin
        maze_box = Box(box.x + self._left_margin, box.y + self._top_margin, maze_width, maze_height)
        self._picture.place(scene, maze_box)
        view = self._picture.view(maze_box)
        view.check()
        self._add_column_letters(scene, view)
        self._add_row_numbers(scene, view)

    def _add_column_letters(self, scene: Scene, view: MazeView) -> None:
        style, font = self._picture.style, self._font
        top_row = np.arange(view.geometry.grid.columns)
        for column, centre in enumerate(view.geometry.centres(top_row)):
            left = view.box.x + int(centre.real) - font.size
            above = Box(left, view.box.y - font.line, 2 * font.size, font.line)
            Label(style, column_name(column), font, "muted", CENTRE).place(scene, above)

    def _add_row_numbers(self, scene: Scene, view: MazeView) -> None:
        style, font = self._picture.style, self._font
        first_of_each_row = view.geometry.grid.row_starts()[:-1]
        for number, centre in enumerate(view.geometry.centres(first_of_each_row), start=1):
            top = view.box.y + int(centre.imag) - font.line // 2
            beside = Box(view.box.x - self._left_margin, top, font.size * 6 // 5, font.line)
            scene.fixed.append(style.text(str(number), beside, font, "muted", RIGHT))
