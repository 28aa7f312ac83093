"""The search loop."""

from array import array
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.maze.space import ExitTable, Space, numbers
from mazerender.progress import STEPS_PER_REPORT
from mazerender.trace.search import Search, Waiting
from mazerender.trace.solvers.frontiers import Frontier, lowest_first

FrontierMaker: TypeAlias = Callable[[Sequence[float]], Frontier]
"""Makes an empty frontier, given the list in which the search keeps each cell's g."""


class Watch(NamedTuple):
    """How a search is observed while it runs."""

    tick: Callable[[int], None] = lambda steps: None  # told now and then how many steps are taken
    frontiers: int = 0  # the frontier is noted in full after each of the first so many steps


UNWATCHED = Watch()


def neighbours(exits: ExitTable, cells: Iterable[int]) -> list[list[int]]:
    """Return the neighbours of each cell, in the order in which they are examined."""
    return [[cell + offset for offset, _ in exits[cell]] for cell in cells]


class Front:
    """A search that spreads from some cells along the given exits.

    The exits count their costs in units, of which `scale` make a cost of 1. A front that `reopens`
    puts a taken cell back on the frontier when it finds a cheaper way there.
    """

    def __init__(
        self,
        space: Space,
        exits: ExitTable,
        sources: Iterable[int],
        frontier: FrontierMaker,
        scale: float = 1,
        reopens: bool = False,
    ) -> None:
        self.exits = exits
        self.order = array("i")
        self.distance = array("d", [inf]) * space.count
        self.parent = array("i", [-1]) * space.count
        self._scale = scale
        self._reopens = reopens
        self._discovered = array("i", [NEVER]) * space.count
        self._closed = bytearray(space.count)
        self._revisions = array("d")  # rows of step, cell, and the cell's g before
        self._reopenings = array("i")  # rows of step, cell
        self._frontier = frontier(self.distance)
        self._noted_frontiers: list[list[Waiting]] = []
        for cell in sources:
            self.distance[cell] = 0
            self._discovered[cell] = 0
            self._frontier.add(cell)

    def expansions(self, watch: Watch = UNWATCHED) -> Iterator[int]:
        """Yield each cell as it is taken, and then add its neighbours to the frontier."""
        # The loop runs millions of times, and local names are the quickest to read.
        waiting = self._frontier.waiting
        add = self._frontier.add
        take = self._frontier.take
        replaces = self._frontier.replaces
        exits = self.exits
        distance = self.distance
        discovered = self._discovered
        parent = self.parent
        closed = self._closed
        record_step = self.order.append
        # A settled cell's way can change no more. Where cells are reopened, none is ever settled.
        settled = bytes(len(closed)) if self._reopens else closed
        step = 0
        while waiting:
            cell = take()
            if closed[cell]:  # it was added twice, and has been taken already
                continue
            closed[cell] = True
            record_step(cell)
            step += 1
            if step % STEPS_PER_REPORT == 0:
                watch.tick(step)
            yield cell

            g = distance[cell]
            for offset, cost in exits[cell]:
                neighbour = cell + offset
                if settled[neighbour]:
                    continue
                new_g = g + cost
                old_g = distance[neighbour]
                if old_g == inf:  # it is reached for the first time
                    discovered[neighbour] = step
                elif replaces(new_g, old_g):  # this frontier prefers the new way to the old
                    self._revisions.fromlist([step, neighbour, old_g])
                    if closed[neighbour]:
                        closed[neighbour] = False
                        self._reopenings.fromlist([step, neighbour])
                else:
                    continue
                distance[neighbour] = new_g
                parent[neighbour] = cell
                add(neighbour)

    def route_to(self, goals: Container[int], watch: Watch = UNWATCHED) -> list[int] | None:
        """Search until a goal is taken. Return the way there, or None if no goal is reached.

        For the first `watch.frontiers` steps, a slower loop also notes the whole frontier.
        """
        expansions = self.expansions(watch)
        goal = None
        if watch.frontiers:
            # The frontier after a step is noted as the next cell is taken, so one more is needed.
            first_cells = islice(expansions, watch.frontiers + 1)
            goal = self._noting_frontiers(first_cells, goals)
        if goal is None:
            # `filter` runs this loop, which is most of the search, without a line of Python.
            goal = next(filter(goals.__contains__, expansions), None)
        ended_while_noting = 0 < len(self.order) <= watch.frontiers
        if ended_while_noting:  # no next cell was taken, so the last frontier is still to note
            self._note_frontier(just_taken=[])
        return None if goal is None else self.way_to(goal)

    def way_to(self, cell: int) -> list[int]:
        return way_to(cell, self.parent)

    def record(self, route: list[int] | None) -> Search:
        """Return the record of the steps so far, with distances turned from units into costs."""
        revisions = np.array(self._revisions).reshape(-1, 3)  # step, cell, and g before
        revisions[:, 2] /= self._scale
        return Search(
            order=np.asarray(self.order),
            discovered=np.asarray(self._discovered),
            distance=np.asarray(self.distance) / self._scale,
            route=None if route is None else np.array(route, np.int32),
            parent=np.asarray(self.parent),
            revisions=revisions,
            reopens=self._reopens,
            reopenings=np.asarray(self._reopenings).reshape(-1, 2),
            frontiers=self._noted_frontiers,
            examined=neighbours(self.exits, self.order[: len(self._noted_frontiers)]),
        )

    def _noting_frontiers(self, taken: Iterable[int], goals: Container[int]) -> int | None:
        """Note the frontier that each cell is taken from. Stop at a goal, and return it."""
        for cell in taken:
            self._note_frontier(just_taken=[cell])
            if cell in goals:
                return cell
        return None

    def _note_frontier(self, just_taken: list[int]) -> None:
        """Add to the record the cells in `just_taken` and those that wait, in taking order."""
        open_cells = [cell for cell in self._frontier.in_order() if not self._closed[cell]]
        cells = dict.fromkeys(just_taken + open_cells)  # a heap may hold a cell twice
        self._noted_frontiers.append(
            [Waiting(cell, self.distance[cell] / self._scale, self.parent[cell]) for cell in cells]
        )


def cheapest_first(space: Space, exits: ExitTable, sources: Iterable[int], h: Array) -> Front:
    """Return an A* search that has taken no step yet. With an h of zeros, that is Dijkstra's."""
    frontier = partial(lowest_first, g_weight=1, estimate=numbers(h))
    return Front(space, exits, sources, frontier)


def way_to(cell: int, parent: Sequence[int] | dict[int, int]) -> list[int]:
    """Return the way from the search's source to `cell`, found by following the parents back."""
    way = []
    while cell >= 0:
        way.append(cell)
        cell = parent[cell]
    return way[::-1]
