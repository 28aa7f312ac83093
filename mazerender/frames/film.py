"""The frames of a film."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas, as_image
from mazerender.frames.painter import Painter
from mazerender.frames.palette import Palette
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.footer import Footer
from mazerender.frames.scenes.header import add_caption, add_logo, add_title
from mazerender.frames.scenes.style import Style, unit_for
from mazerender.frames.shapes import Box
from mazerender.frames.typesetter import Typesetter
from mazerender.spec.language import Language
from mazerender.timeline.pace import Pace
from mazerender.timeline.timeline import Timeline

# Phone apps lay their controls over these shares of a vertical film.
_TOP, _BOTTOM = 0.08, 0.12


class Frame(NamedTuple):
    pixels: Array  # the canvas itself, padding included: valid until the next frame is drawn
    rows: Array  # those that may differ from the frame before, in whole pairs

    @property
    def changed(self) -> bool:
        return len(self.rows) > 0


class Content(NamedTuple):
    """What a chapter shows. `draw` lays it out in the room that its words leave."""

    draw: Callable[[Style, Scene, Box, Pace], None]
    title: str = ""
    caption: str = ""
    takeaway: Sequence[str] = ()  # from long to short
    facts: Sequence[str] = ()
    footer: Literal["always", "among chapters", "never"] = "always"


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
        for scene in self.scenes():
            scene.check()
        if self.timeline.opening:
            self._scene(self._style(), 0, self.opening)

    def frames(self, first: int = 0, end: int | None = None) -> Iterator[Frame]:
        """Draw frames `first` up to `end`. Earlier ones are not drawn."""
        spans, style = self.timeline.spans, self._style()
        painter = Painter(Canvas(self.size, self.palette, self.typesetter))
        starts, showing = [span.start for span in spans], None
        for number in range(first, self.timeline.frames if end is None else end):
            index, is_opening = bisect_right(starts, number) - 1, number < self.timeline.opening
            if showing != (index, is_opening):
                showing = index, is_opening
                painter.set_scene(
                    self._scene(style, index, self.opening if is_opening else self.contents[index])
                )
            # Counted back from the chapter's end, so that its last picture is never skipped.
            back = math.ceil((spans[index].end - 1 - number) // self.stride * self.stride - 1e-9)
            painter.show(spans[index].pace.frames - 1 - back)
            yield Frame(painter.canvas.pixels, painter.canvas.take_touched())

    def image(self, pixels: Array) -> Image.Image:
        return as_image(pixels[: self.size[1], : self.size[0]], self.palette)

    def _scene(self, style: Style, index: int, content: Content) -> Scene:
        width, height = self.size
        box = Box(0, 0, width, height).inset(style.px(16), style.px(10))
        if self.bare:
            box = Box(0, 0, width, height)
        elif height >= 1.5 * width:
            box = box._replace(y=round(_TOP * height), height=round((1 - _TOP - _BOTTOM) * height))
        return chapter_scene(style, box, self.timeline, index, content)

    def _style(self) -> Style:
        unit = self.zoom * unit_for(self.size)
        return Style(self.palette, self.typesetter, self.language, unit, self.glow)


def chapter_scene(
    style: Style, box: Box, timeline: Timeline, index: int, content: Content
) -> Scene:
    scene = Scene()
    has_footer = content.footer == "always" or (content.footer != "never" and timeline.spans[1:])
    room, footer = add_logo(style, scene, box), None
    if has_footer:
        beside = box._replace(width=scene.logo.x - box.x - 2 * style.gap) if scene.logo else box
        footer = Footer(style, beside, timeline, index, content.takeaway, content.facts)
        room = box._replace(height=footer.above.height)
    box = add_caption(style, scene, room, content.caption)
    content.draw(
        style, scene, add_title(style, scene, box, content.title), timeline.spans[index].pace
    )
    if footer:
        footer.add(scene)
    return scene
