"""Frontiers: the one thing in which the textbook searches differ."""

import operator
from collections import deque
from collections.abc import Callable, Iterable, Sequence, Sized
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from mazerender.arrays import Array


class Frontier(NamedTuple):
    """The cells that wait to be taken, and the functions that a search uses on them."""

    waiting: Sized
    add: Callable[[int], None]
    take: Callable[[], int]
    replaces: Callable[[float, float], bool]  # whether a new way to a waiting cell ousts the old
    in_order: Callable[[], Iterable[int]]  # as they would be taken, outdated entries included


class Tie(NamedTuple):
    """Which of two cells of equal priority comes first."""

    rule: str  # the one of lower "h", the "oldest", the "newest", or the first by "name"
    name_ranks: Sequence[float] | None = None  # per cell, only for the rule "name"

    @property
    def favours_the_oldest(self) -> bool:
        """Tell whether the oldest comes first among cells that also have the same h."""
        return self.rule in ("h", "oldest")

    def in_order(self, cells: list[int]) -> list[int]:
        """Return cells of equal h in taking order. They are given from oldest to newest."""
        if self.name_ranks is not None:
            return sorted(cells, key=self.name_ranks.__getitem__)
        return cells if self.favours_the_oldest else cells[::-1]


BY_H = Tie("h")


def _never(new: float, old: float) -> bool:
    return False


def _always(new: float, old: float) -> bool:
    return True


def oldest_first(distance: Sequence[float]) -> Frontier:
    """Return a queue, in which a cell keeps the first way that reached it."""
    queue: deque[int] = deque()
    return Frontier(queue, queue.append, queue.popleft, _never, lambda: queue)


def newest_first(distance: Sequence[float]) -> Frontier:
    """Return a stack, in which a cell keeps the latest way that reached it."""
    stack: list[int] = []
    return Frontier(stack, stack.append, stack.pop, _always, lambda: stack[::-1])


def lowest_first(
    distance: Sequence[float], g_weight: float, estimate: Sequence[float], tie: Tie = BY_H
) -> Frontier:
    """Return a heap that gives the cell of the lowest weighted g + h."""
    heap: list[tuple[float, float, int, int]] = []  # of f, tie break, age and cell
    age = count(step=-1 if tie.rule == "newest" else 1)
    tie_breaks = estimate if tie.rule == "h" else tie.name_ranks

    def add(cell: int) -> None:
        f = g_weight * distance[cell] + estimate[cell]
        tie_break = 0 if tie_breaks is None else tie_breaks[cell]
        heappush(heap, (f, tie_break, next(age), cell))

    def take() -> int:
        return heappop(heap)[-1]

    def in_order() -> list[int]:
        return [cell for *_, cell in sorted(heap)]

    return Frontier(heap, add, take, operator.lt, in_order)


def layer_by_layer(
    distance: Sequence[float],
    estimate: Sequence[float],
    width: int,
    tie: Tie,
    dropped: Array,
) -> Frontier:
    """Return the queue of a beam search, which keeps the `width` cells of lowest h in each layer.

    A layer is all the cells that the layer before it added. For each cell that is not kept, the
    queue writes into `dropped[cell]` the step after which it let the cell go.
    """
    queue: deque[int] = deque()
    left_in_layer = 0  # so many cells at the head of the queue belong to the current layer
    steps_taken = 0

    def by_estimate(cells: list[int]) -> list[int]:
        return sorted(tie.in_order(cells), key=lambda cell: estimate[cell])

    def take() -> int:
        """Take the next cell of the layer, and begin the next layer if this one is used up."""
        nonlocal left_in_layer, steps_taken
        if left_in_layer == 0:  # all that waits is the next layer, so cut that down to the width
            layer = by_estimate(list(queue))
            for cell in layer[width:]:
                dropped[cell] = steps_taken
            queue.clear()
            queue.extend(layer[:width])
            left_in_layer = len(queue)
        left_in_layer -= 1
        steps_taken += 1
        return queue.popleft()

    def in_order() -> list[int]:
        cells = list(queue)
        return cells[:left_in_layer] + by_estimate(cells[left_in_layer:])

    return Frontier(queue, queue.append, take, _never, in_order)
