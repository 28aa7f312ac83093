"""A process that holds one user's file, as the process that started it sees it."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from pickle import PicklingError, UnpicklingError
from typing import Any

from mazerender import limits
from mazerender.errors import MazerenderError, Unfinished
from mazerender.trace.own.running.function import Function
from mazerender.trace.own.running.serving import Request, serve
from mazerender.trace.processes import cannot_be_sent, quickest_context

_IF_SLOW = ". If it is only slow, as a tree search is, use a smaller maze or raise --solver-time"
_IF_LOADING_IS_SLOW = '; put its loop under `if __name__ == "__main__":`'


class Worker:
    """It starts when it is first needed, and again after a task has hung or ended it."""

    def __init__(self, source: Path | Function) -> None:
        self._source = source
        self._process: Any = None
        self._room_to_print = limits.OWN_PRINTED_BYTES
        self._load_error: MazerenderError | None = None

    def run(self, name: str, who: str, seconds: float, task: Function, rest: Sequence[Any]) -> Any:
        """Return the result of a task on the function of this name, or raise its error."""
        self._load(max(seconds, limits.OWN_SECONDS))
        return self._ask(Request(name, seconds, task, rest), who)

    def stop(self) -> None:
        """End the process, and all that it has started."""
        if self._process is None:
            return
        with suppress(ProcessLookupError, PermissionError):  # it has ended already
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.terminate()
        self._process.join()
        self._connection.close()
        self._process = None

    def _load(self, seconds: float) -> None:
        """Start the process and load the file, unless that is done. A failure is not repeated."""
        if self._process is None and self._load_error is None:
            self._start()
            try:
                self._ask(Request(None, seconds), f"the top level of {self._source}")
            except MazerenderError as error:
                self._load_error = error
        if self._load_error:
            raise self._load_error.with_traceback(None)

    def _start(self) -> None:
        context = quickest_context()
        self._connection, far_end = context.Pipe()
        arguments = far_end, self._source, os.getpid(), self._room_to_print
        process = context.Process(target=serve, args=arguments)
        # A process of a user's own pool may not have children, lest they outlive it. Ours cannot.
        this_process = multiprocessing.current_process()
        was_daemon = this_process.daemon
        this_process.daemon = False
        try:
            process.start()
        except PicklingError:
            raise cannot_be_sent() from None
        finally:
            this_process.daemon = was_daemon
            far_end.close()
        self._process = process

    def _ask(self, request: Request, who: str) -> Any:
        """Send a request and return its result. If the worker hangs or dies, stop it and raise."""
        try:
            self._connection.send(request)
            kind, value = self._wait(request.seconds)
        except TimeoutError:
            self.stop()
            advice = _IF_LOADING_IS_SLOW if request.name is None else _IF_SLOW
            raise Unfinished(f"{who} was stopped after {request.seconds:g} s{advice}") from None
        except (EOFError, OSError, UnpicklingError):
            self.stop()
            raise Unfinished(f"{who} ended its process, and returned nothing") from None
        if kind == "error":
            raise value
        return value

    def _wait(self, seconds: float) -> tuple[str, Any]:
        """Return the next message that is a result or an error, and print those that are text."""
        deadline = time.monotonic() + seconds
        text = "\n"
        try:
            while self._connection.poll(max(0, deadline - time.monotonic())):
                kind, value = self._connection.recv()
                if kind not in ("stdout", "stderr"):
                    return kind, value
                text = value
                self._room_to_print -= len(text)
                getattr(sys, kind).write(text)
            raise TimeoutError
        finally:
            if not text.endswith("\n"):  # as after the prompt of `input`
                print()
