"""Grids: which cells there are, where they lie, and which touch."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.spec import defaults
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Point

HEX_ROW = 3**0.5 / 2


class CellGrid:
    """Cells numbered in reading order. Sides are numbered clockwise."""

    shape: ClassVar[str]
    is_square: ClassVar[bool] = False
    has_columns: ClassVar[bool] = True

    def __init__(self, columns: int, rows: int, present: Array | None = None) -> None:
        self.size = columns, rows
        self.columns = columns
        self.rows = rows
        self.present: Array = np.ones(self._count(), bool) if present is None else present
        self.count = len(self.present)

    @classmethod
    def check_diagonals(cls) -> None:
        if not cls.is_square:
            raise InputError(f"a {cls.shape} grid has no diagonals; leave it out", "diagonal")

    @cached_property
    def neighbours(self) -> Array:
        """For each cell and side, the cell beyond it, or -1."""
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
        """Each cell's centre as x + iy, in units of one move."""
        x, y = self.coordinates(np.arange(self.count))
        return np.asarray(x + 1j * y)

    @property
    def patterns(self) -> Array:
        """Each cell's pattern, from 0 up. Cells of one have neighbours at the same offsets."""
        return np.zeros(self.count, np.int32)

    def coordinates(self, cells: Array) -> tuple[Array, Array]:
        return cells % self.columns, cells // self.columns

    def row_starts(self) -> Array:
        """Return the first cell of each row, and then the number of cells."""
        return np.arange(self.rows + 1) * self.columns

    def points(self, cells: Array | Sequence[int]) -> list[Point]:
        x, y = self.coordinates(np.asarray(cells, int))
        return list(zip(x.tolist(), y.tolist(), strict=True))

    def cell(self, x: int, y: int) -> int | None:
        inside = 0 <= x < self.columns and 0 <= y < self.rows
        return y * self.columns + x if inside else None

    def side_towards(self, cells: Array, others: Array) -> Array:
        """Return the side of each cell beyond which the other lies."""
        return np.asarray((self.neighbours[cells] == others[:, None]).argmax(axis=1))

    def pairs(self) -> tuple[Array, Array, Array]:
        """Return every inner wall once: its lower cell, its higher cell, and the lower's side."""
        cells, sides = np.nonzero(self.neighbours > np.arange(self.count)[:, None])
        return cells, self.neighbours[cells, sides], sides

    def corners(self) -> tuple[int, int]:
        """Return the default start and goal."""
        return 0, self.count - 1

    def inner_ends(self) -> tuple[int, int]:
        """Return two cells on the longer middle line, a ninth of the way in from each end."""
        if self.rows > self.columns:
            x, inset = self.columns // 2, self.rows // 9
            return inset * self.columns + x, (self.rows - 1 - inset) * self.columns + x
        row_start, inset = self.rows // 2 * self.columns, self.columns // 9
        return row_start + inset, row_start + self.columns - 1 - inset

    def fewest_moves(self, cell: int) -> Array:
        """Return the moves from every cell to `cell` if there were no walls; never too many."""
        raise NotImplementedError

    @property
    def span(self) -> int:
        """The number of cells along its longer side."""
        return max(self.size)

    @property
    def extent(self) -> complex:
        """Its width + i height, in moves."""
        return complex(np.ptp(self.centres.real) + 1, np.ptp(self.centres.imag) + 1)

    def trimmed_to(self, aspect: float) -> "CellGrid":
        """Drop the columns or rows that a picture of this aspect would leave empty."""
        wider = aspect * self.extent.imag / self.extent.real
        columns = self.columns * min(1, wider)
        rows = self.rows / max(1, wider)
        return type(self)(max(1, round(columns)), max(1, round(rows)))

    def under_picture(self, size: complex) -> tuple[Array, complex]:
        """Return each cell's place in a picture that is laid over the grid, and its extent."""
        return self.centres + (0.5 + 0.5j), self.extent

    def _count(self) -> int:
        return self.columns * self.rows

    def _neighbours(self) -> Array:
        raise NotImplementedError

    def _shifted(self, shifts: list[tuple[int, int]]) -> Array:
        """Return, for each cell and shift, the cell so far across and down from it, or -1."""
        index = np.arange(self.count, dtype=np.int32).reshape(self.rows, self.columns)
        padded = np.pad(index, 1, constant_values=-1)
        views = [padded[1 + dy :, 1 + dx :][: self.rows, : self.columns] for dx, dy in shifts]
        return np.stack(views, axis=-1).reshape(self.count, -1)


class SquareGrid(CellGrid):
    shape = "square"
    is_square = True
    EAST, SOUTH, WEST, NORTH = range(4)

    def fewest_moves(self, cell: int) -> Array:
        y, x = divmod(cell, self.columns)
        across = abs(np.arange(self.columns) - x)
        down = abs(np.arange(self.rows) - y)
        return np.add.outer(down, across).ravel()

    def _neighbours(self) -> Array:
        return self._shifted([(1, 0), (0, 1), (-1, 0), (0, -1)])


class HexGrid(CellGrid):
    """Pointy-topped cells; odd rows lie half a cell to the right."""

    shape = "hex"

    @cached_property
    def centres(self) -> Array:
        x, y = self.coordinates(np.arange(self.count))
        return np.asarray(x + y % 2 / 2 + 1j * HEX_ROW * y)

    @property
    def patterns(self) -> Array:
        return np.arange(self.count) // self.columns % 2

    def fewest_moves(self, cell: int) -> Array:
        y = np.arange(self.count) // self.columns
        across = abs(self.centres.real - self.centres[cell].real)
        down = abs(y - y[cell])
        # Each move to another row also goes half a cell across.
        return np.asarray(np.maximum(down, across + down / 2))

    def _neighbours(self) -> Array:
        even = self._shifted([(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)])
        odd = self._shifted([(1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)])
        return np.where(self.patterns[:, None], odd, even)


class CircleGrid(CellGrid):
    """Rings round one cell. A cell's y is its ring, and its x counts clockwise from the top.

    The smaller side of the size is the diameter. The middle cell has six outer sides; the others
    have the sides below, the second outer one only where the next ring has twice the cells.
    """

    shape = "circle"
    has_columns = False
    BEFORE, OUTER, SECOND_OUTER, AFTER, INNER = range(5)
    _WIDEST_CELL = 1.6

    def __init__(self, columns: int, rows: int, present: Array | None = None) -> None:
        lengths = self._ring_lengths((min(columns, rows) + 1) // 2)
        self.lengths = np.array(lengths)
        self.firsts = np.cumsum([0, *lengths])
        super().__init__(columns, rows, present)
        self.columns = lengths[-1]
        self.rows = len(lengths)

    def _ring_lengths(self, rings: int) -> list[int]:
        """Return the number of cells in each ring. It doubles where cells would get too wide."""
        lengths = [1, 6]
        for ring in range(2, rings):
            cell_width = 2 * np.pi * ring / lengths[-1]
            lengths.append(2 * lengths[-1] if cell_width > self._WIDEST_CELL else lengths[-1])
        return lengths[:rings]

    @cached_property
    def centres(self) -> Array:
        place, ring = self.coordinates(np.arange(self.count))
        # Rounded, so that platforms whose sines differ in the last bit break ties alike.
        turn = np.exp(2j * np.pi * (place + 0.5) / self.lengths[ring])
        return np.asarray(-1j * ring * turn).round(9)

    @property
    def patterns(self) -> Array:
        return np.arange(self.count)

    def coordinates(self, cells: Array) -> tuple[Array, Array]:
        ring = np.searchsorted(self.firsts, cells, side="right") - 1
        return cells - self.firsts[ring], ring

    def cell(self, x: int, y: int) -> int | None:
        inside = 0 <= y < self.rows and 0 <= x < self.lengths[y]
        return int(self.firsts[y]) + x if inside else None

    def row_starts(self) -> Array:
        return self.firsts

    def corners(self) -> tuple[int, int]:
        return int(self.firsts[-2]), 0

    def inner_ends(self) -> tuple[int, int]:
        ring = self.rows - 1 - self.rows * 2 // 9
        first = int(self.firsts[ring])
        length = int(self.lengths[ring])
        return first + length * 3 // 4, first + length // 4

    def fewest_moves(self, cell: int) -> Array:
        _, ring = self.coordinates(np.arange(self.count))
        # A move changes the ring by one at most, and covers the width of a cell at most.
        line = abs(self.centres - self.centres[cell]) / self._WIDEST_CELL
        return np.asarray(np.maximum(abs(ring - ring[cell]), np.ceil(line - 1e-6)))

    @property
    def span(self) -> int:
        return min(self.size)

    def trimmed_to(self, aspect: float) -> CellGrid:
        return self

    def under_picture(self, size: complex) -> tuple[Array, complex]:
        extent = self.extent.real * size / abs(size)  # the picture's diagonal is the diameter
        return self.centres + extent / 2, extent

    def _count(self) -> int:
        return int(self.firsts[-1])

    def _neighbours(self) -> Array:
        beyond = np.full((self.count, 6), -1, np.int32)
        for ring in range(1, self.rows):
            first = self.firsts[ring]
            length = self.lengths[ring]
            place = np.arange(length)
            cells = first + place
            children = length // self.lengths[ring - 1]  # of each cell in the ring within
            inner = self.firsts[ring - 1] + place // children
            beyond[cells, self.BEFORE] = first + (place - 1) % length
            beyond[cells, self.AFTER] = first + (place + 1) % length
            beyond[cells, self.INNER] = inner
            first_outer_side = self.OUTER if ring > 1 else 0
            beyond[inner, first_outer_side + place % children] = cells
        return beyond


GRIDS: dict[str, type[CellGrid]] = {grid.shape: grid for grid in (SquareGrid, HexGrid, CircleGrid)}


def planned_grid(spec: MazeSpec) -> CellGrid | None:
    """Return the grid of a maze that is still to be made, if its description tells it."""
    if not spec.size or spec.mask:
        return None
    return GRIDS[spec.shape or defaults.SHAPE](*spec.size)
