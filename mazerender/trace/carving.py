"""The record of a generator's work, and the tool that writes it."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.exits import for_each_cell
from mazerender.maze.graph import bits, flags, unwalled
from mazerender.maze.grid import CellGrid
from mazerender.progress import STEPS_PER_REPORT, Progress

T = TypeVar("T")

# What a cell is to the generator. A cell of set k has the role GROUP + k % GROUPS.
UNTOUCHED, DONE, ACTIVE, FRONTIER, GROUP = range(5)
GROUPS = 12


class Changes(NamedTuple):
    """Values written to places, in step order."""

    steps: Array
    places: Array
    values: Array

    def apply(self, state: Array, after: int, until: int) -> None:
        """Write into `state` the values of the steps after `after`, up to and with `until`."""
        bounds = np.array([after, until], np.int32)  # as the steps are, or those would be copied
        first, last = self.steps.searchsorted(bounds, side="right")
        state[self.places[first:last]] = self.values[first:last]

    def tally(self, counts: Array, steps: int) -> Array:
        """Return, after each step from 0, the number of places whose latest change `counts`."""
        # Sorted by place, each change comes right after the one that it overwrites.
        order = np.argsort(self.places, kind="stable")
        places = self.places[order]
        gains = counts[order].astype(np.int8)
        overwrites = places[1:] == places[:-1]
        gains[1:] -= gains[:-1] * overwrites
        gain_by_step = np.bincount(self.steps[order], weights=gains, minlength=steps + 1)
        return gain_by_step.cumsum().astype(np.int32)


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

    def walls_changed(self) -> Array:
        """Return, after each logged step from 0, how many walls are no longer as they began."""
        is_changed = self.openings.values != self.starts_open
        return self.openings.tally(is_changed, len(self.heads)) // 2  # a wall has two sides

    def active_counts(self) -> Array:
        """Return, after each logged step from 0, how many cells are active."""
        return self.roles.tally(self.roles.values == ACTIVE, len(self.heads))

    def sides_before(self, grid: CellGrid) -> Array:
        """Return whether each side of each cell is open before the first step."""
        return (grid.neighbours >= 0) & self.starts_open


class Carver:
    """A generator calls `step`, then says what that step changes."""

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
        """For each cell, what to add to it to reach each of its neighbours."""
        shared = unwalled(self.grid).exits_by_length()
        offsets = [tuple(offset for offset, _ in exits) for exits in shared.of_kinds]
        return for_each_cell(offsets, shared.kinds)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random.random() * len(options))]

    def step(self, head: int) -> None:
        """Begin a step at the cell `head`."""
        self._heads.append(head)
        self._step += 1
        if self._step % STEPS_PER_REPORT == 0:
            walls_changed = len(self._openings) // 4
            self.report(walls_changed)

    def pass_over(self, steps: int) -> None:
        """Count steps before the next one that are not logged."""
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
        self._roles.fromlist([self._step, cell, role])

    def open(self, cell: int, other: int) -> None:
        self._openings.fromlist([self._step, cell, other, True])

    def close(self, cell: int, other: int) -> None:
        self._openings.fromlist([self._step, cell, other, False])

    def paint_many(self, at: Array, cells: Array, roles: Array | int) -> None:
        """Paint cells in the coming steps, which `at` counts from 0. Then call `step_many`."""
        self._log_many(self._roles, at, cells, roles)

    def open_many(self, at: Array, cells: Array, others: Array, opened: bool = True) -> None:
        """Open or close walls in the coming steps, which `at` counts from 0."""
        self._log_many(self._openings, at, cells, others, opened)

    def step_many(self, heads: Array) -> None:
        self._heads.frombytes(heads.astype(np.int32).tobytes())
        self._step += len(heads)

    def sweep(self, heads: Array, at: Array, cells: Array, others: Array) -> None:
        """Take many steps at once: each finishes its head, and step `at[i]` opens wall i."""
        self.paint_many(np.arange(len(heads)), heads, DONE)
        self.open_many(at, cells, others)
        self.step_many(heads)

    def _log_many(self, log: "array[int]", at: Array, *columns: Array | int) -> None:
        """Add rows to a log in the order of their steps. Each has its step, and then `columns`."""
        rows = np.empty((len(at), 1 + len(columns)), np.int32)
        for place, column in enumerate([self._step + 1 + at, *columns]):
            rows[:, place] = column
        in_order = rows.take(np.argsort(at, kind="stable"), axis=0)
        log.frombytes(in_order.tobytes())

    def record(self) -> tuple[Carving, Array]:
        """Return the steps so far, and the passages that they leave."""
        carving = Carving(
            heads=np.array(self._heads, np.int32),
            counts=self._step_counts(),
            roles=self._role_changes(),
            openings=self._side_changes(),
            starts_open=self.starts_open,
        )
        open_sides = carving.sides_before(self.grid)
        carving.openings.apply(open_sides.ravel(), 0, len(carving.heads))
        return carving, bits(open_sides)

    def standing_walls(self) -> tuple[Array, Array]:
        """Return the cells on the one side and on the other of each inner wall that stands."""
        _, passages = self.record()
        is_open = flags(passages, self.grid.sides)
        cells, others, sides = self.grid.pairs()
        standing = ~is_open[cells, sides]
        return cells[standing], others[standing]

    def _step_counts(self) -> Array:
        """Return the steps taken in all, logged or not, after each logged step from 0."""
        taken = np.ones(len(self._heads) + 1, np.int64)
        taken[0] = 0
        steps, passed_over = _columns(self._unlogged, 2)
        np.add.at(taken, steps, passed_over)
        return taken.cumsum()

    def _role_changes(self) -> Changes:
        steps, cells, roles = _columns(self._roles, 3).copy()  # so that each lies in one piece
        return Changes(steps, cells, roles)

    def _side_changes(self) -> Changes:
        """Return two changes for each wall that was opened or closed, one for either side."""
        steps, cells, others, opened = _columns(self._openings, 4)
        here = np.stack([cells, others], axis=1).ravel()
        there = np.stack([others, cells], axis=1).ravel()
        places = here * self.grid.sides + self.grid.side_towards(here, there).astype(np.int32)
        return Changes(steps.repeat(2), places, opened.repeat(2).astype(bool))


def _columns(log: "array[int]", count: int) -> Array:
    """Return the columns of a log that has so many."""
    return np.array(log).reshape(-1, count).T
