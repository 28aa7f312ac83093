"""The words on a map, each on a plate: the route's length, and the credit to OpenStreetMap."""

import numpy as np

from mazerender.arrays import Array, distances_along
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape
from mazerender.frames.style import CENTRE, Font, Style
from mazerender.text.credit import CREDITS

_CREDIT_SIZE = 24
_LENGTH_SIZE = 40
_SMALLEST_FONT = 9  # real pixels
_CREDIT_SHARE = 0.6  # of the map's width; a wider credit gives way to a shorter one
_LENGTH_SHARE = 0.075  # of the map's shorter side, at most, for the size of the length's font
_ROUTE_SAMPLES = 401
_SAMPLES_TO_TRY = (200, 160, 240, 120, 280, 80, 320)  # from the middle outwards
_SIDES = (1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j)
_WEIGHT_OF_AN_END = _ROUTE_SAMPLES  # to hide the start or the goal is worse than any other place


def credit_in(style: Style, room: Extent) -> list[Shape]:
    """Return the credit to OpenStreetMap, in the bottom right corner of a room."""
    plate = credit_plate(style, room)
    text = style.text(_credit_text(style, room), plate, _credit_font(style), "muted", CENTRE)
    return [Rectangle(plate, style.palette["floor"]), text]


def credit_plate(style: Style, room: Extent) -> Box:
    width, height = _plate_size(style, _credit_text(style, room), _credit_font(style))
    return Box(room.width - width, room.height - height, width, height)


def smallest_credit(style: Style) -> Extent:
    return _plate_size(style, CREDITS[-1], _credit_font(style))


def length_beside(style: Style, text: str, course: Array, room: Extent) -> list[Shape]:
    """Return a route's length, where it hides the least of the route. `course` is in pixels."""
    size = min(style.px(_LENGTH_SIZE), round(_LENGTH_SHARE * min(room)))
    font = Font(max(_SMALLEST_FONT, size), bold=True)
    width, height = _plate_size(style, text, font)
    gap = font.size / 3
    along = distances_along(course)
    samples = np.interp(np.linspace(0, along[-1], _ROUTE_SAMPLES), along, course)
    weights = np.ones(_ROUTE_SAMPLES)
    weights[[0, -1]] = _WEIGHT_OF_AN_END

    def plate_at(point: complex, side: complex) -> Box:
        x = point.real + side.real * (width / 2 + gap) - width / 2
        y = point.imag + side.imag * (height / 2 + gap) - height / 2
        lowest = room.height - height - _credit_font(style).line
        return Box(
            round(max(0, min(x, room.width - width))), round(max(0, min(y, lowest))), width, height
        )

    def hidden_by(plate: Box) -> float:
        away = samples - plate.middle
        is_under = (abs(away.real) < (width + gap) / 2) & (abs(away.imag) < (height + gap) / 2)
        return float(weights[is_under].sum())

    places = [plate_at(samples[sample], side) for sample in _SAMPLES_TO_TRY for side in _SIDES]
    plate = min(places, key=hidden_by)
    ground = Rectangle(plate, style.palette["panel"], radius=height // 4)
    return [ground, style.text(text, plate, font, "route", CENTRE)]


def _plate_size(style: Style, text: str, font: Font) -> Extent:
    return Extent(style.width(text, font) + font.size * 2 // 3, font.line)


def _credit_text(style: Style, room: Extent) -> str:
    font = _credit_font(style)
    full, usual, short = CREDITS
    if _plate_size(style, full, font).width <= _CREDIT_SHARE * room.width:
        return full
    return usual if room.holds(_plate_size(style, usual, font)) else short


def _credit_font(style: Style) -> Font:
    return Font(max(_SMALLEST_FONT, style.px(_CREDIT_SIZE)))
