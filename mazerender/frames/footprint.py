"""Lines that are drawn once, each in its number in place of a colour.

A frame then only looks up the colour that each pixel's number has now.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array, are_within
from mazerender.frames.palette import ENTRIES, LEVELS, Palette
from mazerender.frames.shapes import Extent
from mazerender.frames.strokes import Strokes, covered_pixels, lay_ink

_STROKES_AT_ONCE = 2048  # which keeps the arrays in the processor's cache
_PART_BITS = 27  # of a pixel's mark; its coverage stands in the bits above


class Footprint(NamedTuple):
    """The pixels that some numbered parts cover. Each array has an item for each such pixel."""

    pixels: Array  # y * width + x
    parts: Array  # the number of the part that covers most of it, or of those the highest
    coverage: Array

    def press(self, picture: Array, blends: Array, inks: Array) -> None:
        """Colour the pixels in a picture. `inks` is by part, and `blends` is from `blends_on`."""
        row_starts = inks.astype(np.uint16) * (LEVELS + 1)  # a flat index is quicker
        picture.ravel()[self.pixels] = blends.take(row_starts.take(self.parts) + self.coverage)

    def lay_over(self, picture: Array, palette: Palette, ink: int) -> None:
        """Lay one ink over whatever the picture has in these pixels."""
        lay_ink(picture, self.pixels, self.coverage, palette.blend(ink))

    def only(self, is_kept: Array) -> "Footprint":
        """Return the footprint of the pixels for which `is_kept` is true."""
        kept = np.flatnonzero(is_kept)
        return Footprint(self.pixels.take(kept), self.parts.take(kept), self.coverage.take(kept))


def blends_on(ground: int, palette: Palette, inks: Iterable[int]) -> Array:
    """Return the colours that these inks give on one ground, by [ink, coverage]."""
    blends = np.zeros((ENTRIES, LEVELS + 1), np.uint8)
    for ink in inks:
        blends[ink] = palette.blend(ink)[:, ground]
    return blends


def footprint_of(numbered: Iterable[tuple[Strokes, Array]], room: Extent) -> Footprint:
    """Return the footprint in a room of some strokes, which each come with their parts' numbers."""
    outside = room.width * room.height  # a spare pixel, which takes all that lies outside the room
    marks = np.zeros(outside + 1, np.int32)
    for strokes, parts in numbered:
        for first, batch in strokes.batches(_STROKES_AT_ONCE):
            x, y, coverage, numbers = covered_pixels(batch)
            pixels = np.where(are_within(x, y, *room), y * room.width + x, outside)
            new_marks = coverage.astype(np.int32) << _PART_BITS | parts[first:].take(numbers)
            np.maximum.at(marks, pixels, new_marks.astype(np.int32))
    pixels = np.flatnonzero(marks[:outside] > 0)
    coverage, parts = np.divmod(marks.take(pixels), 2**_PART_BITS)
    return Footprint(pixels, parts.astype(np.intp), coverage.astype(np.uint16))


def footprint_of_course(points: Array, width: float, room: Extent) -> Footprint:
    """Return the footprint of a line through these points, whose parts are its straight pieces."""
    strokes = Strokes(points[:-1], points[1:], width)
    return footprint_of([(strokes, np.arange(len(points) - 1))], room)
