"""Grids of characters: one for each block, which is a cell of wall or of floor.

A mark is a letter for the start or a goal, such as S. A rule is a line such as -----. The asides
are the lines round the maze, such as its title.
"""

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

_USUAL_SYMBOLS = WALL_SYMBOLS + DOTS + "*-|"
_DIGITS = "0123456789"
_WORD = re.compile(r"[^\W\d_]{3}")
_MAJORITY_SHARE = 0.6
_LEAST_SHARE_OF_TOP_FOUR = 0.8  # a maze's four commonest characters fill this; in prose, less
_ROWS_SAMPLED = 40
_SAMPLE_WIDTH = 2000  # characters
_RULE_SYMBOLS = "-=*#"


def character_table(lines: Sequence[TextLine]) -> CellTable | None:
    """Return the grid of characters that the lines hold, or None if they hold none."""
    likely_rows = [line for line in lines if not names_an_end(line.text)] or lines
    rows, asides = part(lines, _RowTest(likely_rows).is_row)
    if not rows:
        return None
    rows, header = _trim_top(rows)
    rows_upward, footer = _trim_top(rows[::-1])  # upside down, this trims the bottom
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
        self._alphabet = _USUAL_SYMBOLS + _symbols_of_maze(full_rows)
        self._to_spaces = str.maketrans(dict.fromkeys(self._alphabet, " "))

    def is_row(self, text: str) -> bool:
        """Whether the text is a row. One with a typing slip counts, so that it is reported."""
        has_usual_width = len(text) == self._width
        if is_few_numbers(text) and not text.isdecimal():  # such as "1 0 1", or a size
            rows_have_spaced_digits = "0" in self._alphabet and " " in self._alphabet
            return has_usual_width and rows_have_spaced_digits
        is_a_size = len(text) <= 2 and text.strip().isdecimal() and self._width > 3  # such as "12"
        if is_a_size:
            return False
        has_digits_walls_or_dots = text.isdecimal() or "#" in text or "." in text
        if has_usual_width and has_digits_walls_or_dots and " " not in text:
            return True
        return self._is_mostly_known(text)

    def _is_mostly_known(self, text: str) -> bool:
        """Whether most of the text is symbols of the maze, and the rest spells no word."""
        visible_count = len(text) - text.count(" ")
        text_without_symbols = text.translate(self._to_spaces)
        other_characters = text_without_symbols.replace(" ", "")
        mark_count = sum(map(other_characters.count, MARKS))
        unknown_count = len(other_characters) - mark_count
        if unknown_count and _WORD.search(text_without_symbols):
            return False
        has_no_maze_symbol = len(other_characters) == visible_count
        if has_no_maze_symbol and visible_count > 2:
            return False
        # In a line of the usual width, the spaces are cells too.
        cell_count = self._width if len(text) == self._width else visible_count
        return unknown_count <= (1 - _MAJORITY_SHARE) * cell_count


def _usual_width(lines: Sequence[TextLine]) -> int:
    """Return the width whose lines hold most text, not counting the first line of each width.

    So one long line, such as a title, cannot win. A tie goes to the greater width.
    """
    line_count_by_width = Counter(len(line.text) for line in lines)
    return max(
        line_count_by_width, key=lambda width: (width * (line_count_by_width[width] - 1), width)
    )


def _symbols_of_maze(rows: list[str]) -> str:
    """Return the characters that these rows seem to draw a maze with, or "" if they are no maze.

    They are the four commonest characters, less any that stand only once. All ten digits are added
    if the maze seems to use digits, because a rare digit is then a cell too.
    """
    sample = "".join(row[:_SAMPLE_WIDTH] for row in sample_of(rows, most=_ROWS_SAMPLED))
    commonest = Counter(sample).most_common(4)
    symbols = "".join(symbol for symbol, count in commonest if count > 1)
    digit_count = sum(sample.count(digit) for digit in _DIGITS)
    # This comes before the test for prose, which a grid of many different digits would fail.
    is_mostly_digits = digit_count > _MAJORITY_SHARE * len(sample)
    if is_mostly_digits:
        return symbols + _DIGITS
    commonest_count = sum(count for _, count in commonest)
    is_as_varied_as_prose = commonest_count < _LEAST_SHARE_OF_TOP_FOUR * len(sample)
    if len(rows) < 2 or is_as_varied_as_prose or not symbols:
        return ""
    first_or_last_is_a_digit = symbols[0] in _DIGITS or symbols[-1] in _DIGITS
    return symbols + _DIGITS if first_or_last_is_a_digit else symbols


def _without_rule(rows: list[TextLine]) -> list[TextLine]:
    """Return the rows without a rule at the top, such as the underline of a title."""
    if not _starts_with_rule(rows):
        return rows
    return list(dropwhile(lambda row: not row.text, rows[1:]))


def _starts_with_rule(rows: list[TextLine]) -> bool:
    """Whether the first row is a rule, and not the maze's top wall.

    Both repeat one symbol. But a rule has an empty line below it, or else a symbol that is not #
    and that no other row has. In a double-spaced file, an empty line below it means nothing.
    """
    first, *others = rows
    symbol = first.text[0]
    repeats_one_symbol = len(first.text) >= 3 and set(first.text) == {symbol}
    if not others or not repeats_one_symbol or symbol not in _RULE_SYMBOLS:
        return False
    stands_apart = not others[0].text
    if stands_apart:
        is_double_spaced = not others[-2].text  # even the last row has an empty line above it
        return not is_double_spaced
    return symbol != "#" and not any(symbol in row.text for row in others)


def _starts_with_header(rows: list[TextLine]) -> bool:
    """Whether the first row is a header, such as a title that is as wide as the maze.

    A header has three or more symbols that the next rows lack, and is no row of digits.
    """
    if len(rows) <= 3 or rows[0].text.isdecimal():
        return False
    marks_and_later_symbols = set(MARKS + "".join(row.text for row in rows[1:100]))
    return len(set(rows[0].text) - marks_and_later_symbols) >= 3


def _table(rows: list[TextLine], asides: list[TextLine]) -> CellTable:
    """Return the table of the rows' characters, without their indent or spacing.

    Raise if an aside may be a lost row, or if the rows make no grid.
    """
    refuse_stray_rows(asides, rows, cells_of=str)
    indent = min(len(row.text) - len(row.text.lstrip(" ")) for row in rows)
    rows = [TextLine(number, text[indent:]) for number, text in rows]
    _refuse_one_number_a_line(rows)
    grid, notes = _one_character_a_block(_padded_code_points(rows))
    if indent:
        notes.insert(0, f"indented by {indent}")
    # `grid[row, column]` is the code point of a character.
    count_of_code = np.bincount(grid.ravel())
    used_codes = np.flatnonzero(count_of_code).tolist()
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


def _padded_code_points(rows: list[TextLine]) -> Array:
    """Return the rows' code points. A short row is filled up with floor or wall, or refused."""
    return characters(rows, _filler(rows), per_cell=4)


def _filler(rows: list[TextLine]) -> str:
    """Return the character that fills up short rows: a space, or else a wall.

    Rows with no space and no usual wall give no hint, so raise if their lengths differ.
    """
    text = "".join(row.text for row in rows)
    if " " in text:  # spaces are floor, and an editor has trimmed them
        return " "
    wall = next((symbol for symbol in WALL_SYMBOLS if symbol in text), None)
    if wall is None:
        refuse_uneven({row.number: len(row.text) for row in rows})
        return " "
    # If floor is drawn, as with dots, what is missing is wall. If not, it is trimmed spaces.
    has_visible_floor = any(floor in text for floor in DOTS + "-")
    return wall if has_visible_floor else " "


def _one_character_a_block(grid: Array) -> tuple[Array, list[str]]:
    """Return the grid without spacing or doubled characters, and a note if it had either.

    `grid[row, column]` is a code point. Spacing is as in "# . #", and doubling is ██ for one wall.
    """
    used_columns = np.flatnonzero((grid != ord(" ")).any(axis=0))
    spacing = np.gcd.reduce(used_columns)  # greatest common divisor: [0, 2, 6] gives 2
    if spacing >= 2:
        unspaced = grid[:, ::spacing]
        # Wider gaps may be corridors, unless dropping them leaves no space at all.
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
    kept_rows = [row for row in rows if row.text]
    rows_round_blanks = [
        (above, below) for above, below in pairwise(kept_rows) if below.number > above.number + 1
    ]
    is_double_spaced = len(kept_rows) > 2 and len(rows_round_blanks) == len(kept_rows) - 1
    if len(kept_rows) == len(rows) or is_double_spaced:
        return kept_rows
    blank_may_be_floor = not _has_left_wall(kept_rows) and any(" " in row.text for row in kept_rows)
    for above, below in rows_round_blanks:
        if _is_border(above.text) and _is_border(below.text):
            raise fault(below.number, 0, "a second maze starts here; keep one maze in a file")
        if blank_may_be_floor:
            raise fault(above.number + 1, 0, EMPTY_ROW)
    return kept_rows


def _has_left_wall(rows: list[TextLine]) -> bool:
    """Whether the rows start with a wall, but for a gap or two."""
    walled_row_count = sum(row.text.lstrip()[0] in WALL_SYMBOLS for row in rows)
    return walled_row_count >= max(len(rows) - 2, 0.75 * len(rows))


def _is_border(text: str) -> bool:
    """Whether the row is all wall, but for a gap or two."""
    symbol, count = Counter(text).most_common(1)[0]
    return symbol in WALL_SYMBOLS + "1*" and count >= max(len(text) - 2, 0.7 * len(text), 3)
