"""Generators that need rows and columns."""

import numpy as np

from mazerender.maze.terrain import draws
from mazerender.trace.carving import ACTIVE, DONE, Carver


def binary_tree(carver: Carver) -> None:
    """Each cell opens its wall to the north or to the west."""
    cells, columns = np.arange(carver.grid.count), carver.grid.columns
    north = (draws(carver.random, len(cells)) < 0.5) | (cells % columns == 0)
    others = cells - np.where(north & (cells >= columns), columns, 1)
    carver.sweep(cells, cells[1:], cells[1:], others[1:])


def sidewinder(carver: Carver) -> None:
    """Run east for a while, then open one cell of the run to the north."""
    columns, first = carver.grid.columns, 0
    for cell in carver.cells:
        carver.step(cell)
        carver.paint(cell, ACTIVE)
        if cell > first:
            carver.open(cell - 1, cell)
        if (cell + 1) % columns == 0 or (cell >= columns and carver.random.random() < 0.5):
            run, first = range(first, cell + 1), cell + 1
            carver.step(door := carver.pick(run))
            if door >= columns:
                carver.open(door, door - columns)
            for finished in run:
                carver.paint(finished, DONE)


def division(carver: Carver) -> None:
    """Build a wall with one door across a room, then do the same in both halves."""
    carver.starts_open = True
    columns = carver.grid.columns
    # A room is the cells x + y, for x and y in its two ranges.
    rooms = [(range(columns), range(0, carver.grid.count, columns))]
    carver.step(0)
    while rooms:
        across, along = rooms.pop()
        if len(across) < len(along) or (len(across) == len(along) and carver.pick((0, 1))):
            across, along = along, across
        if len(along) == 1:
            for x in across:
                carver.paint(x + along[0], DONE)
            continue
        cut, door = carver.pick(range(1, len(across))), carver.pick(along)
        for y in along:
            if y != door:
                carver.step(across[cut] + y)
                carver.close(across[cut - 1] + y, across[cut] + y)
        rooms += [(across[cut:], along), (across[:cut], along)]
