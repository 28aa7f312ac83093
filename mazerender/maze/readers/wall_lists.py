"""Files in which each cell lists its walls. That neighbours agree on them tells the kind.

A mask is a cell's number, with a bit for each side. `closed` says whether each side has a wall, as
[row, column, side], with the sides in the order north, east, south, west. A reader returns None if
the file is not of its kind.
"""

import re
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from mazerender import limits
from mazerender.arrays import Array, flags
from mazerender.errors import InputError
from mazerender.maze.readers.asides import part, stated_ends
from mazerender.maze.readers.lines import TextLine, characters
from mazerender.maze.readers.planes import first_point
from mazerender.maze.readers.reading import Reading, of_walls, with_contest_ends

_NORTH, _EAST, _SOUTH, _WEST = range(4)  # also their usual bits, from the lowest
_HEX_ROW = re.compile(r" *[0-9A-Fa-f]{2,}")
_CELL_LINE = re.compile(
    r"""[\s"(]*(\d{1,7})[\s,;]+(\d{1,7})""" + r"""[\s"),;]+([01])""" * 4 + r"""[\s",;]*"""
)
_MOST_OUTER_GAPS = 2
_MOST_DISAGREEING_SHARE = 0.2  # so many cells are reported, and do not make it another kind of file
_MAZ_SIDE_BY_LENGTH = {256: 16, 1024: 32}
_MASKS = range(16)
_CORNER_CELLS = 12  # rows and columns that are tried first, for speed
_FEWEST_DISTINCT_DIGITS = 3  # in a maze of hex digits
_FEWEST_DISTINCT_MASKS = 5  # in the corner of a table
_MOST_PLACES_PER_CELL = 1.2  # places of the grid for each listed cell


def read_maz(data: bytes) -> Reading | None:
    """Read a .maz file: a byte for each cell, column by column from the bottom left.

    Return None if its length is not that of a 16x16 or 32x32 maze, or if it seems to be text.
    """
    side = _MAZ_SIDE_BY_LENGTH.get(len(data))
    if side is None:
        return None
    masks = _from_bottom_left(np.frombuffer(data, np.uint8).reshape(side, side))
    closed = _side_bits(masks)
    uses_upper_bits = masks.max() >= len(_MASKS)
    # Some programs use the upper bits, but so does text. Text is told apart because it makes
    # no maze, or repeats one character.
    if uses_upper_bits and (not _is_consistent_maze(closed) or masks.min() == masks.max()):
        return None
    return with_contest_ends(_reading("a micromouse .maz file", closed))


def _from_bottom_left(columns: Array) -> Array:
    """Turn columns that run upward into rows from the top."""
    return columns.swapaxes(0, 1)[::-1]


def read_hex_digits(lines: Sequence[TextLine]) -> Reading | None:
    """Read a hex digit for each cell. Below them may stand the start, the goal and a route.

    Return None unless the digits make walls that are nearly closed, mostly agree, and vary. A few
    disagreements are taken for slips in a real maze, and raise.
    """
    filled = [line for line in lines if line.text]
    rows, asides = part(_without_route(filled), _HEX_ROW.fullmatch)
    masks = _hex_masks([TextLine(number, text.strip().upper()) for number, text in rows])
    if masks is None:
        return None
    closed = _side_bits(masks)
    if _count_outer_gaps(closed) > _MOST_OUTER_GAPS:
        return None
    if _disagreements(closed).mean() > _MOST_DISAGREEING_SHARE:
        return None
    if len(np.unique(masks)) < _FEWEST_DISTINCT_DIGITS:
        return None
    reading = _reading("hex digits of walls", closed)
    reading.asides = asides
    _use_ends_below(reading, last_line=rows[-1].number)
    return reading


def _without_route(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines without a last one such as "EESSW", if it follows a point such as "3,4"."""
    if len(lines) < 2:
        return lines
    follows_a_point = "," in lines[-2].text
    is_compass_letters = not lines[-1].text.strip("NESW")
    return lines[:-1] if follows_a_point and is_compass_letters else lines


def _hex_masks(rows: list[TextLine]) -> Array | None:
    """Return each digit's value as [row, column], or None if the rows are no block of hex.

    That needs two rows or more, all of one length, with a letter in the first or the last.
    """
    widths = {len(row.text) for row in rows}
    if len(rows) < 2 or len(widths) > 1:
        return None
    if rows[0].text.isdecimal() and rows[-1].text.isdecimal():  # more likely a plain matrix
        return None
    codes = characters(rows, "0").astype(np.uint8)
    is_letter = codes > ord("9")
    return np.where(is_letter, codes - ord("A") + 10, codes - ord("0"))


def _use_ends_below(reading: Reading, last_line: int) -> None:
    """If just two pairs of numbers stand below the digits, take them as the start and the goal.

    Each is x,y from 0. The start comes first, unless their labels say otherwise.
    """
    below = [line for line in reading.asides if line.number > last_line]
    ends = stated_ends(below, size=(0, 0))  # this format states no size to skip
    if len(ends) != 2:
        return
    start, goal = sorted(ends, key=lambda end: end.role == "goal")  # False sorts first
    reading.starts = [start.pair]
    reading.goals = [goal.pair]
    reading.marked_by = "stated"
    reading.asides = [line for line in reading.asides if line.number not in (start.line, goal.line)]


def read_masks(numbers: Array) -> Reading | None:
    """Read numbers up to 15, with a bit for each wall or for each opening, in any order.

    Every order of the four bits is tried, on the top left corner first for speed. Return None if no
    order makes a closed maze whose neighbours agree.
    """
    if not _are_varied_masks(numbers):
        return None
    bits = _side_bits(numbers.astype(np.uint8))  # [row, column, bit]
    corner = bits[:_CORNER_CELLS, :_CORNER_CELLS]
    for order in permutations(range(4)):  # which bits are north, east, south and west
        if _disagreements(corner[..., order]).any():
            continue
        sides = bits[..., order]
        for closed in sides, ~sides:  # a bit that is set may be a wall, or an opening
            if _is_consistent_maze(closed):
                return _reading("numbers with a bit for each wall", closed)
    return None


def _are_varied_masks(numbers: Array) -> bool:
    """Whether all numbers are whole and from 0 to 15, with several different in the corner."""
    corner = numbers[:_CORNER_CELLS, :_CORNER_CELLS]
    if min(numbers.shape) < 3 or not np.isin(corner, _MASKS).all():
        return False
    return len(np.unique(corner)) >= _FEWEST_DISTINCT_MASKS and bool(np.isin(numbers, _MASKS).all())


def read_cell_lines(lines: Sequence[TextLine]) -> Reading | None:
    """Read a line for each cell: pyamaze's CSV, or a micromouse .num file.

    A line has two coordinates and a 0 or 1 for each side: `"(1, 1)",1,0,0,1` from pyamaze, which
    names the sides in a heading, or `0 0 0 1 1 1` from a micromouse robot contest, whose rules fix
    the start and the goals. Return None if the lines are neither kind.
    """
    if not any(_CELL_LINE.fullmatch(line.text) for line in lines[:20]):
        return None
    rows, asides = part(lines, _CELL_LINE.fullmatch)  # the lines that match, and the others
    places, sides = _places_and_sides(rows)
    heading = _compass_letters(asides[:5])
    is_pyamaze = "(" in rows[0].text and sorted(heading) == sorted("NESW")
    if is_pyamaze:
        reading = _read_pyamaze(_in_a_grid(places, sides), heading)
    elif _nearly_fill_a_grid(places):
        closed = _from_bottom_left(_in_a_grid(places, sides))
        reading = with_contest_ends(_reading("a micromouse .num file", closed))
    else:
        return None
    reading.asides = asides
    return reading


def _places_and_sides(rows: list[TextLine]) -> tuple[Array, Array]:
    """Return each line's two coordinates, shifted to count from 0, and its four flags for sides.

    The arrays are [line, coordinate] and [line, side].
    """
    matches = [_CELL_LINE.fullmatch(row.text) for row in rows]
    numbers = np.array([match.groups() for match in matches if match], int)
    coordinates = numbers[:, :2]
    sides = numbers[:, 2:].astype(bool)
    return coordinates - coordinates.min(axis=0), sides


def _compass_letters(lines: list[TextLine]) -> list[str]:
    """Return each N, E, S and W that stands alone in these lines."""
    return re.findall(r"\b[NESW]\b", " ".join(line.text for line in lines).upper())


def _nearly_fill_a_grid(places: Array) -> bool:
    """Whether the places are all different, and leave few holes in the grid that they span."""
    size = places.max(axis=0) + 1
    if len(places) <= 4 or size.prod() >= _MOST_PLACES_PER_CELL * len(places):
        return False
    return len(np.unique(places, axis=0)) == len(places)


def _in_a_grid(places: Array, sides: Array) -> Array:
    """Put each cell's sides at its place. Raise unless every place is listed once.

    The result is [first coordinate, second coordinate, side].
    """
    size = places.max(axis=0) + 1
    limits.check_cells(*size.tolist())
    is_listed = np.zeros(size, bool)
    is_listed[places[:, 0], places[:, 1]] = True
    if size.prod() != len(places) or not is_listed.all():
        raise InputError(
            f"it lists {len(places)} cells for a grid of {size.prod()}; give each cell one line"
        )
    grid = np.empty((*size, 4), bool)
    grid[places[:, 0], places[:, 1]] = sides
    return grid


def _read_pyamaze(is_open: Array, heading: list[str]) -> Reading:
    """Read whether each side is open, as [row, column, side] with sides in the heading's order.

    As in pyamaze, the route runs from the bottom right to the top left.
    """
    order = [heading.index(side) for side in "NESW"]
    reading = _reading("a pyamaze file", ~is_open[..., order])
    columns, rows = reading.maze.grid.size
    reading.starts = [(columns - 1, rows - 1)]
    reading.goals = [(0, 0)]
    reading.marked_by = "pyamaze's default"
    return reading


def _side_bits(masks: Array) -> Array:
    """Return the four lowest bits of each cell's byte, along a third axis."""
    return flags(masks.ravel(), 4).reshape(*masks.shape, 4)


def _disagreements(closed: Array) -> Array:
    """Return whether each cell and its east or south neighbour disagree about their shared wall.

    `closed` is [row, column, side], and the result is [row, column].
    """
    differs = np.zeros(closed.shape[:2], bool)
    differs[:, :-1] |= closed[:, :-1, _EAST] != closed[:, 1:, _WEST]
    differs[:-1] |= closed[:-1, :, _SOUTH] != closed[1:, :, _NORTH]
    return differs


def _count_outer_gaps(closed: Array) -> int:
    """Count the openings in the outer wall."""
    top = closed[0, :, _NORTH]
    right = closed[:, -1, _EAST]
    bottom = closed[-1, :, _SOUTH]
    left = closed[:, 0, _WEST]
    outer_wall = np.concatenate([top, right, bottom, left])
    return int(np.count_nonzero(~outer_wall))


def _is_consistent_maze(closed: Array) -> bool:
    """Whether these walls make a maze: it is closed, and all neighbours agree."""
    return _count_outer_gaps(closed) <= _MOST_OUTER_GAPS and not _disagreements(closed).any()


def _reading(kind: str, closed: Array) -> Reading:
    """Return the reading of each cell's closed sides. Raise if two neighbours disagree."""
    differs = _disagreements(closed)
    if differs.any():
        x, y = first_point(differs)
        raise InputError(
            f"read as {kind}, cell {x},{y} from the top left and its neighbour "
            "disagree about the wall between them; correct one"
        )
    # Take each cell's west and north walls, and add the east and south borders.
    vertical_walls = np.hstack([closed[:, :, _WEST], closed[:, -1:, _EAST]])
    horizontal_walls = np.vstack([closed[:, :, _NORTH], closed[-1:, :, _SOUTH]])
    return of_walls(kind, vertical_walls, horizontal_walls)
