"""Files are written in a hidden folder beside their target, and moved there only when whole."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from mazerender.errors import InputError, RenderError

_FRAME_NUMBER = re.compile(r"%(0\d)?d")


def is_numbered(path: Path) -> bool:
    return path.suffix.lower() == ".png" and bool(_FRAME_NUMBER.search(path.name))


def numbered(path: Path, number: int) -> Path:
    return path.with_name(_FRAME_NUMBER.sub(lambda found: found[0] % number, path.name, count=1))


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a target that could not or must not be replaced."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not an ordinary file; name another")
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            raise InputError(f"{path} is one of the inputs; name another file")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only; name another file")
        with _folder_beside(path) as folder:
            Path(folder, path.name).touch()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; choose another place") from None


@contextmanager
def staging(path: Path) -> Iterator[Path]:
    """A folder on the target's own disk, which is gone afterwards whatever happens."""
    try:
        with _folder_beside(path) as folder:
            yield Path(folder)
    except OSError as error:
        reason = error.strerror or error
        raise RenderError(
            f"cannot write {path}: {reason}; make room or choose another place"
        ) from None


def publish(files: Iterable[tuple[Path, Path]]) -> None:
    """Move each staged file over its target. Files that belong together go all or none."""
    moves = [(staged, Path(os.path.realpath(target))) for staged, target in files]
    for folder in {target.parent for _, target in moves}:
        folder.mkdir(parents=True, exist_ok=True)
    for staged, target in moves:
        with suppress(FileNotFoundError):
            staged.chmod(target.stat().st_mode)  # a private file stays private
    try:
        for staged, target in moves:
            staged.replace(target)
    except KeyboardInterrupt:
        for staged, target in moves:
            with suppress(FileNotFoundError):
                staged.replace(target)
        raise


def free_names(path: Path, companion: str | None) -> Iterator[Path]:
    """`path`, then with -2, -3 and so on: those that are not taken, nor their companion file."""
    for number in count(1):
        name = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
        if not any(map(os.path.lexists, (name, name.with_suffix(companion or name.suffix)))):
            yield name


def claim(path: Path, companion: str | None) -> Path:
    """Create an empty file under the first free name, so that no other run can take it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for name in free_names(path, companion):
        with suppress(FileExistsError):
            name.touch(exist_ok=False)
            break
    return name


def _folder_beside(path: Path) -> TemporaryDirectory[str]:
    existing = next(folder for folder in Path(os.path.realpath(path)).parents if folder.exists())
    return TemporaryDirectory(prefix=".mazerender-", dir=existing)
