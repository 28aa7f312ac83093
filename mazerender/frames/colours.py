"""Colours as four numbers, for red, green, blue and alpha, and how they are mixed."""

import numpy as np

from mazerender.arrays import Array


def rgba_of(colour: str) -> Array:
    """Return a colour like "#1d5fc4" as four numbers."""
    return np.array([*bytes.fromhex(colour[1:]), 255], float)


def is_dark(colour: str) -> bool:
    return bool(rgba_of(colour)[:3].mean() < 128)


def mix(under: Array, over: Array, share: Array | float) -> Array:
    return np.asarray(under + (over - under) * share)


def gradient(stops: tuple[str, ...], shade_count: int) -> list[Array]:
    """Return so many shades, evenly spaced along a gradient through the colours `stops`."""
    colours = [rgba_of(stop) for stop in stops]
    last_stop = len(stops) - 1
    ramp = []
    for position in np.linspace(0, last_stop, shade_count):  # 1.5 is midway from stop 1 to stop 2
        before = int(position)
        after = min(before + 1, last_stop)
        ramp.append(mix(colours[before], colours[after], position - before))
    return ramp
