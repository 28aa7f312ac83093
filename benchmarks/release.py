"""This checkout against an earlier commit of it."""

import compileall
import subprocess
import sys
from pathlib import Path

from measure import COMMAND, HERE, megabytes, timed, times

LINES = [
    ("video", "video", "mp4"),
    ("video --camera still", "video", "mp4"),
    ("video --layout race", "video --layout race", "mp4"),
    ("gif", "gif", "gif"),
    ("snapshot", "snapshot", "png"),
]


def release(options):
    """Against the last release.

    Whole processes, run in turn; the shortest of three runs. The release has no camera, so its
    `video` stands beside both of the first rows.
    """
    _unpack(options.release, Path("release"))
    yield "command", "seconds", "MB", "time, of the release's", "bytes, of the release's"
    for line, line_then, suffix in LINES:
        now, then = Path(f"now.{suffix}").absolute(), Path(f"then.{suffix}").absolute()
        seconds_now, seconds_then = [], []
        for _ in range(3):
            seconds_now.append(_seconds(f"{line} --seed {options.seed}", now, HERE.parent))
            seconds_then.append(_seconds(f"{line_then} --seed {options.seed}", then, "release"))
        yield (
            f"`{line}`",
            f"{min(seconds_now):.2f}",
            megabytes(now),
            times(min(seconds_now) / min(seconds_then)),
            times(now.stat().st_size / then.stat().st_size),
        )


def _unpack(commit, folder):
    archive = Path("release.tar").absolute()
    subprocess.run(["git", "archive", "-o", archive, commit], cwd=HERE.parent, check=True)
    subprocess.run([sys.executable, "-m", "tarfile", "-e", archive, folder], check=True)
    compileall.compile_dir(folder / "mazerender", quiet=1)


def _seconds(line, output, checkout):
    """Of the package in this checkout, which `python -m` finds before the installed one."""
    command = [*COMMAND, *line.split(), "-q", "-o", output]
    return timed(lambda: subprocess.run(command, cwd=checkout, check=True), repeats=1)
