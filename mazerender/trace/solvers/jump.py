"""Jump point search: A* that expands only the cells where a shortest route may have to turn."""

from array import array
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazerender.arrays import NEVER
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph, block_passages
from mazerender.maze.space import Exits, Space
from mazerender.trace.search import Scan, Search
from mazerender.trace.solvers.front import Front
from mazerender.trace.solvers.task import Task

# In the order of `MazeGraph.targets`: east, south, west, north, then the diagonal after each.
_HEADINGS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]

# For each direction, the bits of the two sides that a jump passes. A diagonal passes none.
_FLANKS = [0b1010, 0b0101, 0b1010, 0b0101, 0, 0, 0, 0]

# For each direction, those that are scanned from every cell on its way. The diagonals scan, or in
# a maze without them, up and down do.
_SCANS_OF_FOUR = [(), (0, 2), (), (0, 2)]
_SCANS_OF_EIGHT = [(), (), (), (), (0, 1), (1, 2), (2, 3), (3, 0)]


def jump_search(task: Task, front: Front) -> Search:
    maze = _uniform_block_grid(task.space)
    jumps = _Jumps(maze, front)
    front.exits = jumps
    corners = front.route_to(set(maze.goals), task.watch._replace(frontiers=0))
    route = None if corners is None else jumps.filled_in(corners)
    return replace(front.record(route), parent=None, scan=jumps.scan())


def _uniform_block_grid(space: Space) -> MazeGraph:
    if isinstance(space, MazeGraph) and space.grid.is_square:
        has_no_thin_walls = np.array_equal(space.passages, block_passages(space.grid, space.floor))
        is_level = space.given_costs is None or len(space.given_costs) == 1
        if has_no_thin_walls and is_level:
            return space
    raise InputError(
        "jump=true needs a square grid of blocks that all cost the same, such as a .map file; "
        "use plain astar on this maze",
        "algos",
    )


class _Jumps:
    """An exit table whose moves are the long ones to the next jump points."""

    def __init__(self, maze: MazeGraph, front: Front) -> None:
        self._front = front
        self._columns = maze.grid.columns
        self._moves = maze.moves.tobytes()
        self._goals = set(maze.goals)
        self._offsets = [dx + dy * maze.grid.columns for dx, dy in _HEADINGS]
        ground = float(maze.in_units(np.array(maze.lowest_cost)))
        self._costs = [length * ground for length in maze.lengths]
        self._scans = _SCANS_OF_EIGHT if maze.diagonal else _SCANS_OF_FOUR
        self._scanned_at = array("i", [NEVER]) * maze.count
        self._scanned_from = array("i", [-1]) * maze.count
        self._scanned_at[maze.start] = 0
        self._scanned_from[maze.start] = maze.start

    def __getitem__(self, cell: int) -> Exits:
        exits = []
        for direction in self._onward(cell):
            moves = self._jump(cell, direction)
            if moves:
                exits.append((moves * self._offsets[direction], moves * self._costs[direction]))
        return exits

    def scan(self) -> Scan:
        when = np.asarray(self._scanned_at)
        each_step = np.bincount(when[when != NEVER], minlength=len(self._front.order) + 1)
        return Scan(when, np.asarray(self._scanned_from), each_step.cumsum())

    def filled_in(self, corners: list[int]) -> list[int]:
        """Return the route through these jump points, with every cell between them."""
        route = [corners[0]]
        for here, there in pairwise(corners):
            dx, dy = self._heading(here, there)
            offset = dx + dy * self._columns
            route += range(here + offset, there + offset, offset)
        return route

    def _heading(self, here: int, there: int) -> tuple[int, int]:
        y, x = divmod(here, self._columns)
        to_y, to_x = divmod(there, self._columns)
        return _sign(to_x - x), _sign(to_y - y)

    def _onward(self, cell: int) -> list[int]:
        """Return every direction that does not lead back."""
        parent = self._front.parent[cell]
        dx, dy = self._heading(parent, cell) if parent >= 0 else (0, 0)
        headings = _HEADINGS[: len(self._scans)]
        return [way for way, (x, y) in enumerate(headings) if x * dx >= 0 and y * dy >= 0]

    def _jump(self, cell: int, direction: int) -> int:
        """Return the number of moves to the next jump point that way; 0 if a wall comes first."""
        moves = self._moves
        scanned_from = self._scanned_from
        offset = self._offsets[direction]
        scans = self._scans[direction]
        flanks = _FLANKS[direction]
        taken = 0
        while moves[cell] >> direction & 1:
            closed_behind = ~moves[cell]
            cell += offset
            taken += 1
            if scanned_from[cell] < 0:
                scanned_from[cell] = cell - offset
                self._scanned_at[cell] = len(self._front.order)
            newly_open = moves[cell] & closed_behind & flanks  # a wall beside the way has ended
            if newly_open or cell in self._goals:
                return taken
            if scans and (self._jump(cell, scans[0]) or self._jump(cell, scans[1])):
                return taken
        return 0


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
