"""Grids of characters: one for each block."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, pairwise

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.asides import is_few_numbers, names_an_end, part, refuse_stray_rows
from mazerender.maze.readers.lines import (
    BY_ROWS,
    EMPTY_ROW,
    TextLine,
    among,
    characters,
    fault,
    refuse_uneven,
    sample_of,
)
from mazerender.maze.readers.signs import DOTS, MARKS, WALL_SYMBOLS
from mazerender.maze.readers.table import NUMBER, CellTable, TableKind

_USUAL = WALL_SYMBOLS + DOTS + "*-|"
_DIGITS = "0123456789"
_WORD = re.compile(r"[^\W\d_]{3}")
_MOSTLY = 0.6
_LIKE_A_MAZE = 0.8  # the least share of its four commonest characters; prose has less
_ROWS_SAMPLED = 40
_ROW_HEAD = 2000  # characters of each row of the sample
_RULE_SYMBOLS = "-=*#"


def character_table(lines: Sequence[TextLine]) -> CellTable | None:
    """Return the grid of characters that the lines hold, if they hold one."""
    likely_rows = [line for line in lines if not names_an_end(line.text)] or lines
    rows, asides = part(lines, _RowTest(likely_rows).is_row)
    if not rows:
        return None
    rows, header = _trim_top(rows)
    rows_upward, footer = _trim_top(rows[::-1])
    rows = _without_blanks(rows_upward[::-1])
    return _table(rows, asides + header + footer) if rows else None


def _trim_top(rows: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """Return the rows without a rule or a header at the top, and the header if there is one."""
    rows = _without_rule(rows)
    if _starts_with_header(rows):
        return rows[1:], rows[:1]
    return rows, []


class _RowTest:
    """Tells a row of the maze from other text, by the width and the symbols of most lines."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self._width = _usual_width(lines)
        full_rows = [line.text for line in lines if len(line.text) == self._width]
        self._alphabet = _USUAL + _own_symbols(full_rows)
        self._to_spaces = str.maketrans(dict.fromkeys(self._alphabet, " "))

    def is_row(self, text: str) -> bool:
        """Whether the text is a row. One with a typing slip counts, so that it is reported."""
        has_usual_width = len(text) == self._width
        if is_few_numbers(text) and not text.isdecimal():  # such as "1 0 1", or a size
            rows_have_spaced_digits = "0" in self._alphabet and " " in self._alphabet
            return has_usual_width and rows_have_spaced_digits
        is_a_size = len(text) <= 2 and text.strip().isdecimal() and self._width > 3
        if is_a_size:
            return False
        has_usual_cells = text.isdecimal() or "#" in text or "." in text
        if has_usual_width and has_usual_cells and " " not in text:
            return True
        return self._is_mostly_known(text)

    def _is_mostly_known(self, text: str) -> bool:
        """Whether most of the text is symbols of the maze, and the rest spells no word."""
        visible_count = len(text) - text.count(" ")
        rest = text.translate(self._to_spaces)  # the maze's own symbols are blanked out
        foreign = rest.replace(" ", "")
        mark_count = sum(map(foreign.count, MARKS))
        unknown_count = len(foreign) - mark_count
        if unknown_count and _WORD.search(rest):
            return False
        is_all_foreign = len(foreign) == visible_count
        if is_all_foreign and visible_count > 2:
            return False
        cell_count = self._width if len(text) == self._width else visible_count
        return unknown_count <= (1 - _MOSTLY) * cell_count


def _usual_width(lines: Sequence[TextLine]) -> int:
    """Return the width whose lines hold most text, not counting the first line of each width."""
    lines_with = Counter(len(line.text) for line in lines)
    return max(lines_with, key=lambda width: (width * (lines_with[width] - 1), width))


def _own_symbols(rows: list[str]) -> str:
    """Return the commonest characters of these rows, unless they look like prose."""
    sample = "".join(row[:_ROW_HEAD] for row in sample_of(rows, most=_ROWS_SAMPLED))
    commonest = Counter(sample).most_common(4)
    own = "".join(symbol for symbol, count in commonest if count > 1)
    digit_count = sum(sample.count(digit) for digit in _DIGITS)
    if digit_count > _MOSTLY * len(sample):
        return own + _DIGITS
    commonest_count = sum(count for _, count in commonest)
    if len(rows) < 2 or commonest_count < _LIKE_A_MAZE * len(sample):
        return ""
    if own.strip(_DIGITS) != own:  # where one digit is a symbol, the others are too
        return own + _DIGITS
    return own


def _without_rule(rows: list[TextLine]) -> list[TextLine]:
    """Return the rows without a rule at the top, such as the underline of a title."""
    if not _starts_with_rule(rows):
        return rows
    return list(dropwhile(lambda row: not row.text, rows[1:]))


def _starts_with_rule(rows: list[TextLine]) -> bool:
    """Whether the first row repeats one symbol, and stands apart or has no symbol of the maze."""
    first, *others = rows
    symbol = first.text[0]
    repeats_one_symbol = len(first.text) >= 3 and not first.text.strip(symbol)
    if not others or not repeats_one_symbol or symbol not in _RULE_SYMBOLS:
        return False
    stands_apart = not others[0].text
    if stands_apart:
        is_double_spaced = not others[-2].text  # then every row stands apart
        return not is_double_spaced
    return symbol != "#" and not any(symbol in row.text for row in others)


def _starts_with_header(rows: list[TextLine]) -> bool:
    """Whether the first row has three symbols that no other has, and is no row of digits."""
    if len(rows) <= 3 or rows[0].text.isdecimal():
        return False
    elsewhere = set(MARKS + "".join(row.text for row in rows[1:100]))
    return len(set(rows[0].text) - elsewhere) >= 3


def _table(rows: list[TextLine], asides: list[TextLine]) -> CellTable:
    """Return the table of the rows' characters, without their indent or spacing."""
    refuse_stray_rows(asides, rows, cells_of=str)
    indent = min(len(row.text) - len(row.text.lstrip(" ")) for row in rows)
    rows = [TextLine(number, text[indent:]) for number, text in rows]
    _refuse_one_number_a_line(rows)
    grid, notes = _one_character_a_block(_rectangle(rows))
    if indent:
        notes.insert(0, f"indented by {indent}")
    used_codes = np.flatnonzero(np.bincount(grid.ravel())).tolist()
    return CellTable.of_codes(
        grid,
        {code: chr(code) for code in used_codes},
        kind=TableKind.CHARACTERS,
        lines=[row.number for row in rows],
        left=indent,
        asides=asides,
        notes=notes,
    )


def _refuse_one_number_a_line(rows: list[TextLine]) -> None:
    """Raise for a column of numbers. Only a minus sign tells one from rows of digits."""
    has_minus = any(row.text.startswith("-") for row in rows)
    if has_minus and all(NUMBER.fullmatch(row.text) for row in rows):
        raise InputError(f"each line holds one number, so the maze's width is unknown; {BY_ROWS}")


def _rectangle(rows: list[TextLine]) -> Array:
    """Return the rows' code points. A short row is filled up with floor or wall, or refused."""
    return characters(rows, _filler(rows), per_cell=4)


def _filler(rows: list[TextLine]) -> str:
    """Return the character that fills up short rows. Raise if one is needed and none is plain."""
    text = "".join(row.text for row in rows)
    if " " in text:  # spaces are floor, and an editor has trimmed them
        return " "
    walls = [symbol for symbol in WALL_SYMBOLS if symbol in text]
    if not walls:
        refuse_uneven({row.number: len(row.text) for row in rows})
        return " "
    has_visible_floor = any(floor in text for floor in DOTS + "-")
    return walls[0] if has_visible_floor else " "


def _one_character_a_block(grid: Array) -> tuple[Array, list[str]]:
    """Return the grid without spacing or doubled characters, and a note if it had either."""
    used_columns = np.flatnonzero((grid != ord(" ")).any(axis=0))
    spacing = np.gcd.reduce(used_columns)  # 2 if only every second column is used
    if spacing >= 2:
        unspaced = grid[:, ::spacing]
        if spacing == 2 or not among(unspaced, " ").any():
            return unspaced, ["spaced out"]
    is_block = grid == ord("█")
    blocks_are_doubled = is_block.any() and np.array_equal(is_block[:, ::2], is_block[:, 1::2])
    if blocks_are_doubled:
        merged = np.maximum(grid[:, ::2], grid[:, 1::2])  # a mark has a higher code than a space
        return merged, ["two characters a block"]
    return grid, []


def _without_blanks(rows: list[TextLine]) -> list[TextLine]:
    """Return the rows without empty lines. Raise if one parts two mazes, or may be floor."""
    filled = [row for row in rows if row.text]
    breaks = [
        (above, below) for above, below in pairwise(filled) if below.number > above.number + 1
    ]
    is_double_spaced = len(filled) > 2 and len(breaks) == len(filled) - 1
    if len(filled) == len(rows) or is_double_spaced:
        return filled
    blank_may_be_floor = not _has_left_wall(filled) and any(" " in row.text for row in filled)
    for above, below in breaks:
        if _is_border(above.text) and _is_border(below.text):
            raise fault(below.number, 0, "a second maze starts here; keep one maze in a file")
        if blank_may_be_floor:
            raise fault(above.number + 1, 0, EMPTY_ROW)
    return filled


def _has_left_wall(rows: list[TextLine]) -> bool:
    """Whether the rows start with a wall, but for a gap or two."""
    walled = sum(row.text.lstrip()[0] in WALL_SYMBOLS for row in rows)
    return walled >= max(len(rows) - 2, 0.75 * len(rows))


def _is_border(text: str) -> bool:
    """Whether the row is all wall, but for a gap or two."""
    symbol, count = Counter(text).most_common(1)[0]
    return symbol in WALL_SYMBOLS + "1*" and count >= max(len(text) - 2, 0.7 * len(text), 3)
