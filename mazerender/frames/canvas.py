"""Pixels as palette indices, and drawing shapes on them.

An ink is a palette index. A coverage is an array by [y, x] of how much of each pixel a shape
covers. A stamp is a coverage with its ink and its place, ready to be drawn.
"""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.coverage import icon_coverage, line_coverage, ring_coverage, rounded_ends
from mazerender.frames.palette import ENTRIES, Palette
from mazerender.frames.shapes import Area, Box, Icon, Line, Marker, Outline, Rectangle, Shape, Text
from mazerender.frames.typesetter import Typesetter

PIXELS_A_RUN = 8  # pixels side by side, which writers read as one 64-bit number
_BLOCK_WIDTH, _BLOCK_HEIGHT = PIXELS_A_RUN, 2
_USUAL_MOST_STAMPS = 512


def padded(size: tuple[int, int]) -> tuple[int, int]:
    """Round up to whole blocks of 8 x 2 pixels, so that writers can compare eight at a time."""
    width, height = size
    blocks_across = math.ceil(width / _BLOCK_WIDTH)
    blocks_down = math.ceil(height / _BLOCK_HEIGHT)
    return blocks_across * _BLOCK_WIDTH, blocks_down * _BLOCK_HEIGHT


class _Stamp(NamedTuple):
    """A shape that is ready to be pressed on the canvas."""

    area: Area
    row_starts: Array  # per pixel, where the row of its coverage starts in `blend`
    blend: Array  # from `Palette.blend`, with ENTRIES colours in a row


class Canvas:
    """A picture that shapes are drawn on. `pixels` holds palette indices, at the `padded` size."""

    def __init__(self, size: tuple[int, int], palette: Palette, typesetter: Typesetter) -> None:
        self.size = size
        self.palette = palette
        self.typesetter = typesetter
        width, height = padded(size)
        self.pixels = np.full((height, width), palette["background"], np.uint8)
        self.touched = np.ones(height, bool)  # the rows that have been drawn on
        self._stamps: dict[Marker, _Stamp] = {}
        self._most_stamps = _USUAL_MOST_STAMPS

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    def ink_under(self, box: Box) -> int:
        """Return the colour at a box's corner, which is the ground of what will be drawn there."""
        return int(self.pixels[box.slices][0, 0])

    def keep_more_stamps(self, count: int) -> None:
        """Make room for the stamps of so many more shapes, which will be drawn again and again."""
        self._most_stamps += count

    def take_touched(self) -> Array:
        """Return the numbers of the rows drawn on since the last call, and clear that record.

        Rows come in pairs (0 and 1, 2 and 3, and so on): if either was drawn on, both are listed.
        """
        # Two neighbouring flags are read as one number, which is 0 only if both are false.
        is_pair_touched = self.touched.view(np.uint16) != 0
        self.touched.fill(False)
        return np.flatnonzero(is_pair_touched.repeat(2))

    def draw(self, shape: Shape) -> None:
        if isinstance(shape, Rectangle):
            self._rectangle(shape)
        elif isinstance(shape, Outline):
            self._outline(shape)
        else:
            self._press(self._stamp_of(shape))

    def draw_on_top(self, shape: Marker) -> tuple[Area, Array]:
        """Draw a shape. Return its area and the pixels that were there, for `paste` to put back."""
        stamp = self._stamp_of(shape)
        under = self.pixels[stamp.area].copy()
        self._press(stamp)
        return stamp.area, under

    def area(self, shape: Shape) -> Area:
        """Return the rows and columns that a shape is drawn on."""
        if isinstance(shape, (Rectangle, Outline)):
            return shape.box.slices
        return self._stamp_of(shape).area

    def paste(self, area: Area, pixels: Array | int) -> None:
        rows, _ = area
        self.pixels[area] = pixels
        self.touched[rows] = True

    def stamp(self, coverage: Array, x: int, y: int, ink: int) -> None:
        """Lay `ink` over the pixels from (x, y) on, as far as they are on the canvas."""
        self._press(self._clipped(coverage, x, y, ink))

    def _press(self, stamp: _Stamp) -> None:
        """Set each pixel to `blend[coverage, pixel]`, which is quicker by its flat index."""
        area, row_starts, blend = stamp
        self.paste(area, blend.take(row_starts + self.pixels[area]))

    def _clipped(self, coverage: Array, x: int, y: int, ink: int) -> _Stamp:
        """Return a stamp of the part of a coverage at (x, y) that lies on the canvas."""
        full_height, full_width = coverage.shape
        area = Box(x, y, full_width, full_height).slices
        height, width = self.pixels[area].shape
        cut_top = max(-y, 0)
        cut_left = max(-x, 0)
        on_canvas = coverage[cut_top : cut_top + height, cut_left : cut_left + width]
        return _Stamp(area, on_canvas * ENTRIES, self.palette.blend(ink))

    def _stamp_of(self, shape: Marker) -> _Stamp:
        # An `lru_cache` of a method would form a cycle, and keep old canvases in memory.
        stamp = self._stamps.get(shape)
        if stamp is None:
            if len(self._stamps) >= self._most_stamps:
                self._stamps.clear()
            stamp = self._stamps[shape] = self._make_stamp(shape)
        return stamp

    def _make_stamp(self, shape: Marker) -> _Stamp:
        """Return the stamp of a text, a line or an icon, cut to the canvas."""
        if isinstance(shape, Text):
            coverage, left, top = self.typesetter.glyphs(shape.text, shape.size, shape.bold)
            return self._clipped(coverage, shape.x + left, shape.baseline + top, shape.ink)
        if isinstance(shape, Line):
            coverage, box = line_coverage(shape)
            return self._clipped(coverage, box.x, box.y, shape.ink)
        return self._icon_stamp(shape)

    def _icon_stamp(self, icon: Icon) -> _Stamp:
        """Return the stamp of an icon, whose coverage is a square round the icon's centre."""
        # An icon is placed to half a pixel, so that four coverages serve wherever it moves.
        x, spare_halves_x = divmod(round(2 * icon.x), 2)
        y, spare_halves_y = divmod(round(2 * icon.y), 2)
        subpixel_shift = complex(spare_halves_x, spare_halves_y) / 2
        coverage = icon_coverage(icon.form, icon.radius, subpixel_shift, icon.turn)
        half_side = len(coverage) // 2
        return self._clipped(coverage, x - half_side, y - half_side, icon.ink)

    def _outline(self, outline: Outline) -> None:
        """Draw the four straight sides, and join them with the quarters of a ring."""
        box, ink, radius, thickness = outline
        radius = min(radius, box.width // 2, box.height // 2)
        radius = max(radius, thickness)  # a ring cannot be thicker than its radius
        for y in box.y, box.bottom - thickness:  # the top and the bottom side
            self.paste(Box(box.x + radius, y, box.width - 2 * radius, thickness).slices, ink)
        for x in box.x, box.right - thickness:  # the left and the right side
            self.paste(Box(x, box.y + radius, thickness, box.height - 2 * radius).slices, ink)
        ring = ring_coverage(radius, thickness)  # by [y, x], two radii each way
        upper_half, lower_half = ring[:radius], ring[radius:]
        self.stamp(upper_half[:, :radius], box.x, box.y, ink)
        self.stamp(upper_half[:, radius:], box.right - radius, box.y, ink)
        self.stamp(lower_half[:, :radius], box.x, box.bottom - radius, ink)
        self.stamp(lower_half[:, radius:], box.right - radius, box.bottom - radius, ink)

    def _rectangle(self, rectangle: Rectangle) -> None:
        """Fill the middle, and stamp the two ends that have the round corners."""
        box, ink, _ = rectangle
        radius = rectangle.fitted_radius
        self.paste(box.inset(across=radius, down=0).slices, ink)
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
