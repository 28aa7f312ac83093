"""Encoding on several cores while the next frames are drawn."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
WORKERS = min(CORES, 4)  # more than that would wait for the drawing


def in_parallel(function: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    """Like `map`, with only a few items under way, so that memory stays flat."""
    with ThreadPoolExecutor(WORKERS) as pool:
        pending: deque[Future[U]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * WORKERS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
