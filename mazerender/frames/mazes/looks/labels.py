"""The numbers that a solver goes by, written in its cells."""

from collections.abc import Iterator

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import Paintwork
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.shapes import Box, Rectangle, Text
from mazerender.frames.style import Font, Style
from mazerender.frames.typesetter import CAP_HEIGHT
from mazerender.text.results import cost_places

_SMALLEST_TEXT = 10

# The corners of a cell, which leave its middle to the route and the markers.
_CORNERS = (-1 - 1j, -1 + 1j, 1 + 1j)


class Labels:
    def __init__(self, playback: SearchPlayback, geometry: Geometry, style: Style) -> None:
        self._geometry = geometry
        self._style = style
        self._places = cost_places(playback.space)
        self._size = self._largest_size(self._widest_text(playback))
        main = Font(int(self._size), bold=True)
        lesser = Font(round(main.size * 0.85))
        self._fonts = main, lesser, lesser

    def check(self) -> None:
        if self._size >= _SMALLEST_TEXT:
            return
        pitch = self._geometry.pitch
        share = 0.9 * max(self._size, 1) / _SMALLEST_TEXT if pitch > 8 else pitch / 60
        columns, rows = self._geometry.grid.size
        smaller = f"{max(1, int(columns * share))}x{max(1, int(rows * share))}"
        raise InputError(
            f"cells of {pitch:.0f} pixels are too small for numbers; use about "
            f"--size {smaller}, or fewer solvers, or a higher resolution",
            "labels",
        )

    def writing(self, paintwork: Paintwork, cells: Array, maze: Box) -> Iterator[Rectangle | Text]:
        numbers = paintwork.numbers
        assert numbers is not None
        lines = [layer.masks for layer in paintwork.layers if layer.parts == "trail"]
        reach = self._geometry.pitch * self._geometry.label_reach
        ink = self._style.palette["text"]
        for cell in cells[~np.isnan(numbers[cells, 0])].tolist():
            centre = self._geometry.centre(cell)
            is_crossed = any(masks[cell] for masks in lines)
            for index, value in enumerate(numbers[cell].tolist()):
                text, font = self._spell(value), self._fonts[index]
                box = self._box(text, font, centre + _CORNERS[index] * reach).moved(maze.x, maze.y)
                if is_crossed:  # a slanting line passes behind the number
                    yield Rectangle(box.inset(-1, -2), int(paintwork.fill[cell]), 3)
                yield Text(box.x, box.bottom, text, font.size, font.bold, ink)

    def _box(self, text: str, font: Font, centre: complex) -> Box:
        width = self._style.width(text, font)
        height = round(font.size * CAP_HEIGHT)
        return Box(round(centre.real - width / 2), round(centre.imag - height / 2), width, height)

    def _widest_text(self, playback: SearchPlayback) -> str:
        """Return zeros as wide as any number. The first and last step have the extremes."""
        shown = np.concatenate([playback.numbers(0), playback.numbers(playback.steps)])
        shown = shown[~np.isnan(shown)]
        digits = max(len(self._spell(shown.min().round())), len(self._spell(shown.max().round())))
        decimals = "." + "0" * self._places if (shown % 1).any() else ""
        return "0" * digits + decimals

    def _largest_size(self, text: str) -> float:
        """Return the size at which the text just stays inside a cell's quarter."""
        geometry = self._geometry
        room = 2 * geometry.pitch * geometry.label_reach * 0.92 - geometry.wall
        return min(room * 100 / self._style.width(text, Font(100, bold=True)), room * 0.7)

    def _spell(self, value: float) -> str:
        return f"{value:.{self._places}f}".rstrip("0").rstrip(".")
