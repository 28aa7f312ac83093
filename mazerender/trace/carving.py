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
        first, last = self.steps.searchsorted(np.array([after, until], np.int32), side="right")
        state[self.places[first:last]] = self.values[first:last]

    def tally(self, counts: Array, steps: int) -> Array:
        """After each step from 0, the number of places whose latest value is one that `counts`."""
        order = np.argsort(self.places, kind="stable")
        places, gain = self.places[order], counts[order].astype(np.int8)
        gain[1:] -= gain[:-1] * (places[1:] == places[:-1])
        return np.bincount(self.steps[order], gain, minlength=steps + 1).cumsum().astype(np.int32)


@dataclass(frozen=True, eq=False)
class Carving:
    """Its arrays count logged steps. A long walk or scan is logged only now and then."""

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
        """How many of the first so many steps are logged."""
        return int(self.counts.searchsorted(steps, side="right")) - 1

    def walls_changed(self) -> Array:
        """After each logged step from 0, how many walls are no longer as they began."""
        sides = self.openings.tally(self.openings.values != self.starts_open, len(self.heads))
        return sides // 2

    def active_counts(self) -> Array:
        return self.roles.tally(self.roles.values == ACTIVE, len(self.heads))

    def sides_before(self, grid: CellGrid) -> Array:
        """Whether each side of each cell is open before the first step."""
        return (grid.neighbours >= 0) & self.starts_open


class Carver:
    """A generator calls `step`, then says what that step changes."""

    def __init__(
        self, grid: CellGrid, ends: tuple[int, ...], random: Random, task: str, progress: Progress
    ) -> None:
        self.grid, self.ends, self.random = grid, ends, random
        self.solid: Array | None = None  # the blocks, in a maze of blocks
        self.starts_open = False
        self._task, self._progress = task, progress
        self._heads, self._roles, self._openings = array("i"), array("i"), array("i")
        self._step, self._unlogged = 0, array("q")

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
        self._heads.append(head)
        self._step += 1
        if not self._step % STEPS_PER_REPORT:
            self.report(len(self._openings) // 4)

    def pass_over(self, steps: int) -> None:
        """Count steps before the next one that are not logged."""
        self._unlogged.fromlist([self._step + 1, steps])

    def report(self, cells_done: int) -> None:
        self._progress(self._task, cells_done, len(self.cells))

    def plant(self, cell: int, role: int) -> bytearray:
        """A first step at `cell`. Return, for each cell, whether it is in the maze."""
        self.step(cell)
        self.paint(cell, role)
        inside = bytearray(self.grid.count)
        inside[cell] = True
        return inside

    def dig(self, cell: int, other: int, role: int) -> None:
        """A step through the wall to `other`."""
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
        """As `paint`, in the coming steps: `at` counts them from 0. Then call `step_many`."""
        self._log_many(self._roles, at, cells, roles)

    def open_many(self, at: Array, cells: Array, others: Array, opened: bool = True) -> None:
        self._log_many(self._openings, at, cells, others, opened)

    def step_many(self, heads: Array) -> None:
        self._heads.frombytes(heads.astype(np.int32).tobytes())
        self._step += len(heads)

    def sweep(self, heads: Array, at: Array, cells: Array, others: Array) -> None:
        """Many steps at once: each head is finished, and step `at[i]` opens the i-th wall."""
        self.paint_many(np.arange(len(heads)), heads, DONE)
        self.open_many(at, cells, others)
        self.step_many(heads)

    def _log_many(self, log: "array[int]", at: Array, *columns: Array | int) -> None:
        rows = np.empty((len(at), 1 + len(columns)), np.int32)
        for place, column in enumerate([self._step + 1 + at, *columns]):
            rows[:, place] = column
        log.frombytes(rows.take(np.argsort(at, kind="stable"), axis=0).tobytes())

    def record(self) -> tuple[Carving, Array]:
        """The steps so far, and the passages that they leave."""
        steps, cells, others, opened = np.array(self._openings, np.int32).reshape(-1, 4).T
        here, there = (
            np.stack(pair, axis=1).ravel() for pair in ((cells, others), (others, cells))
        )
        sides = here * self.grid.sides + self.grid.side_towards(here, there).astype(np.int32)
        taken = np.ones(len(self._heads) + 1, np.int64)
        before, passed_over = np.array(self._unlogged, np.int64).reshape(-1, 2).T
        np.add.at(taken, before, passed_over)
        carving = Carving(
            np.array(self._heads, np.int32),
            taken.cumsum() - 1,
            Changes(*np.array(self._roles, np.int32).reshape(-1, 3).T.copy()),
            Changes(steps.repeat(2), sides, opened.repeat(2).astype(bool)),
            self.starts_open,
        )
        open_sides = carving.sides_before(self.grid)
        carving.openings.apply(open_sides.ravel(), 0, len(carving.heads))
        return carving, bits(open_sides)

    def standing_walls(self) -> tuple[Array, Array]:
        cells, others, sides = self.grid.pairs()
        standing = ~flags(self.record()[1], self.grid.sides)[cells, sides]
        return cells[standing], others[standing]
