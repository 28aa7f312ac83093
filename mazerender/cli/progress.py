"""A progress bar with the time left, on a terminal only."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mazerender.progress import Progress, silent

_FORMAT = "{desc:.32}  [{bar:24}] {percentage:3.0f}%  {remaining} left"


@contextmanager
def progress_bar(hidden: bool) -> Iterator[Progress]:
    """Show one line that serves each task in turn, and is wiped at the end."""
    if hidden or not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would rule out the quick way to start a worker
    columns, lines = shutil.get_terminal_size()  # tqdm shows nothing where a terminal states none
    with tqdm(
        total=1,
        ncols=columns,
        nrows=lines,
        bar_format=_FORMAT,
        ascii="-#",
        leave=False,
        delay=0.1,
        miniters=1,
    ) as bar:

        def show(task: str, done: int, total: int) -> None:
            is_new_task = task != bar.desc or done < bar.n  # bar.n is how much it shows as done
            if is_new_task:
                bar.desc = task
                bar.reset(total)
            bar.update(min(done, total) - bar.n)

        yield show
