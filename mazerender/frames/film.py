"""The frames of a film."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import zip_longest
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas, as_image, padded
from mazerender.frames.layout.blocks import Block, ByWidth
from mazerender.frames.layout.stacks import Column, Fill, Row
from mazerender.frames.painter import Painter
from mazerender.frames.palette import Palette
from mazerender.frames.passages import TextPassage
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.chapter_line import chapter_line
from mazerender.frames.scenes.footer import Footer
from mazerender.frames.scenes.header import logo_block, title_block
from mazerender.frames.shapes import Box
from mazerender.frames.style import Style, unit_for
from mazerender.frames.typesetter import Typesetter
from mazerender.frames.view import Shelf, new_shelf
from mazerender.frames.wipe import wipe_frames, wiped
from mazerender.spec.language import Language
from mazerender.timeline.cues import Cue, Script, slide_cues
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Span, Timeline

_MARGIN_ACROSS, _MARGIN_DOWN = 48, 32
# Phone apps lay their controls over these shares of a vertical film.
_TOP_SHARE, _BOTTOM_SHARE = 0.08, 0.12
_VERTICAL_RATIO = 1.5  # a film counts as vertical from this height, in widths
_PREVIEW_SECONDS = 0.3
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
    slide_texts: Callable[[], Sequence[str]] | None = None  # if its slides have their own words
    plays: bool = False  # whether it plays records, and so begins with empty mazes


class _Take(NamedTuple):
    """The frames of a film that show one scene."""

    frames: range
    chapter: int
    content: Content
    is_preview: bool = False  # whether it shows how its chapter ends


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
    hidden: Collection[str] = ()
    stride: float = 1  # the picture moves on only at every so many frames
    loops: bool = False  # whether its format plays by itself, over and over
    bare: bool = False  # whether it is cropped to its mazes
    zoom: float = 1  # of its type, which keeps its size when the frame is cropped

    def scenes(self) -> Iterator[Scene]:
        """Lay out every chapter, without drawing any."""
        style = self._style()
        return (self._scene(style, index, content) for index, content in enumerate(self.contents))

    def cues(self) -> Iterator[Cue]:
        """Yield all that the film has to say, drawn or hidden, in the frames of the whole film."""
        spans = self.timeline.spans
        for span, content, scene in zip(spans, self.contents, self.scenes(), strict=True):
            script = content.script
            if self.has_subtitles or script.caption:
                cues = script.without_our_sentences().cues(span.pace, scene.numbers_until)
            elif content.slide_texts:
                cues = slide_cues(content.slide_texts(), span.pace)
            else:
                cues = script.cues(span.pace, scene.numbers_until)
            for frames, text in cues:
                yield Cue(range(span.start + frames.start, span.start + frames.stop), text)

    def passages(self) -> Iterator[tuple[range, list[Iterator[Sequence[TextPassage]]]]]:
        """Yield the frames of each scene, and for each part of its words their text by frame."""
        style = self._style()
        for take in self._takes():
            scene = self._scene(style, take.chapter, take.content)
            shown_frames = [self._shown_frame(take, number) for number in take.frames]
            yield take.frames, [map(passages_in, shown_frames) for passages_in in scene.passages]

    def words_never_shown(self) -> list[str]:
        """Return the user's captions and notes that no frame shows."""
        lost = []
        for index, content in enumerate(self.contents):
            texts = [text for text in (content.script.caption, *content.script.notes) if text]
            if texts:
                shown = {cue.text for cue in self._scene(self._style(), index, content).cues}
                lost += [text for text in texts if text not in shown]
        return list(dict.fromkeys(lost))

    @cached_property
    def has_subtitles(self) -> bool:
        return any(content.script.subtitles for content in self.contents)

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

        Earlier frames are not drawn. Each may overwrite the one before.
        """
        if end is None:
            end = self.timeline.frames
        style, takes = self._style(), self._takes()
        shelf = new_shelf()
        every_row = np.arange(padded(self.size)[1])
        upcoming = None  # the next take's painter, which a wipe has already set up
        for take, following in zip_longest(takes, takes[1:]):
            numbers = range(max(first, take.frames.start), min(end, take.frames.stop))
            if not numbers:
                continue
            painter = upcoming or self._painter(style, take, shelf)
            upcoming = None
            wipe = wipe_frames(self._span(take).pace, len(take.frames)) if following else 0
            for number in numbers:
                painter.show(self._shown_frame(take, number))
                canvas = painter.canvas
                frames_into_wipe = number - (take.frames.stop - wipe)
                if frames_into_wipe < 0:
                    yield Frame(canvas.pixels, canvas.take_touched())
                    continue
                if upcoming is None:
                    upcoming = self._painter(style, following, shelf)
                    upcoming.show(self._shown_frame(following, following.frames.start))
                share = (frames_into_wipe + 1) / (wipe + 1)
                pixels = wiped(canvas.pixels, upcoming.canvas.pixels, share, self.palette)
                yield Frame(pixels, every_row)

    def image(self, pixels: Array) -> Image.Image:
        width, height = self.size
        return as_image(pixels[:height, :width], self.palette)

    def _takes(self) -> list[_Take]:
        """Return the title or a preview, if the film opens on one, and then each chapter."""
        takes = []
        if self.timeline.opening:
            takes.append(_Take(range(self.timeline.opening), 0, self.opening))
        elif self._preview_frames:
            takes.append(_Take(range(self._preview_frames), 0, self.contents[0], is_preview=True))
        for index, span in enumerate(self.timeline.spans):
            first = takes[-1].frames.stop if takes else 0
            takes.append(_Take(range(first, span.end), index, self.contents[index]))
        return takes

    def _span(self, take: _Take) -> Span:
        return self.timeline.spans[take.chapter]

    def _painter(self, style: Style, take: _Take, shelf: Shelf) -> Painter:
        painter = Painter(Canvas(self.size, self.palette, self.typesetter), shelf)
        painter.set_scene(self._scene(style, take.chapter, take.content))
        return painter

    def _shown_frame(self, take: _Take, number: int) -> int:
        """Return which frame of the take's chapter the film's frame `number` shows.

        The picture moves on only once in a stride of so many frames. Strides are counted back from
        the chapter's end, so that its last picture is shown. With a stride of 3, a chapter of seven
        frames shows 0, 3, 3, 3, 6, 6, 6.
        """
        span = self._span(take)
        frames_left = 0 if take.is_preview else span.end - 1 - number
        frames_left_in_whole_strides = frames_left // self.stride * self.stride
        last_frame = span.pace.frames - 1
        return last_frame - math.ceil(frames_left_in_whole_strides - _ROUNDING_SLACK)

    @property
    def _preview_frames(self) -> int:
        """A looping film stands for itself with its first frame, so it opens on how it will end.

        That takes half of the wait before the first step, and only lengthens the hold at the end.
        """
        pace = self.timeline.spans[0].pace
        if not self.loops or not self.contents[0].plays:
            return 0
        return min(pace.wait // 2, math.ceil(_PREVIEW_SECONDS * pace.fps))

    def _scene(self, style: Style, index: int, content: Content) -> Scene:
        box = Box(0, 0, *self.size) if self.bare else safe_area(style, self.size)
        return chapter_scene(style, box, self.timeline, index, content)

    def _style(self) -> Style:
        unit = self.zoom * unit_for(self.size)
        return Style(self.palette, self.typesetter, self.language, unit, self.glow, self.hidden)


def safe_area(style: Style, size: tuple[int, int]) -> Box:
    """Return the part of a frame that a scene may use, which is all but a margin.

    A vertical film also leaves the top and the bottom free for the controls of phone apps.
    """
    width, height = size
    box = Box(0, 0, width, height).inset(style.px(_MARGIN_ACROSS), style.px(_MARGIN_DOWN))
    if height >= _VERTICAL_RATIO * width:
        free_share = 1 - _TOP_SHARE - _BOTTOM_SHARE
        return box._replace(y=round(_TOP_SHARE * height), height=round(free_share * height))
    return box


def chapter_scene(
    style: Style, box: Box, timeline: Timeline, index: int, content: Content
) -> Scene:
    """Lay out a chapter in the box: its title, its content, and the footer."""
    style = style.about(content.subject)
    pace = timeline.spans[index].pace
    has_chapters = len(timeline.spans) > 1
    is_whole = content.footer == "always" or (content.footer == "among chapters" and has_chapters)
    last_line = None
    if is_whole and style.shows("chapters"):
        last_line = ByWidth(partial(chapter_line, style, timeline, index, content.facts))
    footer = Footer(style, pace, content.script, is_whole and style.shows("legend"), last_line)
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
