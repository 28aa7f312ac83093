"""The ways in which solvers name the nodes of a graph."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid_maze import GridMaze, whole_pair
from mazerender.maze.space import Space
from mazerender.spec.values import Point


class Naming:
    """It names cells as the report does: by (x, y), by name, or by latitude and longitude."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.is_square = space.description.shape == "square"
        # It gives the open cell at a place, or raises an InputError. It is called at every step.
        self.cell_at: Callable[[Any], int] = space.cell_at

    def places(self, cells: Array) -> list[Any]:
        return self.space.places(cells)

    def cell_or_wall(self, place: Any) -> int | None:
        """Return the cell at a place even if it is solid, or None if there is none."""
        with suppress(InputError):
            return self._any_cell(place)
        return None

    def shift(self, right: int, down: int) -> Point | None:
        return (right, down) if self.is_square else None

    def _any_cell(self, place: Any) -> int | None:
        if isinstance(self.space, GridMaze):
            return self.space.grid.cell(*whole_pair(place))
        return self.space.cell_at(place)


class _Renaming(Naming):
    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self.cell_at = self._open_cell

    def _open_cell(self, place: Any) -> int:
        cell = self.cell_or_wall(place)
        if cell is None or not self.space.floor[cell]:
            raise InputError(f"{place!r:.60} is no open cell")
        return cell

    def shift(self, right: int, down: int) -> Point | None:
        return None


class Upward(_Renaming):
    """It names the cells of a square grid (x, y), with y counted up from the bottom row."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self._top_row = (space.description.rows or 1) - 1

    def _open_cell(self, place: Any) -> int:
        try:  # the usual case is kept short
            x, y = place
            return self.space.cell_at((x, self._top_row - y))
        except (TypeError, ValueError):  # an InputError is one, and would name the wrong place
            return super()._open_cell(place)

    def places(self, cells: Array) -> list[Any]:
        places = self.space.place_array(cells)
        places["y"] = self._top_row - places["y"]
        return list(places.tolist())

    def shift(self, right: int, down: int) -> Point | None:
        return right, -down

    def _any_cell(self, place: Any) -> int | None:
        x, y = whole_pair(place)
        return super()._any_cell((x, self._top_row - y))


class Numbers(_Renaming):
    """It names the open cells 0, 1, 2 and so on."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self._cell_by_number = np.flatnonzero(space.floor)

    def places(self, cells: Array) -> list[Any]:
        return list(self._cell_by_number.searchsorted(cells).tolist())

    def _any_cell(self, place: Any) -> int | None:
        is_number = isinstance(place, int | np.integer) and 0 <= place < self.space.floor_count
        return int(self._cell_by_number[place]) if is_number else None


class Texts(Numbers):
    """It names the open cells "n0", "n1" and so on, for a solver that was written for names."""

    def places(self, cells: Array) -> list[Any]:
        return [f"n{number}" for number in super().places(cells)]

    def _any_cell(self, place: Any) -> int | None:
        found = re.fullmatch(r"n(\d{1,9})", str(place))
        return super()._any_cell(int(found[1])) if found else None
