"""The colours of a street map, which are worked out from those that a theme gives a maze."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.colours import gradient, is_dark, mix, rgba_of
from mazerender.spec.theme import Theme

HEATS = (0, 0.25, 0.5, 0.75, 1)  # how much of the text's colour a street has, from cold to hot
HALO_LEVELS = 16

_SHADE_COUNTS = (7, 2)  # from near to far: of the search from the start, and that from the goal
_STRENGTH_ON_DARK, _STRENGTH_ON_LIGHT = 1.9, 2.3  # a thin line needs more colour than a cell
_DARKEST_ON_LIGHT = 85  # of a channel, so that a black route still stands out
_PLAIN_DIFFERENCE = 54  # from the floor, in the mean of red, green and blue
_BRIGHTEST_HALO = 0.36
_USUAL_HALO = 6  # the level that lies round a street that has cooled
_BLUE = "#2f7fd0"


class StreetColours(NamedTuple):
    """The last axis of each array is RGBA. In a palette it is gone, and an ink stands there.

    A side is 0 for the search from the start, and 1 for that from the goal.
    """

    plain: Array  # of a street that no search has reached
    earlier: Array  # of one that only an earlier round has reached
    water: Array
    lit: Array  # by [side, heat, shade]
    halo: Array  # by [side, level]; level 0 is the floor

    @classmethod
    def of(cls, theme: Theme, floor: Array) -> "StreetColours":
        """`floor` is the theme's, or clear in a transparent picture."""
        text, wall, solid = rgba_of(theme.text), rgba_of(theme.wall), rgba_of(theme.floor)
        cold = np.array([_shades(theme, side) for side in (0, 1)])
        lit = np.stack([mix(cold, text, heat) for heat in HEATS], axis=1)
        middle_shades = cold[:, _SHADE_COUNTS[0] // 2, None]
        brightest_halo = _BRIGHTEST_HALO if floor.any() else 0  # a clear floor stays clear
        halo_shares = np.linspace(0, brightest_halo, HALO_LEVELS)[:, None]
        is_grey = np.ptp(middle_shades[0, 0, :3]) == 0
        return cls(
            plain=mix(solid, wall, _plain_share(theme)),
            earlier=mix(solid, wall, 0.6),
            water=mix(solid, wall, 0.08) if is_grey else mix(solid, rgba_of(_BLUE), 0.17),
            lit=lit,
            halo=mix(floor, middle_shades, halo_shares),
        )

    @property
    def under_lit(self) -> Array:
        """This is what mostly lies under a lit street of each side."""
        return self.halo[:, _USUAL_HALO]

    def edges(self, route: Array) -> Iterator[Array]:
        """Yield the mixtures that the smooth edges of streets need, the most needed first."""
        floor = self.halo[0, 0]
        for eighths in range(1, 8):
            yield mix(floor, self.plain, eighths / 8)
        for share in 0.25, 0.5, 0.75:
            yield mix(floor, route, share)
        for side, shades in (0, self.lit[0, 0]), (1, self.lit[1, 0, [0, -1]]):
            for share in 0.25, 0.5, 0.75:
                yield from mix(self.under_lit[side], shades, share)
        for share in 0.35, 0.7:
            yield from mix(self.under_lit[0], self.lit[0, 2:, 3], share)


def _shades(theme: Theme, side: int) -> Array:
    """Return a side's shades, moved away from the floor's colour. Both sides get as many."""
    floor = rgba_of(theme.floor)
    distinct = np.array(gradient((theme.explored, theme.second)[side], _SHADE_COUNTS[side]))
    shades = distinct[np.arange(_SHADE_COUNTS[0]) * len(distinct) // _SHADE_COUNTS[0]]
    if is_dark(theme.floor):
        return mix(mix(floor, shades, _STRENGTH_ON_DARK).clip(0, 255), rgba_of(theme.text), 0.14)
    stronger = mix(floor, shades, _STRENGTH_ON_LIGHT).clip(_DARKEST_ON_LIGHT, 255)
    return mix(stronger, rgba_of(theme.text), 0.2)


def _plain_share(theme: Theme) -> float:
    """Return how much of the wall's colour a plain street has, so that it is faint in any theme."""
    difference = abs(rgba_of(theme.wall) - rgba_of(theme.floor))[:3].mean()
    return float(min(1, _PLAIN_DIFFERENCE / max(1, difference)))
