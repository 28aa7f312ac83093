"""Finding the rows of a maze among a text's titles and footnotes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError


class Line(NamedTuple):
    number: int
    text: str


def fault(line: Line, column: int, problem: str) -> InputError:
    """`column` counts from 0, and is shown from 1."""
    return InputError(f"line {line.number}, column {column + 1}: {problem}")


def span(lines: Sequence[Line], is_row: Callable[[str], object]) -> list[Line]:
    """From the first row to the last."""
    rows = [index for index, line in enumerate(lines) if is_row(line.text)]
    return list(lines[rows[0] : rows[-1] + 1]) if rows else []


def whereabouts(rows: Sequence[Line]) -> str:
    first, last = rows[0].number, rows[-1].number
    return f"lines {first}-{last}" if last > first else f"line {first}"


def characters(rows: Sequence[Line], filler: str, cells_each: float = 1) -> Array:
    """The rows as a rectangle of characters."""
    width = max(len(row.text) for row in rows)
    limits.check_cells(int(width * cells_each), len(rows))
    text = "".join(row.text.ljust(width, filler) for row in rows)
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").reshape(len(rows), width)


def among(grid: Array, symbols: str) -> Array:
    return np.isin(grid, list(map(ord, symbols)))


def refuse_any(wrong: Array, rows: Sequence[Line], problem: str) -> None:
    """Raise for the first wrong character; `problem` has a {} for it."""
    if wrong.any():
        row, column = map(int, np.unravel_index(wrong.argmax(), wrong.shape))
        raise fault(
            rows[row], column, problem.format(repr(rows[row].text[column : column + 1] or " "))
        )
