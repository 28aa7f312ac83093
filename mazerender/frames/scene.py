"""A scene: all that is in a picture, and how it changes with the frame's number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mazerender.frames.passages import TextPassage
from mazerender.frames.shapes import Box, Outline, Shape
from mazerender.frames.view import View
from mazerender.timeline.cues import Cue


class Inset(NamedTuple):
    """A small map of a whole space, with a frame round the part that a camera shows."""

    box: Box
    view: View  # its own box is measured from the corner of that one
    outline: Callable[[int], Outline | None]  # in each frame; None while the map is not needed


@dataclass
class Scene:
    """Fixed shapes are drawn once. A live source gives shapes for each frame, which lie on top.

    The shapes of a live source must not overlap a view, or the shapes of another source.
    """

    fixed: list[Shape] = field(default_factory=list)
    views: list[View] = field(default_factory=list)
    live: list[Callable[[int], Sequence[Shape]]] = field(default_factory=list)
    insets: list[Inset] = field(default_factory=list)
    cues: Sequence[Cue] = ()  # what it says, in order
    # Its words as text: functions that each give some passages for a frame, in reading order.
    passages: list[Callable[[int], Sequence[TextPassage]]] = field(default_factory=list)
    logo: Box | None = None  # the place of the palette's logo

    @property
    def numbers_until(self) -> int:
        """This is the first frame in which a camera no longer shows numbers in the cells."""
        return min((view.numbers_until for view in self.views), default=0)

    def shapes(self, frame: int) -> list[Shape]:
        """Return the shapes of one frame, from the bottom up."""
        shapes = list(self.fixed)
        for source in self.live:
            shapes += source(frame)
        return shapes

    def passages_in(self, frame: int) -> list[TextPassage]:
        """Return all the words of one frame as text."""
        return [passage for source in self.passages for passage in source(frame)]

    def check(self) -> None:
        """Raise now what drawing the views would raise."""
        for view in self.views:
            view.check()
