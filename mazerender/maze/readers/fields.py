"""Finding the separator of a text, and splitting its lines into fields."""

import csv
from collections import Counter
from collections.abc import Sequence

from mazerender import limits
from mazerender.maze.readers.asides import names_an_end
from mazerender.maze.readers.lines import LINE_HEAD, TextLine, sample_of
from mazerender.maze.readers.rows import FieldRow, FieldTest
from mazerender.maze.readers.signs import MARKS
from mazerender.maze.readers.table import is_number

_SEPARATORS = (";", "\t", ",", "|", " ")
_BARE_BARS = "| " + MARKS
_LEAST_WEIGHT = 0.4  # that a separator needs, as a share of what the characters have


def sheet_rows(lines: Sequence[TextLine]) -> list[FieldRow] | None:
    """Split the lines into fields. Return None if they are better read as characters."""
    filled = [line.text for line in lines if line.text and not names_an_end(line.text)]
    separator = _best_separator([text[:LINE_HEAD] for text in sample_of(filled)])
    if separator is None:
        return None
    _refuse_too_large(filled, separator)
    return [FieldRow(line, _split(line.text, separator)) for line in lines]


def _refuse_too_large(texts: list[str], separator: str) -> None:
    """Raise if there are too many cells, judging by the middle line before all are split."""
    middle = texts[len(texts) // 2]
    columns = len(_split(middle, separator))
    rows = sum(2 * len(text) > len(middle) for text in texts)  # much shorter lines are no rows
    limits.check_cells(columns - 1, rows - 1)  # less any rulers


def _best_separator(sample: list[str]) -> str | None:
    """Return the separator that makes the best rectangle, or None if single characters do.

    The weight of a rectangle is the number of characters in its rows.
    """
    weights = {separator: _weight(sample, separator) for separator in _SEPARATORS}
    best = max(_SEPARATORS, key=lambda separator: weights[separator])
    character_rows = [(len(text), text) for text in sample if not _has_words(text)]
    weight_as_characters = _heaviest_width(character_rows)
    share_needed = 1 if best == " " else _LEAST_WEIGHT
    if weights[best] == 0 or weights[best] < share_needed * weight_as_characters:
        return None
    return best


def _weight(sample: list[str], separator: str) -> int:
    """Count the characters in those rows that the separator gives the same number of cells."""
    split = [_split(text, separator) for text in sample]
    test = FieldTest(split)
    rows = [
        (len(fields), text)
        for fields, text in zip(split, sample, strict=True)
        if len(fields) > 1 and test.is_row(fields)
    ]
    if _is_part_of_the_maze(separator, [text for _, text in rows]):
        return 0
    return _heaviest_width(rows)


def _is_part_of_the_maze(separator: str, rows: list[str]) -> bool:
    """Whether the spaces in these rows are floor, or the bars are walls."""
    if separator == " ":
        rows_of_fields = [row for row in rows if any(map(_is_number_or_word, row.split()))]
        return len(rows_of_fields) < len(rows) / 2
    if separator == "|":
        return not any(row.strip(_BARE_BARS) for row in rows)
    return False


def _is_number_or_word(text: str) -> bool:
    is_word = text.isalpha() and len(set(text)) > 2
    return is_word or is_number(text)


def _heaviest_width(rows: list[tuple[int, str]]) -> int:
    """Add up the lengths of the texts that have each width, and return the largest sum."""
    weights: Counter[int] = Counter()
    for width, text in rows:
        weights[width] += len(text)
    return max(weights.values(), default=0)


def _has_words(text: str) -> bool:
    """Whether the text has more different letters than a row of a maze would."""
    return len(set(filter(str.isalpha, text))) > 4


def _split(text: str, separator: str) -> list[str]:
    """Split a line into fields. A separator inside double quotes does not count."""
    if separator == " ":
        return text.split()
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [text]
