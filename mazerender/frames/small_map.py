"""The small map that shows where in a maze or a city the camera is."""

from dataclasses import replace
from functools import partial

from mazerender.frames.layout.blocks import Block
from mazerender.frames.layout.picture import Framing, Picture
from mazerender.frames.scene import Inset, Scene
from mazerender.frames.shapes import Box, Extent, Outline
from mazerender.timeline.pace import Moment

_RIM = 8  # round the map, for the markers at its edge
_LINE_WIDTH = 3
_SMALLEST_FRAME = 16


class SmallMap(Block):
    """It maps the first view of its scene, which is that of `picture`."""

    def __init__(self, picture: Picture) -> None:
        playback = picture.playback.without_labels()

        def moment(frame: int) -> Moment:
            return playback.of_cells(picture.moment(frame))  # its markers need not slide

        framing = Framing(beside=picture.framing.beside, is_small_map=True)
        self._picture = replace(picture, playback=playback, moment=moment, framing=framing)
        self._style = picture.style
        self._rim = picture.style.px(_RIM)

    def measure(self, room: Extent) -> Extent:
        size = self._picture.measure(room.inset(self._rim, self._rim))
        return size.inset(-self._rim, -self._rim)

    def place(self, scene: Scene, box: Box) -> None:
        view = self._picture.view(Box(0, 0, *box.extent).inset(self._rim))
        on_canvas = view.whole_box.moved(box.x, box.y)
        scene.insets.append(Inset(box, view, partial(self._outline, scene, box, on_canvas)))

    def _outline(self, scene: Scene, box: Box, map_box: Box, frame: int) -> Outline | None:
        """Return a frame round what the main view shows, or None if that is the whole maze."""
        main = scene.views[0]
        window = main.window(frame)
        if window is None or (window.zoom == 1 and window.has_numbers):
            return None
        scale = map_box.width / main.whole_box.width
        smallest = self._style.px(_SMALLEST_FRAME)
        width = max(smallest, round(main.box.width / window.zoom * scale))
        height = max(smallest, round(main.box.height / window.zoom * scale))
        corner = map_box.corner + window.centre * scale - complex(width, height) / 2
        shown = Box(round(corner.real), round(corner.imag), width, height)
        thickness = self._style.px(_LINE_WIDTH)
        on_map = shown.overlap(box)
        return Outline(on_map, self._style.palette["text"], thickness, thickness)
