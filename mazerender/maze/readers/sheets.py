"""From rows of fields, as spreadsheets and scripts save them, to a table."""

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

_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SPARSE = 0.15  # the share of empty fields above which they are cells
_ROWS_TESTED = 60
_COLUMNS_TESTED = 200


def sheet_table(all_rows: Sequence[FieldRow]) -> CellTable | None:
    """Return the table that the rows hold, if they hold one."""
    fields_of = {row.line.text: row.fields for row in all_rows}
    test = FieldTest([row.fields for row in sample_of(all_rows)])
    lines, asides = part([row.line for row in all_rows], lambda text: test.is_row(fields_of[text]))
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

    refuse_stray_rows(asides, [row.line for row in _filled(rows)], cells_of)
    return replace(table, unused=headings.doubts_about_heading(table, fields_of))


def _find_cells(rows: list[FieldRow]) -> tuple[list[FieldRow], range, list[TextLine]]:
    """Return the rows and the columns that are cells, and the lines of numbers beside them."""
    filled = _filled(rows)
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
    first = rows.index(filled[0])
    rows_below = rows[::-1].index(filled[-1])
    rows = rows[first : len(rows) - rows_below]
    columns = _used_columns(filled)
    if _has_side_walls(filled, columns):
        for row in rows:
            if extent(row.fields) == 0:  # an empty row would cut through both outer walls
                raise fault(row.line.number, columns.start, EMPTY_ROW)
    return rows, columns, numbers_beside


def _filled(rows: list[FieldRow]) -> list[FieldRow]:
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
    """Whether only walls and marks are filled in, so that an empty field is a cell."""
    columns = _used_columns(rows)[:_COLUMNS_TESTED]
    uses = Counter(
        bare(field) for row in rows for field in row.fields[columns.start : columns.stop]
    )
    if uses[""] > _SPARSE * uses.total():
        return True
    common = [symbol for symbol in uses if symbol and uses[symbol] > 2]
    has_other_floor = len(common) > 1 or "0" in uses
    return "" in uses and not has_other_floor


def _table(rows: list[FieldRow], columns: range, asides: list[TextLine]) -> CellTable:
    """Return the table of the fields in these rows and columns."""
    limits.check_cells(len(columns) - 1, len(rows) - 1)  # less any rulers
    codes, texts = _coded(rows, columns)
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


def _coded(rows: list[FieldRow], columns: range) -> tuple[Array, dict[int, str]]:
    """Return a code for each cell, and the text that each code stands for.

    There may be millions of fields, so no Python runs for each: looking a new text up in
    `code_of` gives it the next code.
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
    groups = consecutive_runs(np.flatnonzero(is_filled.any(axis=0)))
    maze_columns = max(groups, key=len)
    if len(groups) > 1 and is_framed(is_filled[:, maze_columns]):
        is_filled[:, maze_columns] = False
        raise InputError(f"{table.position(is_filled)}: this stands beside the maze; move it below")


def _refuse_thousands(
    table: CellTable, codes: Array, texts: dict[int, str], has_semicolons: bool
) -> None:
    """Raise for 1,200 or 1.200, which is over a thousand in some countries and not in others."""
    doubtful = {code: text for code, text in texts.items() if _THOUSANDS.fullmatch(text)}
    if not doubtful:
        return
    others = [text for code, text in texts.items() if code not in doubtful]
    points_are_decimal = _points_are_decimal(others, has_semicolons)
    for code, text in doubtful.items():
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
