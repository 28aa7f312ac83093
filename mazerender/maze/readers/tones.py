"""Which pixels of a picture are wall, and which are marks."""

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

_LEAST_CONTRAST = 40
_SAME_TONE = 8
_FAINTEST_MARK = 40  # in opacity
_LARGEST_MARK = 0.3  # of the picture; more of a colour than that is wall or floor
_MOST_FLAT_TONES = 5
_MOST_SMOOTHED = 0.002  # of the pixels of a picture with exact edges
_MANY_SHADED = 0.2  # of the cells
_HALF_OPAQUE = 127


@dataclass(frozen=True)
class Tones:
    darkness: Array
    hue: Array  # of a mark, as a place in NAMES; 0 for wall and floor
    repaired: bool = False  # so that its edges may be a pixel out

    @classmethod
    def of(cls, rgba: Array, may_mark: Collection[str]) -> Self:
        """Part a picture into tones and marks. Only the colours in `may_mark` can be marks."""
        hue = hues(rgba[..., :3]) * (rgba[..., 3] > _FAINTEST_MARK)
        darkness = _darkness(rgba, hue)
        if np.ptp(darkness) < _LEAST_CONTRAST:
            raise InputError("the picture is all one tone; give one whose walls stand out")
        is_ink = darkness > int(darkness.min()) + _LEAST_CONTRAST
        for colour in _distinct(hue[hue > 0]):
            pixels = hue == colour
            if NAMES[colour] not in may_mark or _is_too_much_for_marks(pixels, is_ink):
                hue[pixels] = 0
        return cls(darkness, hue)

    def __getitem__(self, crop: Crop) -> "Tones":
        return Tones(self.darkness[crop], self.hue[crop])

    def without_rim(self, width: int) -> "Tones":
        """Return the picture with its rim painted over, by repeating the pixels just inside."""
        inside = slice(width, -width)
        darkness = np.pad(self.darkness[inside, inside], width, "edge")
        hue = np.pad(self.hue[inside, inside], width, "edge")
        return Tones(darkness, hue, repaired=True)

    @cached_property
    def marks(self) -> Array:
        """Return whether each pixel has the colour of a mark."""
        return self.hue > 0

    @cached_property
    def colours(self) -> list[str]:
        """Return the colours of the marks, the commonest first."""
        marked = self.hue[self.marks]
        pixels = {NAMES[hue]: np.count_nonzero(marked == hue) for hue in _distinct(marked)}
        return sorted(pixels, key=lambda colour: -pixels[colour])

    @cached_property
    def has_few_flat_tones(self) -> bool:
        """Whether it has more than two tones but only a few, as a robot's map has."""
        if self.only_two:
            return False
        return len(_distinct(self.darkness[~self.marks])) <= _MOST_FLAT_TONES

    @cached_property
    def only_two(self) -> bool:
        """Whether the picture has only two tones and no smoothing, so that its edges are exact."""
        smoothed = self._is_between(self.darkness, margin=_SAME_TONE) & ~self.marks
        return not self.repaired and bool(smoothed.mean() < _MOST_SMOOTHED)

    def has_shades(self, edges: Edges) -> bool:
        """Whether the middles of these cells have many tones, each far from wall and floor."""
        x = midpoints(edges.across).astype(int)
        y = midpoints(edges.down).astype(int)
        middles = self.darkness[np.ix_(y, x)]
        is_shaded = self._is_between(middles, margin=_LEAST_CONTRAST)
        if is_shaded.mean() <= _MANY_SHADED:
            return False
        return bool(middles[is_shaded].std() > _LEAST_CONTRAST / 2)

    def _is_between(self, darkness: Array, margin: int) -> Array:
        """Return whether each tone is over `margin` from both the lightest and the darkest."""
        lightest, darkest = self._range
        return (darkness > lightest + margin) & (darkness < darkest - margin)

    def ink(self, light: bool, share: float = 0.5) -> Array:
        """Return whether each pixel is more than `share` of the way from floor to wall in tone."""
        lightest, darkest = self._range
        if light:
            is_wall = self.darkness < lightest + (darkest - lightest) * (1 - share)
        else:
            is_wall = self.darkness > lightest + (darkest - lightest) * share
        return np.asarray(is_wall & ~self.marks)

    @cached_property
    def _range(self) -> tuple[int, int]:
        """Return the lowest and the highest darkness outside the marks."""
        plain = self.darkness[~self.marks]
        return int(plain.min(initial=255)), int(plain.max(initial=0))


def _darkness(rgba: Array, hue: Array) -> Array:
    """Return how far each pixel stands out from a white or transparent page, from 0 to 255."""
    darkness: Array = 255 - np.asarray(Image.fromarray(rgba).convert("L"))
    alpha = rgba[..., 3]
    if alpha.min() < 255:
        return _darkness_on_transparent(darkness, alpha, hue)
    if np.ptp(darkness) < _LEAST_CONTRAST:  # such as blue on black
        brightest_channel = rgba[..., :3].max(axis=2)
        return np.asarray(255 - brightest_channel)
    return darkness


def _darkness_on_transparent(darkness: Array, alpha: Array, hue: Array) -> Array:
    """Return the darkness scaled by opacity, or the opacity alone if all ink has one tone."""
    is_green_or_red = (hue == NAMES.index("green")) | (hue == NAMES.index("red"))
    drawn = darkness[(alpha > _HALF_OPAQUE) & ~is_green_or_red]
    is_one_ink = len(drawn) == 0 or np.ptp(drawn) < _LEAST_CONTRAST
    if is_one_ink:  # even white ink stands out from a transparent page
        return alpha
    return np.asarray(darkness.astype(np.uint16) * alpha // 255, np.uint8)


def _is_too_much_for_marks(pixels: Array, is_ink: Array) -> bool:
    """Whether these pixels outnumber all the other ink, or fill much of the picture."""
    count = np.count_nonzero(pixels)
    other_ink = np.count_nonzero(is_ink & ~pixels)
    return bool(count > other_ink or count > _LARGEST_MARK * pixels.size)


def _distinct(values: Array) -> list[int]:
    """Return the different bytes among these, in rising order."""
    if len(values) == 0:
        return []
    # Pillow counts the bytes of a picture faster than numpy sorts them.
    one_row_picture = Image.fromarray(values[None])
    return [value for value, count in enumerate(one_row_picture.histogram()) if count]
