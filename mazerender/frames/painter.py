"""Keeping a canvas up to date with a scene."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Area, Rectangle, Shape
from mazerender.frames.view import WHOLE, Shelf, View, ViewPainter, Window
from mazerender.timeline.pace import Moment


class Painter:
    """Any frame can follow any other, and gives the pixels that it would on a clean canvas."""

    def __init__(self, canvas: Canvas, shelf: Shelf | None = None) -> None:
        self.canvas = canvas
        self._shelf: Shelf = deque(maxlen=3) if shelf is None else shelf
        self._logo = lru_cache(2)(canvas.palette.logo_pixels)

    def set_scene(self, scene: Scene) -> None:
        canvas = self.canvas
        canvas.paste((slice(None), slice(None)), canvas.palette["background"])
        for shape in scene.fixed:
            canvas.draw(shape)
        if scene.logo:
            canvas.paste(scene.logo.slices, self._logo(scene.logo.extent))
        self._backdrop = canvas.pixels.copy()
        self._live = scene.live
        self._shapes: list[Sequence[Shape]] = [() for _ in scene.live]
        self._views = [_ShownView(canvas, view, self._shelf) for view in scene.views]

    def show(self, frame: int) -> None:
        shapes = [source(frame) for source in self._live]
        moved_on = [view for view in self._views if view.changes_at(frame)]
        if not moved_on and shapes == self._shapes:
            return
        # A marker at the edge of a fine maze reaches over whatever lies beside it.
        marked_anew = [view for view in self._views if view in moved_on or view.spills]
        for view in reversed(marked_anew):
            view.lift_markers()
        for old, new in zip(self._shapes, shapes, strict=True):
            if new != old:
                self._replace(old, new)
        self._shapes = shapes
        for view in moved_on:
            view.paint(frame)
        for view in marked_anew:
            view.place_markers()

    def _replace(self, old: Sequence[Shape], new: Sequence[Shape]) -> None:
        """Shapes that stay are left alone, unless one goes beside them or comes beneath them."""
        canvas = self.canvas
        staying = set(old).intersection(new)
        to_clear = [canvas.area(shape) for shape in old if shape not in staying]
        kept: dict[Shape, Area] = {}
        arrived: list[Area] = []
        for shape in new:
            area = canvas.area(shape)
            if shape not in staying:
                arrived.append(area)
            elif any(_overlap(area, other) for other in arrived):
                to_clear.append(area)
            else:
                kept[shape] = area
        while to_clear:
            area = to_clear.pop()
            canvas.paste(area, self._backdrop[area])
            damaged = [shape for shape, other in kept.items() if _overlap(area, other)]
            to_clear += [kept.pop(shape) for shape in damaged]
        for shape in new:
            if shape not in kept:
                canvas.draw(shape)


def _overlap(first: Area, second: Area) -> bool:
    return _meet(first[0], second[0]) and _meet(first[1], second[1])


def _meet(first: slice, second: slice) -> bool:
    return bool(first.start < second.stop and second.start < first.stop)


class _ShownView:
    """What the canvas holds of one view."""

    def __init__(self, canvas: Canvas, view: View, shelf: Shelf) -> None:
        self._canvas = canvas
        self._view = view
        self._shelf = shelf
        self._ground = int(canvas.pixels[view.box.overlap(canvas.box).slices][0, 0])
        self._moment: Moment | None = None
        self._window: Window | None = None
        self._whole: ViewPainter | None = None  # one of these two paints, as the window demands
        self._windowed: Painter | None = None
        self._under_markers: list[tuple[Area, Array]] = []
        self.spills = False  # whether a marker reaches out of the view's box

    def changes_at(self, frame: int) -> bool:
        return self._view.moment(frame) != self._moment or self._view.window(frame) != self._window

    def paint(self, frame: int) -> None:
        window = self._view.window(frame)
        if window != self._window:
            self._open(window)
        self._moment = self._view.moment(frame)
        if self._whole:
            self._whole.paint(self._moment)
        elif self._windowed:
            self._windowed.show(frame)
            small = self._windowed.canvas
            self._canvas.paste(self._view.box.slices, small.pixels[small.box.slices])

    def lift_markers(self) -> None:
        while self._under_markers:
            self._canvas.paste(*self._under_markers.pop())

    def place_markers(self) -> None:
        canvas, box = self._canvas, self._view.box
        self.spills = False
        if not (self._whole and self._moment):
            return
        for marker in self._whole.markers(self._moment):
            area, under = canvas.draw_on_top(marker)
            self._under_markers.append((area, under))
            rows, columns = area
            is_within_rows = box.y <= rows.start and rows.stop <= box.bottom
            is_within_columns = box.x <= columns.start and columns.stop <= box.right
            if not (is_within_rows and is_within_columns):
                self.spills = True

    def _open(self, window: Window) -> None:
        """A window on a part is painted on a canvas of its own, whose edges cut off the rest."""
        canvas, view = self._canvas, self._view
        if window == WHOLE:
            if self._windowed:
                canvas.paste(view.box.slices, self._ground)
            self._whole = view.painter(canvas, self._shelf)
            self._windowed = None
        else:
            small = Canvas(view.box.extent, canvas.palette, canvas.typesetter)
            ground = Rectangle(small.box, self._ground)
            self._whole = None
            self._windowed = Painter(small, self._shelf)
            self._windowed.set_scene(Scene(fixed=[ground], views=[view.through(window)]))
        self._window = window
