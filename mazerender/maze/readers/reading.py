"""What a reader finds in a file, and how that becomes a maze."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from mazerender import limits
from mazerender.arrays import Array, bits
from mazerender.errors import InputError
from mazerender.maze.grid import SquareGrid
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.lines import TextLine
from mazerender.maze.readers.planes import border, points, stretches
from mazerender.spec.tables import MazeSpec
from mazerender.spec.values import Point

NO_MAZE = "no maze was found in it; draw walls as # or +--+, or give rows of numbers, in UTF-8"
_MOST_OPEN_BORDER_SHARE = 1 / 3


@dataclass
class Reading:
    """One way to read a file, with all that it left unused."""

    kind: str
    maze: GridMaze  # `with_ends` settles its start and goals
    starts: Sequence[Point] = ()
    goals: Sequence[Point] = ()
    marked_by: str = "marked"
    colours: dict[str, list[Point]] = field(default_factory=dict)  # the cells that each marks
    wall_like: Collection[str] = ()  # the colours that may be wall, and no mark
    gaps: Sequence[Point] = ()  # in the border
    find: Callable[[str], list[Point]] | None = None  # the cells that hold a number or character
    notes: list[str] = field(default_factory=list)
    whence: str = ""  # its start and goals, and where they came from
    asides: Sequence[TextLine] = ()  # the lines round the maze
    unused: Sequence[Doubt] = ()
    opposite: Candidate | None = None  # where it was only assumed which is wall and which floor


Reader: TypeAlias = Callable[[MazeSpec], Reading]
"""A file that has been taken apart, and can be read under any options."""


def of_blocks(kind: str, floor: Array, costs: Array | None = None) -> Reading:
    """Return the reading of a maze whose walls are solid cells. Raise if it has no floor.

    `floor` and `costs` are [row, column]. The start and the goal are settled later.
    """
    rows, columns = floor.shape
    limits.check_cells(columns, rows)
    if not floor.any():
        raise InputError("every cell is a wall; a maze needs some floor")
    grid = SquareGrid(columns, rows)
    cell_costs = None if costs is None else costs.ravel()
    maze = GridMaze.of_blocks(grid, floor.ravel(), start=0, goals=(0,), costs=cell_costs)
    return Reading(kind, maze, gaps=_border_gaps(floor))


def of_walls(kind: str, vertical_walls: Array, horizontal_walls: Array) -> Reading:
    """Return the reading of thin walls.

    Both arrays are [row, column]. `vertical_walls` has the wall left of each cell, and one more
    column for the right border. `horizontal_walls` has the wall above each cell, and one more
    row for the bottom border.
    """
    rows, columns = len(vertical_walls), horizontal_walls.shape[1]
    limits.check_cells(columns, rows)
    grid = SquareGrid(columns, rows)
    east, west = vertical_walls[:, 1:], vertical_walls[:, :-1]
    south, north = horizontal_walls[1:], horizontal_walls[:-1]
    is_open = ~np.stack([east, south, west, north], axis=-1).reshape(-1, 4)  # [cell, side]
    leads_out = grid.neighbours < 0  # [cell, side]: no cell lies that way
    has_gap = (is_open & leads_out).any(axis=1).reshape(rows, columns)
    # One or two gaps are kept as they are. Of more, each run of neighbours counts as one.
    gaps = points(has_gap) if has_gap.sum() <= 2 else _border_gaps(has_gap)
    maze = GridMaze(grid, bits(is_open & ~leads_out), start=0, goals=(0,))
    return Reading(kind, maze, gaps=gaps)


def with_contest_ends(reading: Reading) -> Reading:
    """Add the ends that are not marked: a micromouse runs from the bottom left to the middle."""
    columns, rows = reading.maze.grid.size
    if not reading.starts and not reading.goals:
        reading.marked_by = "by the contest's rules"
    elif not reading.starts or not reading.goals:
        reading.marked_by = "marked or by the contest's rules"
    if not reading.starts:
        reading.starts = [(0, rows - 1)]
    if not reading.goals:
        reading.goals = [(x, y) for y in _middle(rows) for x in _middle(columns)]
    return reading


def _middle(count: int) -> range:
    """Return the middle index of so many, or the middle two of an even number."""
    return range((count - 1) // 2, count // 2 + 1)


def _border_gaps(is_open: Array) -> list[Point]:
    """Return the middle cell of each stretch of open cells in the border, in reading order.

    `is_open` is [row, column]. A border that is largely open is no wall, and so has no gaps.
    """
    if min(is_open.shape) < 3:
        return []
    ring_is_open = border(is_open)
    if ring_is_open.mean() > _MOST_OPEN_BORDER_SHARE:
        return []
    # A position counts round the border, and a cell number counts row by row through the maze.
    cell_numbers = np.arange(is_open.size, dtype=np.int32).reshape(is_open.shape)
    cell_at_position = border(cell_numbers)
    # Turn the ring to start on a closed cell, so that no stretch is cut in two:
    # [1, 0, 0, 1, 1] becomes [0, 0, 1, 1, 1].
    first_closed_position = ring_is_open.argmin()  # argmin finds the first False
    ring_is_open = np.roll(ring_is_open, -first_closed_position)
    cell_at_position = np.roll(cell_at_position, -first_closed_position)
    starts, ends = stretches(ring_is_open)
    middle_positions = (starts + ends - 1) // 2
    middle_cells = cell_at_position[middle_positions]
    columns = is_open.shape[1]
    return [(cell % columns, cell // columns) for cell in sorted(middle_cells.tolist())]
