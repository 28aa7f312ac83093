"""Keeping a canvas up to date with a scene."""

from collections.abc import Callable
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
        self._stencil = lru_cache(3)(Stencil)

    def set_scene(self, scene: Scene) -> None:
        canvas = self.canvas
        canvas.paste(np.s_[:, :], canvas.palette["background"])
        for shape in scene.fixed:
            canvas.draw(shape)
        self._live, self._backdrop = scene.live, canvas.pixels.copy()
        self._views = [_ViewPainter(canvas, view, self._stencil) for view in scene.views]
        self._shapes: set[Shape] = set()

    def show(self, frame: int) -> None:
        shapes = {shape for source in self._live for shape in source(frame)}
        for shape in self._shapes - shapes:
            area = self.canvas.area(shape)
            self.canvas.paste(area, self._backdrop[area])
        for shape in shapes - self._shapes:
            self.canvas.draw(shape)
        self._shapes = shapes
        for view in self._views:
            view.show(frame)


class _ViewPainter:
    def __init__(self, canvas: Canvas, view: View, stencil: Callable[[Geometry], Stencil]) -> None:
        self._canvas, self._view = canvas, view
        self._maze = (
            CellPainter(canvas, view.box, stencil(view.geometry), view.playback)
            if view.geometry.detailed
            else FloodPainter(canvas, view.box, view.geometry, view.playback)
        )
        self._moment: Moment | None = None
        self._covered: list[tuple[Area, Array]] = []

    def show(self, frame: int) -> None:
        canvas, (box, geometry, playback, moment_at) = self._canvas, self._view
        moment = moment_at(frame)
        if moment == self._moment:
            return
        while self._covered:
            canvas.paste(*self._covered.pop())
        self._maze.show(moment)
        for icon in playback.sprites(geometry, moment):
            sprite = moved(icon, box.x, box.y)
            area = canvas.area(sprite)
            self._covered.append((area, canvas.pixels[area].copy()))
            canvas.draw(sprite)
        self._moment = moment
