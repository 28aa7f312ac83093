"""Telling what kind a maze file is, from its content, and reading it."""

import json
import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mazerender import inputs, limits
from mazerender.errors import InputError
from mazerender.maze import stored
from mazerender.maze.maze import Maze
from mazerender.maze.pictures import decode_picture, is_picture
from mazerender.maze.readers import characters, drawn, moving_ai
from mazerender.maze.readers.ends import settle_ends
from mazerender.maze.readers.fields import sheet_rows
from mazerender.maze.readers.lines import Line
from mazerender.maze.readers.matrix import read_matrix
from mazerender.maze.readers.picture import read_picture
from mazerender.maze.readers.sheets import read_sheet
from mazerender.maze.readers.sketch import Sketch, points
from mazerender.maze.readers.wrappings import COORDINATES, bare_lines
from mazerender.spec.storyboard import MazeSpec

_KINDS = "text, a matrix, a picture, a Moving AI map or mazerender's JSON"


class Read(NamedTuple):
    maze: Maze
    account: str  # how the file was understood
    published_cost: float | None = None
    scenario: Path | None = None


def read_file(path: Path, spec: MazeSpec) -> Read:
    data = inputs.read_bytes(path)
    try:
        return _settled(_sketch(data, spec.wall), spec)
    except InputError as error:
        raise error if error.key else InputError(f"{path}: {error}") from None


def read_array(array: Any, spec: MazeSpec) -> Read:
    return _settled(_array(array, spec.wall), spec)


def _settled(sketch: Sketch, spec: MazeSpec) -> Read:
    grid, problem = sketch.maze.grid, None
    if spec.scenario:
        if spec.start or spec.goal:
            raise InputError("it sets the start and the goal itself; leave those out", "scenario")
        problem = moving_ai.read_problem(spec.scenario, grid.size)
        sketch = replace(
            sketch, maze=replace(sketch.maze, diagonal=True), marked_by=f"problem {problem.number}"
        )
        sketch.starts, sketch.goals = [problem.start], [problem.goal]
    try:
        maze, ends = settle_ends(sketch, spec.start, spec.goal)
    except InputError:
        if problem:
            raise InputError(
                f"problem {problem.number} does not fit this map; give its own map", "scenario"
            ) from None
        raise
    facts = ", ".join([sketch.kind, f"{grid.columns}x{grid.rows}", *sketch.notes])
    return Read(
        maze, f"read as {facts}; {ends}", problem and problem.cost, problem and problem.file
    )


def _sketch(data: bytes, wall: int | None) -> Sketch:
    if data.startswith(b"\x93NUMPY"):
        return _array(_npy(data), wall)
    if is_picture(data):
        return _picture(data, wall)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise InputError("workbooks and archives are not read; save the sheet as CSV")
    text = inputs.decode(data, errors="replace")
    if "\0" in text:
        raise InputError(f"this is not a kind of file that holds a maze; give {_KINDS}")
    return _text(text, wall)


def _text(text: str, wall: int | None) -> Sketch:
    if re.match(r'\s*\{\s*"', text) or re.search(r'\{[^{]*"mazerender-maze"', text[:2000]):
        return _no_wall(_own(_json(text)), wall)
    lines = bare_lines(text)
    if moving_ai.is_map(lines):
        return _no_wall(moving_ai.read_map(lines), wall)
    sketch = _grid(lines, wall)
    if COORDINATES.search(text[:2000]) or COORDINATES.search(text[-2000:]):
        sketch.notes.append("not its coordinates (give them as --start and --goal)")
    return sketch


def _grid(lines: list[Line], wall: int | None) -> Sketch:
    if drawn.is_drawn(lines):
        return _no_wall(drawn.read_drawn(lines), wall)
    sheet, symbols = sheet_rows(lines), characters.with_usual_symbols(lines)
    in_sheet = sum(len(row.line.text) for row in sheet if any(row.fields))
    if sum(len(line.text) for line in symbols if characters.is_character_row(line.text)) > in_sheet:
        return _no_wall(characters.read_characters(symbols), wall)
    if sheet:
        return read_sheet(sheet, wall)
    raise InputError(
        "no maze was found in it; in UTF-8 text, draw walls as # or +--+, or give rows of numbers"
    )


def _no_wall(sketch: Sketch, wall: int | None) -> Sketch:
    if wall is not None:
        raise InputError(
            f"this is for matrices and pictures, not {sketch.kind}; leave it out", "wall"
        )
    return sketch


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


def _own(data: dict[str, object]) -> Sketch:
    maze = stored.from_data(data)
    starts, goals = maze.grid.points([maze.start]), maze.grid.points(maze.goals)
    return Sketch("a mazerender maze", maze, starts, goals, marked_by="stored")


def _picture(data: bytes, wall: int | None) -> Sketch:
    rgba, notes = decode_picture(data)
    inside = stored.from_notes(notes, rgba)
    return _own(_json(inside)) if inside else read_picture(rgba, wall)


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


def _array(array: Any, wall: int | None) -> Sketch:
    try:
        values = np.asarray(array)
    except ValueError:
        raise InputError("the rows differ in length; even them out") from None
    if values.ndim != 2 or values.dtype.kind not in "biuf" or not values.size:
        raise InputError("expected rows and columns of numbers; give a two-dimensional array")
    limits.check_cells(*values.shape)
    values = values.astype(float)
    if missing := points(np.isnan(values) | (values == -np.inf))[:1]:
        raise InputError("cell {},{} is not a number; use 0 for a wall".format(*missing[0]))
    return read_matrix(values, wall)
