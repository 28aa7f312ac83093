"""The exit tables of a grid maze.

A tuple for each of a million cells would take seconds to build. But a grid has few kinds of cell,
so the exits of each kind are built once, and all cells of that kind share them.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.space import Exits, ExitTable, Order, numbers

T = TypeVar("T")

_COMPASS = {"R": 0, "D": np.pi / 2, "L": np.pi, "U": -np.pi / 2}
_DIRECTIONS = 8  # that a cell can have
_MOST_SURROUNDINGS = 10_000  # with more ways for costs to lie round a cell, few cells are alike


def for_each_cell(of_kinds: Sequence[T], kinds: Array) -> list[T]:
    """Return `[of_kinds[kind] for kind in kinds]`, which numpy makes several times as fast."""
    choices = np.fromiter(of_kinds, object, len(of_kinds))
    table: list[T] = choices[kinds].tolist()
    return table


class SharedExits(NamedTuple):
    of_kinds: Sequence[Exits]
    kinds: Array  # per cell, its index in `of_kinds`

    def table(self) -> list[Exits]:
        return for_each_cell(self.of_kinds, self.kinds)

    def one_move_each(self) -> "SharedExits":
        """Return the same exits for a search that counts a diagonal as one move like any other."""
        of_kinds = [tuple((offset, 1.0) for offset, _ in exits) for exits in self.of_kinds]
        return SharedExits(of_kinds, self.kinds)


class PricedExits:
    """The exits of a cell, priced when they are asked for."""

    def __init__(self, lengths: ExitTable, ground: Array, in_reverse: bool = False) -> None:
        self._lengths = lengths
        self._ground = numbers(ground)
        # A move pays for the cell that it enters. In reverse, that is the cell whose exit it is.
        self._reach = 0 if in_reverse else 1

    def __getitem__(self, cell: int) -> Exits:
        ground, reach = self._ground, self._reach
        return [
            (offset, length * ground[cell + reach * offset])
            for offset, length in self._lengths[cell]
        ]


def shared_exits(offsets: Array, ranks: Array | None, lengths: Sequence[float]) -> SharedExits:
    """Return exits that cost their length. `offsets` has a row for each cell.

    A row holds the offset of the move in each direction, or 0 where that way is closed. The exits
    are sorted by `ranks`, if there are any.
    """
    directions = np.arange(len(lengths), dtype=np.int32)
    # One number holds a move's offset and its direction, so that the two are sorted together.
    moves = np.where(offsets != 0, offsets * _DIRECTIONS + directions, 0)
    if ranks is not None:
        moves = np.take_along_axis(moves, ranks.argsort(axis=1, kind="stable"), axis=1)
    kind_of_row: dict[bytes, int] = {}
    kinds = [kind_of_row.setdefault(row, len(kind_of_row)) for row in _rows_as_bytes(moves)]
    of_kinds = [
        tuple(
            (move // _DIRECTIONS, lengths[move % _DIRECTIONS]) for move in array("i", row) if move
        )
        for row in kind_of_row
    ]
    return SharedExits(of_kinds, np.array(kinds, np.int32))


def _rows_as_bytes(matrix: Array) -> list[bytes]:
    """Return each row of whole numbers as bytes, which are quick to make and to compare."""
    row_type = f"V{4 * matrix.shape[1]}"
    rows: list[bytes] = np.ascontiguousarray(matrix, np.int32).view(row_type).ravel().tolist()
    return rows


def priced_exits(shared: SharedExits, ground: Array, targets: Array | None) -> ExitTable:
    """Return exits that cost their length times the ground of the cell that they enter.

    `targets` has a row for each cell: the cells that its moves enter, and -1 for a closed way.
    Without them, the exits are those in reverse.
    """
    priced = PricedExits(shared.table(), ground, in_reverse=targets is None)
    if targets is None:
        targets = np.arange(len(ground))[:, None]
    costs = np.unique(ground)
    if len(costs) ** targets.shape[1] > _MOST_SURROUNDINGS:
        return priced
    # Cells are alike if their kind and the costs that they pay are. One number says all of that,
    # with a digit for each cost.
    digits = costs.searchsorted(ground)
    keys = shared.kinds.astype(np.int64)
    for entered in targets.T:
        keys = keys * len(costs) + digits[entered]
    _, examples, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return SharedExits([priced[cell] for cell in examples.tolist()], kinds).table()


def ranks_of(headings: Array, order: Order) -> Array:
    """Rank each heading by its nearest compass point, and then by how near it is to that."""
    angles = np.angle(headings)
    nearest = np.full(headings.shape, np.inf)
    place = np.zeros(headings.shape)
    for index, letter in enumerate(order.preference):
        apart = abs(angles - _COMPASS[letter])
        turn = (np.pi - abs(np.pi - apart)).round(6)  # the shorter way round
        place = np.where(turn < nearest, index, place)
        nearest = np.minimum(turn, nearest)
    ranks: Array = place + nearest
    return -ranks if order.for_stack else ranks
