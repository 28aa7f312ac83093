"""Splitting the text of a matrix into rows of fields."""

import csv
import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mazerender.maze.readers.lines import Line
from mazerender.maze.readers.sketch import (
    GOAL_MARKS,
    START_MARKS,
    WALL_SYMBOLS,
)

_NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,\d+)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_PAIR = re.compile(r"\d+[ x×,]+\d+")
_SYMBOLS = {
    **dict.fromkeys([*START_MARKS, *GOAL_MARKS, ".", ""], math.nan),
    **dict.fromkeys([*WALL_SYMBOLS, "inf"], math.inf),
    "true": 1.0,
    "false": 0.0,
}
_SPLITS = (";", "\t", ",", "|", " ", "")  # the last is for digits that run together


class Row(NamedTuple):
    line: Line
    fields: list[str]


def sheet_rows(lines: Sequence[Line]) -> list[Row]:
    """The lines from the first row of cells to the last, split into fields."""
    texts = [re.sub(r"[][(){}]+,?", " ", line.text).strip(" ") for line in lines]
    sample = [text for text in texts[len(texts) // 2 :][:20] + texts[:200] if text]
    separator = max(
        _SPLITS, key=lambda mark: sum(_is_row(_split(text[:400], mark), mark) for text in sample)
    )
    rows = [Row(line, _split(text, separator)) for line, text in zip(lines, texts, strict=True)]
    found = [index for index, row in enumerate(rows) if _is_row(row.fields, separator)]
    # A size or a pair of coordinates need not use the separator of the cells.
    while (
        found[1:]
        and _PAIR.fullmatch(head := texts[found[0]])
        and not (separator and separator in head)
    ):
        found.pop(0)
    if not found:
        return []
    first, end, width = found[0], found[-1] + 1, len(rows[found[-1]].fields)

    def is_wall(row: Row) -> bool:  # such a row has no digit to tell it by
        return len(row.fields) == width and all(value_of(f) == math.inf for f in row.fields)

    while first and is_wall(rows[first - 1]):
        first -= 1
    while end < len(rows) and is_wall(rows[end]):
        end += 1
    return rows[first:end]


def _split(text: str, separator: str) -> list[str]:
    if separator in (" ", ""):
        return text.split() if separator else list(text.strip('"'))
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [text]
    return [field.strip().strip("'") for field in fields]


def _is_row(fields: list[str], separator: str) -> bool:
    """Mostly cells, so that a row with a slip in it is refused and not skipped."""
    counts = Counter(fields)
    del counts[""]
    cells = sum(
        count
        for field, count in counts.items()
        if value_of(field) is not None or _NUMBER.fullmatch(field)
    )
    if separator in (" ", "") and not any(
        field[0].isdecimal() for field in counts if value_of(field) is not None
    ):
        return (
            separator == " " and cells > 1 and all(f.lower() in ("true", "false") for f in counts)
        )
    return cells > 0.6 * counts.total() and (len(fields) > 1 or not separator)


def value_of(field: str) -> float | None:
    if _NUMBER.fullmatch(field):
        # 1,000 is a thousand in some countries and one in others.
        return (
            None if re.fullmatch(r"[1-9]\d{0,2},\d{3}", field) else float(field.replace(",", "."))
        )
    return _SYMBOLS.get(field, _SYMBOLS.get(field.lower()) if len(field) > 1 else None)
