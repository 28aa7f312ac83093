"""mazerender's own lossless file: JSON, also carried inside the pictures that `generate` writes."""

import zlib
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, flags, place
from mazerender.maze.grid import GRIDS
from mazerender.spec.validation import validate

_NOTE, _NOTE_LENGTH = "mazerender:", 1_000_000

_Side = Annotated[int, Meta(ge=1, le=limits.CELLS)]
_Cost = Annotated[float, Meta(ge=1 / limits.COST, le=limits.COST)]
_ABSENT, _BLOCK = 64, 65  # after the 64 sets of open sides that a cell can have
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
    costs: list[list[_Cost]] | None = None


def to_json(maze: MazeGraph) -> bytes:
    """A row of the maze on each line."""
    grid, cuts = maze.grid, maze.grid.row_starts()[1:-1]
    codes = np.where(maze.floor, maze.passages, np.where(grid.present, _BLOCK, _ABSENT))
    head = {
        "format": "mazerender-maze",
        "version": 1,
        "shape": grid.shape,
        "size": grid.size,
        "blocks": maze.solid is not None,
        "diagonal": maze.diagonal,
        "start": grid.points([maze.start])[0],
        "goals": grid.points(maze.goals),
    }
    tables: dict[str, list[object]] = {
        "cells": [r.tobytes().decode() for r in np.split(_SYMBOLS[codes], cuts)]
    }
    if maze.costs is not None:
        costs = maze.costs if (maze.costs % 1).any() else maze.costs.astype(int)
        tables["costs"] = [row.tolist() for row in np.split(costs, cuts)]
    encode = msgspec.json.encode
    fields = [b"  %s: %s" % (encode(key), encode(value)) for key, value in head.items()]
    for key, rows in tables.items():
        fields.append(b"  %s: [\n    %s\n  ]" % (encode(key), b",\n    ".join(map(encode, rows))))
    return b"{\n" + b",\n".join(fields) + b"\n}\n"


def from_data(data: dict[str, object]) -> MazeGraph:
    if data.get("format") != "mazerender-maze":
        raise InputError("this JSON is not a maze; give a list of rows, or a file from `generate`")
    if isinstance(version := data.get("version"), int) and version > 1:
        raise InputError(f"version {version} is not known here; upgrade mazerender")
    try:
        stored = validate(data, _Stored)
        limits.check_cells(*stored.size)
        return _maze(stored)
    except InputError as error:
        raise InputError(str(error)) from None  # its key is the file's, not an option


def to_notes(maze: MazeGraph, rgba: Array) -> dict[str, str]:
    """Text for a PNG of the maze, in pieces small enough for Pillow to read back."""
    text = to_json(maze).decode()
    pieces = (text[at : at + _NOTE_LENGTH] for at in range(0, len(text), _NOTE_LENGTH))
    notes = {f"{_NOTE}{number}": piece for number, piece in enumerate(pieces)}
    return notes | {f"{_NOTE}pixels": _checksum(rgba)}


def from_notes(notes: Mapping[str, object], rgba: Array) -> str | None:
    """The JSON inside a picture, unless its pixels have been edited since."""
    if f"{_NOTE}pixels" not in notes or notes[f"{_NOTE}pixels"] != _checksum(rgba):
        return None
    return "".join(str(notes.get(f"{_NOTE}{number}", "")) for number in range(len(notes)))


def _checksum(rgba: Array) -> str:
    return f"{zlib.crc32(rgba.tobytes()):08x}"


def _maze(stored: _Stored) -> MazeGraph:
    whole = GRIDS[stored.shape](*stored.size)
    lengths = np.diff(whole.row_starts()).tolist()
    for key, rows in ("cells", stored.cells), ("costs", stored.costs):
        if rows is not None and list(map(len, rows)) != lengths:
            raise InputError("the rows do not match the size; restore them", key)
    table = np.full(256, 255, np.uint8)
    table[_SYMBOLS] = np.arange(len(_SYMBOLS))
    codes = table[np.frombuffer("".join(stored.cells).encode("ascii", "replace"), np.uint8)]
    grid = GRIDS[stored.shape](*stored.size, codes != _ABSENT)
    floor, solid = codes < _ABSENT, codes == _BLOCK
    passages = np.where(floor, codes, np.uint8(0))
    cells, sides = np.nonzero(flags(passages, grid.sides))
    others = grid.neighbours[cells, sides]
    wrong = (codes > _BLOCK) | (passages >> grid.sides > 0) | (solid & (not stored.blocks))
    wrong[cells[(others < 0) | (passages[others] >> grid.side_towards(others, cells) & 1 == 0)]] = (
        True
    )
    if wrong.any():
        x, y = grid.points([int(wrong.argmax())])[0]
        raise InputError(f"cell {x},{y} has a symbol that does not fit there; restore it", "cells")
    if not floor.any():
        raise InputError("no cell is open; restore them", "cells")
    return MazeGraph(
        grid,
        passages,
        place(grid, floor, stored.start, "start"),
        tuple(dict.fromkeys(place(grid, floor, goal, "goals") for goal in stored.goals)),
        costs=None if stored.costs is None else np.concatenate(stored.costs),
        solid=solid if stored.blocks else None,
        diagonal=stored.diagonal,
    )
