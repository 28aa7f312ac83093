"""The view of a grid maze: it picks the look of its playback, and the painter for its size."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name

import numpy as np

from mazerender.frames.camera import Camera, heads_of
from mazerender.frames.canvas import Canvas
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.mazes.bold_route import PITCH_FOR_ROUTE, BoldRoute
from mazerender.frames.mazes.cells import CellPainter
from mazerender.frames.mazes.contours import contours
from mazerender.frames.mazes.flood import FloodPainter
from mazerender.frames.mazes.geometry import Geometry, at_pitch
from mazerender.frames.mazes.lens import Lens, placed
from mazerender.frames.mazes.looks.look import Look
from mazerender.frames.mazes.pins import PinShapes, pointer_on
from mazerender.frames.mazes.stencil import Stencil
from mazerender.frames.mazes.window_painter import WindowPainter
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.shapes import Box, Extent, Marker, Outline, down_to_even, moved
from mazerender.frames.vectors import Clipped, Vector, as_vector
from mazerender.frames.view import Shelf, View, ViewPainter, Window, from_shelf
from mazerender.timeline.pace import Moment, Pace

# By the kind of playback: module:class, so that only those in use are imported.
_LOOKS = {
    "nothing": "look:Look",
    "search": "searching:SearchLook",
    "route": "searching:RouteLook",
    "carving": "generating:CarvingLook",
    "chase": "chasing:ChaseLook",
    "worked example": "working:WorkedLook",
}

FINEST_FOLLOWED_PITCH = 5  # below this, a camera shows no walls
# Under a camera, a maze takes the look that it has at the first of these pitches that it reaches.
_PITCHES_OF_LOOKS = (7, FINEST_FOLLOWED_PITCH)
_PITCH_FOR_NUMBERS = 66  # as in a 1080p frame
_FEWEST_PIXELS_FOR_NUMBERS = 30


@dataclass(frozen=True, eq=False, kw_only=True)
class MazeView(View):
    """Its geometry is that of the whole maze. Without a framing, that is as large as its box."""

    geometry: Geometry
    fixed_window: Window | None = None
    followed: Pace | None = None  # the pace, if a camera follows the record
    also_shown: Sequence[tuple[int, int]] = ()  # a step, and a cell that the camera then takes in

    @cached_property
    def look(self) -> Look:
        look = self.look_on(self.geometry)
        if self.fixed_window:
            look.cells_in_view = Lens(self.geometry, self.fixed_window, self.box).cells_in_view()
        return look

    @cached_property
    def whole_box(self) -> Box:
        """This is where the whole maze lies when all of it is shown."""
        return centred_on_even(self.box, self.geometry.size)

    def window(self, frame: int) -> Window | None:
        if self.followed is None:
            return self.fixed_window
        window = self._camera.window(frame)
        if self._has_numbers(frame):
            return (window or self._whole_window)._replace(has_numbers=True)
        return window

    @property
    def cells_shown(self) -> int:
        share_in_view = math.prod(self.box.extent) / math.prod(self.geometry.size)
        return math.ceil(min(1, share_in_view) * super().cells_shown)

    @cached_property
    def numbers_until(self) -> int:
        if self.followed is None:
            return 0
        frames = range(self.followed.frames)
        return bisect_left(frames, True, key=lambda frame: not self._has_numbers(frame))

    def painter(self, canvas: Canvas, shelf: Shelf) -> ViewPainter:
        return _MazePainter(self, canvas, shelf)

    def vectors(self, frame: int) -> Iterator[Vector]:
        window = self.window(frame)
        if window is None:
            yield from self._vectors_of_whole(self.moment(frame))
        else:
            yield Clipped(self.box, list(self._vectors_in(window, self.moment(frame))))

    def legend(self, frame: int) -> list[LegendKey]:
        has_numbers = self.followed and self._has_numbers(frame)
        look = self._numbered_look if has_numbers else self.look
        return look.legend(self.moment(frame))

    def check(self) -> None:
        columns, rows = self.geometry.grid.size
        across = min(1, self.box.width / self.geometry.width) * columns
        down = min(1, self.box.height / self.geometry.height) * rows
        self.look.check((across, down))

    def markers(self, moment: Moment) -> list[Marker]:
        """Return the look's markers on the whole maze, in their places on the canvas."""
        box = self.whole_box
        shapes = self.look.markers(moment)
        if moment.pointed is not None:
            shapes += pointer_on(self.geometry, moment.pointed, self.style, Box(0, 0, *box.extent))
        return [moved(shape, box.x, box.y) for shape in shapes]

    def look_on(self, geometry: Geometry) -> Look:
        """Return a new look of the kind that suits the playback, on this geometry."""
        name = _LOOKS[self.playback.kind]
        kind: type[Look] = resolve_name(f"mazerender.frames.mazes.looks.{name}")
        return kind(self.playback, geometry, self.style)

    def look_for(self, window: Window) -> Look:
        """Return a look that has as much detail as suits the window's cells."""
        if window.has_numbers:
            return self._numbered_look
        for pitch in _PITCHES_OF_LOOKS:
            if self.geometry.pitch < pitch <= self.geometry.pitch * window.zoom:
                if pitch not in self._closer_looks:
                    self._closer_looks[pitch] = self.look_on(at_pitch(self.look.maze, pitch))
                return self._closer_looks[pitch]
        return self.look

    @cached_property
    def _closer_looks(self) -> dict[int, Look]:
        return {}

    @cached_property
    def _numbered_look(self) -> Look:
        from mazerender.frames.mazes.looks.numbered import NumberedLook

        assert isinstance(self.playback, SearchPlayback)
        return NumberedLook(self.playback, at_pitch(self.look.maze, _PITCH_FOR_NUMBERS), self.style)

    @cached_property
    def _camera(self) -> Camera:
        assert self.followed
        steps, cells = heads_of(self.playback, self.also_shown)
        heads = steps, self.geometry.centres(cells)
        pitch, whole = self.geometry.pitch, self._whole_window
        return Camera(
            self.followed, heads, pitch, self.geometry.size, self.box.extent, whole.centre
        )

    @property
    def _whole_window(self) -> Window:
        return Window(self.box.middle - self.whole_box.corner)

    def _has_numbers(self, frame: int) -> bool:
        """Tell whether the camera is close enough to show the numbers of a running search."""
        if self.playback.kind != "search" or self.playback.labelled:
            return False
        window = self._camera.window(frame) or self._whole_window
        least_pitch = max(self.style.px(_PITCH_FOR_NUMBERS), _FEWEST_PIXELS_FOR_NUMBERS)
        is_close = self.geometry.pitch * window.zoom >= least_pitch
        return is_close and not self.moment(frame).has_finished

    def _vectors_of_whole(self, moment: Moment) -> Iterator[Vector]:
        geometry, look = self.geometry, self.look
        if geometry.blocks:  # a maze of solid cells has a solid border
            thickness = int(geometry.wall) // 2 * 2 + 2  # the next even number above the wall's
            yield Outline(self.whole_box, look.palette["block"], 0, thickness)
        cells, corner = np.flatnonzero(geometry.grid.present), self.whole_box.corner
        for paths in contours(look, geometry, moment, cells):
            yield paths._replace(starts=paths.starts + corner, ends=paths.ends + corner)
        yield from look.writing(placed(geometry, self.whole_box), moment, cells)
        yield from map(as_vector, self.markers(moment))

    def _vectors_in(self, window: Window, moment: Moment) -> Iterator[Vector]:
        """Yield what the window shows, measured from the corner of the view's box."""
        look = self.look_for(window)
        lens = Lens(self.geometry, window, Box(0, 0, *self.box.extent))
        cells = lens.cells_in_view()
        yield from contours(look, lens, moment, cells)
        yield from look.writing(lens, moment, cells)
        yield from map(as_vector, PinShapes(lens, look.palette).of(look.pins(moment)))


def centred_on_even(box: Box, size: Extent) -> Box:
    """Return a box of that size in the middle of another, on even pixels if it has the room.

    Video keeps one colour for each 2 x 2 pixels, so a maze is sharpest there.
    """
    place = box.centred(size)
    return Box(max(down_to_even(place.x), box.x), max(down_to_even(place.y), box.y), *size)


class _MazePainter:
    """It hands each frame to a painter of the whole maze, or to the painter of windows."""

    def __init__(self, view: MazeView, canvas: Canvas, shelf: Shelf) -> None:
        self._view = view
        self._canvas = canvas
        self._shelf = shelf
        self._ground = canvas.ink_under(view.box)
        self._whole: _WholePainter | None = None
        self._moment_of_cells: Moment | None = None  # that the whole maze shows

    @cached_property
    def _windows(self) -> WindowPainter:
        view, first_window = self._view, self._view.window(0)
        assert first_window  # a camera only ever pulls back
        return WindowPainter(
            self._canvas, view.box, view.geometry, view.look_for, first_window, self._ground
        )

    def repaints(self, moment: Moment, window: Window | None) -> bool:
        if window or self._whole is None:
            return True
        return self._view.playback.of_cells(moment) != self._moment_of_cells

    def paint(self, moment: Moment, window: Window | None) -> None:
        if window:
            self._whole = None
            self._windows.paint(moment, window)
            return
        if self._whole is None:
            self._canvas.paste(self._view.box.slices, self._ground)  # a window may still be there
            self._whole = _WholePainter(self._view, self._canvas, self._shelf)
        self._whole.paint(moment)
        self._moment_of_cells = self._view.playback.of_cells(moment)

    def markers(self, moment: Moment) -> Sequence[Marker]:
        """Return the markers of the whole maze. A window has drawn its own, cut to its box."""
        return self._view.markers(moment) if self._whole else ()


class _WholePainter:
    """It paints what changes in the whole maze: by cell, or by pixel if the cells are too small."""

    def __init__(self, view: MazeView, canvas: Canvas, shelf: Shelf) -> None:
        geometry, box, look = view.geometry, view.whole_box, view.look
        self._cells: CellPainter | FloodPainter
        if geometry.detailed:
            # A stencil, which says what pixels each cell has, is slow to make. So mazes of one
            # outline and size share one from the shelf.
            self._cells = CellPainter(canvas, box, _stencil_for(geometry, shelf), look)
        else:
            self._cells = FloodPainter(canvas, box, look)
        self._route = None
        if look.route is not None and geometry.pitch < PITCH_FOR_ROUTE:
            self._route = BoldRoute(canvas, box, geometry, look.route)

    def paint(self, moment: Moment) -> None:
        if self._route:
            self._route.lift()
        self._cells.paint(moment)
        if self._route:
            self._route.draw(moment.route)


def _stencil_for(geometry: Geometry, shelf: Shelf) -> Stencil:
    return from_shelf(
        shelf, Stencil, lambda kept: kept.geometry.is_like(geometry), lambda: Stencil(geometry)
    )
