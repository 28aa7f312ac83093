"""A user's own generator, `carve(grid, rng)`."""

import random
from collections.abc import Iterator

from mazerender.errors import InputError
from mazerender.spec.entries import Entry
from mazerender.spec.values import Point
from mazerender.trace.carving import DONE, Carver
from mazerender.trace.own.running import running


class Grid:
    """Cells with all of their walls standing, as a generator sees them. Cells are (x, y)."""

    def __init__(self, carver: Carver) -> None:
        self.cells: list[Point] = carver.grid.points(carver.cells)
        self.columns, self.rows = carver.grid.columns, carver.grid.rows
        self._carver = carver
        self._links: set[tuple[int, int]] = set()
        self._indices = dict(zip(self.cells, carver.cells, strict=True))
        self._points = dict(zip(carver.cells, self.cells, strict=True))

    def neighbors(self, cell: Point) -> list[Point]:
        """Return the cells next to a cell, with or without a wall between."""
        index = self._index(cell)
        return [self._points[index + offset] for offset in self._carver.around[index]]

    def link(self, a: Point, b: Point) -> None:
        """Open the wall between two neighbours. Each new link is one step of the film."""
        here, there = self._index(a), self._index(b)
        if there - here not in self._carver.around[here]:
            raise InputError(f"{a} and {b} are not neighbours; link those of grid.neighbors(cell)")
        link = (min(here, there), max(here, there))
        if link not in self._links:
            self._links.add(link)
            self._carver.dig(here, there, DONE)
            self._carver.paint(here, DONE)

    def _index(self, cell: Point) -> int:
        """Return the number of the cell (x, y), or raise an InputError if the grid has none."""
        try:
            return self._indices[cell[0], cell[1]]
        except (KeyError, TypeError, IndexError):
            raise InputError(f"{cell!r:.60} is not a cell; use those of grid.cells") from None


def own_carving(entry: Entry, carver: Carver) -> None:
    """Run a user's generator, and let `carver` record the links that it makes."""
    assert entry.code
    # Code that draws from the random module, in place of its rng, must repeat from the seed too.
    state = random.getstate()
    random.seed(carver.random.random())
    try:
        with running(entry.code, f"{entry}, called as carve(grid, rng),") as carve:
            answer = carve(Grid(carver), carver.random)
            if isinstance(answer, Iterator):  # a function that yields works only while it is read
                for _ in answer:
                    pass
    finally:
        random.setstate(state)
