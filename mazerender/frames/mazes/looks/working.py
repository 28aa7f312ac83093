"""The look of a worked example: each cell's numbers, and an arrow to its parent."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import Layer, Look, Paintwork
from mazerender.frames.mazes.parts import CROSS_MASK, all_sides
from mazerender.frames.playbacks.working import SlideState, WorkedPlayback
from mazerender.frames.shapes import Form, Icon, Line, Marker, Text, arrow, arrowhead, icon_at
from mazerender.frames.style import Font, Style
from mazerender.frames.typesetter import CAP_HEIGHT
from mazerender.text.results import cost_text
from mazerender.timeline.pace import Moment
from mazerender.trace.worked import Known

# These are lengths in cells.
_MAIN_SIZE = 0.36  # of a cell's number
_TERMS_SIZE = 0.22  # of the sum under it
_COST_SIZE = 0.19
_WIDEST = 0.68  # of a line of text, which leaves the edges to the arrows
_ARROWHEAD = 0.075
_ROUTE_ARROW_LENGTH = 0.2
_ROUTE_ARROW_WIDTH = 0.035
_END_RADIUS = 0.2  # of the start's or a goal's marker
_CORNER_END_RADIUS = 0.085

_SMALLEST_NUMBER = 11  # in 1080p


class WorkedLook(Look):
    def __init__(self, playback: WorkedPlayback, geometry: Geometry, style: Style) -> None:
        super().__init__(playback, geometry, style)
        self.playback = playback
        self._texts = playback.texts(style.language)
        texts = set(self._texts.values())
        self._main = self._font([text.main for text in texts], _MAIN_SIZE, bold=True)
        self._terms = self._font([text.terms for text in texts], _TERMS_SIZE, bold=False)
        self._smallest_text = max(7, _SMALLEST_NUMBER * style.unit)

    def check(self) -> None:
        """Refuse cells that are too small to read, and suggest a size of maze that would do."""
        pitch = self.geometry.pitch
        # Each of these is the size that there is, as a share of the size that is needed.
        for_numbers = self._main.size / self._smallest_text
        for_row_names = pitch / (1.2 * self.style.small.line)
        share = min(for_numbers, for_row_names)
        if share >= 1:
            return
        columns, rows = self.geometry.grid.size
        shrunk = max(share, 0.01) * 0.8  # a little smaller than it must be, to be safe
        size = f"{max(1, int(columns * shrunk))}x{max(1, int(rows * shrunk))}"
        raise InputError(
            f"cells of {pitch:.0f} pixels are too small to read; "
            f"use a maze of about {size} (--size {size}), or a larger picture"
        )

    def paintwork(self, moment: Moment) -> Paintwork:
        state, palette = self.playback.state(moment.step), self.palette
        fill = self._ground.copy()
        fill[list(state.taken)] = palette["taken"]
        fill[list(state.waiting)] = palette["waiting"]
        fill[list(state.reopened)] = palette["reopened"]
        fill[list(state.dropped)] = palette["floor"]
        sides = all_sides(self.maze)
        layers = [
            Layer("grid", palette["faint"], self.maze.floor * sides),
            Layer("cross", palette["faint"], self._masks(state.dropped, CROSS_MASK)),
            self._fixed_layers[-1],  # the walls, without the terrain's dots
            Layer("frame", palette["text"], self._masks(state.current, sides)),
            Layer("frame", palette["frontier"], self._masks(state.upcoming, sides)),
        ]
        return Paintwork(fill, layers)

    def markers(self, moment: Moment) -> list[Marker]:
        state = self.playback.state(moment.step)
        shapes = [*self._route(state.route), *self._arrows(state)]
        for known in state.known.values():
            shapes += self._numbers(known)
        shapes.append(self._end("disc", "start", self.maze.start, state.known))
        shapes += [self._end("diamond", "goal", goal, state.known) for goal in self.maze.goals]
        return [*shapes, *self._costs()]

    def _font(self, texts: Iterable[str], share: float, bold: bool) -> Font:
        """Return type of that share of a cell, or smaller if the widest text needs it."""
        sample = Font(100, bold)
        widest = max([1, *(self.style.width(text, sample) for text in texts)])
        share_that_fits = _WIDEST * sample.size / widest
        return Font(int(self.geometry.pitch * min(share, share_that_fits)), bold)

    def _masks(self, cells: Sequence[int], mask: np.uint16) -> Array:
        masks = np.zeros(self.maze.count, np.uint16)
        masks[list(cells)] = mask
        return masks

    def _route(self, cells: Sequence[int]) -> list[Marker]:
        """Return a line that is wide and pale, so that the numbers can be read on it."""
        if not cells:
            return []
        points = tuple(self.geometry.centre(cell) for cell in cells)
        width = 2.5 * self.geometry.label_reach * self.geometry.pitch  # it passes every door
        return [Line(points, width, self.palette["traced"])]

    def _arrows(self, state: SlideState) -> Iterator[Marker]:
        """Yield an arrow from each cell to its parent. Those of the route are larger."""
        pitch = self.geometry.pitch
        on_route = set(pairwise(state.route))
        for cell, parent, _, _ in state.known.values():
            if parent < 0:
                continue
            way = self.geometry.centre(parent) - self.geometry.centre(cell)
            middle = self.geometry.centre(cell) + way / 2
            if (parent, cell) in on_route:
                half = way / abs(way) * _ROUTE_ARROW_LENGTH / 2 * pitch
                width = _ROUTE_ARROW_WIDTH * pitch
                yield from arrow(middle - half, middle + half, width, self.palette["text"])
            else:
                yield arrowhead(middle, way, _ARROWHEAD * pitch, self.palette["trail"])

    def _numbers(self, known: Known) -> list[Text]:
        main, terms = self._texts[known]
        centre = self.geometry.centre(known.cell)
        if not terms or self._terms.size < self._smallest_text:  # the table has g and h too
            return [self._text(main, centre, self._main)]
        down = 1j * self.geometry.pitch
        upper = self._text(main, centre - 0.09 * down, self._main)
        return [upper, self._text(terms, centre + 0.2 * down, self._terms)]

    def _end(self, form: Form, ink: str, cell: int, numbered: Container[int]) -> Icon:
        """Return the marker of the start or a goal. Numbers push it into the top left corner."""
        centre, pitch = self.geometry.centre(cell), self.geometry.pitch
        if cell not in numbered:
            return icon_at(form, centre, _END_RADIUS * pitch, self.palette[ink])
        corner = centre - complex(self._to_corner, self._to_corner)
        return icon_at(form, corner, _CORNER_END_RADIUS * pitch, self.palette[ink])

    def _costs(self) -> Iterator[Text]:
        """Yield what a cell costs in its top right corner, wherever that is not 1."""
        maze = self.maze
        font = Font(int(self.geometry.pitch * _COST_SIZE))
        for cell in np.flatnonzero(maze.floor & (maze.entry_costs != 1)).tolist():
            cost = cost_text(self.style.language, maze, maze.entry_costs[cell])
            overhang = max(0, self.style.width(cost, font) - font.size) / 2
            corner = self.geometry.centre(cell) + complex(self._to_corner, -self._to_corner)
            yield self._text(cost, corner - overhang, font, "warning")

    @property
    def _to_corner(self) -> float:
        """This many pixels across and up lead from a cell's centre to the mark in its corner."""
        return (self.geometry.label_reach + 0.07) * self.geometry.pitch

    def _text(self, text: str, centre: complex, font: Font, ink: str = "text") -> Text:
        x = centre.real - self.style.width(text, font) / 2
        baseline = centre.imag + font.size * CAP_HEIGHT / 2
        return Text(round(x), round(baseline), text, font.size, font.bold, self.palette[ink])
