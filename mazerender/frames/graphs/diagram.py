"""A graph as a textbook draws it, in the largest type at which no label covers anything.

A node's note is the text beside it, such as "2 + 6 = 8". Lengths are in font sizes, unless they
are said to be pixels. Points count from the top left of the room.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.graphs import labels
from mazerender.frames.graphs.boxes import Boxes
from mazerender.frames.graphs.curves import Curves, curves_round, visible_shares
from mazerender.frames.graphs.nodes import pushed_apart, scaled_into, usual_edge_length
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Font
from mazerender.frames.typesetter import Typesetter
from mazerender.graphs.named_graph import NamedGraph

ARROW_LENGTH = 0.55
LINE_HEIGHT = 1.1

_MOST_NODES, _MOST_EDGES = 60, 200
_FONT_SIZES = (56, 50, 44, 38, 33, 29, 26, 23, 21, 19, 17, 15, 14, 13, 12)  # as in a 1080p frame
_LAST_RESORTS = ((12, 1.5), (11, 1.5), (11, 2.2), (10, 1.5), (10, 2.2))  # a size, and a spacing
_SMALLEST_FONT_PIXELS = 9
_SMALLEST_SIZE_THAT_KEEPS_PLACES = 19  # in smaller type, nodes may be pushed any distance
_FURTHEST_PUSH_OF_GIVEN, _FURTHEST_PUSH = 1, 3
_WIDEST_NAME_IN_A_DISC = 1.45
_HALF_HEIGHT_OF_A_PILL = 0.8
_PADDING, _LABEL_PADDING = 0.55, 0.2  # on each side of a name, and of a cost or a note
_RIM = 0.4  # between a node and the side of the room
_SHORTEST_LINE, _ROOM_FOR_AN_ARROW = 0.7, 0.9  # of an edge, beside its cost
_LONGEST_NAME_ON_ONE_LINE = 16  # characters
_LONGEST_USUAL_EDGE = 560  # pixels, as in a 1080p frame
_SHORTEST_USUAL_EDGE = 5.8
_LARGEST_CROWDED_SIZE = 23  # in smaller type, edges may be shorter than that
_MOST_COVERED_SHARE = 0.4  # of the room, by the nodes
_MERIT_OF_A_CUT = 0.9  # a label on a foreign edge is as bad as type that is 10% smaller
_MERIT_OF_A_DOUBT = 0.93  # a note that lies close to a second node
_MERIT_OF_A_DETOUR = 0.75
_MERIT_OF_A_BLOCKED_EDGE = 0.5


class Inscriptions(NamedTuple):
    """What is to be written, and with what."""

    typesetter: Typesetter
    unit: float
    costs: tuple[str, ...]  # one for each edge, or none
    notes: tuple[tuple[str, ...], ...]  # for each node, all that its note ever says; or none


class Diagram(NamedTuple):
    font: Font  # of the names
    small_font: Font  # of the costs and the notes
    names: Sequence[Sequence[str]]  # for each node, the lines of its name
    nodes: Boxes
    radius: int  # of a node's corners, in pixels
    curves: Curves
    visible: Array  # by [edge, end], the shares of a curve at which it leaves and meets its nodes
    costs: Sequence[str]
    labels: Boxes  # those of the costs, and then those of the notes
    merit: float


def may_have_names(graph: NamedGraph) -> bool:
    return graph.count <= _MOST_NODES and len(graph.edges) <= _MOST_EDGES


@lru_cache(8)
def diagram_of(graph: NamedGraph, room: Extent, inscriptions: Inscriptions) -> Diagram | None:
    """Return the best diagram that fits the room, or None if its type would be too small."""
    best = None
    for size in _FONT_SIZES:
        pixels = round(size * inscriptions.unit)
        if pixels < _SMALLEST_FONT_PIXELS or (best and best.merit >= pixels):
            break
        diagram = _Draft(graph, room, inscriptions, pixels).diagram()
        if diagram and (best is None or diagram.merit > best.merit):
            best = diagram
    return best or _last_resort(graph, room, inscriptions)


def _last_resort(graph: NamedGraph, room: Extent, inscriptions: Inscriptions) -> Diagram | None:
    """Return the first diagram that fits with its nodes further apart, in still smaller type."""
    for size, spacing in _LAST_RESORTS:
        pixels = round(size * inscriptions.unit)
        if pixels < _SMALLEST_FONT_PIXELS:
            break
        if diagram := _Draft(graph, room, inscriptions, pixels, spacing).diagram():
            return diagram
    return None


class _Draft:
    """An attempt at a diagram, with names of `size` pixels and `spacing` times the usual gaps."""

    def __init__(
        self,
        graph: NamedGraph,
        room: Extent,
        inscriptions: Inscriptions,
        size: int,
        spacing: float = 1,
    ) -> None:
        self._graph = graph
        self._room = room
        self._inscriptions = inscriptions
        self._size = size
        self._spacing = spacing
        self._rim = _RIM * size * spacing  # in pixels
        self._font = Font(size, bold=True)
        # Numbers are smaller than names, but the less so the smaller those are.
        self._small_font = Font(min(size, round(0.55 * size + 6 * inscriptions.unit)))
        self._names = [_lines_of(name) for name in graph.names]

    @cached_property
    def _cost_halves(self) -> Array:
        font = self._small_font._replace(bold=True)
        return self._label_halves([[cost] for cost in self._inscriptions.costs], font)

    @cached_property
    def _note_halves(self) -> Array:
        return self._label_halves(self._inscriptions.notes, self._small_font)

    def diagram(self) -> Diagram | None:
        """Return the diagram, or None if something would be covered."""
        if self._has_short_edges(scaled_into(self._graph, self._room, 0, math.inf)):
            return None  # even without margins, so nothing need be measured
        halves, radius = self._node_halves()
        nodes = self._spread(halves)
        if nodes is None:
            return None
        half_room = np.array(complex(*self._room) / 2)
        inside = Boxes(half_room, half_room).grown(-self._size / 2)
        curves, detours, blocked_edges = curves_round(self._graph, nodes, self._size, inside)
        visible = visible_shares(self._graph, curves, nodes, radius)
        placement = self._labels(nodes, curves, visible)
        if placement.covering:
            return None
        merit = _MERIT_OF_A_CUT**placement.cutting * _MERIT_OF_A_BLOCKED_EDGE**blocked_edges
        merit *= _MERIT_OF_A_DETOUR**detours * _MERIT_OF_A_DOUBT**placement.doubtful
        return Diagram(
            self._font,
            self._small_font,
            self._names,
            nodes,
            radius,
            curves,
            visible,
            self._inscriptions.costs,
            placement.boxes,
            merit=self._size * merit,
        )

    def _width(self, texts: Sequence[str], font: Font) -> int:
        return max(self._inscriptions.typesetter.width(text, *font) for text in texts)

    def _label_halves(self, texts_by_label: Sequence[Sequence[str]], font: Font) -> Array:
        """Return half the size of each label, with a little space round its widest text."""
        widths = np.array([self._width(texts, font) for texts in texts_by_label])
        return np.asarray(widths / 2 + complex(_LABEL_PADDING, LINE_HEIGHT / 2) * font.size)

    def _node_halves(self) -> tuple[Array, int]:
        """Return half the size of each node, and its corners' radius. Short names get discs."""
        size = self._size
        widths = np.array([self._width(lines, self._font) for lines in self._names])
        if widths.max() <= _WIDEST_NAME_IN_A_DISC * size:
            return np.full(len(widths), complex(size, size)), size
        radius = round(_HALF_HEIGHT_OF_A_PILL * size)
        further_lines = np.array([len(lines) - 1 for lines in self._names])
        half_widths = np.maximum(radius, widths / 2 + _PADDING * size)
        half_heights = radius + further_lines * LINE_HEIGHT * size / 2
        return (half_widths + 1j * half_heights).round(), radius

    def _spread(self, halves: Array) -> Boxes | None:
        """Return the nodes in their places, or None if they are crowded or had to move too far."""
        longest_edge = _LONGEST_USUAL_EDGE * self._inscriptions.unit
        centres = scaled_into(self._graph, self._room, self._margin(halves), longest_edge)
        wanted = Boxes(centres, halves)
        if self._is_crowded(wanted):
            return None
        nodes = pushed_apart(wanted, self._gaps(), self._room, rim=self._rim)
        some_touch = nodes.grown(self._size / 10).overlap_another().any()  # with their rims
        if some_touch or nodes.leave(self._room).any():
            return None
        return None if self._moved_too_far(nodes.centres - centres) else nodes

    def _margin(self, halves: Array) -> complex:
        """Return the pixels from the room's sides to the outer centres: for a node and its note."""
        margin = complex(halves.mean()) + complex(self._rim, self._rim)
        if len(self._note_halves) == 0:
            return margin
        note = self._note_halves.mean()
        return complex(max(margin.real, note.real), margin.imag + 2 * note.imag)

    def _is_crowded(self, nodes: Boxes) -> bool:
        """Tell whether the nodes take much of the room, or have only short edges."""
        covered_area = 4 * (nodes.halves.real * nodes.halves.imag).sum()
        covers_much = covered_area > _MOST_COVERED_SHARE * self._room.width * self._room.height
        return bool(covers_much) or self._has_short_edges(nodes.centres)

    def _has_short_edges(self, centres: Array) -> bool:
        """Tell whether the usual edge is too short for type of this size, if that is large."""
        edge_length = usual_edge_length(centres, self._graph.neighbour_pairs)
        is_large = self._size > _LARGEST_CROWDED_SIZE * self._inscriptions.unit
        return is_large and edge_length < _SHORTEST_USUAL_EDGE * self._size

    def _moved_too_far(self, shifts: Array) -> bool:
        if self._size < _SMALLEST_SIZE_THAT_KEEPS_PLACES * self._inscriptions.unit:
            return False
        is_given = self._graph.given_positions is not None
        furthest = _FURTHEST_PUSH_OF_GIVEN if is_given else _FURTHEST_PUSH
        return bool(abs(shifts).max() > furthest * self._size)

    def _gaps(self) -> Array:
        """Return the pixels that two nodes need between them. An edge needs room for its cost."""
        size = complex(self._size, self._size)
        gaps = np.full((self._graph.count, self._graph.count), size / 2)
        along_edges = size * (_SHORTEST_LINE + _ROOM_FOR_AN_ARROW * self._graph.is_one_way)
        if len(self._cost_halves) > 0:
            along_edges += 2 * self._cost_halves
        tails, heads = self._graph.edge_ends
        gaps[tails, heads] = gaps[heads, tails] = along_edges
        return np.asarray(gaps * self._spacing)

    def _labels(self, nodes: Boxes, curves: Curves, visible: Array) -> labels.LabelPlaces:
        size = self._size
        with_costs = np.arange(len(self._cost_halves))
        costs = labels.spots_of_costs(
            curves.only(with_costs), visible[with_costs], self._cost_halves
        )
        with_notes = np.arange(len(self._note_halves))
        # With more spacing, the notes stand beyond the arrows that may ring their nodes.
        gap = size / 8 if self._spacing == 1 else size * ARROW_LENGTH
        notes = labels.spots_of_notes(nodes.only(with_notes), self._note_halves, gap)
        notes = notes.moved_into(self._room)

        tips, headings = arrow_tips(curves, visible)
        middles = (tips - headings * ARROW_LENGTH * size / 2)[self._graph.is_one_way]
        arrows = Boxes(middles, np.full(len(middles), complex(size, size) * ARROW_LENGTH / 2))
        return labels.placed(costs, notes, nodes, arrows, curves.as_lines(), self._room)


def arrow_tips(curves: Curves, visible: Array) -> tuple[Array, Array]:
    """Return where each curve meets its head, and its direction there, of length 1."""
    before, tips = curves.at(visible[:, 1:] + np.array([-0.03, 0])).T
    return tips, (tips - before) / np.maximum(abs(tips - before), 1e-9)


def _lines_of(name: str) -> list[str]:
    """Return a name in one line, or a long one in two lines of like length."""
    spaces = [index for index, character in enumerate(name) if character == " "]
    if len(name) <= _LONGEST_NAME_ON_ONE_LINE or not spaces:
        return [name]
    middle_space = min(spaces, key=lambda index: abs(2 * index - len(name)))
    return [name[:middle_space], name[middle_space + 1 :]]
