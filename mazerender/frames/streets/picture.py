"""A street map as a block of a layout. It fills its room, since there is more map all round."""

import math
from functools import cached_property

from mazerender.frames.layout.blocks import Block
from mazerender.frames.layout.picture import Picture
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.small_map import SmallMap
from mazerender.frames.streets.focus import Focus, focus_between, focus_on
from mazerender.frames.streets.tags import smallest_credit
from mazerender.frames.streets.view import StreetView
from mazerender.maps.street_map import StreetMap

_SMALLEST_SIDE = 40  # pixels
_MOST_SURPLUS = 2.2  # how much longer than its focus a side may be
# The natural size.
_AREA_ALONE, _AREA_AMONG_OTHERS = 1400 * 1000, 800 * 640
_NARROWEST, _WIDEST = 0.75, 1.8  # the width over the height


class StreetPicture(Picture):
    worth_beside_words = 0.6  # under its heading, more map fills the room that words would waste

    @property
    def city(self) -> StreetMap:
        assert isinstance(self.playback.space, StreetMap)
        return self.playback.space

    @cached_property
    def focus(self) -> Focus:
        if self.framing.corners:
            return focus_between(self.city, self.framing.corners)
        return focus_on(self.city, self.framing.beside or (self.playback,))

    def measure(self, room: Extent) -> Extent:
        """Return the room, unless it is far too wide or high. Corners are kept to exactly."""
        drawn = self.focus.size * max(0, self.focus.scale_in(room))
        longest = _MOST_SURPLUS * max(drawn.real, drawn.imag)
        wanted = drawn if self.framing.corners else complex(longest, longest)
        least = smallest_credit(self.style) if self.city.is_from_osm else Extent(0, 0)
        width = max(min(room.width, math.ceil(wanted.real)), least.width, _SMALLEST_SIDE)
        height = max(min(room.height, math.ceil(wanted.imag)), 2 * least.height, _SMALLEST_SIDE)
        return Extent(width, height)

    def view(self, box: Box) -> StreetView:
        return StreetView(
            box=box.centred(self.measure(box.extent)),
            playback=self.playback,
            moment=self.moment,
            style=self.style,
            focus=self.focus,
            framing=self.framing,
        )

    def cell_size(self, room: Extent) -> float:
        return self.city.usual_metres * self.focus.scale_in(room)

    def natural_size(self, pictures: int) -> Extent:
        aspect = min(max(self.focus.size.real / self.focus.size.imag, _NARROWEST), _WIDEST)
        area = _AREA_ALONE if pictures == 1 else _AREA_AMONG_OTHERS
        return self.measure(self._size_of(area, aspect))

    def with_cell_names(self) -> Block:
        return self  # junctions have no names

    def small_map(self) -> Block | None:
        return SmallMap(self) if self.framing.followed else None
