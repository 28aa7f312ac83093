"""From a latitude and a longitude, as users type them, to the nearest junction."""

import re
from typing import NamedTuple

from mazerender import words
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maps.earth import is_on_earth, metres_between, projection_round
from mazerender.spec.values import End

_NUMBER = r"(?:\d{1,3}(?:\.\d*)?|\.\d+)(?:e-\d+)?"
# Its groups are the sign, the degrees, the minutes, the seconds and the compass point.
_ANGLE = rf"""([-+]?)({_NUMBER})(?:\s*°(?:\s*({_NUMBER})'(?:\s*({_NUMBER})")?)?)?\s*([nsew]?)"""
_POINT = rf"[(\[]?\s*{_ANGLE}[,;/\s]+{_ANGLE}\s*[)\]]?"
_PLAIN_SIGNS = str.maketrans("\N{MINUS SIGN}\N{PRIME}\N{DOUBLE PRIME}", "-'\"")
_ALWAYS_NEAR_METRES = 1000
_NEAR_SHARE = 0.1  # of the distance across the map


class Snap(NamedTuple):
    junction: int
    metres: float  # from the given point


def snap(junctions: Array, end: End, key: str | None) -> Snap:
    """Return the nearest of the junctions, which are in degrees. Refuse a point far from all."""
    point = _degrees_of(end, key)
    nearest = _near_junction(junctions, point)
    if nearest:
        return nearest
    swapped = complex(point.imag, point.real)
    if _near_junction(junctions, swapped):
        remedy = f"latitude comes first, so try {as_typed(swapped)}"
        raise InputError(f"{end} is far outside the map, but not if it is swapped; {remedy}", key)
    where = "is not on the Earth"
    if is_on_earth(point):
        distance = words.length(float(metres_between(junctions, point).min()))
        where = f"lies {distance} from the nearest junction that a route can use"
    middle = as_typed(projection_round(junctions).centre, places=4)
    raise InputError(f"{end} {where}; give a point on the map, whose middle is {middle}", key)


def _degrees_of(end: End, key: str | None) -> complex:
    """Read a point such as 43.73,7.42 or 43°43'48"N 7°25'12"E."""
    found = re.fullmatch(_POINT, end.name.lower().translate(_PLAIN_SIGNS))
    if not found:
        raise InputError(
            f"cannot read {end.name!r}; write it like 43.7314,7.4159 (latitude and longitude)", key
        )
    parts = found.groups(default="0")
    first, second = _angle(*parts[:5]), _angle(*parts[5:])
    begins_with_longitude = parts[4] in ("e", "w")
    return complex(first, second) if begins_with_longitude else complex(second, first)


def _angle(sign: str, degrees: str, minutes: str, seconds: str, compass_point: str) -> float:
    size = float(degrees) + float(minutes) / 60 + float(seconds) / 3600
    return -size if sign == "-" or compass_point in ("s", "w") else size


def _near_junction(junctions: Array, point: complex) -> Snap | None:
    """Return the junction that is nearest to a point, unless even that one is far away."""
    distances = metres_between(junctions, point)
    nearest = int(distances.argmin())
    span = metres_between(junctions, junctions[distances.argmax()]).max()
    is_near = distances[nearest] <= max(_ALWAYS_NEAR_METRES, _NEAR_SHARE * span)
    return Snap(nearest, float(distances[nearest])) if is_near and is_on_earth(point) else None


def as_typed(spot: complex, places: int = 7) -> str:
    """Return a spot as --start takes it."""
    return f"{round(spot.imag, places):.10g},{round(spot.real, places):.10g}"
