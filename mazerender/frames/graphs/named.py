"""The shapes of a diagram in a colouring. Lengths are in font sizes, unless they are pixels."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.graphs.diagram import ARROW_LENGTH, LINE_HEIGHT, Diagram, arrow_tips
from mazerender.frames.graphs.looks import GraphColouring
from mazerender.frames.playbacks.playback import Spot
from mazerender.frames.pointer import cross
from mazerender.frames.shapes import (
    Box,
    Form,
    Line,
    Marker,
    Outline,
    Rectangle,
    Shape,
    Text,
    arrowhead,
    icon_at,
)
from mazerender.frames.style import CENTRE, LEFT, RIGHT, Font, Style
from mazerender.frames.vectors import Vector, as_vector
from mazerender.graphs.named_graph import NamedGraph

_THIN, _BOLD, _BOLDEST = 0.07, 0.15, 0.25  # lines and rims
_BESIDE_A_ROUTE = 0.1  # so that the route stands out, even without colour
_SMALLEST_SIZE_OF_LINES = 22  # as in a 1080p frame
_BADGE_RADIUS = 0.3
_CLEARANCE_OF_A_BADGE = 0.6
_PIXELS_A_SAMPLE = 1.5
_SAMPLES_A_PIECE = 10  # of a bent line
_ARROWHEAD_LENGTH = 2.1  # in radii of its triangle
_ARROWHEAD_TO_TIP = 1.25


def node_shapes(
    style: Style, box: Box, radius: int, fill: int, bold_rim: int | None, size: int
) -> list[Shape]:
    """Return a node without its text, for a font of this size. A rim is thin without an ink."""
    ink = style.palette["muted"] if bold_rim is None else bold_rim
    thickness = max(1, round(size * _THIN)) if bold_rim is None else max(2, round(size * _BOLD))
    return [Rectangle(box, fill, radius), Outline(box, ink, radius, thickness)]


class NamedDrawing:
    """It draws a diagram whose room lies in `box`."""

    def __init__(self, style: Style, graph: NamedGraph, diagram: Diagram, box: Box) -> None:
        self._style = style
        self._palette = style.palette
        self._graph = graph
        self._diagram = diagram
        self._box = box
        self._size = diagram.font.size
        # Most edges, nodes and notes are the same from one colouring to the next.
        self._edge = cache(lambda *key: list(self._edge_shapes(*key)))
        self._node = cache(lambda *key: list(self._node_shapes(*key)))
        self._note = cache(self._note_text)

    def shapes(self, colouring: GraphColouring) -> Iterator[Shape]:
        """Yield the edges with the plain ones lowest, and then the nodes and the texts."""
        bold_edges = self._bold_edges(colouring)
        for edge in range(len(self._graph.edges)):
            if edge not in bold_edges:
                yield from self._edge(edge, "faint", _THIN)
        for edge, (ink, width) in bold_edges.items():
            yield from self._edge(edge, ink, width)
        for node, fill in enumerate(colouring.fills.tolist()):
            yield from self._node(node, fill, colouring.bold_rims.get(node))
        yield from self._costs
        for node, note in colouring.notes.items():
            yield self._note(node, note, "muted" if node in colouring.muted_notes else "text")
        yield from self._badges_of_ends
        yield from self._crosses(colouring)

    def paint(self, canvas: Canvas, colouring: GraphColouring, ground: int) -> None:
        canvas.paste(self._box.slices, ground)
        for shape in self.shapes(colouring):
            canvas.draw(shape)

    def vectors(self, colouring: GraphColouring) -> Iterator[Vector]:
        return map(as_vector, self.shapes(colouring))

    def markers(self, colouring: GraphColouring, walker: Spot | None) -> list[Marker]:
        """Return the disc that walks the route. It skips the nodes, to spare their names."""
        if walker is None or walker.cell == walker.towards:
            return []
        (edge,) = self._graph.edges_between(np.array([walker.cell]), np.array([walker.towards]))
        begin, end = self._diagram.visible[edge]
        tails, _ = self._graph.edge_ends
        runs_forwards = tails[edge] == walker.cell
        share = begin + (end - begin) * (walker.share if runs_forwards else 1 - walker.share)
        point = self._diagram.curves.only([edge]).at(np.array([share]))[0, 0] + self._box.corner
        return self._badge("disc", point, "start")

    def circle_round(self, node: int) -> tuple[complex, float]:
        """Return the centre and the radius of a circle that clears a node."""
        nodes = self._diagram.nodes
        return complex(nodes.centres[node]) + self._box.corner, float(abs(nodes.halves[node]))

    # Edges

    def _bold_edges(self, colouring: GraphColouring) -> dict[int, tuple[str, float]]:
        """Return the ink and the width of each edge that is not plain."""
        better_way, route = colouring.better_way, colouring.route
        kinds = [
            (colouring.reached_by, "trail", _BOLD if len(route) == 0 else _BESIDE_A_ROUTE),
            ((better_way[:-1], better_way[1:]), "good", _BOLD),
            ((route[:-1], route[1:]), "route", _BOLDEST),
        ]
        bold_edges = {}
        for (tails, heads), ink, width in kinds:
            for edge in self._graph.edges_between(tails, heads).tolist():
                bold_edges[edge] = ink, width
        return bold_edges

    def _edge_shapes(self, edge: int, ink: str, width: float) -> Iterator[Marker]:
        for points in self._strokes[edge]:
            yield Line(points, self._pixels_of(width), self._palette[ink])
        if self._graph.is_one_way[edge]:
            tips, headings = self._arrow_tips
            length = self._pixels_of(ARROW_LENGTH) * (0.85 if width == _THIN else 1.1)
            radius = length / _ARROWHEAD_LENGTH
            centre = tips[edge] + self._box.corner - headings[edge] * radius * _ARROWHEAD_TO_TIP
            yield arrowhead(complex(centre), complex(headings[edge]), radius, self._palette[ink])

    def _pixels_of(self, width: float) -> float:
        """Return a line's width or an arrow's length. In small type they stop shrinking."""
        return max(1, width * max(self._size, self._style.px(_SMALLEST_SIZE_OF_LINES)))

    @cached_property
    def _arrow_tips(self) -> tuple[Array, Array]:
        return arrow_tips(self._diagram.curves, self._diagram.visible)

    @cached_property
    def _strokes(self) -> list[list[tuple[complex, ...]]]:
        """These are the lines of each edge. It breaks off wherever it would run through a text."""
        return [self._strokes_of(edge) for edge in range(len(self._graph.edges))]

    def _strokes_of(self, edge: int) -> list[tuple[complex, ...]]:
        diagram = self._diagram
        curve = diagram.curves.only([edge])
        sample_count = 2 + int(abs(curve.heads[0] - curve.tails[0]) / _PIXELS_A_SAMPLE)
        begin, end = diagram.visible[edge]
        points = curve.at(np.linspace(begin, end, sample_count))[0]
        is_in_label = diagram.labels.hold(points)  # by [label, point]
        if diagram.costs:  # the line's round ends must keep off its own cost too
            is_in_label[edge] = diagram.labels.grown(self._size * _THIN).hold(points)[edge]
        is_drawn = ~is_in_label.any(axis=0)
        if self._graph.is_one_way[edge]:  # the line ends inside the arrowhead
            is_drawn &= abs(points - points[-1]) > 0.7 * self._pixels_of(ARROW_LENGTH)

        # With a gap put before and after, the changes come in pairs: a stroke's start and its end.
        changes = np.flatnonzero(np.diff(is_drawn, prepend=False, append=False))
        stride = _SAMPLES_A_PIECE if curve.bends[0] else sample_count
        points = (points + self._box.corner).round(2)
        return [
            (*points[first : stop - 1 : stride].tolist(), complex(points[stop - 1]))
            for first, stop in changes.reshape(-1, 2).tolist()
            if stop - first > 1
        ]

    # Nodes and texts

    def _node_shapes(self, node: int, fill: int, rim: int | None) -> Iterator[Shape]:
        diagram = self._diagram
        box = self._in_place(diagram.nodes.box(node))
        yield from node_shapes(self._style, box, diagram.radius, fill, rim, self._size)
        yield from centred_lines(self._style, diagram.names[node], box, diagram.font)

    @cached_property
    def _costs(self) -> list[Text]:
        diagram = self._diagram
        font = diagram.small_font._replace(bold=True)
        return [
            self._style.text(cost, self._in_place(diagram.labels.box(edge)), font, "text", CENTRE)
            for edge, cost in enumerate(diagram.costs)
        ]

    def _note_text(self, node: int, note: str, ink: str) -> Text:
        """Return a note in its box. One that is short of the box's width stays next to its node."""
        diagram = self._diagram
        label = len(diagram.costs) + node
        box = diagram.labels.box(label).inset(diagram.small_font.size // 5, 0)
        width = self._style.width(note, diagram.small_font)
        node_x = diagram.nodes.centres[node].real
        align = CENTRE
        if abs(diagram.labels.centres[label].real - node_x) > (box.width - width) / 2:
            align = LEFT if diagram.labels.centres[label].real > node_x else RIGHT
        return self._style.text(note, self._in_place(box), diagram.small_font, ink, align)

    @cached_property
    def _badges_of_ends(self) -> list[Marker]:
        badges = self._badge("disc", self._free_corner(self._graph.start, -1 - 1j), "start")
        for goal in self._graph.goals:
            badges += self._badge("diamond", self._free_corner(goal, 1 - 1j), "goal")
        return badges

    def _crosses(self, colouring: GraphColouring) -> Iterator[Marker]:
        """Yield a cross on the rim of each dropped node."""
        reach = _BADGE_RADIUS * self._size * 0.8
        for node in colouring.crossed_out:
            centre = self._on_rim(node, 1 + 1j)
            yield from cross(centre, reach, _BOLD * self._size, self._palette["enemy"])

    def _free_corner(self, node: int, usual: complex) -> complex:
        """Return the node's usual corner, or the other one on that side if edges crowd it less."""
        ends = self._diagram.curves.at(self._diagram.visible).ravel() + self._box.corner

        def clearance(point: complex) -> float:
            return min(float(abs(ends - point).min()), _CLEARANCE_OF_A_BADGE * self._size)

        corners = self._on_rim(node, usual), self._on_rim(node, usual.conjugate())
        return max(corners, key=clearance)

    def _on_rim(self, node: int, corner: complex) -> complex:
        """Return the middle of a node's round corner, such as -1 - 1j for the top left."""
        nodes = self._diagram.nodes
        inside = 0.25 * self._diagram.radius
        x = corner.real * (nodes.halves[node].real - inside)
        y = corner.imag * (nodes.halves[node].imag - inside)
        return complex(nodes.centres[node] + complex(x, y) + self._box.corner)

    def _badge(self, form: Form, centre: complex, ink: str) -> list[Marker]:
        return [icon_at(form, complex(centre), _BADGE_RADIUS * self._size, self._palette[ink])]

    def _in_place(self, box: Box) -> Box:
        return box.moved(self._box.x, self._box.y)


def centred_lines(style: Style, lines: Sequence[str], box: Box, font: Font) -> Iterator[Text]:
    """Yield lines of text in the middle of a box."""
    for index, line in enumerate(lines):
        down = round((index - (len(lines) - 1) / 2) * LINE_HEIGHT * font.size)
        yield style.text(line, box.moved(0, down), font, "text", CENTRE)
