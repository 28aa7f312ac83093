"""The scene of a still, sized to what it shows."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from mazerender import limits
from mazerender.frames.mazes.geometry import Geometry, at_pitch
from mazerender.frames.mazes.playback import BY_STEPS, FULL
from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.header import add_caption, add_header
from mazerender.frames.scenes.headings import Clock, Headings, Panel
from mazerender.frames.scenes.panels import add_panels, tiles
from mazerender.frames.scenes.style import Style
from mazerender.frames.scenes.table import Table, run_rows
from mazerender.frames.shapes import Box
from mazerender.maze.graph import MazeGraph
from mazerender.spec.values import Instant
from mazerender.text.moments import moment_name
from mazerender.timeline.pace import Moment
from mazerender.trace.study import Run

Size = tuple[int, int]

_MAZE_AREA = 576 * 384  # one of several mazes; a single one gets four times as much
_WIDEST_CELL = 64
_LABELLED_CELL = 96
_LONGEST_SIDE = 1400
_NARROWEST_TILE = 400
_TALL = 100_000  # room in which to measure a header


class StillContent(NamedTuple):
    panels: Sequence[Panel]
    columns: int  # 0 leaves them to the layout
    title: str
    caption: str
    facts: Sequence[str]


def still_scene(
    style: Style, content: StillContent, bare: bool, size: Size | None
) -> tuple[Scene, Size]:
    _checked(size or (0, 0))
    panels, _, title, caption, facts = content
    count, gap = len(panels), style.gap
    columns = content.columns or _columns(panels)
    rows = -(-count // columns)
    labelled = panels[0].playback.labelled
    geometries = [natural_geometry(style, p.playback.maze, count, labelled) for p in panels]
    width, height = max(g.width for g in geometries), max(g.height for g in geometries)
    scene = Scene()
    if bare:
        # Markers in the outermost cells of a fine maze reach past its edge.
        rim = 0 if min(g.pitch for g in geometries) >= 20 else style.px(6) // 2 * 2
        width, height, gap = (
            width + width % 2 + 2 * rim,
            height + height % 2 + 2 * rim,
            gap // 2 * 2,
        )
        size = size or (columns * (width + gap) - gap, rows * (height + gap) - gap)
        for panel, tile in zip(panels, tiles(Box(0, 0, *size), columns, rows, gap), strict=False):
            scene.views.append(style.view(panel.playback, tile.inset(rim), panel.moment))
        return scene, _checked(size)

    margin = style.px(20)
    keys = [
        key
        for panel in panels
        for key in panel.playback.legend()
        if geometries[0].detailed or not key.fine
    ]

    def furnish(scene: Scene, size: Size) -> Box:
        box = add_caption(style, scene, Box(0, 0, *size).inset(margin, margin * 3 // 4), caption)
        return add_header(style, scene, box, title, facts, keys)

    if size and not content.columns:
        add_panels(style, scene, furnish(scene, size), panels)
        return scene, size
    if size:
        tile_width = tiles(furnish(Scene(), size), columns, rows, gap)[0].width
    else:
        tile_width = max(width + 2 * style.px(12) + 2, style.px(_NARROWEST_TILE))
    headings = Headings(style, panels, tile_width, [FULL, BY_STEPS])
    if not size:
        full_width = columns * (tile_width + gap) - gap + 2 * margin
        furniture = _TALL - furnish(Scene(), (full_width, _TALL)).height
        tile_height = height + 2 + headings.height + headings.padding
        size = full_width, furniture + rows * (tile_height + gap) - gap
    boxes = tiles(furnish(scene, size), columns, rows, gap)
    for panel, tile in zip(panels, boxes, strict=False):
        headings.add(scene, panel, tile)
    runs = [p.playback.run for p in panels if isinstance(p.playback, SearchPlayback)]
    if boxes[count:] and runs and all(panel.moment(0).route for panel in panels):
        _add_results(
            style, scene, boxes[count]._replace(width=boxes[-1].right - boxes[count].x), runs
        )
    return scene, _checked(size)


def _add_results(style: Style, scene: Scene, spare: Box, runs: Sequence[Run]) -> None:
    table = Table(
        style,
        spare.inset(style.px(20), style.px(14)),
        *run_rows(style.language, runs, brief=True),
        size=24,
    )
    if table.fits:
        scene.fixed += [style.card(spare), *table.headings()]
        for index in range(len(runs)):
            scene.fixed += [table.name(index), *table.results(index)]


def _checked(size: Size) -> Size:
    limits.check(size[0] * size[1], limits.PICTURE_PIXELS, "pixels", "lower the scale or show less")
    return size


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
            panel = panel._replace(title=f"{panel.title} · {maze}")
        if not at[1:]:
            return panel
        when = moment_name(style.language, instant)
        return panel._replace(note=f"{when}, {panel.note}" if panel.warns else when, pinned=True)

    columns = [[at_instant(p, instant) for p in make(partial(clock, instant))] for instant in at]
    return [panel for row in zip(*columns, strict=True) for panel in row]


def _columns(panels: Sequence[Panel]) -> int:
    """The number that leaves the fewest gaps and comes nearest to the shape of a page."""
    shape = at_pitch(panels[0].playback.maze, 10)

    def flaws(columns: int) -> float:
        rows = -(-len(panels) // columns)
        aspect = columns * shape.width / (rows * shape.height * 1.15)
        return abs(math.log(aspect / 2)) + 0.4 * (columns * rows - len(panels))

    return min(range(1, len(panels) + 1), key=flaws)


def natural_geometry(style: Style, maze: MazeGraph, panels: int, labelled: bool) -> Geometry:
    across, down = (side / 1000 for side in at_pitch(maze, 1000).extent)
    pitch = min(math.sqrt(_MAZE_AREA * (4 if panels == 1 else 1) / (across * down)), _WIDEST_CELL)
    pitch = min(max(pitch, 4), _LONGEST_SIDE / max(across, down))
    pitch = max(pitch, _LABELLED_CELL * labelled) * style.unit
    return style.fitted(
        maze, Box(0, 0, math.ceil(across * pitch) + 12, math.ceil(down * pitch) + 12)
    )
