"""A rectangle of symbols, before any has a meaning. Text, sheets and arrays all become one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.doubts import Doubt
from mazerender.maze.readers.lines import TextLine, position
from mazerender.maze.readers.planes import first_point

CellSymbol: TypeAlias = float | str
"""What a cell holds: a number, or else a character or a word."""

NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,\d+)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_SPELLED = {"true": 1.0, "false": 0.0, "inf": np.inf, "∞": np.inf}
_MOST_SYMBOLS = 64


def symbol_of(text: str) -> CellSymbol:
    """Return the number that a text spells in any way, or else the text itself."""
    if NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    return _SPELLED.get(text.lower(), text)


def is_number(text: str) -> bool:
    return not isinstance(symbol_of(text), str)


def spell(symbol: CellSymbol) -> str:
    """Return a symbol as text, with no needless decimals."""
    return symbol if isinstance(symbol, str) else f"{symbol:.12g}"


def _checked_array(array: Any) -> Array:
    """Return the values as a numpy array. Raise unless they are rows and columns of cells."""
    try:
        values = np.asarray(array)
    except ValueError:
        raise InputError("the rows differ in length; even them out") from None
    holds_numbers_or_text = values.dtype.kind in "biufU"  # bool, int, unsigned, float, text
    if values.ndim != 2 or not holds_numbers_or_text or not values.size:
        raise InputError("expected rows and columns of numbers; give a two-dimensional array")
    limits.check_cells(*values.shape)
    return values


class TableKind(StrEnum):
    MATRIX = "a matrix"
    CHARACTERS = "a character grid"
    PAC_MAN = "a Pac-Man layout"


@dataclass(frozen=True)
class CellTable:
    """The symbol in each cell, as arrays of [row, column], and where they were in the file."""

    numbers: Array  # NaN where a cell holds a word
    words: dict[str, Array] = field(default_factory=dict)  # whether each cell holds the word
    kind: TableKind = TableKind.MATRIX
    lines: Sequence[int] = ()  # of the file, for each row
    left: int = 0  # columns of the file before the first
    asides: Sequence[TextLine] = ()
    unused: Sequence[Doubt] = ()
    notes: Sequence[str] = ()
    colours: Sequence[str] = ()  # the words that name the colour of a mark

    @classmethod
    def of_codes(cls, codes: Array, texts: dict[int, str], **source: Any) -> Self:
        """Make a table from a code for each cell, and the text that each code stands for.

        `codes` is [row, column], and `source` gives the table's other fields. Raise if there are
        too many different words.
        """
        number_of_code = np.full(max(texts) + 1, np.nan)
        mask_of_word: dict[str, Array] = {}  # these cells stay NaN among the numbers
        for code, text in texts.items():
            symbol = symbol_of(text)
            if not isinstance(symbol, str):
                number_of_code[code] = symbol
            elif len(mask_of_word) < _MOST_SYMBOLS:
                # Several codes may stand for one word, so their cells are joined.
                mask_of_word[symbol] = mask_of_word.get(symbol, False) | (codes == code)
            else:
                raise InputError("it has too many different words for a maze; give a grid")
        return cls(number_of_code[codes], mask_of_word, **source)

    @classmethod
    def of_array(cls, array: Any) -> Self:
        """Make a table from a two-dimensional array, or nested lists, of numbers or texts."""
        values = _checked_array(array)
        if values.dtype.kind == "U":  # texts
            # ["b", "a", "b"] gives the texts ["a", "b"] and the codes [1, 0, 1].
            texts, codes = np.unique(values, return_inverse=True)
            text_of_code = dict(enumerate(texts.tolist()))
            return cls.of_codes(codes.reshape(values.shape), text_of_code)
        missing = np.isnan(values)
        if missing.any():
            x, y = first_point(missing)
            raise InputError(f"cell {x},{y} is not a number; use 0 for a wall")
        return cls(values.astype(float))

    @cached_property
    def counts(self) -> dict[CellSymbol, int]:
        """Count the cells of each symbol, the commonest first. Rare costs may be missing."""
        numbers = self.numbers[~np.isnan(self.numbers)]
        values, counts = np.unique(numbers, return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[:_MOST_SYMBOLS]
        count_of = dict(zip(values[commonest].tolist(), counts[commonest].tolist(), strict=True))
        for word, where in self.words.items():
            count_of[word] = np.count_nonzero(where)
        commonest_first = sorted(count_of, key=lambda symbol: -count_of[symbol])
        return {symbol: count_of[symbol] for symbol in commonest_first}

    @property
    def values(self) -> list[float]:
        """Return the finite numbers among `counts`."""
        return [s for s in self.counts if not isinstance(s, str) and np.isfinite(s)]

    def where(self, symbols: Iterable[CellSymbol]) -> Array:
        """Return whether each cell holds one of these symbols."""
        found = np.zeros(self.numbers.shape, bool)
        for symbol in symbols:
            if isinstance(symbol, str):
                found |= self.words.get(symbol, False)
            else:
                found |= self.numbers == symbol
        return found

    def named(self, text: str) -> list[CellSymbol]:
        """Return the symbols of the table that an option's value names.

        The value is tried as it is, then in another case, and then as separate characters.
        The list is empty if no cell holds any of those.
        """
        spellings = [[text], [text.lower(), text.upper()]]
        if text == " ":
            spellings.append([""])  # a sheet's empty cell
        if self.kind is TableKind.CHARACTERS:
            spellings.append(list(text))
        for texts in spellings:
            symbols = [symbol_of(spelling) for spelling in texts]
            found = [symbol for symbol in symbols if self.where([symbol]).any()]
            if found:
                return found
        return []

    def without(self, rows: int, columns: int) -> Self:
        """Return the table without so many rows at the top and columns at the left."""
        words = {word: where[rows:, columns:] for word, where in self.words.items()}
        return replace(
            self,
            numbers=self.numbers[rows:, columns:],
            words={word: where for word, where in words.items() if where.any()},
            lines=self.lines[rows:],
            left=self.left + columns,
        )

    def position(self, where: Array) -> str:
        """Return where the first of these cells is in the file."""
        x, y = first_point(where)
        return position(self.lines[y], self.left + x) if self.lines else f"cell {x},{y}"
