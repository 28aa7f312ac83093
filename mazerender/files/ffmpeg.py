"""Running ffmpeg."""

import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from shutil import which
from tempfile import TemporaryFile
from typing import Self

from imageio_ffmpeg import get_ffmpeg_exe

from mazerender.errors import RenderError

REMEDY = "reinstall imageio-ffmpeg, or point IMAGEIO_FFMPEG_EXE at a working ffmpeg"


class Ffmpeg:
    """A running ffmpeg, which is stopped on leaving a `with` block unless it has finished.

    It works in `folder` on fixed file names, so no user's text can be taken for an option.
    """

    def __init__(self, arguments: Sequence[str], folder: Path) -> None:
        self._arguments, self._folder = ["-v", "error", "-xerror", "-y", *arguments], folder

    def __enter__(self) -> Self:
        self._log = TemporaryFile(dir=self._folder)
        try:
            program = get_ffmpeg_exe()
            self._process = subprocess.Popen(
                [Path(which(program) or program).absolute(), *self._arguments],
                cwd=self._folder,
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
                bufsize=0,
                pipesize=1 << 20,
            )
        except (OSError, RuntimeError) as error:
            self._log.close()
            reason = getattr(error, "strerror", None) or "none was found"
            raise RenderError(f"cannot start ffmpeg: {reason}; {REMEDY}") from None
        assert self._process.stdin
        self._input = self._process.stdin
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.wait()
        self._input.close()
        self._log.close()

    def write(self, data: bytes | memoryview) -> None:
        rest = memoryview(data).cast("B")
        try:
            while rest:
                rest = rest[self._input.write(rest) :]
        except OSError:  # it has stopped reading, and its log says why
            raise self._failure() from None

    def end_input(self) -> None:
        self._input.close()

    def finish(self) -> None:
        self.end_input()
        if self._process.wait():
            raise self._failure()

    def _failure(self) -> RenderError:
        self.end_input()
        status = self._process.wait()
        self._log.seek(0)
        log = self._log.read().decode(errors="replace").strip()
        if status < 0:
            cause = signal.strsignal(-status)
            return RenderError(f"ffmpeg was stopped ({cause}); check the memory and disk limits")
        if "No space left" in log:
            return RenderError("ffmpeg found no space left; make room or choose another place")
        first = log.partition("\n")[0] or "no message"
        return RenderError(f"ffmpeg failed with status {status} ({first}); {REMEDY}")
