"""The grid maze: the kind of space whose cells lie on a grid, with walls between them."""

import cmath
import math
import operator
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Any

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.exits import SharedExits, priced_exits, ranks_of, shared_exits
from mazerender.maze.grid import CellGrid
from mazerender.maze.space import (
    GRAIN,
    OWN_ORDER,
    Description,
    ExitTable,
    Measure,
    Moves,
    Order,
    Space,
)
from mazerender.spec.values import Point

DIAGONAL = round(math.sqrt(2) * GRAIN) / GRAIN
_COMPASS_POINTS = ["e", "se", "s", "sw", "w", "nw", "n", "ne"]
_SETS_OF_MOVES = 256  # a cell's moves are eight bits


def bits(flags: Array) -> Array:
    """Pack each row of flags into one number, whose lowest bit is the first flag."""
    packed = np.zeros(len(flags), np.uint8)
    for place in range(flags.shape[1]):
        packed |= flags[:, place].view(np.uint8) << place
    return packed


def flags(packed: Array, places: int) -> Array:
    """Unpack each number into a row of flags, one for each of its lowest so many bits."""
    as_bytes = packed.astype(packed.dtype.newbyteorder("<"), copy=False)[:, None].view(np.uint8)
    return np.unpackbits(as_bytes, axis=1, count=places, bitorder="little").view(bool)


def block_passages(grid: CellGrid, floor: Array) -> Array:
    """Return the passages of a maze that has blocks and no thin walls."""
    return bits((grid.neighbours >= 0) & floor[grid.neighbours] & floor[:, None])


def octile(across: Array, down: Array) -> Array:
    """Return the length of the shortest way in straight and diagonal moves."""
    return np.asarray(np.maximum(across, down) + (DIAGONAL - 1) * np.minimum(across, down))


@dataclass(frozen=True, eq=False)
class MazeGraph(Space):
    """A move costs its length times the cost of the cell that it enters."""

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

    def between(self, start: int, goal: int) -> "MazeGraph":
        """Return the maze with other ends. It keeps all that is cached, which is slow to make."""
        other = copy(self)
        object.__setattr__(other, "start", start)
        object.__setattr__(other, "goals", (goal,))
        return other

    @cached_property
    def floor(self) -> Array:
        return self.grid.present if self.solid is None else self.grid.present & ~self.solid

    @cached_property
    def entry_costs(self) -> Array:
        return np.ones(self.grid.count) if self.costs is None else self.costs

    @cached_property
    def given_costs(self) -> Array | None:
        return None if self.costs is None else np.unique(self.costs[self.floor])

    @cached_property
    def moves_cost_alike(self) -> bool:
        has_diagonal_move = (self.moves >> self.grid.sides).any()
        return not has_diagonal_move and super().moves_cost_alike

    @property
    def is_symmetric(self) -> bool:
        return self.costs is None

    @property
    def dead_ends(self) -> int:
        return int(np.count_nonzero(np.bitwise_count(self.passages) == 1))

    # Directions: the sides of a cell, and then its diagonals. Direction 4 + k lies after side k.

    @cached_property
    def lengths(self) -> list[float]:
        """The length of a move in each direction."""
        straight = [1.0] * self.grid.sides
        return straight + [DIAGONAL] * 4 if self.diagonal else straight

    @cached_property
    def targets(self) -> Array:
        """Per cell and direction, the cell that a move would enter if no wall stood."""
        beyond = self.grid.neighbours
        if not self.diagonal:
            return beyond
        here = np.arange(self.grid.count, dtype=np.int32)[:, None]
        beyond_next_side = np.roll(beyond, -1, axis=1)
        return np.hstack([beyond, beyond + beyond_next_side - here])

    @cached_property
    def moves(self) -> Array:
        """Per cell, a bit for each direction that is open. A diagonal cuts no corner."""
        if not self.diagonal:
            return self.passages
        moves = self.passages.copy()
        for side in range(4):
            next_side = (side + 1) % 4
            both_ways_round = self._can_turn(side, next_side) & self._can_turn(next_side, side)
            moves |= both_ways_round << (4 + side)
        return moves

    def _can_turn(self, first: int, second: int) -> Array:
        """Return 1 for each cell that can be left by one side, and the next cell by the other."""
        onward = self.passages[self.grid.neighbours[:, first]]
        return np.asarray((self.passages >> first) & (onward >> second) & 1)

    def open_directions(self, cells: Array) -> Array:
        """Return a row of flags for each cell: whether each direction is open."""
        return flags(self.moves[cells], len(self.lengths))

    # Moves

    def moves_from(self, cells: Array) -> Iterator[Moves]:
        moves = self.moves[cells]
        for direction in range(len(self.lengths)):
            origins = np.flatnonzero(moves >> direction & 1)
            ends = self.targets[cells[origins], direction]
            yield Moves(origins, ends, self._cost_of_entering(ends, direction))

    def move_costs(self, starts: Array, ends: Array) -> Array:
        leads_there = (self.targets[starts] == ends[:, None]) & self.open_directions(starts)
        costs = self._cost_of_entering(ends, leads_there.argmax(axis=1))
        return np.where(leads_there.any(axis=1), costs, np.nan)

    def _cost_of_entering(self, cells: Array, directions: Array | int) -> Array:
        lengths = np.where(directions >= self.grid.sides, math.sqrt(2), 1)
        return np.asarray(lengths * self.entry_costs[cells])

    def exits(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        if order.preference or (measure != "units" and self.weighted):
            return self._exit_table(order, measure, in_reverse=False)
        return self._usual_exits

    def exits_in_reverse(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        if self.is_symmetric:
            return self.exits(order, measure)
        return self._exit_table(order, measure, in_reverse=True)

    @cached_property
    def _usual_exits(self) -> ExitTable:
        return self._exit_table(OWN_ORDER, "units", in_reverse=False)

    def _exit_table(self, order: Order, measure: Measure, in_reverse: bool) -> ExitTable:
        shared = self.exits_by_length(order)
        if measure == "moves":
            return shared.one_move_each().table()
        if self.costs is None:
            return shared.table()
        ground = self.in_units(self.costs) if measure == "units" else self.costs
        if in_reverse:
            return priced_exits(shared, ground, None)
        is_open = flags(self.moves, len(self.lengths))
        return priced_exits(shared, ground, np.where(is_open, self.targets, -1))

    def exits_by_length(self, order: Order = OWN_ORDER) -> SharedExits:
        """Return the exits as they would cost on level ground."""
        groups, examples = self._like_cells()
        targets = np.where(
            self.open_directions(examples), self.targets[examples], examples[:, None]
        )
        ranks = None
        if order.preference:
            ranks = ranks_of(self.positions[targets] - self.positions[examples, None], order)
        shared = shared_exits(targets - examples[:, None], ranks, self.lengths)
        return SharedExits(shared.of_kinds, shared.kinds[groups])

    def _like_cells(self) -> tuple[Array, Array]:
        """Group the cells that have the same moves. Return each one's group, and one of each."""
        cells = np.arange(self.grid.count, dtype=np.int32)
        patterns = self.grid.patterns
        if patterns.max() > 1:  # as on a circle, whose cells are nearly all unlike
            return cells, cells
        groups = patterns * _SETS_OF_MOVES + self.moves
        examples = np.zeros(groups.max() + 1, np.int32)
        examples[groups] = cells
        return groups, examples

    # Places and names

    @property
    def positions(self) -> Array:
        return self.grid.centres

    def place_array(self, cells: Array) -> Array:
        places = np.empty(len(cells), [("x", np.int32), ("y", np.int32)])  # lists as (x, y)
        places["x"], places["y"] = self.grid.coordinates(cells)
        return places

    def cell_at(self, place: Any) -> int:
        x, y = whole_pair(place)
        cell = self.grid.cell(x, y)
        if cell is None or not self.floor[cell]:
            where = "outside the maze" if cell is None else "a wall"
            raise InputError(f"({x}, {y}) is {where}; x is the column and y the row, from 0")
        return cell

    def name(self, cell: int) -> str:
        y, x = divmod(int(cell), self.grid.columns)
        return f"{column_name(x)}{y + 1}"

    # The estimate, and what sentences say

    def estimate(self, goal: int) -> Array:
        if not self.diagonal:
            return self.grid.fewest_moves(goal) * self.lowest_cost
        away = self.positions - self.positions[goal]
        return octile(abs(away.real), abs(away.imag)) * self.lowest_cost

    @property
    def description(self) -> Description:
        return Description(self.grid.shape, self.grid.columns, self.grid.rows)

    def compass_order(self, order: Order) -> list[str]:
        """The order is read off the middle cell of a small maze of this kind that has no walls."""
        maze, middle = unwalled(type(self.grid)(3, 3), self.diagonal), 4
        points = []
        for offset, _ in maze.exits(order)[middle]:
            heading = maze.positions[middle + offset] - maze.positions[middle]
            eighths = round(cmath.phase(heading) / (cmath.pi / 4))
            points.append(_COMPASS_POINTS[eighths])
        return points[::-1] if order.for_stack else points

    def formula_of(self, heuristic: str) -> str | None:
        if not self.grid.is_square:
            return heuristic if heuristic in ("auto", "zero") else None
        if heuristic == "auto":
            return "octile" if self.diagonal else "manhattan"
        return heuristic


def unwalled(grid: CellGrid, diagonal: bool = False) -> MazeGraph:
    return MazeGraph(grid, bits(grid.neighbours >= 0), start=0, goals=(0,), diagonal=diagonal)


def grid_maze(space: Space, need: str) -> MazeGraph:
    """Return the space as a grid maze, for the few things that `need` one."""
    if not isinstance(space, MazeGraph):
        raise InputError(f"{need} needs a grid of cells; use a maze")
    return space


def column_name(x: int) -> str:
    """Return A for 0, Z for 25 and AA for 26, as a spreadsheet does."""
    before, letter = divmod(x, len(ascii_uppercase))
    prefix = column_name(before - 1) if before else ""
    return prefix + ascii_uppercase[letter]


def whole_pair(point: Any) -> Point:
    try:
        x, y = map(operator.index, point)
    except (TypeError, ValueError):
        raise InputError(f"{point!r:.60} is not a cell; give two whole numbers") from None
    return x, y
