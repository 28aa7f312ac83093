"""Telling what kind a maze file is, from its content, and reading it."""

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
from mazerender.maze.graph import MazeGraph
from mazerender.maze.images import decode_picture, is_picture
from mazerender.maze.readers import moving_ai, wall_lists
from mazerender.maze.readers.asides import without_banner
from mazerender.maze.readers.characters import character_table
from mazerender.maze.readers.decide import decide
from mazerender.maze.readers.drawn import read_drawn
from mazerender.maze.readers.fields import sheet_rows
from mazerender.maze.readers.foreign import refuse_foreign
from mazerender.maze.readers.lines import Line, lines_of, tidied
from mazerender.maze.readers.meanings import read_table
from mazerender.maze.readers.picture import read_picture
from mazerender.maze.readers.reading import NO_MAZE, Reader, Reading
from mazerender.maze.readers.rulers import without_rulers
from mazerender.maze.readers.sheets import sheet_table
from mazerender.maze.readers.table import Table
from mazerender.maze.readers.workbook import workbook_reader
from mazerender.maze.readers.wrappings import bare_lines
from mazerender.spec.tables import MazeSpec

_KINDS = "text, a matrix, a workbook, a picture, a Moving AI map or mazerender's JSON"


class Read(NamedTuple):
    maze: MazeGraph
    account: str  # how the file was understood
    published_cost: float | None = None
    problems: Sequence[moving_ai.ScenarioProblem] = ()  # all of the scenario


def read_file(path: Path, spec: MazeSpec) -> Read:
    data = inputs.read_bytes(path)
    try:
        return _read(_reader(data), spec)
    except InputError as error:
        raise error if error.key else InputError(f"{path}: {error}") from None


def read_array(array: Any, spec: MazeSpec) -> Read:
    return _read(partial(read_table, Table.of_array(array)), spec)


def _read(reader: Reader, spec: MazeSpec) -> Read:
    if spec.scenario:
        reading, problem, problems = moving_ai.read_with_scenario(reader, spec, spec.scenario)
        return Read(reading.maze, _account(reading), problem.cost, problems)
    reading = decide(reader, spec)
    return Read(reading.maze, _account(reading))


def _account(reading: Reading) -> str:
    size = "{}x{}".format(*reading.maze.grid.size)
    return f"read as {', '.join([reading.kind, size, *reading.notes])}; {reading.whence}"


def _reader(data: bytes) -> Reader:
    if data.startswith(b"\x93NUMPY"):
        return partial(read_table, Table.of_array(_npy(data)))
    if is_picture(data):
        rgba, notes = decode_picture(data)
        inside = stored.from_notes(notes, rgba)
        return _as_it_is(_own(_json(inside))) if inside else partial(read_picture, rgba)
    refuse_foreign(data)
    if data.startswith(b"PK\3\4"):
        return workbook_reader(data)
    if found := wall_lists.read_maz(data):
        return _as_it_is(found)
    text = tidied(inputs.decode(data, errors="replace"))
    if "\0" in text:
        raise InputError(f"this is not a kind of file that holds a maze; give {_KINDS}")
    if re.match(r'\s*\{\s*"[^"]*"\s*:', text) or re.search(
        r'\{[^{]*"mazerender-maze"', text[:2000]
    ):
        return _as_it_is(_own(_json(text)))
    if moving_ai.is_map(lines_of(text[:2000])):
        return _as_it_is(moving_ai.read_map(lines_of(text)))
    return _text_reader(without_banner(bare_lines(text)))


def _text_reader(lines: list[Line]) -> Reader:
    @cache
    def table() -> Table:
        rows = sheet_rows(lines)
        if found := sheet_table(rows) if rows else character_table(lines):
            return found
        raise InputError(NO_MAZE)

    def read(spec: MazeSpec) -> Reading:
        if not spec.wall:
            own_marks = "".join(end.symbol for end in spec.ends)
            found = (
                read_drawn(lines, own_marks)
                or wall_lists.read_cell_lines(lines)
                or wall_lists.read_hex_digits(lines)
            )
            if found:
                return found
        return read_table(without_rulers(table(), spec.wall), spec)

    return read


def _as_it_is(reading: Reading) -> Reader:
    def read(spec: MazeSpec) -> Reading:
        if spec.wall:
            raise InputError(f"{reading.kind} says itself what is a wall; leave it out", "wall")
        return reading

    return read


def _json(text: str) -> dict[str, object]:
    try:
        data: dict[str, object] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}); mend it"
        ) from None
    except (ValueError, RecursionError):
        raise InputError("this JSON is not a maze; give a file from `generate`") from None
    return data


def _own(data: dict[str, object]) -> Reading:
    maze = stored.from_data(data)
    starts, goals = maze.grid.points([maze.start]), maze.grid.points(maze.goals)
    return Reading("a mazerender maze", maze, starts, goals, marked_by="stored")


def _npy(data: bytes) -> Any:
    try:
        return np.load(BytesIO(data), allow_pickle=False)
    except Exception:  # numpy raises many kinds on a damaged file
        raise InputError(
            "this .npy file holds no rows and columns of numbers; save it again"
        ) from None
