"""Walls that fall by chance, with no regard for what they connect."""

import numpy as np

from mazerender.maze.terrain import draws
from mazerender.trace.carving import Carver


def random_walls(carver: Carver, chance: float) -> None:
    """Give each inner wall of each cell in turn one try at falling, so every wall gets two."""
    cells = np.array(carver.cells)
    beyond = carver.grid.neighbours[cells]  # these tables have a row a cell, and a column a side
    is_inner = beyond >= 0
    falls = is_inner.copy()
    falls[is_inner] = draws(carver.random, int(is_inner.sum())) < chance
    # Without a way out of the first and last cells, many more tries would have no route.
    opposite_side = carver.grid.sides // 2
    falls[0, 0] = is_inner[0, 0]
    falls[-1, opposite_side] = is_inner[-1, opposite_side]
    at, sides = np.nonzero(falls)
    carver.sweep(cells, at, cells[at], beyond[at, sides])


def open_loops(carver: Carver, share: float) -> int:
    """Open that share of the standing walls, one a step in reading order. Return how many."""
    cells, others = carver.standing_walls()
    lottery = np.argsort(draws(carver.random, len(cells)), kind="stable")
    count = round(share * len(cells))
    chosen = np.sort(lottery[:count])
    carver.sweep(cells[chosen], np.arange(len(chosen)), cells[chosen], others[chosen])
    return len(chosen)
