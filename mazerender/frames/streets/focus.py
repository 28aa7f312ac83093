"""The part of a map that a picture is framed on. Its points are in flat metres."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array, corners_of
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.shapes import Extent
from mazerender.maps.street_map import StreetMap
from mazerender.spec.values import Corners

_STRAY_SHARE = 0.01  # of a search's junctions may lie outside on each side, such as a lone road's
_MORE_STRAYS = 3  # since even a small town has a few such roads
_MARGIN_SHARE = 0.015  # of the longer side
_FEWEST_STREETS_ACROSS = 3


class Focus(NamedTuple):
    corner: complex  # in the north-west
    size: complex
    must_show: Array = np.empty(0, complex)  # the ends and the routes

    @classmethod
    def around(cls, points: Array) -> "Focus":
        north_west, south_east = corners_of(points)
        return cls(north_west, south_east - north_west)

    @property
    def middle(self) -> complex:
        return self.corner + self.size / 2

    def holds(self, points: Array) -> Array:
        away = points - self.middle
        is_level = abs(away.imag) <= self.size.imag / 2
        return np.asarray(is_level & (abs(away.real) <= self.size.real / 2))

    def scale_in(self, room: Extent) -> float:
        """Return the pixels to a metre at which it just fits."""
        return min(room.width / self.size.real, room.height / self.size.imag)


@lru_cache(4)  # a layout asks for every panel, and many times
def focus_on(city: StreetMap, playbacks: tuple[Playback, ...]) -> Focus:
    """Return a frame round the ends, the routes, and nearly all that each search explores."""
    must_show = [city.positions[[city.start, *city.goals]]]
    explored = []
    for playback in playbacks:
        if not isinstance(playback, SearchPlayback):
            explored.append(_corners_of_most(city.positions))
            continue
        if playback.kind == "search" and playback.steps > 0:
            explored.append(_corners_of_most(city.positions[playback.search.order]))
        ways = playback.run.drawn_route, playback.run.better_way
        must_show += [city.course_of(way) for way in ways if way is not None]
    tight = Focus.around(np.concatenate(must_show + explored))
    margin = _MARGIN_SHARE * max(tight.size.real, tight.size.imag)
    least = _FEWEST_STREETS_ACROSS * city.usual_metres
    size = complex(
        max(least, tight.size.real + 2 * margin), max(least, tight.size.imag + 2 * margin)
    )
    return Focus(tight.middle - size / 2, size, np.concatenate(must_show))


def focus_between(city: StreetMap, corners: Corners) -> Focus:
    """Return the frame between two corners, each a latitude and a longitude."""
    south, west, north, east = corners
    degrees = np.array([complex(x, y) for x in (west, east) for y in (south, north)])
    return Focus.around(city.projection.flat(degrees))


def _corners_of_most(points: Array) -> Array:
    """Return two corners between which all points lie but the farthest few on each side."""
    strays = int(_STRAY_SHARE * len(points)) + min(_MORE_STRAYS, len(points) // 25)
    outermost = [strays, -1 - strays]
    return np.asarray(np.sort(points.real)[outermost] + 1j * np.sort(points.imag)[outermost])
