"""The search loop."""

from array import array
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.maze.graph import Exits, MazeGraph
from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.search import Search, Waiting
from mazerender.trace.solvers.frontiers import Frontier


class Watch(NamedTuple):
    tick: Callable[[int], None] = lambda steps: None  # told now and then how many steps are taken
    frontiers: int = 0  # after so many steps, the frontier is noted in full


UNWATCHED = Watch()

FrontierMaker: TypeAlias = Callable[[Sequence[float]], Frontier]


class ExitTable(Protocol):
    def __getitem__(self, cell: int, /) -> Exits: ...


def numbers(values: Array) -> Sequence[float]:
    """An array as Python floats, one at a time and without a copy."""
    return memoryview(np.ascontiguousarray(values, float).data)


def one_move_each(exits: list[Exits]) -> list[Exits]:
    """For a search that counts a diagonal as one move like any other."""
    unit = {moves: tuple((offset, 1.0) for offset, _ in moves) for moves in set(exits)}
    return [unit[moves] for moves in exits]


def neighbours(exits: ExitTable, cells: Iterable[int]) -> list[list[int]]:
    """Those of each cell, in the order in which they are examined."""
    return [[cell + offset for offset, _ in exits[cell]] for cell in cells]


class Front:
    """A search that spreads from some cells, and counts in the maze's units of cost.

    A `backward` one pays for the cells it leaves. One that `reopens` puts a taken cell back on the
    frontier when it finds a cheaper way there.
    """

    def __init__(
        self,
        maze: MazeGraph,
        sources: Iterable[int],
        frontier: FrontierMaker,
        backward: bool = False,
        exits: ExitTable | None = None,
        reopens: bool = False,
    ) -> None:
        count = maze.grid.count
        self.exits: ExitTable = maze.exits if exits is None else exits
        self.frontiers: list[list[Waiting]] = []
        self.costs = numbers(maze.unit_costs)
        self._scale, self._reopens = maze.cost_scale, reopens
        self.order, self.revisions, self.reopenings = array("i"), array("d"), array("i")
        self.distance = array("d", [inf]) * count
        self.discovered = array("i", [NEVER]) * count
        self.parent = array("i", [-1]) * count
        self._closed = bytearray(count)
        self._frontier, self._backward = frontier(self.distance), backward
        for cell in sources:
            self.distance[cell] = self.discovered[cell] = 0
            self._frontier.add(cell)

    def expansions(self, watch: Watch = UNWATCHED) -> Iterator[int]:
        """Yield each cell as it is taken; its neighbours are examined on resuming."""
        waiting, add, take, replaces, _ = self._frontier
        exits, costs, backward = self.exits, self.costs, self._backward
        distance, discovered, parent = self.distance, self.discovered, self.parent
        closed, step, record = self._closed, 0, self.order.append
        settled = bytes(len(closed)) if self._reopens else closed  # whose way can change no more
        while waiting:
            cell = take()
            if closed[cell]:
                continue
            closed[cell] = True
            record(cell)
            step += 1
            if not step % STEPS_PER_REPORT:
                watch.tick(step)
            yield cell
            so_far = distance[cell]
            for offset, length in exits[cell]:
                other = cell + offset
                if settled[other]:
                    continue
                through = so_far + length * costs[cell if backward else other]
                known = distance[other]
                if known == inf:
                    discovered[other] = step
                elif replaces(through, known):
                    self.revisions.fromlist([step, other, known])
                    if closed[other]:
                        closed[other] = False
                        self.reopenings.fromlist([step, other])
                else:
                    continue
                distance[other] = through
                parent[other] = cell
                add(other)

    def route_to(self, goals: Container[int], watch: Watch = UNWATCHED) -> list[int] | None:
        """Search until a goal is taken."""
        expansions, found = self.expansions(watch), None
        for cell in islice(expansions, watch.frontiers + 1 if watch.frontiers else 0):
            self._note_frontier([cell])  # as it stood after the step before
            if cell in goals:
                found = cell
                break
        if found is None:
            found = next(filter(goals.__contains__, expansions), None)
        if 0 < len(self.order) <= watch.frontiers:
            self._note_frontier([])
        return None if found is None else self.way_to(found)

    def _note_frontier(self, taken: list[int]) -> None:
        waiting = dict.fromkeys(
            cell for cell in self._frontier.in_order() if not self._closed[cell]
        )
        self.frontiers.append(
            [
                Waiting(cell, self.distance[cell] / self._scale, self.parent[cell])
                for cell in (*taken, *waiting)
            ]
        )

    def way_to(self, cell: int) -> list[int]:
        way = [cell]
        while (cell := self.parent[cell]) >= 0:
            way.append(cell)
        return way[::-1]

    def record(self, route: list[int] | None) -> Search:
        return Search(
            order=np.asarray(self.order),
            discovered=np.asarray(self.discovered),
            distance=np.asarray(self.distance) / self._scale,
            route=None if route is None else np.array(route, np.int32),
            parent=np.asarray(self.parent),
            revisions=np.asarray(self.revisions).reshape(-1, 3) / [1, 1, self._scale],
            reopens=self._reopens,
            reopenings=np.asarray(self.reopenings).reshape(-1, 2),
            frontiers=self.frontiers,
            examined=neighbours(self.exits, self.order[: len(self.frontiers)]),
        )
