"""Which pixels of a picture are wall, and which are marks.

A tone is a shade of grey. Ink is the pixels that have the tone of a wall, and a mark is a patch of
colour, such as a green start. Arrays are by pixel, as [y, x].
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.colours import NAMES, hues
from mazerender.maze.readers.fitting import Edges
from mazerender.maze.readers.planes import midpoints

Crop: TypeAlias = tuple[slice, slice]
"""The rows and the columns of a part of a picture."""

# How far from floor to wall a pixel's tone must be to count as ink.
VERY_FAINT_INK = 0.18
FAINT_INK = 0.3
HALF_INK = 0.5
STRONG_INK = 0.62

_LEAST_CONTRAST = 40
_SAME_TONE = 8
_LEAST_MARK_OPACITY = 40
_LARGEST_MARK_SHARE = 0.3  # of the picture; more of a colour than that is wall or floor
_MOST_FLAT_TONES = 5
_MOST_SMOOTHED_SHARE = 0.002  # of the pixels of a picture with exact edges
_MOST_SHADED_SHARE = 0.2  # of the cells
_HALF_OPAQUE = 127


@dataclass(frozen=True)
class Tones:
    """A picture, as the darkness of each pixel and the colour of any mark on it."""

    darkness: Array  # from 0 to 255
    hue: Array  # of a mark, as a place in NAMES; 0 for wall and floor
    is_rim_repainted: bool = False  # so that its edges may be a pixel out

    @classmethod
    def of(cls, rgba: Array, may_mark: Collection[str]) -> Self:
        """Split a picture into tones and marks. Raise if it is all one tone.

        `rgba` is [y, x, channel]. A colour gets hue 0, and so counts as wall or floor, if it is not
        in `may_mark` or covers too much to be a mark.
        """
        # A pixel that is too transparent to be a mark is multiplied by False, and so gets hue 0.
        hue = hues(rgba[..., :3]) * (rgba[..., 3] > _LEAST_MARK_OPACITY)
        darkness = _darkness(rgba, hue)
        if np.ptp(darkness) < _LEAST_CONTRAST:
            raise InputError("the picture is all one tone; give one whose walls stand out")
        is_ink = darkness > int(darkness.min()) + _LEAST_CONTRAST
        for colour in _distinct_bytes(hue[hue > 0]):
            has_colour = hue == colour
            if NAMES[colour] not in may_mark or _is_too_much_for_marks(has_colour, is_ink):
                hue[has_colour] = 0
        return cls(darkness, hue)

    def __getitem__(self, crop: Crop) -> "Tones":
        return Tones(self.darkness[crop], self.hue[crop])

    def without_rim(self, width: int) -> "Tones":
        """Return the picture with its rim painted over, by repeating the pixels just inside."""
        inside = slice(width, -width)
        darkness = np.pad(self.darkness[inside, inside], width, "edge")
        hue = np.pad(self.hue[inside, inside], width, "edge")
        return Tones(darkness, hue, is_rim_repainted=True)

    @cached_property
    def marks(self) -> Array:
        """Return whether each pixel has the colour of a mark."""
        return self.hue > 0

    @cached_property
    def colours(self) -> list[str]:
        """Return the colours of the marks, the commonest first."""
        marked_hues = self.hue[self.marks]
        pixel_counts = {
            NAMES[hue]: np.count_nonzero(marked_hues == hue) for hue in _distinct_bytes(marked_hues)
        }
        return sorted(pixel_counts, key=lambda colour: -pixel_counts[colour])

    @cached_property
    def has_few_flat_tones(self) -> bool:
        """Whether it has more than two tones but only a few, as a robot's map has."""
        if self.has_two_tones:
            return False
        return len(_distinct_bytes(self.darkness[~self.marks])) <= _MOST_FLAT_TONES

    @cached_property
    def has_two_tones(self) -> bool:
        """Whether the picture has only two tones and no smoothing, so that its edges are exact."""
        smoothed = self._is_mid_tone(self.darkness, margin=_SAME_TONE) & ~self.marks
        return not self.is_rim_repainted and bool(smoothed.mean() < _MOST_SMOOTHED_SHARE)

    def has_shades(self, edges: Edges) -> bool:
        """Whether the cells' middles have varied greys between wall and floor, like a heat map."""
        x = midpoints(edges.across).astype(int)
        y = midpoints(edges.down).astype(int)
        darkness_of_cells = self.darkness[np.ix_(y, x)]  # [row, column], by cell
        is_shaded = self._is_mid_tone(darkness_of_cells, margin=_LEAST_CONTRAST)
        if is_shaded.mean() <= _MOST_SHADED_SHARE:
            return False
        # A single grey does not count: the greys must differ among themselves.
        return bool(darkness_of_cells[is_shaded].std() > _LEAST_CONTRAST / 2)

    def _is_mid_tone(self, darkness: Array, margin: int) -> Array:
        """Return whether each tone is over `margin` from both the lightest and the darkest."""
        lightest, darkest = self._darkness_range
        return (darkness > lightest + margin) & (darkness < darkest - margin)

    def ink(self, light: bool, threshold: float = HALF_INK) -> Array:
        """Return whether each pixel has the tone of a wall. Marks never do.

        Walls are `light` on dark floor, or else dark on light. A pixel must be more than
        `threshold` of the way from the floor's tone to the wall's.
        """
        lightest, darkest = self._darkness_range
        if light:
            is_wall = self.darkness < lightest + (darkest - lightest) * (1 - threshold)
        else:
            is_wall = self.darkness > lightest + (darkest - lightest) * threshold
        return np.asarray(is_wall & ~self.marks)

    @cached_property
    def _darkness_range(self) -> tuple[int, int]:
        """Return the lowest and the highest darkness outside the marks."""
        plain = self.darkness[~self.marks]
        return int(plain.min(initial=255)), int(plain.max(initial=0))


def _darkness(rgba: Array, hue: Array) -> Array:
    """Return how far each pixel stands out from a white or transparent page, from 0 to 255."""
    darkness: Array = 255 - np.asarray(Image.fromarray(rgba).convert("L"))
    alpha = rgba[..., 3]
    if alpha.min() < 255:
        return _darkness_on_transparent(darkness, alpha, hue)
    # ptp is the highest value less the lowest.
    if np.ptp(darkness) < _LEAST_CONTRAST:  # such as blue on black, which are alike in grey
        brightest_channel = rgba[..., :3].max(axis=2)
        return np.asarray(255 - brightest_channel)
    return darkness


def _darkness_on_transparent(darkness: Array, alpha: Array, hue: Array) -> Array:
    """Return the darkness scaled by opacity, or the opacity alone if all ink has one tone."""
    is_green_or_red = (hue == NAMES.index("green")) | (hue == NAMES.index("red"))
    # Green and red usually mark the ends, so they do not count as a second ink.
    opaque_tones = darkness[(alpha > _HALF_OPAQUE) & ~is_green_or_red]
    is_one_ink = len(opaque_tones) == 0 or np.ptp(opaque_tones) < _LEAST_CONTRAST
    if is_one_ink:  # even white ink stands out from a transparent page
        return alpha
    return np.asarray(darkness.astype(np.uint16) * alpha // 255, np.uint8)


def _is_too_much_for_marks(has_colour: Array, is_ink: Array) -> bool:
    """Whether a colour's pixels outnumber all the other ink, or fill much of the picture."""
    pixel_count = np.count_nonzero(has_colour)
    other_ink_count = np.count_nonzero(is_ink & ~has_colour)
    return bool(
        pixel_count > other_ink_count or pixel_count > _LARGEST_MARK_SHARE * has_colour.size
    )


def _distinct_bytes(values: Array) -> list[int]:
    """Return the different bytes among these, in rising order."""
    if len(values) == 0:
        return []
    # Pillow counts the bytes of a picture faster than numpy sorts them.
    one_row_picture = Image.fromarray(values[None])
    return [value for value, count in enumerate(one_row_picture.histogram()) if count]
