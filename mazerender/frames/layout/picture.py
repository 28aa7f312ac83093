"""The block that shows a playback. Each kind of space has its own."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from mazerender.errors import InputError
from mazerender.frames.layout.blocks import Block
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent, down_to_even
from mazerender.frames.style import Style
from mazerender.frames.view import View
from mazerender.spec.values import Corners
from mazerender.timeline.pace import Moment, Pace

# A view may move by a pixel, to start on an even one. This much extra room keeps it in its box.
PICTURE_SLACK = 2


class Framing(NamedTuple):
    """How much of a space a picture shows."""

    corners: Corners | None = None  # only what lies between these
    followed: Pace | None = None  # what a camera shows, which follows the record at this pace
    also_shown: tuple[tuple[int, int], ...] = ()  # a step, and a cell to have in view from then on
    beside: tuple[Playback, ...] = ()  # all that play on its clock, so that they are framed alike
    is_small_map: bool = False


WHOLE = Framing()


@dataclass(frozen=True, eq=False)
class Picture(Block):
    """A block that shows a playback, as large as its room allows."""

    worth_beside_words: ClassVar[float] = 0.95  # of its area; under its heading it reads better

    style: Style
    playback: Playback
    moment: Callable[[int], Moment]
    framing: Framing = WHOLE

    @abstractmethod
    def view(self, box: Box) -> View:
        """Return the largest view that fits, in the middle of the box."""

    @abstractmethod
    def cell_size(self, room: Extent) -> float:
        """Return the pixels from one cell to the next in this room."""

    @abstractmethod
    def natural_size(self, pictures: int) -> Extent:
        """Return its size in a still of so many pictures, when no resolution is given."""

    @abstractmethod
    def with_cell_names(self) -> Block:
        """Return the picture with the labels that let a reader find a cell by its name."""

    def small_map(self) -> Block | None:
        """Return a map that shows which part the scene's view has, if it may have a part."""
        return None

    def _size_of(self, area: float, aspect: float) -> Extent:
        """Return the even size of this area, as in a 1080p frame, and of this width to height."""
        height = math.sqrt(area / aspect) * self.style.unit
        return Extent(down_to_even(round(height * aspect)), down_to_even(round(height)))

    def place(self, scene: Scene, box: Box) -> None:
        """Add the largest view that fits to the scene, or raise an InputError if none does."""
        view = self.view(box)
        if not box.extent.holds(view.box.extent):
            raise InputError(
                "the text leaves no room for the mazes; "
                "use a larger picture, a shorter title or caption, or fewer panels"
            )
        scene.views.append(view)
