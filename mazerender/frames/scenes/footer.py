"""The foot of a film: the legend and then the closing sentence, above the chapter's name."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from mazerender.frames.layout.blocks import Blank, Block, Changing, Sized
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.words import Label, lines
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.legend import keys_of, legend_lines
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape
from mazerender.frames.style import CENTRE, RIGHT, Style
from mazerender.frames.view import View
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Timeline

_PAGE_SECONDS = 3  # of a legend that needs several lines
_NOTICEABLE = 1.5  # the speed of the clock from which it is shown
_LOOKS = 8  # at the steps, to see what the legend must explain

_Stage = Literal["steps", "routes", "end"]


class Footer(Block):
    """It explains the views that are in the scene before it."""

    def __init__(
        self,
        style: Style,
        timeline: Timeline,
        index: int,
        sentence: Sequence[str],
        facts: Sequence[str],
    ) -> None:
        self._style = style
        self._timeline = timeline
        self._index = index
        self._sentence = sentence
        self._facts = facts
        self._pace = timeline.spans[index].pace
        self._has_chapters = len(timeline.spans) > 1

    def measure(self, room: Extent) -> Extent:
        return self._block(room.width, views=()).measure(room)

    def place(self, scene: Scene, box: Box) -> None:
        self._block(box.width, scene.views).place(scene, box)

    def _block(self, width: int, views: Sequence[View]) -> Block:
        style = self._style
        track = _ChapterTrack(style, self._timeline, self._index) if self._has_chapters else None
        return Column(self._words(width, views), Blank(height=style.px(2)), track)

    def _words(self, width: int, views: Sequence[View]) -> Block:
        style, last_step_at = self._style, self._pace.last_step_at
        sentence = _two_lines(style, self._sentence, width)
        # A long sentence takes the place of the last line, unless that would never be seen.
        keeps_last_line = len(sentence) < 2 or last_step_at <= 0
        rows = max(2, len(sentence) + 1 if keeps_last_line else len(sentence))
        last_line = Sized(self._last_line(width), height=style.name.line)
        legend = _TurningLegend(style, self._pace, self._timeline.fps, views, width).block()
        playing = Column(Fill(), legend, last_line)
        closing = lines(style, sentence, style.name, align=CENTRE)
        ending = Column(Fill(closing), last_line if keeps_last_line else None)
        words = Changing(
            lambda frame: bool(sentence) and frame >= last_step_at,
            lambda has_ended: ending if has_ended else playing,
        )
        return Sized(words, height=rows * style.name.line)

    def _last_line(self, width: int) -> Block:
        """Return the chapter's name and the next one's. The facts stand where there is none."""
        style = self._style
        facts = style.shortenings(self._facts)
        if not self._has_chapters:
            return Label(style, facts, style.small, "muted", CENTRE)
        after, for_name = facts, width
        if self._index + 1 < len(self._timeline.spans):
            after = self._next_chapter()
            for_name -= style.width(after[0], style.small)
        gap = style.small.size
        name = Squeezed(Label(style, self._chapter(self._index), style.small_bold))
        name_width = name.measure(Extent(max(for_name - gap, width // 2), 0)).width
        rest = Label(style, after, style.small, "muted", RIGHT)
        return Row(Sized(name, name_width), Fill(rest), gap=gap)

    def _chapter(self, index: int) -> list[str]:
        """Return a chapter's time and title, with its maze and without."""
        title = self._timeline.spans[index].title
        short = self._style.drawable(title.name)
        timestamp = self._timeline.chapters[index].timestamp
        whole = self._style.drawable(title.text, short)
        return [f"{timestamp}\xa0\xa0{whole}", f"{timestamp}\xa0\xa0{short}"]

    def _next_chapter(self) -> list[str]:
        index = self._index + 1
        names = self._chapter(index)[-1], self._timeline.chapters[index].timestamp
        return [*(self._style.language("chapter.next", chapter=name) for name in names), ""]


class _ChapterTrack(Block):
    """A piece for each chapter, of which the current one fills."""

    def __init__(self, style: Style, timeline: Timeline, index: int) -> None:
        self._style = style
        self._timeline = timeline
        self._index = index

    def measure(self, room: Extent) -> Extent:
        return Extent(room.width, self._style.px(5))

    def place(self, scene: Scene, box: Box) -> None:
        palette, spans = self._style.palette, self._timeline.spans
        pieces = box.split(len(spans), gap=min(self._style.px(5), box.width // len(spans) // 3))
        for index, piece in enumerate(pieces):
            scene.fixed.append(Rectangle(piece, palette["bar" if index < self._index else "track"]))
        current = pieces[self._index]
        frames = spans[self._index].pace.frames

        def progress(frame: int) -> list[Shape]:
            width = current.width * (frame + 1) // frames
            # It grows by two pixels at a time, so that most held frames stay exactly alike.
            return [Rectangle(current._replace(width=width - width % 2), palette["text"])]

        scene.live.append(progress)


class _Showing(NamedTuple):
    phase: _Stage
    page: int
    speed: int  # 0 while it is not worth a mention


class _TurningLegend:
    """A line that turns its pages, beside the speed of the clock."""

    def __init__(
        self, style: Style, pace: Pace, fps: Fraction, views: Sequence[View], width: int
    ) -> None:
        self._style = style
        self._pace = pace
        self._views = views
        self._width = width
        self._page_frames = max(1, round(_PAGE_SECONDS * fps))
        speeds_up = pace.speed(pace.last_step_at) >= _NOTICEABLE
        self._for_speed = style.width("▶▶ 000×\xa0", style.small_bold) if speeds_up else 0
        self._pages = cache(self._pages_of)

    def block(self) -> Block:
        return Sized(Changing(self._showing, self._line), height=self._style.name.line)

    def _showing(self, frame: int) -> _Showing:
        finished = [view.moment(frame).has_finished for view in self._views]
        phase: _Stage = "steps"
        if any(finished):
            phase = "end" if all(finished) else "routes"
        page = frame // self._page_frames % len(self._pages(phase))
        speed = self._pace.speed(frame) if frame < self._pace.last_step_at else 1
        return _Showing(phase, page, round(speed) if speed >= _NOTICEABLE else 0)

    def _line(self, showing: _Showing) -> Block:
        """The legend is centred on the whole line, as far as the speed leaves room."""
        legend = self._pages(showing.phase)[showing.page]
        spare = self._width - legend.measure(Extent(self._width, 0)).width
        before = Blank(width=min(spare // 2, spare - self._for_speed))
        return Row(before, Fill(legend), Sized(self._speed(showing.speed), self._for_speed))

    def _speed(self, speed: int) -> Block:
        times = self._style.language.number(speed)
        wordings = [f"▶▶ {times}×", f"{times}×", "▶▶"] if speed else []
        return Label(self._style, wordings, self._style.small_bold, align=RIGHT)

    def _pages_of(self, phase: _Stage) -> list[Block]:
        last = self._pace.last_step_at
        frames = [] if phase == "end" else [last * i // _LOOKS - 1 for i in range(1, _LOOKS + 1)]
        if phase == "steps":
            keys = [key for key in keys_of(self._views, frames) if not key.at_end]
        else:
            keys = keys_of(self._views, [*frames, last])
        return legend_lines(self._style, keys, self._width - self._for_speed) or [Blank()]


def _two_lines(style: Style, wordings: Sequence[str], room: int) -> list[str]:
    """Wrap the longest wording that takes two lines at most, or else the last."""
    wrapped: list[str] = []
    for wording in wordings:
        wrapped = style.balanced(wording, room, style.name)
        if len(wrapped) <= 2:
            break
    return wrapped
