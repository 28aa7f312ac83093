"""Which pixels of a picture are wall, and which are marks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.errors import InputError

_LEAST_CONTRAST = 40
_LARGEST_MARK = 0.2  # of the picture; more green or red than that is wall or floor


@dataclass(frozen=True)
class Tones:
    darkness: Array
    green: Array
    red: Array
    repaired: bool = False  # so that its edges may be a pixel out

    @classmethod
    def of(cls, rgba: Array) -> Self:
        darkness, alpha = 255 - np.asarray(Image.fromarray(rgba).convert("L")), rgba[..., 3]
        r, g, b = (rgba[..., channel].astype(np.int16) for channel in range(3))
        green, red = (
            (g - np.maximum(r, b) > 36) & (alpha > 40),
            (r - np.maximum(g, b) > 70) & (alpha > 40),
        )
        if alpha.min() < 255:
            drawn = darkness[(alpha > 127) & ~(green | red)]
            one_ink = not len(drawn) or np.ptp(drawn) < _LEAST_CONTRAST
            darkness = (
                alpha if one_ink else (darkness.astype(np.uint16) * alpha // 255).astype(np.uint8)
            )
        elif np.ptp(darkness) < _LEAST_CONTRAST:  # such as blue on black
            darkness = 255 - rgba[..., :3].max(axis=2)
        if np.ptp(darkness) < _LEAST_CONTRAST:
            raise InputError("the picture is all one tone; give one whose walls stand out")
        other_ink = np.count_nonzero(
            (darkness > int(darkness.min()) + _LEAST_CONTRAST) & ~(green | red)
        )
        most = min(other_ink, _LARGEST_MARK * darkness.size)
        green, red = (mark & (np.count_nonzero(mark) <= most) for mark in (green, red))
        return cls(darkness, green, red)

    def __getitem__(self, area: tuple[slice, slice]) -> "Tones":
        return Tones(self.darkness[area], self.green[area], self.red[area])

    def without_rim(self, width: int) -> "Tones":
        """At the same size, with what lies inside the rim drawn on through it."""
        darkness, green, red = (
            np.pad(plane[width:-width, width:-width], width, "edge")
            for plane in (self.darkness, self.green, self.red)
        )
        return Tones(darkness, green, red, repaired=True)

    @cached_property
    def marks(self) -> Array:
        return np.asarray(self.green | self.red)

    @cached_property
    def only_two(self) -> bool:
        """Whether the picture has no smoothing, so that its edges are exact."""
        lightest, darkest = self._range
        between = (self.darkness > lightest + 8) & (self.darkness < darkest - 8) & ~self.marks
        return not self.repaired and bool(between.mean() < 0.002)

    def ink(self, light: bool, share: float) -> Array:
        """The pixels that are more than that share of the way from floor to wall."""
        lightest, darkest = self._range
        level = lightest + (darkest - lightest) * (1 - share if light else share)
        return np.asarray((self.darkness < level if light else self.darkness > level) & ~self.marks)

    @cached_property
    def _range(self) -> tuple[int, int]:
        plain = self.darkness[~self.marks]
        return int(plain.min(initial=255)), int(plain.max(initial=0))
