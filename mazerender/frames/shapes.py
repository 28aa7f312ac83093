"""The few things that a picture is made of, besides mazes. Pixels and vectors both draw these.

A point is a complex number, x + iy, with y running down.
"""

from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

Area: TypeAlias = tuple[slice, slice]
"""The rows and the columns of some pixels."""


class Extent(NamedTuple):
    width: int
    height: int

    def inset(self, across: int, down: int) -> "Extent":
        return Extent(self.width - 2 * across, self.height - 2 * down)

    def holds(self, other: "Extent") -> bool:
        return other.width <= self.width and other.height <= self.height


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def corner(self) -> complex:
        return complex(self.x, self.y)

    @property
    def extent(self) -> Extent:
        return Extent(self.width, self.height)

    @property
    def slices(self) -> Area:
        return slice(max(self.y, 0), max(self.bottom, 0)), slice(max(self.x, 0), max(self.right, 0))

    def inset(self, across: int, down: int | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def centred(self, size: Extent) -> "Box":
        """Return a box of that size in the middle of this one."""
        x = self.x + (self.width - size.width) // 2
        y = self.y + (self.height - size.height) // 2
        return Box(x, y, *size)

    def split(self, count: int, gap: int = 0) -> list["Box"]:
        """Return so many boxes side by side, which differ by a pixel at most."""
        edges = [self.x + (self.width + gap) * i // count for i in range(count + 1)]
        return [
            Box(left, self.y, right - left - gap, self.height) for left, right in pairwise(edges)
        ]

    def overlap(self, other: "Box") -> "Box":
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Box(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)


class Rectangle(NamedTuple):
    box: Box
    ink: int
    radius: int = 0

    @property
    def fitted_radius(self) -> int:
        """The radius, as far as the box has room for it."""
        return max(0, min(self.radius, self.box.width // 2, self.box.height // 2))


class Outline(NamedTuple):
    """The edge of a box with rounded corners."""

    box: Box
    ink: int
    radius: int
    thickness: int

    @property
    def middle_line(self) -> tuple[float, float, float, float, float]:
        """The x, y, width, height and radius of the line along which a pen draws it."""
        x, y, width, height = self.box
        half = self.thickness / 2
        radius = max(0, self.radius - half)
        return x + half, y + half, width - self.thickness, height - self.thickness, radius


class Text(NamedTuple):
    x: int
    baseline: int
    text: str
    size: int
    bold: bool
    ink: int


class Line(NamedTuple):
    """A line through two points or more, with round ends and joints."""

    points: tuple[complex, ...]
    width: float
    ink: int


Form = Literal["disc", "ring", "diamond", "square", "triangle"]

RING_HOLE = 0.5  # of the radius

# Corners, in units of the radius. The triangle points up.
OUTLINES: dict[Form, tuple[complex, ...]] = {
    "diamond": (1.25, 1.25j, -1.25, -1.25j),
    "square": (0.85 + 0.85j, -0.85 + 0.85j, -0.85 - 0.85j, 0.85 - 0.85j),
    "triangle": (1.2 + 0.85j, -1.2 + 0.85j, -1.25j),
}
_TO_THE_TIP = abs(OUTLINES["triangle"][-1])


class Icon(NamedTuple):
    form: Form
    x: float
    y: float
    radius: float
    ink: int
    turn: complex = 1  # of length 1; its corners are multiplied by it

    @property
    def corners(self) -> list[complex]:
        centre = complex(self.x, self.y)
        return [centre + self.radius * self.turn * corner for corner in OUTLINES[self.form]]


Marker: TypeAlias = Text | Line | Icon
Shape: TypeAlias = Rectangle | Outline | Marker


def icon_at(form: Form, centre: complex, radius: float, ink: int) -> Icon:
    return Icon(form, centre.real, centre.imag, radius, ink)


def arrowhead(centre: complex, heading: complex, radius: float, ink: int) -> Icon:
    return Icon("triangle", centre.real, centre.imag, radius, ink, 1j * heading / abs(heading))


def arrow(tail: complex, tip: complex, width: float, ink: int) -> tuple[Line, Icon]:
    radius = 1.8 * width
    heading = (tip - tail) / abs(tip - tail)
    neck = tip - heading * radius * _TO_THE_TIP
    return Line((tail, neck), width, ink), arrowhead(neck, heading, radius, ink)


def moved(marker: Marker, across: int, down: int) -> Marker:
    if isinstance(marker, Icon):
        form, x, y, radius, ink, turn = marker  # `_replace` is slow for what moves in every frame
        return Icon(form, x + across, y + down, radius, ink, turn)
    if isinstance(marker, Text):
        return marker._replace(x=marker.x + across, baseline=marker.baseline + down)
    return marker._replace(points=tuple(p + complex(across, down) for p in marker.points))
