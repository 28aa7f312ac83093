"""A map at one scale and in one place: where its streets and its water lie in pixels."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from mazerender.arrays import Array
from mazerender.frames.footprint import Footprint, footprint_of
from mazerender.frames.shapes import Extent
from mazerender.frames.strokes import Strokes
from mazerender.maps.rules import RANK_OF_KIND
from mazerender.maps.street_map import StreetMap

CASING = 1.7  # the width of the floor's colour under a route, in widths of the route

# These are pixels, as in a 1080p frame. The pitch is the length of a usual street.
_CLOSE_PITCH = 45  # from which junctions and the arrows of one-way streets are shown
_THINNEST_STREET, _WIDEST_STREET = 0.35, 6
_LEAST_WIDTHS = (1.6, 0.8, 0, 0)  # by rank, so that a large city still shows its main roads
_ROUTE_WIDTH = 5

_WIDTHS_BY_RANK = (2.5, 1.7, 1, 0.7)  # in widths of a side street
_WIDTH_FOR_CAPS = 1.6  # in real pixels; the joints of a thinner line look as good without
_ARROW_ARM = complex(-2.4, 1.9)  # from its tip, in widths of a side street
_SHORTEST_WITH_ARROW = 10  # in widths of a side street
_MOST_ROUTE_SHARE = 0.12  # of the picture; a route that would cover more is drawn thinner
_RIVER_METRES = 25
_NO_WATER = np.empty(0, np.intp)


class Shot(NamedTuple):
    """It says what part of a map a room shows."""

    city: StreetMap
    middle: complex  # in flat metres
    scale: float  # pixels to a metre
    room: Extent
    unit: float  # of the style

    def pixels_of(self, metres: Array | complex) -> Array:
        return np.asarray((metres - self.middle) * self.scale + complex(*self.room) / 2)

    def spot_of(self, junction: int) -> complex:
        return complex(self.pixels_of(self.city.positions[junction]))

    @property
    def pitch(self) -> float:
        """This is the length of a usual street, in the pixels of a 1080p frame."""
        return self.city.usual_metres * self.scale / self.unit

    @property
    def is_close(self) -> bool:
        return self.pitch >= _CLOSE_PITCH

    @property
    def street_width(self) -> float:
        """This is the width of a side street. It grows more slowly than the scale."""
        width = min(max(0.34 * math.sqrt(self.pitch), _THINNEST_STREET), _WIDEST_STREET)
        return max(width * self.unit, _THINNEST_STREET)

    def route_width(self, metres: float) -> float:
        bold = max(_ROUTE_WIDTH * self.unit, 2.5, 1.45 * _WIDTHS_BY_RANK[0] * self.street_width)
        area_to_spare = _MOST_ROUTE_SHARE * self.room.width * self.room.height
        return min(bold, max(area_to_spare / max(1, metres * self.scale), self.street_width))

    @property
    def river_width(self) -> float:
        return max(2 * self.unit, _RIVER_METRES * self.scale)


class MapSheet:
    """It is the same for every search, so the panels of a race share one."""

    def __init__(self, shot: Shot) -> None:
        self.shot = shot

    def strokes(self) -> Iterator[tuple[Strokes, Array]]:
        """Yield the strokes in view from thin to thick, with the street of each."""
        shot = self.shot
        starts, ends, streets = shot.city.pieces
        in_view = np.flatnonzero(self._may_show(starts, ends))
        starts, ends = shot.pixels_of(starts[in_view]), shot.pixels_of(ends[in_view])
        streets = streets[in_view]
        ranks = np.array(RANK_OF_KIND, np.uint8).take(shot.city.streets.kinds.take(streets))
        for rank in reversed(range(len(_WIDTHS_BY_RANK))):
            width = max(_WIDTHS_BY_RANK[rank] * shot.street_width, _LEAST_WIDTHS[rank] * shot.unit)
            chosen = np.flatnonzero(ranks == rank)
            has_caps = width > _WIDTH_FOR_CAPS
            yield Strokes(starts[chosen], ends[chosen], width, has_caps=has_caps), streets[chosen]
        if shot.is_close:
            yield self._arrows(streets)

    @cached_property
    def footprint(self) -> Footprint:
        """Its parts are the streets."""
        return footprint_of(self.strokes(), self.shot.room)

    def lakes(self) -> list[Array]:
        """Return the outlines of the lakes that may be in view."""
        shot = self.shot
        lakes = shot.city.flat_water.lakes
        if len(lakes.points) == 0:
            return []
        x, y, firsts = lakes.points.real, lakes.points.imag, lakes.bounds[:-1]
        north_west = np.minimum.reduceat(x, firsts) + 1j * np.minimum.reduceat(y, firsts)
        south_east = np.maximum.reduceat(x, firsts) + 1j * np.maximum.reduceat(y, firsts)
        in_view = np.flatnonzero(self._may_show(north_west, south_east))
        return [shot.pixels_of(lakes.line(number)) for number in in_view.tolist()]

    def rivers(self) -> Strokes:
        starts, ends, _ = self.shot.city.flat_water.rivers.pieces()
        in_view = self._may_show(starts, ends)
        pixels_of = self.shot.pixels_of
        return Strokes(pixels_of(starts[in_view]), pixels_of(ends[in_view]), self.shot.river_width)

    @cached_property
    def water(self) -> Array:
        """These are the pixels of water, as y * width + x. It is too faint to need smooth edges."""
        lakes, rivers = self.lakes(), self.rivers()
        if not lakes and len(rivers.starts) == 0:
            return _NO_WATER
        image = Image.new("1", self.shot.room)
        draw = ImageDraw.Draw(image)
        for lake in lakes:
            draw.polygon(np.column_stack([lake.real, lake.imag]).ravel().tolist(), 1)
        for start, end in zip(rivers.starts.tolist(), rivers.ends.tolist(), strict=True):
            draw.line([start.real, start.imag, end.real, end.imag], 1, round(rivers.width))
            draw.circle((end.real, end.imag), rivers.width / 2 - 0.5, 1)
        return np.flatnonzero(np.asarray(image))

    def _may_show(self, starts: Array, ends: Array) -> Array:
        """Tell of each pair of points in metres whether the box between them reaches the room."""
        shot = self.shot
        margin = max(shot.river_width, _WIDTHS_BY_RANK[0] * shot.street_width)
        reach = complex(shot.room.width + margin, shot.room.height + margin) / shot.scale
        # All three are twice what their names say, which saves halving them.
        away, half_size = starts + ends - 2 * shot.middle, ends - starts
        is_level = abs(away.imag) - abs(half_size.imag) < reach.imag
        return np.asarray(is_level & (abs(away.real) - abs(half_size.real) < reach.real))

    def _arrows(self, streets_in_view: Array) -> tuple[Strokes, Array]:
        """Return the two arms of an arrow near the middle of each one-way street with the room."""
        shot, all_streets = self.shot, self.shot.city.streets
        is_long = all_streets.metres * shot.scale > _SHORTEST_WITH_ARROW * shot.street_width
        is_in_view = np.bincount(streets_in_view, minlength=len(is_long)) > 0
        streets = np.flatnonzero(all_streets.is_one_way & is_long & is_in_view)
        starts, ends, street_of_piece = shot.city.pieces
        first_pieces = street_of_piece.searchsorted(streets)
        last_pieces = street_of_piece.searchsorted(streets, side="right") - 1
        pieces = (first_pieces + last_pieces) // 2
        arm = np.exp(1j * np.angle(ends[pieces] - starts[pieces])) * shot.street_width
        tips = shot.pixels_of((starts[pieces] + ends[pieces]) / 2) + arm
        arm_ends = np.concatenate([tips + arm * _ARROW_ARM, tips + arm * _ARROW_ARM.conjugate()])
        return Strokes(np.tile(tips, 2), arm_ends, 0.8 * shot.street_width), np.tile(streets, 2)
