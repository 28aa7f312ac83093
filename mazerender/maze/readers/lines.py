"""Numbered lines of text, and errors that point into them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazerender import limits, words
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.spec.values import EMOJI_STYLE

BY_ROWS = "write each row of the maze on a line of its own"
EMPTY_ROW = "this empty line may be a row of floor; remove it, or fill it with dots"


class Line(NamedTuple):
    number: int
    text: str


def tidied(text: str) -> str:
    """With one kind of line end and of space, and nothing that cannot be seen."""
    if "\r" in text:
        text = re.sub(r"\r+\n?", "\n", text)
    limits.check(text.count("\n"), limits.LINES, "lines", "use a smaller maze")
    text = text.replace("\xa0", " ").replace("\u3000", " ")
    return text.replace(EMOJI_STYLE, "").removesuffix("\x1a")


def lines_of(text: str, first: int = 1) -> list[Line]:
    return [Line(number, line.rstrip()) for number, line in enumerate(text.split("\n"), first)]


def position(line: int, column: int = 0) -> str:
    """`column` counts from 0, and is shown from 1."""
    return f"line {line}, column {column + 1}"


def fault(line: int, column: int, problem: str) -> InputError:
    return InputError(f"{position(line, column)}: {problem}")


def refuse_uneven(widths: dict[int, int], left: int = 0) -> None:
    """Raise unless the number of cells is the same on each of these lines."""
    ((usual, _),) = Counter(widths.values()).most_common(1)
    for line, width in widths.items():
        if width != usual:
            seen = f"this row has {words.count(width, 'cell')} and the others {usual}"
            raise fault(line, left + min(width, usual), f"{seen}; write one whole row on each line")


def whereabouts(first: int, last: int) -> str:
    return f"lines {first}-{last}" if last > first else f"line {first}"


def characters(rows: Sequence[Line], filler: str, per_cell: int = 1) -> Array:
    """The rows as a rectangle of code points."""
    width = max(len(row.text) for row in rows)
    limits.check_cells(width // per_cell, len(rows))
    text = "".join(row.text.ljust(width, filler) for row in rows)
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").reshape(len(rows), width)


def among(grid: Array, symbols: str) -> Array:
    return np.isin(grid, list(map(ord, symbols)))


def refuse_any(
    wrong: Array, rows: Sequence[Line], seen: str, remedy: str, *candidates: Candidate
) -> None:
    """Raise for the first wrong character; `seen` has a {} for it."""
    if wrong.any():
        row, column = map(int, np.unravel_index(wrong.argmax(), wrong.shape))
        character = rows[row].text[column : column + 1] or " "
        place = position(rows[row].number, column)
        raise Doubt(f"{place}: {seen.format(repr(character))}", remedy, candidates)
