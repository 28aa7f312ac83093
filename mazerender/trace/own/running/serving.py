"""What happens within a worker. Its messages are pairs of a kind and a value."""

import faulthandler
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from mazerender.errors import MazerenderError
from mazerender.trace.own.running.blame import solver_error
from mazerender.trace.own.running.function import Function, UsersFunction
from mazerender.trace.own.running.loading import LoadedFile

_DEEPEST_RECURSION = 200_000
_SECONDS_BETWEEN_LOOKS = 0.1  # at whether the parent lives
_SPARE_SECONDS = 2


class Request(NamedTuple):
    name: str | None  # of the user's function; None asks to load the file
    seconds: float
    task: Function | None = None
    arguments: Sequence[Any] = ()


def serve(connection: Any, source: Path | Function, parent: int, room: int) -> None:
    """Answer each request, until the parent ends this process or is gone itself.

    It may print `room` bytes on each stream.
    """
    _set_apart(connection, parent, room)
    host = _Host(source)
    with suppress(EOFError, OSError):
        while True:
            request = connection.recv()
            # The parent keeps the time. Should it be killed, this timer ends even a loop in C.
            faulthandler.dump_traceback_later(request.seconds + _SPARE_SECONDS, exit=True, file=2)
            try:
                message = "result", host.answer(request)
            except MazerenderError as error:
                message = "error", error
            except BaseException as error:  # such as a solver's own KeyboardInterrupt
                message = "error", solver_error(f"running {source}", error)
            faulthandler.cancel_dump_traceback_later()
            sys.stdout.flush()
            connection.send(message)
    _end()


class _Host:
    def __init__(self, source: Path | Function) -> None:
        self._source = source

    def answer(self, request: Request) -> Any:
        if request.name is None:
            if isinstance(self._source, Path):
                self._file = LoadedFile(self._source)
            else:
                self._lone_function = UsersFunction(self._source)
            return None
        assert request.task
        function = self._function(request.name)
        as_loaded = function.surroundings
        try:
            return request.task(function, *request.arguments)
        finally:
            as_loaded.restore()  # for the next maze, and for the file's other functions

    def _function(self, name: str) -> UsersFunction:
        if isinstance(self._source, Path):
            return self._file.function(name)
        return self._lone_function


def _set_apart(connection: Any, parent: int, room: int) -> None:
    """Cut this process off from the terminal, and tie its life to that of its parent."""
    if sys.platform != "win32":
        os.setsid()  # so that it can be ended together with any process that it starts
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in 0, 1, 2:
        os.dup2(nowhere, descriptor)
    sys.stdin = io.StringIO()
    sys.stdout = io.TextIOWrapper(_Relay(connection, "stdout", room), "utf-8", line_buffering=True)
    sys.stderr = io.TextIOWrapper(_Relay(connection, "stderr", room), "utf-8", write_through=True)
    os.environ["MPLBACKEND"] = "Agg"  # so that `plt.show()` opens no window to wait for
    sys.dont_write_bytecode = True  # nothing is left in the students' folders
    sys.setrecursionlimit(_DEEPEST_RECURSION)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    while sys.platform == "win32" or os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    _end()


def _end() -> None:
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)  # 0 is its own group
    os._exit(0)


class _Relay(io.BytesIO):
    """A stream that sends what is printed to the parent, up to a limit."""

    def __init__(self, connection: Any, stream: str, room: int) -> None:
        self._connection = connection
        self._stream = stream
        self._room = room

    def write(self, data: Any) -> int:
        if self._room > 0:
            text = bytes(data[: self._room]).decode(errors="replace")
            self._room -= len(data)
            if self._room <= 0:
                text += "\n[the rest of what this file prints is left out]\n"
            self._connection.send((self._stream, text))
        return len(data)
