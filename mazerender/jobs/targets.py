"""Where a storyboard's files go. All of them are known and checked before anything is drawn."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from mazerender import inputs
from mazerender.errors import InputError, blame
from mazerender.files import staging
from mazerender.files.formats import format_of
from mazerender.files.side_file import side_file, usual_name
from mazerender.spec.options import File
from mazerender.spec.tables import MazeSpec, Output
from mazerender.storyboard.storyboard import Storyboard


def aimed_at(board: Storyboard, path: File | None) -> Storyboard:
    """Send a storyboard's one output to the path that the user named, or else into output/."""
    if path is None:
        target = default_path(board.default_name, board.mazes[0])
    else:
        target = inputs.as_path(path)
        format_of(target, board.kinds)  # refuses a suffix that its command does not write
        board = board._replace(default_name="")  # which tells later stages that the user named it
    output = replace(board.outputs[0], path=str(target))
    return board._replace(outputs=(output,))


def default_path(name: str, maze: MazeSpec) -> Path:
    """Return a path such as output/race-seed7.gif. A maze from a file adds its name too."""
    parts = [Path(name).stem]
    if not maze.generator:
        parts.append(maze.name)
    if maze.seed is not None:
        parts.append(f"seed{maze.seed}")
    return Path("output", name).with_stem("-".join(parts))


def unused_names(path: Path) -> Iterator[Path]:
    """Yield names like `path` that no file has, and whose chapter list would replace none."""
    for name in staging.free_names(path):
        if not os.path.lexists(usual_name(name)):
            yield name


class Target(NamedTuple):
    output: Output
    is_named_by_user: bool  # only then may it replace a file

    def free_path(self) -> Path:
        """Return the path that the user named, or else one that no file has."""
        path = Path(self.output.path or "")
        return path if self.is_named_by_user else next(unused_names(path))


def targets_of(board: Storyboard, output: Output) -> list[Target]:
    """Return the output's own target, and that of its answer keys if they get a file."""
    is_named_by_user = not board.default_name
    needs_key_file = any(segment.keeps_key_apart for segment in board.segments_of(output))
    if not output.key and not needs_key_file:
        return [Target(output, is_named_by_user)]
    path = Path(output.path or "")
    key = output.key or str(path.with_name(f"{path.stem.partition('%')[0]}-key.pdf"))
    if Path(key).suffix.lower() != ".pdf":
        raise InputError("the answer keys are pages; end the name in .pdf", "key")
    return [
        Target(replace(output, key=key), is_named_by_user),
        Target(replace(output, path=key, key=key), is_named_by_user=output.key is not None),
    ]


class Targets:
    """The paths that are spoken for."""

    def __init__(self, board: Storyboard) -> None:
        """Check and reserve the paths that the storyboard names. That needs no maze."""
        self._folder = board.folder
        self._inputs = board.inputs()
        self._reserved_paths: set[Path] = set()
        for number, output in enumerate(board.outputs, 1):
            with blame(f"outputs[{number}]"):
                for target in targets_of(board, output):
                    path = target.free_path()
                    self._reserve(path)
                    staging.check_target(path, self._inputs)

    def chapter_list(self, film: Path) -> Path:
        """Reserve and return a name for the list of chapters beside a film."""
        self._check_inside(usual_name(film))
        name = side_file(film, self._reserved_paths)
        self._reserve(name)
        staging.check_target(name, self._inputs)
        return name

    def numbered(self, pattern: Path, count: int) -> Sequence[Path]:
        """Reserve and return the names of so many numbered files.

        If the next number's file exists, refuse: it would pass for a frame of the new film.
        """
        names = [staging.numbered(pattern, number) for number in range(1, count + 1)]
        for name in names:
            self._reserve(name)
            staging.check_replaceable(name, self._inputs)
        first_stale_file = staging.numbered(pattern, count + 1)
        if first_stale_file.exists():
            raise InputError(
                f"{first_stale_file} and any after it would stay from a longer film; "
                "remove the old frames or choose another folder"
            )
        return names

    def _reserve(self, path: Path) -> None:
        """Reserve a path, and refuse one that is reserved already or lies outside the folder."""
        self._check_inside(path)
        if staging.real(path) in self._reserved_paths:
            raise InputError(f"{path} is written twice; name another file", "path")
        self._reserved_paths.add(staging.real(path))

    def _check_inside(self, path: Path) -> None:
        """Refuse a path that leads out of the storyboard's folder, if it has one."""
        if self._folder is None:
            return
        if not staging.real(path).is_relative_to(staging.real(self._folder)):
            name = os.path.relpath(path, self._folder)
            raise InputError(
                f"{name} is outside {self._folder}; keep it inside, or use --output-dir", "path"
            )
