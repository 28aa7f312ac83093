"""From rows of fields, as spreadsheets and scripts save them, to a table."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, count, dropwhile
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.asides import is_few_numbers, part, refuse_stray_rows
from mazerender.maze.readers.doubts import Doubt
from mazerender.maze.readers.lines import EMPTY_ROW, Line, fault, position, refuse_uneven
from mazerender.maze.readers.sense import is_framed
from mazerender.maze.readers.table import NUMBER, Table, symbol_of

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class Row(NamedTuple):
    line: Line
    fields: list[str]


def cell_test(sample: Sequence[list[str]]) -> Callable[[list[str]], bool]:
    """A test of whether fields are mostly cells: numbers, characters, or words that recur."""
    uses = Counter(_bare(field) for fields in sample for field in fields[:100])
    rows_with = Counter(field for fields in sample for field in set(map(_bare, fields[:100])))

    def is_cell(field: str) -> bool:
        recurs = uses[field] > 3 and field.isalnum()
        return len(field) == 1 or recurs or not isinstance(symbol_of(field), str)

    def is_row(fields: list[str]) -> bool:
        filled = [field for field in map(_bare, fields[:40]) if field]
        cells = list(filter(is_cell, filled))
        if cells == filled:
            return True
        if "" in fields and {"#", "1"} & set(cells):  # a word among the walls of a sparse sheet
            return True
        # Beside a word, a sign that no other row has is punctuation.
        return sum(len(c) > 1 or c.isalnum() or rows_with[c] > 1 for c in cells) > 0.6 * len(filled)

    return is_row


def sheet_table(found: Sequence[Row]) -> Table | None:
    is_row = cell_test([row.fields for row in found[:: len(found) // 60 + 1]])
    fields_of = {row.line.text: row.fields for row in found}
    lines, asides = part([row.line for row in found], lambda text: is_row(fields_of[text]))
    rows = [Row(line, fields_of[line.text]) for line in lines if line.text]
    rows = _without_letters(rows)
    filled = [row for row in rows if _extent(row.fields)]
    if not filled:
        return None
    sparse = _is_sparse(filled[:60])
    if sparse:
        if is_few_numbers(filled[0].line.text) and _has_symbols_of_its_own(filled):
            asides.append(filled.pop(0).line)
        rows = rows[rows.index(filled[0]) : len(rows) - rows[::-1].index(filled[-1])]
    else:
        rows = filled = _without_margins(filled, asides)
    left = min(_margin(row.fields) for row in filled)
    end = max(_extent(row.fields) for row in filled)
    if not sparse:
        refuse_uneven({row.line.number: _extent(row.fields) - left for row in rows}, left)
    elif len(filled) > 3 and all((_margin(f), _extent(f)) == (left, end) for _, f in filled):
        for row in rows:  # an empty one would cut through both outer walls
            if not _extent(row.fields):
                raise fault(row.line.number, left, EMPTY_ROW)
    limits.check_cells(end - left - 1, len(rows) - 1)

    codes: defaultdict[str, int] = defaultdict(count().__next__)
    fields = chain.from_iterable((row.fields + [""] * end)[left:end] for row in rows)
    cells = np.fromiter(map(codes.__getitem__, fields), np.int32).reshape(len(rows), -1)
    texts = {code: _bare(text) for text, code in codes.items()}
    asides = [line for line in asides if not _names_columns(fields_of.get(line.text, []))]
    table = Table.of_codes(
        cells,
        texts,
        lines=[row.line.number for row in rows],
        left=left,
        asides=asides,
        notes=[f"from field {left + 1}"] if left else [],
    )
    _refuse_thousands(table, cells, texts, ";" in rows[0].line.text)
    _refuse_side_notes(table)

    def cells_of(text: str) -> list[str]:
        fields = fields_of[text]
        return [_bare(field) for field in fields[left : _extent(fields)]]

    refuse_stray_rows(asides, [row.line for row in filled], cells_of)
    return replace(table, unused=_heading_of_records(table, fields_of))


def _bare(field: str) -> str:
    return field.strip().strip("'")


def _margin(fields: list[str]) -> int:
    """The number of empty fields before the first that is filled in."""
    return next((index for index, field in enumerate(fields) if field.strip()), len(fields))


def _extent(fields: list[str]) -> int:
    """The number of fields up to the last that is filled in."""
    return len(fields) - _margin(fields[::-1])


def _is_sparse(rows: list[Row]) -> bool:
    """Whether only walls and marks are filled in, so that an empty field is a cell."""
    left = min(_margin(row.fields) for row in rows)
    end = max(_extent(row.fields) for row in rows)
    symbols = Counter(_bare(field) for row in rows for field in row.fields[left:end][:200])
    common = [symbol for symbol, uses in symbols.items() if symbol and uses > 2]
    return symbols[""] > 0.15 * symbols.total() or (
        "" in symbols and len(common) < 2 and "0" not in symbols
    )


def _without_margins(rows: list[Row], asides: list[Line]) -> list[Row]:
    """Move the sizes, coordinates and column letters above and below the cells to `asides`."""
    widths = Counter(_extent(row.fields) for row in rows[-60:])
    width = max(widths, key=lambda width: width * widths[width])

    def is_margin(row: Row) -> bool:
        numbers = re.findall(r"\d+", row.line.text[:60])
        if not is_few_numbers(row.line.text) or len(numbers) == _extent(row.fields) == width:
            return False
        return len(numbers) <= width - 2 or str(width) in numbers or not row.fields[1:]

    first, last = 0, len(rows) - 1
    while first < last and is_margin(rows[first]):
        first += 1
    while first < last and is_margin(rows[last]):
        last -= 1
    asides += [row.line for row in rows[:first] + rows[last + 1 :]]
    rows = rows[first : last + 1]
    labels = [_bare(row.fields[0]) for row in rows[1:3]]
    head_is_short = _extent(rows[0].fields) == width - 1 > 2
    if head_is_short and rows[0].fields[1] in ("1", "2") and labels in (["0", "1"], ["1", "2"]):
        rows = [Row(rows[0].line, ["", *rows[0].fields]), *rows[1:]]  # two rulers' empty corner
    return rows


def _without_letters(rows: list[Row]) -> list[Row]:
    """Return the rows without the names of columns above them, or of rows beside them."""
    rows = list(dropwhile(lambda row: not _extent(row.fields) or _names_columns(row.fields), rows))
    if _names_columns([row.fields[0] for row in rows]):
        return [Row(row.line, ["", *row.fields[1:]]) for row in rows]
    return rows


def _names_columns(fields: list[str]) -> bool:
    """Whether they run A, B, C or col1, col2, col3, perhaps after a word in the corner."""
    filled = [name.upper() for name in map(_bare, fields[:26]) if name]
    for names in filled, filled[1:]:
        stem = names[0].rstrip("01") if names else ""
        numbered = [[f"{stem}{first + n}" for n in range(len(names))] for first in (0, 1)]
        series = [*numbered, list(ascii_uppercase[: len(names)])]
        if len(names) > 2 and stem[:1].isalpha() and names in series:
            return True
    return False


def _has_symbols_of_its_own(rows: list[Row]) -> bool:
    """Whether the first row has two symbols, and no other row has one of them."""
    own = set(rows[0].fields) - {""}
    return len(rows) > 2 and len(own) > 1 and all(own.isdisjoint(row.fields) for row in rows[1:])


def _refuse_side_notes(table: Table) -> None:
    """Raise if something stands beside a walled maze, with an empty column between them."""
    filled = ~table.where([""])
    used = np.flatnonzero(filled.any(axis=0))
    parts = np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)
    maze = max(parts, key=len)
    if len(parts) > 1 and is_framed(filled[:, maze]):
        filled[:, maze] = False
        raise InputError(f"{table.position(filled)}: this stands beside the maze; move it below")


def _refuse_thousands(table: Table, cells: Array, texts: dict[int, str], semicolons: bool) -> None:
    """1,200 and 1.200 are a thousand and more in some countries, and just over one in others."""
    doubtful = {
        code: found for code, text in texts.items() if (found := _THOUSANDS.fullmatch(text))
    }
    if not doubtful:
        return
    plain = "".join(t for code, t in texts.items() if code not in doubtful and NUMBER.fullmatch(t))
    points_are_decimal = "," not in plain and ("." in plain or not semicolons)
    for code, found in doubtful.items():
        if found[1] == "," or not points_are_decimal:
            whole, decimal = found[0].replace(found[1], ""), found[0].replace(",", ".") + "0"
            seen = f"{table.position(cells == code)}: {found[0]} may be {whole} or {decimal}"
            raise InputError(f"{seen}; write one of those")


def _heading_of_records(table: Table, fields_of: dict[str, list[str]]) -> list[Doubt]:
    """A name over each column makes a table of records, and no title."""
    above = [line for line in table.asides if line.text and line.number < table.lines[0]]
    if not above or is_few_numbers(above[-1].text):
        return []
    number, text = above[-1]
    names = [name for name in fields_of[text] if name.strip()]
    is_title = names == text.split() and len(table.values) <= 4  # any title has spaces
    if len(names) != table.numbers.shape[1] or is_title:
        return []
    seen = f"{position(number)}: this names the columns, as in a list of records"
    return [Doubt(seen, "remove it if the rest is a maze", settled_by=("wall",))]
