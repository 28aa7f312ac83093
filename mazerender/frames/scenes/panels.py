"""Mazes side by side, each under its name and its count."""

from collections.abc import Sequence

from mazerender.frames.mazes.playback import BY_ROUTE, BY_STEPS
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.headings import Headings, Panel
from mazerender.frames.scenes.style import Style
from mazerender.frames.shapes import Box


def tiles(box: Box, columns: int, rows: int, gap: int) -> list[Box]:
    width, height = (box.width + gap) // columns - gap, (box.height + gap) // rows - gap
    x = box.x + (box.width + gap) % columns // 2
    return [
        Box(x + column * (width + gap), box.y + row * (height + gap), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def add_panels(
    style: Style, scene: Scene, box: Box, panels: Sequence[Panel], spare_height: int = 0
) -> Box | None:
    """Fill `box` with the arrangement that gives the largest mazes.

    With `spare_height`, return a box of that height or more if one is left over.
    """
    count, gap = len(panels), style.gap
    # The spare box shows the counts; without it, the headings must.
    wording = BY_ROUTE if spare_height else BY_STEPS

    def arrangement(columns: int) -> tuple[float, int, int, list[Box], Headings]:
        boxes = tiles(box, columns, -(-count // columns), gap)
        headings = Headings(style, panels, boxes[0].width, [wording])
        room = headings.maze_box(boxes[0])
        pitch = min(style.fitted(panel.playback.maze, room).pitch for panel in panels)
        gaps = abs(len(boxes) - count - bool(spare_height))
        return pitch * (min(room.width, room.height) > 0), -gaps, -columns, boxes, headings

    *_, negated, boxes, headings = max(map(arrangement, range(1, count + 1)), key=lambda a: a[:3])
    columns, rows, room = -negated, len(boxes) // -negated, headings.maze_box(boxes[0])
    mazes = [style.fitted(panel.playback.maze, room) for panel in panels]
    slack = room.height - max(maze.height for maze in mazes)
    beside = min(
        style.px(600), (room.width - max(style.px(520), *(m.width + 2 for m in mazes))) * columns
    )
    spare = None
    if spare_height and (slack - 2) * rows - gap >= spare_height:
        box, spare = box.cut_top(box.height - (slack - 2) * rows, gap)
        boxes = tiles(box, columns, rows, gap)
    elif spare_height and len(boxes) > count and boxes[0].height >= spare_height:
        spare = boxes[count]._replace(width=boxes[-1].right - boxes[count].x)
    elif spare_height and beside >= style.px(380) and box.height >= spare_height:
        box, spare = box.cut_left(box.width - beside, gap)
        boxes = tiles(box, columns, rows, gap)
        headings = Headings(style, panels, boxes[0].width, [wording])
    elif spare_height:
        return add_panels(style, scene, box, panels)
    # A short last row is centred, unless the spare box completes it.
    missing = 0 if spare and spare[:2] in [tile[:2] for tile in boxes] else len(boxes) - count
    for index, (panel, tile) in enumerate(zip(panels, boxes, strict=False)):
        shift = missing * (tile.width + gap) // 2 * (index // columns == rows - 1)
        headings.add(scene, panel, tile._replace(x=tile.x + shift))
    return spare
