"""Generators that join sets of cells until one is left."""

from collections import defaultdict

from mazerender.maze.terrain import random_order
from mazerender.trace.carving import DONE, GROUP, GROUPS, Carver

_JOIN_CHANCE = 0.5  # that Eller's algorithm joins two neighbours in a row
_DOWN_CHANCE = 0.3  # that it opens a cell downwards although the cell's set goes down elsewhere
_COLOUR_SKIP = 7  # a colour is skipped after so many cells, so that colours do not form stripes


class _Sets:
    """Sets of cells, each in a colour of its own. The smaller of two takes the other's."""

    def __init__(self, carver: Carver) -> None:
        self._carver = carver
        self.set_of = list(range(carver.grid.count))  # a set is named after one of its cells
        # By set, the cells that a join must rename and repaint. A lone cell needs no entry.
        self.members: dict[int, list[int]] = {}

    def join(self, cell: int, other: int) -> None:
        """Open the wall between two cells, and make their sets one."""
        kept_set = self.set_of[cell]
        # A set that is not in `members` has only its one cell.
        larger = self.members.pop(kept_set, [cell])
        smaller = self.members.pop(self.set_of[other], [other])
        if len(larger) < len(smaller):
            kept_set = self.set_of[other]
            larger, smaller = smaller, larger
        self._carver.open(cell, other)
        # A cell on its own may have no colour yet, so when two such cells join, both are painted.
        recoloured = smaller if len(larger) > 1 else (cell, other)
        for moved in recoloured:
            self._put(moved, kept_set)
        larger += smaller
        self.members[kept_set] = larger

    def carry(self, cell: int, below: int) -> None:
        """Open the wall from a finished cell to the one below, and put that into the same set."""
        self._carver.open(cell, below)
        self._put(below, self.set_of[cell])
        self.members.setdefault(self.set_of[cell], []).append(below)

    def _put(self, cell: int, set_name: int) -> None:
        """Put a cell into a set, and paint it in that set's colour."""
        self.set_of[cell] = set_name
        colour = (set_name + set_name // _COLOUR_SKIP) % GROUPS
        self._carver.paint(cell, GROUP + colour)


def kruskal(carver: Carver) -> None:
    """Take the walls in random order, and open each that parts two sets."""
    sets = _Sets(carver)
    cells, others, _ = carver.grid.pairs()  # the two cells beside each wall
    order = random_order(carver.random, len(cells))
    walls_skipped = 0  # since the last that was opened; each counts as a step
    # Reading an array through `.data` gives plain integers, without making a list of them.
    for cell, other in zip(cells[order].data, others[order].data, strict=True):
        if sets.set_of[cell] == sets.set_of[other]:
            walls_skipped += 1
        else:
            if walls_skipped:
                carver.pass_over(walls_skipped)
                walls_skipped = 0
            carver.step(cell)
            sets.join(cell, other)


def eller(carver: Carver) -> None:
    """Row by row, join some neighbours, and then let every set go down at least once."""
    sets = _Sets(carver)
    columns = carver.grid.columns
    for first in range(0, carver.grid.count, columns):
        row = range(first, first + columns)
        is_last_row = row.stop == carver.grid.count
        _join_along(carver, sets, row, is_last_row)
        _carry_down(carver, sets, row, is_last_row)


def _join_along(carver: Carver, sets: _Sets, row: range, is_last_row: bool) -> None:
    """Join some neighbours that are in different sets; in the last row, all of them."""
    random = carver.random.random
    for cell in row[:-1]:
        carver.step(cell)
        if sets.set_of[cell] != sets.set_of[cell + 1] and (is_last_row or random() < _JOIN_CHANCE):
            sets.join(cell, cell + 1)


def _carry_down(carver: Carver, sets: _Sets, row: range, is_last_row: bool) -> None:
    """Finish a row, and take one cell of each set, and some more by chance, into the next."""
    random = carver.random.random
    columns = carver.grid.columns
    cells_by_set = defaultdict(list)
    for cell in row:
        cells_by_set[sets.set_of[cell]].append(cell)
    surely_down = {carver.pick(cells) for cells in cells_by_set.values()}
    # The sets live on in `set_of`. Only their lists of cells to repaint are dropped, because this
    # row is finished. `carry` fills the lists again with cells of the next row.
    sets.members.clear()
    for cell in row:
        carver.step(cell)
        carver.paint(cell, DONE)
        if not is_last_row and (cell in surely_down or random() < _DOWN_CHANCE):
            sets.carry(cell, cell + columns)
