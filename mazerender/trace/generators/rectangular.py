"""Generators that need rows and columns."""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array, groups_and_places, interleave
from mazerender.maze.terrain import draws
from mazerender.trace.carving import ACTIVE, DONE, Carver


def binary_tree(carver: Carver) -> None:
    """Open each cell's wall to the north or to the west."""
    columns = carver.grid.columns
    cells = np.arange(carver.grid.count)
    coin_says_north = draws(carver.random, len(cells)) < 0.5
    in_first_column = cells % columns == 0
    below_first_row = cells >= columns
    goes_north = (coin_says_north | in_first_column) & below_first_row
    others = cells - np.where(goes_north, columns, 1)
    # Step i is at cell i and opens its wall. The first cell has no wall to open.
    carver.sweep(heads=cells, at=cells[1:], cells=cells[1:], others=others[1:])


def sidewinder(carver: Carver) -> None:
    """Run east for a while, then open one cell of the run to the north. Step i is at cell i."""
    columns = carver.grid.columns
    cells = np.arange(carver.grid.count)
    ends_a_run = draws(carver.random, len(cells)) < 0.5
    ends_a_run[:columns] = False  # the first row is one run
    ends_a_run[columns - 1 :: columns] = True  # no run goes past the last column
    # These four have an item for each run. Its door is the cell that opens to the north.
    run_ends = cells[ends_a_run]
    run_lengths = np.diff(run_ends, prepend=-1)  # the ends [2, 3, 5] give [3, 1, 2]
    cells_before_end = (draws(carver.random, len(run_ends)) * run_lengths).astype(int)
    doors = run_ends - cells_before_end

    finished_at = run_ends.repeat(run_lengths)  # per cell; those ends give [2, 2, 2, 3, 5, 5]
    _paint_runs(carver, cells, finished_at)
    continuing = cells[~ends_a_run] + 1  # every cell but the first of each run
    _open_runs(carver, continuing, doors[1:], run_ends[1:])  # the first row has no door
    carver.step_many(cells)


def _paint_runs(carver: Carver, cells: Array, finished_at: Array) -> None:
    """Paint each cell as active at its own step, and as done at the step that ends its run.

    Step i is at cell i, so `cells` also serves as their steps. `finished_at` has a step for each.
    """
    carver.paint_many(
        at=np.append(cells, finished_at),
        cells=np.append(cells, cells),
        roles=np.repeat([ACTIVE, DONE], len(cells)),
    )


def _open_runs(carver: Carver, continuing: Array, doors: Array, run_ends: Array) -> None:
    """Open each continuing cell to the west, and each door to the north when its run ends.

    A continuing cell is any but the first of its run. `doors` and `run_ends` have a cell for each
    run. Step i is at cell i, so the cells also serve as the steps in `at`.
    """
    to_the_west = continuing - 1
    to_the_north = doors - carver.grid.columns
    carver.open_many(
        at=np.append(continuing, run_ends),
        cells=np.append(continuing, doors),
        others=np.append(to_the_west, to_the_north),
    )


class _Rooms(NamedTuple):
    """Rectangles of cells. Each array has one number for each room."""

    corners: Array  # the top left cell
    widths: Array
    heights: Array

    def only(self, chosen: Array) -> "_Rooms":
        places = np.flatnonzero(chosen)
        return _Rooms(self.corners[places], self.widths[places], self.heights[places])


def division(carver: Carver) -> None:
    """Build a wall with one door across each room, then do the same in all the halves."""
    carver.starts_open = True
    carver.step(0)
    grid = carver.grid
    rooms = _Rooms(
        corners=np.array([0]), widths=np.array([grid.columns]), heights=np.array([grid.rows])
    )
    while len(rooms.corners) > 0:
        is_corridor = (rooms.widths == 1) | (rooms.heights == 1)
        _paint_corridors(carver, rooms.only(is_corridor))
        rooms = _divide(carver, rooms.only(~is_corridor))


def _paint_corridors(carver: Carver, corridors: _Rooms) -> None:
    """Paint the cells of rooms that are too narrow to divide, as part of the latest step."""
    strides = np.where(corridors.widths == 1, carver.grid.columns, 1)  # from a cell to the next
    room_of_cell, place_in_room = groups_and_places(corridors.widths * corridors.heights)
    cells = corridors.corners[room_of_cell] + place_in_room * strides[room_of_cell]
    latest_step = np.full(len(cells), -1)  # the coming step is 0
    carver.paint_many(latest_step, cells, DONE)


def _divide(carver: Carver, rooms: _Rooms) -> _Rooms:
    """Build a wall that cuts the longer side of each room, and return the halves."""
    corners, widths, heights = rooms  # every array here has an item for each room
    chances = draws(carver.random, 3 * len(corners))  # three for each room, from 0 to 1
    tie_break, wall_share, door_share = chances.reshape(3, -1)
    # A tall room gets a wall from west to east. The random term decides only for square rooms.
    is_horizontal = widths + tie_break - 0.5 < heights
    longer_side = np.maximum(widths, heights)
    wall_lengths = np.minimum(widths, heights)
    cuts = 1 + (wall_share * (longer_side - 1)).astype(int)  # the rows or columns before the wall
    # What to add to a cell's number to cross the wall: a whole row, or one column.
    through_wall = np.where(is_horizontal, carver.grid.columns, 1)
    second_corners = corners + cuts * through_wall
    _build_walls(carver, second_corners, through_wall, wall_lengths, door_share)
    return _halves(rooms, second_corners, cuts, is_horizontal)


def _halves(rooms: _Rooms, second_corners: Array, cuts: Array, is_horizontal: Array) -> _Rooms:
    """Return both halves of each room, cut after `cuts` rows if horizontal, and else columns."""
    corners, widths, heights = rooms
    first_widths = np.where(is_horizontal, widths, cuts)
    first_heights = np.where(is_horizontal, cuts, heights)
    second_widths = np.where(is_horizontal, widths, widths - cuts)
    second_heights = np.where(is_horizontal, heights - cuts, heights)
    return _Rooms(
        interleave(corners, second_corners),
        interleave(first_widths, second_widths),
        interleave(first_heights, second_heights),
    )


def _build_walls(
    carver: Carver, starts: Array, through_wall: Array, lengths: Array, door_share: Array
) -> None:
    """Build walls of the given lengths, each with one door, and take a step for each piece.

    A wall begins just before its cell in `starts`. `through_wall` is the offset that crosses it,
    and `door_share` says how far along it the door is, from 0 to 1.
    """
    along_wall = np.where(through_wall == 1, carver.grid.columns, 1)
    door_places = (door_share * lengths).astype(int)
    # So far each array has an item for each wall. From here on, they have one for each piece.
    wall_of_piece, place_in_wall = groups_and_places(lengths - 1)
    is_past_door = place_in_wall >= door_places[wall_of_piece]
    place_in_wall += is_past_door  # with the door at 1, the places [0, 1, 2] become [0, 2, 3]
    cells = starts[wall_of_piece] + place_in_wall * along_wall[wall_of_piece]
    across_wall = cells - through_wall[wall_of_piece]
    carver.open_many(np.arange(len(cells)), across_wall, cells, opened=False)
    carver.step_many(cells)
