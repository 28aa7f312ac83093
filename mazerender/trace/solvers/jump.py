"""Jump point search: A* that expands only the cells where a shortest route may have to turn."""

from array import array
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazerender.arrays import NEVER
from mazerender.errors import InputError
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.space import Exits, Space
from mazerender.trace.search import Scan, Search
from mazerender.trace.solvers.front import Front
from mazerender.trace.solvers.task import Task

# In the order of `GridMaze.targets`: east, south, west, north, then the diagonal after each.
_HEADINGS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]

# For each direction, the bits of the two sides that a jump passes. A diagonal passes none.
_FLANKS = [0b1010, 0b0101, 0b1010, 0b0101, 0, 0, 0, 0]

# For each direction, those that are scanned from every cell on its way. The diagonals scan, or in
# a maze without them, up and down do.
_SCANS_OF_FOUR: list[tuple[int, ...]] = [(), (0, 2), (), (0, 2)]
_SCANS_OF_EIGHT: list[tuple[int, ...]] = [(), (), (), (), (0, 1), (1, 2), (2, 3), (3, 0)]


def jump_search(task: Task, front: Front) -> Search:
    """Run the front with jumps in place of its single moves, and return its record."""
    maze = _uniform_block_grid(task.space)
    jumps = _Jumps(maze, front)
    front.exits = jumps
    progress_only = task.watch._replace(frontiers=0)
    jump_points = front.route_to(set(maze.goals), progress_only)
    route = None if jump_points is None else jumps.filled_in(jump_points)
    return replace(front.record(route), parent=None, scan=jumps.scan())


def _uniform_block_grid(space: Space) -> GridMaze:
    """Return the space if it is a square grid of blocks with one cost, and else raise an error."""
    if isinstance(space, GridMaze) and space.grid.is_square:
        has_one_cost = space.given_costs is None or len(space.given_costs) == 1
        if space.has_only_blocks and has_one_cost:
            return space
    raise InputError(
        "jump=true needs a square grid of blocks that all cost the same, such as a .map file; "
        "use plain astar on this maze",
        "algos",
    )


class _Jumps:
    """An exit table whose moves are the long ones to the next jump points."""

    def __init__(self, maze: GridMaze, front: Front) -> None:
        self._front = front
        self._columns = maze.grid.columns
        self._open_directions = maze.moves.tobytes()  # per cell, a bit for each open direction
        self._goals = set(maze.goals)
        self._offsets = [dx + dy * maze.grid.columns for dx, dy in _HEADINGS]
        ground_cost = float(maze.in_units(np.array(maze.lowest_cost)))
        self._costs = [length * ground_cost for length in maze.lengths]  # of a move, by direction
        self._side_scans = _SCANS_OF_EIGHT if maze.diagonal else _SCANS_OF_FOUR
        self._scanned_at = array("i", [NEVER]) * maze.count
        self._scanned_from = array("i", [-1]) * maze.count
        self._scanned_at[maze.start] = 0
        self._scanned_from[maze.start] = maze.start

    def __getitem__(self, cell: int) -> Exits:
        """Return the offset and the cost of each jump that leads on from the cell."""
        exits = []
        for direction in self._onward_directions(cell):
            moves = self._jump(cell, direction)
            if moves:
                exits.append((moves * self._offsets[direction], moves * self._costs[direction]))
        return exits

    def scan(self) -> Scan:
        """Return the record of the cells that the jumps have passed over."""
        scanned_at = np.asarray(self._scanned_at)  # per cell, the step that first passed over it
        steps = scanned_at[scanned_at != NEVER]
        cells_per_step = np.bincount(steps, minlength=len(self._front.order) + 1)
        return Scan(scanned_at, np.asarray(self._scanned_from), cells_per_step.cumsum())

    def filled_in(self, jump_points: list[int]) -> list[int]:
        """Return the route through these jump points, with every cell between them."""
        route = [jump_points[0]]
        for here, there in pairwise(jump_points):
            dx, dy = self._heading(here, there)
            offset = dx + dy * self._columns
            route += range(here + offset, there + offset, offset)
        return route

    def _heading(self, here: int, there: int) -> tuple[int, int]:
        """Return the direction from one cell to another as x and y, each -1, 0 or 1."""
        y, x = divmod(here, self._columns)
        to_y, to_x = divmod(there, self._columns)
        return _sign(to_x - x), _sign(to_y - y)

    def _onward_directions(self, cell: int) -> list[int]:
        """Return every direction that does not lead back towards the cell's parent."""
        parent = self._front.parent[cell]
        dx, dy = self._heading(parent, cell) if parent >= 0 else (0, 0)
        headings = _HEADINGS[: len(self._side_scans)]  # the first four, or all eight with diagonals
        # A product is negative if the heading opposes the move from the parent along that axis.
        return [way for way, (x, y) in enumerate(headings) if x * dx >= 0 and y * dy >= 0]

    def _jump(self, cell: int, direction: int) -> int:
        """Return the number of moves to the next jump point that way; 0 if a wall comes first.

        A jump point is a goal, a cell where a wall beside the way ends, or a cell from which a scan
        to the side finds a jump point.
        """
        open_directions = self._open_directions  # per cell, a bit for each
        scanned_from = self._scanned_from
        offset = self._offsets[direction]
        side_scans = self._side_scans[direction]  # two directions, or none
        flank_bits = _FLANKS[direction]  # the bits of the directions to its left and its right
        direction_bit = 1 << direction
        moves = 0
        while open_directions[cell] & direction_bit:
            closed_at_last_cell = ~open_directions[cell]
            cell += offset
            moves += 1
            if scanned_from[cell] < 0:  # no ray has passed it yet
                scanned_from[cell] = cell - offset
                self._scanned_at[cell] = len(self._front.order)
            wall_has_ended = open_directions[cell] & closed_at_last_cell & flank_bits
            if wall_has_ended or cell in self._goals:
                return moves
            if side_scans:
                one_side, other_side = side_scans
                if self._jump(cell, one_side) or self._jump(cell, other_side):
                    return moves
        return 0


def _sign(number: int) -> int:
    """Return 1 for a positive number, -1 for a negative one, and 0 for zero."""
    return (number > 0) - (number < 0)
