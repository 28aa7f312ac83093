"""Matrices as spreadsheets and scripts save them: finding the cells among the text."""

import csv
import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from mazerender.maze.readers.lines import Line, fault, whereabouts
from mazerender.maze.readers.matrix import read_matrix
from mazerender.maze.readers.sketch import (
    GOAL_MARKS,
    START_MARKS,
    WALL_SYMBOLS,
    Sketch,
    check_size,
    points,
)

_NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,\d+)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_PAIR = re.compile(r"\d+[ x×,]+\d+")
_SYMBOLS = {
    **dict.fromkeys([*START_MARKS, *GOAL_MARKS, ".", ""], math.nan),
    **dict.fromkeys([*WALL_SYMBOLS, "inf"], math.inf),
    "true": 1.0,
    "false": 0.0,
}
_SPLITS = (";", "\t", ",", "|", " ", "")  # the last is for digits that run together
_MOST_HEADER_NUMBERS = 4  # a size, or a start and a goal


class _Row(NamedTuple):
    line: Line
    fields: list[str]


def sheet_rows(lines: Sequence[Line]) -> list[_Row]:
    """The lines from the first row of cells to the last, split into fields."""
    texts = [re.sub(r"[][(){}]+,?", " ", line.text).strip(" ") for line in lines]
    sample = [text for text in texts[len(texts) // 2 :][:20] + texts[:200] if text]
    separator = max(
        _SPLITS, key=lambda mark: sum(_is_row(_split(text[:400], mark), mark) for text in sample)
    )
    rows = [_Row(line, _split(text, separator)) for line, text in zip(lines, texts, strict=True)]
    found = [index for index, row in enumerate(rows) if _is_row(row.fields, separator)]
    # A size or a pair of coordinates need not use the separator of the cells.
    while (
        found[1:]
        and _PAIR.fullmatch(head := texts[found[0]])
        and not (separator and separator in head)
    ):
        found.pop(0)
    return rows[found[0] : found[-1] + 1] if found else []


def _split(text: str, separator: str) -> list[str]:
    if separator in (" ", ""):
        return text.split() if separator else list(text.strip('"'))
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [text]
    return [field.strip().strip("'") for field in fields]


def _is_row(fields: list[str], separator: str) -> bool:
    """Mostly cells, so that a row with a slip in it is refused and not skipped."""
    counts = Counter(fields)
    del counts[""]
    cells = sum(
        count
        for field, count in counts.items()
        if _value(field) is not None or _NUMBER.fullmatch(field)
    )
    if separator in (" ", "") and not any(
        field[0].isdecimal() for field in counts if _value(field) is not None
    ):
        return (
            separator == " " and cells > 1 and all(f.lower() in ("true", "false") for f in counts)
        )
    return cells > 0.6 * counts.total() and (len(fields) > 1 or not separator)


def _value(field: str) -> float | None:
    if _NUMBER.fullmatch(field):
        # 1,000 is a thousand in some countries and one in others.
        return (
            None if re.fullmatch(r"[1-9]\d{0,2},\d{3}", field) else float(field.replace(",", "."))
        )
    return _SYMBOLS.get(field, _SYMBOLS.get(field.lower()) if len(field) > 1 else None)


def read_sheet(found: list[_Row], wall: int | None) -> Sketch:
    rows = [row for row in found if any(row.fields)]
    check_size(max(len(row.fields) for row in rows), len(rows))
    # A sheet may have only its walls filled in.
    blanks_are_floor = set(chain(*(row.fields for row in rows))) <= {
        "1",
        "",
        *WALL_SYMBOLS,
        *START_MARKS,
        *GOAL_MARKS,
    }
    left = min(next(i for i, field in enumerate(row.fields) if field) for row in rows)
    rows = [_Row(line, _trimmed(fields[left:])) for line, fields in rows]
    if blanks_are_floor and any("" in row.fields for row in rows):
        width = max(len(row.fields) for row in rows)
        rows = [
            _Row(line, (fields[left:] + [""] * width)[:width]) for line, fields in found if fields
        ]
    else:
        blanks_are_floor = False
        rows, labelled = _without_headers(rows, wall)
        if labelled:
            rows, left = [_Row(line, fields[1:]) for line, fields in rows], left + 1
    notes = [whereabouts([row.line for row in rows])] + [f"from field {left + 1}"] * bool(left)

    width = Counter(len(row.fields) for row in rows).most_common(1)[0][0]
    meanings = {field: _value(field) for row in rows for field in set(row.fields)}
    if not blanks_are_floor:
        meanings[""] = None
    unknown = {field for field, value in meanings.items() if value is None}
    for line, fields in rows:
        if not unknown.isdisjoint(fields):
            column = next(i for i, field in enumerate(fields) if field in unknown)
            problem = f"{fields[column]!r:.40} is not a plain number or a mark (S, G); replace it"
            raise fault(
                line, left + column, problem if fields[column] else "this cell is empty; fill it in"
            )
        if len(fields) != width:
            raise fault(
                line,
                left + min(width, len(fields)),
                f"this row has {len(fields)} cells and the others {width}; even them out",
            )
    codes = {field: code for code, field in enumerate(meanings)}
    cells = np.array([list(map(codes.__getitem__, row.fields)) for row in rows], np.int32)
    sketch = read_matrix(np.array(list(meanings.values()), float)[cells], wall)
    starts, goals = (
        points(np.isin(cells, [codes.get(m, -1) for m in marks]))
        for marks in (START_MARKS, GOAL_MARKS)
    )
    sketch.starts, sketch.goals, sketch.notes = (
        starts or sketch.starts,
        goals or sketch.goals,
        notes,
    )
    return sketch


def _trimmed(fields: list[str]) -> list[str]:
    return fields[: max(index for index, field in enumerate(fields) if field) + 1]


def _counts_up(fields: Sequence[str]) -> bool:
    """Whether these are the numbers of columns or rows, from 0 or 1."""
    first = int(fields[0] == "1")
    return len(fields) >= 3 and all(f in (str(n), str(n % 10)) for n, f in enumerate(fields, first))


def _without_headers(rows: list[_Row], wall: int | None) -> tuple[list[_Row], bool]:
    """Drop sizes, coordinates and column numbers. Also say whether the rows are numbered."""
    width = len(rows[-1].fields)
    while rows[1:] and _is_preamble(rows[0].fields, width):
        rows = rows[1:]
    head, body = rows[0].fields, rows[1:]
    labels = [row.fields[0] for row in body]
    if (
        body
        and _counts_up(labels)
        and (_counts_up(head[1:] or [""]) or (len(head) < width and _counts_up(head)))
    ):
        return body, True

    def is_binary(fields: set[str]) -> bool:
        numbers = {
            value for value in map(_value, fields) if value is not None and math.isfinite(value)
        }
        return numbers == {0, 1}

    states_size = head in ([str(len(body)), str(width)], [str(width), str(len(body))])
    letters = len(head) >= 3 and "".join(head).upper() == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(head)]
    if body and letters:
        return body, False
    if body and (_counts_up(head) or states_size):
        if is_binary({field for row in body for field in row.fields}):
            return body, False
        if wall is None:
            raise fault(
                rows[0].line,
                0,
                "this may be a heading or a row of costs; remove it, or give --wall 0 to keep it",
            )
    if _counts_up([row.fields[0] for row in rows]):
        if is_binary({field for row in rows for field in row.fields[1:]}):
            return rows, True
        if wall is None:
            raise fault(
                rows[0].line,
                0,
                "this column may hold row numbers or costs; remove it, or give --wall 0 to keep it",
            )
    return rows, False


def _is_preamble(fields: list[str], width: int) -> bool:
    """A few whole numbers that are too few for a row, or a title."""
    filled = [field for field in fields if field]
    if any(_value(field) is None for field in filled):
        return len(filled) != width and sum(_value(f) is not None for f in filled) <= 0.6 * width
    states_size = str(width) in filled and width > 1
    few = len(filled) <= min(_MOST_HEADER_NUMBERS, max(width - 2, 0))
    return (
        all(map(str.isdecimal, filled))
        and len(fields) != width
        and (few or (states_size and len(filled) <= 2))
    )
