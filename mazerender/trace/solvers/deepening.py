"""Depth-first to a limit, again and again with a higher one."""

from array import array
from collections.abc import Sequence
from math import inf

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.maze.graph import Exits, MazeGraph
from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.search import Rounds, Search, Waiting
from mazerender.trace.solvers.front import Watch, neighbours, numbers


class Deepening:
    """The limit is on g + h. Within a round, a cell is entered again only by a cheaper way."""

    def __init__(self, maze: MazeGraph, watch: Watch, exits: Sequence[Exits], h: Array) -> None:
        self._maze, self._watch, self._exits = maze, watch, exits
        self._costs, self._h = numbers(maze.unit_costs), numbers(h)
        self._goals, self._scale = set(maze.goals), maze.cost_scale
        self._order, self._added, self._sizes = array("i"), array("i"), array("i", [1])
        self._best: dict[int, float] = {}
        self._parent: dict[int, int] = {}
        self._frontiers = [[Waiting(maze.start, 0, -1)]]

    def search(self) -> Search:
        limit, rounds, goal = self._h[self._maze.start], [], None
        distance = np.full(self._maze.grid.count, inf)
        while goal is None and limit < inf:
            rounds.append((len(self._order), limit))
            goal, limit = self._round(limit)
            cells = list(self._best)
            distance[cells] = np.minimum(distance[cells], list(self._best.values()))
        route = [] if goal is None else [goal]
        while route and self._parent[route[-1]] >= 0:
            route.append(self._parent[route[-1]])
        added_at, added = np.asarray(self._added).reshape(-1, 2).T
        discovered = np.full(len(distance), NEVER, np.int32)
        discovered[added[::-1]], discovered[self._maze.start] = added_at[::-1], 0
        firsts, bounds = zip(*rounds, strict=True)
        return Search(
            order=np.asarray(self._order),
            discovered=discovered,
            distance=distance / self._scale,
            route=np.array(route[::-1], np.int32) if route else None,
            rounds=Rounds(
                np.array(firsts),
                np.array(bounds) / self._scale,
                added_at,
                added,
                np.asarray(self._sizes),
            ),
            frontiers=self._frontiers,
            examined=neighbours(self._exits, self._order[: len(self._frontiers)]),
        )

    def _round(self, limit: float) -> tuple[int | None, float]:
        """The goal if it is found, and the lowest g + h that passed the limit."""
        start, h, costs, order = self._maze.start, self._h, self._costs, self._order
        self._best = best = {start: 0.0}
        self._parent = parent = {start: -1}
        stack, beyond = {start: 0.0}, dict[int, float]()  # a dict gives up its newest key
        # Very large sums of the same costs may differ in their last bit.
        limit += 1e-12 * abs(limit)
        while stack:
            cell, so_far = stack.popitem()
            order.append(cell)
            step, found = len(order), cell in self._goals
            for offset, length in () if found else self._exits[cell]:
                other = cell + offset
                through = so_far + length * costs[other]
                if through >= best.get(other, inf):
                    continue
                if through + h[other] > limit:
                    beyond[other] = min(through, beyond.get(other, inf))
                    continue
                stack.pop(other, None)
                stack[other] = best[other] = through
                parent[other] = cell
                self._added.fromlist([step, other])
            self._sizes.append(len(stack))
            if step <= self._watch.frontiers:
                self._frontiers.append(
                    [Waiting(c, g / self._scale, parent[c]) for c, g in reversed(stack.items())]
                )
            if found:
                return cell, inf
            if not step % STEPS_PER_REPORT:
                self._watch.tick(step)
        return None, min(
            (g + h[cell] for cell, g in beyond.items() if cell not in best), default=inf
        )
