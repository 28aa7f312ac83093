"""Mazes side by side, each under its name and its count."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from mazerender.frames.mazes.story import Status, Story
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.stage import Font, Stage
from mazerender.frames.shapes import Box, Shape, Text
from mazerender.frames.typesetter import tidy
from mazerender.timeline.pace import Moment


class Panel(NamedTuple):
    story: Story
    moment: Callable[[int], Moment]
    title: str
    note: str
    warns: bool = False  # the note is a warning
    pinned: bool = False  # the note is never dropped

    def following(
        self, shapes: Callable[[Moment], Sequence[Shape]]
    ) -> Callable[[int], Sequence[Shape]]:
        """Live shapes that are worked out again only when the moment changes."""
        latest = lru_cache(1)(shapes)
        return lambda frame: latest(self.moment(frame))


class Headings:
    """One wording for all panels: the fullest that fits, on one row or else two."""

    def __init__(self, stage: Stage, panels: Sequence[Panel], width: int, fullest: int) -> None:
        self._stage, self._space = stage, stage.px(12)
        self._title, self._small = stage.font(28, bold=True), stage.font(22)
        self.padding = stage.px(12)
        self._width = width - 2 * self.padding
        choices = [(rows, wording) for rows in (1, 2) for wording in range(fullest, 3)]
        # A second row comes before a bare verdict and, where it is wanted, before losing the count.
        choices.sort(key=lambda choice: choice[1] if fullest == 0 else choice[1] == 2)
        fitting = (choice for choice in choices if all(self._fits(p, *choice) for p in panels))
        self._rows, self._wording = next(fitting, choices[-1])
        self.height = self._title.line + (self._rows - 1) * self._small.line + stage.px(14)

    def maze_box(self, tile: Box) -> Box:
        below = tile.cut_top(self.height)[1]
        return below.inset(self.padding, 0)._replace(height=below.height - self.padding)

    def add(self, scene: Scene, panel: Panel, tile: Box) -> None:
        stage, small = self._stage, self._small
        first = Box(tile.x + self.padding, tile.y + stage.px(6), self._width, self._title.line)
        last = first if self._rows == 1 else first._replace(y=first.bottom, height=small.line)
        level = self._title if self._rows == 1 else small
        title = stage.fit([panel.title], self._width, self._title)
        scene.fixed += [stage.card(tile), stage.text(title, first, self._title, "text")]
        scene.views.append(stage.view(panel.story, self.maze_box(tile), panel.moment))

        beside = first.cut_left(stage.width(title, self._title) + self._space)[1]
        note, ink = tidy(panel.note), "warning" if panel.warns else "muted"
        notes: dict[bool, list[Text]] = {}
        for status in _extremes(panel):
            taken = self._status_width(status, self._wording) + self._space
            places = [(beside, self._title, beside.width - taken * (self._rows == 1))]
            places += [(last, small, last.width - taken)] * (self._rows == 2)
            notes[status.final] = [
                stage.text(note, box, small, ink, level=font)
                for box, font, room in places
                if stage.width(note, small) <= room
            ][:1]

        def heading(moment: Moment) -> list[Text]:
            status = panel.story.status(moment)
            font = self._font(status)
            text = stage.fit([status.wordings[self._wording]], self._width, font)
            return [
                *notes.get(status.final, []),
                stage.text(text, last, font, status.ink, 2, level),
            ]

        scene.live.append(panel.following(heading))

    def _font(self, status: Status) -> Font:
        return self._small._replace(bold=status.final)

    def _status_width(self, status: Status, wording: int) -> int:
        return self._stage.width(status.wordings[wording], self._font(status))

    def _fits(self, panel: Panel, rows: int, wording: int) -> bool:
        title = self._stage.width(tidy(panel.title), self._title) + self._space
        note = (self._stage.width(panel.note, self._small) + self._space) * panel.pinned
        status = max(self._status_width(status, wording) for status in _extremes(panel))
        if rows == 1:
            return title + note + status <= self._width
        return status <= self._width and min(title, status) + note <= self._width + self._space


def _extremes(panel: Panel) -> list[Status]:
    """The widest that a panel's status gets, while it runs and when it is done."""
    return [panel.story.status(Moment(panel.story.steps, route=done)) for done in (0, 1)]


def tiles(box: Box, columns: int, rows: int, gap: int) -> list[Box]:
    width, height = (box.width + gap) // columns - gap, (box.height + gap) // rows - gap
    x = box.x + (box.width + gap) % columns // 2
    return [
        Box(x + column * (width + gap), box.y + row * (height + gap), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def add_panels(
    stage: Stage, scene: Scene, box: Box, panels: Sequence[Panel], spare_height: int = 0
) -> Box | None:
    """Fill `box` with the arrangement that gives the largest mazes.

    With `spare_height`, return a box of that height or more if one is left over.
    """
    count, gap = len(panels), stage.gap

    def arrangement(columns: int) -> tuple[float, int, int, list[Box], Headings]:
        boxes = tiles(box, columns, -(-count // columns), gap)
        headings = Headings(stage, panels, boxes[0].width, fullest=1)
        room = headings.maze_box(boxes[0])
        pitch = min(stage.fitted(panel.story.maze, room).pitch for panel in panels)
        gaps = abs(len(boxes) - count - bool(spare_height))
        return pitch * (min(room.width, room.height) > 0), -gaps, -columns, boxes, headings

    *_, negated, boxes, headings = max(map(arrangement, range(1, count + 1)), key=lambda a: a[:3])
    columns, rows, room = -negated, len(boxes) // -negated, headings.maze_box(boxes[0])
    mazes = [stage.fitted(panel.story.maze, room) for panel in panels]
    slack = room.height - max(maze.height for maze in mazes)
    beside = min(
        stage.px(600), (room.width - max(stage.px(520), *(m.width + 2 for m in mazes))) * columns
    )
    spare = None
    if spare_height and (slack - 2) * rows - gap >= spare_height:
        box, spare = box.cut_top(box.height - (slack - 2) * rows, gap)
        boxes = tiles(box, columns, rows, gap)
    elif spare_height and len(boxes) > count and boxes[0].height >= spare_height:
        spare = boxes[count]._replace(width=boxes[-1].right - boxes[count].x)
    elif spare_height and beside >= stage.px(380) and box.height >= spare_height:
        box, spare = box.cut_left(box.width - beside, gap)
        boxes = tiles(box, columns, rows, gap)
        headings = Headings(stage, panels, boxes[0].width, fullest=1)
    # A short last row is centred, unless the spare box completes it.
    missing = 0 if spare and spare[:2] in [tile[:2] for tile in boxes] else len(boxes) - count
    for index, (panel, tile) in enumerate(zip(panels, boxes, strict=False)):
        shift = missing * (tile.width + gap) // 2 * (index // columns == rows - 1)
        headings.add(scene, panel, tile._replace(x=tile.x + shift))
    return spare
