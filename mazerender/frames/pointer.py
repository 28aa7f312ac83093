"""Marks that single out a place: a badge, a cross, the fault of a route, and a note's pointer."""

import cmath

from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Box, Form, Line, Marker, arrow, icon_at
from mazerender.frames.style import Style

_SMALLEST_RADIUS = 20
_WIDTH = 6
_ARROW_LENGTH = 90
_RIM = 3  # of the background's colour, which sets it off from any cell
_RING_CORNERS = 36
# These two are in radii of a misstep's disc.
_FARTHEST_CROSS = 4
_CROSS_ARM = 0.4


def badge(
    palette: Palette, form: Form, at: complex, radius: float, ink: str, thinnest_rim: float = 0
) -> list[Marker]:
    """Return an icon with a rim that sets it off from whatever lies beneath it."""
    rim_form = "disc" if form == "ring" else form
    rim_radius = max(1.2 * radius, radius + thinnest_rim)
    rim = icon_at(rim_form, at, rim_radius, palette["floor"])
    return [rim, icon_at(form, at, radius, palette[ink])]


def cross(at: complex, reach: float, width: float, ink: int) -> list[Marker]:
    """Return two slanting lines that cross at a point, and reach so far across and down from it."""
    arms = complex(reach, reach), complex(reach, -reach)
    return [Line((at - arm, at + arm), width, ink) for arm in arms]


def misstep_marks(palette: Palette, here: complex, there: complex, radius: float) -> list[Marker]:
    """Return a line for an illegal move, and a cross on it: halfway, or sooner if it is long."""
    at = here
    marks: list[Marker] = []
    if there != here:
        at += (there - here) * min(0.5, _FARTHEST_CROSS * radius / abs(there - here))
        marks.append(Line((here, there), max(1.5, radius / 4), palette["enemy"]))
    marks += badge(palette, "disc", at, radius, "enemy")
    marks += cross(at, _CROSS_ARM * radius, radius / 3.5, palette["floor"])
    return marks


def pointer(style: Style, at: complex, radius: float, box: Box) -> list[Marker]:
    """Return a ring round a place, and an arrow to it that comes from the middle of the box."""
    radius = max(radius, style.px(_SMALLEST_RADIUS))
    turns = [cmath.exp(2j * cmath.pi * n / _RING_CORNERS) for n in range(_RING_CORNERS + 1)]
    ring = tuple(at + radius * turn for turn in turns)
    across = 1 if at.real < box.middle.real else -1
    down = 1 if at.imag < box.middle.imag else -1
    away = complex(across, down) / abs(1 + 1j)
    tip = at + away * (radius + 2 * style.px(_WIDTH))
    tail = tip + away * style.px(_ARROW_LENGTH)
    shapes: list[Marker] = []
    for ink, rim in ("background", style.px(_RIM)), ("text", 0):
        width = style.px(_WIDTH) + 2 * rim
        shapes.append(Line(ring, width, style.palette[ink]))
        shapes += arrow(
            tail, tip - 2 * rim * away, width + style.px(_WIDTH) / 2, style.palette[ink]
        )
    return shapes
