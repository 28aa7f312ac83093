"""A progress bar with the time left, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import click

from mazerender import words
from mazerender.progress import Progress, silent

_WIDTH = 24
_SECONDS_BETWEEN_UPDATES = 0.1


@contextmanager
def progress_bar(hidden: bool) -> Iterator[Progress]:
    """One line that serves each task in turn, and is wiped at the end."""
    if hidden or not sys.stderr.isatty():
        yield silent
        return
    bar = _Bar()
    try:
        yield bar.update
    finally:
        bar.show("")


class _Bar:
    def __init__(self) -> None:
        self._task, self._done, self._length = "", 0, 0
        self._began = self._updated = monotonic()

    def update(self, task: str, done: int, total: int) -> None:
        now = monotonic()
        if task != self._task or done < self._done:
            self._task, self._began = task, now
        self._done = done
        if now - self._updated >= _SECONDS_BETWEEN_UPDATES and done:
            self._updated, share = now, min(done / total, 1)
            left = words.timestamp((now - self._began) * (1 - share) / share + 0.9)
            self.show(
                f"{task[:32]}  [{'#' * round(share * _WIDTH):-<{_WIDTH}}] {share:4.0%}  {left} left"
            )

    def show(self, line: str) -> None:
        click.echo(f"\r{line:<{self._length}}\r", err=True, nl=False)
        self._length = len(line)
