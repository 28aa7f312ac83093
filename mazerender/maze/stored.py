"""mazerender's own lossless file: JSON, also carried inside the pictures that `generate` writes.

Each cell is written as one symbol, which stands for its code: a bit for each open side, or else
`_ABSENT` (outside the outline) or `_BLOCK` (solid), which are higher. A note is text in a PNG.
"""

import zlib
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from mazerender import limits
from mazerender.arrays import Array, flags
from mazerender.errors import InputError
from mazerender.maze.blocks import whole_if_possible
from mazerender.maze.grid import GRIDS, CellGrid
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.placing import place
from mazerender.spec.validation import validate

_NOTE_PREFIX = "mazerender:"
_NOTE_LENGTH = 1_000_000
_CHECKSUM_NOTE = f"{_NOTE_PREFIX}pixels"

_Side = Annotated[int, Meta(ge=1, le=limits.CELLS)]
_StoredCost = Annotated[float, Meta(ge=1 / limits.COST, le=limits.COST)]

# A cell's code is one of the 64 sets of open sides that it can have, or one of these.
_ABSENT = 64
_BLOCK = 65
_UNKNOWN = 255
_SYMBOLS = np.frombuffer(
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+=.#", np.uint8
)


class _Stored(Struct, kw_only=True, forbid_unknown_fields=True):
    format: Literal["mazerender-maze"]
    version: Literal[1]
    shape: Literal["square", "hex", "circle"]
    size: tuple[_Side, _Side]
    blocks: bool
    diagonal: bool
    start: tuple[int, int]
    goals: Annotated[list[tuple[int, int]], Meta(min_length=1, max_length=limits.GOALS)]
    cells: list[str]
    costs: list[list[_StoredCost]] | None = None


def to_json(maze: GridMaze) -> bytes:
    """Return the maze as JSON, with each of its rows on a line."""
    fields = [_field(key, msgspec.json.encode(value)) for key, value in _head(maze).items()]
    symbol_rows = _in_rows(maze.grid, _SYMBOLS[_codes_of(maze)])
    fields.append(_field("cells", _one_a_line([row.tobytes().decode() for row in symbol_rows])))
    if maze.costs is not None:
        cost_rows = _in_rows(maze.grid, whole_if_possible(maze.costs))
        fields.append(_field("costs", _one_a_line([row.tolist() for row in cost_rows])))
    return b"{\n" + b",\n".join(fields) + b"\n}\n"


def _head(maze: GridMaze) -> dict[str, object]:
    """Return the fields of the file that come before its rows of cells."""
    grid = maze.grid
    return {
        "format": "mazerender-maze",
        "version": 1,
        "shape": grid.shape,
        "size": grid.size,
        "blocks": maze.solid is not None,
        "diagonal": maze.diagonal,
        "start": grid.points([maze.start])[0],
        "goals": grid.points(maze.goals),
    }


def _codes_of(maze: GridMaze) -> Array:
    """Return each cell's code: the bits of its open sides, or else `_BLOCK` or `_ABSENT`."""
    closed = np.where(maze.grid.present, _BLOCK, _ABSENT)
    return np.where(maze.floor, maze.passages, closed)


def _in_rows(grid: CellGrid, per_cell: Array) -> list[Array]:
    """Split an array with a value for each cell into one array for each row of the grid."""
    return np.split(per_cell, grid.row_starts()[1:-1])


def _field(key: str, value: bytes) -> bytes:
    """Return one indented line of a JSON object. The value is already encoded."""
    return b'  "%s": %s' % (key.encode(), value)


def _one_a_line(rows: list[object]) -> bytes:
    """Return a JSON list that has each row on a line of its own."""
    lines = [msgspec.json.encode(row) for row in rows]
    return b"[\n    %s\n  ]" % b",\n    ".join(lines)


def from_data(data: dict[str, object]) -> GridMaze:
    """Return the maze that decoded JSON holds, after checking all of it."""
    if data.get("format") != "mazerender-maze":
        raise InputError("this JSON is not a maze; give a list of rows, or a file from `generate`")
    version = data.get("version")
    if isinstance(version, int) and version > 1:
        raise InputError(f"version {version} is not known here; upgrade mazerender")
    try:
        stored = validate(data, _Stored)
        limits.check_cells(*stored.size)
        return _maze(stored)
    except InputError as error:
        raise InputError(str(error)) from None  # its key is the file's, not an option


def to_notes(maze: GridMaze, rgba: Array) -> dict[str, str]:
    """Return the text for a PNG of the maze, in pieces small enough for Pillow to read back."""
    text = to_json(maze).decode()
    notes = {}
    for number, start in enumerate(range(0, len(text), _NOTE_LENGTH)):
        notes[f"{_NOTE_PREFIX}{number}"] = text[start : start + _NOTE_LENGTH]
    notes[_CHECKSUM_NOTE] = _checksum(rgba)
    return notes


def from_notes(notes: Mapping[str, object], rgba: Array) -> str | None:
    """Return the JSON inside a picture, or None if it has none or its pixels have been edited."""
    if _CHECKSUM_NOTE not in notes or notes[_CHECKSUM_NOTE] != _checksum(rgba):
        return None
    # The pieces are numbered from 0, and there cannot be more of them than there are notes.
    pieces = [str(notes.get(f"{_NOTE_PREFIX}{number}", "")) for number in range(len(notes))]
    return "".join(pieces)


def _checksum(rgba: Array) -> str:
    return f"{zlib.crc32(rgba.tobytes()):08x}"


def _maze(stored: _Stored) -> GridMaze:
    """Build the maze from the file's fields, and raise an InputError if they do not agree."""
    _check_row_lengths(stored)
    codes = _decoded(stored.cells)
    grid = GRIDS[stored.shape](*stored.size, present=codes != _ABSENT)
    floor = codes < _ABSENT
    passages = np.where(floor, codes, np.uint8(0))
    _check_cells(grid, codes, passages, highest_code=_BLOCK if stored.blocks else _ABSENT)
    if not floor.any():
        raise InputError("no cell is open; restore them", "cells")
    start = place(grid, floor, stored.start, "start")
    goals = [place(grid, floor, goal, "goals") for goal in stored.goals]
    return GridMaze(
        grid,
        passages,
        start,
        tuple(dict.fromkeys(goals)),  # in order, without repeats
        costs=None if stored.costs is None else np.concatenate(stored.costs),
        solid=(codes == _BLOCK) if stored.blocks else None,
        diagonal=stored.diagonal,
    )


def _check_row_lengths(stored: _Stored) -> None:
    """Raise unless each row of cells, and of costs, is as long as the shape and size require."""
    full_grid = GRIDS[stored.shape](*stored.size)
    expected_lengths = np.diff(full_grid.row_starts()).tolist()
    tables = {"cells": stored.cells, "costs": stored.costs}
    for key, rows in tables.items():
        if rows is not None and [len(row) for row in rows] != expected_lengths:
            raise InputError("the rows do not match the size; restore them", key)


def _decoded(rows: list[str]) -> Array:
    """Return the code of each cell's symbol in one flat array, with `_UNKNOWN` for a wrong one."""
    code_of_byte = np.full(256, _UNKNOWN, np.uint8)
    code_of_byte[_SYMBOLS] = np.arange(len(_SYMBOLS))
    text = "".join(rows).encode("ascii", "replace")
    return code_of_byte[np.frombuffer(text, np.uint8)]


def _check_cells(grid: CellGrid, codes: Array, passages: Array, highest_code: int) -> None:
    """Raise for the first cell with a code out of range, or a passage that leads nowhere."""
    has_too_many_sides = (passages >> grid.sides) > 0
    is_wrong = (codes > highest_code) | has_too_many_sides
    is_wrong[_cells_with_broken_passages(grid, passages)] = True
    if is_wrong.any():
        first_wrong = int(is_wrong.argmax())  # argmax finds the first True
        x, y = grid.points([first_wrong])[0]
        raise InputError(f"cell {x},{y} has a symbol that does not fit there; restore it", "cells")


def _cells_with_broken_passages(grid: CellGrid, passages: Array) -> Array:
    """Return the cells with an open side that leads off the grid, or meets a closed side.

    `passages[cell]` has a bit for each open side. The other arrays have an item for each such side.
    """
    cells, open_sides = np.nonzero(flags(passages, grid.sides))
    others = grid.neighbours[cells, open_sides]
    sides_back = grid.side_towards(others, cells)
    is_closed_back = ((passages[others] >> sides_back) & 1) == 0
    return np.asarray(cells[(others < 0) | is_closed_back])
