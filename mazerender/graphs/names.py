"""The names of nodes: their order from A to Z, and finding the one that a user means."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from mazerender import words
from mazerender.errors import InputError

_DIGITS = re.compile(r"(\d+)")
_LONGEST_NUMBER = 20  # digits
_SPACES_AND_BRACKETS = re.compile(r"[\s_()]")
_MOST_NAMES_LISTED = 8


def from_a_to_z(names: Iterable[str]) -> list[str]:
    """Sort names as an index does. Case and accents do not count, and N2 comes before N10."""
    return sorted(names, key=lambda name: (_sorting_text(name), name))


def _sorting_text(name: str) -> str:
    """Return the name in small letters without accents, and with its numbers padded by zeros."""
    letters_and_accents = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(c for c in letters_and_accents if not unicodedata.combining(c))
    return _DIGITS.sub(lambda number: number[0].zfill(_LONGEST_NUMBER), plain)


def loosely(name: str) -> str:
    """Return what two spellings of a name share, such as "Rimnicu Vilcea" and "rimnicu_vilcea"."""
    return _SPACES_AND_BRACKETS.sub("", unicodedata.normalize("NFC", name).casefold())


class NameFinder:
    """It finds a node by its exact name, or by a loose spelling that fits no other node."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = dict.fromkeys(names).keys()

    @cached_property
    def _by_loose_name(self) -> dict[str, list[str]]:
        names_by_spelling: dict[str, list[str]] = {}
        for name in self.names:
            names_by_spelling.setdefault(loosely(name), []).append(name)
        return names_by_spelling

    def find(self, typed: str) -> str | None:
        """Return the name of the node that the text stands for, or None if there is none."""
        if typed in self.names:
            return typed
        alike = self._by_loose_name.get(loosely(typed), [])
        return alike[0] if len(alike) == 1 else None

    def require(self, typed: str, key: str | None = None) -> str:
        """Return the node's name, or raise an InputError with a hint, which blames `key`."""
        name = self.find(typed)
        if name is not None:
            return name
        nearest = words.nearest(loosely(typed), self._by_loose_name)
        if nearest:
            hint = f"did you mean {self._by_loose_name[nearest][0]}?"
        else:
            hint = f"choose from {some_of(self.names)}"
        raise InputError(f"the graph has no node {typed!r:.60}; {hint}", key)


def some_of(names: Iterable[str]) -> str:
    """List the first few names from A to Z, and say how many more there are."""
    in_order = from_a_to_z(names)
    listed = ", ".join(in_order[:_MOST_NAMES_LISTED])
    left_out = len(in_order) - _MOST_NAMES_LISTED
    return f"{listed} and {left_out:,} more" if left_out > 0 else listed
