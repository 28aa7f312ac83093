"""Grids: which cells there are, where they lie, and which touch."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Point

HEX_ROW = 3**0.5 / 2


class CellGrid:
    """Cells numbered in reading order. Sides are numbered clockwise."""

    shape: ClassVar[str]
    is_square: ClassVar[bool] = False
    has_columns: ClassVar[bool] = True

    def __init__(self, columns: int, rows: int, present: Array | None = None) -> None:
        self.size = self.columns, self.rows = columns, rows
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
            beyond[~(self.present[beyond] & self.present[:, None])] = -1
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
        """The first cell of each row, and then the number of cells."""
        return np.arange(self.rows + 1) * self.columns

    def points(self, cells: Array | Sequence[int]) -> list[Point]:
        x, y = self.coordinates(np.asarray(cells, int))
        return list(zip(x.tolist(), y.tolist(), strict=True))

    def cell(self, x: int, y: int) -> int | None:
        inside = 0 <= x < self.columns and 0 <= y < self.rows
        return y * self.columns + x if inside else None

    def side_towards(self, cells: Array, others: Array) -> Array:
        return np.asarray((self.neighbours[cells] == others[:, None]).argmax(axis=1))

    def pairs(self) -> tuple[Array, Array, Array]:
        """Every inner wall once: its lower cell, its higher cell, and the lower cell's side."""
        cells, sides = np.nonzero(self.neighbours > np.arange(self.count)[:, None])
        return cells, self.neighbours[cells, sides], sides

    def corners(self) -> tuple[int, int]:
        """The default start and goal."""
        return 0, self.count - 1

    def inner_ends(self) -> tuple[int, int]:
        """On the longer middle line, a ninth of the way in from each end."""
        if self.rows > self.columns:
            first = self.rows // 9 * self.columns + self.columns // 2
            return first, first + (self.rows - 1 - self.rows // 9 * 2) * self.columns
        first = self.rows // 2 * self.columns + self.columns // 9
        return first, first + self.columns - 1 - self.columns // 9 * 2

    def fewest_moves(self, cell: int) -> Array:
        """From every cell to `cell` if there were no walls; never too many."""
        raise NotImplementedError

    @property
    def span(self) -> int:
        """The cells along its longer side."""
        return max(self.size)

    @property
    def extent(self) -> complex:
        """Its width + i height, in moves."""
        return complex(np.ptp(self.centres.real) + 1, np.ptp(self.centres.imag) + 1)

    def trimmed_to(self, aspect: float) -> "CellGrid":
        """Without the columns or rows that a picture of this aspect would leave empty."""
        wider = aspect * self.extent.imag / self.extent.real
        columns, rows = self.columns * min(1, wider), self.rows / max(1, wider)
        return type(self)(max(1, round(columns)), max(1, round(rows)))

    def under_picture(self, size: complex) -> tuple[Array, complex]:
        """Each cell's place in a picture that is laid over the grid, and that picture's extent."""
        return self.centres + (0.5 + 0.5j), self.extent

    def _count(self) -> int:
        return self.columns * self.rows

    def _neighbours(self) -> Array:
        raise NotImplementedError

    def _shifted(self, shifts: list[tuple[int, int]]) -> Array:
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
        across, down = abs(np.arange(self.columns) - x), abs(np.arange(self.rows) - y)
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
        across, down = abs(self.centres.real - self.centres[cell].real), abs(y - y[cell])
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
        lengths = [1]
        for ring in range(1, (min(columns, rows) + 1) // 2):
            split = 2 * np.pi * ring / lengths[-1] > self._WIDEST_CELL
            lengths.append(6 if ring == 1 else lengths[-1] * (2 if split else 1))
        self.lengths = np.array(lengths)
        self.firsts = np.cumsum([0, *lengths])
        super().__init__(columns, rows, present)
        self.columns, self.rows = lengths[-1], len(lengths)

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
        first, length = int(self.firsts[ring]), int(self.lengths[ring])
        return first + length * 3 // 4, first + length // 4

    def fewest_moves(self, cell: int) -> Array:
        _, ring = self.coordinates(np.arange(self.count))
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
            first, length = self.firsts[ring], self.lengths[ring]
            place, children = np.arange(length), length // self.lengths[ring - 1]
            cells, inner = first + place, self.firsts[ring - 1] + place // children
            beyond[cells, self.BEFORE] = first + (place - 1) % length
            beyond[cells, self.AFTER] = first + (place + 1) % length
            beyond[cells, self.INNER] = inner
            beyond[inner, place % children + (self.OUTER if ring > 1 else 0)] = cells
        return beyond


GRIDS: dict[str, type[CellGrid]] = {grid.shape: grid for grid in (SquareGrid, HexGrid, CircleGrid)}


def planned_grid(spec: MazeSpec) -> CellGrid | None:
    """The grid of a maze that is still to be made, where its description tells it."""
    return GRIDS[spec.shape or "square"](*spec.size) if spec.size and not spec.mask else None
