"""The opening card: a title and a caption beside a solved maze."""

from mazerender.frames.layout.blocks import Block, FirstThatFits, Padded, Responsive, Sized
from mazerender.frames.layout.stacks import Column, Fill, Row, middle
from mazerender.frames.layout.words import short_paragraph
from mazerender.frames.pictures import picture_of
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Study

_TEXT_SCALES = (1, 0.75, 0.5, 0.3)  # tried in turn, until the words fit
_TITLE_SIZE = 104
_CAPTION_SIZE = 44
_SMALLEST_FONT_SIZE = 36
_WIDE_ASPECT = 1.2  # in a wider room, the words stand beside the maze


def title_card(style: Style, title: str, caption: str, study: Study) -> Block:
    """Return the title and the caption on two fifths of the room, and the maze on the rest."""
    playback = SearchPlayback(study.best())
    maze = Fill(picture_of(style, playback, lambda frame: Moment.at_end(playback.steps)))
    words_from_large_to_small = [_words(style, title, caption, scale) for scale in _TEXT_SCALES]
    words = middle(FirstThatFits(*words_from_large_to_small))

    def build(room: Extent) -> Block:
        if room.width > room.height * _WIDE_ASPECT:
            return Row(Sized(words, width=room.width * 2 // 5), maze, gap=style.px(50))
        return Column(Sized(words, height=room.height * 2 // 5), maze, gap=style.gap)

    return Padded(Responsive(build), across=style.px(50), top=style.px(40))


def _words(style: Style, title: str, caption: str, scale: float) -> Block:
    """Return the title above the caption, at `scale` times their full size but still readable."""
    title_font = style.font(max(_SMALLEST_FONT_SIZE, _TITLE_SIZE * scale), bold=True)
    caption_font = style.font(max(_SMALLEST_FONT_SIZE, _CAPTION_SIZE * scale))
    return Column(
        Padded(short_paragraph(style, title, title_font, most_lines=3), bottom=style.gap),
        short_paragraph(style, caption, caption_font, most_lines=5, ink="muted"),
    )
