"""Walls that fall by chance, with no regard for what they connect."""

import numpy as np

from mazerender.maze.terrain import draws
from mazerender.trace.carving import Carver


def random_walls(carver: Carver, chance: float) -> None:
    """Each cell in turn gives each of its inner walls one try, so every wall gets two."""
    grid, heads = carver.grid, np.array(carver.cells)
    beyond = grid.neighbours[heads]
    inner = beyond >= 0
    falls = inner.copy()
    falls[inner] = draws(carver.random, int(inner.sum())) < chance
    # Without a way out of the first and last cells, many more tries would have no route.
    for turn, side in (0, 0), (-1, grid.sides // 2):
        falls[turn, side] = inner[turn, side]
    at, sides = np.nonzero(falls)
    carver.sweep(heads, at, heads[at], beyond[at, sides])


def open_loops(carver: Carver, share: float) -> int:
    """Open that share of the walls that still stand, one a step, in reading order. Say how many."""
    cells, others = carver.standing_walls()
    lottery = np.argsort(draws(carver.random, len(cells)), kind="stable")
    chosen = np.sort(lottery[: round(share * len(cells))])
    carver.sweep(cells[chosen], np.arange(len(chosen)), cells[chosen], others[chosen])
    return len(chosen)
