"""A film's mazes and nothing else, but for their names where there are several."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mazerender.frames.scene import Scene
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.panels import centred, tiles
from mazerender.frames.scenes.style import CENTRE, Font, Style
from mazerender.frames.shapes import Box

_SMALLEST_NAME = 12
_RIM = 2


class _Grid(NamedTuple):
    tile: tuple[int, int]
    columns: int
    rows: int


def bare_size(style: Style, room: Box, panels: Sequence[Panel]) -> tuple[int, int]:
    """What the mazes take of `room`."""
    (width, height), columns, rows = _best(style, room, panels)
    return columns * (width + style.gap) - style.gap, rows * (height + style.gap) - style.gap


def add_bare(style: Style, scene: Scene, room: Box, panels: Sequence[Panel]) -> None:
    _, columns, rows = _best(style, room, panels)
    width, height = bare_size(style, room, panels)
    box = Box(
        room.x + (room.width - width) // 2, room.y + (room.height - height) // 2, width, height
    )
    boxes = centred(tiles(box, columns, rows, style.gap), len(panels), style.gap)
    for panel, tile in zip(panels, boxes, strict=True):
        if panels[1:]:
            line, tile = tile.cut_top((font := _font(style)).line)
            name = style.fit_name(panel.name, line.width, font)
            scene.fixed.append(style.text(name, line, font, "text", CENTRE))
        scene.views.append(style.view(panel.playback, tile.inset(_RIM), panel.moment))


def _font(style: Style) -> Font:
    return style.name._replace(size=max(style.name.size, _SMALLEST_NAME))


def _best(style: Style, room: Box, panels: Sequence[Panel]) -> _Grid:
    above = _font(style).line if panels[1:] else 0

    def grid(columns: int) -> _Grid:
        rows = math.ceil(len(panels) / columns)
        space = tiles(room, columns, rows, style.gap)[0].cut_top(above)[1].inset(_RIM)
        shapes = [style.fitted(panel.playback.maze, space) for panel in panels]
        # A maze too fine for whole pixels is fitted with three to spare.
        spare = 2 * _RIM + (0 if all(shape.detailed for shape in shapes) else 3)
        width, height = max(s.width for s in shapes), max(s.height for s in shapes)
        return _Grid((width + spare, height + spare + above), columns, rows)

    grids = map(grid, range(1, len(panels) + 1))
    return max(grids, key=lambda grid: (grid.tile, -grid.columns * grid.rows))
