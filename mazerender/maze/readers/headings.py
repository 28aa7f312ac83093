"""What stands round the cells of a sheet: names of columns and rows, sizes and coordinates.

A row's extent is its number of fields, up to the last that is filled in.
"""

import re
from collections import Counter
from itertools import dropwhile
from string import ascii_uppercase

from mazerender.maze.readers.asides import is_few_numbers
from mazerender.maze.readers.doubts import Doubt
from mazerender.maze.readers.lines import TextLine, position
from mazerender.maze.readers.rows import FieldRow, bare, extent
from mazerender.maze.readers.table import CellTable

_ROWS_TESTED = 60


def without_letters(rows: list[FieldRow]) -> list[FieldRow]:
    """Return the rows without the names of columns above them, or of rows beside them.

    Rows of names at the top are dropped, as are empty ones. A column of names is only blanked.
    """
    rows = list(dropwhile(_is_empty_or_labels, rows))
    first_column = [row.fields[0] for row in rows]
    if are_labels(first_column):
        return [FieldRow(row.line, ["", *row.fields[1:]]) for row in rows]
    return rows


def _is_empty_or_labels(row: FieldRow) -> bool:
    return extent(row.fields) == 0 or are_labels(row.fields)


def are_labels(fields: list[str]) -> bool:
    """Whether the fields run A, B, C or col1, col2, col3, perhaps after a word in the corner."""
    names = [name.upper() for name in map(bare, fields[: len(ascii_uppercase)]) if name]
    return _is_series(names) or _is_series(names[1:])


def _is_series(names: list[str]) -> bool:
    """Whether three names or more run A, B, C, or have one stem and count up from 0 or 1."""
    count = len(names)
    if count < 3 or not names[0][0].isalpha():
        return False
    stem = names[0].rstrip("01")  # COL, if the first name is COL0 or COL1
    numbered = [f"{stem}{number}" for number in range(count + 1)]
    from_0, from_1 = numbered[:-1], numbered[1:]
    return names in (from_0, from_1, list(ascii_uppercase[:count]))


def part_from_numbers(rows: list[FieldRow]) -> tuple[list[FieldRow], list[TextLine]]:
    """Return the rows of cells, and the lines of sizes and coordinates above and below them."""
    width = _usual_width(rows[-_ROWS_TESTED:])
    first, last = 0, len(rows) - 1
    while first < last and _is_size_or_point(rows[first], width):
        first += 1
    while first < last and _is_size_or_point(rows[last], width):
        last -= 1
    outside = rows[:first] + rows[last + 1 :]
    return _with_corner(rows[first : last + 1], width), [row.line for row in outside]


def _usual_width(rows: list[FieldRow]) -> int:
    """Return the width whose rows hold the most fields between them."""
    row_count_by_width = Counter(extent(row.fields) for row in rows)
    return max(row_count_by_width, key=lambda width: width * row_count_by_width[width])


def _is_size_or_point(row: FieldRow, width: int) -> bool:
    """Whether the row is a few numbers that cannot be a row of `width` cells."""
    if not is_few_numbers(row.line.text):
        return False
    numbers = re.findall(r"\d+", row.line.text)
    is_a_full_row = len(numbers) == width and extent(row.fields) == width
    if is_a_full_row:
        return False
    is_too_short = len(numbers) <= width - 2
    states_the_width = str(width) in numbers
    has_no_separator = len(row.fields) == 1
    return is_too_short or states_the_width or has_no_separator


def _with_corner(rows: list[FieldRow], width: int) -> list[FieldRow]:
    """Return the rows with an empty top left field put back, if splitting lost it.

    Where columns and rows are numbered, the corner is blank. Splitting at spaces drops it, which
    leaves the first row one field short.
    """
    head, *body = rows
    is_one_short = width > 3 and extent(head.fields) == width - 1
    if not is_one_short:
        return rows
    columns_are_numbered = head.fields[1] in ("1", "2")  # the second number, from 0 or from 1
    row_labels = [bare(row.fields[0]) for row in body[:2]]
    rows_are_numbered = row_labels in (["0", "1"], ["1", "2"])
    if columns_are_numbered and rows_are_numbered:
        return [FieldRow(head.line, ["", *head.fields]), *body]
    return rows


def starts_with_own_numbers(rows: list[FieldRow]) -> bool:
    """Whether the first row is a few different numbers that no other row has, such as a size."""
    if len(rows) <= 2 or not is_few_numbers(rows[0].line.text):
        return False
    top_numbers = set(rows[0].fields) - {""}
    return len(top_numbers) > 1 and all(top_numbers.isdisjoint(row.fields) for row in rows[1:])


def doubts_about_heading(table: CellTable, fields_of: dict[str, list[str]]) -> list[Doubt]:
    """Return one doubt if each column has a name over it, as in a list of records, or else none.

    `fields_of` gives the fields of a line's text. The table's asides are the lines round it.
    """
    lines_above = [line for line in table.asides if line.text and line.number < table.lines[0]]
    if not lines_above or is_few_numbers(lines_above[-1].text):
        return []
    number, text = lines_above[-1]
    names = [name for name in fields_of[text] if name.strip()]
    is_one_for_each_column = len(names) == table.numbers.shape[1]
    # Words parted by spaces, over a table of few different numbers, are more likely a title.
    is_title = names == text.split() and len(table.values) <= 4
    if not is_one_for_each_column or is_title:
        return []
    seen = f"{position(number)}: this names the columns, as in a list of records"
    return [Doubt(seen, "remove it if the rest is a maze", settled_by=("wall",))]
