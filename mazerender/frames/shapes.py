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
        """Return the size that is left inside margins of this width and height."""
        return Extent(self.width - 2 * across, self.height - 2 * down)

    def holds(self, other: "Extent") -> bool:
        """Tell whether the other size fits in this one."""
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
    def middle(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    @property
    def extent(self) -> Extent:
        return Extent(self.width, self.height)

    @property
    def slices(self) -> Area:
        """These index its pixels in an array, without any that lie above or left of the array."""
        rows = slice(max(self.y, 0), max(self.bottom, 0))
        columns = slice(max(self.x, 0), max(self.right, 0))
        return rows, columns

    def inset(self, across: int, down: int | None = None) -> "Box":
        """Return the box that is left inside margins. Negative margins make it larger."""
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
        with_last_gap = self.width + gap  # as if the last box had a gap after it too
        edges = [self.x + with_last_gap * i // count for i in range(count + 1)]
        return [
            Box(left, self.y, right - left - gap, self.height) for left, right in pairwise(edges)
        ]

    def overlap(self, other: "Box") -> "Box":
        """Return the box that both cover. If they do not meet, a side of it is 0 or negative."""
        x = max(self.x, other.x)
        y = max(self.y, other.y)
        right = min(self.right, other.right)
        bottom = min(self.bottom, other.bottom)
        return Box(x, y, right - x, bottom - y)


class Rectangle(NamedTuple):
    box: Box
    ink: int
    radius: int = 0

    @property
    def fitted_radius(self) -> int:
        """This is the radius, as far as the box has room for it."""
        return max(0, min(self.radius, self.box.width // 2, self.box.height // 2))


class Outline(NamedTuple):
    """The edge of a box with rounded corners."""

    box: Box
    ink: int
    radius: int
    thickness: int

    @property
    def middle_line(self) -> tuple[float, float, float, float, float]:
        """These are the x, y, width, height and radius of the line that a pen would follow."""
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
_ARROWHEAD_RADIUS = 1.8  # in widths of the shaft


class Icon(NamedTuple):
    form: Form
    x: float
    y: float
    radius: float
    ink: int
    turn: complex = 1  # of length 1; its corners are multiplied by it

    @property
    def ring_line(self) -> tuple[float, float]:
        """These are the radius and the width of the line with which a pen would draw a ring."""
        width = (1 - RING_HOLE) * self.radius
        return self.radius - width / 2, width

    @property
    def corners(self) -> list[complex]:
        """These are the corners of an icon that is not round, in their places on the picture."""
        centre = complex(self.x, self.y)
        return [centre + self.radius * self.turn * corner for corner in OUTLINES[self.form]]


Marker: TypeAlias = Text | Line | Icon
Shape: TypeAlias = Rectangle | Outline | Marker


def icon_at(form: Form, centre: complex, radius: float, ink: int) -> Icon:
    return Icon(form, centre.real, centre.imag, radius, ink)


def arrowhead(centre: complex, heading: complex, radius: float, ink: int) -> Icon:
    """Return a triangle that points along `heading`."""
    turn = 1j * heading / abs(heading)  # 1j turns it from up to right, where headings start
    return Icon("triangle", centre.real, centre.imag, radius, ink, turn)


def arrow(tail: complex, tip: complex, width: float, ink: int) -> tuple[Line, Icon]:
    """Return the shaft and the head of an arrow."""
    radius = _ARROWHEAD_RADIUS * width
    heading = (tip - tail) / abs(tip - tail)
    neck = tip - heading * radius * _TO_THE_TIP
    return Line((tail, neck), width, ink), arrowhead(neck, heading, radius, ink)


def moved(marker: Marker, across: int, down: int) -> Marker:
    """Return a copy of the marker that lies so many pixels to the right and down."""
    if isinstance(marker, Icon):
        form, x, y, radius, ink, turn = marker  # `_replace` is slow for what moves in every frame
        return Icon(form, x + across, y + down, radius, ink, turn)
    if isinstance(marker, Text):
        return marker._replace(x=marker.x + across, baseline=marker.baseline + down)
    shift = complex(across, down)
    return marker._replace(points=tuple(point + shift for point in marker.points))


def down_to_even(pixels: int) -> int:
    return pixels - pixels % 2


def up_to_even(pixels: int) -> int:
    return pixels + pixels % 2
