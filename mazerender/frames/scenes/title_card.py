"""The opening card: a title and a caption beside a solved maze."""

from mazerender.frames.layout.blocks import (
    Blank,
    Block,
    Changing,
    FirstThatFits,
    Padded,
    Responsive,
    Sized,
    plate,
)
from mazerender.frames.layout.read_out import read_as
from mazerender.frames.layout.stacks import Column, Fill, Row, middle
from mazerender.frames.layout.words import short_paragraph
from mazerender.frames.passages import Details
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Style
from mazerender.timeline.easing import ease_out
from mazerender.timeline.pace import Moment, Pace
from mazerender.trace.study import Study

_TEXT_SCALES = (1, 0.75, 0.5, 0.3)  # tried in turn, until the words fit
_TITLE_SIZE = 104
_CAPTION_SIZE = 50
_SMALLEST_FONT_SIZE = 36
_LINE_LENGTH = 220
_RISE = 40
_RISE_SHARE = 0.3  # of the title's time
_FIRST_SPREAD = 0.3  # the share of the search that the first frame shows
_WIDE_ASPECT = 1.2  # in a wider room, the words stand beside the maze


def title_card(style: Style, title: str, caption: str, study: Study, pace: Pace) -> Block:
    """Return the title and the caption on two fifths of the room, and the maze on the rest.

    The words rise into place, and the search spreads round its route. Even the first frame has
    all three, since players take it as the thumbnail.
    """
    playback = SearchPlayback(study.best())
    frames = pace.title or pace.frames

    def share_in(frame: int) -> float:
        return min(1, (frame + 1) / frames)

    def rise_in(frame: int) -> float:
        return ease_out(share_in(frame) / _RISE_SHARE)

    def words_at(rise: float) -> Block:
        from_large_to_small = [_words(style, title, caption, scale, rise) for scale in _TEXT_SCALES]
        way_to_go = round((1 - rise) * style.px(_RISE))
        return Padded(middle(FirstThatFits(*from_large_to_small)), top=way_to_go, bottom=-way_to_go)

    maze = Fill(picture_of(style, playback, lambda frame: _moment(playback.steps, share_in(frame))))
    words = read_as(Changing(rise_in, words_at), Details(title, [caption]))

    def build(room: Extent) -> Block:
        if room.width > room.height * _WIDE_ASPECT:
            return Row(Sized(words, width=room.width * 2 // 5), maze, gap=style.px(50))
        return Column(Sized(words, height=room.height * 2 // 5), maze, gap=style.gap)

    return Padded(Responsive(build), across=style.px(24), top=style.px(_RISE))


def _moment(steps: int, share: float) -> Moment:
    """Return the search's moment when so much of the title's time has passed."""
    if share == 1:
        return Moment.at_end(steps)
    spread = _FIRST_SPREAD + (1 - _FIRST_SPREAD) * share
    return Moment(round(spread * steps), route=1)


def _words(style: Style, title: str, caption: str, scale: float, rise: float) -> Block:
    """Return the title above the caption, at `scale` times their full size but still readable.

    Between them a line grows, as `rise` goes from 0 to 1.
    """
    line = plate(style.palette["route"], radius=style.px(4))
    title_font = style.font(max(_SMALLEST_FONT_SIZE, _TITLE_SIZE * scale), bold=True)
    caption_font = style.font(max(_SMALLEST_FONT_SIZE, _CAPTION_SIZE * scale))
    return Column(
        Padded(short_paragraph(style, title, title_font, most_lines=3), bottom=style.gap),
        Row(Sized(line, round(rise * scale * style.px(_LINE_LENGTH)), style.px(8 * scale))),
        Blank(height=round(2 * scale * style.gap)),
        short_paragraph(style, caption, caption_font, most_lines=5, ink="muted"),
    )
