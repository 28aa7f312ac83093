"""Keeping a canvas up to date with a scene.

A scene has fixed shapes, live sources and views. A live source is a function that gives shapes for
each frame. A view shows a maze's cells, with markers such as the start and the goal on top.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.scene import Inset, Scene
from mazerender.frames.shapes import Area, Marker, Outline, Shape
from mazerender.frames.view import Shelf, View, Window, new_shelf
from mazerender.timeline.pace import Moment

_EVERYWHERE: Area = (slice(None), slice(None))

_OldAndNew: TypeAlias = tuple[Sequence[Shape], Sequence[Shape]]
"""The shapes that a live source had, and those that it has now."""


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
        changed_views = [view for view in self._views if view.move_to(frame)]
        changed_shapes = self._changed_shapes(frame)
        if not changed_views and not changed_shapes:
            return
        self._lift_markers(changed_shapes)
        for old, new in changed_shapes:
            self._replace(old, new)
        for view in changed_views:
            view.paint()
        for view in self._views:
            view.place_markers()

    def _changed_shapes(self, frame: int) -> list[_OldAndNew]:
        """Return the old and the new shapes of each live source that changes in this frame."""
        shapes = [source(frame) for source in self._live_sources]
        old_and_new = zip(self._shown_shapes, shapes, strict=True)
        self._shown_shapes = shapes
        return [(old, new) for old, new in old_and_new if old != new]

    def _lift_markers(self, changed_shapes: list[_OldAndNew]) -> None:
        """Take off the markers that move, and those that may lie on something that changes.

        Markers reach a little out of their view, where shapes or another view's markers may be.
        """
        area_of = self.canvas.area
        areas = [area_of(shape) for old, new in changed_shapes for shape in (*old, *new)]
        for view in reversed(self._views):
            neighbours = [other.reach for other in self._views if other is not view]
            if _overlaps_any(view.reach, neighbours + areas):
                view.lift_markers(kept=0)
            else:
                view.lift_markers(kept=view.unmoved_markers())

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
            elif _overlaps_any(area, new_areas_beneath):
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
            damaged = [shape for shape, other in kept.items() if _overlaps_any(area, [other])]
            for shape in damaged:
                areas.append(kept.pop(shape))


def _overlaps_any(area: Area, others: list[Area]) -> bool:
    """Tell whether the area shares a pixel with any of the others."""
    rows, columns = area
    for other_rows, other_columns in others:
        rows_meet = rows.start < other_rows.stop and other_rows.start < rows.stop
        if rows_meet and columns.start < other_columns.stop and other_columns.start < columns.stop:
            return True
    return False


class _ShownView:
    """It paints one view, in four steps: move to a frame, lift markers, paint, place markers."""

    def __init__(self, canvas: Canvas, view: View, shelf: Shelf) -> None:
        self._canvas = canvas
        self._view = view
        self._painter = view.painter(canvas, shelf)
        self._moment: Moment | None = None
        self._window: Window | None = None
        self._needs_painting = True
        self._wanted_markers: Sequence[Marker] = ()
        self._placed: list[tuple[Marker, Area, Array]] = []  # with the pixels under each
        self._largest_marker = 0  # its longer side, in pixels
        self.reach = view.box.slices  # the area in which its markers may lie

    def move_to(self, frame: int) -> bool:
        """Go on to that frame without drawing yet, and tell whether the view differs there."""
        moment, window = self._view.moment(frame), self._view.window(frame)
        if moment == self._moment and window == self._window:
            return False
        self._moment, self._window = moment, window
        self._needs_painting = self._painter.repaints(moment, window)
        # Painting needs all markers out of the way.
        self._wanted_markers = () if self._needs_painting else self._painter.markers(moment)
        return True

    def unmoved_markers(self) -> int:
        """Count the placed markers, from the bottom up, until one is no longer wanted there."""
        count = 0
        for (placed, _, _), wanted in zip(self._placed, self._wanted_markers, strict=False):
            if placed != wanted:
                break
            count += 1
        return count

    def lift_markers(self, kept: int) -> None:
        """Take off all but the lowest `kept` markers, by putting back what was under them."""
        while len(self._placed) > kept:
            _, area, under = self._placed.pop()
            self._canvas.paste(area, under)

    def paint(self) -> None:
        assert self._moment
        if self._needs_painting:
            self._painter.paint(self._moment, self._window)
            self._wanted_markers = self._painter.markers(self._moment)

    def place_markers(self) -> None:
        """Draw the markers that are not on the canvas, and save the pixels under them."""
        for marker in self._wanted_markers[len(self._placed) :]:
            area, under = self._canvas.draw_on_top(marker)
            self._placed.append((marker, area, under))
            if max(under.shape) > self._largest_marker:
                self._largest_marker = max(under.shape)
                self.reach = self._view.box.inset(-self._largest_marker // 2).slices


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
