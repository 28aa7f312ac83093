"""The last line of a film: the chapter's time and name, a bar of all chapters, and the facts."""

from collections.abc import Sequence
from functools import partial

from mazerender.frames.layout.blocks import Blank, Block, Changing, Sized
from mazerender.frames.layout.read_out import ReadOut
from mazerender.frames.layout.stacks import Fill, Row, middle
from mazerender.frames.layout.words import Label
from mazerender.frames.passages import Details, TextPassage
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape, down_to_even
from mazerender.frames.style import CENTRE, RIGHT, Style
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Timeline

_NAME_SHARE = 0.3  # of the width
_NOTICEABLE_SPEED = 1.5  # a slower clock's speed is not shown
_WIDEST_SPEED_TEXT = "▶▶ 000×\xa0"


def chapter_line(
    style: Style, timeline: Timeline, index: int, facts: Sequence[str], width: int
) -> Block:
    """Return the line of the chapter with this index. Only the last chapter gives the facts.

    A film without chapters shows the facts alone.
    """
    span = timeline.spans[index]
    title = span.title.text if len(timeline.spans) > 1 else ""
    is_last = index + 1 == len(timeline.spans)

    def passages_in(frame: int) -> list[TextPassage]:
        speed = _speed_wordings(style, _shown_speed(span.pace, frame))
        return [Details(title, [*(facts if is_last else ()), *speed[:1]])]

    return ReadOut(_line(style, timeline, index, facts, width), passages_in)


def _line(style: Style, timeline: Timeline, index: int, facts: Sequence[str], width: int) -> Block:
    speed = _speed(style, timeline.spans[index].pace)
    speed_width = style.width(_WIDEST_SPEED_TEXT, style.small_bold)
    wordings = style.shortenings(facts)
    if len(timeline.spans) == 1:
        facts_label = Label(style, wordings, style.small, "muted", CENTRE)
        if speed is None:
            return facts_label
        return Row(Blank(width=speed_width), Fill(facts_label), Sized(speed, speed_width))
    name = Label(style, _chapter_wordings(style, timeline, index), style.small_bold)
    track = middle(_ChapterTrack(style, timeline, index))
    # The speed's room is always kept, so that the bar stays in place from chapter to chapter.
    end: Block = Sized(speed or Blank(), speed_width)
    if index + 1 == len(timeline.spans):
        facts_label = Label(style, wordings, style.small, "muted", RIGHT)
        facts_width = facts_label.measure(Extent(width // 2, 0)).width
        if speed:
            end = Row(Sized(facts_label, facts_width), end)
        else:
            end = Sized(facts_label, max(facts_width, speed_width))
    return Row(Sized(name, int(_NAME_SHARE * width)), Fill(track), end, gap=2 * style.gap)


def _chapter_wordings(style: Style, timeline: Timeline, index: int) -> list[str]:
    """Return two wordings of a chapter's time and title: with its maze's name, and without."""
    title = timeline.spans[index].title
    short = style.drawable(title.name)
    timestamp = timeline.chapters[index].timestamp
    whole = style.drawable(title.text, otherwise=short)
    return [f"{timestamp}\xa0\xa0{whole}", f"{timestamp}\xa0\xa0{short}"]


def _speed(style: Style, pace: Pace) -> Block | None:
    """Return a label of how much faster a race's clock has become, or None if it never does."""
    if not pace.is_race or pace.speed(pace.last_step_at) < _NOTICEABLE_SPEED:
        return None

    def label(speed: int) -> Block:
        return Label(style, _speed_wordings(style, speed), style.small_bold, align=RIGHT)

    return Changing(partial(_shown_speed, pace), label)


def _shown_speed(pace: Pace, frame: int) -> int:
    """Return the speed of a race's clock as it is shown in a frame, or 0 if it is not."""
    if not pace.is_race or frame >= pace.last_step_at:
        return 0
    speed = pace.speed(frame)
    return round(speed) if speed >= _NOTICEABLE_SPEED else 0


def _speed_wordings(style: Style, speed: int) -> list[str]:
    if speed == 0:
        return []
    text = style.language.number(speed)
    return [f"▶▶ {text}×", f"{text}×", "▶▶"]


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
