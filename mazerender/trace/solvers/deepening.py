"""Depth-first to a limit, again and again with a higher one."""

from array import array
from math import inf

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.maze.space import ExitTable, numbers
from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.search import Rounds, Search, Waiting
from mazerender.trace.solvers.front import neighbours, way_to
from mazerender.trace.solvers.task import Task


class Deepening:
    """The limit is on g + h. Within a round, a cell is entered again only by a cheaper way.

    `h` counts as the exits do, and `scale` of that make a cost of 1.
    """

    def __init__(self, task: Task, exits: ExitTable, h: Array, scale: float) -> None:
        self._space = task.space
        self._watch = task.watch
        self._exits = exits
        self._h = numbers(h)
        self._scale = scale
        self._order = array("i")
        self._additions = array("i")  # a step and a cell for each
        self._stack_sizes = array("i", [1])
        self._frontiers = [[Waiting(task.space.start, 0, -1)]]

    def search(self) -> Search:
        start = self._space.start
        distance = np.full(self._space.count, inf)
        first_steps, limits = [], []
        limit, goal = self._h[start], None
        while goal is None and limit < inf:
            first_steps.append(len(self._order))
            limits.append(limit)
            best, parent = {start: 0.0}, {start: -1}
            goal, limit = self._round(limit, best, parent)
            reached = list(best)
            distance[reached] = np.minimum(distance[reached], list(best.values()))
        added_at, added = np.asarray(self._additions).reshape(-1, 2).T
        discovered = np.full(self._space.count, NEVER, np.int32)
        discovered[added[::-1]] = added_at[::-1]  # backwards, so that a cell's first addition stays
        discovered[start] = 0
        return Search(
            order=np.asarray(self._order),
            discovered=discovered,
            distance=distance / self._scale,
            route=None if goal is None else np.array(way_to(goal, parent), np.int32),
            rounds=Rounds(
                after=np.array(first_steps),
                limits=np.array(limits) / self._scale,
                added_at=added_at,
                added=added,
                frontier_sizes=np.asarray(self._stack_sizes),
            ),
            frontiers=self._frontiers,
            examined=neighbours(self._exits, self._order[: len(self._frontiers)]),
        )

    def _round(
        self, limit: float, best: dict[int, float], parent: dict[int, int]
    ) -> tuple[int | None, float]:
        """Search up to the limit, and fill in `best` and `parent`.

        Return the goal if it is found, and the next round's limit.
        """
        h = self._h
        goals = set(self._space.goals)
        stack = dict(best)  # a dict gives up its newest key, and can drop any other quickly
        beyond: dict[int, float] = {}  # the lowest g of each cell that passed the limit
        limit += 1e-12 * abs(limit)  # very large sums of the same costs may differ in the last bit
        while stack:
            cell, so_far = stack.popitem()
            self._order.append(cell)
            step = len(self._order)
            if cell in goals:
                self._end_step(step, stack, parent)
                return cell, inf
            for offset, cost in self._exits[cell]:
                other = cell + offset
                through = so_far + cost
                if through >= best.get(other, inf):
                    continue
                if through + h[other] > limit:
                    beyond[other] = min(through, beyond.get(other, inf))
                    continue
                stack.pop(other, None)
                stack[other] = best[other] = through
                parent[other] = cell
                self._additions.fromlist([step, other])
            self._end_step(step, stack, parent)
        passed = [g + h[cell] for cell, g in beyond.items() if cell not in best]
        return None, min(passed, default=inf)

    def _end_step(self, step: int, stack: dict[int, float], parent: dict[int, int]) -> None:
        self._stack_sizes.append(len(stack))
        if step <= self._watch.frontiers:
            waiting = [Waiting(cell, g / self._scale, parent[cell]) for cell, g in stack.items()]
            self._frontiers.append(waiting[::-1])
        if not step % STEPS_PER_REPORT:
            self._watch.tick(step)
