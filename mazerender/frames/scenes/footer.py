"""The foot of a film: the legend and then the closing sentence, above the chapter's name."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from mazerender.frames.mazes.playback import LegendKey
from mazerender.frames.scene import Scene, View
from mazerender.frames.scenes.legend import keys_of, legend_lines, legend_shapes, legend_width
from mazerender.frames.scenes.style import CENTRE, RIGHT, Style
from mazerender.frames.shapes import Box, Rectangle, Shape
from mazerender.frames.typesetter import tidy
from mazerender.timeline.chapters import ChapterTitle
from mazerender.timeline.timeline import Timeline

_PAGE_SECONDS = 3  # of a legend that needs several lines


class Footer:
    """It takes its room first, and is added once the mazes that it explains are in the scene."""

    def __init__(
        self,
        style: Style,
        box: Box,
        timeline: Timeline,
        index: int,
        sentence: Sequence[str],
        facts: Sequence[str],
    ) -> None:
        self._style, self._timeline, self._index, self._facts = style, timeline, index, facts
        self._pace = timeline.spans[index].pace
        self._lines = _sentence_lines(style, sentence, box.width)
        track = style.px(5) if timeline.spans[1:] else 0
        rest, self._track = box.cut_bottom(track, style.px(2))
        # A long sentence takes the place of the last line, unless that would never be seen.
        keeps_last_line = len(self._lines) < 2 or self._pace.last_step_at <= 0
        self._rows = max(2, len(self._lines) + keeps_last_line)
        self.above, self._text = rest.cut_bottom(self._rows * style.name.line, style.px(6))

    def add(self, scene: Scene) -> None:
        style, pace = self._style, self._pace
        upper, lower = self._text.cut_bottom(style.name.line)
        upper = upper.cut_bottom(style.name.line)[1]
        if self._timeline.spans[1:]:
            self._add_track(scene)
        names = self._chapter_names(lower) if self._timeline.spans[1:] else self._maze_facts(lower)
        sentence = style.lines(self._lines, self._text, style.name, "text", CENTRE)
        ending = [*sentence, *names] if len(self._lines) < self._rows else sentence
        legend = _Legend(
            style, upper, scene.views, pace.last_step_at, pace.speed(pace.last_step_at) >= 1.5
        )
        page_frames = max(1, round(_PAGE_SECONDS * self._timeline.fps))

        def shapes(frame: int) -> Sequence[Shape]:
            running = frame < pace.last_step_at
            if sentence and not running:
                return ending
            return [
                *names,
                *legend.shapes(frame, frame // page_frames, pace.speed(frame) if running else 1),
            ]

        scene.live.append(shapes)

    def _chapter_names(self, row: Box) -> list[Shape]:
        style, bold = self._style, self._style.small._replace(bold=True)
        current, *later = self._timeline.chapters[self._index :]
        titles = [span.title for span in self._timeline.spans[self._index :]]

        def forms(stamp: str, title: ChapterTitle) -> list[str]:
            short = style.drawable(title.name)
            return [f"{stamp}\xa0\xa0{name}" for name in (style.drawable(title.text, short), short)]

        upcoming = [*style.shortenings(self._facts), ""]  # where no chapter follows
        if later:
            next_up = style.language(
                "chapter.next", chapter=forms(later[0].timestamp, titles[1])[1]
            )
            upcoming = [next_up, style.language("chapter.next", chapter=later[0].timestamp), ""]
        wordings = forms(current.timestamp, titles[0])
        room = row.width - style.width(tidy(upcoming[0]) if later else "", style.small) - bold.size
        name = style.fit(wordings, max(room, row.width // 2), bold)
        after = style.fit(upcoming, row.width - style.width(name, bold) - bold.size, style.small)
        return [
            style.text(name, row, bold, "text"),
            style.text(after, row, style.small, "muted", RIGHT),
        ]

    def _maze_facts(self, row: Box) -> list[Shape]:
        style = self._style
        facts = style.fit([*style.shortenings(self._facts), ""], row.width, style.small)
        return [style.text(facts, row, style.small, "muted", CENTRE)]

    def _add_track(self, scene: Scene) -> None:
        """A piece for each chapter."""
        box, palette, count = self._track, self._style.palette, len(self._timeline.spans)
        space = min(self._style.px(5), box.width // count // 3)
        edges = [box.x + (box.width + space) * i // count for i in range(count + 1)]
        pieces = [
            box._replace(x=left, width=right - left - space) for left, right in pairwise(edges)
        ]
        for index, piece in enumerate(pieces):
            scene.fixed.append(Rectangle(piece, palette["bar" if index < self._index else "track"]))

        def progress(frame: int) -> list[Shape]:
            # In steps of two pixels, so that most held frames stay exactly alike.
            width = pieces[self._index].width * (frame + 1) // self._pace.frames
            return [
                Rectangle(pieces[self._index]._replace(width=width - width % 2), palette["text"])
            ]

        scene.live.append(progress)


class _Legend:
    """A line that turns its pages, beside the speed of the clock."""

    def __init__(
        self, style: Style, row: Box, views: Sequence[View], last_step_at: int, speeds_up: bool
    ) -> None:
        self._style, self._views, self._last_step_at = style, views, last_step_at
        self._font = style.small._replace(bold=True)
        self._row, self._speed_row = row, row
        if speeds_up:
            self._row = row._replace(width=row.width - style.width("▶▶ 000×\xa0", self._font))
        self._page = cache(self._page_shapes)
        self._pages = cache(self._lines)

    def shapes(self, frame: int, page: int, speed: float) -> list[Shape]:
        finished = [view.moment(frame).route > 0 for view in self._views]
        phase = "end" if all(finished) else "routes" if any(finished) else "steps"
        shapes = self._page(phase, page % max(1, len(self._pages(phase))))
        if speed < 1.5:
            return shapes
        times = self._style.language.number(round(speed))
        text = self._style.fit(
            [f"▶▶ {times}×", f"{times}×", "▶▶"], self._speed_row.width - self._row.width, self._font
        )
        return [*shapes, self._style.text(text, self._speed_row, self._font, "text", RIGHT)]

    def _lines(self, phase: str) -> list[list[LegendKey]]:
        during, after = (
            [self._last_step_at * part // 8 - 1 for part in range(1, 9)],
            [self._last_step_at],
        )
        frames = {"steps": during, "routes": during + after, "end": after}[phase]
        keys = [key for key in keys_of(self._views, frames) if phase != "steps" or not key.at_end]
        return legend_lines(self._style, keys, self._row.width)

    def _page_shapes(self, phase: str, page: int) -> list[Shape]:
        keys = self._pages(phase)[page] if self._pages(phase) else []
        spare = min(
            self._speed_row.width - legend_width(self._style, keys),
            2 * (self._row.width - legend_width(self._style, keys)),
        )
        return list(legend_shapes(self._style, keys, self._row.cut_left(spare // 2)[1]))


def _sentence_lines(style: Style, forms: Sequence[str], room: int) -> list[str]:
    """The longest wording that takes two lines at most."""
    lines: list[str] = []
    for form in forms:
        lines = style.balanced(form, room, style.name)
        if len(lines) <= 2:
            break
    return lines
