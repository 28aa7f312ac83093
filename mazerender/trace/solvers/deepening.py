"""Depth-first to a limit, again and again with a higher one."""

from array import array
from math import inf

import numpy as np

from mazerender.arrays import Array, first_steps
from mazerender.maze.space import ExitTable, numbers
from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.search import Rounds, Search, Waiting
from mazerender.trace.solvers.front import neighbours, way_to
from mazerender.trace.solvers.task import Task

_ROUNDING = 1e-12  # very large sums of the same costs may differ by this share


class Deepening:
    """A depth-first search in rounds, each with a higher limit on g + h.

    Within a round, a cell is entered again only by a cheaper way. `h` is in the same units as the
    costs of the exits, and `scale` of those units make a cost of 1.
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
        """Run rounds until one finds a goal or no cell lies beyond the limit."""
        start = self._space.start
        distance = np.full(self._space.count, inf)  # per cell, the lowest g of any round
        round_starts = []  # per round, the steps taken before it
        limits = []
        limit = self._h[start]
        goal = None
        while goal is None and limit < inf:
            round_starts.append(len(self._order))
            limits.append(limit)
            best_g = {start: 0.0}
            parent = {start: -1}
            goal, limit = self._round(limit, best_g, parent)
            reached = list(best_g)
            distance[reached] = np.minimum(distance[reached], list(best_g.values()))
        route = None if goal is None else np.array(way_to(goal, parent), np.int32)
        return self._record(route, distance, self._rounds(round_starts, limits))

    def _rounds(self, round_starts: list[int], limits: list[float]) -> Rounds:
        """Return the record of the rounds, given each one's limit and the steps before it."""
        additions = np.asarray(self._additions).reshape(-1, 2)  # rows of step, cell
        return Rounds(
            after=np.array(round_starts),
            limits=np.array(limits) / self._scale,
            added_at=additions[:, 0],
            added=additions[:, 1],
            frontier_sizes=np.asarray(self._stack_sizes),
        )

    def _record(self, route: Array | None, distance: Array, rounds: Rounds) -> Search:
        """Return the record of the finished search."""
        discovered = first_steps(self._space.count, rounds.added, rounds.added_at)
        discovered[self._space.start] = 0
        return Search(
            order=np.asarray(self._order),
            discovered=discovered,
            distance=distance / self._scale,
            route=route,
            rounds=rounds,
            frontiers=self._frontiers,
            examined=neighbours(self._exits, self._order[: len(self._frontiers)]),
        )

    def _round(
        self, limit: float, best_g: dict[int, float], parent: dict[int, int]
    ) -> tuple[int | None, float]:
        """Search depth first while g + h is within the limit, and fill in `best_g` and `parent`.

        Both hold only the start at first. Return the goal, or None if it is not found, and the next
        round's limit. That is the lowest g + h of the cells that were kept out, or infinity if none
        was or the goal is found.
        """
        h = self._h
        goals = set(self._space.goals)
        stack = dict(best_g)  # a dict pops its newest key, and can drop any other quickly
        beyond_limit: dict[int, float] = {}  # the lowest g of each cell that passed the limit
        limit += _ROUNDING * abs(limit)
        while stack:
            cell, g = stack.popitem()
            self._order.append(cell)
            step = len(self._order)
            if cell in goals:
                self._end_step(step, stack, parent)
                return cell, inf
            for offset, cost in self._exits[cell]:
                neighbour = cell + offset
                new_g = g + cost
                if new_g >= best_g.get(neighbour, inf):  # this round knows a way that is no dearer
                    continue
                if new_g + h[neighbour] > limit:
                    beyond_limit[neighbour] = min(new_g, beyond_limit.get(neighbour, inf))
                    continue
                stack.pop(neighbour, None)  # if it is waiting already, it moves to the top
                stack[neighbour] = new_g
                best_g[neighbour] = new_g
                parent[neighbour] = cell
                self._additions.fromlist([step, neighbour])
            self._end_step(step, stack, parent)
        f_of_unreached = [g + h[cell] for cell, g in beyond_limit.items() if cell not in best_g]
        return None, min(f_of_unreached, default=inf)

    def _end_step(self, step: int, stack: dict[int, float], parent: dict[int, int]) -> None:
        """Note the stack's size, and in the first steps its cells. Report progress at times."""
        self._stack_sizes.append(len(stack))
        if step <= self._watch.frontiers:
            waiting = [Waiting(cell, g / self._scale, parent[cell]) for cell, g in stack.items()]
            self._frontiers.append(waiting[::-1])
        if step % STEPS_PER_REPORT == 0:
            self._watch.tick(step)
