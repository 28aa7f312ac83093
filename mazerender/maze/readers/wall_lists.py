"""Files in which each cell lists its walls. That neighbours agree on them tells the kind."""

import re
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.asides import part, stated_ends
from mazerender.maze.readers.lines import Line, characters
from mazerender.maze.readers.reading import Reading, of_walls, points, with_contest_ends

_NORTH, _EAST, _SOUTH, _WEST = range(4)  # also their usual bits, from the lowest
_HEX_ROW = re.compile(r" *[0-9A-Fa-f]{2,}")
_CELL_LINE = re.compile(
    r"""[\s"(]*(\d{1,7})[\s,;]+(\d{1,7})""" + r"""[\s"),;]+([01])""" * 4 + r"""[\s",;]*"""
)
_FEW_GAPS = 2


def read_maz(data: bytes) -> Reading | None:
    """A byte for each cell, column by column from the bottom left."""
    side = {256: 16, 1024: 32}.get(len(data))
    if side is None:
        return None
    masks = np.frombuffer(data, np.uint8).reshape(side, side).T[::-1]
    closed = _bits(masks)
    if masks.max() > 15 and not (_fits(closed) and masks.min() != masks.max()):
        return None  # some programs use the upper bits, but so does text
    return with_contest_ends(_reading("a micromouse .maz file", closed))


def read_hex_digits(lines: Sequence[Line]) -> Reading | None:
    """A digit for each cell. Below them may stand the start, the goal and a route."""
    lines = [line for line in lines if line.text]
    if lines[1:] and "," in lines[-2].text and not lines[-1].text.strip("NESW"):
        lines.pop()
    rows, asides = part(lines, _HEX_ROW.fullmatch)
    rows = [Line(number, text.strip().upper()) for number, text in rows]
    if (
        len(rows) < 2
        or len({len(row.text) for row in rows}) > 1
        or (rows[0].text + rows[-1].text).isdecimal()
    ):
        return None
    codes = characters(rows, "0").astype(np.uint8)
    closed = _bits(np.where(codes > ord("9"), codes - (ord("A") - 10), codes - ord("0")))
    # A slip or two is reported, and does not make it another kind of file.
    if (
        _gaps(closed) > _FEW_GAPS
        or _disagreements(closed).mean() > 0.2
        or len(np.unique(codes)) < 3
    ):
        return None
    reading = _reading("hex digits of walls", closed)
    # This kind counts from 0 with the column first, whether or not its ends are labelled.
    below = [line for line in asides if line.number > rows[-1].number]
    ends = stated_ends(below, (0, 0))
    if len(ends) == 2:
        start, goal = sorted(ends, key=lambda end: end.role == "goal")
        reading.starts, reading.goals, reading.marked_by = [start.pair], [goal.pair], "stated"
        asides = [line for line in asides if line.number not in (start.line, goal.line)]
    reading.asides = asides
    return reading


def read_masks(numbers: Array) -> Reading | None:
    """Numbers up to 15, with a bit for each wall or for each opening, in any order."""
    corner = numbers[:12, :12]
    if min(numbers.shape) < 3 or not np.isin(corner, range(16)).all() or len(np.unique(corner)) < 5:
        return None
    if not np.isin(numbers, range(16)).all():
        return None
    bits = _bits(numbers.astype(np.uint8))
    for order in map(list, permutations(range(4))):
        if not _disagreements(bits[:12, :12, order]).any():
            for closed in bits[..., order], ~bits[..., order]:
                if _fits(closed):
                    return _reading("numbers with a bit for each wall", closed)
    return None


def read_cell_lines(lines: Sequence[Line]) -> Reading | None:
    """A line for each cell: pyamaze's CSV, or a micromouse .num file."""
    if not any(_CELL_LINE.fullmatch(line.text) for line in lines[:20]):
        return None
    rows, asides = part(lines, _CELL_LINE.fullmatch)
    found = [match.groups() for row in rows if (match := _CELL_LINE.fullmatch(row.text))]
    cells = np.array(found, int)
    places, sides = cells[:, :2] - cells[:, :2].min(axis=0), cells[:, 2:].astype(bool)
    heading = "".join(re.findall(r"\b[NESW]\b", " ".join(line.text for line in asides[:5]).upper()))
    pyamaze = "(" in rows[0].text and sorted(heading) == sorted("NESW")
    size = places.max(axis=0) + 1
    distinct = len(np.unique(places, axis=0)) == len(cells)
    if not pyamaze and not (distinct and len(cells) > 4 and size.prod() < 1.2 * len(cells)):
        return None
    limits.check_cells(*size.tolist())
    if not distinct or size.prod() != len(cells):
        raise InputError(
            f"it lists {len(cells)} cells for a grid of {size.prod()}; give each cell one line"
        )
    closed = np.empty((*size, 4), bool)
    closed[places[:, 0], places[:, 1]] = sides
    if pyamaze:  # row and column, and 1 where it is open
        reading = _reading("a pyamaze file", ~closed[..., [heading.index(side) for side in "NESW"]])
        reading.starts, reading.goals = [(int(size[1]) - 1, int(size[0]) - 1)], [(0, 0)]
        reading.marked_by = "pyamaze's default"
    else:  # x and y, upward
        reading = with_contest_ends(_reading("a micromouse .num file", closed.swapaxes(0, 1)[::-1]))
    reading.asides = asides
    return reading


def _bits(masks: Array) -> Array:
    return np.asarray(masks[..., None] >> np.arange(4, dtype=np.uint8) & 1, bool)


def _disagreements(closed: Array) -> Array:
    """The cells that differ with their neighbour to the east or south about the wall between."""
    differs = np.zeros(closed.shape[:2], bool)
    differs[:, :-1] |= closed[:, :-1, _EAST] != closed[:, 1:, _WEST]
    differs[:-1] |= closed[:-1, :, _SOUTH] != closed[1:, :, _NORTH]
    return differs


def _gaps(closed: Array) -> int:
    outer = closed[0, :, _NORTH], closed[:, -1, _EAST], closed[-1, :, _SOUTH], closed[:, 0, _WEST]
    return int(np.count_nonzero(~np.concatenate(outer)))


def _fits(closed: Array) -> bool:
    return _gaps(closed) <= _FEW_GAPS and not _disagreements(closed).any()


def _reading(kind: str, closed: Array) -> Reading:
    if differing := points(_disagreements(closed))[:1]:
        x, y = differing[0]
        raise InputError(
            f"read as {kind}, cell {x},{y} from the top left and its neighbour "
            "disagree about the wall between them; correct one"
        )
    upright = np.hstack([closed[:, :, _WEST], closed[:, -1:, _EAST]])
    level = np.vstack([closed[:, :, _NORTH], closed[-1:, :, _SOUTH]])
    return of_walls(kind, upright, level)
