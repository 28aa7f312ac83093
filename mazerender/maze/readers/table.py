"""A rectangle of symbols, before any has a meaning. Text, sheets and arrays all become one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.doubts import Doubt
from mazerender.maze.readers.lines import Line, position
from mazerender.maze.readers.reading import points

Symbol: TypeAlias = float | str

NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,\d+)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_SPELLED = {"true": 1.0, "false": 0.0, "inf": np.inf, "∞": np.inf}
_MOST_SYMBOLS = 64


def symbol_of(text: str) -> Symbol:
    """One symbol for all the spellings of a number."""
    if NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    return _SPELLED.get(text.lower(), text)


def spell(symbol: Symbol) -> str:
    return symbol if isinstance(symbol, str) else f"{symbol:.12g}"


@dataclass(frozen=True)
class Table:
    numbers: Array  # NaN where a cell holds a word
    words: dict[str, Array] = field(default_factory=dict)  # where each stands
    kind: str = "a matrix"
    lines: Sequence[int] = ()  # of the file, for each row
    left: int = 0  # columns of the file before the first
    asides: Sequence[Line] = ()
    unused: Sequence[Doubt] = ()
    notes: Sequence[str] = ()
    colours: Sequence[str] = ()  # the words that name the colour of a mark

    @classmethod
    def of_codes(cls, codes: Array, texts: dict[int, str], **source: Any) -> Self:
        """`texts` spells each of the codes."""
        values, words = np.full(max(texts) + 1, np.nan), dict[str, Array]()
        for code, text in texts.items():
            if not isinstance(symbol := symbol_of(text), str):
                values[code] = symbol
            elif len(words) < _MOST_SYMBOLS:
                words[symbol] = words.get(symbol, False) | (codes == code)
            else:
                raise InputError("it has too many different words for a maze; give a grid")
        return cls(values[codes], words, **source)

    @classmethod
    def of_array(cls, array: Any) -> Self:
        try:
            values = np.asarray(array)
        except ValueError:
            raise InputError("the rows differ in length; even them out") from None
        if values.ndim != 2 or values.dtype.kind not in "biufU" or not values.size:
            raise InputError("expected rows and columns of numbers; give a two-dimensional array")
        limits.check_cells(*values.shape)
        if values.dtype.kind == "U":
            texts, codes = np.unique(values, return_inverse=True)
            return cls.of_codes(codes.reshape(values.shape), dict(enumerate(texts.tolist())))
        if missing := points(np.isnan(values))[:1]:
            raise InputError("cell {},{} is not a number; use 0 for a wall".format(*missing[0]))
        return cls(values.astype(float))

    @cached_property
    def counts(self) -> dict[Symbol, int]:
        """The commonest symbols first. A cost grid's rarer numbers may be missing."""
        values, counts = np.unique(self.numbers[~np.isnan(self.numbers)], return_counts=True)
        common = np.argsort(-counts, kind="stable")[:_MOST_SYMBOLS]
        found = dict(zip(values[common].tolist(), counts[common].tolist(), strict=True))
        found |= {word: np.count_nonzero(where) for word, where in self.words.items()}
        return dict(sorted(found.items(), key=lambda item: -item[1]))

    @property
    def values(self) -> list[float]:
        """The finite numbers among `counts`."""
        return [s for s in self.counts if not isinstance(s, str) and np.isfinite(s)]

    def where(self, symbols: Iterable[Symbol]) -> Array:
        found = np.zeros(self.numbers.shape, bool)
        for symbol in symbols:
            found |= (
                self.words.get(symbol, False) if isinstance(symbol, str) else self.numbers == symbol
            )
        return found

    def named(self, text: str) -> list[Symbol]:
        """What an option's value stands for here: itself, in another case, or its characters."""
        spellings = [[text], [text.lower(), text.upper()]]
        if text == " ":
            spellings.append([""])  # a sheet's empty cell
        if self.kind == "a character grid":
            spellings.append(list(text))
        for texts in spellings:
            if found := [s for s in map(symbol_of, texts) if self.where([s]).any()]:
                return found
        return []

    def without(self, rows: int, columns: int) -> Self:
        """Without so many rows at the top and columns at the left."""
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
        y, x = map(int, np.unravel_index(where.argmax(), where.shape))
        return position(self.lines[y], self.left + x) if self.lines else f"cell {x},{y}"
