"""A maze of blocks as a user's eight-way solver may take it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mazerender.arrays import Array, bits
from mazerender.maze.grid_maze import GridMaze


@dataclass(frozen=True, eq=False)
class EightWay(GridMaze):
    """Its diagonals may pass so many walls: 1 cuts a corner, and 2 slips between two blocks."""

    walls_passed: int = 2
    diagonal_length: float = 1

    @classmethod
    def of(cls, maze: GridMaze, walls_passed: int = 2, diagonal_length: float = 1) -> Self:
        return cls(
            maze.grid,
            maze.passages,
            maze.start,
            maze.goals,
            maze.costs,
            maze.solid,
            diagonal=True,
            walls_passed=walls_passed,
            diagonal_length=diagonal_length,
        )

    @property
    def weighted(self) -> bool:
        return self.has_costs or self.diagonal_length != 1

    @cached_property
    def lengths(self) -> list[float]:
        sides = self.grid.sides
        return [1.0] * sides + [self.diagonal_length] * sides

    @cached_property
    def moves(self) -> Array:
        # These are by cell and side. Diagonal k lies between side k and the next side.
        beyond = self.grid.neighbours
        beyond_next = np.roll(beyond, -1, axis=1)
        is_inside = (beyond >= 0) & (beyond_next >= 0)
        corners = np.where(is_inside, self.targets[:, self.grid.sides :], 0)
        walls = 2 - self.floor[beyond].astype(int) - self.floor[beyond_next]
        has_floor = self.floor[corners] & self.floor[:, None]
        is_open = is_inside & has_floor & (walls <= self.walls_passed)
        return np.asarray(self.passages | bits(is_open) << self.grid.sides)

    def _cost_of_entering(self, cells: Array, directions: Array | int) -> Array:
        return np.asarray(np.array(self.lengths)[directions] * self.entry_costs[cells])
