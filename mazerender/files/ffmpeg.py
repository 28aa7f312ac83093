"""Running ffmpeg."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import which
from tempfile import TemporaryFile
from typing import IO

from imageio_ffmpeg import get_ffmpeg_exe

from mazerender.errors import RenderError

_REMEDY = "reinstall imageio-ffmpeg, or point IMAGEIO_FFMPEG_EXE at a working ffmpeg"


@contextmanager
def ffmpeg(arguments: Sequence[str], folder: Path) -> Iterator[IO[bytes]]:
    """Give its standard input. On leaving, it has finished well, or been stopped.

    It runs in `folder` on fixed file names, so no user's text can be taken for an option.
    """
    with TemporaryFile(dir=folder) as log:
        try:
            program = get_ffmpeg_exe()
            process = subprocess.Popen(
                [
                    Path(which(program) or program).absolute(),
                    "-v",
                    "error",
                    "-xerror",
                    "-y",
                    *arguments,
                ],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                bufsize=0,
                pipesize=1 << 20,
            )
        except (OSError, RuntimeError) as error:
            raise RenderError(f"cannot start ffmpeg ({error}); {_REMEDY}") from None
        assert process.stdin
        fed = False
        try:
            # If ffmpeg stops reading, its log says why. Windows reports that as EINVAL.
            with suppress(OSError), process.stdin:
                yield process.stdin
                fed = True
            process.wait()
        finally:
            process.kill()
            process.wait()
        log.seek(0)
        complaint = log.read().decode(errors="replace").strip().partition("\n")[0]
        if process.returncode or not fed:
            raise RenderError(_failure(process.returncode, complaint))


def _failure(status: int, complaint: str) -> str:
    if status < 0:
        from signal import strsignal

        return f"ffmpeg was stopped ({strsignal(-status)}); check the memory and disk limits"
    if "No space left" in complaint:
        return "ffmpeg failed: no space left on the disk; make room or choose another place"
    return f"ffmpeg failed with status {status} ({complaint or 'no message'}); {_REMEDY}"
