"""Where a storyboard's files go."""

import os
from pathlib import Path

from msgspec.structs import replace

from mazerender.errors import InputError, blame
from mazerender.files.formats import CHAPTERS_SUFFIX, format_of
from mazerender.files.staging import check_target
from mazerender.spec.tables import MazeSpec
from mazerender.storyboard.storyboard import Storyboard


def aimed_at(board: Storyboard, path: str | os.PathLike[str] | None) -> Storyboard:
    """With its one output going to a path that the user named, if there is one."""
    if path is None:
        return board
    format_of(Path(path), still=board.outputs[0].at is not None)
    return board._replace(
        outputs=(replace(board.outputs[0], path=os.fspath(path)),), default_name=""
    )


def with_default_path(board: Storyboard) -> Storyboard:
    if not board.default_name:
        return board
    path = default_path(board.default_name, board.mazes[0])
    return board._replace(outputs=(replace(board.outputs[0], path=str(path)),))


def default_path(name: str, maze: MazeSpec) -> Path:
    """In output/, with the maze's file and its seed in the name."""
    parts = [Path(name).stem]
    if not maze.generator:
        parts.append(maze.name)
    if maze.seed is not None:
        parts.append(f"seed{maze.seed}")
    return Path("output", name).with_stem("-".join(parts))


def check_targets(board: Storyboard) -> None:
    taken, inputs = set(), board.inputs()
    for number, output in enumerate(board.outputs, 1):
        path = Path(output.path or "")
        with blame(f"outputs[{number}]"):
            for target in [path, path.with_suffix(CHAPTERS_SUFFIX)][
                : 1 + format_of(path).lists_chapters
            ]:
                real = Path(os.path.realpath(target))
                if board.folder and not real.is_relative_to(os.path.realpath(board.folder)):
                    name = os.path.relpath(target, board.folder)
                    raise InputError(
                        f"{name} is outside {board.folder}; keep it inside, or use --output-dir",
                        "path",
                    )
                check_target(target, inputs)
            if os.path.realpath(path) in taken:
                raise InputError(f"{path} is written twice; name another file", "path")
            taken.add(os.path.realpath(path))
