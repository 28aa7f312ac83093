"""Matrices of 0 and 1, and grids of costs."""

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.sketch import Sketch, of_blocks, points


def read_matrix(values: Array, wall: int | None) -> Sketch:
    """NaN is floor that has no number, such as a mark, and infinity is a wall."""
    if (values == 255).any() and np.isin(values, (0, 255)).all() and not values.all():
        if wall is None:
            raise InputError(
                "0 and 255 are pixels; give --wall 0 if 0 is the wall, or else --wall 1"
            )
        values = values / 255
    numbers = values[np.isfinite(values)]
    others = np.sort(numbers[(numbers != 0) & (numbers != 1)])
    # Many courses write 2 for the start and 3 for the goal among the 0s and 1s.
    coded = (
        others.tolist() == [2, 3] and np.mean(numbers == 0) >= 0.25 if len(others) == 2 else False
    )
    if coded and wall is None:
        raise InputError(
            "the one 2 and the one 3 may be the start and the goal, or costs; "
            "give --wall 1 to read them as marks, or --wall 0 as costs"
        )
    if not len(others) or (coded and wall == 1):
        wall = 1 if wall is None else wall
        floor = (values != wall) & ~np.isinf(values)
        if not floor.any():
            raise InputError(f"every cell is {wall}, a wall; give --wall {1 - wall} if it is floor")
        sketch = of_blocks(
            f"a matrix ({wall} is a wall)" if len(numbers) else "a sheet of walls", floor
        )
        sketch.starts, sketch.goals = points(values == 2), points(values == 3)
        return sketch
    if wall == 1:
        raise InputError(
            f"{others[0]:g} makes this a cost grid, in which 0 is the wall; leave out --wall"
        )
    costly = np.isfinite(values) & (values != 0)
    if wrong := points(costly & ((values < 1 / limits.COST) | (values > limits.COST)))[:1]:
        (x, y), most = wrong[0], limits.COST
        raise InputError(
            f"cell {x},{y} is {values[y, x]:g}; "
            f"use 0 for a wall, or a cost from {1 / most:g} to {most:g}"
        )
    costs = np.where(costly, values, values[costly].min())
    return of_blocks("a cost grid (0 is a wall)", costly | np.isnan(values), costs)
