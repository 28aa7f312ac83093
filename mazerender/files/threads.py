"""Encoding on several cores while the next frames are drawn."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


CORES = _usable_cores()
WORKERS = min(CORES, 4)  # more than that would wait for the drawing
_MOST_ITEMS_UNDER_WAY = 12


def in_parallel(function: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    """Yield what `map` would, with only a few items under way, so that memory stays flat."""
    # This is slow to load, and a still does not need it.
    from concurrent.futures import Future, ThreadPoolExecutor

    with ThreadPoolExecutor(WORKERS) as pool:
        pending: deque[Future[U]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > _MOST_ITEMS_UNDER_WAY:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
