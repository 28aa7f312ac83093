"""A view: a playback in its place on the picture. Each kind of space has a kind of view."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, TypeAlias

from mazerender.frames.canvas import Canvas
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.shapes import Box, Marker
from mazerender.frames.vectors import Vector
from mazerender.timeline.pace import Moment


class Window(NamedTuple):
    """The part of a space that a view shows."""

    centre: complex = 0.5 + 0.5j  # as shares of the whole width and height
    zoom: float = 1


WHOLE = Window()

Shelf: TypeAlias = deque[object]
"""A shelf keeps what the latest painters have worked out, so that later ones can reuse it."""


def whole(frame: int) -> Window:
    """Return the window that shows the whole space, at every frame."""
    return WHOLE


class ViewPainter(Protocol):
    def paint(self, moment: Moment) -> None:
        """Bring the view's pixels from any moment to this one, without the markers."""

    def markers(self, moment: Moment) -> Sequence[Marker]:
        """Return what lies on top of the cells. It may reach a little out of the view's box."""


@dataclass(frozen=True, eq=False, kw_only=True)
class View(ABC):
    box: Box
    playback: Playback
    moment: Callable[[int], Moment]  # at each frame
    window: Callable[[int], Window] = whole  # at each frame; a camera moves it

    @abstractmethod
    def painter(self, canvas: Canvas, shelf: Shelf) -> ViewPainter:
        """Return a painter of all of the space in `box`, as far as that is on the canvas."""

    @abstractmethod
    def vectors(self, frame: int) -> Iterator[Vector]:
        """Yield all of the space in `box`, from the bottom up."""

    @abstractmethod
    def enlarged(self, zoom: float) -> "View":
        """Return a view of all of the space that is so many times as large, at the origin."""

    @abstractmethod
    def legend(self, frame: int) -> list[LegendKey]:
        """Return a key for each thing that can be seen in that frame."""

    @abstractmethod
    def check(self) -> None:
        """Raise now what drawing it would raise."""

    def through(self, window: Window) -> "View":
        """Return the view enlarged and moved, so that a canvas of its size shows the window.

        The window has a zoom, and a centre x + iy in shares of the whole width and height.
        """
        large = self.enlarged(window.zoom)
        # The move brings the window's centre to the middle of the canvas.
        x = self.box.width / 2 - window.centre.real * large.box.width
        y = self.box.height / 2 - window.centre.imag * large.box.height
        return replace(large, box=large.box.moved(round(x), round(y)), window=whole)
