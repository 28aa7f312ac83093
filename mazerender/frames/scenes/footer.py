"""The foot of a film: the legend and then the closing sentence, above the chapter's name."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from mazerender.frames.layout.blocks import Blank, Block, Changing, Sized, either
from mazerender.frames.layout.stacks import Column, Fill, Row, Squeezed
from mazerender.frames.layout.words import Label, lines
from mazerender.frames.legend_keys import LegendKey
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.legend import keys_of, legend_lines
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape, down_to_even
from mazerender.frames.style import CENTRE, RIGHT, Style
from mazerender.frames.view import View
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Timeline

_PAGE_SECONDS = 3  # for which each page of a long legend is shown
_NOTICEABLE_SPEED = 1.5  # a slower clock's speed is not shown
_SAMPLED_FRAMES = 8  # that are looked at, to see what the legend must explain
_WIDEST_SPEED_TEXT = "▶▶ 000×\xa0"

_FooterPhase = Literal["steps", "routes", "end"]
"""Whether no view has finished, or some have, or all."""


class Footer(Block):
    """The foot of one chapter. Its legend explains the views that were placed before it.

    `index` is the chapter's number, and `sentence` has its closing sentence, from long to short.
    """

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
        return Column(self._legend_or_sentence(width, views), Blank(height=style.px(2)), track)

    def _legend_or_sentence(self, width: int, views: Sequence[View]) -> Block:
        """Return the legend, which gives way to the closing sentence after the last step.

        Without a sentence, the legend stays. The last line names the chapter, or gives the facts.
        """
        line_height = self._style.name.line
        sentence_lines = _wrapped_to_two_lines(self._style, self._sentence, width)
        last_line = Sized(self._last_line(width), height=line_height)
        legend = _TurningLegend(self._style, self._pace, self._timeline.fps, views, width)
        while_playing = Column(Fill(), legend.block(), last_line)
        ending, ending_rows = self._ending(sentence_lines, last_line)
        last_step_frame = self._pace.last_step_at

        def shows_sentence(frame: int) -> bool:
            return len(sentence_lines) > 0 and frame >= last_step_frame

        rows = max(2, ending_rows)  # the legend and the last line take two
        return Sized(either(shows_sentence, ending, while_playing), height=rows * line_height)

    def _ending(self, sentence_lines: Sequence[str], last_line: Block) -> tuple[Block, int]:
        """Return what is shown after the last step, and its number of rows.

        A long sentence hides the last line, provided that the line was seen during the steps.
        """
        sentence = Fill(lines(self._style, sentence_lines, self._style.name, align=CENTRE))
        has_steps = self._pace.last_step_at > 0
        if len(sentence_lines) > 1 and has_steps:
            return Column(sentence), len(sentence_lines)
        return Column(sentence, last_line), len(sentence_lines) + 1

    def _last_line(self, width: int) -> Block:
        """Return the chapter's name beside the next one's, or beside the facts in the last.

        A film without chapters shows the facts alone.
        """
        style = self._style
        facts = style.shortenings(self._facts)
        if not self._has_chapters:
            return Label(style, facts, style.small, "muted", CENTRE)
        is_last_chapter = self._index + 1 == len(self._timeline.spans)
        if is_last_chapter:
            return self._name_beside(facts, reserved_width=0, width=width)
        next_chapter = self._next_chapter_wordings()
        reserved_width = style.width(next_chapter[0], style.small)
        return self._name_beside(next_chapter, reserved_width, width)

    def _name_beside(self, wordings: Sequence[str], reserved_width: int, width: int) -> Block:
        """Return the chapter's name at the left, and one of the wordings at the right.

        The name leaves `reserved_width` pixels for the wording, but may always take half the width.
        """
        style = self._style
        gap = style.small.size
        name = Squeezed(Label(style, self._chapter_wordings(self._index), style.small_bold))
        room_for_name = max(width - reserved_width - gap, width // 2)
        name_width = name.measure(Extent(room_for_name, 0)).width
        right_side = Label(style, wordings, style.small, "muted", RIGHT)
        return Row(Sized(name, name_width), Fill(right_side), gap=gap)

    def _chapter_wordings(self, index: int) -> list[str]:
        """Return two wordings of a chapter's time and title: with its maze's name, and without."""
        title = self._timeline.spans[index].title
        short = self._style.drawable(title.name)
        timestamp = self._timeline.chapters[index].timestamp
        whole = self._style.drawable(title.text, otherwise=short)
        return [f"{timestamp}\xa0\xa0{whole}", f"{timestamp}\xa0\xa0{short}"]

    def _next_chapter_wordings(self) -> list[str]:
        """Return wordings that announce the next chapter: by name, by time alone, or not at all."""
        language = self._style.language
        index = self._index + 1
        short_name = self._chapter_wordings(index)[-1]
        timestamp = self._timeline.chapters[index].timestamp
        return [
            language("chapter.next", chapter=short_name),
            language("chapter.next", chapter=timestamp),
            "",
        ]


class _ChapterTrack(Block):
    """A progress bar with a piece for each chapter. The current piece fills as it plays."""

    def __init__(self, style: Style, timeline: Timeline, index: int) -> None:
        self._style = style
        self._timeline = timeline
        self._index = index

    def measure(self, room: Extent) -> Extent:
        return Extent(room.width, self._style.px(5))

    def place(self, scene: Scene, box: Box) -> None:
        """Draw the earlier pieces full and the others empty, and fill the current one by frame."""
        palette, spans = self._style.palette, self._timeline.spans
        third_of_a_piece = box.width // len(spans) // 3
        pieces = box.split(len(spans), gap=min(self._style.px(5), third_of_a_piece))
        for index, piece in enumerate(pieces):
            ink = "bar" if index < self._index else "track"
            scene.fixed.append(Rectangle(piece, palette[ink]))
        current = pieces[self._index]
        frames = spans[self._index].pace.frames

        def progress(frame: int) -> list[Shape]:
            width = current.width * (frame + 1) // frames
            # It grows by two pixels at a time, so that most held frames stay exactly alike.
            even_width = down_to_even(width)
            return [Rectangle(current._replace(width=even_width), palette["text"])]

        scene.live.append(progress)


class _LegendState(NamedTuple):
    phase: _FooterPhase
    page: int
    speed: int  # 0 while it is not worth a mention


class _TurningLegend:
    """A legend of one line, beside the clock's speed. A long one is shown a page at a time."""

    def __init__(
        self, style: Style, pace: Pace, fps: Fraction, views: Sequence[View], width: int
    ) -> None:
        self._style = style
        self._pace = pace
        self._views = views
        self._width = width
        self._page_frames = max(1, round(_PAGE_SECONDS * fps))
        speeds_up = pace.speed(pace.last_step_at) >= _NOTICEABLE_SPEED
        self._speed_width = style.width(_WIDEST_SPEED_TEXT, style.small_bold) if speeds_up else 0
        self._pages = cache(self._pages_of)

    def block(self) -> Block:
        return Sized(Changing(self._state_in, self._line), height=self._style.name.line)

    def _state_in(self, frame: int) -> _LegendState:
        """Return which page of the legend this frame shows, and which speed."""
        phase = self._phase(frame)
        page_turns = frame // self._page_frames
        page = page_turns % len(self._pages(phase))
        return _LegendState(phase, page, self._shown_speed(frame))

    def _phase(self, frame: int) -> _FooterPhase:
        """Return "steps" while no view has finished, "routes" once some have, and then "end"."""
        finished = [view.moment(frame).has_finished for view in self._views]
        if not any(finished):
            return "steps"
        return "end" if all(finished) else "routes"

    def _shown_speed(self, frame: int) -> int:
        """Return the clock's speed as a whole number, or 0 if it is not shown."""
        if frame >= self._pace.last_step_at:
            return 0
        speed = self._pace.speed(frame)
        return round(speed) if speed >= _NOTICEABLE_SPEED else 0

    def _line(self, state: _LegendState) -> Block:
        """Return a page of the legend and the speed. The page is centred if there is room."""
        legend = self._pages(state.phase)[state.page]
        spare_width = self._width - legend.measure(Extent(self._width, 0)).width
        indent = Blank(width=min(spare_width // 2, spare_width - self._speed_width))
        speed = Sized(self._speed_label(state.speed), self._speed_width)
        return Row(indent, Fill(legend), speed)

    def _speed_label(self, speed: int) -> Block:
        speed_text = self._style.language.number(speed)
        wordings = [f"▶▶ {speed_text}×", f"{speed_text}×", "▶▶"] if speed else []
        return Label(self._style, wordings, self._style.small_bold, align=RIGHT)

    def _pages_of(self, phase: _FooterPhase) -> list[Block]:
        """Return the legend's pages in this phase. There is at least one, which may be blank."""
        keys = self._keys_in(phase)
        pages = legend_lines(self._style, keys, self._width - self._speed_width)
        return pages or [Blank()]

    def _keys_in(self, phase: _FooterPhase) -> list[LegendKey]:
        """Return the keys of the marks that can be seen in this phase.

        Until all views have finished, it samples frames from across the steps. Marks of a finished
        view count only once some view has finished.
        """
        last_step_frame = self._pace.last_step_at
        if phase == "end":
            return keys_of(self._views, [last_step_frame])
        # Cut the steps into equal parts, and look at the last frame of each.
        parts = range(1, _SAMPLED_FRAMES + 1)
        sample_frames = [last_step_frame * part // _SAMPLED_FRAMES - 1 for part in parts]
        if phase == "routes":
            return keys_of(self._views, [*sample_frames, last_step_frame])
        return [key for key in keys_of(self._views, sample_frames) if not key.at_end]


def _wrapped_to_two_lines(style: Style, wordings: Sequence[str], width: int) -> list[str]:
    """Wrap the longest wording that takes two lines at most, or else the last."""
    wrapped: list[str] = []
    for wording in wordings:
        wrapped = style.balanced(wording, width, style.name)
        if len(wrapped) <= 2:
            break
    return wrapped
