"""Many lines with bends, in two arrays, and the streets and the water that are made of them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array


class Lines(NamedTuple):
    """Line n runs through `points[bounds[n] : bounds[n + 1]]`, which are two or more."""

    points: Array
    bounds: Array

    @classmethod
    def through(cls, lines: Sequence[Sequence[complex] | Array]) -> "Lines":
        points = np.fromiter(chain.from_iterable(lines), complex)
        return cls(points, np.cumsum([0, *map(len, lines)]))

    def line(self, number: int) -> Array:
        return self.points[self.bounds[number] : self.bounds[number + 1]]

    def each(self) -> list[Array]:
        return [self.line(number) for number in range(len(self.bounds) - 1)]

    def pieces(self) -> tuple[Array, Array, Array]:
        """Return the start and the end of each straight piece, and the number of its line."""
        starts = np.delete(self.points, self.bounds[1:] - 1)
        ends = np.delete(self.points, self.bounds[:-1])
        piece_counts = np.diff(self.bounds) - 1
        return starts, ends, np.arange(len(piece_counts)).repeat(piece_counts)


class Streets(NamedTuple):
    """Each street runs from the junction at its tail to the one at its head, with its bends."""

    lines: Lines  # in degrees
    tails: Array
    heads: Array
    metres: Array
    is_one_way: Array
    kinds: Array  # indices into `HIGHWAYS`


class Water(NamedTuple):
    """It is only drawn."""

    rivers: Lines = Lines.through([])
    lakes: Lines = Lines.through([])  # their outlines


class MapData(NamedTuple):
    """All that a map's source holds."""

    streets: Streets
    water: Water
    account: str  # how the source was understood
    is_from_osm: bool
    follows_rules: bool = True  # or else it is taken as stored, whatever the way of travel
