"""Pixels as palette indices, and drawing shapes on them."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.palette import LEVELS, Palette
from mazerender.frames.shapes import (
    OUTLINES,
    RING_HOLE,
    Area,
    Box,
    Form,
    Icon,
    Outline,
    Rectangle,
    Shape,
    Text,
)
from mazerender.frames.typesetter import Typesetter


def padded(size: tuple[int, int]) -> tuple[int, int]:
    """In whole blocks of 8 x 2 pixels, so that writers can compare eight at a time."""
    width, height = size
    return width + -width % 8, height + -height % 2


class Canvas:
    """`pixels` has the `padded` size."""

    def __init__(self, size: tuple[int, int], palette: Palette, typesetter: Typesetter) -> None:
        self.size, self.palette, self.typesetter = size, palette, typesetter
        width, height = padded(size)
        self.pixels = np.full((height, width), palette["background"], np.uint8)
        self.touched = np.ones(height, bool)  # the rows that have been drawn on
        self._stamp_of = lru_cache(512)(self._prepare)

    def take_touched(self) -> Array:
        """The rows drawn on since the last call, each with its partner in a block."""
        pairs = self.touched.view(np.uint16) != 0
        self.touched.fill(False)
        return np.flatnonzero(pairs.repeat(2))

    def draw(self, shape: Shape) -> None:
        if isinstance(shape, Rectangle):
            self._rectangle(shape)
        elif isinstance(shape, Outline):
            self._outline(shape)
        else:
            self._press(*self._stamp_of(shape))

    def area(self, shape: Shape) -> Area:
        """The rows and columns that a shape is drawn on."""
        return (
            shape.box.slices if isinstance(shape, Rectangle | Outline) else self._stamp_of(shape)[0]
        )

    def paste(self, area: Area, pixels: Array | int) -> None:
        self.pixels[area] = pixels
        self.touched[area[0]] = True

    def stamp(self, coverage: Array, x: int, y: int, ink: int) -> None:
        """Lay `ink` over the pixels from (x, y) on, as far as they are on the canvas."""
        self._press(*self._clipped(coverage, x, y, ink))

    def _press(self, area: Area, rows: Array, blend: Array) -> None:
        self.paste(area, blend.take(rows + self.pixels[area]))

    def _clipped(self, coverage: Array, x: int, y: int, ink: int) -> tuple[Area, Array, Array]:
        area = Box(x, y, coverage.shape[1], coverage.shape[0]).slices
        height, width = self.pixels[area].shape
        return (
            area,
            coverage[max(-y, 0) :, max(-x, 0) :][:height, :width] << 8,
            self.palette.blend(ink),
        )

    def _prepare(self, shape: Text | Icon) -> tuple[Area, Array, Array]:
        if isinstance(shape, Text):
            coverage, left, top = self.typesetter.glyphs(shape.text, shape.size, shape.bold)
            return self._clipped(coverage, shape.x + left, shape.baseline + top, shape.ink)
        (x, half_x), (y, half_y) = divmod(round(2 * shape.x), 2), divmod(round(2 * shape.y), 2)
        coverage = _icon(shape.form, shape.radius, complex(half_x, half_y) / 2, shape.turn)
        return self._clipped(coverage, x - len(coverage) // 2, y - len(coverage) // 2, shape.ink)

    def _outline(self, outline: Outline) -> None:
        box, ink, radius, thickness = outline
        radius = max(thickness, min(radius, box.width // 2, box.height // 2))
        level, upright = box.inset(radius, 0), box.inset(0, radius)
        for edge in (
            level.cut_top(thickness)[0],
            level.cut_bottom(thickness)[1],
            upright.cut_left(thickness)[0],
            upright.cut_left(box.width - thickness)[1],
        ):
            self.paste(edge.slices, ink)
        ring = coverage_of(abs(abs(pixel_centres(radius)) - radius + thickness / 2) - thickness / 2)
        for y, half in (box.y, ring[:radius]), (box.bottom - radius, ring[radius:]):
            self.stamp(half[:, :radius], box.x, y, ink)
            self.stamp(half[:, radius:], box.right - radius, y, ink)

    def _rectangle(self, rectangle: Rectangle) -> None:
        box, ink, radius = rectangle.box, rectangle.ink, rectangle.corner
        self.paste(box.inset(radius, 0).slices, ink)
        if radius:
            left, right = _rounded_ends(radius, box.height)
            self.stamp(left, box.x, box.y, ink)
            self.stamp(right, box.right - radius, box.y, ink)


def as_image(pixels: Array, palette: Palette) -> Image.Image:
    """A copy of the pixels as a Pillow image of mode P."""
    image = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
    image.putpalette(palette.rgba[:, :3].tobytes())
    if palette.transparent:
        image.info["transparency"] = palette.alphas
    return image


def coverage_of(outside: Array) -> Array:
    """From how far each pixel's centre is outside a shape, how much of the pixel it covers."""
    return np.asarray((0.5 - outside).clip(0, 1) * LEVELS + 0.5, np.uint16)


def pixel_centres(reach: int) -> Array:
    """A square of pixel centres round the origin, as x + iy."""
    line = np.arange(-reach, reach, dtype=np.float32) + 0.5
    return np.asarray(line + 1j * line[:, None], np.complex64)


@lru_cache(128)
def _icon(form: Form, radius: float, centre: complex, turn: complex) -> Array:
    z = (pixel_centres(math.ceil(radius * (1.25 if turn == 1 else 1.5)) + 1) - centre) / turn
    if form == "disc":
        return coverage_of(abs(z) - radius)
    if form == "ring":
        return coverage_of(np.maximum(abs(z) - radius, RING_HOLE * radius - abs(z)))
    corners = [radius * corner for corner in OUTLINES[form]]
    edges = pairwise([*corners, corners[0]])
    return coverage_of(np.max([-((z - a) * abs(b - a) / (b - a)).imag for a, b in edges], axis=0))


@lru_cache(64)
def _rounded_ends(radius: int, height: int) -> tuple[Array, Array]:
    disc = coverage_of(abs(pixel_centres(radius)) - radius)
    straight = np.full((height - 2 * radius, 2 * radius), LEVELS, np.uint16)
    ends = np.vstack([disc[:radius], straight, disc[radius:]])
    return ends[:, :radius], ends[:, radius:]
