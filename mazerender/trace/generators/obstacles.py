"""An open room with a cup of blocks between the start and the goal, for worked examples."""

import numpy as np

from mazerender.trace.carving import DONE, Carver

_SCATTER = 0.06  # the chance that any other cell is a block


def obstacles(carver: Carver) -> None:
    """The cup opens towards the start, so that heading straight for the goal leads into it."""
    grid, random = carver.grid, carver.random.random
    start, goal = grid.centres[list(carver.ends[:2])]
    length = max(1, abs(goal - start))
    places = (grid.centres - start) / ((goal - start) / length or 1)
    along, across = places.real, places.imag
    bottom = round(length * (0.45 + 0.25 * random()))
    # It reaches nearly across the room, and leaves a way round on one side at least.
    reach = [across[grid.present].min() * 0.6, across[grid.present].max() * 0.6]
    if random() < 0.5:
        reach[int(random() * 2)] *= 2
    within = (across >= reach[0]) & (across <= reach[1])
    blocks = within & (abs(along - bottom) < 0.6)
    for edge in (across[within].min(), across[within].max()):
        depth = int(random() * (1 + length / 4))
        blocks |= (
            within & (abs(across - edge) < 0.5) & (along < bottom) & (along > bottom - depth - 0.5)
        )
    blocks |= [random() < _SCATTER for _ in range(grid.count)]
    blocks[list(carver.ends)] = False

    carver.starts_open, carver.solid = True, blocks & grid.present
    carver.step(carver.ends[0])
    for cell in np.flatnonzero(carver.solid).tolist():
        carver.step(cell)
        carver.paint(cell, DONE)
        for offset in carver.around[cell]:
            carver.close(cell, cell + offset)
