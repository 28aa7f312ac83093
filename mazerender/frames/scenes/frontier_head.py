"""The head of the frontier during a close-up's slow opening, numbered in the maze and a table."""

from functools import cached_property
from typing import NamedTuple

from mazerender.frames.layout.blocks import Block, Changing
from mazerender.frames.scenes.frontier_table import FrontierTable, rows_that_fit
from mazerender.frames.scenes.panel import Panel
from mazerender.frames.shapes import Extent
from mazerender.frames.style import Style
from mazerender.timeline.pace import Moment
from mazerender.trace.run import Run
from mazerender.trace.worked import Worked

_FEWEST_ROWS, _MOST_ROWS = 3, 9
_HEADING_LINES = 2  # the table's title, and the headings of its columns


class Opening(NamedTuple):
    """The first steps of a run, which are played slowly enough to follow."""

    run: Run
    steps: int


class FrontierHead:
    """The cells that will be taken next, listed in a table and numbered in the maze."""

    def __init__(self, style: Style, panel: Panel, opening: Opening, room: Extent) -> None:
        self._style = style
        self._panel = panel
        self._run = opening.run
        self._opening_steps = min(opening.steps, len(opening.run.search.frontiers) - 1)
        most_height = (_HEADING_LINES + _MOST_ROWS) * style.small.line
        self._room = Extent(room.width, min(room.height, most_height))

    def can_show(self, cell_size: float) -> bool:
        """Return whether the table fits, and cells of this size can show their numbers."""
        row_count = rows_that_fit(self._style, self._room, waiting_count=_FEWEST_ROWS)
        has_room = row_count == _FEWEST_ROWS
        cells_hold_a_number = cell_size >= self._style.small.size
        cells_are_empty = not self._panel.playback.labelled
        return self._opening_steps >= 1 and has_room and cells_hold_a_number and cells_are_empty

    def numbered(self, moment: Moment) -> list[int]:
        """Return the cells that the table lists now, in its order, or none after the opening."""
        if not self._is_opening(moment):
            return []
        waiting = self._worked.steps[moment.step].frontier
        shown_count = rows_that_fit(self._style, self._room, len(waiting))
        return [entry.cell for entry in waiting[:shown_count]]

    def block(self, later: Block | None) -> Block:
        """Return a block that shows the table during the opening, and `later` after it."""
        table = FrontierTable(self._style, self._worked, self._room, parents=False)
        row_numbers = [str(place) for place in range(1, _MOST_ROWS + 1)]
        has_names = self._run.space.subject == "graph"  # whose nodes need no numbers

        def step_at(frame: int) -> int | None:
            moment = self._panel.moment(frame)
            return moment.step if self._is_opening(moment) else None

        def build(step: int | None) -> Block | None:
            if step is None:
                return later
            return table.at(self._worked.steps[step], None if has_names else row_numbers)

        return Changing(step_at, build)

    @cached_property
    def _worked(self) -> Worked:
        return Worked(self._run)

    def _is_opening(self, moment: Moment) -> bool:
        return moment.step < self._opening_steps and not moment.has_finished
