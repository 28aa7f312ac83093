"""The frames of a film."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.canvas import Canvas, as_image
from mazerender.frames.painter import Painter
from mazerender.frames.palette import Palette
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.shots import shot_scene
from mazerender.frames.scenes.style import Style, unit_for
from mazerender.frames.typesetter import Typesetter
from mazerender.timeline.timeline import Timeline


class Frame(NamedTuple):
    pixels: Array  # the canvas itself, padding included: valid until the next frame is drawn
    rows: Array  # those that may differ from the frame before, in whole pairs

    @property
    def changed(self) -> bool:
        return len(self.rows) > 0


@dataclass(frozen=True)
class Film:
    timeline: Timeline
    size: tuple[int, int]
    palette: Palette
    typesetter: Typesetter
    title: str = ""
    glow: bool = True
    stride: float = 1  # the picture moves on only at every so many frames

    def scenes(self) -> Iterator[Scene]:
        """Lay out every shot, without drawing any."""
        style = self._style()
        for shot in self.timeline.shots:
            yield shot_scene(style, self.size, self.timeline, shot, self.title, poster=False)

    def check(self) -> None:
        for scene in self.scenes():
            scene.check()

    def frames(self, first: int = 0, end: int | None = None) -> Iterator[Frame]:
        """Draw frames `first` up to `end`. Earlier ones are not drawn."""
        timeline, style = self.timeline, self._style()
        painter = Painter(Canvas(self.size, self.palette, self.typesetter))
        starts, showing = [shot.start for shot in timeline.shots], None
        for number in range(first, timeline.frames if end is None else end):
            shot, poster = (
                timeline.shots[bisect_right(starts, number) - 1],
                number < timeline.poster_frames,
            )
            # Counted back from the shot's end, so that its last picture is never skipped.
            back = math.ceil((shot.end - 1 - number) // self.stride * self.stride - 1e-9)
            local = shot.pace.frames - 1 - back
            if poster:
                shot, local = timeline.poster, timeline.poster.pace.frames - 1
            if showing != (shot.start, poster):
                painter.set_scene(shot_scene(style, self.size, timeline, shot, self.title, poster))
                showing = shot.start, poster
            painter.show(local)
            yield Frame(painter.canvas.pixels, painter.canvas.take_touched())

    def image(self, pixels: Array) -> Image.Image:
        return as_image(pixels[: self.size[1], : self.size[0]], self.palette)

    def _style(self) -> Style:
        return Style(self.palette, self.typesetter, unit_for(self.size), self.glow)
