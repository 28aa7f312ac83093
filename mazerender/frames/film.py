"""The frames of a film."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, NamedTuple

from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas, as_image
from mazerender.frames.layout.blocks import Block, ByWidth
from mazerender.frames.layout.stacks import Column, Fill, Row
from mazerender.frames.painter import Painter
from mazerender.frames.palette import Palette
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.chapter_line import chapter_line
from mazerender.frames.scenes.footer import Footer
from mazerender.frames.scenes.header import logo_block, title_block
from mazerender.frames.shapes import Box
from mazerender.frames.style import Style, unit_for
from mazerender.frames.typesetter import Typesetter
from mazerender.spec.language import Language
from mazerender.timeline.cues import Script
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Span, Timeline

_MARGIN_ACROSS, _MARGIN_DOWN = 48, 32
# Phone apps lay their controls over these shares of a vertical film.
_TOP_SHARE, _BOTTOM_SHARE = 0.08, 0.12
_VERTICAL_RATIO = 1.5  # a film counts as vertical from this height, in widths
_ROUNDING_SLACK = 1e-9  # of a frame, so that a rounding error never adds a whole one


class Frame(NamedTuple):
    pixels: Array  # the canvas itself, padding included: valid until the next frame is drawn
    rows: Array  # those that may differ from the frame before, in whole pairs

    @property
    def changed(self) -> bool:
        return len(self.rows) > 0


class Content(NamedTuple):
    """What a chapter shows. Its `layout` gets the room that its words leave."""

    layout: Callable[[Style, Pace], Block]
    title: str = ""
    script: Script = Script()
    facts: Sequence[str] = ()
    # When it has a legend and its chapter's line. A silent one does not even show its script.
    footer: Literal["always", "among chapters", "never", "silent"] = "always"
    subject: str = "maze"  # of the words in its layout


@dataclass(frozen=True)
class Film:
    timeline: Timeline
    contents: Sequence[Content]  # one for each chapter
    opening: Content  # the title, for the timeline's first frames
    size: tuple[int, int]
    palette: Palette
    typesetter: Typesetter
    language: Language
    title: str = ""
    glow: bool = True
    stride: float = 1  # the picture moves on only at every so many frames
    bare: bool = False  # whether it is cropped to its mazes
    zoom: float = 1  # of its type, which keeps its size when the frame is cropped

    def scenes(self) -> Iterator[Scene]:
        """Lay out every chapter, without drawing any."""
        style = self._style()
        return (self._scene(style, index, content) for index, content in enumerate(self.contents))

    @cached_property
    def labelled(self) -> bool:
        return any(view.playback.labelled for scene in self.scenes() for view in scene.views)

    def check(self) -> None:
        """Raise now what drawing any frame would raise."""
        for scene in self.scenes():
            scene.check()
        if self.timeline.opening:
            self._scene(self._style(), 0, self.opening)  # laying it out is the check

    def frames(self, first: int = 0, end: int | None = None) -> Iterator[Frame]:
        """Yield the frames from `first` to just before `end`, which by default is the film's end.

        Earlier frames are not drawn. All share one canvas, so each overwrites the one before.
        """
        if end is None:
            end = self.timeline.frames
        spans = self.timeline.spans
        chapter_starts = [span.start for span in spans]
        style = self._style()
        canvas = Canvas(self.size, self.palette, self.typesetter)
        painter = Painter(canvas)
        scene_on_canvas = None
        for number in range(first, end):
            chapter = bisect_right(chapter_starts, number) - 1
            is_opening = number < self.timeline.opening  # the title comes first
            if scene_on_canvas != (chapter, is_opening):
                scene_on_canvas = (chapter, is_opening)
                content = self.opening if is_opening else self.contents[chapter]
                painter.set_scene(self._scene(style, chapter, content))
            painter.show(self._shown_frame(spans[chapter], number))
            yield Frame(canvas.pixels, canvas.take_touched())

    def image(self, pixels: Array) -> Image.Image:
        width, height = self.size
        return as_image(pixels[:height, :width], self.palette)

    def _shown_frame(self, span: Span, number: int) -> int:
        """Return which frame of its chapter, `span`, the film's frame `number` shows.

        The picture moves on only once in a stride of so many frames. Strides are counted back from
        the chapter's end, so that its last picture is shown. With a stride of 3, a chapter of seven
        frames shows 0, 3, 3, 3, 6, 6, 6.
        """
        frames_left = span.end - 1 - number
        frames_left_in_whole_strides = frames_left // self.stride * self.stride
        last_frame = span.pace.frames - 1
        return last_frame - math.ceil(frames_left_in_whole_strides - _ROUNDING_SLACK)

    def _scene(self, style: Style, index: int, content: Content) -> Scene:
        return chapter_scene(style, self._safe_area(style), self.timeline, index, content)

    def _safe_area(self, style: Style) -> Box:
        """Return the part of the frame that a scene may use, which is all but a margin.

        A bare film, which shows only its mazes, has no margin. A vertical one also leaves the top
        and the bottom free for the controls of phone apps.
        """
        width, height = self.size
        whole = Box(0, 0, width, height)
        if self.bare:
            return whole
        box = whole.inset(style.px(_MARGIN_ACROSS), style.px(_MARGIN_DOWN))
        if height >= _VERTICAL_RATIO * width:
            free_share = 1 - _TOP_SHARE - _BOTTOM_SHARE
            return box._replace(y=round(_TOP_SHARE * height), height=round(free_share * height))
        return box

    def _style(self) -> Style:
        unit = self.zoom * unit_for(self.size)
        return Style(self.palette, self.typesetter, self.language, unit, self.glow)


def chapter_scene(
    style: Style, box: Box, timeline: Timeline, index: int, content: Content
) -> Scene:
    """Lay out a chapter in the box: its title, its content, and the footer."""
    style = style.about(content.subject)
    pace = timeline.spans[index].pace
    has_chapters = len(timeline.spans) > 1
    is_whole = content.footer == "always" or (content.footer == "among chapters" and has_chapters)
    last_line = None
    if is_whole:
        last_line = ByWidth(partial(chapter_line, style, timeline, index, content.facts))
    footer = Footer(style, pace, content.script, is_whole, last_line)
    page = Column(
        title_block(style, content.title),
        Fill(content.layout(style, pace)),
        Row(
            Fill(None if content.footer == "silent" else footer),
            logo_block(style, box.width),
            gap=2 * style.gap,
        ),
        gap=style.gap,
    )
    return page.scene(box)
