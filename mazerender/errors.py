"""The one family of exceptions that mazerender raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class MazerenderError(Exception):
    """Base of every error that mazerender raises."""

    table = ""  # the storyboard's table that is to blame, such as "mazes[2]"


class InputError(MazerenderError, ValueError):
    """An option or an input file is wrong. `key` names the option, where one is to blame."""

    def __init__(self, reason: str, key: str | None = None) -> None:
        super().__init__(f"{key}: {reason}" if key else reason)
        self.reason = reason
        self.key = key

    def __reduce__(self) -> tuple[type, tuple[str, str | None]]:
        """Tell pickle how to build the error again, so that it can leave a worker process."""
        return type(self), (self.reason, self.key)


class RenderError(MazerenderError):
    """The input was fine, but the output could not be made."""


class SolverError(MazerenderError):
    """A user's own code failed. If it raised an exception, `trace` is the traceback, as text."""

    def __init__(self, reason: str, trace: str = "") -> None:
        super().__init__(reason)
        self.trace = trace

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        """Tell pickle how to build the error again, so that it can leave a worker process."""
        return type(self), (str(self), self.trace)


class Unfinished(SolverError):
    """A user's own code had to be stopped, or ended its process."""


class Runaway(BaseException):
    """Raised within a user's solver that seems never to end. `except Exception` lets it pass."""


@contextmanager
def blame(table: str) -> Iterator[None]:
    """Note which table of the storyboard an error belongs to."""
    try:
        yield
    except MazerenderError as error:
        error.table = error.table or table
        raise


@contextmanager
def blame_key(key: str, file: object = "") -> Iterator[None]:
    """Give an InputError this key, and put the name of any file before its reason."""
    try:
        yield
    except InputError as error:
        raise InputError(_joined(": ", str(file), error.reason), key) from None


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Put the storyboard's file, and the table and key to blame, before an error's message."""
    try:
        yield
    except InputError as error:
        place = _joined(".", error.table, error.key)
        raise InputError(_joined(": ", str(path), place, error.reason)) from None
    except RenderError as error:
        raise RenderError(_joined(": ", str(path), error.table, str(error))) from None


@contextmanager
def reading(source: object, key: str) -> Iterator[None]:
    """Put the file's name before the message of an error, or blame `key` if there is no file."""
    try:
        yield
    except InputError as error:
        if not isinstance(source, str):
            raise InputError(error.reason, key) from None
        if source in error.reason:
            raise
        separator = " " if error.reason.startswith("line ") else ": "
        raise InputError(f"{source}{separator}{error.reason}") from None


def _joined(separator: str, *parts: str | None) -> str:
    """Join the parts that are not empty."""
    return separator.join(part for part in parts if part)
