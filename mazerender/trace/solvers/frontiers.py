"""Frontiers: the one thing in which the textbook searches differ."""

import operator
from collections import deque
from collections.abc import Callable, Iterable, Sequence, Sized
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple


class Frontier(NamedTuple):
    waiting: Sized
    add: Callable[[int], None]
    take: Callable[[], int]
    replaces: Callable[[float, float], bool]  # whether a new way to a waiting cell ousts the old
    in_order: Callable[[], Iterable[int]]  # as they would be taken, outdated entries included


def oldest_first(distance: Sequence[float]) -> Frontier:
    queue: deque[int] = deque()
    return Frontier(queue, queue.append, queue.popleft, lambda new, old: False, lambda: queue)


def newest_first(distance: Sequence[float]) -> Frontier:
    stack: list[int] = []
    return Frontier(stack, stack.append, stack.pop, lambda new, old: True, lambda: stack[::-1])


def lowest_first(
    distance: Sequence[float], g_weight: float, estimate: Sequence[float], tie: str = "h"
) -> Frontier:
    """Lowest weighted g + h. A tie goes to the oldest, the newest, or the lowest h."""
    heap: list[tuple[float, float, int, int]] = []
    age, by_h = count(step=-1 if tie == "newest" else 1), tie == "h"

    def add(cell: int) -> None:
        h = estimate[cell]
        heappush(heap, (g_weight * distance[cell] + h, h if by_h else 0, next(age), cell))

    def in_order() -> list[int]:
        return [entry[3] for entry in sorted(heap)]

    return Frontier(heap, add, lambda: heappop(heap)[3], operator.lt, in_order)


def layer_by_layer(
    distance: Sequence[float],
    estimate: Sequence[float],
    width: int,
    tie: str,
    dropped: list[tuple[int, int]],
) -> Frontier:
    """Of each layer, the `width` cells of lowest h. The others go to `dropped`, with their step."""
    queue: deque[int] = deque()
    left_in_layer = taken = 0

    def by_estimate(cells: list[int]) -> list[int]:
        return sorted(cells[::-1] if tie == "newest" else cells, key=estimate.__getitem__)

    def take() -> int:
        nonlocal left_in_layer, taken
        if not left_in_layer:
            layer = by_estimate(list(queue))
            dropped.extend((taken, cell) for cell in layer[width:])
            queue.clear()
            queue.extend(layer[:width])
            left_in_layer = len(queue)
        left_in_layer, taken = left_in_layer - 1, taken + 1
        return queue.popleft()

    def in_order() -> list[int]:
        cells = list(queue)
        return cells[:left_in_layer] + by_estimate(cells[left_in_layer:])

    return Frontier(queue, queue.append, take, lambda new, old: False, in_order)
