"""The pixels of a map: a halo round what is lit, the water, the streets, and the routes."""

import math

import numpy as np
from PIL import Image, ImageFilter

from mazerender.arrays import Array
from mazerender.frames.footprint import Footprint, blends_on, footprint_of_course
from mazerender.frames.palette import ENTRIES, LEVELS
from mazerender.frames.street_colours import HALO_LEVELS, HEATS
from mazerender.frames.streets.look import Course, StreetLook
from mazerender.frames.streets.sheet import CASING, MapSheet
from mazerender.timeline.pace import Moment

_HALO_BLOCK = 6  # pixels, as in a 1080p frame, that share one level of the halo
_HALO_BLUR = ImageFilter.GaussianBlur(1.9)  # in blocks
_COLD_LIGHT, _HOT_LIGHT = 120, 255  # that a street gives the halo
_COLD_BOLDNESS, _HOT_BOLDNESS = 1.15, 2.4  # by which its coverage is multiplied
_HALO_STAGES = 200  # in a search; it is so faint that it need not follow every step


class StreetInking:
    """It holds what the pictures of one look have in common, whatever their sheets."""

    def __init__(self, look: StreetLook) -> None:
        self.look = look
        palette, colours = look.style.palette, look.colours
        self.has_halo = look.style.glow
        self.blends = blends_on(
            palette["floor"], palette, [int(colours.plain), int(colours.earlier)]
        )
        self.light = np.zeros((2, ENTRIES), np.uint8)  # of each ink in the halo, by [side, ink]
        for side in 1, 0:  # the hottest ink is that of both sides, and counts for the first
            ground = colours.under_lit[side] if self.has_halo else palette["floor"]
            for heat, inks in zip(HEATS, colours.lit[side], strict=True):
                blends = blends_on(ground, palette, set(inks.tolist()))[inks]
                self.blends[inks] = blends[:, _bolder_coverages(heat)]
                self.light[:, inks] = 0
                self.light[side, inks] = _COLD_LIGHT + heat * (_HOT_LIGHT - _COLD_LIGHT)


class SheetPainter:
    """It paints one look on one sheet, at any moment."""

    def __init__(self, inking: StreetInking, sheet: MapSheet) -> None:
        self.sheet = sheet
        self._inking = inking
        self._look = inking.look
        self._palette = inking.look.style.palette
        streets = sheet.footprint
        self._by_owner = streets._replace(parts=self._look.owners.take(streets.parts))
        self._block = max(2, round(_HALO_BLOCK * sheet.shot.unit))
        self._block_owners = self._owners_of_blocks()
        self._courses: dict[tuple[str, float], Footprint] = {}
        # `_drawn` has the water and the streets, and is 0 elsewhere. `_ground_mask` is 0 on them.
        width, height = sheet.shot.room
        self._drawn = np.zeros((height, width), np.uint8)
        self._drawn.ravel()[sheet.water] = self._look.colours.water
        self._ground_mask = np.full((height, width), 255, np.uint8)
        self._ground_mask.ravel()[sheet.water] = 0
        self._ground_mask.ravel()[streets.pixels] = 0
        self._drawn_inks: Array | None = None
        self._halo_moment: Moment | None = None

    def picture(self, moment: Moment) -> Array:
        """Return the pixels by [y, x]. Only the streets whose ink has changed are drawn again."""
        inks = self._look.inks(moment)
        changed = self._by_owner
        if self._drawn_inks is not None:
            changed = changed.only((inks != self._drawn_inks).take(changed.parts))
        changed.press(self._drawn, self._inking.blends, inks)
        self._drawn_inks = inks
        picture = self._ground_at(moment) | self._drawn
        for course in self._look.courses(moment):
            width = self.sheet.shot.route_width(course.metres[-1])
            self._lay(picture, course, CASING * width, "floor")
            self._lay(picture, course, width, course.ink)
        return picture

    def _ground_at(self, moment: Moment) -> Array:
        """Return the ground where it shows, and 0 elsewhere."""
        stage_steps = 1 if moment.has_finished else 1 + self._look.steps // _HALO_STAGES
        halo_moment = Moment(moment.step - moment.step % stage_steps, route=moment.route)
        if halo_moment != self._halo_moment:
            self._halo_moment = halo_moment
            self._masked_ground = self._ground(self._look.inks(halo_moment)) & self._ground_mask
        return np.asarray(self._masked_ground)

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
        whole = self._courses[key]
        shown = whole.only(whole.parts >= course.first_piece)
        shown.lay_over(picture, self._palette, self._palette[ink])


def _halo_levels(light: Array) -> Array:
    if not light.any():
        return light
    blurred = np.asarray(Image.fromarray(light).filter(_HALO_BLUR))
    return np.asarray(blurred // (256 // HALO_LEVELS))


def _bolder_coverages(heat: float) -> Array:
    """Return the coverage at which a lit street shows each coverage. Even a hairline must shine."""
    boldness = _COLD_BOLDNESS + heat * (_HOT_BOLDNESS - _COLD_BOLDNESS)
    return (np.arange(LEVELS + 1) * boldness).round().clip(max=LEVELS).astype(int)
