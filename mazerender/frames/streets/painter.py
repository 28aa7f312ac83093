"""The pixels of a map: a halo round what is lit, the water, the streets, and the routes."""

import math

import numpy as np
from PIL import Image, ImageFilter

from mazerender.arrays import Array
from mazerender.frames.footprint import Footprint, blends_on, footprint_of_course
from mazerender.frames.palette import ENTRIES
from mazerender.frames.street_colours import HALO_LEVELS, HEATS
from mazerender.frames.streets.look import Course, StreetLook
from mazerender.frames.streets.sheet import Sheet
from mazerender.timeline.pace import Moment

CASING = 1.7  # the width of the floor's colour under a route, in widths of the route

_HALO_BLOCK = 4  # pixels, as in a 1080p frame, that share one level of the halo
_HALO_BLUR = ImageFilter.GaussianBlur(2.8)  # in blocks
_COLD_LIGHT, _HOT_LIGHT = 120, 255


class StreetInking:
    """It holds what the pictures of one look have in common, whatever their sheets."""

    def __init__(self, look: StreetLook) -> None:
        self.look = look
        palette, colours = look.style.palette, look.colours
        self.has_halo = look.style.glow
        self.blends = blends_on(
            palette["floor"], palette, [int(colours.plain), int(colours.earlier)]
        )
        self.light = np.zeros(
            (2, ENTRIES), np.uint8
        )  # that each ink gives the halo, by [side, ink]
        for side in 1, 0:  # the hottest ink is that of both sides, and counts for the first
            inks = colours.lit[side].ravel()
            ground = colours.under_lit[side] if self.has_halo else palette["floor"]
            self.blends[inks] = blends_on(ground, palette, set(inks.tolist()))[inks]
            self.light[:, inks] = 0
            for heat, inks_of_heat in zip(HEATS, colours.lit[side], strict=True):
                self.light[side, inks_of_heat] = _COLD_LIGHT + heat * (_HOT_LIGHT - _COLD_LIGHT)


class SheetPainter:
    """It paints one look on one sheet, at any moment."""

    def __init__(self, inking: StreetInking, sheet: Sheet) -> None:
        self.sheet = sheet
        self._inking = inking
        self._look = inking.look
        self._palette = inking.look.style.palette
        streets = sheet.footprint
        self._by_owner = streets._replace(parts=self._look.owners.take(streets.parts))
        self._block = max(2, round(_HALO_BLOCK * sheet.shot.unit))
        self._block_owners = self._owners_of_blocks()
        self._courses: dict[tuple[str, float], Footprint] = {}

    def picture(self, moment: Moment) -> Array:
        """Return the pixels by [y, x]."""
        inks = self._look.inks(moment)
        picture = self._ground(inks)
        picture.ravel()[self.sheet.water] = self._look.colours.water
        self._by_owner.press(picture, self._inking.blends, inks)
        for course in self._look.courses(moment):
            width = self.sheet.shot.route_width(course.metres[-1])
            self._lay(picture, course, CASING * width, "floor")
            self._lay(picture, course, width, course.ink)
        return picture

    def _ground(self, inks: Array) -> Array:
        """Return the floor with the halo, which is the light of the streets, blurred."""
        width, height = self.sheet.shot.room
        if not self._inking.has_halo:
            return np.full((height, width), self._palette["floor"], np.uint8)
        block_inks = inks.take(self._block_owners)
        first, second = (_halo_levels(light.take(block_inks)) for light in self._inking.light)
        halo = self._look.colours.halo
        blocks = halo[0].take(first)
        if second.any():
            blocks = np.where(second > first, halo[1].take(second), blocks)
        rows = blocks.repeat(self._block, axis=1)[:, :width]
        return np.asarray(rows.repeat(self._block, axis=0)[:height])

    def _owners_of_blocks(self) -> Array:
        """Return the owner of some street in each block of the halo, by [row, column]."""
        width, height = self.sheet.shot.room
        owners = np.full((math.ceil(height / self._block), math.ceil(width / self._block)), -1)
        is_ever_lit = self._by_owner.parts >= 0
        y, x = np.divmod(self._by_owner.pixels[is_ever_lit].astype(np.int32), width)
        owners[y // self._block, x // self._block] = self._by_owner.parts[is_ever_lit]
        return owners

    def _lay(self, picture: Array, course: Course, width: float, ink: str) -> None:
        key = course.ink, width
        if key not in self._courses:
            shot = self.sheet.shot
            self._courses[key] = footprint_of_course(
                shot.pixels_of(course.points), width, shot.room
            )
        shown = self._courses[key].from_part(course.first_piece)
        shown.lay_over(picture, self._palette, self._palette[ink])


def _halo_levels(light: Array) -> Array:
    if not light.any():
        return light
    blurred = np.asarray(Image.fromarray(light).filter(_HALO_BLUR))
    return np.asarray(blurred // (256 // HALO_LEVELS))
