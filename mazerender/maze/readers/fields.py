"""Finding the separator of a text, and splitting its lines into fields."""

import csv
from collections import Counter
from collections.abc import Sequence

from mazerender import limits
from mazerender.maze.readers.asides import names_an_end
from mazerender.maze.readers.lines import Line
from mazerender.maze.readers.reading import GOAL_MARKS, START_MARKS
from mazerender.maze.readers.sheets import Row, cell_test
from mazerender.maze.readers.table import symbol_of

_SEPARATORS = (";", "\t", ",", "|", " ")
_BARE_BARS = "| " + START_MARKS + GOAL_MARKS


def sheet_rows(lines: Sequence[Line]) -> list[Row] | None:
    """None where the characters make a better rectangle than the fields of any separator do."""
    filled = [line.text for line in lines if line.text and not names_an_end(line.text)]
    sample = [text[:400] for text in filled[:: len(filled) // 60 + 1]]
    weights = {mark: _weight(sample, mark) for mark in _SEPARATORS}
    separator = max(weights, key=weights.__getitem__)
    as_characters = _heaviest_width([(len(text), text) for text in sample if not _has_words(text)])
    if not weights[separator] or weights[separator] < as_characters * (
        1 if separator == " " else 0.4
    ):
        return None
    middle = filled[len(filled) // 2]
    long_lines = sum(2 * len(text) > len(middle) for text in filled)
    limits.check_cells(len(_split(middle, separator)) - 1, long_lines - 1)  # less any rulers
    return [Row(line, _split(line.text, separator)) for line in lines]


def _weight(sample: list[str], separator: str) -> int:
    """How much of the text lies in rows that have the same number of cells."""
    rows = [(_split(text, separator), text) for text in sample]
    is_row = cell_test([fields for fields, _ in rows])
    even = [(len(fields), text) for fields, text in rows if fields[1:] and is_row(fields)]
    if separator == " ":  # except between numbers or words, a space is floor
        spelled = [text for _, text in even if any(map(_is_number_or_word, text.split()))]
        if 2 * len(spelled) < len(even):
            return 0
    if separator == "|" and not any(text.strip(_BARE_BARS) for _, text in even):
        return 0  # with no cells between them, the bars are walls
    return _heaviest_width(even)


def _is_number_or_word(text: str) -> bool:
    return (text.isalpha() and len(set(text)) > 2) or not isinstance(symbol_of(text), str)


def _heaviest_width(rows: list[tuple[int, str]]) -> int:
    weights: Counter[int] = Counter()
    for width, text in rows:
        weights[width] += len(text)
    return max(weights.values(), default=0)


def _has_words(text: str) -> bool:
    return len(set(filter(str.isalpha, text))) > 4


def _split(text: str, separator: str) -> list[str]:
    if separator == " ":
        return text.split()
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [text]
