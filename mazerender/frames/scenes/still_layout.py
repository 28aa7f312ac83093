"""The scene of a still, sized to what it shows."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender import limits
from mazerender.frames.mazes.geometry import Geometry, at_pitch
from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scene import Scene, View
from mazerender.frames.scenes.header import (
    add_caption,
    add_legend,
    add_logo,
    add_title,
    logo_height,
)
from mazerender.frames.scenes.headings import Clock, Headings, Panel
from mazerender.frames.scenes.legend import keys_of
from mazerender.frames.scenes.panels import Arrangement, add_panels, add_tiles, tiles
from mazerender.frames.scenes.standings import add_standings, standings_fit
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box
from mazerender.maze.graph import MazeGraph
from mazerender.spec.values import Instant
from mazerender.text.moments import moment_name
from mazerender.timeline.pace import Moment

Size = tuple[int, int]

_MAZE_AREA = 576 * 384  # one of several mazes; a single one gets four times as much
_WIDEST_CELL = 64
_LABELLED_CELL = 96
_LONGEST_SIDE = 1400
_NARROWEST_TILE = 400
_TALL = 100_000  # room in which to measure the title and the legend


class StillContent(NamedTuple):
    panels: Sequence[Panel]
    columns: int  # 0 leaves them to the layout
    title: str
    caption: str
    facts: Sequence[str]


def still_scene(style: Style, content: StillContent, size: Size | None) -> tuple[Scene, Size]:
    _checked(size or (0, 0))
    panels, scene, gap, padding = content.panels, Scene(), style.gap, style.px(12)
    shapes = _natural_shapes(style, panels)
    views = [
        View(Box(0, 0, 0, 0), shape, p.playback, p.moment)
        for p, shape in zip(panels, shapes, strict=True)
    ]
    racing = (
        not content.columns and len(panels) > 1 and isinstance(panels[0].playback, SearchPlayback)
    )

    size_given = size is not None

    def furnish(scene: Scene, size: Size) -> Box:
        box = add_logo(style, scene, Box(0, 0, *size).inset(style.px(20), style.px(14)))
        box = add_caption(style, scene, box, content.caption)
        box = add_title(style, scene, box, content.title, content.facts)
        is_tiny = size_given and box.height < 14 * style.small.line
        return box if is_tiny else add_legend(style, scene, box, keys_of(views, [0]))

    if size:
        add_panels(style, scene, furnish(scene, size), panels, racing, content.columns)
        return scene, size
    columns = content.columns or _columns(panels)
    rows = math.ceil(len(panels) / columns)
    maze = max(shape.width for shape in shapes) + 2, max(shape.height for shape in shapes) + 2
    headings = Headings(style, panels, max(maze[0], style.px(_NARROWEST_TILE)), counted=True)
    plan = Arrangement(columns, rows, headings, False, maze, padding, gap)
    width = columns * (plan.tile[0] + gap) - gap + 2 * style.px(20)
    furniture = _TALL - furnish(Scene(), (width, _TALL)).height
    size = _checked((width, furniture + rows * (plan.tile[1] + gap) - gap))
    boxes = tiles(furnish(scene, size), columns, rows, gap)
    add_tiles(style, scene, plan, boxes, panels)
    if racing and (unused := boxes[len(panels) :]):
        spare = unused[0]._replace(width=unused[-1].right - unused[0].x)
        if standings_fit(style, spare, panels):
            add_standings(style, scene, spare, panels)
    return scene, size


def bare_scene(style: Style, content: StillContent, size: Size | None) -> tuple[Scene, Size]:
    """The mazes alone, tightly cropped."""
    _checked(size or (0, 0))
    panels, scene, gap = content.panels, Scene(), style.gap // 2 * 2
    shapes, columns = _natural_shapes(style, panels), content.columns or _columns(panels)
    rows = math.ceil(len(panels) / columns)
    # Markers in the outermost cells of a fine maze reach past its edge.
    rim = 0 if min(shape.pitch for shape in shapes) >= 20 else style.px(6) // 2 * 2
    width, height = max(shape.width for shape in shapes), max(shape.height for shape in shapes)
    width, height = width + width % 2 + 2 * rim, height + height % 2 + 2 * rim
    across = columns * (width + gap) - gap
    size = size or (across, rows * (height + gap) - gap + logo_height(style, across))
    box = add_logo(style, scene, Box(0, 0, *size))
    for panel, tile in zip(panels, tiles(box, columns, rows, gap), strict=False):
        scene.views.append(style.view(panel.playback, tile.inset(rim), panel.moment))
    return scene, _checked(size)


def panels_at(
    style: Style,
    make: Callable[[Clock], list[Panel]],
    longest: int,
    at: Sequence[Instant],
    maze: str,
) -> list[Panel]:
    """Several moments make a filmstrip, with a row for each panel. `maze` is added to the names."""

    def clock(instant: Instant, steps: int, frame: int) -> Moment:
        step = instant.step(longest)
        return Moment(steps, route=1) if step >= steps else Moment(step)

    def at_instant(panel: Panel, instant: Instant) -> Panel:
        if maze:
            panel = panel._replace(name=f"{panel.name} · {maze}")
        if not at[1:]:
            return panel
        when = moment_name(style.language, instant)
        return panel._replace(
            note=[f"{when}, {panel.note[-1]}" if panel.warns else when], wins=False
        )

    columns = [[at_instant(p, instant) for p in make(partial(clock, instant))] for instant in at]
    return [panel for row in zip(*columns, strict=True) for panel in row]


def natural_geometry(style: Style, maze: MazeGraph, panels: int, labelled: bool) -> Geometry:
    across, down = (side / 1000 for side in at_pitch(maze, 1000).extent)
    pitch = min(math.sqrt(_MAZE_AREA * (4 if panels == 1 else 1) / (across * down)), _WIDEST_CELL)
    pitch = min(max(pitch, 4), _LONGEST_SIDE / max(across, down))
    pitch = (max(pitch, _LABELLED_CELL) if labelled else pitch) * style.unit
    return style.fitted(
        maze, Box(0, 0, math.ceil(across * pitch) + 12, math.ceil(down * pitch) + 12)
    )


def _natural_shapes(style: Style, panels: Sequence[Panel]) -> list[Geometry]:
    return [
        natural_geometry(style, p.playback.maze, len(panels), p.playback.labelled) for p in panels
    ]


def _checked(size: Size) -> Size:
    limits.check(size[0] * size[1], limits.PICTURE_PIXELS, "pixels", "lower the scale or show less")
    return size


def _columns(panels: Sequence[Panel]) -> int:
    """The number that leaves the fewest gaps and comes nearest to the shape of a page."""
    shape = at_pitch(panels[0].playback.maze, 10)

    def flaws(columns: int) -> float:
        rows = math.ceil(len(panels) / columns)
        aspect = columns * shape.width / (rows * shape.height * 1.15)
        return abs(math.log(aspect / 2)) + 0.4 * (columns * rows - len(panels))

    return min(range(1, len(panels) + 1), key=flaws)
