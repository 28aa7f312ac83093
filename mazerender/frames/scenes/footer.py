"""The foot of a film: what is being said, or else the legend, above the chapter's line."""

from collections.abc import Sequence
from functools import partial

from mazerender.frames.layout.blocks import ENDLESS, Blank, Block, Changing, Sized
from mazerender.frames.layout.stacks import Column, middle
from mazerender.frames.layout.words import short_paragraph
from mazerender.frames.passages import Sentence, TextPassage
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.turning_legend import TurningLegend
from mazerender.frames.shapes import Box, Extent
from mazerender.frames.style import CENTRE, Style
from mazerender.timeline.cues import Cue, Script, text_at
from mazerender.timeline.pace import Pace

_MOST_LINES = 4  # a text that needs more is set in smaller type


class Footer(Block):
    """The foot of one chapter. It speaks of the views that were placed before it."""

    def __init__(
        self, style: Style, pace: Pace, script: Script, has_legend: bool, last_line: Block | None
    ) -> None:
        self._style = style
        self._pace = pace
        self._script = script if style.shows("sentences") else script.without_our_sentences()
        self._has_legend = has_legend
        self._last_line = last_line

    def measure(self, room: Extent) -> Extent:
        return self._block(room.width, Blank(), cues=()).measure(room)

    def place(self, scene: Scene, box: Box) -> None:
        cues = scene.cues = self._script.cues(self._pace, scene.numbers_until)
        legend = TurningLegend(self._style, self._pace, scene.views, box.width)
        # As text, a film's sentence comes before all figures, so that it is next to the video.
        # A caption stays for the whole chapter, and comes after them.
        place = len(scene.passages) if self._script.caption else 0
        scene.passages.insert(place, partial(_sentence_in, cues))
        if self._has_legend:
            scene.passages.append(legend.passages_in)
        self._block(box.width, legend.block(), cues).place(scene, box)

    def _block(self, width: int, legend: Block, cues: Sequence[Cue]) -> Block:
        """Return the footer. The legend fills the pauses, or with a user's words has a line."""
        style = self._style
        room = Extent(width, ENDLESS)
        heights = [self._words(text).measure(room).height for text in set(self._script.texts)]
        has_own_line = self._has_legend and bool(self._script.caption or self._script.subtitles)
        fills_pauses = self._has_legend and not has_own_line
        if fills_pauses:
            heights.append(style.name.line)

        def words_or_legend(text: str) -> Block | None:
            if text:
                return middle(self._words(text))
            return legend if fills_pauses else None

        speech = Changing(partial(text_at, cues), words_or_legend)
        return Column(
            Sized(legend, height=style.name.line) if has_own_line else None,
            Sized(speech, height=max(heights, default=0)),
            self._last_line,
            gap=style.gap // 2,
        )

    def _words(self, text: str) -> Block:
        return short_paragraph(self._style, text, self._style.lead, _MOST_LINES, align=CENTRE)


def _sentence_in(cues: Sequence[Cue], frame: int) -> list[TextPassage]:
    """Return what is said in a frame. A pause is an empty sentence, which keeps its room."""
    return [Sentence(text_at(cues, frame))] if cues else []
