"""Where users' code runs. A file gets a worker process, and a function stays in this one.

A task is one of our functions. It runs where the user's code is, and gets that code first.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar

from mazerender import limits
from mazerender.spec.entries import Entry
from mazerender.spec.values import Code

if TYPE_CHECKING:
    from mazerender.trace.own.running.function import Function, UsersFunction
    from mazerender.trace.own.running.worker import Worker

T = TypeVar("T")

MOST_WORKERS = 32
_DEEPEST_RECURSION = 10_000  # a recursive search goes as deep as its route is long


def usual_seconds(cells: int) -> float:
    """Return the time that a user's code has for a maze of so many cells, unless it is set."""
    return limits.OWN_SECONDS + cells // limits.OWN_CELLS_A_SECOND


def has_worker(entry: Entry) -> bool:
    """Tell whether an entry runs code in a worker: a file, or a function with a time limit."""
    return entry.runs_code or bool(entry.function and entry.seconds)


class Hosts:
    """The users' code that one job has loaded. `notes` keeps what has been learnt about it."""

    def __init__(self) -> None:
        self.notes: dict[object, Any] = {}
        self._workers: dict[object, Worker] = {}  # the one that was used last is last
        self._functions: dict[int, UsersFunction] = {}

    def here(self, function: "Function", task: Callable[..., T], *arguments: Any) -> T:
        """Run the task on a function in this process, with no time limit."""
        from mazerender.trace.own.running.function import UsersFunction

        users_function = self._functions.setdefault(id(function), UsersFunction(function))
        usual_depth = sys.getrecursionlimit()
        sys.setrecursionlimit(max(usual_depth, _DEEPEST_RECURSION))
        try:
            return task(users_function, *arguments)
        finally:
            sys.setrecursionlimit(usual_depth)

    def apart(
        self, code: "Code | Function", who: str, seconds: float, task: Callable[..., T], *rest: Any
    ) -> T:
        """Run the task in the code's worker. Raise a SolverError if that hangs or dies."""
        from mazerender.trace.own.running.worker import Worker

        key = code.path.resolve() if isinstance(code, Code) else id(code)
        worker = self._workers.pop(key, None)
        if worker is None:
            worker = Worker(code.path if isinstance(code, Code) else code)
        self._workers[key] = worker
        if len(self._workers) > MOST_WORKERS:
            self._workers.pop(next(iter(self._workers))).stop()
        name = code.name if isinstance(code, Code) else ""
        result: T = worker.run(name, who, seconds, task, rest)
        return result

    def stop_workers(self) -> None:
        for worker in self._workers.values():
            worker.stop()


_current: ContextVar[Hosts | None] = ContextVar("hosts", default=None)


@contextmanager
def hosts() -> Iterator[Hosts]:
    """Keep users' code loaded for a `with` block. A block within another shares its hosts."""
    if outer := _current.get():
        yield outer
        return
    new_hosts = Hosts()
    token = _current.set(new_hosts)
    try:
        yield new_hosts
    finally:
        _current.reset(token)
        new_hosts.stop_workers()


def share_hosts_from_now_on() -> None:
    """Make all later blocks share their hosts, in a process that lives for only one job."""
    _current.set(Hosts())
