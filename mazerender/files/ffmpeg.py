"""Running ffmpeg."""

import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from shutil import which
from typing import Self

from mazerender.errors import RenderError

REMEDY = "reinstall imageio-ffmpeg, or point IMAGEIO_FFMPEG_EXE at a working ffmpeg"
_PIPE_BYTES = 2**18  # a larger pipe no longer fits in the processor's cache


class Ffmpeg:
    """A running ffmpeg, which is stopped on leaving a `with` block unless it has finished.

    It works in `folder` on fixed file names, so no user's text can be taken for an option.
    """

    def __init__(self, arguments: Sequence[str], folder: Path) -> None:
        self._arguments = ["-v", "error", "-xerror", "-y", *arguments]
        self._folder = folder

    def __enter__(self) -> Self:
        try:
            self._process = subprocess.Popen(
                [_program(), *self._arguments],
                cwd=self._folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,  # it stops at its first error, so this cannot fill up
                bufsize=0,
            )
        except (OSError, RuntimeError) as error:
            raise _cannot_start(error) from None
        assert self._process.stdin and self._process.stderr
        self._input = self._process.stdin
        self._log = self._process.stderr
        self._widen_pipe()
        return self

    def _widen_pipe(self) -> None:
        """Ask for a larger buffer in the pipe to ffmpeg, which only Linux offers."""
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):  # a larger pipe is quicker, but not everyone may have one
                fcntl.fcntl(self._input, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.wait()
        self._input.close()
        self._log.close()

    def write(self, data: bytes | memoryview) -> None:
        """Send all the data to ffmpeg, whose pipe may take only a part at a time."""
        unsent = memoryview(data).cast("B")  # as a flat row of bytes, with no copy
        try:
            while unsent:
                written = self._input.write(unsent)
                unsent = unsent[written:]
        except OSError:  # it has stopped reading, and its log says why
            raise self._failure() from None

    def end_input(self) -> None:
        self._input.close()

    def finish(self) -> None:
        """Wait for ffmpeg to end, and raise an error if it failed."""
        self.end_input()
        if self._process.wait() != 0:
            raise self._failure()

    def _failure(self) -> RenderError:
        """Return an error that says why ffmpeg ended, and what to do about it."""
        self.end_input()
        log = self._log.read().decode(errors="replace").strip()
        status = self._process.wait()
        if status < 0:  # a signal ended it, and this is minus the signal's number
            cause = signal.strsignal(-status)
            return RenderError(f"ffmpeg was stopped ({cause}); check the memory and disk limits")
        if re.search("No space left|quota exceeded", log):
            return RenderError("ffmpeg found no space left; make room or choose another place")
        first_line = log.partition("\n")[0] or "no message"
        return RenderError(
            f"ffmpeg failed with status {status} ({first_line}); {self._remedy(log)}"
        )

    def _remedy(self, log: str) -> str:
        """Return what the user can do about the failure that this log tells of."""
        lacks_codec = re.search("Unknown encoder|Encoder not found|Unrecognized option", log)
        if not lacks_codec:
            return REMEDY
        codec = "it"  # for the message, if no codec is named
        if "-c:v" in self._arguments:  # the argument after this names the video codec
            codec_option = self._arguments.index("-c:v")
            codec = self._arguments[codec_option + 1]
        return f"choose another format, or point IMAGEIO_FFMPEG_EXE at an ffmpeg that has {codec}"


def metadata_of(film: Path) -> str:
    """Return a film's metadata in ffmpeg's own text format, or "" if it is no MP4 or WebM."""
    source = ["-format_whitelist", "mov,matroska", "-i", f"file:{film.absolute()}"]
    try:
        return output_of([*source, "-f", "ffmetadata", "-"]).decode(errors="replace")
    except RenderError:
        return ""


def output_of(arguments: Sequence[str]) -> bytes:
    """Run ffmpeg and return what it prints, which is nothing if it cannot read its input."""
    try:
        return subprocess.run([_program(), "-nostdin", *arguments], capture_output=True).stdout
    except (OSError, RuntimeError) as error:
        raise _cannot_start(error) from None


def _cannot_start(error: Exception) -> RenderError:
    reason = getattr(error, "strerror", None) or "none was found"
    return RenderError(f"cannot start ffmpeg: {reason}; {REMEDY}")


def _program() -> str:
    """Return the absolute path of ffmpeg, which is started in another folder than ours."""
    from imageio_ffmpeg import get_ffmpeg_exe  # slow to load, and a still needs none

    program = get_ffmpeg_exe()
    return str(Path(which(program) or program).absolute())
