"""Pins: the markers that stand on a maze's cells, such as the start, the goals and the head."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from mazerender import limits
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.palette import Palette
from mazerender.frames.playbacks.playback import Spot
from mazerender.frames.pointer import badge, misstep_marks, pointer
from mazerender.frames.shapes import Box, Form, Marker, icon_at
from mazerender.frames.style import Style

_RING_CLEARANCE = 1.5  # pixels from a ring to the side of its cell
_SIZE_IN_CORNER = 0.4
_POINTER_RADIUS = 0.7  # in cells


class Pin(NamedTuple):
    form: Form | Literal["misstep"]  # the last is an illegal move towards the spot's other cell
    spot: Spot
    ink: str
    size: float = 1  # beside the usual one
    is_in_corner: bool = False  # of its cell, which leaves the middle to a number


def pin_on(cell: int, form: Form, ink: str, size: float = 1) -> Pin:
    return Pin(form, Spot(cell, cell), ink, size)


class PinShapes:
    """It turns pins into the shapes that show them on one geometry."""

    def __init__(self, geometry: Geometry, palette: Palette) -> None:
        self._geometry = geometry
        self._palette = palette
        # A pin grows with the cells, but is never too small to find.
        easy_to_find = min(8, 2.5 + max(geometry.size) / 160)
        suited_to_cell = min(geometry.pitch * 0.42, 6 + geometry.pitch * 0.16)
        self._radius = max(easy_to_find, suited_to_cell)
        self._shapes_of = lru_cache(2 * limits.GOALS)(self._shapes)  # most pins never move

    def of(self, pins: Iterable[Pin]) -> list[Marker]:
        return [shape for pin in pins for shape in self._shapes_of(pin)]

    def _shapes(self, pin: Pin) -> list[Marker]:
        """Return a rim of the floor's colour, and the icon on it."""
        geometry, palette = self._geometry, self._palette
        here = geometry.centre(pin.spot.cell)
        at = here + (geometry.centre(pin.spot.towards) - here) * pin.spot.share
        radius = pin.size * self._radius
        if pin.form == "misstep":
            return misstep_marks(palette, here, geometry.centre(pin.spot.towards), radius)
        if pin.is_in_corner:
            at -= (1 + 1j) * (geometry.label_reach + 0.11) * geometry.pitch
            radius *= _SIZE_IN_CORNER
        if palette.transparent and pin.form == "ring":
            # It has no rim and stays in its cell: pixels that turn transparent again bloat a file.
            radius = min(radius, geometry.pitch / 2 - _RING_CLEARANCE)
            return [icon_at(pin.form, at, radius, palette[pin.ink])]
        return badge(palette, pin.form, at, radius, pin.ink, thinnest_rim=1)


def pointer_on(geometry: Geometry, cell: int, style: Style, box: Box) -> list[Marker]:
    """Return a note's pointer at a cell, in a view that has this box."""
    return pointer(style, geometry.centre(cell), _POINTER_RADIUS * geometry.pitch, box)
