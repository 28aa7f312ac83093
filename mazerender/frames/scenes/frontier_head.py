"""The head of the frontier during a close-up's slow opening, numbered in the maze and a table."""

from collections.abc import Callable, Sequence

from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.searching import SearchPlayback
from mazerender.frames.scene import Scene
from mazerender.frames.scenes.frontier_table import frontier_table, rows_that_fit
from mazerender.frames.scenes.headings import Panel
from mazerender.frames.scenes.style import CENTRE, Style
from mazerender.frames.shapes import Box, Icon, Shape
from mazerender.timeline.pace import Moment
from mazerender.trace.run import Run
from mazerender.trace.worked import Worked

_MOST_ROWS = 9


def add_frontier_head(
    style: Style,
    scene: Scene,
    box: Box,
    panel: Panel,
    run: Run,
    slow_steps: int,
    later: Callable[[int], Sequence[Shape]] | None,
) -> None:
    """`later` takes its place once the pace rises, or throughout if it does not fit."""
    font, last = style.small._replace(bold=True), min(slow_steps, len(run.search.frontiers) - 1)
    readable = (
        scene.views and scene.views[-1].geometry.pitch >= font.size and not panel.playback.labelled
    )
    if last < 1 or not readable or rows_that_fit(style, box, 3) < 3:
        scene.live += [later] if later else []
        return
    worked, names = Worked(run), [str(place) for place in range(1, _MOST_ROWS + 1)]
    box = box._replace(height=min(box.height, (_MOST_ROWS + 2) * font.line))

    def is_opening(moment: Moment) -> bool:
        return moment.step < last and not moment.route

    def numbers(geometry: Geometry, moment: Moment) -> list[Shape]:
        waiting = worked.steps[moment.step].frontier if is_opening(moment) else []
        shapes: list[Shape] = []
        for entry, name in zip(
            waiting[: rows_that_fit(style, box, len(waiting))], names, strict=False
        ):
            at = geometry.centre(entry.cell)
            cell = Box(
                round(at.real) - font.size, round(at.imag) - font.size, 2 * font.size, 2 * font.size
            )
            shapes += [
                Icon("square", at.real, at.imag, font.size * 0.56, style.palette["frontier"]),
                style.text(name, cell, font, "floor", CENTRE),
            ]
        return shapes

    assert isinstance(panel.playback, SearchPlayback)
    panel.playback.annotations = numbers
    table = panel.live(
        lambda now: list(
            frontier_table(style, box, worked, worked.steps[now.step], names, parents=False)
        )
    )
    scene.live.append(
        lambda frame: (
            table(frame) if is_opening(panel.moment(frame)) else later(frame) if later else ()
        )
    )
