"""An open room with a cup of blocks between the start and the goal, for worked examples."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.terrain import draws
from mazerender.trace.carving import DONE, Carver

_SCATTER_CHANCE = 0.06  # the chance that any other cell is a block
_CUP_WIDTH_SHARE = 0.6  # the share of the way to each side of the room that the cup covers
_ONE_SIDED_CHANCE = 0.5  # that the cup reaches the room's wall on one side
_NEAREST_BOTTOM_SHARE = 0.45  # the cup's bottom lies at least this share of the way to the goal
_BOTTOM_RANGE_SHARE = 0.25  # and at most this share further
_LONGEST_ARM_SHARE = 0.25  # the longest arm of the cup, as a share of the way to the goal
_BOTTOM_HALF_WIDTH = 0.6  # in cells; over a half, so that a slanting bottom has no gaps
_HALF_CELL = 0.5


def obstacles(carver: Carver) -> None:
    """Put a cup and a few scattered blocks into an open room, one block a step."""
    grid = carver.grid
    is_block = _cup(carver)  # per cell
    is_block |= draws(carver.random, grid.count) < _SCATTER_CHANCE
    is_block[list(carver.ends)] = False

    carver.starts_open = True
    carver.solid = is_block & grid.present
    carver.step(carver.ends[0])
    for cell in np.flatnonzero(carver.solid).tolist():
        carver.step(cell)
        carver.paint(cell, DONE)
        for offset in carver.around[cell]:
            carver.close(cell, cell + offset)


def _cup(carver: Carver) -> Array:
    """Return whether each cell is part of a cup that lies across the way and opens to the start."""
    random = carver.random.random
    # Per cell: how far it lies from the start towards the goal, and how far to the side.
    along, across, goal_distance = _seen_from_start(carver)
    bottom_along = round(goal_distance * (_NEAREST_BOTTOM_SHARE + _BOTTOM_RANGE_SHARE * random()))
    in_cup_width = _within_cup(carver, across)
    is_cup = in_cup_width & (abs(along - bottom_along) < _BOTTOM_HALF_WIDTH)
    # An arm runs from each end of the bottom towards the start.
    for edge in (across[in_cup_width].min(), across[in_cup_width].max()):
        arm_length = int(random() * (1 + goal_distance * _LONGEST_ARM_SHARE))
        on_edge = in_cup_width & (abs(across - edge) < _HALF_CELL)
        before_bottom = (along < bottom_along) & (along > bottom_along - arm_length - _HALF_CELL)
        is_cup |= on_edge & before_bottom
    return np.asarray(is_cup)


def _seen_from_start(carver: Carver) -> tuple[Array, Array, float]:
    """Return how far each cell lies towards the goal and to the side, and the goal's distance."""
    centres = carver.grid.centres  # per cell, as the complex number x + iy
    start = centres[carver.ends[0]]
    to_goal = centres[carver.ends[1]] - start
    distance = max(1, abs(to_goal))
    direction = to_goal / distance if to_goal else 1
    # Dividing complex numbers turns the plane, here so that the goal lies on the real axis.
    places = (centres - start) / direction
    return places.real, places.imag, distance


def _within_cup(carver: Carver, across: Array) -> Array:
    """Return whether each cell is within the cup's width, which leaves a way round on some side.

    `across` is how far each cell lies to the side of the line from the start to the goal.
    """
    random = carver.random.random
    across_in_room = across[carver.grid.present]
    low_edge = across_in_room.min() * _CUP_WIDTH_SHARE
    high_edge = across_in_room.max() * _CUP_WIDTH_SHARE
    if random() < _ONE_SIDED_CHANCE:  # stretch one side of the cup to the room's wall
        if random() < 0.5:
            low_edge *= 2
        else:
            high_edge *= 2
    return np.asarray((across >= low_edge) & (across <= high_edge))
