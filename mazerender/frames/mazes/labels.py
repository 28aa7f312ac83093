"""The numbers that a solver goes by, written in its cells."""

from collections.abc import Iterator

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.errors import InputError
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.playback import Look
from mazerender.frames.shapes import Box, Rectangle, Text
from mazerender.frames.typesetter import CAP_HEIGHT, Typesetter
from mazerender.maze.graph import grid_maze
from mazerender.text.results import cost_places
from mazerender.trace.run import Run

_SMALLEST_TEXT = 10
# The corners of a cell, which leave its middle to the route and the markers.
_PLACES = (-1 - 1j, -1 + 1j, 1 + 1j)


class Labels:
    def __init__(self, run: Run, typesetter: Typesetter, ink: int) -> None:
        self._search, self._typesetter, self._ink = run.search, typesetter, ink
        self._places = cost_places(grid_maze(run.space, "a picture"))
        shown = np.concatenate([self.numbers(0), self.numbers(run.search.steps)]).ravel()
        shown = shown[~np.isnan(shown)]
        whole = "0" * max(
            len(self._spell(extreme.round())) for extreme in (shown.min(), shown.max())
        )
        self._widest = whole + ("." + "0" * self._places if (shown % 1).any() else "")

    def numbers(self, step: int) -> Array:
        """A row for each cell, NaN where it has no number yet."""
        search = self._search
        if search.goes_by == "order":
            is_taken = search.expanded <= min(step, NEVER - 1)
            return np.where(is_taken, search.expanded, np.nan)[:, None]
        known = search.discovered <= step
        g = np.where(known, search.distance_at(step), 0)
        h = np.zeros_like(g) if search.estimate is None else search.estimate
        f = search.weights[0] * g + search.weights[1] * h
        columns = {"g": [g], "h": [h], "f": [f, g, h]}[search.goes_by]
        return np.where(known[:, None], np.stack(columns, axis=1).round(self._places), np.nan)

    def writing(self, geometry: Geometry, look: Look, cells: Array) -> Iterator[Rectangle | Text]:
        assert look.numbers is not None
        size, reach = self.size(geometry), geometry.pitch * geometry.label_reach
        for cell in cells[~np.isnan(look.numbers[cells, 0])].tolist():
            crossed = any(layer.masks[cell] for layer in look.layers if layer.parts == "trail")
            for place, value in zip(_PLACES, look.numbers[cell].tolist(), strict=False):
                main, text = place == _PLACES[0], self._spell(value)
                at = geometry.centre(cell) + place * reach
                points = size if main else round(size * 0.85)
                width = self._typesetter.width(text, points, main)
                height = round(points * CAP_HEIGHT)
                box = Box(round(at.real - width / 2), round(at.imag - height / 2), width, height)
                if crossed:  # a slanting line passes behind the number
                    yield Rectangle(box.inset(-1, -2), int(look.fill[cell]), 3)
                yield Text(box.x, box.bottom, text, points, main, self._ink)

    def size(self, geometry: Geometry) -> int:
        """The largest text that stays inside a cell's quarter."""
        room = 2 * geometry.pitch * geometry.label_reach * 0.92 - geometry.wall
        size = min(room * 100 / self._typesetter.width(self._widest, 100, True), room * 0.7)
        if size < _SMALLEST_TEXT:
            share = (
                0.9 * max(size, 1) / _SMALLEST_TEXT if geometry.pitch > 8 else geometry.pitch / 60
            )
            columns, rows = (max(1, int(side * share)) for side in geometry.grid.size)
            raise InputError(
                f"cells of {geometry.pitch:.0f} pixels are too small for numbers; use about "
                f"--size {columns}x{rows}, or fewer solvers, or a higher resolution",
                "labels",
            )
        return int(size)

    def _spell(self, value: float) -> str:
        return f"{value:.{self._places}f}".rstrip("0").rstrip(".")
