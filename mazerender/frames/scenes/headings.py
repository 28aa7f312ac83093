"""A panel, and the heading that gives its name, its rule, its count and its verdict."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from mazerender.frames.mazes.playback import Playback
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
    name: str
    rule: str = ""  # shown while it runs, where there is room
    note: Sequence[str] = ()  # from long to short; it is never dropped
    warns: bool = False  # whether the note is a warning
    wins: bool = False

    @property
    def end(self) -> Moment:
        return Moment(self.playback.steps, route=1)

    def live(self, shapes: Callable[[Moment], Sequence[Shape]]) -> Callable[[int], Sequence[Shape]]:
        """Shapes that are worked out again only at a new step, and at the end."""
        latest = lru_cache(1)(shapes)

        def at(frame: int) -> Sequence[Shape]:
            moment = self.moment(frame)
            return latest(self.end if moment.route else Moment(moment.step))

        return at


class _Row(NamedTuple):
    left: tuple[str, ...]
    right: tuple[str, ...] = ()


# From the fewest rows to the most. The last is also for a heading beside its maze.
_FORMS = [
    [_Row(("name", "note"), ("count", "verdict"))],
    [_Row(("name",), ("verdict",)), _Row(("note",), ("count",))],
    [_Row(("name",), ("count",)), _Row(("verdict",), ("note",))],
    [_Row(("name",)), _Row(("verdict",), ("count",)), _Row(("note",))],
    [_Row(("name",)), _Row(("verdict",)), _Row(("count",)), _Row(("note",))],
]


class Headings:
    """One form for all panels: the fewest rows, and then the longest words, that fit `width`."""

    def __init__(
        self, style: Style, panels: Sequence[Panel], width: int, counted: bool, beside: bool = False
    ) -> None:
        self._style, self.width, self._space = style, width, style.small.size // 2
        self._items = {"name", "verdict"}
        self._items |= {"count"} if counted else set()
        self._items |= {"note"} if any(panel.note for panel in panels) else set()
        forms = [self._used(form) for form in (_FORMS[-1:] if beside else _FORMS)]
        choices = [
            (form, brief) for form in forms for brief in (set(), {"count"}, {"count", "note"})
        ]
        choices.sort(key=lambda choice: len(choice[0]))
        choices += [(form, {"count", "note", "verdict"}) for form in forms]
        fitting = (
            choice for choice in choices if all(self._fits(panel, *choice) for panel in panels)
        )
        found = next(fitting, None)
        self.fits = found is not None
        self._rows, self._brief = found or choices[-1]
        self.height = sum(map(self._height, self._rows))
        # Rules come and go together, for a heading with one beside a heading without looks amiss.
        self._ruled = all(self._has_room_for_rule(panel) for panel in panels)

    def add(self, scene: Scene, panel: Panel, box: Box) -> None:
        scene.live.append(panel.live(lambda moment: list(self._shapes(panel, moment, box))))

    def _used(self, form: list[_Row]) -> list[_Row]:
        rows = [
            _Row(*(tuple(item for item in side if item in self._items) for side in row))
            for row in form
        ]
        return [row for row in rows if row.left or row.right]

    def _height(self, row: _Row) -> int:
        return self._level(row).line

    def _level(self, row: _Row) -> Font:
        return (
            self._style.name if {"name", "verdict"} & {*row.left, *row.right} else self._style.small
        )

    def _item(
        self, panel: Panel, item: str, moment: Moment, brief: set[str]
    ) -> tuple[str, Font, str]:
        """Its text, font and ink."""
        style, status = self._style, panel.playback.status(moment)
        forms, font, ink = {
            "name": ([panel.name], style.name, "text"),
            "note": (
                panel.note if panel.warns else status.note or panel.note,
                style.small,
                "warning" if panel.warns else "muted",
            ),
            "count": (status.counts, style.small, "text"),
            "verdict": (status.verdict, style.name, status.ink),
        }[item]
        return tidy(forms[-1 if item in brief else 0]) if forms else "", font, ink

    def _width(self, panel: Panel, items: Sequence[str], moment: Moment, brief: set[str]) -> int:
        texts = (self._item(panel, item, moment, brief) for item in items)
        return sum(self._style.width(text, font) + self._space for text, font, _ in texts if text)

    def _fits(self, panel: Panel, rows: list[_Row], brief: set[str]) -> bool:
        widths = (self._width(panel, row.left + row.right, panel.end, brief) for row in rows)
        return max(widths) - self._space <= self.width

    def _has_room_for_rule(self, panel: Panel) -> bool:
        """It stands where the verdict will."""
        row = next(row for row in self._rows if "verdict" in row.left + row.right)
        taken = self._width(panel, row.left + row.right, Moment(panel.playback.steps), self._brief)
        return taken + self._style.width(tidy(panel.rule), self._style.small) <= self.width

    def _shapes(self, panel: Panel, moment: Moment, box: Box) -> Iterator[Text]:
        style = self._style
        for row in self._rows:
            line, box = box.cut_top(self._height(row))
            left, right = (
                [self._item(panel, item, moment, self._brief) for item in side] for side in row
            )
            if self._ruled and not moment.route and "verdict" in row.left + row.right:
                side = left if "count" in row.right or "verdict" in row.left else right
                side.append((tidy(panel.rule), style.small, "muted"))
            for text, font, ink in filter(lambda item: item[0], reversed(right)):
                text = style.fit([text], line.width, font)
                width = style.width(text, font)
                yield style.text(
                    text, line.cut_left(line.width - width)[1], font, ink, level=self._level(row)
                )
                line = line._replace(width=line.width - width - self._space)
            for text, font, ink in filter(lambda item: item[0], left):
                text = (
                    style.fit_name(text, line.width, font)
                    if text == tidy(panel.name)
                    else style.fit([text], line.width, font)
                )
                yield style.text(text, line, font, ink, level=self._level(row))
                line = line.cut_left(style.width(text, font) + self._space)[1]
