"""Grids: which cells there are, where they lie, and which touch.

A position or a size is a complex number, x + iy, in which y points down.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.spec import defaults
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Corners, Point

HEX_ROW = 3**0.5 / 2  # the distance between two rows of hexagons, in moves
_INSET_PARTS = 9  # inner ends lie a ninth of the way in from the edge


class CellGrid:
    """A grid numbers its cells in reading order, and the sides of each cell clockwise."""

    shape: ClassVar[str]
    is_square: ClassVar[bool] = False
    has_columns: ClassVar[bool] = True

    def __init__(self, columns: int, rows: int, present: Array | None = None) -> None:
        self.size = columns, rows
        self.columns = columns
        self.rows = rows
        if present is None:
            present = np.ones(self._count(), bool)
        self.present: Array = present  # False for the cells that a mask leaves out
        self.count = len(self.present)

    @classmethod
    def check_diagonals(cls) -> None:
        if not cls.is_square:
            raise InputError(f"a {cls.shape} grid has no diagonals; leave it out", "diagonal")

    @cached_property
    def neighbours(self) -> Array:
        """`neighbours[cell, side]` is the cell beyond that side, or -1 if there is none."""
        beyond = self._neighbours()
        if not self.present.all():
            are_both_there = self.present[beyond] & self.present[:, None]
            beyond[~are_both_there] = -1
        return beyond

    @property
    def sides(self) -> int:
        return int(self.neighbours.shape[1])

    @cached_property
    def centres(self) -> Array:
        """The centre of each cell is x + iy, in units of one move."""
        x, y = self.coordinates(np.arange(self.count))
        return np.asarray(x + 1j * y)

    @property
    def patterns(self) -> Array:
        """Each cell has a pattern number. Cells that share it have neighbours at equal offsets."""
        return np.zeros(self.count, np.int32)

    def cells_between(self, corners: Corners) -> Array:
        """Return the cells whose column and row lie within the corners, and refuse to find none."""
        if not all(isinstance(number, int) and number >= 0 for number in corners):
            raise InputError("write two corners like 0,0,9,5 (column and row, from 0)", "view")
        left, top, right, bottom = corners
        x, y = self.coordinates(np.arange(self.count))
        cells = np.flatnonzero((x >= left) & (x <= right) & (y >= top) & (y <= bottom))
        if len(cells) > 0 and not self.present[cells].any():
            raise InputError("the mask leaves no cell there; choose other corners", "view")
        if len(cells) == 0:
            raise InputError(
                f"no cell lies there; columns run from 0 to {x.max()}, and rows to {y.max()}",
                "view",
            )
        return cells

    def coordinates(self, cells: Array) -> tuple[Array, Array]:
        """Return the column and the row of each cell."""
        return cells % self.columns, cells // self.columns

    def row_starts(self) -> Array:
        """Return the first cell of each row, and then the number of cells."""
        return np.arange(self.rows + 1) * self.columns

    def points(self, cells: Array | Sequence[int]) -> list[Point]:
        x, y = self.coordinates(np.asarray(cells, int))
        return list(zip(x.tolist(), y.tolist(), strict=True))

    def cell(self, x: int, y: int) -> int | None:
        """Return the number of the cell in column x and row y, or None if that is off the grid."""
        inside = 0 <= x < self.columns and 0 <= y < self.rows
        return y * self.columns + x if inside else None

    def side_towards(self, cells: Array, others: Array) -> Array:
        """Return, for each i, the side of `cells[i]` that faces `others[i]`."""
        faces_other = self.neighbours[cells] == others[:, None]
        return np.asarray(faces_other.argmax(axis=1))  # the first True in each row

    def pairs(self) -> tuple[Array, Array, Array]:
        """Return each pair of neighbours once, in three arrays.

        They hold the cell with the lower number, the other cell, and the side of the first cell
        that faces the other.
        """
        own_numbers = np.arange(self.count)[:, None]
        cells, sides = np.nonzero(self.neighbours > own_numbers)
        return cells, self.neighbours[cells, sides], sides

    def corners(self) -> tuple[int, int]:
        """Return the default start and goal."""
        return 0, self.count - 1

    def inner_ends(self) -> tuple[int, int]:
        """Return two cells on the longer middle line, a ninth of the way in from each end."""
        if self.rows > self.columns:
            middle_column = self.columns // 2
            top_row = self.rows // _INSET_PARTS
            bottom_row = self.rows - 1 - top_row
            return top_row * self.columns + middle_column, bottom_row * self.columns + middle_column
        middle_row = self.rows // 2
        left_column = self.columns // _INSET_PARTS
        right_column = self.columns - 1 - left_column
        return middle_row * self.columns + left_column, middle_row * self.columns + right_column

    def fewest_moves(self, cell: int) -> Array:
        """Return a lower bound on the moves from each cell to `cell`, ignoring all walls."""
        raise NotImplementedError

    @property
    def span(self) -> int:
        """The span is the number of cells along the grid's longer side."""
        return max(self.size)

    @property
    def extent(self) -> complex:
        """The extent is the grid's width + i * its height, in units of one move."""
        width = np.ptp(self.centres.real) + 1  # ptp is the largest value less the smallest
        height = np.ptp(self.centres.imag) + 1
        return complex(width, height)

    def trimmed_to(self, aspect: float) -> "CellGrid":
        """Return a grid with fewer columns or rows, so that its width / height is near `aspect`."""
        width_factor = aspect * self.extent.imag / self.extent.real
        if width_factor < 1:  # the grid is too wide
            columns = max(1, round(self.columns * width_factor))
            return type(self)(columns, self.rows)
        rows = max(1, round(self.rows / width_factor))
        return type(self)(self.columns, rows)

    def under_picture(self, size: complex) -> tuple[Array, complex]:
        """Lay a picture of `size` over the grid, and return the cells' centres and its extent.

        Both are in units of one move. The centres count from the picture's top left corner.
        """
        half_a_cell = 0.5 + 0.5j
        return self.centres + half_a_cell, self.extent

    def _count(self) -> int:
        return self.columns * self.rows

    def _neighbours(self) -> Array:
        """Return the cell beyond each side of each cell, as if all cells were present."""
        raise NotImplementedError

    def _shifted(self, shifts: list[tuple[int, int]]) -> Array:
        """Return, for each cell and each (dx, dy), the cell at that shift, or -1 off the grid.

        The result is by cell and shift. No shift may be longer than one cell on either axis.
        """
        cells = np.arange(self.count, dtype=np.int32).reshape(self.rows, self.columns)
        bordered = np.pad(cells, 1, constant_values=-1)
        windows = []  # for each shift, the whole grid of cell numbers as seen from that far away
        for dx, dy in shifts:
            left, top = 1 + dx, 1 + dy
            windows.append(bordered[top : top + self.rows, left : left + self.columns])
        return np.stack(windows, axis=-1).reshape(self.count, len(shifts))


class SquareGrid(CellGrid):
    shape = "square"
    is_square = True
    EAST, SOUTH, WEST, NORTH = range(4)

    def fewest_moves(self, cell: int) -> Array:
        y, x = divmod(cell, self.columns)
        across = abs(np.arange(self.columns) - x)
        down = abs(np.arange(self.rows) - y)
        return np.add.outer(down, across).ravel()  # `outer` is down[y] + across[x], as [y, x]

    def _neighbours(self) -> Array:
        return self._shifted([(1, 0), (0, 1), (-1, 0), (0, -1)])


class HexGrid(CellGrid):
    """Hexagons stand with a point at the top. Odd rows lie half a cell to the right."""

    shape = "hex"

    @cached_property
    def centres(self) -> Array:
        x, y = self.coordinates(np.arange(self.count))
        indent = (y % 2) / 2
        return np.asarray(x + indent + 1j * HEX_ROW * y)

    @property
    def patterns(self) -> Array:
        """Even rows have pattern 0, and odd rows have pattern 1."""
        row = np.arange(self.count) // self.columns
        return row % 2

    def fewest_moves(self, cell: int) -> Array:
        y = np.arange(self.count) // self.columns
        across = abs(self.centres.real - self.centres[cell].real)
        down = abs(y - y[cell])
        # Each move to another row also goes half a cell across, so 2 rows down and 3 cells
        # across take 4 moves: the 2 down, which cover 1 cell across, and 2 more.
        return np.asarray(np.maximum(down, across + down / 2))

    def _neighbours(self) -> Array:
        """Return the cell beyond each side, by cell and side. Odd rows have shifts of their own."""
        # The sides are east, south-east, south-west, west, north-west and north-east.
        beyond_if_even = self._shifted([(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)])
        beyond_if_odd = self._shifted([(1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)])
        is_in_odd_row = self.patterns[:, None]
        return np.where(is_in_odd_row, beyond_if_odd, beyond_if_even)


class CircleGrid(CellGrid):
    """The cells lie in rings round one middle cell.

    A cell's y is its ring, and its x counts clockwise from the top. The smaller side of the size
    is the diameter. The middle cell has six sides, which all face ring 1. Other cells have these:

        BEFORE        faces the previous cell of its ring, anticlockwise
        OUTER         faces the next ring out
        SECOND_OUTER  faces the next ring out too, but only where that has twice as many cells
        AFTER         faces the next cell of its ring, clockwise
        INNER         faces the next ring in
    """

    shape = "circle"
    has_columns = False
    BEFORE, OUTER, SECOND_OUTER, AFTER, INNER = range(5)
    _MIDDLE_SIDES = 6
    _WIDEST_CELL = 1.6  # along its ring, where a ring is 1 thick

    def __init__(self, columns: int, rows: int, present: Array | None = None) -> None:
        diameter = min(columns, rows)
        lengths = self._ring_lengths(rings=(diameter + 1) // 2)
        self.lengths = np.array(lengths)  # the number of cells in each ring
        self.firsts = np.cumsum([0, *lengths])  # each ring's first cell, then the number of cells
        super().__init__(columns, rows, present)
        self.columns = lengths[-1]
        self.rows = len(lengths)

    def _ring_lengths(self, rings: int) -> list[int]:
        """Return the number of cells in each ring. It doubles where cells would get too wide."""
        lengths = [1, self._MIDDLE_SIDES]
        for ring in range(2, rings):
            cell_width = 2 * np.pi * ring / lengths[-1]
            lengths.append(2 * lengths[-1] if cell_width > self._WIDEST_CELL else lengths[-1])
        return lengths[:rings]

    @cached_property
    def centres(self) -> Array:
        place, ring = self.coordinates(np.arange(self.count))
        # Multiplying a point by exp(i * angle) turns it clockwise, since y points down.
        turn = np.exp(2j * np.pi * (place + 0.5) / self.lengths[ring])
        top_of_ring = -1j * ring
        # Rounded, so that platforms whose sines differ in the last bit break ties alike.
        return np.asarray(top_of_ring * turn).round(9)

    @property
    def patterns(self) -> Array:
        """Each cell has a pattern of its own, because the offsets change round a ring."""
        return np.arange(self.count)

    def coordinates(self, cells: Array) -> tuple[Array, Array]:
        """Return each cell's place in its ring, and its ring."""
        ring = np.searchsorted(self.firsts, cells, side="right") - 1
        return cells - self.firsts[ring], ring

    def cell(self, x: int, y: int) -> int | None:
        """Return the number of cell x in ring y, or None if there is no such cell."""
        inside = 0 <= y < self.rows and 0 <= x < self.lengths[y]
        return int(self.firsts[y]) + x if inside else None

    def row_starts(self) -> Array:
        return self.firsts

    def corners(self) -> tuple[int, int]:
        """Return the default start and goal: the first cell of the outer ring, and the middle."""
        outer_ring = self.rows - 1
        return int(self.firsts[outer_ring]), 0

    def inner_ends(self) -> tuple[int, int]:
        """Return a cell on the left and one on the right, a ninth of the way in from the rim."""
        diameter = 2 * self.rows
        ring = self.rows - 1 - diameter // _INSET_PARTS
        first_cell = int(self.firsts[ring])
        cells_in_ring = int(self.lengths[ring])
        left = first_cell + cells_in_ring * 3 // 4  # three quarters of a turn from the top
        right = first_cell + cells_in_ring // 4
        return left, right

    def fewest_moves(self, cell: int) -> Array:
        """Return a lower bound on the moves from each cell to `cell`, ignoring all walls."""
        _, ring = self.coordinates(np.arange(self.count))
        # A move changes the ring by one at most, and covers the width of a cell at most.
        rings_apart = abs(ring - ring[cell])
        widths_apart = abs(self.centres - self.centres[cell]) / self._WIDEST_CELL
        whole_widths = np.ceil(widths_apart - 1e-6)  # so that 2.0000001 counts as 2
        return np.asarray(np.maximum(rings_apart, whole_widths))

    @property
    def span(self) -> int:
        return min(self.size)

    def trimmed_to(self, aspect: float) -> CellGrid:
        """Return the grid itself, because a circle has no columns or rows to drop."""
        return self

    def under_picture(self, size: complex) -> tuple[Array, complex]:
        """Fit a picture of `size` inside the circle; return the cells' centres and its extent."""
        diameter = self.extent.real
        picture_diagonal = abs(size)
        extent = diameter * size / picture_diagonal
        return self.centres + extent / 2, extent

    def _count(self) -> int:
        return int(self.firsts[-1])

    def _neighbours(self) -> Array:
        """Return `beyond[cell, side]`: the cell beyond that side, or -1 if there is none."""
        beyond = np.full((self.count, self._MIDDLE_SIDES), -1, np.int32)
        for ring in range(1, self.rows):
            self._link_round_ring(beyond, ring)
            self._link_to_inner_ring(beyond, ring)
        return beyond

    def _link_round_ring(self, beyond: Array, ring: int) -> None:
        """Write into `beyond` the cells before and after each cell of the ring."""
        first = self.firsts[ring]
        length = self.lengths[ring]
        places = np.arange(length)
        cells = first + places
        beyond[cells, self.BEFORE] = first + (places - 1) % length
        beyond[cells, self.AFTER] = first + (places + 1) % length

    def _link_to_inner_ring(self, beyond: Array, ring: int) -> None:
        """Write into `beyond`, both ways, which cell of the next ring in each cell touches."""
        places = np.arange(self.lengths[ring])
        cells = self.firsts[ring] + places
        # An inner cell touches one or two cells of this ring, or six if it is the middle cell.
        cells_per_inner = self.lengths[ring] // self.lengths[ring - 1]
        inner_cells = self.firsts[ring - 1] + places // cells_per_inner
        beyond[cells, self.INNER] = inner_cells
        # Those cells lie beyond its outer sides, in order. The middle cell has no other sides.
        first_outer_side = 0 if ring == 1 else self.OUTER
        outer_sides = first_outer_side + places % cells_per_inner
        beyond[inner_cells, outer_sides] = cells


GRIDS: dict[str, type[CellGrid]] = {grid.shape: grid for grid in (SquareGrid, HexGrid, CircleGrid)}


def planned_grid(spec: MazeSpec) -> CellGrid | None:
    """Return the grid that the maze will have, or None if only making the maze can tell."""
    if not spec.size or spec.mask:
        return None
    return GRIDS[spec.shape or defaults.SHAPE](*spec.size)
