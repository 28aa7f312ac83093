"""An open room with a cup of blocks between the start and the goal, for worked examples."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.terrain import draws
from mazerender.trace.carving import DONE, Carver

_SCATTER = 0.06  # the chance that any other cell is a block
_REACH = 0.6  # the share of the way to each side of the room that the cup covers


def obstacles(carver: Carver) -> None:
    """Put a cup and a few scattered blocks into an open room, one block a step."""
    grid = carver.grid
    blocks = _cup(carver)
    blocks |= draws(carver.random, grid.count) < _SCATTER
    blocks[list(carver.ends)] = False

    carver.starts_open = True
    carver.solid = blocks & grid.present
    carver.step(carver.ends[0])
    for cell in np.flatnonzero(carver.solid).tolist():
        carver.step(cell)
        carver.paint(cell, DONE)
        for offset in carver.around[cell]:
            carver.close(cell, cell + offset)


def _cup(carver: Carver) -> Array:
    """Mark the cells of a cup that opens towards the start, so that heading straight enters it."""
    random = carver.random.random
    along, across, distance = _seen_from_start(carver)
    bottom = round(distance * (0.45 + 0.25 * random()))
    within = _within_cup(carver, across)
    cup = within & (abs(along - bottom) < 0.6)
    for edge in (across[within].min(), across[within].max()):
        depth = int(random() * (1 + distance / 4))
        on_edge = within & (abs(across - edge) < 0.5)
        before_bottom = (along < bottom) & (along > bottom - depth - 0.5)
        cup |= on_edge & before_bottom
    return np.asarray(cup)


def _seen_from_start(carver: Carver) -> tuple[Array, Array, float]:
    """Return how far each cell lies towards the goal and to the side, and the goal's distance."""
    centres = carver.grid.centres
    start = centres[carver.ends[0]]
    to_goal = centres[carver.ends[1]] - start
    distance = max(1, abs(to_goal))
    direction = to_goal / distance if to_goal else 1
    places = (centres - start) / direction  # dividing complex numbers turns the plane
    return places.real, places.imag, distance


def _within_cup(carver: Carver, across: Array) -> Array:
    """Mark the cells within the cup's width, which leaves a way round on one side at least."""
    random = carver.random.random
    in_room = across[carver.grid.present]
    reach = [in_room.min() * _REACH, in_room.max() * _REACH]
    if random() < 0.5:
        closed_side = int(random() * 2)
        reach[closed_side] *= 2
    return np.asarray((across >= reach[0]) & (across <= reach[1]))
