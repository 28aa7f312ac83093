"""Keeping a canvas up to date with a scene."""

from collections.abc import Callable
from functools import lru_cache

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.mazes.cells import CellPainter
from mazerender.frames.mazes.flood import FloodPainter
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.stencil import Stencil
from mazerender.frames.scene import Scene, View
from mazerender.frames.shapes import Shape
from mazerender.timeline.pace import Moment


class Painter:
    """Any frame can follow any other, and gives the pixels that it would on a clean canvas."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._stencil = lru_cache(3)(Stencil)

    def set_scene(self, scene: Scene) -> None:
        canvas = self.canvas
        canvas.pixels.fill(canvas.palette["background"])
        for shape in scene.fixed:
            canvas.draw(shape)
        self._live, self._backdrop = scene.live, canvas.pixels.copy()
        self._views = [_ViewPainter(canvas, view, self._stencil) for view in scene.views]
        self._shapes: set[Shape] = set()

    def show(self, frame: int) -> bool:
        """Draw the scene's frame, and say whether anything was drawn."""
        shapes = {shape for source in self._live for shape in source(frame)}
        for shape in self._shapes - shapes:
            area = self.canvas.bounds(shape).slices
            self.canvas.pixels[area] = self._backdrop[area]
        for shape in shapes - self._shapes:
            self.canvas.draw(shape)
        changed = [shapes != self._shapes, *(view.show(frame) for view in self._views)]
        self._shapes = shapes
        return any(changed)


class _ViewPainter:
    def __init__(self, canvas: Canvas, view: View, stencil: Callable[[Geometry], Stencil]) -> None:
        self._canvas, self._view = canvas, view
        self._maze = (
            CellPainter(canvas, view.box, stencil(view.geometry), view.story)
            if view.geometry.detailed
            else FloodPainter(canvas, view.box, view.geometry, view.story)
        )
        self._moment: Moment | None = None
        self._covered: list[tuple[tuple[slice, slice], Array]] = []

    def show(self, frame: int) -> bool:
        canvas, (box, geometry, story, moment_at) = self._canvas, self._view
        moment = moment_at(frame)
        if moment == self._moment:
            return False
        while self._covered:
            area, pixels = self._covered.pop()
            canvas.pixels[area] = pixels
        self._maze.show(moment)
        for sprite in story.sprites(geometry, moment):
            sprite = sprite._replace(x=sprite.x + box.x, y=sprite.y + box.y)
            area = canvas.bounds(sprite).slices
            self._covered.append((area, canvas.pixels[area].copy()))
            canvas.draw(sprite)
        self._moment = moment
        return True
