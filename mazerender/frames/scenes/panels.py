"""Mazes side by side, each with its heading, as large as the room allows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mazerender.frames.scene import Scene
from mazerender.frames.scenes.headings import Headings, Panel
from mazerender.frames.scenes.standings import add_standings, standings_fit
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box, Outline, Shape

_MOST_IN_LARGE_TYPE = 6
_ROOMY_ENOUGH = 0.5  # of the room, covered by mazes; below it, margins give way


class Arrangement(NamedTuple):
    columns: int
    rows: int
    headings: Headings
    beside: bool  # whether a heading stands left of its maze, and not above it
    maze: tuple[int, int]  # the size of the largest
    padding: int
    gap: int

    @property
    def tile(self) -> tuple[int, int]:
        """The least size of a panel."""
        (width, height), headings, padding = self.maze, self.headings, self.padding
        if self.beside:
            return width + headings.width + 2 * self.gap + 2 * padding, max(
                height, headings.height
            ) + 2 * padding
        return max(width, headings.width) + 2 * padding, height + headings.height + padding


def tiles(box: Box, columns: int, rows: int, gap: int) -> list[Box]:
    width, height = (box.width + gap) // columns - gap, (box.height + gap) // rows - gap
    x = box.x + (box.width + gap) % columns // 2
    return [
        Box(x + column * (width + gap), box.y + row * (height + gap), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def add_panels(
    style: Style,
    scene: Scene,
    box: Box,
    panels: Sequence[Panel],
    standings: bool = False,
    columns: int = 0,
) -> None:
    """With `standings`, the counts go into a card of their own where room is left over."""
    if len(panels) > _MOST_IN_LARGE_TYPE and not columns:
        style = style.in_smaller_type()
    if standings:
        plan, area = _best(style, box, panels, columns, counted=False)
        boxes, spare = _placed(style, plan, area, panels, with_spare=True)
        if spare:
            add_tiles(style, scene, plan, boxes, panels)
            add_standings(style, scene, spare, panels)
            return
    plan, area = _best(style, box, panels, columns, counted=True)
    add_tiles(style, scene, plan, _placed(style, plan, area, panels, with_spare=False)[0], panels)


def add_tiles(
    style: Style, scene: Scene, plan: Arrangement, boxes: Sequence[Box], panels: Sequence[Panel]
) -> None:
    headings, padding = plan.headings, plan.padding
    for panel, tile in zip(panels, boxes, strict=False):
        scene.fixed.append(style.card(tile))
        if plan.beside:
            heading, room = tile.inset(padding).cut_left(headings.width, 2 * plan.gap)
        else:
            heading, room = (
                tile.inset(padding, 0)
                ._replace(height=tile.height - padding)
                .cut_top(headings.height)
            )
        spare = (
            style.px(8) if plan.beside and not padding else (heading.width - headings.width) // 2
        )
        headings.add(scene, panel, heading._replace(x=heading.x + spare, width=headings.width))
        scene.views.append(style.view(panel.playback, room, panel.moment))
    thickness = min(style.px(4), max(1, plan.gap // 2))
    rings = [
        Outline(tile.inset(-thickness), style.palette["good"], style.px(12) + thickness, thickness)
        for panel, tile in zip(panels, boxes, strict=False)
        if panel.wins
    ]

    def winners(frame: int) -> Sequence[Shape]:
        return rings if all(panel.moment(frame).route for panel in panels) else ()

    scene.live.append(winners)


def _best(
    style: Style, box: Box, panels: Sequence[Panel], columns: int, counted: bool
) -> tuple[Arrangement, Box]:
    """The arrangement with the largest mazes, and the room that it may fill."""

    def merit(plan: Arrangement) -> tuple[bool, float, int]:
        # Headings read best above their mazes, and a full grid looks best.
        area = plan.maze[0] * plan.maze[1] * (0.95 if plan.beside else 1)
        return plan.headings.fits, area, len(panels) - plan.columns * plan.rows

    def best(box: Box, padding: int, gap: int) -> Arrangement:
        counts = [columns] if columns else range(1, len(panels) + 1)
        plans = (
            _arranged(style, box, panels, n, beside, counted, padding, gap)
            for n in counts
            for beside in (False, True)
        )
        return max(plans, key=merit)

    roomy = best(box, style.px(10), style.gap)
    if len(panels) * roomy.maze[0] * roomy.maze[1] >= _ROOMY_ENOUGH * box.width * box.height:
        return roomy, box
    wider = box.inset(-style.px(10), 0)
    tight = best(wider, 0, style.px(6))
    return (
        (tight, wider)
        if merit(tight)[:2] > (merit(roomy)[0], 1.08 * merit(roomy)[1])
        else (roomy, box)
    )


def _arranged(
    style: Style,
    box: Box,
    panels: Sequence[Panel],
    columns: int,
    beside: bool,
    counted: bool,
    padding: int,
    gap: int,
) -> Arrangement:
    rows = math.ceil(len(panels) / columns)
    tile = tiles(box, columns, rows, gap)[0]
    width, height = tile.width - 2 * padding, tile.height - padding
    if beside:
        headings = Headings(style, panels, min(style.name.size * 7, width // 2), counted, beside)
        width, height = width - headings.width - 2 * gap, height - padding
        height = height if headings.height <= height else 0
    else:
        headings = Headings(style, panels, tile.width - 2 * style.px(10), counted)
        height -= headings.height
    shapes = [
        style.fitted(maze, Box(0, 0, width, height)) for maze in {p.playback.maze for p in panels}
    ]
    size = max(shape.width for shape in shapes), max(shape.height for shape in shapes)
    if size[0] > width or size[1] > height:
        size, headings.fits = (0, 0), False
    return Arrangement(columns, rows, headings, beside, size, padding, gap)


def _placed(
    style: Style, plan: Arrangement, box: Box, panels: Sequence[Panel], with_spare: bool
) -> tuple[list[Box], Box | None]:
    """The panels' tiles, and one for the standings if there is room for it."""
    columns, rows, gap = plan.columns, plan.rows, plan.gap
    needed = rows * (plan.tile[1] + gap) - gap
    above, below = box.cut_top(needed, gap)
    snug = box.inset(0, max(0, box.height - needed - rows * style.px(24)) // 2)
    boxes = tiles(snug, columns, rows, gap)
    if with_spare:
        if unused := boxes[len(panels) :]:
            spare = unused[0]._replace(width=unused[-1].right - unused[0].x)
            if standings_fit(style, spare, panels):
                return boxes, spare
        below = below._replace(height=min(below.height, style.px(90) * (len(panels) + 1)))
        if standings_fit(style, below, panels):
            shift = (box.bottom - below.bottom) // 2
            return centred(
                tiles(above._replace(y=above.y + shift), columns, rows, gap), len(panels), gap
            ), below._replace(y=below.y + shift)
    return centred(boxes, len(panels), gap), None


def centred(boxes: list[Box], count: int, gap: int) -> list[Box]:
    """With a short last row moved to the middle."""
    shift = (len(boxes) - count) * (boxes[0].width + gap) // 2
    return [box._replace(x=box.x + shift) if box.y == boxes[-1].y else box for box in boxes[:count]]
