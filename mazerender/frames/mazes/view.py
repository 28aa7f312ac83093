"""The view of a grid maze: it picks the look of its playback, and the painter for its size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pkgutil import resolve_name

from mazerender.frames.canvas import Canvas
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.mazes.cells import CellPainter
from mazerender.frames.mazes.contours import contours
from mazerender.frames.mazes.flood import FloodPainter
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import Look
from mazerender.frames.mazes.stencil import Stencil
from mazerender.frames.shapes import Box, Marker, moved
from mazerender.frames.style import Style
from mazerender.frames.vectors import Vector, as_vector
from mazerender.frames.view import Shelf, View, ViewPainter
from mazerender.timeline.pace import Moment

# By the kind of playback: module:class, so that only those in use are imported.
_LOOKS = {
    "nothing": "look:Look",
    "search": "searching:SearchLook",
    "route": "searching:RouteLook",
    "carving": "generating:CarvingLook",
    "chase": "chasing:ChaseLook",
    "worked example": "working:WorkedLook",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class MazeView(View):
    geometry: Geometry
    style: Style

    @cached_property
    def look(self) -> Look:
        return self._look_on(self.geometry)

    def painter(self, canvas: Canvas, shelf: Shelf) -> ViewPainter:
        """Return a painter that works cell by cell, or by pixel if the cells are too small."""
        if not self.geometry.detailed:
            return _MazePainter(self, self.look, FloodPainter(canvas, self.box, self.look))
        # A stencil, which says what pixels each cell has, is slow to make. So mazes of one outline
        # and size share one from the shelf, and their looks use its geometry.
        stencil = _stencil_for(self.geometry, shelf)
        look = self.look if stencil.geometry is self.geometry else self._look_on(stencil.geometry)
        return _MazePainter(self, look, CellPainter(canvas, self.box, stencil, look))

    def vectors(self, frame: int) -> Iterator[Vector]:
        moment = self.moment(frame)
        yield from contours(self.look, moment, self.box)
        yield from map(as_vector, self.markers(self.look, moment))

    def enlarged(self, zoom: float) -> "MazeView":
        geometry = self.geometry.enlarged(zoom)
        return replace(self, box=Box(0, 0, *geometry.size), geometry=geometry)

    def legend(self, frame: int) -> list[LegendKey]:
        return self.look.legend(self.moment(frame))

    def check(self) -> None:
        self.look.check()

    def markers(self, look: Look, moment: Moment) -> list[Marker]:
        """Return the look's markers in their places on the canvas."""
        return [moved(shape, self.box.x, self.box.y) for shape in look.markers(moment)]

    def _look_on(self, geometry: Geometry) -> Look:
        """Return a new look of the kind that suits the playback, on this geometry."""
        name = _LOOKS[self.playback.kind]
        kind: type[Look] = resolve_name(f"mazerender.frames.mazes.looks.{name}")
        return kind(self.playback, geometry, self.style)


class _MazePainter:
    """It joins a painter of a maze's cells to the markers of its view."""

    def __init__(self, view: MazeView, look: Look, cells: CellPainter | FloodPainter) -> None:
        self._view = view
        self._look = look
        self._cells = cells

    def paint(self, moment: Moment) -> None:
        self._cells.paint(moment)

    def markers(self, moment: Moment) -> Sequence[Marker]:
        return self._view.markers(self._look, moment)


def _stencil_for(geometry: Geometry, shelf: Shelf) -> Stencil:
    """Return a stencil from the shelf that suits the geometry, or make one and shelve it."""
    for kept in shelf:
        if isinstance(kept, Stencil) and kept.geometry.is_like(geometry):
            return kept
    stencil = Stencil(geometry)
    shelf.append(stencil)
    return stencil
