"""What every playback has."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.space import Space
from mazerender.spec.language import Language
from mazerender.timeline.pace import Moment


class Status(NamedTuple):
    """What a panel says of its record, each in wordings from long to short."""

    counts: Sequence[str] = ()
    verdict: Sequence[str] = ()  # once it has finished
    ink: str = "good"
    length: str = ""  # of its route
    note: Sequence[str] = ()  # in place of its panel's own


class Spot(NamedTuple):
    """A point on the way from one cell to the next."""

    cell: int
    towards: int
    share: float = 0


class CellText(NamedTuple):
    main: str
    terms: str = ""  # that add up to it


class History(NamedTuple):
    """A whole record at once, for a view that paints by the step at which a cell is reached."""

    reached_at: Array  # per cell, the step that reaches it
    shade: Array  # per cell, from 0 to 1
    takes_second_ramp: Array | None = None  # per cell, whether it has the second set of shades
    revisited_at: Array | None = None  # per cell, the step from which it counts as visited again


class Playback:
    """A space alone. Subclasses play a record on it, and give its state at each moment."""

    kind: ClassVar[str] = "nothing"  # what it plays, by which a view picks its look
    steps = 0
    labelled = False  # whether numbers are written in its cells
    ends_well = True
    has_steps = True  # a user's solver that failed has none to count

    def __init__(self, space: Space) -> None:
        self.space = space

    def status(self, language: Language, moment: Moment) -> Status:
        """Return what a panel says about the record at that moment."""
        return Status()

    def without_labels(self) -> "Playback":
        return self

    def of_cells(self, moment: Moment) -> Moment:
        """Return the moment without what only moves markers. Equal ones have equal cells."""
        return Moment(moment.step, moment.fresh, moment.route)

    def heads(self) -> tuple[Array, Array]:
        """Return some steps in rising order, from 0, and the cell in which each takes place."""
        return np.array([0]), np.array([self.space.start])

    def nearness(self, step: int) -> float:
        """Return how near that step is to the end, from 0 to 1. It is the pitch of its note."""
        return step / max(1, self.steps)

    def _nearness_to_goal(self, cell: int) -> float:
        """Return 1 at a goal, and 0 at the start's distance from one, in a straight line."""
        positions = self.space.positions  # by cell, as x + iy
        goals = positions[list(self.space.goals)]
        from_cell = abs(goals - positions[cell]).min()
        from_start = abs(goals - positions[self.space.start]).min()
        return 1 - float(from_cell / (from_start or 1))


def along(cells: Array | list[int], moves: float) -> Spot:
    """Return the spot so many moves along a route, or its end.

    After 2.5 moves, the spot is half of the way from `cells[2]` to `cells[3]`.
    """
    last = len(cells) - 1
    index = min(int(moves), last)
    following = min(index + 1, last)
    return Spot(cells[index], towards=cells[following], share=moves - index)


def head_of(space: Space, order: Array, moment: Moment) -> Spot:
    """Return where the marker of the current cell is. `order` has the cell of each step from 1.

    In the second half of a slow step it slides towards the next cell, if one move leads there.
    """
    this_and_next = order[moment.step - 1 : moment.step + 1]
    has_next = len(this_and_next) == 2
    slide = max(0, moment.between - 0.5) * 2  # from 0 to 1 over the second half of the step
    can_slide = slide > 0 and has_next and space.allows(this_and_next)[0]
    return along(this_and_next, slide if can_slide else 0)
