"""Many lines with bends, in two arrays, and the streets and the water that are made of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maps.earth import metres_between

_POINTS_AT_ONCE = 50_000  # which saves memory on a large map


class Lines(NamedTuple):
    """Line n runs through `points[bounds[n] : bounds[n + 1]]`, which are two or more."""

    points: Array
    bounds: Array

    @classmethod
    def through(cls, lines: Iterable[Sequence[complex] | Array]) -> "Lines":
        """Collect lines one by one. They are kept as bytes, since there may be millions."""
        points = bytearray()
        sizes = [0]
        for line in lines:
            points += np.asarray(line, complex).tobytes()
            sizes.append(len(line))
        return cls(np.frombuffer(points, complex), np.cumsum(sizes))

    def line(self, number: int) -> Array:
        return self.points[self.bounds[number] : self.bounds[number + 1]]

    def each(self) -> Iterator[Array]:
        return map(self.line, range(len(self.bounds) - 1))

    def pieces(self) -> tuple[Array, Array, Array]:
        """Return the start and the end of each straight piece, and the number of its line."""
        starts = np.delete(self.points, self.bounds[1:] - 1)
        ends = np.delete(self.points, self.bounds[:-1])
        piece_counts = np.diff(self.bounds) - 1
        return starts, ends, np.arange(len(piece_counts)).repeat(piece_counts)

    def metres(self) -> Array:
        """Return the length of each line, if the points are in degrees."""
        to_next_point = np.zeros(len(self.points))
        for first in range(0, len(self.points), _POINTS_AT_ONCE):
            points = self.points[first : first + _POINTS_AT_ONCE + 1]
            to_next_point[first : first + len(points) - 1] = metres_between(points[:-1], points[1:])
        to_next_point[self.bounds[1:] - 1] = 0  # a line's last point has no next
        return np.asarray(np.add.reduceat(to_next_point, self.bounds[:-1]))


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
