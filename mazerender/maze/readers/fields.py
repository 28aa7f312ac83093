"""Finding the separator of a text, and splitting its lines into fields.

Each way to split the text has a weight: the number of characters in the lines that it makes into
rows of equal width. The heavier the way, the more of the text it explains.
"""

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
_BARS_SPACES_AND_MARKS = "| " + MARKS
_LEAST_WEIGHT_SHARE = 0.4  # that a separator needs, as a share of what the characters have


def sheet_rows(lines: Sequence[TextLine]) -> list[FieldRow] | None:
    """Split the lines into fields. Return None if they are better read as characters."""
    filled_texts = [line.text for line in lines if line.text and not names_an_end(line.text)]
    separator = _best_separator([text[:LINE_HEAD] for text in sample_of(filled_texts)])
    if separator is None:
        return None
    _refuse_too_large(filled_texts, separator)
    return [FieldRow(line, _split(line.text, separator)) for line in lines]


def _refuse_too_large(texts: list[str], separator: str) -> None:
    """Raise if there are too many cells, judging by the middle line before all are split."""
    middle_text = texts[len(texts) // 2]
    columns = len(_split(middle_text, separator))
    rows = sum(2 * len(text) > len(middle_text) for text in texts)  # much shorter lines are no rows
    limits.check_cells(columns - 1, rows - 1)  # one of each may only number the others


def _best_separator(sample: list[str]) -> str | None:
    """Return the heaviest separator, or None if the text is better read a character a cell."""
    weights = {separator: _weight(sample, separator) for separator in _SEPARATORS}
    best = max(_SEPARATORS, key=lambda separator: weights[separator])
    character_rows = [(len(text), text) for text in sample if not _has_words(text)]
    weight_as_characters = _heaviest_width(character_rows)
    # A space needs more evidence than the others, because it is often floor.
    share_needed = 1 if best == " " else _LEAST_WEIGHT_SHARE
    if weights[best] == 0 or weights[best] < share_needed * weight_as_characters:
        return None
    return best


def _weight(sample: list[str], separator: str) -> int:
    """Count the characters in those rows that the separator gives the same number of cells.

    The weight is 0 if the separator is really a symbol of the maze.
    """
    fields_of_lines = [_split(text, separator) for text in sample]
    field_test = FieldTest(fields_of_lines)
    widths_and_texts = [
        (len(fields), text)
        for fields, text in zip(fields_of_lines, sample, strict=True)
        if len(fields) > 1 and field_test.is_row(fields)
    ]
    if _is_part_of_the_maze(separator, [text for _, text in widths_and_texts]):
        return 0
    return _heaviest_width(widths_and_texts)


def _is_part_of_the_maze(separator: str, rows: list[str]) -> bool:
    """Whether the separator is really a symbol of the maze: a space as floor, or | as a wall.

    Spaces are floor if most rows have no number or word between them. Bars are walls if the rows
    hold nothing else but spaces and marks such as S.
    """
    if separator == " ":
        rows_of_fields = [row for row in rows if any(map(_is_number_or_word, row.split()))]
        return len(rows_of_fields) < len(rows) / 2
    if separator == "|":
        return not any(row.strip(_BARS_SPACES_AND_MARKS) for row in rows)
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
    except csv.Error:  # then the whole line is one field
        return [text]
