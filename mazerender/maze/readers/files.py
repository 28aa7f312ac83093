"""Telling what kind a maze file is, from its content, and reading it.

A reader is a function from options (a `MazeSpec`) to a `Reading`: one way to understand the file.
Thin walls stand between cells, whereas in a table a wall fills a whole cell.
"""

import json
import re
from collections.abc import Sequence
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mazerender import inputs
from mazerender.errors import InputError
from mazerender.maze import stored
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.images import decode_picture, is_picture
from mazerender.maze.readers import moving_ai, wall_lists
from mazerender.maze.readers.asides import without_banner
from mazerender.maze.readers.characters import character_table
from mazerender.maze.readers.decide import decide
from mazerender.maze.readers.drawn import read_drawn
from mazerender.maze.readers.fields import sheet_rows
from mazerender.maze.readers.foreign import refuse_foreign
from mazerender.maze.readers.lines import TextLine, lines_of, tidied
from mazerender.maze.readers.meanings import read_table
from mazerender.maze.readers.picture import read_picture
from mazerender.maze.readers.reading import NO_MAZE, Reader, Reading
from mazerender.maze.readers.rulers import without_rulers
from mazerender.maze.readers.sheets import sheet_table
from mazerender.maze.readers.table import CellTable
from mazerender.maze.readers.wrappings import bare_lines
from mazerender.spec.tables import MazeSpec

_READABLE_KINDS = "text, a matrix, a workbook, a picture, a Moving AI map or mazerender's JSON"
_NPY_SIGNATURE = b"\x93NUMPY"
_ZIP_SIGNATURE = b"PK\3\4"
_OPENING_LENGTH = 2000  # characters, within which a text names its format
_JSON_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_OWN_FORMAT = re.compile(r'\{[^{]*"mazerender-maze"')


class Read(NamedTuple):
    maze: GridMaze
    account: str  # how the file was understood
    published_cost: float | None = None
    problems: Sequence[moving_ai.ScenarioProblem] = ()  # all of the scenario


def read_file(path: Path, spec: MazeSpec) -> Read:
    """Return the maze in a file of any kind. An error about its content names the file."""
    data = inputs.read_bytes(path)
    try:
        return _read(_reader(data), spec)
    except InputError as error:
        if error.key:  # an option is to blame, and not the file
            raise
        raise InputError(f"{path}: {error}") from None


def read_array(array: Any, spec: MazeSpec) -> Read:
    """Return the maze in an array, or in nested lists."""
    return _read(_array_reader(array), spec)


def _read(reader: Reader, spec: MazeSpec) -> Read:
    """Return the maze that the reader finds, with an account of how it was understood.

    A scenario is a Moving AI benchmark file. If one is given, it supplies the start and the goal.
    """
    if spec.scenario:
        reading, problem, problems = moving_ai.read_with_scenario(reader, spec, spec.scenario)
        return Read(reading.maze, _account(reading), problem.cost, problems)
    reading = decide(reader, spec)
    return Read(reading.maze, _account(reading))


def _account(reading: Reading) -> str:
    """Say how the file was understood."""
    columns, rows = reading.maze.grid.size
    facts = [reading.kind, f"{columns}x{rows}", *reading.notes]
    return f"read as {', '.join(facts)}; {reading.whence}"


def _reader(data: bytes) -> Reader:
    """Tell the kind of a file from its content, and return a reader of it."""
    if data.startswith(_NPY_SIGNATURE):
        return _array_reader(_npy(data))
    if is_picture(data):
        return _picture_reader(data)
    refuse_foreign(data)
    if data.startswith(_ZIP_SIGNATURE):
        from mazerender.maze.readers.workbook import workbook_reader  # slow to load, and rare

        return workbook_reader(data)
    # A binary .maz file has no signature, so it is tried after those that do.
    maz_reading = wall_lists.read_maz(data)
    if maz_reading:
        return _fixed_reader(maz_reading)
    return _text_reader(tidied(inputs.decode(data, errors="replace")))


def _array_reader(array: Any) -> Reader:
    return partial(read_table, CellTable.of_array(array))


def _picture_reader(data: bytes) -> Reader:
    """Return a reader of the maze that is stored inside a picture, or else of its pixels."""
    rgba, notes = decode_picture(data)
    stored_json = stored.from_notes(notes, rgba)
    if stored_json:
        return _fixed_reader(_read_stored(stored_json))
    return partial(read_picture, rgba)


def _text_reader(text: str) -> Reader:
    """Return a reader of a text: a stored maze, a Moving AI map, or rows of some kind."""
    is_binary = "\0" in text
    if is_binary:
        raise InputError(f"this is not a kind of file that holds a maze; give {_READABLE_KINDS}")
    opening = text[:_OPENING_LENGTH]
    if _JSON_OBJECT.match(text) or _OWN_FORMAT.search(opening):
        return _fixed_reader(_read_stored(text))
    if moving_ai.is_map(lines_of(opening)):
        return _fixed_reader(moving_ai.read_map(lines_of(text)))
    return _lines_reader(without_banner(bare_lines(text)))


def _lines_reader(lines: list[TextLine]) -> Reader:
    """Return a reader of thin walls if the lines hold any, and otherwise of a table."""
    table = cache(lambda: _table_in(lines))  # made once, and only if it is needed

    def read(spec: MazeSpec) -> Reading:
        if not spec.wall:  # --wall names the symbols of a table
            thin_walls = _read_thin_walls(lines, spec)
            if thin_walls:
                return thin_walls
        return read_table(without_rulers(table(), spec.wall), spec)

    return read


def _read_thin_walls(lines: list[TextLine], spec: MazeSpec) -> Reading | None:
    """Read drawn walls, a line for each cell, or hex digits. Return None if it is none of those."""
    own_marks = "".join(end.symbol for end in spec.ends)
    return (
        read_drawn(lines, own_marks)
        or wall_lists.read_cell_lines(lines)
        or wall_lists.read_hex_digits(lines)
    )


def _table_in(lines: list[TextLine]) -> CellTable:
    """Return the lines as a table of fields, or else of characters. Raise if they are neither."""
    rows = sheet_rows(lines)
    table = sheet_table(rows) if rows else character_table(lines)
    if table is None:
        raise InputError(NO_MAZE)
    return table


def _fixed_reader(reading: Reading) -> Reader:
    """Return the reader of a file that has only one reading. It refuses --wall."""

    def read(spec: MazeSpec) -> Reading:
        if spec.wall:
            raise InputError(f"{reading.kind} says itself what is a wall; leave it out", "wall")
        return reading

    return read


def _json(text: str) -> dict[str, object]:
    """Return the first JSON object in the text, or raise an InputError if it is not valid."""
    try:
        data: dict[str, object] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}); mend it"
        ) from None
    except (ValueError, RecursionError):  # no brace, a huge number, or nesting too deep
        raise InputError("this JSON is not a maze; give a file from `generate`") from None
    return data


def _read_stored(text: str) -> Reading:
    """Return the reading of a maze in mazerender's own JSON."""
    maze = stored.from_data(_json(text))
    starts = maze.grid.points([maze.start])
    goals = maze.grid.points(maze.goals)
    return Reading("a mazerender maze", maze, starts, goals, marked_by="stored")


def _npy(data: bytes) -> Any:
    """Return the array in a .npy file."""
    try:
        return np.load(BytesIO(data), allow_pickle=False)
    except Exception:  # numpy raises many kinds on a damaged file
        raise InputError(
            "this .npy file holds no rows and columns of numbers; save it again"
        ) from None
