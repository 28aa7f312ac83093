"""A graph as a block of a layout. Measuring it is quick, since its labels are placed only later."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from mazerender.frames.graphs.nodes import most_stretch, span_of, usual_edge_length
from mazerender.frames.graphs.view import GraphView
from mazerender.frames.layout.blocks import Block
from mazerender.frames.layout.picture import Picture
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent
from mazerender.graphs.named_graph import NamedGraph

_SMALLEST_SIDE = 40  # pixels
_NARROWEST, _WIDEST = 0.5, 2.6  # the width over the height
# The natural size.
_AREA_OF_A_NODE = 150 * 150
_AREA_OF_A_CHARACTER = 70 * 70
_SMALLEST_AREA, _LARGEST_AREA = 576 * 340, 1100 * 700


@dataclass(frozen=True, eq=False)
class GraphPicture(Picture):
    fills_its_box: bool = False

    @property
    def graph(self) -> NamedGraph:
        assert isinstance(self.playback.space, NamedGraph)
        return self.playback.space

    @cached_property
    def _aspect(self) -> float:
        """This is the width over the height, with room round the outer nodes."""
        graph = self.graph
        margins = 0.7 * usual_edge_length(graph.positions, graph.neighbour_pairs)
        span = span_of(graph.positions)
        return min(max((span.real + margins) / (span.imag + margins), _NARROWEST), _WIDEST)

    def measure(self, room: Extent) -> Extent:
        """Return as much of the room as the graph's proportions can use."""
        stretch = most_stretch(self.graph)
        width = min(room.width, math.ceil(room.height * self._aspect * stretch.real))
        height = min(room.height, math.ceil(room.width / self._aspect * stretch.imag))
        return Extent(max(width, _SMALLEST_SIDE), max(height, _SMALLEST_SIDE))

    def view(self, box: Box) -> GraphView:
        needed = self.measure(box.extent)
        if not (self.fills_its_box and box.extent.holds(needed)):
            box = box.centred(needed)
        return GraphView(
            box=box,
            playback=self.playback,
            moment=self.moment,
            style=self.style,
        )

    def cell_size(self, room: Extent) -> float:
        width, height = self.measure(room)
        return math.sqrt(width * height / self.graph.count)

    def natural_size(self, pictures: int) -> Extent:
        """Return a size that grows with the nodes, their names and their notes, within limits."""
        graph = self.graph
        characters = sum(map(len, graph.names))
        area = graph.count * _AREA_OF_A_NODE + characters * _AREA_OF_A_CHARACTER
        area = min(max(area, _SMALLEST_AREA), _LARGEST_AREA)
        if pictures == 1 or self.playback.labelled:
            area *= 2
        return self._size_of(area, self._aspect)

    def with_cell_names(self) -> Block:
        """Return the picture with all the room that it gets. Its nodes have their names."""
        return replace(self, fills_its_box=True)

    def place(self, scene: Scene, box: Box) -> None:
        super().place(scene, box)
        if self.fills_its_box:  # a slide or a worksheet is of no use without its names
            scene.views[-1].check()
