"""The one frame of a still, as pixels or as vectors."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image

from mazerender import limits
from mazerender.frames.canvas import Canvas, as_image
from mazerender.frames.painter import Painter
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Rectangle
from mazerender.frames.style import Style
from mazerender.frames.vectors import Pixels, Vector, as_vector
from mazerender.frames.view import View


def fit_in_vectors(views: Iterable[View]) -> bool:
    """Tell whether these show so few cells in all that each can be drawn as a shape."""
    return sum(view.cells_shown for view in views) <= limits.VECTOR_CELLS


class Drawing(NamedTuple):
    """One frame of a scene, with all that is needed to draw it."""

    scene: Scene
    size: tuple[int, int]
    style: Style
    scale: float
    frame: int = 0
    text: str = ""  # what it says, where that differs from page to page

    @property
    def too_fine_for_vectors(self) -> bool:
        return not fit_in_vectors(self.scene.views)

    def image(self) -> Image.Image:
        canvas = Canvas(self.size, self.style.palette, self.style.typesetter)
        painter = Painter(canvas)
        painter.set_scene(self.scene)
        painter.show(self.frame)
        return as_image(canvas.pixels[canvas.box.slices], self.style.palette)

    def vectors(self) -> Iterator[Vector]:
        """Yield the picture's shapes, from the bottom layer up.

        Mazes with too many cells for vectors are yielded as images.
        """
        palette = self.style.palette
        yield Rectangle(Box(0, 0, *self.size), palette["background"])
        yield from map(as_vector, self.scene.shapes(self.frame))
        if self.scene.logo and palette.logo:
            yield Pixels(self.scene.logo, palette.logo)
        if self.too_fine_for_vectors:
            yield from self._views_as_pixels()
        else:
            for view in self.scene.views:
                yield from view.vectors(self.frame)

    def _views_as_pixels(self) -> Iterator[Pixels]:
        """Yield each view as an image, cut out of the whole picture."""
        image = self.image()
        for view in self.scene.views:
            box = view.box
            yield Pixels(box, image.crop((box.x, box.y, box.right, box.bottom)))
