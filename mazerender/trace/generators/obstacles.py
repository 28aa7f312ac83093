"""An open room with a cup of blocks between the start and the goal, for worked examples."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.terrain import draws
from mazerender.trace.carving import DONE, Carver

_SCATTER = 0.06  # the chance that any other cell is a block
_REACH = 0.6  # the share of the way to each side of the room that the cup covers
_ONE_SIDED_CHANCE = 0.5  # that the cup reaches the room's wall on one side
_NEAREST_BOTTOM = 0.45  # the cup's bottom lies at least this share of the way to the goal
_BOTTOM_RANGE = 0.25  # and at most this share further
_DEEPEST = 0.25  # the longest arm of the cup, as a share of the way to the goal
_BOTTOM_HALF_WIDTH = 0.6  # in cells; over a half, so that a slanting bottom has no gaps
_HALF_CELL = 0.5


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
    """Return whether each cell is part of a cup that lies across the way and opens to the start."""
    random = carver.random.random
    along, across, distance = _seen_from_start(carver)
    bottom = round(distance * (_NEAREST_BOTTOM + _BOTTOM_RANGE * random()))
    within = _within_cup(carver, across)
    cup = within & (abs(along - bottom) < _BOTTOM_HALF_WIDTH)
    # An arm runs from each end of the bottom towards the start.
    for edge in (across[within].min(), across[within].max()):
        depth = int(random() * (1 + distance * _DEEPEST))
        on_edge = within & (abs(across - edge) < _HALF_CELL)
        before_bottom = (along < bottom) & (along > bottom - depth - _HALF_CELL)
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
    """Return whether each cell is within the cup's width, which leaves a way round on some side.

    `across` is how far each cell lies to the side of the line from the start to the goal.
    """
    random = carver.random.random
    in_room = across[carver.grid.present]
    low = in_room.min() * _REACH
    high = in_room.max() * _REACH
    if random() < _ONE_SIDED_CHANCE:
        if random() < 0.5:
            low *= 2
        else:
            high *= 2
    return np.asarray((across >= low) & (across <= high))
