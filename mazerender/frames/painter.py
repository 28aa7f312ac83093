"""Keeping a canvas up to date with a scene.

A scene has fixed shapes, live sources and views. A live source is a function that gives shapes for
each frame. A view shows a maze's cells, with markers such as the start and the goal on top.
"""

from collections.abc import Sequence
from functools import lru_cache

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.scene import Inset, Scene
from mazerender.frames.shapes import Area, Box, Outline, Shape
from mazerender.frames.view import Shelf, View, Window, new_shelf
from mazerender.timeline.pace import Moment

_EVERYWHERE: Area = (slice(None), slice(None))


class Painter:
    """It draws the frames of a scene, in any order, by changing only what differs."""

    def __init__(self, canvas: Canvas, shelf: Shelf | None = None) -> None:
        self.canvas = canvas
        self._shelf: Shelf = new_shelf() if shelf is None else shelf
        self._logo = lru_cache(2)(canvas.palette.logo_pixels)

    def set_scene(self, scene: Scene) -> None:
        """Clear the canvas, and draw the parts of the scene that never change."""
        canvas = self.canvas
        canvas.paste(_EVERYWHERE, canvas.palette["background"])
        for shape in scene.fixed:
            canvas.draw(shape)
        if scene.logo:
            canvas.paste(scene.logo.slices, self._logo(scene.logo.extent))
        self._backdrop = canvas.pixels.copy()
        self._live_sources = scene.live
        self._shown_shapes: list[Sequence[Shape]] = [() for _ in scene.live]
        self._views = [_ShownView(canvas, view, self._shelf) for view in scene.views]
        self._insets = [_ShownInset(canvas, inset, self._shelf) for inset in scene.insets]

    def show(self, frame: int) -> None:
        """Bring the canvas from the frame that it shows to this one."""
        for inset in self._insets:
            inset.show(frame)
        shapes = [source(frame) for source in self._live_sources]
        changed_views = [view for view in self._views if view.changes_at(frame)]
        if not changed_views and shapes == self._shown_shapes:
            return
        # Markers that spill out of their view may lie on something that changes, so they go too.
        views_to_mark = [
            view for view in self._views if view in changed_views or view.markers_spill
        ]
        for view in reversed(views_to_mark):
            view.lift_markers()
        self._update_shapes(shapes)
        for view in changed_views:
            view.paint(frame)
        for view in views_to_mark:
            view.place_markers()

    def _update_shapes(self, shapes: list[Sequence[Shape]]) -> None:
        """Redraw the shapes of each live source whose shapes have changed."""
        for old, new in zip(self._shown_shapes, shapes, strict=True):
            if new != old:
                self._replace(old, new)
        self._shown_shapes = shapes

    def _replace(self, old: Sequence[Shape], new: Sequence[Shape]) -> None:
        """Erase the old shapes and draw the new. Those in both are left alone where possible."""
        staying = set(old).intersection(new)
        areas_leaving = [self.canvas.area(shape) for shape in old if shape not in staying]
        kept, areas_to_redraw = self._split_staying(new, staying)
        self._erase(areas_leaving + areas_to_redraw, kept)
        for shape in new:
            if shape not in kept:
                self.canvas.draw(shape)

    def _split_staying(
        self, shapes: Sequence[Shape], staying: set[Shape]
    ) -> tuple[dict[Shape, Area], list[Area]]:
        """Sort the shapes that are already on the canvas, `staying`, into two groups.

        Return those that can be left alone, each with its area, and the areas of those that must be
        redrawn because a new shape goes beneath them. `shapes` has both kinds, bottom first.
        """
        kept: dict[Shape, Area] = {}
        areas_to_redraw: list[Area] = []
        new_areas_beneath: list[Area] = []
        for shape in shapes:
            area = self.canvas.area(shape)
            if shape not in staying:
                new_areas_beneath.append(area)
            elif any(_overlap(area, other) for other in new_areas_beneath):
                areas_to_redraw.append(area)
            else:
                kept[shape] = area
        return kept, areas_to_redraw

    def _erase(self, areas: list[Area], kept: dict[Shape, Area]) -> None:
        """Restore the backdrop in the areas. Erase each shape that this damages, too.

        The damaged shapes are removed from `kept`.
        """
        while areas:
            area = areas.pop()
            self.canvas.paste(area, self._backdrop[area])
            damaged = [shape for shape, other in kept.items() if _overlap(area, other)]
            for shape in damaged:
                areas.append(kept.pop(shape))


def _overlap(first: Area, second: Area) -> bool:
    """Tell whether two areas share a pixel."""
    first_rows, first_columns = first
    second_rows, second_columns = second
    return _meet(first_rows, second_rows) and _meet(first_columns, second_columns)


def _meet(first: slice, second: slice) -> bool:
    """Tell whether two ranges share a number."""
    return bool(first.start < second.stop and second.start < first.stop)


def _lies_within(area: Area, box: Box) -> bool:
    rows, columns = area
    is_within_rows = box.y <= rows.start and rows.stop <= box.bottom
    is_within_columns = box.x <= columns.start and columns.stop <= box.right
    return bool(is_within_rows and is_within_columns)


class _ShownView:
    """It paints one view, and remembers the moment and the window that the canvas shows."""

    def __init__(self, canvas: Canvas, view: View, shelf: Shelf) -> None:
        self._canvas = canvas
        self._view = view
        self._painter = view.painter(canvas, shelf)
        self._moment: Moment | None = None
        self._window: Window | None = None
        self._under_markers: list[tuple[Area, Array]] = []
        self.markers_spill = False  # whether a marker reaches out of the view's box

    def changes_at(self, frame: int) -> bool:
        """Tell whether the view differs in that frame from what the canvas shows."""
        return self._view.moment(frame) != self._moment or self._view.window(frame) != self._window

    def paint(self, frame: int) -> None:
        self._moment = self._view.moment(frame)
        self._window = self._view.window(frame)
        self._painter.paint(self._moment, self._window)

    def lift_markers(self) -> None:
        """Take the markers off, topmost first, by putting back the pixels that were under them."""
        while self._under_markers:
            area, under = self._under_markers.pop()
            self._canvas.paste(area, under)

    def place_markers(self) -> None:
        """Draw the markers, save the pixels under them, and note whether any leaves the box."""
        assert self._moment
        self.markers_spill = False
        for marker in self._painter.markers(self._moment):
            area, under = self._canvas.draw_on_top(marker)
            self._under_markers.append((area, under))
            if not _lies_within(area, self._view.box):
                self.markers_spill = True


class _ShownInset:
    """It paints a small map while that has a frame to show, and else leaves its place empty."""

    def __init__(self, canvas: Canvas, inset: Inset, shelf: Shelf) -> None:
        self._canvas = canvas
        self._inset = inset
        self._ground = canvas.ink_under(inset.box)
        self._shown: tuple[Outline, Moment] | None = None
        self._map = Painter(Canvas(inset.box.extent, canvas.palette, canvas.typesetter), shelf)
        self._has_scene = False

    def show(self, frame: int) -> None:
        inset = self._inset
        outline = inset.outline(frame)
        wanted = (outline, inset.view.moment(frame)) if outline else None
        if wanted == self._shown:
            return
        self._shown = wanted
        if outline is None:
            self._canvas.paste(inset.box.slices, self._ground)
            return
        if not self._has_scene:
            self._map.set_scene(Scene(views=[inset.view]))
            self._has_scene = True
        self._map.show(frame)
        self._canvas.paste(inset.box.slices, self._map.canvas.pixels[self._map.canvas.box.slices])
        self._canvas.draw(outline)
