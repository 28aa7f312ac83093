"""A user's own generator, `carve(grid, rng)`."""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from mazerender.errors import InputError
from mazerender.maze.grid import CellGrid
from mazerender.spec.entries import Entry
from mazerender.spec.values import Point
from mazerender.trace.carving import DONE, Carver
from mazerender.trace.own.running.blame import blamed
from mazerender.trace.own.running.function import UsersFunction
from mazerender.trace.own.running.hosts import has_worker, hosts, usual_seconds


class Grid:
    """Cells with all of their walls standing, as a generator sees them. Cells are (x, y)."""

    def __init__(self, grid: CellGrid, around: list[tuple[int, ...]]) -> None:
        indices = np.flatnonzero(grid.present).tolist()
        self.cells: list[Point] = grid.points(indices)
        self.columns, self.rows = grid.columns, grid.rows
        self._around = around
        self._links: dict[tuple[int, int], tuple[int, int]] = {}  # each as it was first given
        self._indices = dict(zip(self.cells, indices, strict=True))
        self._points = dict(zip(indices, self.cells, strict=True))

    def neighbors(self, cell: Point) -> list[Point]:
        """Return the cells next to a cell, with or without a wall between."""
        index = self._index(cell)
        return [self._points[index + offset] for offset in self._around[index]]

    def link(self, a: Point, b: Point) -> None:
        """Open the wall between two neighbours. Each new link is one step of the film."""
        here, there = self._index(a), self._index(b)
        if there - here not in self._around[here]:
            raise InputError(f"{a} and {b} are not neighbours; link those of grid.neighbors(cell)")
        self._links.setdefault((min(here, there), max(here, there)), (here, there))

    def _index(self, cell: Point) -> int:
        """Return the number of the cell (x, y), or raise an InputError if the grid has none."""
        try:
            return self._indices[cell[0], cell[1]]
        except (KeyError, TypeError, IndexError):
            raise InputError(f"{cell!r:.60} is not a cell; use those of grid.cells") from None


def own_carving(entry: Entry, carver: Carver) -> None:
    """Run a user's generator, and let `carver` record the links that it makes."""
    code, who = entry.code, str(entry)
    assert code
    arguments = who, carver.grid, carver.around, carver.random
    with hosts() as all_hosts:
        if has_worker(entry):
            seconds = usual_seconds(carver.grid.count)
            links, state = all_hosts.apart(code, who, seconds, _carve, *arguments)
        else:
            assert callable(code)
            links, state = all_hosts.here(code, _carve, *arguments)
    carver.random.setstate(state)  # a worker has drawn from a copy of it
    for here, there in links:
        carver.dig(here, there, DONE)
        carver.paint(here, DONE)


def _carve(
    carve: UsersFunction,
    who: str,
    cell_grid: CellGrid,
    around: list[tuple[int, ...]],
    rng: random.Random,
) -> tuple[list[tuple[int, int]], Any]:
    """Return the links that the generator makes, and the state in which it leaves `rng`."""
    grid = Grid(cell_grid, around)
    # Code that draws from the random module, in place of its rng, must repeat from the seed too.
    state = random.getstate()
    random.seed(rng.random())
    try:
        with blamed(f"{who}, called as carve(grid, rng),"):
            answer = carve.bound()(grid, rng)
            if isinstance(answer, Iterator):  # a function that yields works only while it is read
                for _ in answer:
                    pass
    finally:
        random.setstate(state)
    return list(grid._links.values()), rng.getstate()
