"""Numbered lines of text, and errors that point into them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from mazerender import limits, words
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.doubts import Candidate, Doubt
from mazerender.maze.readers.planes import first_point
from mazerender.spec.values import EMOJI_STYLE

BY_ROWS = "write each row of the maze on a line of its own"
EMPTY_ROW = "this empty line may be a row of floor; remove it, or fill it with dots"
LINE_HEAD = 400  # characters; so much of a long line is enough to tell what it is

_Sampled = TypeVar("_Sampled")


class TextLine(NamedTuple):
    number: int
    text: str


def tidied(text: str) -> str:
    """Return the text with one kind of line end and of space, and nothing invisible.

    Raise if it has too many lines.
    """
    if "\r" in text:
        text = re.sub(r"\r+\n?", "\n", text)
    limits.check(text.count("\n"), limits.LINES, "lines", "use a smaller maze")
    text = text.replace("\xa0", " ").replace("\u3000", " ")
    # EMOJI_STYLE is an invisible character after some emoji, and \x1a ends a DOS file.
    return text.replace(EMOJI_STYLE, "").removesuffix("\x1a")


def lines_of(text: str, first: int = 1) -> list[TextLine]:
    """Split a text into lines, numbered from `first` and without trailing spaces."""
    return [TextLine(number, line.rstrip()) for number, line in enumerate(text.split("\n"), first)]


def sample_of(items: Sequence[_Sampled], most: int = 60) -> Sequence[_Sampled]:
    """Return at most so many of the items, evenly spread."""
    step = len(items) // most + 1
    return items[::step]


def position(line: int, column: int = 0) -> str:
    """Name a place in a file. `column` counts from 0, and is shown from 1."""
    return f"line {line}, column {column + 1}"


def fault(line: int, column: int, problem: str) -> InputError:
    """Return an error that points to a place in the file."""
    return InputError(f"{position(line, column)}: {problem}")


def refuse_uneven(widths: dict[int, int], left: int = 0) -> None:
    """Raise unless the number of cells is the same on each of these lines.

    `widths` maps a line's number to its cells. `left` counts the columns before the first cell.
    """
    usual_width, _ = Counter(widths.values()).most_common(1)[0]
    for line, width in widths.items():
        if width != usual_width:
            seen = f"this row has {words.count(width, 'cell')} and the others {usual_width}"
            raise fault(
                line, left + min(width, usual_width), f"{seen}; write one whole row on each line"
            )


def whereabouts(first: int, last: int) -> str:
    """Return a phrase such as "lines 3-9" for a range of lines."""
    return f"lines {first}-{last}" if last > first else f"line {first}"


def characters(rows: Sequence[TextLine], filler: str, per_cell: int = 1) -> Array:
    """Return the rows as a rectangle of code points. `filler` pads the short ones.

    Raise if the maze would be too large, supposing that `per_cell` characters make one cell.
    """
    width = max(len(row.text) for row in rows)
    limits.check_cells(width // per_cell, len(rows))
    text = "".join(row.text.ljust(width, filler) for row in rows)
    # UTF-32 stores each character as its code point, so numpy can take the bytes as they are.
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    return codes.reshape(len(rows), width)


def among(grid: Array, symbols: str) -> Array:
    """Return whether each code point of the grid is one of these symbols."""
    return np.isin(grid, [ord(symbol) for symbol in symbols])


def refuse_any(
    wrong: Array, rows: Sequence[TextLine], seen: str, remedy: str, *candidates: Candidate
) -> None:
    """Raise a doubt about the first wrong character, if there is one.

    `wrong[row, column]` flags the characters of `rows`. `seen` says what is wrong, with a {} for
    the character. `candidates` are other options to try.
    """
    if wrong.any():
        column, row = first_point(wrong)
        text = rows[row].text
        character = text[column] if column < len(text) else " "
        place = position(rows[row].number, column)
        raise Doubt(f"{place}: {seen.format(repr(character))}", remedy, candidates)
