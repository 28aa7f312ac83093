"""The view of a graph. It draws names and costs where they fit, then names alone, then dots."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mazerender.errors import InputError
from mazerender.frames.canvas import Canvas
from mazerender.frames.graphs.diagram import Diagram, Inscriptions, diagram_of, may_have_names
from mazerender.frames.graphs.dots import DotDrawing, dots_of
from mazerender.frames.graphs.looks import (
    GraphColouring,
    GraphLook,
    GraphRouteLook,
    GraphSearchLook,
    GraphWorkedLook,
)
from mazerender.frames.graphs.named import NamedDrawing
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.playbacks.playback import Spot
from mazerender.frames.pointer import misstep_marks, pointer
from mazerender.frames.shapes import Marker
from mazerender.frames.style import Style
from mazerender.frames.vectors import Vector, as_vector
from mazerender.frames.view import Shelf, View, ViewPainter, Window
from mazerender.text.results import edge_cost_text
from mazerender.timeline.pace import Moment

_LOOKS: dict[str, Callable[[Any, Style], GraphLook]] = {
    "nothing": GraphLook,
    "search": GraphSearchLook,
    "route": GraphRouteLook,
    "worked example": GraphWorkedLook,
}

_MISSTEP_RADIUS = 16
_UP_AND_RIGHT = (1 - 1j) / abs(1 - 1j)
_SHAPES_OF_A_PART = 6  # roughly, that a node or an edge has in all its colourings together


@dataclass(frozen=True, eq=False, kw_only=True)
class GraphView(View):
    @cached_property
    def look(self) -> GraphLook:
        return _LOOKS[self.playback.kind](self.playback, self.style)

    @cached_property
    def diagram(self) -> Diagram | None:
        """This is None if there is no room for names, or for the numbers that the look needs."""
        graph, style = self.look.graph, self.style
        if not may_have_names(graph):
            return None
        costs = graph.moves.costs[graph.edges].tolist() if graph.has_costs else []
        cost_texts = tuple(edge_cost_text(style.language, graph, cost) for cost in costs)
        notes = tuple(tuple(sorted(texts)) for texts in self.look.all_notes())
        inscriptions = Inscriptions(style.typesetter, style.unit, cost_texts, notes)
        diagram = diagram_of(graph, self.box.extent, inscriptions)
        if diagram or self.look.needs_numbers:
            return diagram
        return diagram_of(graph, self.box.extent, inscriptions._replace(costs=()))

    @cached_property
    def drawing(self) -> NamedDrawing | DotDrawing:
        graph, style = self.look.graph, self.style
        if self.diagram:
            return NamedDrawing(style, graph, self.diagram, self.box)
        return DotDrawing(style, dots_of(graph, self.box.extent, style.unit), self.box)

    def colouring(self, moment: Moment) -> GraphColouring:
        return self.look.colouring(moment, has_names=self.diagram is not None)

    def painter(self, canvas: Canvas, shelf: Shelf) -> ViewPainter:
        return _GraphPainter(self, canvas)

    def vectors(self, frame: int) -> Iterator[Vector]:
        moment = self.moment(frame)
        colouring = self.colouring(moment)
        yield from self.drawing.vectors(colouring)
        yield from map(as_vector, self.markers(colouring, moment))

    def markers(self, colouring: GraphColouring, moment: Moment) -> list[Marker]:
        markers = self.drawing.markers(colouring, self.look.walker(moment))
        if misstep := self.look.misstep(moment):
            markers += self._misstep_marks(misstep)
        return markers

    def _misstep_marks(self, misstep: Spot) -> list[Marker]:
        """Return the marks of an illegal move. They keep outside the nodes, to spare the names."""
        here, here_radius = self.drawing.circle_round(misstep.cell)
        there, there_radius = self.drawing.circle_round(misstep.towards)
        radius = self.style.px(_MISSTEP_RADIUS)
        if here == there:
            here = there = here + here_radius * _UP_AND_RIGHT
        elif abs(there - here) > here_radius + there_radius:
            heading = (there - here) / abs(there - here)
            here += heading * here_radius
            there -= heading * there_radius
        return misstep_marks(self.style.palette, here, there, radius)

    def legend(self, frame: int) -> list[LegendKey]:
        return self.look.legend(self.moment(frame), has_names=self.diagram is not None)

    def check(self) -> None:
        if self.diagram is None and self.look.needs_numbers:
            raise InputError(
                "the graph's names and numbers would be too small to read; "
                "use a larger picture, fewer solvers, or a graph of up to about 30 nodes",
                "labels" if self.playback.labelled else None,
            )


class _GraphPainter:
    """It draws the whole graph again whenever its colouring changes."""

    def __init__(self, view: GraphView, canvas: Canvas) -> None:
        self._view = view
        self._canvas = canvas
        self._ground = canvas.ink_under(view.box)
        self._stage: object = None
        if view.diagram:
            graph = view.look.graph
            canvas.keep_more_stamps(_SHAPES_OF_A_PART * (len(graph.edges) + graph.count))

    def repaints(self, moment: Moment, window: Window | None) -> bool:
        return self._view.look.stage(moment) != self._stage

    def paint(self, moment: Moment, window: Window | None) -> None:
        self._stage = self._view.look.stage(moment)
        self._colouring = self._view.colouring(moment)
        self._view.drawing.paint(self._canvas, self._colouring, self._ground)

    def markers(self, moment: Moment) -> Sequence[Marker]:
        view = self._view
        markers = view.markers(self._colouring, moment)
        if moment.pointed is not None:
            markers += pointer(view.style, *view.drawing.circle_round(moment.pointed), view.box)
        return markers
