"""What SVG and PDF write: the shapes, and three things that only vectors need."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.shapes import Box, Icon, Line, Outline, Rectangle, Shape, Text


class Contours(NamedTuple):
    """These are lines and arcs, each from a start to an end."""

    starts: Array
    ends: Array
    radii: Array  # negative for an arc that runs anticlockwise, and zero for a straight line
    opens: Array  # whether each begins a new path, in place of going on from the one before
    ink: int
    width: float = 0  # without one, what they enclose is filled
    square: bool = False  # whether the ends are square, in place of round


class Pixels(NamedTuple):
    box: Box
    image: Image.Image


class Clipped(NamedTuple):
    """Vectors of which only a box shows. Their origin is that box's corner."""

    box: Box
    vectors: Sequence["Vector"]


Vector: TypeAlias = Rectangle | Outline | Text | Icon | Contours | Pixels | Clipped


def as_vector(shape: Shape) -> Vector:
    """Return a line as contours, and any other shape as it is."""
    return _line_as_contours(shape) if isinstance(shape, Line) else shape


@lru_cache(512)  # a graph has the same lines on every slide
def _line_as_contours(line: Line) -> Contours:
    points = np.array(line.points, complex)
    return straight_lines(points[:-1], points[1:], line.ink, line.width)


def straight_lines(starts: Array, ends: Array, ink: int, width: float) -> Contours:
    """Return lines that each stand alone. Where they meet, their round ends make the joints."""
    count = len(starts)
    return Contours(starts, ends, np.zeros(count), np.ones(count, bool), ink, width)


def paths_along(starts: Array, ends: Array, ink: int, width: float = 0) -> Contours:
    """Return straight lines, of which each goes on from the one before if it starts there."""
    opens = np.append(True, starts[1:] != ends[:-1])
    return Contours(starts, ends, np.zeros(len(starts)), opens, ink, width)
