"""Pixels as palette indices, and drawing shapes on them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.coverage import icon_coverage, line_coverage, ring_coverage, rounded_ends
from mazerender.frames.palette import Palette
from mazerender.frames.shapes import Area, Box, Line, Marker, Outline, Rectangle, Shape, Text
from mazerender.frames.typesetter import Typesetter


def padded(size: tuple[int, int]) -> tuple[int, int]:
    """Round up to whole blocks of 8 x 2 pixels, so that writers can compare eight at a time."""
    width, height = size
    return width + -width % 8, height + -height % 2


class _Stamp(NamedTuple):
    """A shape that is ready to be pressed on the canvas."""

    area: Area
    rows: Array  # per pixel, where the row of its coverage starts in `blend`
    blend: Array  # from `Palette.blend`, with 256 colours in a row


class Canvas:
    """`pixels` has the `padded` size."""

    def __init__(self, size: tuple[int, int], palette: Palette, typesetter: Typesetter) -> None:
        self.size = size
        self.palette = palette
        self.typesetter = typesetter
        width, height = padded(size)
        self.pixels = np.full((height, width), palette["background"], np.uint8)
        self.touched = np.ones(height, bool)  # the rows that have been drawn on
        self._stamp_of = lru_cache(512)(self._prepare)

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    def take_touched(self) -> Array:
        """Return the rows drawn on since the last call, each with its partner in a block."""
        pairs = self.touched.view(np.uint16) != 0  # two flags read as one number
        self.touched.fill(False)
        return np.flatnonzero(pairs.repeat(2))

    def draw(self, shape: Shape) -> None:
        if isinstance(shape, Rectangle):
            self._rectangle(shape)
        elif isinstance(shape, Outline):
            self._outline(shape)
        else:
            self._press(self._stamp_of(shape))

    def draw_on_top(self, shape: Marker) -> tuple[Area, Array]:
        """Draw a shape, and return what `paste` needs to take it off again."""
        area, rows, blend = self._stamp_of(shape)
        under = self.pixels[area].copy()
        self.paste(area, blend.take(rows + under))
        return area, under

    def area(self, shape: Shape) -> Area:
        """Return the rows and columns that a shape is drawn on."""
        if isinstance(shape, (Rectangle, Outline)):
            return shape.box.slices
        return self._stamp_of(shape).area

    def paste(self, area: Area, pixels: Array | int) -> None:
        self.pixels[area] = pixels
        self.touched[area[0]] = True

    def stamp(self, coverage: Array, x: int, y: int, ink: int) -> None:
        """Lay `ink` over the pixels from (x, y) on, as far as they are on the canvas."""
        self._press(self._clipped(coverage, x, y, ink))

    def _press(self, stamp: _Stamp) -> None:
        area, rows, blend = stamp
        self.paste(area, blend.take(rows + self.pixels[area]))

    def _clipped(self, coverage: Array, x: int, y: int, ink: int) -> _Stamp:
        area = Box(x, y, coverage.shape[1], coverage.shape[0]).slices
        height, width = self.pixels[area].shape
        top, left = max(-y, 0), max(-x, 0)
        on_canvas = coverage[top : top + height, left : left + width]
        return _Stamp(area, on_canvas * 256, self.palette.blend(ink))

    def _prepare(self, shape: Marker) -> _Stamp:
        if isinstance(shape, Text):
            coverage, left, top = self.typesetter.glyphs(shape.text, shape.size, shape.bold)
            return self._clipped(coverage, shape.x + left, shape.baseline + top, shape.ink)
        if isinstance(shape, Line):
            coverage, box = line_coverage(shape)
            return self._clipped(coverage, box.x, box.y, shape.ink)
        # An icon is placed to half a pixel, so that four coverages serve wherever it moves.
        x, half_x = divmod(round(2 * shape.x), 2)
        y, half_y = divmod(round(2 * shape.y), 2)
        coverage = icon_coverage(shape.form, shape.radius, complex(half_x, half_y) / 2, shape.turn)
        reach = len(coverage) // 2
        return self._clipped(coverage, x - reach, y - reach, shape.ink)

    def _outline(self, outline: Outline) -> None:
        box, ink, radius, thickness = outline
        radius = max(thickness, min(radius, box.width // 2, box.height // 2))
        for y in box.y, box.bottom - thickness:
            self.paste(Box(box.x + radius, y, box.width - 2 * radius, thickness).slices, ink)
        for x in box.x, box.right - thickness:
            self.paste(Box(x, box.y + radius, thickness, box.height - 2 * radius).slices, ink)
        ring = ring_coverage(radius, thickness)
        for y, half in (box.y, ring[:radius]), (box.bottom - radius, ring[radius:]):
            self.stamp(half[:, :radius], box.x, y, ink)
            self.stamp(half[:, radius:], box.right - radius, y, ink)

    def _rectangle(self, rectangle: Rectangle) -> None:
        box, ink, _ = rectangle
        radius = rectangle.fitted_radius
        self.paste(box.inset(radius, 0).slices, ink)
        if radius:
            left, right = rounded_ends(radius, box.height)
            self.stamp(left, box.x, box.y, ink)
            self.stamp(right, box.right - radius, box.y, ink)


def as_image(pixels: Array, palette: Palette) -> Image.Image:
    """Return a copy of the pixels as a Pillow image of mode P."""
    height, width = pixels.shape
    image = Image.frombytes("P", (width, height), pixels.tobytes())
    image.putpalette(palette.rgba[:, :3].tobytes())
    if palette.transparent:
        image.info["transparency"] = palette.alphas
    return image
