"""Telling a user's code from all other code, and showing its errors with only its own lines."""

import os
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mazerender.errors import SolverError

_PACKAGE_FOLDER = f"{Path(__file__).parents[3]}{os.sep}"
_NOT_USERS = (_PACKAGE_FOLDER, sysconfig.get_path("stdlib"), "<frozen")
_LONGEST_REASON = 200  # characters


def is_users_file(filename: str) -> bool:
    """Tell whether code comes from a user's file or notebook, and not from a library."""
    return not filename.startswith(_NOT_USERS) and "site-packages" not in filename


@contextmanager
def blamed(who: str) -> Iterator[None]:
    """Turn whatever is raised within into a SolverError that names `who`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise solver_error(who, error) from error


def solver_error(who: str, error: BaseException) -> SolverError:
    """Return a line such as "mine.py:bfs raised KeyError: 3 (line 12)", with the traceback."""
    trace = _users_trace(error)
    if isinstance(error, SystemExit):
        what = "called exit(), and returned nothing"
    else:
        reason = " ".join(str(error).split())[:_LONGEST_REASON]
        what = f"raised {type(error).__name__}: {reason}".removesuffix(": ")
    if trace.stack:
        innermost = trace.stack[-1]
        what += f" ({Path(innermost.filename).name}, line {innermost.lineno})"
    return SolverError(f"{who} {what}", "".join(trace.format()))


def _users_trace(error: BaseException) -> traceback.TracebackException:
    """Return the traceback of an error and of its causes, with only the user's own frames."""
    trace = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = trace
    while link:
        link.stack[:] = [frame for frame in link.stack if is_users_file(frame.filename)]
        link = link.__cause__ or link.__context__
    return trace
