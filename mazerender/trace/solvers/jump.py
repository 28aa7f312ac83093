"""Jump point search: A* that expands only the cells where a shortest route may have to turn."""

from array import array
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazerender.arrays import NEVER
from mazerender.errors import InputError
from mazerender.maze.graph import Exits, MazeGraph, block_passages
from mazerender.trace.search import Scan, Search
from mazerender.trace.solvers.front import Front, Watch

# In the order of `Maze.targets`: east, south, west, north, then the diagonal after each.
_HEADINGS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]


def jump_search(maze: MazeGraph, front: Front, watch: Watch) -> Search:
    if not _is_uniform_block_grid(maze):
        raise InputError(
            "jump=true needs a square grid of blocks that all cost the same, such as a .map file; "
            "use plain astar on this maze",
            "algos",
        )
    front.exits = jumps = _Jumps(maze, front)
    corners = front.route_to(set(maze.goals), watch._replace(frontiers=0))
    route = corners and [maze.start]
    for here, there in pairwise(corners or []):
        offset = jumps.offsets[jumps.direction(here, there)]
        route = (route or []) + list(range(here + offset, there + offset, offset))
    return replace(front.record(route), parent=None, scan=jumps.scan())


def _is_uniform_block_grid(maze: MazeGraph) -> bool:
    unwalled = block_passages(maze.grid, maze.floor)
    return (
        maze.grid.is_square
        and np.array_equal(maze.passages, unwalled)
        and maze.entry_costs[maze.floor].max() == maze.lowest_cost
    )


class _Jumps:
    """A cell's exits as the long moves to the next jump points."""

    def __init__(self, maze: MazeGraph, front: Front) -> None:
        self._maze, self._parent, self._order = maze, front.parent, front.order
        self._when = array("i", [NEVER]) * maze.grid.count
        self._before = array("i", [-1]) * maze.grid.count
        self._when[maze.start], self._before[maze.start] = 0, maze.start
        self._moves, self._goals = maze.moves.tobytes(), set(maze.goals)
        self.offsets = [dx + dy * maze.grid.columns for dx, dy in _HEADINGS]
        # The directions scanned from every cell on the way. Without diagonals, up and down do that.
        self._scans: list[tuple[int, ...]] = [(), (0, 2), (), (0, 2)]
        if maze.diagonal:
            self._scans = [(), (), (), (), (0, 1), (1, 2), (2, 3), (3, 0)]

    def __getitem__(self, cell: int) -> Exits:
        jumps = ((way, self._jump(cell, way)) for way in self._onward(cell))
        return tuple((n * self.offsets[way], n * self._maze.lengths[way]) for way, n in jumps if n)

    def scan(self) -> Scan:
        when = np.asarray(self._when)
        counts = np.bincount(when[when != NEVER], minlength=len(self._order) + 1).cumsum()
        return Scan(when, np.asarray(self._before), counts)

    def direction(self, here: int, there: int) -> int:
        (y, x), (to_y, to_x) = (divmod(cell, self._maze.grid.columns) for cell in (here, there))
        return _HEADINGS.index(((to_x > x) - (to_x < x), (to_y > y) - (to_y < y)))

    def _onward(self, cell: int) -> list[int]:
        """Every direction that does not lead back."""
        came = self._parent[cell]
        dx, dy = _HEADINGS[self.direction(came, cell)] if came >= 0 else (0, 0)
        headings = enumerate(_HEADINGS[: len(self._scans)])
        return [way for way, (x, y) in headings if x * dx >= 0 and y * dy >= 0]

    def _jump(self, cell: int, way: int) -> int:
        """The number of moves to the next jump point that way; 0 if a wall comes first."""
        moves, offset, scans = self._moves, self.offsets[way], self._scans[way]
        flanks = 0 if way >= 4 else 0b0101 if way % 2 else 0b1010
        before, taken = self._before, 0
        while (behind := moves[cell]) >> way & 1:
            cell += offset
            taken += 1
            if before[cell] < 0:
                before[cell], self._when[cell] = cell - offset, len(self._order)
            if moves[cell] & ~behind & flanks or cell in self._goals:
                return taken
            if scans and (self._jump(cell, scans[0]) or self._jump(cell, scans[1])):
                return taken
        return 0
