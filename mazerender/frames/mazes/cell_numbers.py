"""A number in the middle of a cell, and under it the sum that gives it."""

from collections.abc import Collection

from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.playbacks.playback import CellText
from mazerender.frames.shapes import Text
from mazerender.frames.style import Font, Style
from mazerender.frames.typesetter import CAP_HEIGHT

# These are lengths in cells.
_MAIN_SIZE = 0.36
_TERMS_SIZE = 0.22
_WIDEST_TEXT = 0.68  # of a line of text, which leaves the edges to frames and arrows

_SMALLEST_NUMBER = 11  # in 1080p


class CellNumbers:
    """It writes in the cells of one geometry, in type that holds each of the `texts`."""

    def __init__(self, style: Style, geometry: Geometry, texts: Collection[CellText]) -> None:
        self._style = style
        self._geometry = geometry
        self._main_font = self._font([text.main for text in texts], _MAIN_SIZE, bold=True)
        self._terms_font = self._font([text.terms for text in texts], _TERMS_SIZE, bold=False)
        self._smallest_size = max(7, _SMALLEST_NUMBER * style.unit)

    @property
    def legibility(self) -> float:
        """This is the size of the numbers, as a share of the least that can be read."""
        return self._main_font.size / self._smallest_size

    def written_in(self, cell: int, text: CellText) -> list[Text]:
        """Return a cell's number, and its sum unless that would be too small to read."""
        centre = self._geometry.centre(cell)
        if not text.terms or self._terms_font.size < self._smallest_size:
            return [centred_text(self._style, text.main, centre, self._main_font)]
        down = 1j * self._geometry.pitch
        return [
            centred_text(self._style, text.main, centre - 0.09 * down, self._main_font),
            centred_text(self._style, text.terms, centre + 0.2 * down, self._terms_font),
        ]

    def _font(self, texts: list[str], share: float, bold: bool) -> Font:
        """Return a font whose size is that share of a cell, or less if the widest text needs it."""
        trial_font = Font(100, bold)
        widest_in_trial = max([1, *(self._style.width(text, trial_font) for text in texts)])
        share_that_fits = _WIDEST_TEXT * trial_font.size / widest_in_trial
        return Font(int(self._geometry.pitch * min(share, share_that_fits)), bold)


def centred_text(style: Style, text: str, centre: complex, font: Font, ink: str = "text") -> Text:
    x = centre.real - style.width(text, font) / 2
    baseline = centre.imag + font.size * CAP_HEIGHT / 2
    return Text(round(x), round(baseline), text, font.size, font.bold, style.palette[ink])
