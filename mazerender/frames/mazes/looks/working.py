"""The look of a worked example: each cell's numbers, and an arrow to its parent.

Points are complex numbers, x + iy. The pitch is the pixels from one cell to the next, and most
lengths here are shares of it.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

import numpy as np

from mazerender.errors import InputError
from mazerender.frames.mazes.cell_numbers import CellNumbers, centred_text
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import Look, Paintwork, smaller_size
from mazerender.frames.mazes.parts import CROSS_MASK, Layer, all_sides, masks_on
from mazerender.frames.playbacks.working import SlideState, WorkedPlayback
from mazerender.frames.shapes import Form, Icon, Line, Marker, Text, arrow, arrowhead, icon_at
from mazerender.frames.style import Font, Style
from mazerender.text.results import cost_text
from mazerender.timeline.pace import Moment

# These are lengths in cells.
_COST_SIZE = 0.19
_ARROWHEAD_RADIUS = 0.075
_ROUTE_ARROW_LENGTH = 0.2
_ROUTE_ARROW_WIDTH = 0.035
_END_RADIUS = 0.2  # of the start's or a goal's marker
_CORNER_END_RADIUS = 0.085
_UNIT_OF_A_SMALL_PICTURE = 0.5


class WorkedLook(Look):
    playback: WorkedPlayback

    def __init__(self, playback: WorkedPlayback, geometry: Geometry, style: Style) -> None:
        super().__init__(playback, geometry, style)
        self._texts = playback.texts(style.language)
        self._numbers = CellNumbers(style, geometry, set(self._texts.values()))

    def check(self, cells_shown: tuple[float, float]) -> None:
        """Refuse cells that are too small to read, and suggest a size of maze that would do."""
        pitch = self.geometry.pitch
        # Each of these is the size that there is, as a share of the size that is needed.
        for_numbers = self._numbers.legibility
        for_row_names = pitch / (1.2 * self.style.small.line)
        size_ratio = min(for_numbers, for_row_names)
        if size_ratio >= 1:
            return
        maze_scale = max(size_ratio, 0.01) * 0.8  # a little smaller than it must be, to be safe
        size = smaller_size(cells_shown, maze_scale)
        remedy = f"use a maze of about {size} (--size {size})"
        if self.style.unit < _UNIT_OF_A_SMALL_PICTURE:  # in a larger one, the text grows too
            remedy += ", or a larger picture"
        raise InputError(f"cells of {pitch:.0f} pixels are too small to read; {remedy}")

    def paintwork(self, moment: Moment) -> Paintwork:
        """Return the cells' colours and strokes on a slide.

        Dropped cells are crossed out, and the current cell and the next are framed.
        """
        state, palette = self.playback.state(moment.step), self.palette
        fill = self._ground.copy()
        fill[list(state.taken)] = palette["taken"]
        fill[list(state.waiting)] = palette["waiting"]
        fill[list(state.reopened)] = palette["reopened"]
        fill[list(state.dropped)] = palette["floor"]
        sides = all_sides(self.maze)
        layers = [
            Layer("grid", palette["faint"], self.maze.floor * sides),
            Layer("cross", palette["faint"], masks_on(self.maze, state.dropped, CROSS_MASK)),
            self._fixed_layers[-1],  # the walls, without the terrain's dots
            Layer("frame", palette["text"], masks_on(self.maze, state.current, sides)),
            Layer("frame", palette["frontier"], masks_on(self.maze, state.upcoming, sides)),
        ]
        return Paintwork(fill, layers)

    def markers(self, moment: Moment) -> list[Marker]:
        """Return all that lies on the cells, bottom first: route, arrows, numbers, ends, costs."""
        state = self.playback.state(moment.step)
        shapes = [*self._route_line(state.route), *self._arrows(state)]
        for cell_numbers in state.numbers_by_cell.values():
            shapes += self._numbers.written_in(cell_numbers.cell, self._texts[cell_numbers])
        shapes.append(self._end_marker("disc", "start", self.maze.start, state.numbers_by_cell))
        shapes += [
            self._end_marker("diamond", "goal", goal, state.numbers_by_cell)
            for goal in self.maze.goals
        ]
        return [*shapes, *self._cost_texts(state.route)]

    def _route_line(self, cells: Sequence[int]) -> list[Marker]:
        """Return a line that is wide and pale, so that the numbers can be read on it."""
        if not cells:
            return []
        points = tuple(self.geometry.centre(cell) for cell in cells)
        width = 2.5 * self.geometry.label_reach * self.geometry.pitch  # it passes every door
        return [Line(points, width, self.palette["traced"])]

    def _arrows(self, state: SlideState) -> Iterator[Marker]:
        """Yield an arrow from each cell to its parent. Those of the route are larger."""
        pitch = self.geometry.pitch
        route_moves = set(pairwise(state.route))
        for cell, parent, _, _ in state.numbers_by_cell.values():
            if parent < 0:  # a cell without one, such as the start
                continue
            to_parent = self.geometry.centre(parent) - self.geometry.centre(cell)
            middle = self.geometry.centre(cell) + to_parent / 2
            if (parent, cell) in route_moves:
                half_arrow = to_parent / abs(to_parent) * _ROUTE_ARROW_LENGTH / 2 * pitch
                width = _ROUTE_ARROW_WIDTH * pitch
                yield from arrow(
                    middle - half_arrow, middle + half_arrow, width, self.palette["text"]
                )
            else:
                yield arrowhead(middle, to_parent, _ARROWHEAD_RADIUS * pitch, self.palette["trail"])

    def _end_marker(self, form: Form, ink: str, cell: int, numbered: Container[int]) -> Icon:
        """Return the marker of the start or a goal. Numbers push it into the top left corner."""
        centre, pitch = self.geometry.centre(cell), self.geometry.pitch
        if cell not in numbered:
            return icon_at(form, centre, _END_RADIUS * pitch, self.palette[ink])
        corner = centre - complex(self._to_corner, self._to_corner)
        return icon_at(form, corner, _CORNER_END_RADIUS * pitch, self.palette[ink])

    def _cost_texts(self, route: Sequence[int]) -> Iterator[Text]:
        """Yield what a cell costs in its top right corner, wherever that is not 1."""
        maze = self.maze
        font = Font(int(self.geometry.pitch * _COST_SIZE))
        for cell in np.flatnonzero(maze.floor & (maze.entry_costs != 1)).tolist():
            cost = cost_text(self.style.language, maze, maze.entry_costs[cell])
            # A long number is moved left, so that it stays in the cell.
            overhang = max(0, self.style.width(cost, font) - font.size) / 2
            corner = self.geometry.centre(cell) + complex(self._to_corner, -self._to_corner)
            ink = "text" if cell in route else "warning"  # only text is sure to read on the line
            yield centred_text(self.style, cost, corner - overhang, font, ink)

    @property
    def _to_corner(self) -> float:
        """This many pixels across and up lead from a cell's centre to the mark in its corner."""
        return (self.geometry.label_reach + 0.07) * self.geometry.pitch
