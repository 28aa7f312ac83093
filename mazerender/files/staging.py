"""Files are written in hidden folders beside their targets, and moved there all or none.

A file in such a folder is staged, and moving it to its target publishes it.
"""

import os
import re
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self

from mazerender.errors import InputError, RenderError

_NUMBER_PLACEHOLDER = re.compile(r"%(0\d)?d")


def is_numbered(path: Path) -> bool:
    """Tell whether a path is a pattern for pictures, such as step%02d.png."""
    return path.suffix.lower() in (".png", ".svg") and bool(_NUMBER_PLACEHOLDER.search(path.name))


def numbered(path: Path, number: int) -> Path:
    """Return the path with the number in place of its first %d or %05d."""
    name = _NUMBER_PLACEHOLDER.sub(lambda pattern: pattern.group() % number, path.name, count=1)
    return path.with_name(name)


def real(path: Path) -> Path:
    """Return the absolute path with every link followed, whether the file exists or not."""
    return Path(os.path.realpath(path))


def check_replaceable(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse an existing target that is no ordinary file, is an input, or is read-only."""
    with _refusing(path):
        try:
            mode = path.stat().st_mode
        except FileNotFoundError:
            return
        if not stat.S_ISREG(mode):
            raise InputError(f"{path} is not an ordinary file; name another")
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise InputError(f"{path} is one of the inputs; name another file")
        if not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only; name another file")


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a target that could not or must not be replaced."""
    check_replaceable(path, inputs)
    with _refusing(path), Batch() as trial:
        trial_file = trial.folder_for(path) / path.name
        trial_file.touch()  # and the batch removes it again


def free_names(path: Path) -> Iterator[Path]:
    """Yield the names that are not taken, of `path` itself and `path` with -2, -3 and so on."""
    for number in count(1):
        name = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
        if not os.path.lexists(name):
            yield name


class Batch:
    """Files that belong together. On leaving its `with` block, all that is unpublished is gone."""

    def __init__(self) -> None:
        self._hidden_folders: list[Path] = []
        self._moves: list[tuple[Path, Path]] = []
        self._created_paths: list[Path] = []  # folders and empty files, the oldest first
        self.diverted: dict[Path, Path] = {}  # targets that were in use, and where their files went

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """Remove the hidden folders, and whatever was created for files that were not published."""
        for folder in self._hidden_folders:
            shutil.rmtree(folder, ignore_errors=True)
        for path in reversed(self._created_paths):
            with suppress(OSError):
                if path.is_dir():
                    path.rmdir()
                else:
                    path.unlink()

    def folder_for(self, target: Path) -> Path:
        """Make and return an empty folder on the target's own disk."""
        # On Windows, tempfile's folders keep their files from other users, and may retry for hours.
        folder = _nearest_folder(target) / f".mazerender-{os.urandom(6).hex()}"
        self._hidden_folders.append(folder)
        folder.mkdir()
        return folder

    def claim(self, names: Iterable[Path]) -> Path:
        """Return the first of these names that is free. An empty file keeps other runs off it."""
        for name in names:
            self._make_folder(name.parent)
            with suppress(FileExistsError):
                name.touch(exist_ok=False)
                self._created_paths.append(name)
                break
        return name

    def add(self, staged: Path, target: Path) -> None:
        """Note a written file that `publish` is to move over its target.

        Only a move within one disk is done in a single step, so the file is brought there first.
        """
        target_disk = _nearest_folder(target).stat().st_dev
        if staged.stat().st_dev != target_disk:  # the target is a link to another disk
            staged = Path(shutil.move(staged, self.folder_for(target)))
        self._moves.append((staged, target))

    def publish(self) -> None:
        """Move every file over its target. If one fails, put back all that stood there before."""
        undo: list[tuple[Path, Path | None]] = []
        try:
            for staged, target in self._moves:
                with writing(target):
                    self._move(staged, target, undo)
        except BaseException:
            for target, earlier_copy in reversed(undo):
                _put_back(target, earlier_copy)
            raise
        self._created_paths.clear()  # so that the clean-up leaves them

    def _move(self, staged: Path, named_path: Path, undo: list[tuple[Path, Path | None]]) -> None:
        """Move one file over its target, and note in `undo` what stood there.

        If the target is in use, it is left alone: the file takes a free name beside it, which is
        noted in `diverted`.
        """
        target = real(named_path)
        self._make_folder(target.parent)
        earlier_copy = None
        if target.exists():
            staged.chmod(target.stat().st_mode)  # a private file stays private
            earlier_copy = _keep_copy(target, staged)
        undo.append((target, earlier_copy))
        try:
            staged.replace(target)
        except PermissionError:  # as on Windows, while a player has the file open
            undo.pop()
            self.diverted[named_path] = self.claim(free_names(target))
            staged.replace(self.diverted[named_path])

    def _make_folder(self, folder: Path) -> None:
        """Make a folder and its missing parents, and note them for the clean-up."""
        missing = [path for path in (folder, *folder.parents) if not path.exists()]
        for path in reversed(missing):
            path.mkdir(exist_ok=True)
            self._created_paths.append(path)


def _keep_copy(target: Path, staged: Path) -> Path:
    """Keep the target's present contents beside the staged file, and return where."""
    earlier = staged.with_name(f"{staged.name}.earlier")
    try:
        os.link(target, earlier)
    except OSError:  # not every file system has hard links
        shutil.copy2(target, earlier)
    return earlier


def _put_back(target: Path, earlier_copy: Path | None) -> None:
    """Give a target its earlier contents again, or remove it if it had none."""
    with suppress(OSError):
        if earlier_copy:
            earlier_copy.replace(target)
        else:
            target.unlink()


def _nearest_folder(target: Path) -> Path:
    """Return the innermost folder of the target's path that exists already."""
    return next(folder for folder in real(target).parents if folder.exists())


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn an OSError during the work into an error that names the file."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise RenderError(
            f"cannot write {path}: {reason}; make room or choose another place"
        ) from None


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    """Turn an OSError during a check into a refusal of the path."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; choose another place") from None
