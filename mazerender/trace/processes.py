"""Starting other processes, for the pool and for users' code alike."""

import multiprocessing
import sys
import threading
from typing import Any

from mazerender.errors import InputError


def quickest_context() -> Any:
    """Return a way to start processes. A fork is by far the quickest, but not always safe."""
    if sys.platform == "linux" and threading.active_count() == 1:
        return multiprocessing.get_context("fork")
    from loky.backend.context import get_context

    return get_context("loky")  # unlike "spawn", it does not run the user's script again


def cannot_be_sent() -> InputError:
    """Return the error for a user's function that cannot be pickled."""
    reason = "a function cannot be sent to another process; name it as mine.py:search"
    return InputError(reason, "algos")
