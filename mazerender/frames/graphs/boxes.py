"""Many upright boxes at once, and what they touch. A point or a size is x + iy."""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.shapes import Box, Extent


class Boxes(NamedTuple):
    """Both arrays have an item for each box, and may have any shape."""

    centres: Array
    halves: Array  # half the width + i half the height

    def grown(self, margin: float) -> "Boxes":
        return Boxes(self.centres, self.halves + complex(margin, margin))

    def only(self, indices: Array | list[int]) -> "Boxes":
        return Boxes(self.centres[indices], self.halves[indices])

    def box(self, index: int) -> Box:
        """Return one of them in whole pixels."""
        corner = self.centres[index] - self.halves[index]
        size = 2 * self.halves[index]
        return Box(round(corner.real), round(corner.imag), round(size.real), round(size.imag))

    def overlap(self, others: "Boxes") -> Array:
        """Return whether each box overlaps each of the others, which are along a new last axis."""
        apart = others.centres - self.centres[..., None]
        reach = others.halves + self.halves[..., None]
        return np.asarray((abs(apart.real) < reach.real) & (abs(apart.imag) < reach.imag))

    def overlap_another(self) -> Array:
        """Return whether each of a row of boxes overlaps another one of them."""
        return np.asarray(self.overlap(self).sum(axis=1) > 1)  # each overlaps itself

    def hold(self, points: Array) -> Array:
        """Return whether each box holds each point. The points are along a new last axis."""
        return self.overlap(Boxes(points, np.zeros(len(points), complex)))

    def moved_into(self, room: Extent) -> "Boxes":
        """Return the boxes, each moved in as far as it takes to be in the room."""
        centres, halves = self
        x = centres.real.clip(halves.real + 1, room.width - halves.real - 1)
        y = centres.imag.clip(halves.imag + 1, room.height - halves.imag - 1)
        return Boxes(x + 1j * y, halves)

    def leave(self, room: Extent) -> Array:
        """Return whether each box reaches out of a room whose corner is at the origin."""
        top_left = self.centres - self.halves
        bottom_right = self.centres + self.halves
        is_before = (top_left.real < 0) | (top_left.imag < 0)
        is_beyond = (bottom_right.real > room.width) | (bottom_right.imag > room.height)
        return np.asarray(is_before | is_beyond)

    def crossed_by(self, lines: Array) -> Array:
        """Return whether each line runs through each box. The lines are along a new last axis.

        `lines` is by [line, point]. A straight piece misses a box if the two are apart across, or
        down, or at right angles to the piece.
        """
        middles = (lines[:, 1:] + lines[:, :-1]) / 2  # by [line, piece]
        half_pieces = lines[:, 1:] - middles
        across, down = abs(half_pieces.real), abs(half_pieces.imag)
        apart = middles - self.centres[..., None, None]
        halves = self.halves[..., None, None]
        meets_across = abs(apart.real) < halves.real + across
        meets_down = abs(apart.imag) < halves.imag + down
        sideways = abs(apart.real * half_pieces.imag - apart.imag * half_pieces.real)
        meets_sideways = sideways <= halves.real * down + halves.imag * across
        return np.asarray((meets_across & meets_down & meets_sideways).any(axis=-1))


def joined(*groups: Boxes) -> Boxes:
    centres = np.concatenate([group.centres for group in groups])
    return Boxes(centres, np.concatenate([group.halves for group in groups]))
