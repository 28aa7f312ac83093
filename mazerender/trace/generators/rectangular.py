"""Generators that need rows and columns."""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.terrain import draws
from mazerender.trace.carving import ACTIVE, DONE, Carver


def binary_tree(carver: Carver) -> None:
    """Open each cell's wall to the north or to the west."""
    columns = carver.grid.columns
    cells = np.arange(carver.grid.count)
    coin_says_north = draws(carver.random, len(cells)) < 0.5
    in_first_column = cells % columns == 0
    goes_north = (coin_says_north | in_first_column) & (cells >= columns)
    others = cells - np.where(goes_north, columns, 1)
    # The first cell has no such wall.
    carver.sweep(heads=cells, at=cells[1:], cells=cells[1:], others=others[1:])


def sidewinder(carver: Carver) -> None:
    """Run east for a while, then open one cell of the run to the north. Step i is at cell i."""
    columns = carver.grid.columns
    cells = np.arange(carver.grid.count)
    ends_a_run = draws(carver.random, len(cells)) < 0.5
    ends_a_run[:columns] = False  # the first row is one run
    ends_a_run[columns - 1 :: columns] = True
    run_ends = cells[ends_a_run]
    run_lengths = np.diff(run_ends, prepend=-1)
    doors = run_ends - (draws(carver.random, len(run_ends)) * run_lengths).astype(int)

    # A cell is active from its own step to the one at which its run ends.
    finished_at = run_ends.repeat(run_lengths)
    roles = np.repeat([ACTIVE, DONE], len(cells))
    carver.paint_many(np.append(cells, finished_at), np.append(cells, cells), roles)
    # A cell that carries a run on opens to the west, and a door to the north, but in the first row.
    carrying_on = cells[~ends_a_run] + 1
    carver.open_many(
        at=np.append(carrying_on, run_ends[1:]),
        cells=np.append(carrying_on, doors[1:]),
        others=np.append(carrying_on - 1, doors[1:] - columns),
    )
    carver.step_many(cells)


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
    rooms = _Rooms(np.array([0]), np.array([carver.grid.columns]), np.array([carver.grid.rows]))
    while len(rooms.corners) > 0:
        is_corridor = (rooms.widths == 1) | (rooms.heights == 1)
        _finish(carver, rooms.only(is_corridor))
        rooms = _divide(carver, rooms.only(~is_corridor))


def _finish(carver: Carver, corridors: _Rooms) -> None:
    """Paint the cells of rooms that are too narrow to divide, as part of the latest step."""
    strides = np.where(corridors.widths == 1, carver.grid.columns, 1)
    room, place = _spread(corridors.widths * corridors.heights)
    cells = corridors.corners[room] + place * strides[room]
    carver.paint_many(np.full(len(cells), -1), cells, DONE)


def _divide(carver: Carver, rooms: _Rooms) -> _Rooms:
    """Build a wall that cuts the longer side of each room, and return the halves."""
    corners, widths, heights = rooms
    tie_break, wall_share, door_share = draws(carver.random, 3 * len(corners)).reshape(3, -1)
    is_level = widths + tie_break - 0.5 < heights  # whether the wall runs from west to east
    longer, shorter = np.maximum(widths, heights), np.minimum(widths, heights)
    cuts = 1 + (wall_share * (longer - 1)).astype(int)  # the rows or columns before the wall
    through_wall = np.where(is_level, carver.grid.columns, 1)
    second_corners = corners + cuts * through_wall
    _build_walls(carver, second_corners, through_wall, shorter, door_share)

    first_widths = np.where(is_level, widths, cuts)
    first_heights = np.where(is_level, cuts, heights)
    second_widths = widths - cuts * ~is_level
    second_heights = heights - cuts * is_level
    return _Rooms(
        _in_turn(corners, second_corners),
        _in_turn(first_widths, second_widths),
        _in_turn(first_heights, second_heights),
    )


def _build_walls(
    carver: Carver, starts: Array, through_wall: Array, lengths: Array, door_share: Array
) -> None:
    """Close each wall but for its door, a piece a step.

    A wall lies just before its cell in `starts`, and `through_wall` is the offset that crosses it.
    """
    along_wall = np.where(through_wall == 1, carver.grid.columns, 1)
    doors = (door_share * lengths).astype(int)
    wall, place = _spread(lengths - 1)
    place += place >= doors[wall]  # the pieces from the door on move up by one
    cells = starts[wall] + place * along_wall[wall]
    carver.open_many(np.arange(len(cells)), cells - through_wall[wall], cells, opened=False)
    carver.step_many(cells)


def _in_turn(firsts: Array, seconds: Array) -> Array:
    """Interleave two arrays: a b c and x y z give a x b y c z."""
    return np.stack([firsts, seconds], axis=1).ravel()


def _spread(counts: Array) -> tuple[Array, Array]:
    """Return each item's owner and its place there. Counts 2 3 give 0 0 1 1 1 and 0 1 0 1 2."""
    owners = np.arange(len(counts)).repeat(counts)
    firsts = counts.cumsum() - counts
    return owners, np.arange(len(owners)) - firsts[owners]
