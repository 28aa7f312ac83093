"""A panel: a playback with its clock, and what is said of it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from mazerender.frames.layout.picture import WHOLE, Framing, Picture
from mazerender.frames.passages import Details, TextPassage
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.playback import Playback
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment

Clock = Callable[[int, int], Moment]
"""Gives the moment that is shown, from a record's number of steps and a frame."""


def following(clock: Clock, playback: Playback) -> Callable[[int], Moment]:
    """Return a function that gives the playback's moment in each frame, by this clock."""
    steps = playback.steps

    @lru_cache(maxsize=1)  # a panel asks several times a frame
    def moment_in(frame: int) -> Moment:
        return clock(steps, frame)

    return moment_in


class Panel(NamedTuple):
    playback: Playback
    moment: Callable[[int], Moment]
    name: str
    rule: str = ""  # shown while it runs, where there is room
    note: Sequence[str] = ()  # from long to short; it is never dropped
    warns: bool = False  # whether the note is a warning
    wins: bool = False
    framing: Framing = WHOLE

    @property
    def end(self) -> Moment:
        return Moment.at_end(self.playback.steps)

    def has_verdict(self, frame: int) -> bool:
        return self.moment(frame).has_whole_route

    def stage(self, frame: int) -> Moment:
        """Return the frame's moment without its animation: only the step, or else the end.

        Words depend on no more than this, so they need not be laid out again in every frame.
        """
        moment = self.moment(frame)
        return self.end if moment.has_whole_route else Moment(moment.step)

    def passages(self, style: Style, frame: int) -> list[TextPassage]:
        """Return all that a heading or a sidebar can say of the panel in this frame."""
        status = self.playback.status(style.language, self.stage(frame))
        result = [status.length, *status.verdict[:1]] if self.has_verdict(frame) else []
        notes = dict.fromkeys([*status.note[:1], *self.note[:1]])  # without a repeat
        return [Details(self.name, [self.rule, *status.counts[:1], *result, *notes])]

    def picture(self, style: Style) -> Picture:
        return picture_of(style, self.playback, self.moment, self.framing)


def all_finished(panels: Sequence[Panel], frame: int) -> bool:
    return all(panel.has_verdict(frame) for panel in panels)
