"""Land that is cut into plots by straight roads. A point is x + iy, counted in blocks."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeAlias


@dataclass(eq=False)
class Road:
    """A straight road through `origin`. It runs as far as its outermost crossings."""

    origin: complex
    heading: complex  # of length 1
    tags: dict[str, str]
    crossings: set[complex] = field(default_factory=set)

    def offset(self, point: complex) -> complex:
        """Return how far a point lies along the road, as x, and to its left, as y."""
        return (point - self.origin) / self.heading

    def cross(self, other: "Road") -> complex:
        """Return where it meets another road, and note that on both."""
        way_along_other = -self.offset(other.origin).imag / (other.heading / self.heading).imag
        point = other.origin + way_along_other * other.heading
        self.crossings.add(point)
        other.crossings.add(point)
        return point

    def stretches(self) -> list[tuple[complex, complex]]:
        """Return the two ends of each stretch from one crossing to the next."""
        return list(pairwise(sorted(self.crossings, key=lambda point: self.offset(point).real)))


class PlotSide(NamedTuple):
    start: complex
    end: complex
    road: Road


Plot: TypeAlias = list[PlotSide]
"""A convex piece of land, as the sides that run round it."""


def square(half_side: float) -> Plot:
    corners = [half_side * corner for corner in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 1 + 1j)]
    return [
        PlotSide(start, end, Road(start, (end - start) / abs(end - start), tags={}))
        for start, end in pairwise(corners)
    ]


def middle_of(plot: Plot) -> complex:
    return sum(side.start for side in plot) / len(plot)


def longest_side(plot: Plot) -> PlotSide:
    return max(plot, key=lambda side: abs(side.end - side.start))


def is_inside(point: complex, plot: Plot) -> bool:
    return all(((point - start) / (end - start)).imag > 0 for start, end, _ in plot)


def cut(plot: Plot, road: Road) -> list[Plot]:
    """Lay the road across the plot. Return the parts on its two sides, or the plot if it misses."""
    left: Plot = []
    right: Plot = []
    crossings = {}  # by whether the plot's edge passes to the left there
    for side in plot:
        starts_left = road.offset(side.start).imag > 0
        ends_left = road.offset(side.end).imag > 0
        if starts_left == ends_left:
            (left if starts_left else right).append(side)
            continue
        crossing = crossings[ends_left] = road.cross(side.road)
        (left if starts_left else right).append(side._replace(end=crossing))
        (left if ends_left else right).append(side._replace(start=crossing))
    if not crossings:
        return [plot]
    left.append(PlotSide(crossings[False], crossings[True], road))
    right.append(PlotSide(crossings[True], crossings[False], road))
    return [left, right]
