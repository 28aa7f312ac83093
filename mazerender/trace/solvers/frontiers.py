"""Frontiers: the one thing in which the textbook searches differ."""

import operator
from collections import deque
from collections.abc import Callable, Sequence, Sized
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple


class Frontier(NamedTuple):
    waiting: Sized
    add: Callable[[int], None]
    take: Callable[[], int]
    replaces: Callable[[float, float], bool]  # whether a new way to a waiting cell ousts the old


def oldest_first(distance: Sequence[float]) -> Frontier:
    queue: deque[int] = deque()
    return Frontier(queue, queue.append, queue.popleft, lambda new, old: False)


def newest_first(distance: Sequence[float]) -> Frontier:
    stack: list[int] = []
    return Frontier(stack, stack.append, stack.pop, lambda new, old: True)


def lowest_first(distance: Sequence[float], g_weight: float, estimate: Sequence[float]) -> Frontier:
    """Lowest weighted g + h; on a tie the lowest h, and then the oldest."""
    heap: list[tuple[float, float, int, int]] = []
    age = count()

    def add(cell: int) -> None:
        h = estimate[cell]
        heappush(heap, (g_weight * distance[cell] + h, h, next(age), cell))

    return Frontier(heap, add, lambda: heappop(heap)[3], operator.lt)
