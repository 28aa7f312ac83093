"""The numbers that a solver goes by, written in its cells."""

from collections.abc import Iterator

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.looks.look import Paintwork, smaller_size
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.shapes import Box, Rectangle, Text
from mazerender.frames.style import Font, Style
from mazerender.frames.typesetter import CAP_HEIGHT
from mazerender.text.results import cost_places

_SMALLEST_FONT_SIZE = 10
_LESSER_SIZE_SHARE = 0.85  # of g and h, beside f
_TINY_PITCH = 8  # pixels; up to this, the text's size says little about how much room is lacking
_ROOMY_PITCH = 60  # pixels, in which numbers fit
_TRIAL_SIZE = 100  # at which a text is measured, to scale it from there

# The corners of a cell, which leave its middle to the route and the markers.
_CORNERS = (-1 - 1j, -1 + 1j, 1 + 1j)


class Labels:
    """It writes up to three numbers in each cell's corners, in the largest type that fits."""

    def __init__(
        self, playback: SearchPlayback, geometry: Geometry, style: Style, cells: Array
    ) -> None:
        """The type is fitted to the numbers of these cells."""
        self._geometry = geometry
        self._style = style
        self._decimals = cost_places(playback.space)
        self._widest = self._widest_text(playback, cells)
        self._font_size = self._largest_size(geometry)

    def check(self, cells_shown: tuple[float, float]) -> None:
        """Raise if the numbers would be too small, in a view of so many cells across and down."""
        if self._font_size >= _SMALLEST_FONT_SIZE:
            return
        raise InputError(
            f"cells of {self._geometry.pitch:.0f} pixels are too small for numbers; use about "
            f"--size {self._readable_maze_size(cells_shown)} or a --view of as many cells, "
            "or fewer solvers, or a higher resolution",
            "labels",
        )

    def _readable_maze_size(self, cells_shown: tuple[float, float]) -> str:
        """Return a size such as "8x5" at which the maze would have room for its numbers."""
        pitch = self._geometry.pitch  # the pixels from one cell to the next
        # The maze shrinks as much as its font falls short, and a tenth more. In tiny cells the
        # font's size says little, so their pitch is compared with one that has room.
        scale_by_font = 0.9 * max(self._font_size, 1) / _SMALLEST_FONT_SIZE
        scale_by_cell = pitch / _ROOMY_PITCH
        scale = scale_by_font if pitch > _TINY_PITCH else scale_by_cell
        return smaller_size(cells_shown, scale)

    def writing(
        self, geometry: Geometry, paintwork: Paintwork, cells: Array
    ) -> Iterator[Rectangle | Text]:
        """Yield the numbers in these cells, where a geometry places them."""
        main = Font(int(self._largest_size(geometry)), bold=True)
        lesser = Font(round(main.size * _LESSER_SIZE_SHARE))
        reach = geometry.pitch * geometry.label_reach
        numbers = paintwork.numbers  # by [cell, corner], with NaN in a cell that has none
        assert numbers is not None
        line_masks = [layer.masks for layer in paintwork.layers if layer.parts == "trail"]
        ink = self._style.palette["text"]
        has_numbers = ~np.isnan(numbers[cells, 0])
        for cell in cells[has_numbers].tolist():
            centre = geometry.centre(cell)
            has_line = any(masks[cell] for masks in line_masks)
            for index, value in enumerate(numbers[cell].tolist()):
                text = self._spell(value)
                font = main if index == 0 else lesser
                box = self._box(text, font, centre + _CORNERS[index] * reach)
                if has_line:  # a patch of the cell's colour hides the line behind the number
                    yield Rectangle(box.inset(-1, -2), int(paintwork.fill[cell]), radius=3)
                yield Text(box.x, box.bottom, text, font.size, font.bold, ink)

    def _box(self, text: str, font: Font, centre: complex) -> Box:
        """Return the box that the digits fill when they are centred on a point."""
        width = self._style.width(text, font)
        height = round(font.size * CAP_HEIGHT)
        return Box(round(centre.real - width / 2), round(centre.imag - height / 2), width, height)

    def _widest_text(self, playback: SearchPlayback, cells: Array) -> str:
        """Return a text such as "00.0" that is as wide as any number that will be shown.

        Only the first and the last step are looked at, since they have the extremes.
        """
        numbers = np.append(playback.numbers(0, cells), playback.numbers(playback.steps, cells))
        numbers = np.nan_to_num(numbers)  # a cell without a number counts as 0
        lowest = self._spell(numbers.min().round())
        highest = self._spell(numbers.max().round())
        zeros = "0" * max(len(lowest), len(highest))
        has_fractions = (numbers % 1).any()
        if has_fractions:
            return zeros + "." + "0" * self._decimals
        return zeros

    def _largest_size(self, geometry: Geometry) -> float:
        """Return the font size at which every number just stays inside a quarter of a cell."""
        quarter_side = 2 * geometry.pitch * geometry.label_reach
        room = quarter_side * 0.92 - geometry.wall
        trial_width = self._style.width(self._widest, Font(_TRIAL_SIZE, bold=True))
        to_fit_width = room * _TRIAL_SIZE / trial_width
        to_fit_height = room * 0.7
        return min(to_fit_width, to_fit_height)

    def _spell(self, value: float) -> str:
        """Return the number as text, without zeros at the end of its decimals."""
        return f"{value:.{self._decimals}f}".rstrip("0").rstrip(".")
