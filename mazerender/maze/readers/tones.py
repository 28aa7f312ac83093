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
        """Return the picture at the same size, with what lies inside the rim drawn through it."""
        inside = slice(width, -width)
        darkness = np.pad(self.darkness[inside, inside], width, "edge")
        hue = np.pad(self.hue[inside, inside], width, "edge")
        return Tones(darkness, hue, repaired=True)

    @cached_property
    def marks(self) -> Array:
        return self.hue > 0

    @cached_property
    def colours(self) -> list[str]:
        """Return the colours of the marks, the commonest first."""
        marked = self.hue[self.marks]
        pixels = {NAMES[hue]: np.count_nonzero(marked == hue) for hue in _distinct(marked)}
        return sorted(pixels, key=lambda colour: -pixels[colour])

    @cached_property
    def has_a_few(self) -> bool:
        """Whether it has a third flat tone or so, as a robot's map has for what is unknown."""
        if self.only_two:
            return False
        return len(_distinct(self.darkness[~self.marks])) <= _MOST_FLAT_TONES

    @cached_property
    def only_two(self) -> bool:
        """Whether the picture has no smoothing, so that its edges are exact."""
        lightest, darkest = self._range
        between = (self.darkness > lightest + _SAME_TONE) & (self.darkness < darkest - _SAME_TONE)
        smoothed = between & ~self.marks
        return not self.repaired and bool(smoothed.mean() < 0.002)

    def has_shades(self, edges: Edges) -> bool:
        """Whether the middles of these cells have many tones, each far from wall and floor."""
        x = midpoints(edges.across).astype(int)
        y = midpoints(edges.down).astype(int)
        lightest, darkest = self._range
        middles = self.darkness[np.ix_(y, x)]
        is_between = (middles > lightest + _LEAST_CONTRAST) & (middles < darkest - _LEAST_CONTRAST)
        return bool(is_between.mean() > 0.2 and middles[is_between].std() > _LEAST_CONTRAST / 2)

    def ink(self, light: bool, share: float = 0.5) -> Array:
        """Return the pixels that are more than that share of the way from floor to wall."""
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
        is_green_or_red = (hue == NAMES.index("green")) | (hue == NAMES.index("red"))
        drawn = darkness[(alpha > 127) & ~is_green_or_red]
        is_one_ink = len(drawn) == 0 or np.ptp(drawn) < _LEAST_CONTRAST
        if is_one_ink:  # which may be white
            return alpha
        return np.asarray(darkness.astype(np.uint16) * alpha // 255, np.uint8)
    if np.ptp(darkness) < _LEAST_CONTRAST:  # such as blue on black
        return np.asarray(255 - rgba[..., :3].max(axis=2))
    return darkness


def _is_too_much_for_marks(pixels: Array, is_ink: Array) -> bool:
    """Whether these pixels outnumber all the other ink, or fill much of the picture."""
    count = np.count_nonzero(pixels)
    other_ink = np.count_nonzero(is_ink & ~pixels)
    return bool(count > other_ink or count > _LARGEST_MARK * pixels.size)


def _distinct(values: Array) -> list[int]:
    """Return the different bytes among these. Counting is quicker than sorting."""
    counts = Image.fromarray(values[None]).histogram() if len(values) else []
    return [value for value, count in enumerate(counts) if count]
