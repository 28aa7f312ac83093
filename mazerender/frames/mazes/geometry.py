"""Where a grid's cells lie in pixels. All that the picture knows of a shape is here.

Points are complex numbers, x + iy, from the top left of the maze's own box.
"""

import math
from functools import cached_property
from typing import ClassVar

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.shapes import Extent
from mazerender.maze.graph import MazeGraph
from mazerender.maze.grid import HEX_ROW, CellGrid, CircleGrid

FLOOD_SPARE = 3  # pixels that a flood leaves for its walls and for rounding
_THINNEST = 6  # pixels; a flood is stretched to this, or a long thin maze would not be seen


def are_within(x: Array, y: Array, width: int, height: int) -> Array:
    """Return whether each point lies in a rectangle of this size with its corner at the origin."""
    return np.asarray((x >= 0) & (x < width) & (y >= 0) & (y < height))


class Geometry:
    finest_pitch: ClassVar[int] = 5  # below this, single cells cannot be told apart
    label_reach: ClassVar[float] = 0.2  # from a cell's centre to its corner's number, in cells
    hub: complex | None = None  # a side whose ends are equally far from it is an arc round it

    def __init__(self, grid: CellGrid, pitch: float, blocks: bool) -> None:
        self.grid = grid
        self.pitch = pitch  # the pixels from one cell to the next
        self.blocks = blocks
        self.detailed = pitch >= self.finest_pitch
        self.wall = 1 if pitch < 12 else 2 * min(5, max(1, round(pitch / 24)))
        self.margin = self.wall if blocks else self.wall / 2
        across, down = self.extent
        self.width = self._whole_pixels(across)
        self.height = self._whole_pixels(down)

    def _whole_pixels(self, length: float) -> int:
        pixels = math.ceil(length + 2 * self.margin - 1e-6)
        return pixels if self.detailed else max(pixels, _THINNEST)

    @property
    def size(self) -> Extent:
        return Extent(self.width, self.height)

    def enlarged(self, zoom: float) -> "Geometry":
        """Cells that are drawn one by one take whole pixels, so the zoom is met only nearly."""
        pitch = self.pitch * zoom
        if pitch >= self.finest_pitch:
            pitch = round(pitch)
        return type(self)(self.grid, pitch, self.blocks)

    @property
    def extent(self) -> tuple[float, float]:
        """Width and height between the middles of the outer walls."""
        raise NotImplementedError

    def centres(self, cells: Array) -> Array:
        raise NotImplementedError

    def is_like(self, other: "Geometry") -> bool:
        return (
            type(self) is type(other)
            and (self.pitch, self.blocks) == (other.pitch, other.blocks)
            and self.grid.size == other.grid.size
            and np.array_equal(self.grid.present, other.grid.present)
        )

    def centre(self, cell: int) -> complex:
        if self.detailed:
            return complex(self._every_centre[cell])
        return complex(self.flood_centres(np.array(cell)))

    def flood_centres(self, cells: Array) -> Array:
        """Return the centres in a flood, whose extent is stretched over the whole box."""
        centres = self.centres(cells) - self.origin
        across, down = self.extent
        return np.asarray(
            centres.real * self.width / across + 1j * centres.imag * self.height / down
        )

    @property
    def origin(self) -> complex:
        """The top left of its extent."""
        return complex(self.margin, self.margin)

    def sides(self, cells: Array) -> tuple[Array, Array]:
        """Return where each side of each cell starts and ends, clockwise; NaN if it has none."""
        starts = self.centres(cells)[:, None] + self._corners()
        return starts, np.roll(starts, -1, axis=1)

    def locate(self, x: Array, y: Array) -> Array:
        """Return the cell at each point, or -1."""
        raise NotImplementedError

    def is_arc(self, starts: Array, ends: Array) -> Array:
        if self.hub is None:
            return np.zeros(starts.shape, bool)
        level = abs(abs(starts - self.hub) - abs(ends - self.hub)) < 0.01
        return np.asarray(level & (starts != ends))

    def doors(self, cells: Array) -> Array:
        """The middle of each side."""
        starts, ends = self.sides(cells)
        middles = (starts + ends) / 2
        if self.hub is None:
            return np.asarray(middles)
        bulge = abs(starts - self.hub) / abs(middles - self.hub)
        on_arc: Array = self.hub + (middles - self.hub) * bulge
        return np.where(self.is_arc(starts, ends), on_arc, np.asarray(middles))

    def crisp(self, width: float) -> float:
        """Return the nearest width at which a line through cell centres fills whole pixels."""
        parity = (self.pitch + 2 * self.margin) % 2
        return max(2 * round((width - parity) / 2) + parity, 2 - parity)

    @cached_property
    def vertices(self) -> Array:
        """A number for the point at which each side starts, shared by all that meet there."""
        starts = np.nan_to_num(self.sides(np.arange(self.grid.count))[0], nan=-1)
        # The offset keeps points of the lattice off the edges of the rounding.
        x = np.floor(starts.real * 4 + 0.37).astype(np.int64)
        y = np.floor(starts.imag * 4 + 0.37).astype(np.int64)
        _, numbers = np.unique(x << 32 | y, return_inverse=True)
        return numbers.reshape(starts.shape)

    @cached_property
    def _every_centre(self) -> Array:
        return self.centres(np.arange(self.grid.count))

    def _corners(self) -> Array:
        raise NotImplementedError

    def _index(self, column: Array, row: Array) -> Array:
        inside = (column >= 0) & (column < self.grid.columns) & (row >= 0) & (row < self.grid.rows)
        return np.where(inside, row * self.grid.columns + column, -1).astype(np.int32)


class SquareGeometry(Geometry):
    finest_pitch = 2
    label_reach = 0.25

    @property
    def extent(self) -> tuple[float, float]:
        return self.grid.columns * self.pitch, self.grid.rows * self.pitch

    def centres(self, cells: Array) -> Array:
        x, y = self.grid.coordinates(cells)
        return np.asarray((x + 1j * y + (0.5 + 0.5j)) * self.pitch + self.margin * (1 + 1j))

    def locate(self, x: Array, y: Array) -> Array:
        column = np.floor((x - self.margin) / self.pitch).astype(np.int32)
        row = np.floor((y - self.margin) / self.pitch).astype(np.int32)
        return self._index(column, row)

    def _corners(self) -> Array:
        return np.asarray(np.array([1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j]) * self.pitch / 2)


class HexGeometry(Geometry):
    @property
    def extent(self) -> tuple[float, float]:
        across = self.grid.columns + (0.5 if self.grid.rows > 1 else 0)
        return across * self.pitch, (self.grid.rows + 1 / 3) * self._row

    def centres(self, cells: Array) -> Array:
        x, y = self.grid.coordinates(cells)
        across = (x + 0.5 + y % 2 / 2) * self.pitch
        down = (y + 2 / 3) * self._row
        return np.asarray(across + 1j * down + self.margin * (1 + 1j))

    def locate(self, x: Array, y: Array) -> Array:
        # The nudge gives a pixel on a border to the same side in every cell.
        across = (x - self.margin + 0.013) / self.pitch - 0.5
        down = (y - self.margin + 0.007) / self._row - 2 / 3
        # The cell is in the row above the point or the one below: the one whose centre is nearer.
        upper_row = np.floor(down)
        upper_column, to_upper = self._nearest_in_row(across, down, upper_row)
        lower_column, to_lower = self._nearest_in_row(across, down, upper_row + 1)
        is_lower = to_lower < to_upper
        return self._index(np.where(is_lower, lower_column, upper_column), upper_row + is_lower)

    @staticmethod
    def _nearest_in_row(across: Array, down: Array, row: Array) -> tuple[Array, Array]:
        """Return the column of the nearest centre in that row, and the square of its distance."""
        across = across - row % 2 / 2
        column = np.round(across)
        return column, (across - column) ** 2 + ((down - row) * HEX_ROW) ** 2

    @property
    def _row(self) -> float:
        """The height of a row. It is whole pixels, so that every other row is drawn alike."""
        return round(self.pitch * HEX_ROW) if self.detailed else self.pitch * HEX_ROW

    def _corners(self) -> Array:
        across = np.array([1, 1, 0, -1, -1, 0])
        down = np.array([-1, 1, 2, 1, -1, -2])
        return np.asarray(across * self.pitch / 2 + 1j * down * self._row / 3)


class CircleGeometry(Geometry):
    grid: CircleGrid

    def __init__(self, grid: CellGrid, pitch: float, blocks: bool) -> None:
        super().__init__(grid, pitch, blocks)
        self.hub = self._middle = complex(self.width, self.height) / 2

    @property
    def extent(self) -> tuple[float, float]:
        diameter = (2 * self.grid.rows - 1) * self.pitch
        spare = 1 if self.detailed else 0  # for the smoothed edge
        return diameter + spare, diameter + spare

    @property
    def origin(self) -> complex:
        return self._middle - complex(*self.extent) / 2

    def centres(self, cells: Array) -> Array:
        return np.asarray(self.grid.centres[cells] * self.pitch + self._middle)

    def sides(self, cells: Array) -> tuple[Array, Array]:
        place, ring = self.grid.coordinates(cells[:, None])
        lengths = self.grid.lengths
        next_ring = np.minimum(ring + 1, len(lengths) - 1)
        split = lengths[next_ring] > lengths[ring]
        # Each corner as a share of the way round the cell, and as a step in or out.
        along = np.where(split, [0, 0, 0.5, 1, 1, 0, 0], [0, 0, 1, 1, 1, 0, 0])
        along = np.where(ring == 0, np.arange(7) / 6, along)
        out = np.where(ring == 0, 0.5, [-0.5, 0.5, 0.5, 0.5, -0.5, -0.5, -0.5])
        turn = np.exp(2j * np.pi * (place + along) / lengths[ring])
        corners = self._middle - 1j * self.pitch * (ring + out) * turn
        starts, ends = corners[:, :-1], corners[:, 1:]
        lacking = starts == ends
        nowhere = complex(np.nan, np.nan)
        return np.where(lacking, nowhere, starts), np.where(lacking, nowhere, ends)

    def locate(self, x: Array, y: Array) -> Array:
        x, y = x - self._middle.real, y - self._middle.imag
        ring = (np.sqrt(x * x + y * y) / self.pitch + 0.5).astype(np.int32)
        known = np.minimum(ring, self.grid.rows - 1)
        length = self.grid.lengths[known]
        place = np.floor(np.arctan2(x, -y) / (2 * np.pi) * length).astype(np.int32) % length
        return np.where(ring == known, self.grid.firsts[known] + place, -1)


_GEOMETRIES = {"square": SquareGeometry, "hex": HexGeometry, "circle": CircleGeometry}


def at_pitch(maze: MazeGraph, pitch: float) -> Geometry:
    return _GEOMETRIES[maze.grid.shape](maze.grid, pitch, maze.solid is not None)


def cells_across(maze: MazeGraph) -> tuple[float, float]:
    """Return the maze's width and height in pitches."""
    across, down = at_pitch(maze, 1000).extent  # at this size, whole pixels round nothing much
    return across / 1000, down / 1000


def fitted(maze: MazeGraph, room: Extent, widest: int) -> Geometry:
    """Return the largest geometry that fits, with a pitch of about `widest` at most."""
    across, down = cells_across(maze)
    finest = _GEOMETRIES[maze.grid.shape].finest_pitch
    without_walls = min(room.width / across, room.height / down, widest)
    for pitch in range(int(without_walls) + 1, finest - 1, -1):
        # Video keeps one colour for each 2 x 2 pixels, so large cells take an even pitch.
        if pitch < 16 or pitch % 2 == 0:
            geometry = at_pitch(maze, pitch)
            if room.holds(geometry.size):
                return geometry
    exact = min((room.width - FLOOD_SPARE) / across, (room.height - FLOOD_SPARE) / down, widest)
    one_pixel_in_all = 1 / max(across, down)
    return at_pitch(maze, min(max(exact, one_pixel_in_all), finest - 0.01))
