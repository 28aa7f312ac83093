"""A line of a sheet, split into fields, and whether it is a row of a maze."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mazerender.maze.readers.lines import TextLine
from mazerender.maze.readers.table import is_number

_FIELDS_COUNTED = 100  # of each row of the sample
_FIELDS_TESTED = 40
_LEAST_CELL_SHARE = 0.6


class FieldRow(NamedTuple):
    line: TextLine
    fields: list[str]


class FieldTest:
    """Tells a row of cells from other text, by the fields that recur in a sample of rows."""

    def __init__(self, sample: Sequence[list[str]]) -> None:
        rows = [[bare(field) for field in fields[:_FIELDS_COUNTED]] for fields in sample]
        self._times_used = Counter(field for row in rows for field in row)
        self._rows_with_field = Counter(field for row in rows for field in set(row))

    def is_row(self, fields: list[str]) -> bool:
        """Whether the fields are mostly cells: numbers, characters, or words that recur."""
        filled = [field for field in map(bare, fields[:_FIELDS_TESTED]) if field]
        cells = [field for field in filled if self._is_cell(field)]
        if len(cells) == len(filled):
            return True
        if "" in fields and ("#" in cells or "1" in cells):  # a word among a sparse sheet's walls
            return True
        sure_cells = [cell for cell in cells if not self._is_punctuation(cell)]
        return len(sure_cells) > _LEAST_CELL_SHARE * len(filled)

    def _is_cell(self, field: str) -> bool:
        """Whether the field is one character, a word that recurs, or a number."""
        recurs = self._times_used[field] > 3 and field.isalnum()
        return len(field) == 1 or recurs or is_number(field)

    def _is_punctuation(self, field: str) -> bool:
        """Whether the field is a sign that no other row has."""
        return len(field) == 1 and not field.isalnum() and self._rows_with_field[field] <= 1


def bare(field: str) -> str:
    """Return the field without the spaces and single quotes round it."""
    return field.strip().strip("'")


def margin(fields: list[str]) -> int:
    """Count the empty fields before the first that is filled in."""
    for index, field in enumerate(fields):
        if field.strip():
            return index
    return len(fields)


def extent(fields: list[str]) -> int:
    """Count the fields up to the last that is filled in."""
    return len(fields) - margin(fields[::-1])
