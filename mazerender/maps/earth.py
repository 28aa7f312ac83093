"""Distances on the Earth, and a flat picture of a part of it.

A spot on the Earth is given in degrees, as the complex number longitude + i * latitude.
"""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array

RADIUS = 6_371_009  # metres; the mean radius, which osmnx uses too


def metres_between(first: Array | complex, second: Array | complex) -> Array:
    """Return the great-circle distances, by the haversine formula."""
    first, second = np.multiply(first, np.pi / 180), np.multiply(second, np.pi / 180)
    half_way = (second - first) / 2
    northward = np.sin(half_way.imag) ** 2
    eastward = np.cos(first.imag) * np.cos(second.imag) * np.sin(half_way.real) ** 2
    return np.asarray(2 * RADIUS * np.arcsin(np.sqrt(np.minimum(northward + eastward, 1))))


def is_on_earth(degrees: Array | complex) -> bool:
    """Tell whether all longitudes lie within 180 degrees, and all latitudes within 90."""
    spots = np.asarray(degrees)
    return bool(np.all((abs(spots.real) <= 180) & (abs(spots.imag) <= 90)))


class Projection(NamedTuple):
    """The Earth as it is seen from far above `centre`.

    That keeps a city's proportions, and makes no distance longer than it is on the ground.
    """

    centre: complex

    def flat(self, degrees: Array | complex) -> Array:
        """Return the metres to the east of the centre as x, and those to the south as y."""
        longitude = np.radians(degrees.real - self.centre.real)
        latitude = np.radians(degrees.imag)
        tilt = np.radians(self.centre.imag)
        east = np.cos(latitude) * np.sin(longitude)
        towards_the_viewer = np.cos(latitude) * np.cos(longitude)
        south = np.sin(tilt) * towards_the_viewer - np.cos(tilt) * np.sin(latitude)
        return np.asarray(RADIUS * (east + 1j * south))


def projection_round(degrees: Array) -> Projection:
    """Return the projection whose centre lies among these spots, even across the date line."""
    mean_direction = np.exp(1j * np.radians(degrees.real)).mean()
    return Projection(complex(np.angle(mean_direction, deg=True), degrees.imag.mean()))
