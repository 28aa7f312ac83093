"""The grid maze: the kind of space whose cells lie on a grid, with walls between them."""

import cmath
import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, Self

import numpy as np

from mazerender.arrays import Array, bits, flags
from mazerender.errors import InputError
from mazerender.maze.exits import (
    SharedExits,
    priced_exits,
    priced_exits_in_reverse,
    ranks_of,
    shared_exits,
)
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
from mazerender.spec.values import Corners, End, Point

DIAGONAL = round(math.sqrt(2) * GRAIN) / GRAIN  # rounded so that sums of it are exact
_COMPASS_POINTS = ["e", "se", "s", "sw", "w", "nw", "n", "ne"]
_SQUARE_SIDES = 4
_SETS_OF_MOVES = 256  # a cell's moves are eight bits


def block_passages(grid: CellGrid, floor: Array) -> Array:
    """Return the passages of a maze of blocks, where any two floor cells that touch are joined."""
    has_floor_beyond = (grid.neighbours >= 0) & floor[grid.neighbours]
    return bits(has_floor_beyond & floor[:, None])


def octile(across: Array, down: Array) -> Array:
    """Return the length of the shortest way in straight and diagonal moves."""
    return np.asarray(np.maximum(across, down) + (DIAGONAL - 1) * np.minimum(across, down))


@dataclass(frozen=True, eq=False)
class GridMaze(Space):
    """In a grid maze, a move costs its length times the cost of the cell that it enters."""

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

    @classmethod
    def of_blocks(
        cls,
        grid: CellGrid,
        floor: Array,
        start: int,
        goals: tuple[int, ...],
        costs: Array | None = None,
    ) -> Self:
        """Return a maze whose only walls are blocks: the cells that are not floor."""
        return cls(grid, block_passages(grid, floor), start, goals, costs, solid=~floor)

    @cached_property
    def floor(self) -> Array:
        return self.grid.present if self.solid is None else self.grid.present & ~self.solid

    @property
    def floor_plan(self) -> Array:
        """`floor_plan[row, column]` says whether that cell is floor. A circle has no such plan."""
        return self.floor.reshape(self.grid.rows, self.grid.columns)

    @property
    def has_only_blocks(self) -> bool:
        """This says whether all its walls are blocks, so that none parts two floor cells."""
        return np.array_equal(self.passages, block_passages(self.grid, self.floor))

    @cached_property
    def entry_costs(self) -> Array:
        return np.ones(self.grid.count) if self.costs is None else self.costs

    @cached_property
    def given_costs(self) -> Array | None:
        return None if self.costs is None else np.unique(self.costs[self.floor])

    @cached_property
    def moves_cost_alike(self) -> bool:
        diagonal_moves = self.moves >> self.grid.sides  # drops the bits of the straight moves
        return not diagonal_moves.any() and super().moves_cost_alike

    @property
    def is_symmetric(self) -> bool:
        return self.costs is None

    @property
    def dead_ends(self) -> int:
        open_sides = np.bitwise_count(self.passages)
        return int(np.count_nonzero(open_sides == 1))

    # Directions: a cell's sides come first, and then its diagonals. Direction 4 + k is the
    # diagonal between side k and the next side clockwise.

    @cached_property
    def lengths(self) -> list[float]:
        """`lengths[direction]` is the length of a move in that direction."""
        straight = [1.0] * self.grid.sides
        diagonals = [DIAGONAL] * _SQUARE_SIDES if self.diagonal else []
        return straight + diagonals

    @cached_property
    def targets(self) -> Array:
        """`targets[cell, direction]` is the cell that a move would enter if no wall stood."""
        beyond = self.grid.neighbours
        if not self.diagonal:
            return beyond
        here = np.arange(self.grid.count, dtype=np.int32)[:, None]
        # A diagonal is a move through one side plus a move through the next: east plus south.
        offset_of_next_side = np.roll(beyond, -1, axis=1) - here  # E, S, W, N roll to S, W, N, E
        return np.hstack([beyond, beyond + offset_of_next_side])

    @cached_property
    def moves(self) -> Array:
        """`moves[cell]` has a bit set for each direction that is open.

        A diagonal is open only if both ways round its corner are, such as east then south, and
        south then east.
        """
        if not self.diagonal:
            return self.passages
        moves = self.passages.copy()
        for side in range(_SQUARE_SIDES):
            next_side = (side + 1) % _SQUARE_SIDES
            both_ways_round = self._can_turn(side, next_side) & self._can_turn(next_side, side)
            moves |= both_ways_round << (_SQUARE_SIDES + side)
        return moves

    def _can_turn(self, first: int, second: int) -> Array:
        """Return 1 for each cell from which one can move through side `first`, then `second`."""
        next_cells = self.grid.neighbours[:, first]
        first_is_open = self.passages >> first  # in the lowest bit
        second_is_open = self.passages[next_cells] >> second
        return np.asarray(first_is_open & second_is_open & 1)

    def open_directions(self, cells: Array) -> Array:
        """Return a row of flags for each cell: whether each direction is open."""
        return flags(self.moves[cells], len(self.lengths))

    # Moves

    def moves_from(self, cells: Array) -> Iterator[Moves]:
        """Yield every move out of these cells, in one batch for each direction."""
        open_bits = self.moves[cells]
        for direction in range(len(self.lengths)):
            origins = np.flatnonzero((open_bits >> direction) & 1)  # indices into `cells`
            ends = self.targets[cells[origins], direction]
            yield Moves(origins, ends, self._cost_of_entering(ends, direction))

    def move_costs(self, starts: Array, ends: Array) -> Array:
        """Return the cost of the move from each start to its end, or NaN where there is none."""
        # This has a row for each start, with a flag for each direction.
        leads_to_end = (self.targets[starts] == ends[:, None]) & self.open_directions(starts)
        directions = leads_to_end.argmax(axis=1)  # the first True in each row, or 0 if none
        has_move = leads_to_end.any(axis=1)
        return np.where(has_move, self._cost_of_entering(ends, directions), np.nan)

    def _cost_of_entering(self, cells: Array, directions: Array | int) -> Array:
        """Return the cost of moving into each cell in its direction."""
        is_diagonal = directions >= self.grid.sides
        lengths = np.where(is_diagonal, math.sqrt(2), 1)
        return np.asarray(lengths * self.entry_costs[cells])

    def exits(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        """Return the moves out of each cell. The usual table is cached, and any other is built."""
        costs_differ_from_usual = measure != "units" and self.weighted
        if order.preference or costs_differ_from_usual:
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
        """Build the table of exits, with the costs that `measure` asks for.

        With "moves", each exit costs 1. With "cost", it costs its length times the cost of the cell
        that it enters. With "units", that is scaled to whole units, so that sums tie exactly.
        """
        exits_by_length = self.exits_by_length(order)
        if measure == "moves":
            return exits_by_length.one_move_each().table()
        if self.costs is None:
            return exits_by_length.table()
        entry_costs = self.in_units(self.costs) if measure == "units" else self.costs
        if in_reverse:
            return priced_exits_in_reverse(exits_by_length, entry_costs)
        is_open = flags(self.moves, len(self.lengths))
        return priced_exits(exits_by_length, entry_costs, np.where(is_open, self.targets, -1))

    def exits_by_length(self, order: Order = OWN_ORDER) -> SharedExits:
        """Return the exits with each move's length as its cost, ignoring the cells' costs."""
        # Cells of one group have the same exits, so only one example of each is worked out.
        group_of_cell, examples = self._groups_with_equal_moves()
        here = examples[:, None]  # a column; the arrays below are by example and direction
        # A closed direction stays here, which gives it an offset of 0.
        targets = np.where(self.open_directions(examples), self.targets[examples], here)
        ranks = None
        if order.preference:
            headings = self.positions[targets] - self.positions[here]
            ranks = ranks_of(headings, order)
        exits_of_groups = shared_exits(targets - here, ranks, self.lengths)
        return SharedExits(exits_of_groups.of_kinds, exits_of_groups.kinds[group_of_cell])

    def _groups_with_equal_moves(self) -> tuple[Array, Array]:
        """Return the group of each cell, and an example cell for each group.

        Cells are in one group if they have the same open directions and the same pattern, which
        means that their neighbours lie at the same offsets.
        """
        cells = np.arange(self.grid.count, dtype=np.int32)
        patterns = self.grid.patterns
        if patterns.max() > 1:  # on a circle, each cell is a group of its own
            return cells, cells
        group_of_cell = patterns * _SETS_OF_MOVES + self.moves  # one number for each such pair
        examples = np.zeros(group_of_cell.max() + 1, np.int32)
        examples[group_of_cell] = cells  # each group keeps one of its cells
        return group_of_cell, examples

    # Places and names

    @property
    def positions(self) -> Array:
        return self.grid.centres

    def place_array(self, cells: Array) -> Array:
        """Return an array with the fields x and y, whose `tolist()` gives (x, y) tuples."""
        places = np.empty(len(cells), dtype=[("x", np.int32), ("y", np.int32)])
        places["x"], places["y"] = self.grid.coordinates(cells)
        return places

    def cell_at(self, place: Any) -> int:
        """Return the number of the open cell at (x, y). Raise an InputError if there is none."""
        rows, floor = self._for_finding_cells
        try:  # a user's solver asks at every step, so the usual case is kept short
            x, y = place
            cell: int = rows[y][x]  # a negative index counts from the end, so it is refused next
            if x >= 0 and y >= 0 and floor[cell]:
                return cell
        except (TypeError, ValueError, IndexError):
            pass
        x, y = whole_pair(place)
        where = "outside the maze" if self.grid.cell(x, y) is None else "a wall"
        raise InputError(f"({x}, {y}) is {where}; x is the column and y the row, from 0")

    @cached_property
    def _for_finding_cells(self) -> tuple[list[range], bytes]:
        """These are each row's cells and the floor, in forms that Python indexes quickly."""
        row_starts = self.grid.row_starts().tolist()
        rows = [range(start, end) for start, end in pairwise(row_starts)]
        return rows, self.floor.tobytes()

    def cell_named(self, typed: End) -> int:
        if not typed.point:
            raise InputError(f"cannot read {typed.name!r}; write it like [3, 4]")
        return self.cell_at(typed.point)

    def cells_between(self, corners: Corners) -> Array:
        return self.grid.cells_between(corners)

    def name(self, cell: int) -> str:
        """Return the cell's name as a spreadsheet would give it, such as B3."""
        y, x = divmod(int(cell), self.grid.columns)
        return f"{column_name(x)}{y + 1}"

    @property
    def name_ranks(self) -> Array:
        x, y = self.grid.coordinates(np.arange(self.count))
        return np.asarray(x * self.grid.rows + y)  # by column and then by row: A1, A2, B1

    # The estimate, and what sentences say

    def estimate(self, goal: int) -> Array:
        """Return each cell's cost to `goal` as if there were no walls, and only the lowest cost."""
        if not self.diagonal:
            return self.grid.fewest_moves(goal) * self.lowest_cost
        away = self.positions - self.positions[goal]
        return octile(abs(away.real), abs(away.imag)) * self.lowest_cost

    @property
    def description(self) -> Description:
        return Description(self.grid.shape, self.grid.columns, self.grid.rows)

    def compass_order(self, order: Order) -> list[str]:
        """Return the compass points in which exits are examined, such as "e", favourite first."""
        # The middle cell of a 3 by 3 maze without walls has every exit, so it shows the order.
        small_grid = type(self.grid)(3, 3)
        maze = unwalled(small_grid, self.diagonal)
        middle_cell = 4
        compass_points = []
        for offset, _ in maze.exits(order)[middle_cell]:
            heading = maze.positions[middle_cell + offset] - maze.positions[middle_cell]
            eighths_of_a_turn = round(cmath.phase(heading) / (cmath.pi / 4))
            compass_points.append(_COMPASS_POINTS[eighths_of_a_turn])
        # A stack lists its favourite exit last.
        return compass_points[::-1] if order.for_stack else compass_points

    def formula_of(self, heuristic: str) -> str | None:
        """Return the name of the heuristic's formula, or None if this grid has none for it."""
        if not self.grid.is_square:
            return heuristic if heuristic in ("auto", "zero") else None
        if heuristic == "auto":
            return "octile" if self.diagonal else "manhattan"
        return heuristic


def unwalled(grid: CellGrid, diagonal: bool = False) -> GridMaze:
    """Return a maze on the grid in which every cell is open to all its neighbours."""
    return GridMaze(grid, bits(grid.neighbours >= 0), start=0, goals=(0,), diagonal=diagonal)


def grid_maze(space: Space, need: str) -> GridMaze:
    """Return the space if it is a grid maze. If not, raise an error that says `need` needs one."""
    if not isinstance(space, GridMaze):
        raise InputError(f"{need} needs a grid of cells; use a maze")
    return space


def column_name(x: int) -> str:
    """Return A for 0, Z for 25 and AA for 26, as a spreadsheet does."""
    before, letter = divmod(x, len(ascii_uppercase))
    prefix = column_name(before - 1) if before else ""
    return prefix + ascii_uppercase[letter]


def whole_pair(point: Any) -> Point:
    """Return the point as two integers, or raise an InputError if it is anything else."""
    try:
        x, y = map(operator.index, point)
    except (TypeError, ValueError):
        raise InputError(f"{point!r:.60} is not a cell; give two whole numbers") from None
    return x, y
