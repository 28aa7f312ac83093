"""From rows of fields, as spreadsheets and scripts save them, to a table."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.maze.readers.asides import is_few_numbers, part
from mazerender.maze.readers.lines import Line, fault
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
        recurs = uses[field] > 3 and field.replace(":", "").isalnum()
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


def sheet_table(found: Sequence[Row], wall_given: bool) -> Table | None:
    is_row = cell_test([row.fields for row in found[:: len(found) // 60 + 1]])
    fields_of = {row.line.text: row.fields for row in found}
    lines, asides = part([row.line for row in found], lambda text: is_row(fields_of[text]))
    rows = [Row(line, fields_of[line.text]) for line in lines if line.text]
    filled = [row for row in rows if _extent(row.fields)]
    if not filled:
        return None
    sparse = _is_sparse(filled[:60])
    if sparse:
        rows = rows[rows.index(filled[0]) : len(rows) - rows[::-1].index(filled[-1])]
    else:
        rows = filled = _without_margins(filled, asides)
    left = min(_margin(row.fields) for row in filled)
    end = max(_extent(row.fields) for row in filled)
    if not sparse:
        _refuse_uneven(rows, left)
    limits.check_cells(end - left - 1, len(rows) - 1)

    codes: defaultdict[str, int] = defaultdict(count().__next__)
    fields = chain.from_iterable((row.fields + [""] * end)[left:end] for row in rows)
    cells = np.fromiter(map(codes.__getitem__, fields), np.int32).reshape(len(rows), -1)
    texts = {code: _bare(text) for text, code in codes.items()}
    table = Table.of_codes(
        cells,
        texts,
        lines=[row.line.number for row in rows],
        left=left,
        asides=[line for line in asides if not _names_columns(fields_of.get(line.text, []))],
        notes=[f"from field {left + 1}"] if left else [],
    )
    _refuse_thousands(table, cells, texts, ";" in rows[0].line.text)
    if not wall_given:
        _refuse_records(table, fields_of)
    return table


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
    while first < last and (is_margin(rows[first]) or _names_columns(rows[first].fields)):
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


def _names_columns(fields: list[str]) -> bool:
    """A, B, C, or col1, col2, col3."""
    names = [name.upper() for name in map(_bare, fields[:26]) if name]
    stem = names[0].rstrip("01") if names else ""
    series = [ascii_uppercase, *([f"{stem}{n + first}" for n in range(26)] for first in (0, 1))]
    return bool(stem) and len(names) > 2 and any(names == list(s[: len(names)]) for s in series)


def _refuse_uneven(rows: list[Row], left: int) -> None:
    widths = [_extent(row.fields) - left for row in rows]
    ((width, _),) = Counter(widths).most_common(1)
    for row, own in zip(rows, widths, strict=True):
        if own != width:
            problem = f"this row has {own} cells and the others {width}; even them out"
            raise fault(row.line.number, left + min(width, own), problem)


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
            raise table.fault(
                cells == code, f"{found[0]} may be {whole} or {decimal}; write one of those"
            )


def _refuse_records(table: Table, fields_of: dict[str, list[str]]) -> None:
    """A name over each column makes a table of records, and no title."""
    width = table.numbers.shape[1]
    above = [line for line in table.asides if line.text and line.number < table.lines[0]]
    names = [name for name in fields_of[above[-1].text] if name.strip()] if above else []
    spaced = bool(above) and names == above[-1].text.split()  # any title has spaces
    if (
        len(names) == width
        and (len(table.values) > 4 or not spaced)
        and not is_few_numbers(above[-1].text)
    ):
        problem = "this names the columns, as in a list of records; remove it if the rest is a maze"
        raise fault(above[-1].number, 0, problem)
