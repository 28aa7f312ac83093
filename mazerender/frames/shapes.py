"""The few things that a picture is made of, besides mazes. Pixels and SVG both draw these."""

from typing import Literal, NamedTuple, TypeAlias

Area: TypeAlias = tuple[slice, slice]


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
    def slices(self) -> Area:
        return slice(max(self.y, 0), max(self.bottom, 0)), slice(max(self.x, 0), max(self.right, 0))

    def inset(self, across: int, down: int | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def cut_bottom(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        """The rest, and then the strip."""
        return self.cut_top(self.height - height - gap, gap)

    def cut_left(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest


class Rectangle(NamedTuple):
    box: Box
    ink: int
    radius: int = 0

    @property
    def corner(self) -> int:
        """The radius, as far as the box has room for it."""
        return max(0, min(self.radius, self.box.width // 2, self.box.height // 2))


class Outline(NamedTuple):
    """The edge of a box with rounded corners."""

    box: Box
    ink: int
    radius: int
    thickness: int


class Text(NamedTuple):
    x: int
    baseline: int
    text: str
    size: int
    bold: bool
    ink: int


Form = Literal["disc", "ring", "diamond", "square", "triangle"]

RING_HOLE = 0.5  # of the radius

# Corners, in units of the radius.
OUTLINES: dict[Form, tuple[complex, ...]] = {
    "diamond": (1.25, 1.25j, -1.25, -1.25j),
    "square": (0.85 + 0.85j, -0.85 + 0.85j, -0.85 - 0.85j, 0.85 - 0.85j),
    "triangle": (1.2 + 0.85j, -1.2 + 0.85j, -1.25j),
}


class Icon(NamedTuple):
    form: Form
    x: float
    y: float
    radius: float
    ink: int
    turn: complex = 1

    @property
    def corners(self) -> list[complex]:
        return [
            complex(self.x, self.y) + self.radius * self.turn * corner
            for corner in OUTLINES[self.form]
        ]


Shape: TypeAlias = Rectangle | Outline | Text | Icon


def moved(shape: Shape, across: int, down: int) -> Shape:
    if isinstance(shape, Rectangle | Outline):
        return shape._replace(box=shape.box._replace(x=shape.box.x + across, y=shape.box.y + down))
    if isinstance(shape, Text):
        return shape._replace(x=shape.x + across, baseline=shape.baseline + down)
    return Icon(shape.form, shape.x + across, shape.y + down, *shape[3:])
