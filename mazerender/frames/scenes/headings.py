"""A panel, and the heading that gives its name, its rule and its count."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from mazerender.frames.mazes.playback import BRIEF, Playback, Status
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import Font, Style
from mazerender.frames.shapes import Box, Shape, Text
from mazerender.frames.typesetter import tidy
from mazerender.timeline.pace import Moment

Clock = Callable[[int, int], Moment]
"""From a record's number of steps and a frame to the moment that is shown."""


def following(clock: Clock, playback: Playback) -> Callable[[int], Moment]:
    return lru_cache(1)(partial(clock, playback.steps))  # a panel asks several times a frame


class Panel(NamedTuple):
    playback: Playback
    moment: Callable[[int], Moment]
    title: str
    note: str
    warns: bool = False  # the note is a warning
    pinned: bool = False  # the note is never dropped

    def following(
        self, shapes: Callable[[Moment], Sequence[Shape]]
    ) -> Callable[[int], Sequence[Shape]]:
        """Live shapes that are worked out again only when the moment changes."""
        latest = lru_cache(1)(shapes)
        return lambda frame: latest(self.moment(frame))


class Headings:
    """One form for all panels: the first of `wordings` that fits, on as few rows as it can."""

    def __init__(
        self, style: Style, panels: Sequence[Panel], width: int, wordings: Sequence[int]
    ) -> None:
        self._style, self._space = style, style.px(12)
        self._title, self._small = style.font(28, bold=True), style.font(22)
        self.padding = style.px(12)
        self._width = width - 2 * self.padding
        forms = [(rows, wording) for wording in (*wordings, BRIEF) for rows in (1, 2)]
        for self._rows, self._wording in [*forms, (2 + any(p.pinned for p in panels), BRIEF)]:
            if all(map(self._fits, panels)):
                break
        self.height = self._title.line + (self._rows - 1) * self._small.line + style.px(14)
        # Notes come and go together, for a heading with one beside a heading without looks amiss.
        self._noted = [
            all(self._note_row(p, _status(p, done)) is not None for p in panels)
            for done in (False, True)
        ]

    def maze_box(self, tile: Box) -> Box:
        below = tile.cut_top(self.height)[1]
        return below.inset(self.padding, 0)._replace(height=below.height - self.padding)

    def add(self, scene: Scene, panel: Panel, tile: Box) -> None:
        style, small = self._style, self._small
        first = Box(tile.x + self.padding, tile.y + style.px(6), self._width, self._title.line)
        rows = [
            first,
            *(
                first._replace(y=first.bottom + n * small.line, height=small.line)
                for n in range(self._rows - 1)
            ),
        ]
        levels = [self._title, small, small][: self._rows]
        title = style.fit_name(panel.title, self._width, self._title)
        scene.fixed += [style.card(tile), style.text(title, first, self._title, "text")]
        scene.views.append(style.view(panel.playback, self.maze_box(tile), panel.moment))

        def note(done: bool) -> list[Text]:
            row = self._note_row(panel, _status(panel, done))
            if row is None or not (panel.pinned or self._noted[done]):
                return []
            box = (
                rows[row]
                if row
                else first.cut_left(style.width(title, self._title) + self._space)[1]
            )
            ink = "warning" if panel.warns else "muted"
            return [
                style.text(
                    style.fit([panel.note], box.width, small), box, small, ink, level=levels[row]
                )
            ]

        notes = note(False), note(True)

        def heading(moment: Moment) -> list[Text]:
            status = panel.playback.status(moment)
            font = self._font(status)
            text = style.fit([status.wordings[self._wording]], self._width, font)
            return [
                *notes[status.final],
                style.text(text, rows[-1], font, status.ink, 2, levels[-1]),
            ]

        scene.live.append(panel.following(heading))

    def _font(self, status: Status) -> Font:
        return self._small._replace(bold=status.final)

    def _widths(self, panel: Panel, status: Status) -> tuple[int, int, int]:
        """Of the title and the note, each with the space after it, and of the status."""
        width = self._style.width
        title, note = width(tidy(panel.title), self._title), width(tidy(panel.note), self._small)
        return (
            title + self._space,
            note + self._space,
            width(status.wordings[self._wording], self._font(status)),
        )

    def _note_row(self, panel: Panel, status: Status) -> int | None:
        title, note, count = self._widths(panel, status)
        if title + note + (count if self._rows == 1 else -self._space) <= self._width:
            return 0
        return 1 if self._rows == 3 or (self._rows == 2 and note + count <= self._width) else None

    def _fits(self, panel: Panel) -> bool:
        for status in _status(panel, False), _status(panel, True):
            title, _, count = self._widths(panel, status)
            if title * (self._rows == 1) + count > self._width or (
                panel.pinned and self._note_row(panel, status) is None
            ):
                return False
        return True


def _status(panel: Panel, done: bool) -> Status:
    """The widest that it gets, while the record runs or when it is done."""
    return panel.playback.status(Moment(panel.playback.steps, route=done))
