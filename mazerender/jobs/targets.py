"""Where a storyboard's files go. All of them are known and checked before anything is drawn."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from mazerender import inputs
from mazerender.errors import InputError, blame
from mazerender.files import staging
from mazerender.files.formats import format_of
from mazerender.files.side_file import side_file, usual_name
from mazerender.spec.options import File
from mazerender.spec.tables import MazeSpec
from mazerender.storyboard.storyboard import Storyboard


def aimed_at(board: Storyboard, path: File | None) -> Storyboard:
    """With its one output going to a path that the user named, or else into output/."""
    if path is None:
        target = default_path(board.default_name, board.mazes[0])
    else:
        target, board = inputs.as_path(path), board._replace(default_name="")
        format_of(target, board.kinds)
    return board._replace(outputs=(replace(board.outputs[0], path=str(target)),))


def default_path(name: str, maze: MazeSpec) -> Path:
    """In output/, with the maze's file and its seed in the name."""
    parts = [Path(name).stem]
    if not maze.generator:
        parts.append(maze.name)
    if maze.seed is not None:
        parts.append(f"seed{maze.seed}")
    return Path("output", name).with_stem("-".join(parts))


def unused_names(path: Path) -> Iterator[Path]:
    """For a file that the user did not name, which replaces nothing."""
    return (name for name in staging.free_names(path) if not os.path.lexists(usual_name(name)))


class Targets:
    """The paths that are spoken for."""

    def __init__(self, board: Storyboard) -> None:
        """Checks those that the storyboard names, which needs no maze."""
        self._folder, self._inputs = board.folder, board.inputs()
        self._taken: set[Path] = set()
        for number, output in enumerate(board.outputs, 1):
            with blame(f"outputs[{number}]"):
                path = Path(output.path or "")
                path = next(unused_names(path)) if board.default_name else path
                self._take(path)
                staging.check_target(path, self._inputs)

    def chapter_list(self, film: Path) -> Path:
        self._check_inside(usual_name(film))
        self._take(name := side_file(film, self._taken))
        staging.check_target(name, self._inputs)
        return name

    def numbered(self, pattern: Path, count: int) -> Sequence[Path]:
        names = [staging.numbered(pattern, number) for number in range(1, count + 1)]
        for name in names:
            self._take(name)
            staging.check_replaceable(name, self._inputs)
        if (stale := staging.numbered(pattern, count + 1)).exists():
            raise InputError(
                f"{stale} and any after it would stay from a longer film; "
                "remove the old frames or choose another folder"
            )
        return names

    def _take(self, path: Path) -> None:
        self._check_inside(path)
        if staging.real(path) in self._taken:
            raise InputError(f"{path} is written twice; name another file", "path")
        self._taken.add(staging.real(path))

    def _check_inside(self, path: Path) -> None:
        if self._folder and not staging.real(path).is_relative_to(staging.real(self._folder)):
            name = os.path.relpath(path, self._folder)
            raise InputError(
                f"{name} is outside {self._folder}; keep it inside, or use --output-dir", "path"
            )
