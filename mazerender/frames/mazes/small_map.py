"""The small map that shows where in a maze the camera is."""

from functools import partial

from mazerender.frames.layout.blocks import Block
from mazerender.frames.layout.picture import Picture
from mazerender.frames.mazes.view import MazeView
from mazerender.frames.scene import Inset, Scene
from mazerender.frames.shapes import Box, Extent, Outline

_RIM = 8  # round the map, for the markers at its edge
_LINE_WIDTH = 3
_SMALLEST_FRAME = 16


class SmallMap(Block):
    """It maps the first view of its scene. `picture` is one of the whole maze."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._style = picture.style
        self._rim = picture.style.px(_RIM)

    def measure(self, room: Extent) -> Extent:
        size = self._picture.measure(room.inset(self._rim, self._rim))
        return size.inset(-self._rim, -self._rim)

    def place(self, scene: Scene, box: Box) -> None:
        view = self._picture.view(Box(0, 0, *box.extent).inset(self._rim))
        on_canvas = view.box.moved(box.x, box.y)
        scene.insets.append(Inset(box, view, partial(self._outline, scene, on_canvas)))

    def _outline(self, scene: Scene, map_box: Box, frame: int) -> Outline | None:
        """Return a frame round what the main view shows, or None if that is the whole maze."""
        main = scene.views[0]
        assert isinstance(main, MazeView)
        window = main.window(frame)
        if window is None or (window.zoom == 1 and not main.fixed_window):
            return None
        scale = map_box.width / main.geometry.width
        smallest = self._style.px(_SMALLEST_FRAME)
        width = max(smallest, round(main.box.width / window.zoom * scale))
        height = max(smallest, round(main.box.height / window.zoom * scale))
        corner = map_box.corner + window.centre * scale - complex(width, height) / 2
        box = Box(round(corner.real), round(corner.imag), width, height)
        thickness = self._style.px(_LINE_WIDTH)
        on_map = box.overlap(map_box.inset(-self._rim))
        return Outline(on_map, self._style.palette["text"], thickness, thickness)
