"""The legend of a film: one line, which turns its pages if it is long."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from mazerender.frames.layout.blocks import Blank, Block, Changing
from mazerender.frames.layout.stacks import centred, middle
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.passages import TextPassage
from mazerender.frames.scenes.legend import keys_of, legend_as_text, legend_lines
from mazerender.frames.style import Style
from mazerender.frames.view import View
from mazerender.timeline.pace import Pace

_PAGE_SECONDS = 3  # for which each page of a long legend is shown
_SAMPLED_FRAMES = 8  # that are looked at, to see what the legend must explain

_LegendPhase = Literal["numbers", "steps", "routes", "end"]
"""Whether a camera shows numbers; or else whether no view has finished, or some have, or all."""


class TurningLegend:
    def __init__(self, style: Style, pace: Pace, views: Sequence[View], width: int) -> None:
        self._style = style
        self._pace = pace
        self._views = views
        self._width = width
        self._page_frames = max(1, round(_PAGE_SECONDS * pace.fps))
        self._numbers_until = max((view.numbers_until for view in views), default=0)
        self._pages = cache(self._pages_of)
        self._passages = cache(self._passages_of)

    def block(self) -> Block:
        return Changing(self._page_in, lambda page: middle(centred(page)))

    def passages_in(self, frame: int) -> list[TextPassage]:
        """Return all pages of the legend at once, since text has room for them."""
        return self._passages(self._phase(frame))

    def _passages_of(self, phase: _LegendPhase) -> list[TextPassage]:
        keys = self._keys_in(phase)
        return [legend_as_text(self._style, keys)] if keys else []

    def _page_in(self, frame: int) -> Block:
        pages = self._pages(self._phase(frame))
        page_turns = frame // self._page_frames
        return pages[page_turns % len(pages)]

    def _phase(self, frame: int) -> _LegendPhase:
        if frame < self._numbers_until:
            return "numbers"
        finished = [view.moment(frame).has_finished for view in self._views]
        if not any(finished):
            return "steps"
        return "end" if all(finished) else "routes"

    def _pages_of(self, phase: _LegendPhase) -> list[Block]:
        """Return the legend's pages in this phase. There is at least one, which may be blank."""
        return legend_lines(self._style, self._keys_in(phase), self._width) or [Blank()]

    def _keys_in(self, phase: _LegendPhase) -> list[LegendKey]:
        """Return the keys of the marks that can be seen in this phase.

        Until all views have finished, it samples frames from across the steps. Marks of a finished
        view count only once some view has finished.
        """
        last_step_frame = self._pace.last_step_at
        if phase == "numbers":
            return keys_of(self._views, [self._numbers_until - 1])
        if phase == "end":
            return keys_of(self._views, [last_step_frame])
        # Cut the steps into equal parts, and look at the last frame of each.
        parts = range(1, _SAMPLED_FRAMES + 1)
        sample_frames = [last_step_frame * part // _SAMPLED_FRAMES - 1 for part in parts]
        if self._numbers_until:
            sample_frames = [max(frame, self._numbers_until) for frame in sample_frames]
        if phase == "routes":
            return keys_of(self._views, [*sample_frames, last_step_frame])
        return [key for key in keys_of(self._views, sample_frames) if not key.at_end]
