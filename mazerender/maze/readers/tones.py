"""Which pixels of a picture are wall, and which are marks."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.readers.colours import NAMES, hues

_LEAST_CONTRAST = 40
_LARGEST_MARK = 0.3  # of the picture; more of a colour than that is wall or floor
_MOST_FLAT_TONES = 5


@dataclass(frozen=True)
class Tones:
    darkness: Array
    hue: Array  # of a mark, as a place in NAMES; 0 for wall and floor
    repaired: bool = False  # so that its edges may be a pixel out

    @classmethod
    def of(cls, rgba: Array, may_mark: Collection[str]) -> Self:
        darkness, alpha = 255 - np.asarray(Image.fromarray(rgba).convert("L")), rgba[..., 3]
        hue = hues(rgba[..., :3]) * (alpha > 40)
        if alpha.min() < 255:
            is_usual = (hue == NAMES.index("green")) | (hue == NAMES.index("red"))
            drawn = darkness[(alpha > 127) & ~is_usual]
            one_ink = not len(drawn) or np.ptp(drawn) < _LEAST_CONTRAST
            darkness = (
                alpha if one_ink else (darkness.astype(np.uint16) * alpha // 255).astype(np.uint8)
            )
        elif np.ptp(darkness) < _LEAST_CONTRAST:  # such as blue on black
            darkness = 255 - rgba[..., :3].max(axis=2)
        if np.ptp(darkness) < _LEAST_CONTRAST:
            raise InputError("the picture is all one tone; give one whose walls stand out")
        is_ink = darkness > int(darkness.min()) + _LEAST_CONTRAST
        for colour in _among(hue[hue > 0]):
            pixels = hue == colour
            most = min(np.count_nonzero(is_ink & ~pixels), _LARGEST_MARK * darkness.size)
            if NAMES[colour] not in may_mark or np.count_nonzero(pixels) > most:
                hue[pixels] = 0
        return cls(darkness, hue)

    def __getitem__(self, area: tuple[slice, slice]) -> "Tones":
        return Tones(self.darkness[area], self.hue[area])

    def without_rim(self, width: int) -> "Tones":
        """At the same size, with what lies inside the rim drawn on through it."""
        darkness, hue = (
            np.pad(plane[width:-width, width:-width], width, "edge")
            for plane in (self.darkness, self.hue)
        )
        return Tones(darkness, hue, repaired=True)

    @cached_property
    def marks(self) -> Array:
        return self.hue > 0

    @cached_property
    def colours(self) -> list[str]:
        """The colours of its marks, the commonest first."""
        found = self.hue[self.marks]
        return [
            NAMES[c] for c in sorted(_among(found), key=lambda c: -np.count_nonzero(found == c))
        ]

    @cached_property
    def has_a_few(self) -> bool:
        """Whether it has a third flat tone or so, as a robot's map has for what is unknown."""
        if self.only_two:
            return False
        return len(_among(self.darkness[~self.marks])) <= _MOST_FLAT_TONES

    @cached_property
    def only_two(self) -> bool:
        """Whether the picture has no smoothing, so that its edges are exact."""
        lightest, darkest = self._range
        between = (self.darkness > lightest + 8) & (self.darkness < darkest - 8) & ~self.marks
        return not self.repaired and bool(between.mean() < 0.002)

    def has_shades(self, edges: tuple[Array, Array]) -> bool:
        """Whether the middles of these cells have many tones, each far from wall and floor."""
        x, y = (((lines[:-1] + lines[1:]) / 2).astype(int) for lines in edges)
        lightest, darkest = self._range
        middles = self.darkness[np.ix_(y, x)]
        is_between = (middles > lightest + _LEAST_CONTRAST) & (middles < darkest - _LEAST_CONTRAST)
        return bool(is_between.mean() > 0.2 and middles[is_between].std() > _LEAST_CONTRAST / 2)

    def ink(self, light: bool, share: float) -> Array:
        """The pixels that are more than that share of the way from floor to wall."""
        lightest, darkest = self._range
        level = lightest + (darkest - lightest) * (1 - share if light else share)
        return np.asarray((self.darkness < level if light else self.darkness > level) & ~self.marks)

    @cached_property
    def _range(self) -> tuple[int, int]:
        plain = self.darkness[~self.marks]
        return int(plain.min(initial=255)), int(plain.max(initial=0))


def _among(values: Array) -> list[int]:
    """Return the different bytes among these. Counting is quicker than sorting."""
    counts = Image.fromarray(values[None]).histogram() if len(values) else []
    return [value for value, count in enumerate(counts) if count]
