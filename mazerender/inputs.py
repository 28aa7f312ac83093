"""Reading the files that users name."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from mazerender import limits
from mazerender.errors import InputError


def as_path(name: object) -> Path:
    """Return a user's file name as a path, and refuse what cannot name a file."""
    if isinstance(name, str | os.PathLike) and "\0" not in str(name) and Path(name).name:
        return Path(with_home(os.fspath(name)))
    raise InputError(f"expected the name of a file, not {name!r:.60}")


def with_home(name: str) -> str:
    """Spell out a leading ~/, which Windows' shells, quotes and TOML files leave as it is."""
    if name == "~" or name.startswith(("~/", "~\\")):
        return os.path.expanduser(name)  # noqa: PTH111
    return name


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """Return a file's contents, and refuse a file of more than `limit` bytes."""
    with _opened(path) as file:
        return all_of(file, path, limit)


def opening(path: Path, length: int) -> bytes:
    """Return a file's first bytes."""
    with _opened(path) as file:
        return file.read(length)


def all_of(file: IO[bytes], path: Path, limit: int) -> bytes:
    """Return the contents of an open file, and refuse more than `limit` bytes."""
    data = file.read(limit + 1)  # one byte more shows that it is too large
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {limit / 1e6:g} MB; use a smaller file")
    return data


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            yield file
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"cannot read {path}: {reason}; check the path") from None


def decode(data: bytes, errors: str = "strict") -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without the mark that Windows editors put first."""
    return data.decode(json.detect_encoding(data), errors)


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    try:
        return decode(read_bytes(path, limit))
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
