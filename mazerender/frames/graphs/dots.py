"""A graph that has no room for names: dots and straight lines, of any number."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from mazerender.arrays import Array, distinct
from mazerender.frames.canvas import Canvas
from mazerender.frames.footprint import Footprint, blends_on, footprint_of, footprint_of_course
from mazerender.frames.graphs.looks import GraphColouring
from mazerender.frames.graphs.nodes import scaled_into, usual_edge_length
from mazerender.frames.palette import ENTRIES
from mazerender.frames.playbacks.playback import Spot
from mazerender.frames.pointer import badge
from mazerender.frames.shapes import Box, Extent, Form, Marker, icon_at
from mazerender.frames.strokes import Strokes
from mazerender.frames.style import Style
from mazerender.frames.vectors import Vector, straight_lines
from mazerender.graphs.named_graph import NamedGraph

_LARGEST_RADIUS = 9  # as in a 1080p frame
_BADGE_RADIUS = 9
_SMALLEST_RADIUS_IN_FULL_INK = 3  # pixels


class Dots:
    """Where the dots of a graph lie in a room of some size, and how large they are in pixels."""

    def __init__(self, graph: NamedGraph, room: Extent, unit: float) -> None:
        self.graph = graph
        self.room = room
        self.badge_radius = max(4, _BADGE_RADIUS * unit)
        margin = complex(1.6, 1.6) * self.badge_radius
        self.centres = scaled_into(graph, room, margin, longest_edge=math.inf)
        spacing = math.sqrt(room.width * room.height / graph.count)
        edge_length = usual_edge_length(self.centres, graph.neighbour_pairs)
        self.radius = float(np.clip(min(spacing, edge_length) / 5, 0.75, _LARGEST_RADIUS * unit))
        self.line_width = max(1, self.radius / 2.2)
        self.route_width = max(2.5, 3 * unit, self.radius * 0.9)

    @cached_property
    def footprint(self) -> Footprint:
        """Its parts are the pairs of neighbours, and then the nodes."""
        tails, heads = self.centres[self.graph.neighbour_pairs].T
        lines = Strokes(tails, heads, self.line_width, has_caps=False), np.arange(len(tails))
        dots = Strokes(self.centres, self.centres, 2 * self.radius)
        return footprint_of([lines, (dots, len(tails) + np.arange(len(self.centres)))], self.room)

    def footprint_of_way(self, way: Array) -> Footprint:
        return footprint_of_course(self.centres[way], self.route_width, self.room)


dots_of = lru_cache(4)(Dots)


class DotDrawing:
    """It draws dots whose room lies in `box`."""

    def __init__(self, style: Style, dots: Dots, box: Box) -> None:
        self._palette = style.palette
        self._dots = dots
        self._box = box
        self._way_footprint = lru_cache(2)(lambda way: dots.footprint_of_way(np.array(way)))

    def paint(self, canvas: Canvas, colouring: GraphColouring, ground: int) -> None:
        picture = np.full((self._box.height, self._box.width), ground, np.uint8)
        inks = np.concatenate([self._line_inks(colouring), self._dot_inks(colouring)])
        blends = blends_on(ground, self._palette, distinct(inks))
        self._dots.footprint.press(picture, blends, inks)
        for way, ink in self._ways(colouring):
            self._way_footprint(tuple(way.tolist())).lay_over(picture, self._palette, ink)
        canvas.paste(self._box.slices, picture)

    def vectors(self, colouring: GraphColouring) -> Iterator[Vector]:
        dots = self._dots
        centres = dots.centres + self._box.corner
        line_inks = self._line_inks(colouring)
        for ink in distinct(line_inks):
            tails, heads = centres[dots.graph.neighbour_pairs[line_inks == ink]].T
            yield straight_lines(tails, heads, ink, dots.line_width)
        for centre, ink in zip(centres.tolist(), self._dot_inks(colouring).tolist(), strict=True):
            yield icon_at("disc", centre, dots.radius, ink)
        for way, ink in self._ways(colouring):
            yield straight_lines(centres[way[:-1]], centres[way[1:]], ink, dots.route_width)

    def markers(self, colouring: GraphColouring, walker: Spot | None) -> list[Marker]:
        """Return the marks of the ends, of the wrong turn, and of whoever walks the route."""
        graph, centres = self._dots.graph, self._dots.centres
        markers = self._badge("disc", centres[graph.start], "start")
        for goal in graph.goals:
            markers += self._badge("diamond", centres[goal], "goal")
        for wrong_turn in colouring.better_way[:1]:
            markers += self._badge("ring", centres[wrong_turn], "enemy")
        if walker:
            move = centres[walker.towards] - centres[walker.cell]
            markers += self._badge("disc", centres[walker.cell] + walker.share * move, "start")
        return markers

    def circle_round(self, node: int) -> tuple[complex, float]:
        """Return the centre and the radius of a circle that clears a node."""
        return complex(self._dots.centres[node]) + self._box.corner, 2 * self._dots.radius

    def _dot_inks(self, colouring: GraphColouring) -> Array:
        """Return each dot's ink. In a dense graph the plain ones are dim, so the search shows."""
        if self._dots.radius >= _SMALLEST_RADIUS_IN_FULL_INK:
            return colouring.fills
        is_plain = colouring.fills == self._palette["faint"]
        return np.where(is_plain, np.uint8(self._palette["uncarved"]), colouring.fills)

    def _line_inks(self, colouring: GraphColouring) -> Array:
        """Return each line's ink: that of its first end if both are explored, else a dim one."""
        palette = self._palette
        is_shade = np.zeros(ENTRIES, bool)
        is_shade[[*palette.explored, *palette.second, palette["active"]]] = True
        first_inks, second_inks = colouring.fills.take(self._dots.graph.neighbour_pairs).T
        is_explored = is_shade.take(first_inks) & is_shade.take(second_inks)
        return np.where(is_explored, first_inks, np.uint8(palette["uncarved"]))

    def _ways(self, colouring: GraphColouring) -> Iterator[tuple[Array, int]]:
        for way, ink in (colouring.better_way, "good"), (colouring.route, "route"):
            if len(way) > 1:
                yield way, self._palette[ink]

    def _badge(self, form: Form, centre: complex, ink: str) -> list[Marker]:
        at = complex(centre) + self._box.corner
        return badge(self._palette, form, at, self._dots.badge_radius, ink)
