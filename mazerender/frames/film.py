"""The frames of a film."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas, as_image
from mazerender.frames.painter import Painter
from mazerender.frames.palette import Palette
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.chapter_bar import add_chapter_bar
from mazerender.frames.scenes.style import Style, unit_for
from mazerender.frames.shapes import Box
from mazerender.frames.typesetter import Typesetter
from mazerender.spec.language import Language
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Span, Timeline


class Frame(NamedTuple):
    pixels: Array  # the canvas itself, padding included: valid until the next frame is drawn
    rows: Array  # those that may differ from the frame before, in whole pairs

    @property
    def changed(self) -> bool:
        return len(self.rows) > 0


@dataclass(frozen=True)
class Film:
    timeline: Timeline
    layouts: Sequence[Callable[[Style, Scene, Box, Pace, str], None]]  # one for each chapter
    size: tuple[int, int]
    palette: Palette
    typesetter: Typesetter
    language: Language
    title: str = ""
    glow: bool = True
    stride: float = 1  # the picture moves on only at every so many frames

    def scenes(self) -> Iterator[Scene]:
        """Lay out every shot, without drawing any."""
        style = self._style()
        for span in self.timeline.spans:
            yield self._scene(style, span, poster=False)

    @cached_property
    def labelled(self) -> bool:
        return any(view.playback.labelled for scene in self.scenes() for view in scene.views)

    def check(self) -> None:
        for scene in self.scenes():
            scene.check()

    def frames(self, first: int = 0, end: int | None = None) -> Iterator[Frame]:
        """Draw frames `first` up to `end`. Earlier ones are not drawn."""
        timeline, style = self.timeline, self._style()
        painter = Painter(Canvas(self.size, self.palette, self.typesetter))
        starts, showing = [span.start for span in timeline.spans], None
        for number in range(first, timeline.frames if end is None else end):
            span, poster = (
                timeline.spans[bisect_right(starts, number) - 1],
                number < timeline.poster_frames,
            )
            # Counted back from the shot's end, so that its last picture is never skipped.
            back = math.ceil((span.end - 1 - number) // self.stride * self.stride - 1e-9)
            local = span.pace.frames - 1 - back
            if poster:
                span, local = timeline.poster, timeline.poster.pace.frames - 1
            if showing != (span.start, poster):
                painter.set_scene(self._scene(style, span, poster))
                showing = span.start, poster
            painter.show(local)
            yield Frame(painter.canvas.pixels, painter.canvas.take_touched())

    def image(self, pixels: Array) -> Image.Image:
        return as_image(pixels[: self.size[1], : self.size[0]], self.palette)

    def _scene(self, style: Style, span: Span, poster: bool) -> Scene:
        """As a `poster`, it stands at the start of the film, in its first chapter."""
        scene, box = Scene(), Box(0, 0, *self.size).inset(style.px(20), style.px(12))
        spans = self.timeline.spans
        if len(spans) > 1:
            box = add_chapter_bar(style, scene, box, self.timeline, spans[0] if poster else span)
            scene.live = [] if poster else scene.live
        else:
            box = box._replace(height=box.height - style.px(8))
        self.layouts[spans.index(span)](style, scene, box, span.pace, self.title)
        return scene

    def _style(self) -> Style:
        return Style(self.palette, self.typesetter, self.language, unit_for(self.size), self.glow)
