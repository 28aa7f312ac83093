"""A view: a playback in its place on the picture. Each kind of space has a kind of view."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from mazerender.frames.canvas import Canvas
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.shapes import Box, Extent, Marker
from mazerender.frames.style import Style
from mazerender.frames.vectors import Vector
from mazerender.timeline.pace import Moment

T = TypeVar("T")


class Window(NamedTuple):
    """The part of a space that a view shows."""

    centre: complex  # the pixel of the whole picture that lies in the middle of the view
    zoom: float = 1
    has_numbers: bool = False  # whether the cells are large enough to show their numbers


Shelf: TypeAlias = deque[object]
"""A shelf keeps what the latest painters have worked out, so that later ones can reuse it."""


def new_shelf() -> Shelf:
    return deque(maxlen=4)


def from_shelf(shelf: Shelf, kind: type[T], suits: Callable[[T], bool], make: Callable[[], T]) -> T:
    """Return a thing of this kind from the shelf if one suits, or else make one and shelve it."""
    for kept in shelf:
        if isinstance(kept, kind) and suits(kept):
            return kept
    made = make()
    shelf.append(made)
    return made


class ViewPainter(Protocol):
    def repaints(self, moment: Moment, window: Window | None) -> bool:
        """Tell whether these may need other pixels than are shown, apart from the markers."""

    def paint(self, moment: Moment, window: Window | None) -> None:
        """Bring the view's pixels from any moment and window to these, without the markers."""

    def markers(self, moment: Moment) -> Sequence[Marker]:
        """Return what lies on top of the cells. It may reach a little out of the view's box."""


@dataclass(frozen=True, eq=False, kw_only=True)
class View(ABC):
    box: Box
    style: Style
    playback: Playback
    moment: Callable[[int], Moment]  # at each frame

    @abstractmethod
    def painter(self, canvas: Canvas, shelf: Shelf) -> ViewPainter: ...

    @abstractmethod
    def vectors(self, frame: int) -> Iterator[Vector]:
        """Yield what the view shows in that frame, from the bottom up."""

    @abstractmethod
    def legend(self, frame: int) -> list[LegendKey]:
        """Return a key for each thing that can be seen in that frame."""

    @abstractmethod
    def check(self) -> None:
        """Raise now what drawing it would raise."""

    def window(self, frame: int) -> Window | None:
        """Return the part that is shown in that frame, or None for the plain picture of all."""
        return None

    @property
    def whole_box(self) -> Box:
        """This is where the whole lies when no window is shown. A window counts from its corner."""
        return self.box

    @property
    def drawn(self) -> Extent:
        """This is the size by which a layout judges how large the view shows what matters."""
        return self.box.extent

    @property
    def cells_shown(self) -> int:
        return self.playback.space.count

    @property
    def numbers_until(self) -> int:
        """This is the first frame in which a camera is too far to show numbers or junctions."""
        return 0
