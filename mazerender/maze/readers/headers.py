"""Telling the headers of a matrix from its cells."""

import math
from collections.abc import Sequence

from mazerender.maze.readers.fields import Row, value_of
from mazerender.maze.readers.lines import fault

_MOST_HEADER_NUMBERS = 4  # a size, or a start and a goal


def _counts_up(fields: Sequence[str]) -> bool:
    """Whether these are the numbers of columns or rows, from 0 or 1."""
    first = int(fields[0] == "1")
    return len(fields) >= 3 and all(f in (str(n), str(n % 10)) for n, f in enumerate(fields, first))


def without_headers(rows: list[Row], wall: int | None) -> tuple[list[Row], bool]:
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
            value for value in map(value_of, fields) if value is not None and math.isfinite(value)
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
    if any(value_of(field) is None for field in filled):
        return len(filled) != width and sum(value_of(f) is not None for f in filled) <= 0.6 * width
    states_size = str(width) in filled and width > 1
    few = len(filled) <= min(_MOST_HEADER_NUMBERS, max(width - 2, 0))
    return (
        all(map(str.isdecimal, filled))
        and len(fields) != width
        and (few or (states_size and len(filled) <= 2))
    )
