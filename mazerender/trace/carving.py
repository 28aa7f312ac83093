"""The record of a generator's work, and the tool that writes it."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from mazerender.arrays import Array, bits, flags, interleave
from mazerender.maze.exits import for_each_cell
from mazerender.maze.grid import CellGrid
from mazerender.maze.grid_maze import unwalled
from mazerender.progress import STEPS_PER_REPORT, Progress

T = TypeVar("T")

# What a cell is to the generator. A cell of set k has the role GROUP + k % GROUPS.
UNTOUCHED, DONE, ACTIVE, FRONTIER, GROUP = range(5)
GROUPS = 12

# How many numbers make one row of each of a carver's logs.
_ROLE_COLUMNS = 3
_OPENING_COLUMNS = 4
_UNLOGGED_COLUMNS = 2


class Changes(NamedTuple):
    """Values written to places, in step order."""

    steps: Array
    places: Array
    values: Array

    def apply(self, state: Array, after: int, until: int) -> None:
        """Write into `state` the values of the steps after `after`, up to and with `until`."""
        # With bounds of another type than the steps, `searchsorted` would copy all the steps.
        bounds = np.array([after, until], np.int32)
        first, end = self.steps.searchsorted(bounds, side="right")
        state[self.places[first:end]] = self.values[first:end]


@dataclass(frozen=True, eq=False)
class Carving:
    """A generator's record, in logged steps. A long walk or scan is logged only now and then."""

    heads: Array  # the cell worked on at each logged step
    counts: Array  # the steps taken in all, after each logged step from 0
    roles: Changes  # by cell
    openings: Changes  # by cell * sides + side
    starts_open: bool
    tries: int = 1
    loops: int = 0  # the walls that were opened afterwards

    @property
    def steps(self) -> int:
        return int(self.counts[-1])

    def logged(self, steps: int) -> int:
        """Return how many of the first so many steps are logged."""
        return int(self.counts.searchsorted(steps, side="right")) - 1

    def sides_before(self, grid: CellGrid) -> Array:
        """Return whether each side of each cell is open before the first step."""
        return (grid.neighbours >= 0) & self.starts_open


class Carver:
    """The recorder of a generator's work. Call `step`, then say what that step changes."""

    def __init__(
        self, grid: CellGrid, ends: tuple[int, ...], random: Random, task: str, progress: Progress
    ) -> None:
        self.grid = grid
        self.ends = ends
        self.random = random
        self.solid: Array | None = None  # the blocks, in a maze of blocks
        self.starts_open = False
        self._task = task
        self._progress = progress
        self._step = 0
        # Each log is a table, kept as one flat run of numbers because that grows fastest.
        self._heads = array("i")
        self._roles = array("i")  # rows of step, cell, role
        self._openings = array("i")  # rows of step, cell, other cell, whether it opens
        self._unlogged = array("q")  # rows of step, the steps passed over before it

    @cached_property
    def cells(self) -> list[int]:
        return list(np.flatnonzero(self.grid.present).tolist())

    @cached_property
    def around(self) -> list[tuple[int, ...]]:
        """Return, for each cell, what to add to its number to reach each of its neighbours."""
        # Cells with the same exits are of one kind, and share one tuple of offsets.
        exit_table = unwalled(self.grid).exits_by_length()
        offsets_by_kind = [tuple(offset for offset, _ in exits) for exits in exit_table.of_kinds]
        return for_each_cell(offsets_by_kind, exit_table.kinds)

    def pick(self, options: Sequence[T]) -> T:
        """Return one of the options at random."""
        return options[int(self.random.random() * len(options))]

    def step(self, head: int) -> None:
        """Begin a step at the cell `head`."""
        self._heads.append(head)
        self._step += 1
        if self._step % STEPS_PER_REPORT == 0:
            walls_changed = len(self._openings) // _OPENING_COLUMNS
            self.report(walls_changed)

    def pass_over(self, steps: int) -> None:
        """Add so many steps to the count before the next step, without logging them."""
        self._unlogged.fromlist([self._step + 1, steps])

    def report(self, cells_done: int) -> None:
        self._progress(self._task, cells_done, len(self.cells))

    def plant(self, cell: int, role: int) -> bytearray:
        """Take a first step at `cell`. Return, for each cell, whether it is in the maze."""
        self.step(cell)
        self.paint(cell, role)
        inside = bytearray(self.grid.count)
        inside[cell] = True
        return inside

    def dig(self, cell: int, other: int, role: int) -> None:
        """Take a step through the wall to `other`, and give that cell a role."""
        self.step(other)
        self._openings.fromlist([self._step, cell, other, True])
        self._roles.fromlist([self._step, other, role])

    def paint(self, cell: int, role: int) -> None:
        """Give a cell a role, as part of the current step."""
        self._roles.fromlist([self._step, cell, role])

    def open(self, cell: int, other: int) -> None:
        self._openings.fromlist([self._step, cell, other, True])

    def close(self, cell: int, other: int) -> None:
        self._openings.fromlist([self._step, cell, other, False])

    def paint_many(self, at: Array, cells: Array, roles: Array | int) -> None:
        """Give `cells[i]` its role in the coming step `at[i]`, where the next step is 0.

        Call `step_many` afterwards to take those steps.
        """
        self._log_many(self._roles, at, cells, roles)

    def open_many(self, at: Array, cells: Array, others: Array, opened: bool = True) -> None:
        """Open or close the wall from `cells[i]` to `others[i]` in the coming step `at[i]`."""
        self._log_many(self._openings, at, cells, others, opened)

    def step_many(self, heads: Array) -> None:
        """Take one step at each of the cells in `heads`."""
        self._heads.frombytes(heads.astype(np.int32).tobytes())
        self._step += len(heads)

    def sweep(self, heads: Array, at: Array, cells: Array, others: Array) -> None:
        """Take a step at each of the `heads`, and paint that cell as done.

        Step `at[i]` of these also opens the wall between `cells[i]` and `others[i]`.
        """
        self.paint_many(np.arange(len(heads)), heads, DONE)
        self.open_many(at, cells, others)
        self.step_many(heads)

    def _log_many(self, log: "array[int]", at: Array, *columns: Array | int) -> None:
        """Add a row to a log for each item of `at`, in the order of their steps.

        A row has the number of its step, and then a value from each of `columns`. `at` counts the
        coming steps from 0. A column that is one number gives that number to every row.
        After step 10, `at` [1, 0] and the column [7, 8] add the rows (11, 8) and (12, 7).
        """
        rows = np.empty((len(at), 1 + len(columns)), np.int32)
        rows[:, 0] = self._step + 1 + at
        for index, column in enumerate(columns, 1):
            rows[:, index] = column
        by_step = np.argsort(at, kind="stable")  # rows of the same step keep their order
        in_order = rows.take(by_step, axis=0)
        log.frombytes(in_order.tobytes())

    def record(self) -> tuple[Carving, Array]:
        """Return the steps so far, and the passages they leave: per cell, a bit for each side."""
        carving = Carving(
            heads=np.array(self._heads, np.int32),
            counts=self._step_counts(),
            roles=self._role_changes(),
            openings=self._side_changes(),
            starts_open=self.starts_open,
        )
        open_sides = carving.sides_before(self.grid)  # by cell and side
        carving.openings.apply(open_sides.ravel(), after=0, until=len(carving.heads))
        return carving, bits(open_sides)

    def standing_walls(self) -> tuple[Array, Array]:
        """Return the cells on the one side and on the other of each inner wall that stands."""
        _, passages = self.record()
        is_open = flags(passages, self.grid.sides)  # by cell and side
        cells, others, sides = self.grid.pairs()  # each has an item for each inner wall
        standing = ~is_open[cells, sides]
        return cells[standing], others[standing]

    def _step_counts(self) -> Array:
        """Return the steps taken in all, logged or not, after each logged step from 0.

        Three logged steps, with 5 passed over before the second, stand for [0, 1, 6, 1] steps.
        The running total of those is the result: [0, 1, 7, 8].
        """
        steps_stood_for = np.ones(len(self._heads) + 1, np.int64)
        steps_stood_for[0] = 0
        logged_steps, passed_over = _log_columns(self._unlogged, _UNLOGGED_COLUMNS)
        # This is `steps_stood_for[logged_steps] += passed_over`, but a repeated index adds again.
        np.add.at(steps_stood_for, logged_steps, passed_over)
        return steps_stood_for.cumsum()

    def _role_changes(self) -> Changes:
        # The copy puts each column into one piece of memory, where it is faster to search.
        steps, cells, roles = _log_columns(self._roles, _ROLE_COLUMNS).copy()
        return Changes(steps, cells, roles)

    def _side_changes(self) -> Changes:
        """Return two changes for each wall that was opened or closed, one for either side."""
        steps, cells, others, opened = _log_columns(self._openings, _OPENING_COLUMNS)
        # Each wall is listed twice in a row: as seen from its one cell, and from its other.
        here = interleave(cells, others)
        there = interleave(others, cells)
        sides = self.grid.side_towards(here, there).astype(np.int32)
        places = here * self.grid.sides + sides  # indices into a flat table by cell and side
        return Changes(steps.repeat(2), places, opened.repeat(2).astype(bool))


def _log_columns(log: "array[int]", count: int) -> Array:
    """Return the columns of a flat log whose rows have `count` numbers each."""
    return np.array(log).reshape(-1, count).T
