"""The search loop."""

from array import array
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from math import inf
from typing import Protocol, TypeAlias

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.maze.graph import Exits, MazeGraph
from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.search import Search
from mazerender.trace.solvers.frontiers import Frontier

Tick: TypeAlias = Callable[[int], None]
"""Told now and then how many steps a search has taken."""

FrontierMaker: TypeAlias = Callable[[Sequence[float]], Frontier]


class ExitTable(Protocol):
    def __getitem__(self, cell: int, /) -> Exits: ...


def numbers(values: Array) -> Sequence[float]:
    """An array as Python floats, one at a time and without a copy."""
    return memoryview(np.ascontiguousarray(values, float).data)


class Front:
    """A search that spreads from some cells. A `backward` one pays for the cells it leaves."""

    def __init__(
        self,
        maze: MazeGraph,
        sources: Iterable[int],
        frontier: FrontierMaker,
        backward: bool = False,
    ) -> None:
        count = maze.grid.count
        self.exits: ExitTable = maze.exits
        self.costs = numbers(maze.entry_costs)
        self.order, self.revisions = array("i"), array("d")
        self.distance = array("d", [inf]) * count
        self.discovered = array("i", [NEVER]) * count
        self.parent = array("i", [-1]) * count
        self._frontier, self._backward = frontier(self.distance), backward
        for cell in sources:
            self.distance[cell] = self.discovered[cell] = 0
            self._frontier.add(cell)

    def expansions(self, tick: Tick | None = None) -> Iterator[int]:
        """Yield each cell as it is taken; its neighbours are examined on resuming."""
        waiting, add, take, replaces = self._frontier
        exits, costs, backward = self.exits, self.costs, self._backward
        distance, discovered, parent = self.distance, self.discovered, self.parent
        closed, step, record = bytearray(len(parent)), 0, self.order.append
        while waiting:
            cell = take()
            if closed[cell]:
                continue
            closed[cell] = True
            record(cell)
            step += 1
            if not step % STEPS_PER_REPORT and tick:
                tick(step)
            yield cell
            so_far = distance[cell]
            for offset, length in exits[cell]:
                other = cell + offset
                if closed[other]:
                    continue
                through = so_far + length * costs[cell if backward else other]
                known = distance[other]
                if known == inf:
                    discovered[other] = step
                elif replaces(through, known):
                    self.revisions.fromlist([step, other, known])
                else:
                    continue
                distance[other] = through
                parent[other] = cell
                add(other)

    def route_to(self, goals: Container[int], tick: Tick | None = None) -> list[int] | None:
        """Search until a goal is taken."""
        for cell in self.expansions(tick):
            if cell in goals:
                return self.way_to(cell)
        return None

    def way_to(self, cell: int) -> list[int]:
        way = [cell]
        while (cell := self.parent[cell]) >= 0:
            way.append(cell)
        return way[::-1]

    def record(self, route: list[int] | None) -> Search:
        return Search(
            order=np.asarray(self.order),
            discovered=np.asarray(self.discovered),
            distance=np.asarray(self.distance),
            route=None if route is None else np.array(route, np.int32),
            parent=np.asarray(self.parent),
            revisions=np.asarray(self.revisions).reshape(-1, 3),
        )
