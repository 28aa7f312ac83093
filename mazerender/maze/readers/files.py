"""Telling what kind a maze file is, from its content, and reading it."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mazerender import inputs, limits
from mazerender.errors import InputError
from mazerender.maze import stored
from mazerender.maze.graph import MazeGraph
from mazerender.maze.images import decode_picture, is_picture
from mazerender.maze.readers import moving_ai, wall_lists
from mazerender.maze.readers.asides import without_banner
from mazerender.maze.readers.characters import character_table
from mazerender.maze.readers.drawn import read_drawn
from mazerender.maze.readers.ends import settle_ends
from mazerender.maze.readers.fields import sheet_rows
from mazerender.maze.readers.lines import lines_of, tidied
from mazerender.maze.readers.meanings import read_table
from mazerender.maze.readers.picture import read_picture
from mazerender.maze.readers.reading import Reading
from mazerender.maze.readers.rulers import without_rulers
from mazerender.maze.readers.sheets import sheet_table
from mazerender.maze.readers.table import Table
from mazerender.maze.readers.workbook import workbook_rows
from mazerender.maze.readers.wrappings import bare_lines
from mazerender.spec.tables import MazeSpec

_KINDS = "text, a matrix, a workbook, a picture, a Moving AI map or mazerender's JSON"


class Read(NamedTuple):
    maze: MazeGraph
    account: str  # how the file was understood
    published_cost: float | None = None
    problems: Sequence[moving_ai.Problem] = ()  # all of the scenario


def read_file(path: Path, spec: MazeSpec) -> Read:
    data = inputs.read_bytes(path)
    try:
        return _settled(_reading(data, spec), spec)
    except InputError as error:
        raise error if error.key else InputError(f"{path}: {error}") from None


def read_array(array: Any, spec: MazeSpec) -> Read:
    return _settled(_table(Table.of_array(array), spec), spec)


def _settled(reading: Reading, spec: MazeSpec) -> Read:
    grid, problem, problems = reading.maze.grid, None, list[moving_ai.Problem]()
    if spec.scenario:
        if spec.start or spec.goal:
            raise InputError("it sets the start and the goal itself; leave those out", "scenario")
        problem, problems = moving_ai.read_scenario(spec.scenario, grid.size)
        reading = replace(
            reading,
            maze=replace(reading.maze, diagonal=True),
            marked_by=f"problem {problem.number}",
            inverse=None,
        )
        reading.starts, reading.goals = [problem.start], [problem.goal]
    try:
        maze, ends = settle_ends(reading, spec.start, spec.goal)
    except InputError as error:
        if problem and error.key:
            cause = error.reason.partition(";")[0]
            raise InputError(
                f"in problem {problem.number} the {error.key} {cause}; name another problem",
                "scenario",
            ) from None
        raise
    facts = ", ".join([reading.kind, f"{grid.columns}x{grid.rows}", *reading.notes])
    return Read(maze, f"read as {facts}; {ends}", problem and problem.cost, problems)


def _reading(data: bytes, spec: MazeSpec) -> Reading:
    if data.startswith(b"\x93NUMPY"):
        return _table(Table.of_array(_npy(data)), spec)
    if is_picture(data):
        return _picture(data, spec)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        rows, name = workbook_rows(data)
        reading = _table(sheet_table(rows, bool(spec.wall)), spec)
        reading.notes.insert(0, f"sheet {name!r}")
        return reading
    if found := wall_lists.read_maz(data):
        return _no_wall(found, spec)
    text = inputs.decode(data, errors="replace")
    if "\0" in text:
        raise InputError(f"this is not a kind of file that holds a maze; give {_KINDS}")
    return _text(tidied(text), spec)


def _text(text: str, spec: MazeSpec) -> Reading:
    if re.match(r'\s*\{\s*"[^"]*"\s*:', text) or re.search(
        r'\{[^{]*"mazerender-maze"', text[:2000]
    ):
        return _no_wall(_own(_json(text)), spec)
    if moving_ai.is_map(lines_of(text[:2000])):
        return _no_wall(moving_ai.read_map(lines_of(text)), spec)
    lines = without_banner(bare_lines(text))
    if not spec.wall:
        own_marks = "".join(end.symbol for end in spec.ends)
        found = (
            read_drawn(lines, own_marks)
            or wall_lists.read_cell_lines(lines)
            or wall_lists.read_hex_digits(lines)
        )
        if found:
            return found
    rows = sheet_rows(lines)
    return _table(sheet_table(rows, bool(spec.wall)) if rows else character_table(lines), spec)


def _table(table: Table | None, spec: MazeSpec) -> Reading:
    if table is None:
        raise InputError(
            "no maze was found in it; draw walls as # or +--+, or give rows of numbers, in UTF-8"
        )
    if table.lines:
        table = without_rulers(table, spec.wall)
    if not spec.wall and (found := wall_lists.read_masks(table.numbers)):
        found.asides = table.asides
        return found
    return read_table(table, spec)


def _no_wall(reading: Reading, spec: MazeSpec) -> Reading:
    if spec.wall:
        raise InputError(f"{reading.kind} says itself what is a wall; leave it out", "wall")
    return reading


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


def _picture(data: bytes, spec: MazeSpec) -> Reading:
    if spec.wall not in (None, ("0",), ("1",), ("255",)):
        raise InputError("in a picture, give 0 for dark walls or 1 for light ones", "wall")
    rgba, notes = decode_picture(data)
    inside = stored.from_notes(notes, rgba)
    return _own(_json(inside)) if inside else read_picture(rgba, spec.wall and spec.wall != ("0",))


def _npy(data: bytes) -> Any:
    file = BytesIO(data)
    try:
        major, _ = np.lib.format.read_magic(file)
        header = (
            np.lib.format.read_array_header_1_0
            if major == 1
            else np.lib.format.read_array_header_2_0
        )
        shape, _, kind = header(file)
        if len(shape) == 2 and kind.kind in "biuf":
            limits.check_cells(*shape)
            return np.load(BytesIO(data), allow_pickle=False)
    except InputError:
        raise
    except Exception:  # numpy raises many kinds on a damaged header
        raise InputError("this .npy file is damaged; save it again") from None
    return None
