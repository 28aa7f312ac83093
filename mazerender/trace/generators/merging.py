"""Generators that join sets of cells until one is left."""

from collections import defaultdict

import numpy as np

from mazerender.maze.terrain import draws
from mazerender.trace.carving import DONE, GROUP, GROUPS, Carver


class _Sets:
    """Sets of cells, each in a colour of its own. The smaller of two takes the other's."""

    def __init__(self, carver: Carver) -> None:
        self._carver = carver
        self.of = list(range(carver.grid.count))
        self.members: dict[int, list[int]] = {}  # of sets that have been joined to anything

    def join(self, cell: int, other: int) -> None:
        kept, lost = self.of[cell], self.of[other]
        larger, smaller = self.members.pop(kept, [cell]), self.members.pop(lost, [other])
        if len(larger) < len(smaller):
            kept, larger, smaller = lost, smaller, larger
        self._carver.open(cell, other)
        for moved in smaller if len(larger) > 1 else (cell, other):
            self._put(moved, kept)
        larger += smaller
        self.members[kept] = larger

    def carry(self, cell: int, below: int) -> None:
        """Take the set of a finished cell on into the next row."""
        self._carver.open(cell, below)
        self._put(below, self.of[cell])
        self.members.setdefault(self.of[cell], []).append(below)

    def _put(self, cell: int, name: int) -> None:
        self.of[cell] = name
        self._carver.paint(cell, GROUP + (name + name // 7) % GROUPS)


def kruskal(carver: Carver) -> None:
    """Take the walls in random order, and open each that parts two sets."""
    sets, (cells, others, _) = _Sets(carver), carver.grid.pairs()
    order = np.argsort(draws(carver.random, len(cells)), kind="stable")
    left_standing = 0  # walls, since the last that was opened
    for cell, other in zip(cells[order].data, others[order].data, strict=True):
        if sets.of[cell] == sets.of[other]:
            left_standing += 1
        else:
            if left_standing:
                carver.pass_over(left_standing)
                left_standing = 0
            carver.step(cell)
            sets.join(cell, other)


def eller(carver: Carver) -> None:
    """Row by row: join some neighbours, then let every set go down at least once."""
    sets, random, columns = _Sets(carver), carver.random.random, carver.grid.columns
    for first in range(0, carver.grid.count, columns):
        row, last = range(first, first + columns), first + columns == carver.grid.count
        for cell in row[:-1]:
            carver.step(cell)
            if sets.of[cell] != sets.of[cell + 1] and (last or random() < 0.5):
                sets.join(cell, cell + 1)
        in_row = defaultdict(list)
        for cell in row:
            in_row[sets.of[cell]].append(cell)
        surely_down = {carver.pick(cells) for cells in in_row.values()}
        sets.members.clear()
        for cell in row:
            carver.step(cell)
            carver.paint(cell, DONE)
            if not last and (cell in surely_down or random() < 0.3):
                sets.carry(cell, cell + columns)
