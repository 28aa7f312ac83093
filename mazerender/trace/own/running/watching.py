"""Keeping a trial's calls of a user's code short, and unnoticed."""

import gc
import io
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from queue import Queue
from types import FrameType
from typing import Any

from mazerender.errors import Runaway
from mazerender.trace.own.running.blame import is_users_file


@contextmanager
def counting_lines(most_lines: int) -> Iterator[set[tuple[str, int]]]:
    """Give the set of the user's lines that are reached. Raise Runaway after too many."""
    reached: set[tuple[str, int]] = set()
    lines_left = most_lines

    def on_line(frame: FrameType, event: str, value: Any) -> Any:
        nonlocal lines_left
        if frame.f_code.co_filename != "<string>":  # as in the code that a named tuple is given
            reached.add((frame.f_code.co_filename, frame.f_lineno))
        lines_left -= 1
        if lines_left < 0:
            raise Runaway
        return on_line

    def on_call(frame: FrameType, event: str, value: Any) -> Any:
        # `while frontier:` is always true of a Queue, whose `get` then waits for ever.
        if frame.f_code is Queue.get.__code__ and frame.f_locals["self"].empty():
            raise Runaway
        return on_line if is_users_file(frame.f_code.co_filename) else None

    earlier_tracer = sys.gettrace()  # such as a debugger
    was_collecting = gc.isenabled()
    gc.disable()  # it would run the clean-up of other objects at random, and those lines count too
    sys.settrace(on_call)
    try:
        yield reached
    finally:
        sys.settrace(earlier_tracer)
        if was_collecting:
            gc.enable()


@contextmanager
def unnoticed() -> Iterator[None]:
    """Hide what is printed, and leave the random numbers to come as they were."""
    state = random.getstate()
    try:
        with redirect_stdout(_Nowhere()):
            yield
    finally:
        random.setstate(state)


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)
