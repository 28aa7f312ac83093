"""Work shared among the machine's cores.

loky needs no main guard, and sends functions that were defined in a notebook.
"""

import signal
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pickle import PicklingError
from typing import TypeVar

from mazerender.errors import InputError, RenderError

T = TypeVar("T")

_WORTH_A_POOL = 0.6  # seconds of work; starting one takes about a third of that
_SECONDS_A_PART = 0.1
_IDLE_SECONDS = 10  # after which a worker ends, should its parent have been killed


def in_parallel(
    work: Callable[[Sequence[int]], T], items: Sequence[int], tick: Callable[[int, int], None]
) -> list[T]:
    """The results of `work` on consecutive parts of the items, in order."""
    results, done, seconds_each = [], 0, 0.0
    for size in 1, 4:  # the first also pays for imports
        if part := items[done : done + size]:
            began = time.perf_counter()
            results.append(work(part))
            seconds_each, done = (time.perf_counter() - began) / len(part), done + len(part)
            tick(done, len(items))
        if seconds_each > _WORTH_A_POOL:
            break
    left = len(items) - done
    size = max(1, left // 200, int(_SECONDS_A_PART / seconds_each))
    parts = [items[first : first + size] for first in range(done, len(items), size)]

    def collect(finished: Iterable[T]) -> None:
        for count, result in enumerate(finished, 1):
            results.append(result)
            tick(min(done + count * size, len(items)), len(items))

    if parts[1:] and left * seconds_each > _WORTH_A_POOL:
        _in_pool(work, parts, collect)
    else:
        collect(map(work, parts))
    return results


def _in_pool(
    work: Callable[[Sequence[int]], T],
    parts: Sequence[Sequence[int]],
    collect: Callable[[Iterable[T]], None],
) -> None:
    import loky

    pool = loky.ProcessPoolExecutor(
        min(loky.cpu_count(), len(parts)),
        timeout=_IDLE_SECONDS,
        initializer=_start_worker,
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        futures = [pool.submit(work, part) for part in parts]
        collect(future.result() for future in futures)
    except PicklingError:
        raise InputError(
            "a function cannot be sent to other processes; name it as mine.py:search", "algos"
        ) from None
    except loky.BrokenProcessPool:
        raise RenderError("a worker died, perhaps for lack of memory; use smaller mazes") from None
    finally:
        pool.shutdown(kill_workers=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends it
    sys.stdout = sys.stderr  # what a solver prints must not end up in the report
