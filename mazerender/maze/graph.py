"""The maze itself. It never changes, so a search cannot leave marks in it."""

import math
from array import array
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid import CellGrid

# Sums of numbers with 30 binary places are exact, so equal routes tie whatever their order.
_GRAIN = 2**30
DIAGONAL = round(math.sqrt(2) * _GRAIN) / _GRAIN
_MOST_DECIMALS = 9

Exits: TypeAlias = tuple[tuple[int, float], ...]
"""The moves out of one cell: what to add to its index, and the move's length."""


def bits(flags: Array) -> Array:
    """Each row of flags as one number, its first flag the lowest bit."""
    packed = np.zeros(len(flags), np.uint8)
    for place in range(flags.shape[1]):
        packed |= flags[:, place].view(np.uint8) << place
    return packed


def flags(packed: Array, places: int) -> Array:
    return np.unpackbits(packed[:, None], axis=1, count=places, bitorder="little").view(bool)


def block_passages(grid: CellGrid, floor: Array) -> Array:
    """The passages of a maze that has blocks and no thin walls."""
    return bits((grid.neighbours >= 0) & floor[grid.neighbours] & floor[:, None])


@dataclass(frozen=True, eq=False)
class MazeGraph:
    grid: CellGrid
    passages: Array  # per cell, a bit for each open side
    start: int
    goals: tuple[int, ...]
    costs: Array | None = None  # of entering each cell; None where all are 1
    solid: Array | None = None  # blocks; None in a maze of thin walls
    diagonal: bool = False

    def __post_init__(self) -> None:
        if self.diagonal:
            self.grid.check_diagonals()

    @cached_property
    def floor(self) -> Array:
        """Whether each cell can be stood on."""
        return self.grid.present if self.solid is None else self.grid.present & ~self.solid

    @cached_property
    def floor_count(self) -> int:
        return int(np.count_nonzero(self.floor))

    @cached_property
    def entry_costs(self) -> Array:
        return np.ones(self.grid.count) if self.costs is None else self.costs

    @cached_property
    def lowest_cost(self) -> float:
        return 1.0 if self.costs is None else float(self.costs[self.floor].min())

    @property
    def weighted(self) -> bool:
        """Whether a route's cost can differ from its number of moves."""
        return self.costs is not None or self.diagonal

    @cached_property
    def moves_cost_alike(self) -> bool:
        """Whether the fewest moves are always the lowest cost, as on ground that all costs 2."""
        has_diagonals = (self.moves >> self.grid.sides).any()
        highest = float(self.entry_costs[self.floor].max())
        return not has_diagonals and highest == self.lowest_cost

    @cached_property
    def cost_decimals(self) -> int | None:
        """How many decimals the costs have; None for costs such as 1/3."""
        if self.costs is None:
            return 0
        costs = np.unique(self.costs[self.floor])
        for decimals in range(_MOST_DECIMALS + 1):
            if np.allclose(costs.round(decimals), costs, rtol=1e-12, atol=0):
                return decimals
        return None

    @property
    def cost_scale(self) -> float:
        """A search counts in units, of which so many make a cost of 1.

        As floats, 0.1 + 0.2 does not tie with 0.3. In units of a tenth, 1 + 2 ties with 3.
        """
        return 1 / self.lowest_cost if self.cost_decimals is None else 10.0**self.cost_decimals

    def in_units(self, costs: Array) -> Array:
        """Costs or estimates as a search counts them, without the noise in their last bits."""
        return np.asarray(np.rint(costs * (self.cost_scale * _GRAIN)) / _GRAIN)

    @cached_property
    def unit_costs(self) -> Array:
        return self.entry_costs if self.costs is None else self.in_units(self.costs)

    @cached_property
    def targets(self) -> Array:
        """Per cell and direction, where a move leads. Direction 4 + k lies after side k."""
        beyond = self.grid.neighbours
        if not self.diagonal:
            return beyond
        here = np.arange(self.grid.count, dtype=np.int32)[:, None]
        return np.hstack([beyond, beyond + np.roll(beyond, -1, axis=1) - here])

    @cached_property
    def moves(self) -> Array:
        """Per cell, a bit for each direction that is open. A diagonal cuts no corner."""
        moves = self.passages.copy()
        for side in range(4) if self.diagonal else ():
            turn, beyond = (side + 1) % 4, self.grid.neighbours
            one_way = (self.passages >> side) & (self.passages[beyond[:, side]] >> turn)
            other_way = (self.passages >> turn) & (self.passages[beyond[:, turn]] >> side)
            moves |= (one_way & other_way & 1) << (4 + side)
        return moves

    @cached_property
    def lengths(self) -> list[float]:
        """Of a move in each direction."""
        straight = [1.0] * self.grid.sides
        return straight + [DIAGONAL] * 4 if self.diagonal else straight

    @cached_property
    def exits(self) -> list[Exits]:
        return self.exits_by(None)

    def exits_by(self, rank: Callable[[Array], Array] | None) -> list[Exits]:
        """Every cell's exits, sorted by the rank of their heading. Like cells share one tuple."""
        kinds = self.grid.patterns * 256 + self.moves
        if kinds.max() >= 512:  # cells that are nearly all unlike
            kinds = np.arange(self.grid.count)
        examples = np.zeros(kinds.max() + 1, np.int32)
        examples[kinds] = np.arange(len(kinds))
        ways = np.arange(len(self.lengths), dtype=np.int32)
        is_open = flags(self.moves[examples], len(ways))
        targets = np.where(is_open, self.targets[examples], 0)
        # Each move as one number: its offset and its direction, or 0 where there is none.
        moves = ((targets - examples[:, None]) * 8 + ways) * is_open
        if rank:
            ranks = rank(self.grid.centres[targets] - self.grid.centres[examples, None])
            moves = np.take_along_axis(moves, ranks.argsort(axis=1, kind="stable"), axis=1)
        rows = np.ascontiguousarray(moves, np.int32).view(f"V{4 * len(ways)}").ravel().tolist()
        exits = {
            row: tuple((move >> 3, self.lengths[move & 7]) for move in array("i", row) if move)
            for row in set(rows)
        }
        table = np.fromiter(map(exits.__getitem__, rows), object, len(rows))
        shared: list[Exits] = table[kinds].tolist()
        return shared

    def between(self, start: int, goal: int) -> "MazeGraph":
        """With other ends. Nothing that is cached depends on them, so it is kept."""
        other = copy(self)
        vars(other).update(start=start, goals=(goal,))
        return other

    def opened(self, columns: int, rows: int) -> "MazeGraph":
        """A maze with the same kind of cells and moves, and no walls."""
        grid = type(self.grid)(columns, rows)
        return MazeGraph(grid, bits(grid.neighbours >= 0), 0, (0,), diagonal=self.diagonal)

    def directions(self, route: Array) -> Array:
        """The direction of each move of a route, or -1 where the maze allows none."""
        here = route[:-1]
        open_ways = flags(self.moves[here], len(self.lengths))
        taken = (self.targets[here] == route[1:, None]) & open_ways
        return np.where(taken.any(axis=1), taken.argmax(axis=1), -1)

    def cost_of(self, route: Array) -> float:
        """The cost of the cells entered, so the start is free."""
        lengths = np.where(self.directions(route) >= self.grid.sides, math.sqrt(2), 1)
        return math.fsum((lengths * self.entry_costs[route[1:]]).tolist())

    @property
    def dead_ends(self) -> int:
        return int(np.count_nonzero(np.bitwise_count(self.passages) == 1))


def place(grid: CellGrid, floor: Array, point: tuple[int, int], key: str) -> int:
    """The cell at a point that the user gave for the start or the goal."""
    cell, (x, y) = grid.cell(*point), point
    if cell is None:
        last_x, last_y = grid.points([grid.count - 1])[0]
        raise InputError(f"{x},{y} is outside the maze; use 0,0 to {last_x},{last_y}", key)
    if not floor[cell]:
        cells = np.flatnonzero(floor)
        x_near, y_near = grid.points(
            [cells[abs(grid.centres[cells] - grid.centres[cell]).argmin()]]
        )[0]
        raise InputError(f"{x},{y} is not an open cell; the nearest is {x_near},{y_near}", key)
    return cell
