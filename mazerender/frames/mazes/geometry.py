"""Where a grid's cells lie in pixels. All that the picture knows of a shape is here.

Points are complex numbers, x + iy, from the top left of the maze's own box. The pitch is the
pixels from one cell to the next. A geometry is detailed if its cells are large enough to draw one
by one. Otherwise it is a flood, in which each pixel shows an average of cells.
"""

import math
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from mazerender.arrays import Array, are_within
from mazerender.frames.shapes import Extent
from mazerender.maze.grid import HEX_ROW, CellGrid, CircleGrid
from mazerender.maze.grid_maze import GridMaze

_THINNEST_FLOOD = 6  # pixels; a flood is stretched to this, or a long thin maze would not be seen
_THICK_WALLS_FROM_PITCH = 12  # pixels a cell
_CACHED_CENTRES = 1024
_RADIUS_TOLERANCE = 0.01  # pixels; two distances from the hub that differ by less count as equal


def wall_in_proportion(pitch: float) -> float:
    """Return the thickness that suits cells of this pitch: a twelfth, from 1 to 10 pixels."""
    return min(max(pitch / 12, 1), 10)


def _wall_thickness(pitch: float) -> int:
    """Return that thickness in whole pixels: 1 for small cells, and else an even number."""
    if pitch < _THICK_WALLS_FROM_PITCH:
        return 1
    return 2 * max(1, round(wall_in_proportion(pitch) / 2))


def _point_ids(points: Array) -> Array:
    """Return an id for each point. Points in the same quarter of a pixel get the same one."""
    nudge = 0.37  # keeps the corners of cells away from the places where rounding flips
    x = np.floor(points.real * 4 + nudge).astype(np.int64)
    y = np.floor(points.imag * 4 + nudge).astype(np.int64)
    packed = x << 32 | y  # one integer is much quicker to sort than a pair
    _, ids = np.unique(packed, return_inverse=True)  # [70, 30, 70] gives [1, 0, 1]
    return ids.reshape(points.shape)


class Geometry:
    """It places a grid's cells at one pitch. Each shape of grid has a subclass."""

    finest_pitch: ClassVar[int] = 5  # below this, single cells cannot be told apart
    label_reach: float = 0.2  # from a cell's centre to its corner's number, in cells
    hub: complex | None = None  # a side whose ends are equally far from it is an arc round it

    def __init__(self, grid: CellGrid, pitch: float, blocks: bool, as_flood: bool = False) -> None:
        self.grid = grid
        self.pitch = pitch  # the pixels from one cell to the next
        self.centre = lru_cache(_CACHED_CENTRES)(self._centre)
        self.blocks = blocks  # whether the maze has solid cells
        self.detailed = pitch >= self.finest_pitch and not as_flood
        self.wall: float = _wall_thickness(pitch)
        self.margin = self.wall if blocks else self.wall / 2
        across, down = self.extent
        self.width = self._whole_pixels(across)
        self.height = self._whole_pixels(down)

    def _whole_pixels(self, length: float) -> int:
        """Return the pixels that a length of the maze needs, with its margins."""
        pixels = math.ceil(length + 2 * self.margin - 1e-6)
        return pixels if self.detailed else max(pixels, _THINNEST_FLOOD)

    @property
    def size(self) -> Extent:
        return Extent(self.width, self.height)

    @property
    def extent(self) -> tuple[float, float]:
        """This is the width and the height between the middles of the outer walls."""
        raise NotImplementedError

    def centres(self, cells: Array) -> Array:
        """Return the centre of each cell."""
        raise NotImplementedError

    def is_like(self, other: "Geometry") -> bool:
        """Tell whether the other geometry has the same cells in the same places."""
        return (
            type(self) is type(other)
            and (self.pitch, self.blocks) == (other.pitch, other.blocks)
            and self.grid.size == other.grid.size
            and np.array_equal(self.grid.present, other.grid.present)
        )

    def _centre(self, cell: int) -> complex:
        """Return where the centre of one cell is drawn."""
        return complex(self.drawn_centres(np.array(cell)))

    def drawn_centres(self, cells: Array) -> Array:
        """Return where the cells' centres are drawn, in a flood too.

        A flood has no margin for its walls: the maze's extent is stretched over the whole box.
        """
        if self.detailed:
            return self.centres(cells)
        centres = self.centres(cells) - self.origin
        across, down = self.extent
        stretched_x = centres.real * self.width / across
        stretched_iy = 1j * centres.imag * self.height / down
        return np.asarray(stretched_x + stretched_iy)

    @property
    def origin(self) -> complex:
        """This is the top left corner of its extent."""
        return complex(self.margin, self.margin)

    def sides(self, cells: Array) -> tuple[Array, Array]:
        """Return where the sides start and where they end, each by [cell, side], clockwise.

        A side that a cell lacks is NaN.
        """
        starts = self.centres(cells)[:, None] + self._corners()
        ends = np.roll(starts, -1, axis=1)  # each side ends where the next one starts
        return starts, ends

    def locate(self, x: Array, y: Array) -> Array:
        """Return the cell at each point, or -1."""
        raise NotImplementedError

    def is_arc(self, starts: Array, ends: Array) -> Array:
        """Return whether each side is an arc: both ends equally far from the hub, and not a dot.

        The hub is the middle of a circular maze. Other mazes have none, and so no arcs.
        """
        if self.hub is None:
            return np.zeros(starts.shape, bool)
        start_radii = abs(starts - self.hub)
        end_radii = abs(ends - self.hub)
        has_one_radius = abs(start_radii - end_radii) < _RADIUS_TOLERANCE
        return np.asarray(has_one_radius & (starts != ends))

    def radii(self, starts: Array, ends: Array) -> Array:
        """Return the radius of each side that is an arc, negative if anticlockwise; and else 0."""
        hub = self.hub or 0
        to_start = starts - hub
        to_end = ends - hub
        cross_product = (to_end * np.conj(to_start)).imag  # it is positive for a clockwise turn
        signed_radii = abs(to_start) * np.sign(cross_product)
        return np.asarray(signed_radii * self.is_arc(starts, ends))  # False counts as 0

    def doors(self, cells: Array) -> Array:
        """Return the middle of each side, by [cell, side]."""
        starts, ends = self.sides(cells)
        middles = (starts + ends) / 2
        if self.hub is None:  # only a circular maze has a hub, with arcs round it
            return np.asarray(middles)
        # The middle of an arc lies farther out than the middle of the line between its ends.
        bulge = abs(starts - self.hub) / abs(middles - self.hub)
        on_arc: Array = self.hub + (middles - self.hub) * bulge
        return np.where(self.is_arc(starts, ends), on_arc, np.asarray(middles))

    def crisp(self, width: float) -> float:
        """Return the nearest width at which a line through cell centres fills whole pixels."""
        # The width must be odd if a centre lies in the middle of a pixel, and even if between two.
        parity = (self.pitch + 2 * self.margin) % 2
        nearest = 2 * round((width - parity) / 2) + parity
        thinnest = 2 - parity
        return max(nearest, thinnest)

    @cached_property
    def vertices(self) -> Array:
        """This numbers the point at which each side starts. Sides that meet share the number."""
        starts, _ = self.sides(np.arange(self.grid.count))
        return _point_ids(np.nan_to_num(starts, nan=-1))

    def _corners(self) -> Array:
        """Return a cell's corners as offsets from its centre, clockwise."""
        raise NotImplementedError

    def _index(self, column: Array, row: Array) -> Array:
        """Return the cell in each column and row, or -1 outside the grid."""
        is_inside = are_within(column, row, self.grid.columns, self.grid.rows)
        return np.where(is_inside, row * self.grid.columns + column, -1).astype(np.int32)


class SquareGeometry(Geometry):
    finest_pitch = 2
    label_reach = 0.25

    @property
    def extent(self) -> tuple[float, float]:
        return self.grid.columns * self.pitch, self.grid.rows * self.pitch

    def centres(self, cells: Array) -> Array:
        x, y = self.grid.coordinates(cells)
        in_cells = x + 1j * y + (0.5 + 0.5j)
        return np.asarray(in_cells * self.pitch + self.origin)

    def locate(self, x: Array, y: Array) -> Array:
        column = np.floor((x - self.margin) / self.pitch).astype(np.int32)
        row = np.floor((y - self.margin) / self.pitch).astype(np.int32)
        return self._index(column, row)

    def _corners(self) -> Array:
        return np.asarray(np.array([1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j]) * self.pitch / 2)


class HexGeometry(Geometry):
    """The hexagons stand on a point, and every odd row is shifted half a cell to the right.

    A hexagon is 4/3 of a row high, so its centre lies 2/3 of a row below its top.
    """

    @property
    def extent(self) -> tuple[float, float]:
        shift = 0.5 if self.grid.rows > 1 else 0
        across = (self.grid.columns + shift) * self.pitch
        down = (self.grid.rows + 1 / 3) * self._row_height
        return across, down

    def centres(self, cells: Array) -> Array:
        x, y = self.grid.coordinates(cells)
        shift = (y % 2) / 2
        across = (x + 0.5 + shift) * self.pitch
        down = (y + 2 / 3) * self._row_height
        return np.asarray(across + 1j * down + self.origin)

    def locate(self, x: Array, y: Array) -> Array:
        """Return the cell at each point, or -1 outside the grid."""
        # These count columns and rows from the centre of the first cell. The two small nudges give
        # a pixel on a border to the same side in every cell.
        across = (x - self.margin + 0.013) / self.pitch - 0.5
        down = (y - self.margin + 0.007) / self._row_height - 2 / 3
        # The cell is in the row above the point or the one below: the one whose centre is nearer.
        upper_row = np.floor(down)
        upper_column, to_upper = self._nearest_in_row(across, down, upper_row)
        lower_column, to_lower = self._nearest_in_row(across, down, upper_row + 1)
        is_lower = to_lower < to_upper
        column = np.where(is_lower, lower_column, upper_column)
        row = upper_row + is_lower
        return self._index(column, row)

    @staticmethod
    def _nearest_in_row(across: Array, down: Array, row: Array) -> tuple[Array, Array]:
        """Return the column of the nearest centre in that row, and the square of its distance.

        `across` and `down` place the points, in columns and rows from the first cell's centre.
        """
        shift = (row % 2) / 2
        across = across - shift
        column = np.round(across)
        return column, (across - column) ** 2 + ((down - row) * HEX_ROW) ** 2

    @property
    def _row_height(self) -> float:
        """This is the height of a row. It is whole pixels, so every other row is drawn alike."""
        return round(self.pitch * HEX_ROW) if self.detailed else self.pitch * HEX_ROW

    def _corners(self) -> Array:
        across = np.array([1, 1, 0, -1, -1, 0])  # in halves of a cell
        down = np.array([-1, 1, 2, 1, -1, -2])  # in thirds of a row
        return np.asarray(across * self.pitch / 2 + 1j * down * self._row_height / 3)


class CircleGeometry(Geometry):
    """The cells lie in rings round a middle one. A cell's place counts clockwise from the top."""

    grid: CircleGrid

    def __init__(self, grid: CellGrid, pitch: float, blocks: bool, as_flood: bool = False) -> None:
        super().__init__(grid, pitch, blocks, as_flood)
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
        """Return where the sides start and where they end, each by [cell, side], clockwise.

        There is room for six sides. One that a cell lacks is NaN.
        """
        place, ring = self.grid.coordinates(cells[:, None])
        # By [cell, corner]: in cells clockwise round the ring, and in rings away from the middle.
        along, outwards = self._corner_steps(ring)
        turn = np.exp(2j * np.pi * (place + along) / self.grid.lengths[ring])
        # Each corner starts straight above the middle (-1j is up). Multiplying by `turn` takes it
        # clockwise from there: a quarter turn is 1j, and -1j * 1j is 1, which is to the right.
        corners = self._middle - 1j * self.pitch * (ring + outwards) * turn
        starts, ends = corners[:, :-1], corners[:, 1:]
        is_missing = starts == ends
        nowhere = complex(np.nan, np.nan)
        return np.where(is_missing, nowhere, starts), np.where(is_missing, nowhere, ends)

    def _corner_steps(self, ring: Array) -> tuple[Array, Array]:
        """Return where the corners lie in cells of these rings, as two arrays by [cell, corner].

        `along` runs clockwise across the cell, from 0 to 1. `outwards` runs from the inner edge,
        -0.5, to the outer edge, 0.5. Every cell lists seven corners, and ends where it began. A
        cell with fewer than six sides repeats corners. One with four has, as (along, outwards):
        (0, -0.5), (0, 0.5), (1, 0.5) twice, (1, -0.5), and (0, -0.5) twice.
        """
        cells_per_ring = self.grid.lengths
        next_ring = np.minimum(ring + 1, len(cells_per_ring) - 1)
        has_two_outer_sides = cells_per_ring[next_ring] > cells_per_ring[ring]
        along = np.where(has_two_outer_sides, [0, 0, 0.5, 1, 1, 0, 0], [0, 0, 1, 1, 1, 0, 0])
        outwards = [-0.5, 0.5, 0.5, 0.5, -0.5, -0.5, -0.5]
        is_middle_cell = ring == 0  # its corners are evenly spaced on its rim
        along = np.where(is_middle_cell, np.arange(7) / 6, along)
        return along, np.where(is_middle_cell, 0.5, outwards)

    def locate(self, x: Array, y: Array) -> Array:
        """Return the cell at each point, or -1 outside the outermost ring."""
        x = x - self._middle.real
        y = y - self._middle.imag
        # Ring 0 is the middle cell, whose radius is only half a pitch. That is why 0.5 is added.
        ring = (np.sqrt(x * x + y * y) / self.pitch + 0.5).astype(np.int32)
        is_inside = ring < self.grid.rows
        ring = np.minimum(ring, self.grid.rows - 1)
        cells_in_ring = self.grid.lengths[ring]
        share_of_turn = np.arctan2(x, -y) / (2 * np.pi)  # clockwise from the top, -0.5 to 0.5
        # The left half has negative places, which % wraps round: -1 in a ring of 6 becomes 5.
        place = np.floor(share_of_turn * cells_in_ring).astype(np.int32) % cells_in_ring
        return np.where(is_inside, self.grid.firsts[ring] + place, -1)


GEOMETRIES = {"square": SquareGeometry, "hex": HexGeometry, "circle": CircleGeometry}


def at_pitch(maze: GridMaze, pitch: float, as_flood: bool = False) -> Geometry:
    """Return the maze's geometry with so many pixels from one cell to the next."""
    kind = GEOMETRIES[maze.grid.shape]
    return kind(maze.grid, pitch, blocks=maze.solid is not None, as_flood=as_flood)
