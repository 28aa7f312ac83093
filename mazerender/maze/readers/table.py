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
    return symbol if isinstance(symbol, str) else f"{symbol:.12g}"


class TableKind(StrEnum):
    MATRIX = "a matrix"
    CHARACTERS = "a character grid"
    PAC_MAN = "a Pac-Man layout"


@dataclass(frozen=True)
class CellTable:
    numbers: Array  # NaN where a cell holds a word
    words: dict[str, Array] = field(default_factory=dict)  # where each stands
    kind: TableKind = TableKind.MATRIX
    lines: Sequence[int] = ()  # of the file, for each row
    left: int = 0  # columns of the file before the first
    asides: Sequence[TextLine] = ()
    unused: Sequence[Doubt] = ()
    notes: Sequence[str] = ()
    colours: Sequence[str] = ()  # the words that name the colour of a mark

    @classmethod
    def of_codes(cls, codes: Array, texts: dict[int, str], **source: Any) -> Self:
        """Make a table from a code for each cell, and the text that each code stands for."""
        number_of_code = np.full(max(texts) + 1, np.nan)
        words: dict[str, Array] = {}
        for code, text in texts.items():
            symbol = symbol_of(text)
            if not isinstance(symbol, str):
                number_of_code[code] = symbol
            elif len(words) < _MOST_SYMBOLS:
                words[symbol] = words.get(symbol, False) | (codes == code)
            else:
                raise InputError("it has too many different words for a maze; give a grid")
        return cls(number_of_code[codes], words, **source)

    @classmethod
    def of_array(cls, array: Any) -> Self:
        try:
            values = np.asarray(array)
        except ValueError:
            raise InputError("the rows differ in length; even them out") from None
        holds_numbers_or_text = values.dtype.kind in "biufU"
        if values.ndim != 2 or not holds_numbers_or_text or not values.size:
            raise InputError("expected rows and columns of numbers; give a two-dimensional array")
        limits.check_cells(*values.shape)
        if values.dtype.kind == "U":
            texts, codes = np.unique(values, return_inverse=True)
            return cls.of_codes(codes.reshape(values.shape), dict(enumerate(texts.tolist())))
        missing = np.isnan(values)
        if missing.any():
            x, y = first_point(missing)
            raise InputError(f"cell {x},{y} is not a number; use 0 for a wall")
        return cls(values.astype(float))

    @cached_property
    def counts(self) -> dict[CellSymbol, int]:
        """Count the cells of each symbol, the commonest first. Rare costs may be missing."""
        values, counts = np.unique(self.numbers[~np.isnan(self.numbers)], return_counts=True)
        common = np.argsort(-counts, kind="stable")[:_MOST_SYMBOLS]
        found = dict(zip(values[common].tolist(), counts[common].tolist(), strict=True))
        found |= {word: np.count_nonzero(where) for word, where in self.words.items()}
        return dict(sorted(found.items(), key=lambda item: -item[1]))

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
        """Return what an option's value means here: itself, another case, or its characters."""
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
