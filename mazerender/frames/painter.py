"""Keeping a canvas up to date with a scene."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.mazes.cells import CellPainter
from mazerender.frames.mazes.flood import FloodPainter
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.stencil import Stencil
from mazerender.frames.scene import Scene, View
from mazerender.frames.shapes import Area, Shape, moved
from mazerender.timeline.pace import Moment


class Painter:
    """Any frame can follow any other, and gives the pixels that it would on a clean canvas."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._stencils: deque[Stencil] = deque(maxlen=3)
        self._logo = lru_cache(2)(canvas.palette.logo_pixels)

    def set_scene(self, scene: Scene) -> None:
        canvas = self.canvas
        canvas.paste(np.s_[:, :], canvas.palette["background"])
        for shape in scene.fixed:
            canvas.draw(shape)
        if box := scene.logo:
            canvas.paste(box.slices, self._logo((box.width, box.height)))
        self._live, self._backdrop = scene.live, canvas.pixels.copy()
        self._views = [_ViewPainter(canvas, view, self._stencil) for view in scene.views]
        self._shapes: list[Sequence[Shape]] = [() for _ in scene.live]

    def _stencil(self, geometry: Geometry) -> Stencil:
        """Mazes of one outline and size share it, which on a circle saves much."""
        for stencil in self._stencils:
            if stencil.geometry.is_like(geometry):
                return stencil
        self._stencils.append(Stencil(geometry))
        return self._stencils[-1]

    def show(self, frame: int) -> None:
        shapes = [source(frame) for source in self._live]
        moved_on = [view for view in self._views if view.moment_at(frame) != view.moment]
        if not moved_on and shapes == self._shapes:
            return
        # A marker at the edge of a fine maze reaches over whatever lies beside it.
        views = [view for view in self._views if view in moved_on or view.spills]
        for view in reversed(views):
            view.lift_markers()
        for old, new in zip(self._shapes, shapes, strict=True):
            if new != old:
                self._replace(old, new)
        self._shapes = shapes
        for view in moved_on:
            view.paint(frame)
        for view in views:
            view.place_markers()

    def _replace(self, old: Sequence[Shape], new: Sequence[Shape]) -> None:
        """Shapes that stay are left alone, unless one goes beside them or comes beneath them."""
        canvas, staying = self.canvas, set(old) & set(new)
        dirty = [canvas.area(shape) for shape in set(old) - staying]
        kept: dict[Shape, Area] = {}
        beneath: list[Area] = []
        for shape in new:
            area = canvas.area(shape)
            if shape not in staying:
                beneath.append(area)
            elif any(_overlap(area, other) for other in beneath):
                dirty.append(area)
            else:
                kept[shape] = area
        for area in dirty:
            canvas.paste(area, self._backdrop[area])
            touching = [shape for shape, other in kept.items() if _overlap(area, other)]
            dirty += [kept.pop(shape) for shape in touching]
        for shape in new:
            if shape not in kept:
                canvas.draw(shape)


def _overlap(first: Area, second: Area) -> bool:
    (a, b), (c, d) = first, second
    return bool(a.start < c.stop and c.start < a.stop and b.start < d.stop and d.start < b.stop)


class _ViewPainter:
    def __init__(self, canvas: Canvas, view: View, stencil: Callable[[Geometry], Stencil]) -> None:
        self._canvas, self._view = canvas, view
        self._maze = (
            CellPainter(canvas, view.box, stencil(view.geometry), view.playback)
            if view.geometry.detailed
            else FloodPainter(canvas, view.box, view.geometry, view.playback)
        )
        self.moment_at, self.spills = view.moment, False
        self.moment: Moment | None = None
        self._covered: list[tuple[Area, Array]] = []

    def lift_markers(self) -> None:
        while self._covered:
            self._canvas.paste(*self._covered.pop())

    def paint(self, frame: int) -> None:
        self.moment = self.moment_at(frame)
        self._maze.show(self.moment)

    def place_markers(self) -> None:
        canvas, (box, geometry, playback, _) = self._canvas, self._view
        assert self.moment
        self.spills = False
        for icon in playback.sprites(geometry, self.moment):
            marker = moved(icon, box.x, box.y)
            rows, columns = area = canvas.area(marker)
            self._covered.append((area, canvas.pixels[area].copy()))
            canvas.draw(marker)
            self.spills |= not (
                box.y <= rows.start < rows.stop <= box.bottom
                and box.x <= columns.start < columns.stop <= box.right
            )
