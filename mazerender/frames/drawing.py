"""The one frame of a still."""

from typing import NamedTuple

from PIL import Image

from mazerender import limits
from mazerender.frames.canvas import Canvas, as_image
from mazerender.frames.painter import Painter
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.style import Style


class Drawing(NamedTuple):
    scene: Scene
    size: tuple[int, int]
    style: Style
    scale: float
    frame: int = 0
    text: str = ""  # what it says, where that differs from page to page

    @property
    def too_fine_for_vectors(self) -> bool:
        return sum(view.geometry.grid.count for view in self.scene.views) > limits.VECTOR_CELLS

    def image(self) -> Image.Image:
        painter = Painter(Canvas(self.size, self.style.palette, self.style.typesetter))
        painter.set_scene(self.scene)
        painter.show(self.frame)
        return as_image(painter.canvas.pixels[: self.size[1], : self.size[0]], self.style.palette)
