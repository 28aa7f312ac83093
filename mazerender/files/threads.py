"""Encoding on several cores while the next frames are drawn."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
WORKERS = min(CORES, 4)  # more than that would wait for the drawing
_UNDER_WAY = 12


def in_parallel(function: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    """Like `map`, with only a few items under way, so that memory stays flat."""
    from concurrent.futures import (  # slow to load, and a still needs none
        Future,
        ThreadPoolExecutor,
    )

    with ThreadPoolExecutor(WORKERS) as pool:
        pending: deque[Future[U]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > _UNDER_WAY:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
