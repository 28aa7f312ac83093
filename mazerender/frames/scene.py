"""A scene: all that is in a picture, and how it changes with the frame's number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.playback import Playback
from mazerender.frames.shapes import Box, Shape
from mazerender.timeline.pace import Moment


class View(NamedTuple):
    """A maze in its place."""

    box: Box
    geometry: Geometry
    playback: Playback
    moment: Callable[[int], Moment]


@dataclass
class Scene:
    """Live shapes lie on the fixed ones. None overlaps a view, or those of another source."""

    fixed: list[Shape] = field(default_factory=list)
    views: list[View] = field(default_factory=list)
    live: list[Callable[[int], Sequence[Shape]]] = field(default_factory=list)
    logo: Box | None = None  # the place of the palette's logo

    def extend(self, other: "Scene") -> None:
        self.fixed += other.fixed
        self.views += other.views
        self.live += other.live

    def check(self) -> None:
        """Raise now what drawing the mazes would raise."""
        for view in self.views:
            view.playback.check(view.geometry)
