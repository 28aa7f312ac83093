"""Work shared among the machine's cores.

loky needs no main guard, and sends functions that were defined in a notebook.
"""

import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pickle import PicklingError
from typing import Any, TypeVar

from mazerender.errors import RenderError
from mazerender.trace.own.running.hosts import share_hosts_from_now_on

T = TypeVar("T")

_SECONDS_WORTH_A_POOL = 0.6  # of work; starting a pool may take a third of that
_SECONDS_A_PART = 0.1
_MOST_PARTS = 200  # roughly, however many items there are
_TIMED_PART_SIZES = (1, 4)  # the first part also pays for imports
_IDLE_SECONDS = 10  # after which a worker ends, should its parent have been killed

_work: Callable[[Sequence[int]], Any]  # of a worker process


def in_parallel(
    work: Callable[[Sequence[int]], T],
    items: Sequence[int],
    tick: Callable[[int, int], None],
    may_share: bool = True,
) -> list[T]:
    """Return the results of `work` on consecutive parts of the items, in order.

    The first few items are timed. The rest go to a pool of processes if they would take long and
    `may_share`, and are otherwise done here. After each part, `tick` is told how many items are
    done, of how many.
    """
    results, items_done, seconds_each = _time_first_items(work, items, tick)
    items_left = len(items) - items_done
    part_size = _part_size(items_left, seconds_each)
    parts = [items[first : first + part_size] for first in range(items_done, len(items), part_size)]
    is_worth_a_pool = (
        may_share and len(parts) > 1 and items_left * seconds_each > _SECONDS_WORTH_A_POOL
    )
    working = _in_pool(work, parts) if is_worth_a_pool else nullcontext(map(work, parts))
    with working as part_results:
        for result in part_results:
            results.append(result)
            items_done = min(items_done + part_size, len(items))
            tick(items_done, len(items))
    return results


def _part_size(items: int, seconds_each: float) -> int:
    """Return how many items go into a part, so that parts are neither too many nor too brief."""
    size_by_count = items // _MOST_PARTS
    size_by_time = int(_SECONDS_A_PART / seconds_each)
    return max(1, size_by_count, size_by_time)


def _time_first_items(
    work: Callable[[Sequence[int]], T], items: Sequence[int], tick: Callable[[int, int], None]
) -> tuple[list[T], int, float]:
    """Work on a few items. Return the results, the number of items, and the seconds for one."""
    results = []
    items_done = 0
    seconds_each = 0.0
    for size in _TIMED_PART_SIZES:
        part = items[items_done : items_done + size]
        is_known_to_be_slow = seconds_each > _SECONDS_WORTH_A_POOL
        if not part or is_known_to_be_slow:
            break
        began = time.perf_counter()
        results.append(work(part))
        seconds_each = (time.perf_counter() - began) / len(part)
        items_done += len(part)
        tick(items_done, len(items))
    return results, items_done, seconds_each


@contextmanager
def _in_pool(
    work: Callable[[Sequence[int]], T], parts: Sequence[Sequence[int]]
) -> Iterator[Iterator[T]]:
    """Give the parts' results in order, from processes that end with the `with` block."""
    import loky

    from mazerender.trace.processes import cannot_be_sent, quickest_context

    pool = loky.ProcessPoolExecutor(
        min(loky.cpu_count(), len(parts)),
        context=quickest_context(),
        timeout=_IDLE_SECONDS,
        initializer=_start_worker,
        initargs=(work,),  # which may hold a large map, and so is sent only once
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        futures = [pool.submit(_work_on, part) for part in parts]
        yield (future.result() for future in futures)
    except PicklingError:
        raise cannot_be_sent() from None
    except loky.BrokenProcessPool:
        raise RenderError("a worker died, perhaps for lack of memory; use smaller mazes") from None
    finally:
        pool.shutdown(kill_workers=True)


def _start_worker(work: Callable[[Sequence[int]], Any]) -> None:
    global _work
    _work = work
    share_hosts_from_now_on()  # so that a solver's convention is found only once
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends it
    sys.stdout = sys.stderr  # what a solver prints must not end up in the report


def _work_on(part: Sequence[int]) -> Any:
    return _work(part)
