"""The tables in which a search looks up the exits of a grid maze's cells.

An exit is a pair: the offset to add to a cell's number, and the cost of that move. In a square
maze of 10 columns, a cell that is open to the east and the south has `((1, 1.0), (10, 1.0))`.

A tuple for each of a million cells would take seconds to build. But many cells have equal exits,
and we say that they are of one kind. The exits of each kind are built once, and its cells share
them.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.space import Exits, ExitTable, Order, numbers

T = TypeVar("T")

_ANGLE_OF_LETTER = {"R": 0, "D": np.pi / 2, "L": np.pi, "U": -np.pi / 2}  # y points down
_MOST_DIRECTIONS = 8  # four sides and four diagonals
_CLOSED = 0  # the offset, and the move code, of a direction that has no move
_MOST_COST_COMBINATIONS = 10_000  # with more than this, few cells pay the same costs


def for_each_cell(of_kinds: Sequence[T], kinds: Array) -> list[T]:
    """Return `[of_kinds[kind] for kind in kinds]`, which numpy makes several times as fast."""
    choices = np.fromiter(of_kinds, dtype=object, count=len(of_kinds))
    table: list[T] = choices[kinds].tolist()
    return table


class SharedExits(NamedTuple):
    """The exits of all cells, stored once for each kind of cell."""

    of_kinds: Sequence[Exits]  # the exits of each kind
    kinds: Array  # the kind of each cell, as an index into `of_kinds`

    def table(self) -> list[Exits]:
        """Return a list with the exits of each cell."""
        return for_each_cell(self.of_kinds, self.kinds)

    def one_move_each(self) -> "SharedExits":
        """Return the same exits with every cost set to 1, even that of a diagonal."""
        of_kinds = [tuple((offset, 1.0) for offset, _ in exits) for exits in self.of_kinds]
        return SharedExits(of_kinds, self.kinds)


# Exits that cost their length


def shared_exits(offsets: Array, ranks: Array | None, lengths: Sequence[float]) -> SharedExits:
    """Return the exits of some cells, where each move costs its length.

    `offsets[cell, direction]` is the offset of a move, or 0 where that way is closed.
    `lengths[direction]` is its length. With `ranks`, which has the shape of `offsets`, each
    cell's exits are sorted from the lowest rank to the highest.
    """
    codes = _move_codes(offsets)
    if ranks is not None:
        by_rank = ranks.argsort(axis=1, kind="stable")
        # This puts each row of codes in the order that the same row of `by_rank` gives.
        codes = np.take_along_axis(codes, by_rank, axis=1)
    # Cells with equal rows are of one kind. A row not seen before gets the next free number.
    kind_of_row: dict[bytes, int] = {}
    kinds = [kind_of_row.setdefault(row, len(kind_of_row)) for row in _rows_as_bytes(codes)]
    of_kinds = _decoded_exits(list(kind_of_row), lengths)
    return SharedExits(of_kinds, np.array(kinds, np.int32))


def _move_codes(offsets: Array) -> Array:
    """Pack each move's offset and direction into one number, so that they are sorted together.

    Both arrays are by cell and direction. A closed direction keeps the code 0.
    The offsets [1, 0, -1] give the codes [8, 0, -6]: eight times the offset, plus the direction.
    """
    directions = np.arange(offsets.shape[1], dtype=np.int32)
    is_open = offsets != _CLOSED
    return np.where(is_open, offsets * _MOST_DIRECTIONS + directions, _CLOSED)


def _decoded_exits(rows: list[bytes], lengths: Sequence[float]) -> list[Exits]:
    """Unpack each row of move codes into exits, which are pairs of an offset and a length."""
    exits_of_rows: list[Exits] = []
    for row in rows:
        exits = []
        for code in array("i", row):  # reads the bytes as 32-bit integers
            if code != _CLOSED:
                offset = code // _MOST_DIRECTIONS
                direction = code % _MOST_DIRECTIONS
                exits.append((offset, lengths[direction]))
        exits_of_rows.append(tuple(exits))
    return exits_of_rows


def _rows_as_bytes(matrix: Array) -> list[bytes]:
    """Return each row of whole numbers as bytes, which are quick to make and to compare."""
    integers = np.ascontiguousarray(matrix, np.int32)
    bytes_in_a_row = integers.itemsize * integers.shape[1]
    # To numpy, the type "V16" is 16 raw bytes. Viewed so, a whole row is a single item.
    rows: list[bytes] = integers.view(f"V{bytes_in_a_row}").ravel().tolist()
    return rows


# Exits on ground that has costs


class PricedExits:
    """A table that works out the costs of a cell's exits each time that they are looked up.

    A move costs its length times `ground[cell]`, for the cell that it enters.
    """

    def __init__(self, lengths: ExitTable, ground: Array, in_reverse: bool = False) -> None:
        self._lengths = lengths
        self._ground = numbers(ground)
        self._in_reverse = in_reverse

    def __getitem__(self, cell: int) -> Exits:
        """Return the offset and the cost of each of the cell's exits."""
        ground = self._ground
        exits = self._lengths[cell]
        if self._in_reverse:  # each exit stands for a move into this cell
            return [(offset, length * ground[cell]) for offset, length in exits]
        return [(offset, length * ground[cell + offset]) for offset, length in exits]


def priced_exits(shared: SharedExits, ground: Array, targets: Array) -> ExitTable:
    """Return exits that cost their length times the ground of the cell that they enter.

    `targets[cell, direction]` is the cell that a move enters, or -1 where that way is closed.
    """
    priced = PricedExits(shared.table(), ground)
    return _priced_in_advance(priced, shared.kinds, ground, paid_cells=targets)


def priced_exits_in_reverse(shared: SharedExits, ground: Array) -> ExitTable:
    """Return the exits for a search that runs backwards, where each cell pays its own ground."""
    priced = PricedExits(shared.table(), ground, in_reverse=True)
    own_cells = np.arange(len(ground)).reshape(-1, 1)
    return _priced_in_advance(priced, shared.kinds, ground, paid_cells=own_cells)


def _priced_in_advance(
    priced: PricedExits, kinds: Array, ground: Array, paid_cells: Array
) -> ExitTable:
    """Return `priced` as a list, which is faster to read, if enough cells can share their exits.

    Otherwise return `priced` itself. `ground[cell]` is the cost of entering a cell.
    `paid_cells[cell]` lists the cells whose ground that cell's exits pay for.
    """
    distinct_costs = np.unique(ground)
    cost_combinations = len(distinct_costs) ** paid_cells.shape[1]
    if cost_combinations > _MOST_COST_COMBINATIONS:
        return priced
    cost_indices = distinct_costs.searchsorted(ground)  # ground [5, 1, 5, 3] gives [2, 0, 2, 1]
    # A cell's key is its kind, followed by one digit, the cost index, for each cost that it pays.
    # So cells with equal keys have equal exits, and one example of each key is enough to price.
    keys = kinds.astype(np.int64)
    for paid in paid_cells.T:
        keys = keys * len(distinct_costs) + cost_indices[paid]
    # The keys [7, 4, 7] give the example cells [1, 0] and the priced kinds [1, 0, 1].
    _, example_cells, priced_kinds = np.unique(keys, return_index=True, return_inverse=True)
    exits_of_kinds = [priced[cell] for cell in example_cells.tolist()]
    return for_each_cell(exits_of_kinds, priced_kinds)


# The order of exits


def ranks_of(headings: Array, order: Order) -> Array:
    """Return a rank for each heading, x + iy. The exit with the lowest rank is examined first.

    The preference is a string such as "RDLU", for right, down, left and up. A heading's rank is
    the index of the nearest letter, plus the angle between the heading and that letter.
    With "RDLU", right has rank 0, down has rank 1, and the diagonal between them has pi / 4.
    """
    angles = np.angle(headings)
    smallest_turn = np.full(headings.shape, np.inf)
    nearest_letter = np.zeros(headings.shape)
    for index, letter in enumerate(order.preference):
        turn = _angles_between(angles, _ANGLE_OF_LETTER[letter])
        nearest_letter = np.where(turn < smallest_turn, index, nearest_letter)
        smallest_turn = np.minimum(turn, smallest_turn)
    ranks: Array = nearest_letter + smallest_turn
    return -ranks if order.for_stack else ranks  # a stack takes first what it adds last


def _angles_between(angles: Array, other: float) -> Array:
    """Return how far each angle is from `other`, the shorter way round: from 0 to pi."""
    one_way = abs(angles - other)
    shorter_way: Array = np.pi - abs(np.pi - one_way)  # in degrees, 90 stays and 270 becomes 90
    return shorter_way.round(6)  # so that equal turns tie exactly
