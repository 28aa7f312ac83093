"""From rows of fields, as spreadsheets and scripts save them, to a table.

Asides are the lines round the maze, such as a title. A row's margin is the number of empty fields
before its first value, and its extent is the number of fields up to its last value. In a sparse
sheet only walls and marks are filled in, and empty fields are floor.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers import headings
from mazerender.maze.readers.asides import part, refuse_stray_rows
from mazerender.maze.readers.lines import EMPTY_ROW, TextLine, fault, refuse_uneven, sample_of
from mazerender.maze.readers.planes import consecutive_runs
from mazerender.maze.readers.rows import FieldRow, FieldTest, bare, extent, margin
from mazerender.maze.readers.sense import is_framed
from mazerender.maze.readers.table import NUMBER, CellTable

_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SPARSE_EMPTY_SHARE = 0.15  # the share of empty fields above which they are cells
_ROWS_TESTED = 60
_COLUMNS_TESTED = 200


def sheet_table(all_rows: Sequence[FieldRow]) -> CellTable | None:
    """Return the table of cells that the rows hold, or None if no row looks like cells.

    Titles, labels and lines of other numbers are set aside. Raise if a note stands beside the maze,
    or if a line that was set aside looks like one of its rows.
    """
    fields_of = {row.line.text: row.fields for row in all_rows}
    field_test = FieldTest([row.fields for row in sample_of(all_rows)])
    all_lines = [row.line for row in all_rows]
    lines, asides = part(all_lines, lambda text: field_test.is_row(fields_of[text]))
    rows = [FieldRow(line, fields_of[line.text]) for line in lines if line.text]
    rows = headings.without_letters(rows)
    if not rows:
        return None
    rows, columns, numbers_beside = _find_cells(rows)
    asides += numbers_beside
    asides = [line for line in asides if not headings.are_labels(fields_of[line.text])]
    table = _table(rows, columns, asides)
    _refuse_side_notes(table)

    def cells_of(text: str) -> list[str]:
        fields = fields_of[text]
        return [bare(field) for field in fields[columns.start : extent(fields)]]

    refuse_stray_rows(asides, [row.line for row in _filled_rows(rows)], cells_of)
    return replace(table, unused=headings.doubts_about_heading(table, fields_of))


def _find_cells(rows: list[FieldRow]) -> tuple[list[FieldRow], range, list[TextLine]]:
    """Return the rows and the columns that are cells, and the lines of numbers beside them.

    Raise if the rows differ in length, unless the sheet is sparse.
    """
    filled = _filled_rows(rows)
    if _is_sparse(filled[:_ROWS_TESTED]):
        return _find_sparse_cells(rows, filled)
    rows, numbers_beside = headings.part_from_numbers(filled)
    columns = _used_columns(rows)
    widths = {row.line.number: extent(row.fields) - columns.start for row in rows}
    refuse_uneven(widths, columns.start)
    return rows, columns, numbers_beside


def _find_sparse_cells(
    rows: list[FieldRow], filled: list[FieldRow]
) -> tuple[list[FieldRow], range, list[TextLine]]:
    """Return the rows and columns of cells, and the lines of numbers, of a sparse sheet.

    In such a sheet empty fields are floor, so an empty row between filled ones is kept.
    """
    numbers_beside = []
    if headings.starts_with_own_numbers(filled):
        numbers_beside = [filled[0].line]
        filled = filled[1:]
    # Drop the empty rows above and below.
    first = rows.index(filled[0])
    rows_below = rows[::-1].index(filled[-1])
    rows = rows[first : len(rows) - rows_below]
    columns = _used_columns(filled)
    if _has_side_walls(filled, columns):
        for row in rows:
            if extent(row.fields) == 0:  # an empty row would cut through both outer walls
                raise fault(row.line.number, columns.start, EMPTY_ROW)
    return rows, columns, numbers_beside


def _filled_rows(rows: list[FieldRow]) -> list[FieldRow]:
    """Return the rows in which something is filled in."""
    return [row for row in rows if margin(row.fields) < len(row.fields)]


def _used_columns(rows: list[FieldRow]) -> range:
    """Return the columns from the first to the last that these rows fill in."""
    first = min(margin(row.fields) for row in rows)
    end = max(extent(row.fields) for row in rows)
    return range(first, end)


def _has_side_walls(rows: list[FieldRow], columns: range) -> bool:
    """Whether every row fills in the first and the last of these columns."""
    return len(rows) > 3 and all(
        margin(row.fields) == columns.start and extent(row.fields) == columns.stop for row in rows
    )


def _is_sparse(rows: list[FieldRow]) -> bool:
    """Whether only walls and marks are filled in, so that an empty field is a cell.

    That is so if many fields are empty, or if some are and no other symbol could be the floor.
    """
    columns = _used_columns(rows)[:_COLUMNS_TESTED]
    times_used = Counter(
        bare(field) for row in rows for field in row.fields[columns.start : columns.stop]
    )
    if times_used[""] > _SPARSE_EMPTY_SHARE * times_used.total():
        return True
    recurring_symbols = [symbol for symbol in times_used if symbol and times_used[symbol] > 2]
    # One recurring symbol is the wall. A second one, or any 0, would be the floor.
    has_other_floor = len(recurring_symbols) > 1 or "0" in times_used
    return "" in times_used and not has_other_floor


def _table(rows: list[FieldRow], columns: range, asides: list[TextLine]) -> CellTable:
    """Return the table of the fields in these rows and columns."""
    limits.check_cells(len(columns) - 1, len(rows) - 1)  # less any rulers
    codes, texts = _codes_and_texts(rows, columns)
    table = CellTable.of_codes(
        codes,
        texts,
        lines=[row.line.number for row in rows],
        left=columns.start,
        asides=asides,
        notes=[f"from field {columns.start + 1}"] if columns.start else [],
    )
    _refuse_thousands(table, codes, texts, has_semicolons=";" in rows[0].line.text)
    return table


def _codes_and_texts(rows: list[FieldRow], columns: range) -> tuple[Array, dict[int, str]]:
    """Return a code for each cell, and the text that each code stands for.

    There may be millions of fields, so no Python runs for each: looking a new text up in
    `code_of` gives that text the next code. The fields "#", ".", "#" get the codes 0, 1, 0.
    """
    code_of: defaultdict[str, int] = defaultdict(count().__next__)
    padding = [""] * columns.stop
    fields = chain.from_iterable(
        (row.fields + padding)[columns.start : columns.stop] for row in rows
    )
    codes = np.fromiter(map(code_of.__getitem__, fields), np.int32)
    return codes.reshape(len(rows), -1), {code: bare(text) for text, code in code_of.items()}


def _refuse_side_notes(table: CellTable) -> None:
    """Raise if something stands beside a walled maze, with an empty column between them."""
    is_filled = ~table.where([""])
    # Each group is a run of neighbouring columns that have something in them.
    groups = consecutive_runs(np.flatnonzero(is_filled.any(axis=0)))
    maze_columns = max(groups, key=len)
    if len(groups) > 1 and is_framed(is_filled[:, maze_columns]):
        is_filled[:, maze_columns] = False  # what is left stands beside the maze
        raise InputError(f"{table.position(is_filled)}: this stands beside the maze; move it below")


def _refuse_thousands(
    table: CellTable, codes: Array, texts: dict[int, str], has_semicolons: bool
) -> None:
    """Raise for 1,200 or 1.200, which is over a thousand in some countries and not in others."""
    ambiguous_texts = {
        code: text for code, text in texts.items() if _MAYBE_THOUSANDS.fullmatch(text)
    }
    if not ambiguous_texts:
        return
    others = [text for code, text in texts.items() if code not in ambiguous_texts]
    points_are_decimal = _points_are_decimal(others, has_semicolons)
    for code, text in ambiguous_texts.items():
        if "," in text or not points_are_decimal:
            whole = text.replace(",", "").replace(".", "")
            decimal = text.replace(",", ".") + "0"
            seen = f"{table.position(codes == code)}: {text} may be {whole} or {decimal}"
            raise InputError(f"{seen}; write one of those")


def _points_are_decimal(texts: list[str], has_semicolons: bool) -> bool:
    """Whether a sheet with these fields writes one and a half as 1.5, and not as 1,5."""
    numbers = "".join(text for text in texts if NUMBER.fullmatch(text))
    if "," in numbers:
        return False
    # Where the comma is decimal, spreadsheets part their fields with semicolons.
    return "." in numbers or not has_semicolons
