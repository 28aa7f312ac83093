"""Finding the cell at a point that is given for the start or the goal."""

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid import CellGrid


class MisplacedEnd(InputError):
    """A start or a goal is on no open cell. `seen` says what is wrong, and `remedy` what to do."""

    def __init__(self, seen: str, remedy: str, key: str) -> None:
        super().__init__(f"{seen}; {remedy}", key)
        self.seen = seen
        self.remedy = remedy

    def __reduce__(self) -> tuple[type, tuple[str, str | None]]:
        """Tell pickle to rebuild this as a plain InputError, as when it leaves another process."""
        return InputError, (self.reason, self.key)


def place(grid: CellGrid, floor: Array, point: tuple[int, int], key: str) -> int:
    """Return the cell at a point. Raise if it is off the grid or no floor, and suggest another.

    `floor[cell]` says whether a cell is open, and `key` names the option to blame.
    """
    x, y = point
    cell = grid.cell(x, y)
    if cell is None:
        last_x, last_y = grid.points([grid.count - 1])[0]
        raise MisplacedEnd(f"{x},{y} is outside the maze", f"use 0,0 to {last_x},{last_y}", key)
    if not floor[cell]:
        open_cells = np.flatnonzero(floor)
        distances = abs(grid.centres[open_cells] - grid.centres[cell])
        near_x, near_y = grid.points([open_cells[distances.argmin()]])[0]
        raise MisplacedEnd(f"{x},{y} is not an open cell", f"the nearest is {near_x},{near_y}", key)
    return cell
