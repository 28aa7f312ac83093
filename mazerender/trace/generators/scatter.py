"""Walls that fall by chance, with no regard for what they connect."""

import numpy as np

from mazerender.maze.terrain import draws, random_order
from mazerender.trace.carving import Carver


def random_walls(carver: Carver, chance: float) -> None:
    """Give each inner wall of each cell in turn one try at falling, so every wall gets two."""
    cells = np.array(carver.cells)
    # These three tables have a row for each cell, and a column for each of its sides.
    beyond = carver.grid.neighbours[cells]  # the cell past that side, or -1 if there is none
    is_inner = beyond >= 0
    falls = is_inner.copy()
    falls[is_inner] = draws(carver.random, int(is_inner.sum())) < chance
    # Without a way out of the first and last cells, many more tries would have no route.
    # So side 0 of the first cell always falls, and the opposite side of the last.
    opposite_side = carver.grid.sides // 2
    falls[0, 0] = is_inner[0, 0]
    falls[-1, opposite_side] = is_inner[-1, opposite_side]
    rows, sides = np.nonzero(falls)
    carver.sweep(heads=cells, at=rows, cells=cells[rows], others=beyond[rows, sides])


def open_loops(carver: Carver, share: float) -> int:
    """Open the given share of the standing walls, one a step in reading order. Return the count."""
    cells, others = carver.standing_walls()  # the two cells beside each wall
    shuffled = random_order(carver.random, len(cells))
    count = round(share * len(cells))
    chosen_walls = np.sort(shuffled[:count])
    steps = np.arange(len(chosen_walls))
    carver.sweep(
        heads=cells[chosen_walls], at=steps, cells=cells[chosen_walls], others=others[chosen_walls]
    )
    return len(chosen_walls)
