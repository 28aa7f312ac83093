"""The view of a street map. It fills its box, and has its focus in the middle."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mazerender.errors import InputError
from mazerender.frames.camera import Camera, heads_of
from mazerender.frames.canvas import Canvas
from mazerender.frames.layout.picture import Framing
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.shapes import Box, Extent, Marker, Shape
from mazerender.frames.streets.focus import Focus
from mazerender.frames.streets.look import Course, StreetLook, StreetRouteLook, StreetSearchLook
from mazerender.frames.streets.marks import marks_on
from mazerender.frames.streets.painter import SheetPainter, StreetInking
from mazerender.frames.streets.sheet import MapSheet, Shot
from mazerender.frames.streets.tags import credit_in, credit_plate, length_beside
from mazerender.frames.streets.vectors import street_vectors
from mazerender.frames.style import Style
from mazerender.frames.vectors import Clipped, Vector, as_vector
from mazerender.frames.view import Shelf, View, ViewPainter, Window, from_shelf
from mazerender.text.results import route_length
from mazerender.timeline.pace import Moment

_LOOKS: dict[str, Callable[[Any, Style], StreetLook]] = {
    "nothing": StreetLook,
    "search": StreetSearchLook,
    "route": StreetRouteLook,
}
_RIM = 16  # round the focus, for the marks of the ends
_WEIGHT_OF_WASTE = 0.3  # an exponent; at 0, a layout would not mind empty room
_SMALL_MAP_UNIT = 0.5  # its lines and marks are finer than those of the main view


@dataclass(frozen=True, eq=False, kw_only=True)
class StreetView(View):
    focus: Focus
    framing: Framing

    @cached_property
    def look(self) -> StreetLook:
        return _LOOKS[self.playback.kind](self.playback, self.style)

    @cached_property
    def whole_box(self) -> Box:
        size = self.focus.size * self._scale
        return self._clear_box.centred(Extent(max(1, round(size.real)), max(1, round(size.imag))))

    @property
    def drawn(self) -> Extent:
        """This is the size of its focus, made a little smaller by the room that it wastes."""
        width, height = self.whole_box.extent
        factor = (width * height / math.prod(self.box.extent)) ** _WEIGHT_OF_WASTE
        return Extent(round(factor * width), round(factor * height))

    def window(self, frame: int) -> Window | None:
        return self._camera.window(frame) if self.framing.followed else None

    def shot(self, window: Window | None) -> Shot:
        unit = self.style.unit * (_SMALL_MAP_UNIT if self.framing.is_small_map else 1)
        centre, scale = self.focus.middle, self._scale
        if window:
            centre, scale = self.focus.corner + window.centre / scale, scale * window.zoom
        middle = centre + (self.box.middle - self._clear_box.middle) / scale
        return Shot(self.look.city, middle, scale, self.box.extent, unit)

    @cached_property
    def numbers_until(self) -> int:
        if self.framing.followed is None:
            return 0

        def is_over(frame: int) -> bool:
            return self.moment(frame).has_finished or not self.shot(self.window(frame)).is_close

        return bisect_left(range(self.framing.followed.frames), True, key=is_over)

    @property
    def cells_shown(self) -> int:
        return int(np.count_nonzero(self.focus.holds(self.look.city.positions)))

    def legend(self, frame: int) -> list[LegendKey]:
        return self.look.legend(self.moment(frame), self.shot(self.window(frame)).is_close)

    def check(self) -> None:
        if self.playback.labelled:
            raise InputError("junctions have no room for numbers; leave it out", "labels")

    def painter(self, canvas: Canvas, shelf: Shelf) -> ViewPainter:
        return _StreetPainter(self, canvas, shelf)

    def shapes_on(self, shot: Shot, moment: Moment) -> list[Shape]:
        """Return the marks and the words, measured from the corner of the box."""
        shapes: list[Shape] = [*marks_on(shot, self.look, moment, self.framing.is_small_map)]
        if self.framing.is_small_map:  # it stands beside a map that has the words
            return shapes
        route = self.look.route
        if route and moment.has_whole_route and not self.look.misstep(moment):
            shapes += self._length_of(route, shot)
        if self.look.city.is_from_osm:
            shapes += credit_in(self.style, shot.room)
        return shapes

    def vectors(self, frame: int) -> Iterator[Vector]:
        shot, moment = self.shot(self.window(frame)), self.moment(frame)
        streets = street_vectors(MapSheet(shot), self.look, moment)
        yield Clipped(self.box, [*streets, *map(as_vector, self.shapes_on(shot, moment))])

    @cached_property
    def _scale(self) -> float:
        return self.focus.scale_in(self._clear_box.extent)

    @cached_property
    def _clear_box(self) -> Box:
        """This is the part of the box in which a mark is neither cut off nor under the credit."""
        if self.framing.corners or self.framing.is_small_map:
            return self.box
        rim = min(self.style.px(_RIM), min(self.box.extent) // 30)
        clear = self.box.inset(rim)
        if not self.look.city.is_from_osm:
            return clear
        plate = credit_plate(self.style, self.box.extent)
        from_middle = (self.focus.must_show - self.focus.middle) * self.focus.scale_in(clear.extent)
        spots = from_middle + complex(*self.box.extent) / 2
        is_hidden = (spots.real > plate.x - rim) & (spots.imag > plate.y - rim)
        return clear._replace(height=clear.height - plate.height) if is_hidden.any() else clear

    def _length_of(self, route: Course, shot: Shot) -> list[Shape]:
        if shot not in self._lengths:
            assert isinstance(self.playback, SearchPlayback)
            text = route_length(self.style.language, self.playback.run)
            self._lengths[shot] = length_beside(
                self.style, text, shot.pixels_of(route.points), shot.room
            )
        return self._lengths[shot]

    @cached_property
    def _lengths(self) -> dict[Shot, list[Shape]]:
        return {}

    @cached_property
    def _camera(self) -> Camera:
        assert self.framing.followed
        city, size = self.look.city, self.whole_box.extent
        steps, junctions = heads_of(self.playback, self.framing.also_shown)
        heads = steps, (city.positions[junctions] - self.focus.corner) * self._scale
        pitch = city.usual_metres * self._scale
        middle = self.focus.size * self._scale / 2
        return Camera(self.framing.followed, heads, pitch, size, self._clear_box.extent, middle)


class _StreetPainter:
    """It paints on a canvas of the view's own size, which cuts off whatever reaches past that."""

    def __init__(self, view: StreetView, canvas: Canvas, shelf: Shelf) -> None:
        self._view = view
        self._canvas = canvas
        self._shelf = shelf
        self._own = Canvas(view.box.extent, canvas.palette, canvas.typesetter)
        self._inking = StreetInking(view.look)
        self._sheet_painter: SheetPainter | None = None
        self._shown: object = None
        self._shapes: list[Shape] = []

    def repaints(self, moment: Moment, window: Window | None) -> bool:
        return True  # its markers are part of its picture

    def paint(self, moment: Moment, window: Window | None) -> None:
        view, own = self._view, self._own
        shot = view.shot(window)
        if self._sheet_painter is None or self._sheet_painter.sheet.shot != shot:
            sheet = MapSheet(shot) if window else self._shared_sheet(shot)
            self._sheet_painter = SheetPainter(self._inking, sheet)
        wanted, shapes = (shot, view.look.stage(moment)), view.shapes_on(shot, moment)
        if wanted != self._shown:
            self._picture = self._sheet_painter.picture(moment)
        elif shapes == self._shapes:
            return
        self._shown, self._shapes = wanted, shapes
        own.paste(own.box.slices, self._picture)
        for shape in shapes:
            own.draw(shape)
        self._canvas.paste(view.box.slices, own.pixels[own.box.slices])

    def markers(self, moment: Moment) -> Sequence[Marker]:
        return ()

    def _shared_sheet(self, shot: Shot) -> MapSheet:
        return from_shelf(
            self._shelf, MapSheet, lambda kept: kept.shot == shot, lambda: MapSheet(shot)
        )
