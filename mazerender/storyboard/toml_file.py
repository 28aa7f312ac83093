"""A storyboard's TOML file. It is data: it runs no code unasked, and writes only in its folder."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError, blame
from mazerender.segments.kinds import segment_from
from mazerender.segments.segment import Segment
from mazerender.spec.tables import Checked, MazeSpec, Output, Seed, Words
from mazerender.spec.validation import validate
from mazerender.spec.values import FileName
from mazerender.storyboard.storyboard import Storyboard, entries_of, files_of

T = TypeVar("T", MazeSpec, Segment, Output)

_INHERITED = ("title", "theme", "font", "language", "logo")


def _tables(name: str, fewest: int, most: int) -> Meta:
    return Meta(min_length=fewest, max_length=most, description=f"{fewest} to {most} [[{name}]]")


class _File(Checked, frozen=True, kw_only=True):
    version: Literal[1]
    seed: Seed | None = None
    title: Words | None = None
    theme: FileName | None = None
    font: FileName | None = None
    language: FileName | None = None
    logo: FileName | None = None
    mazes: Annotated[tuple[MazeSpec, ...], _tables("mazes", 1, limits.MAZES)]
    segments: Annotated[tuple[dict[str, Any], ...], _tables("segments", 1, limits.SEGMENTS)]
    outputs: Annotated[tuple[Output, ...], _tables("outputs", 0, limits.OUTPUTS)] = ()


def storyboard_from(data: dict[str, Any], path: Path, folder: Path, allow_code: bool) -> Storyboard:
    """What it reads lies relative to `path`, and what it writes under `folder`."""
    file, home = validate(data, _File), path.parent
    if not file.outputs:
        raise InputError("nothing to write; add [[outputs]] with a path", "outputs")
    mazes, segments, outputs = [], [], []
    for number, maze in enumerate(file.mazes, 1):
        with blame(f"mazes[{number}]"):
            mazes.append(_located(maze, home, allow_code))
    for number, table in enumerate(file.segments, 1):
        with blame(f"segments[{number}]"):
            segments.append(_located(segment_from(table), home, allow_code))
    for number, output in enumerate(file.outputs, 1):
        with blame(f"outputs[{number}]"):
            if not output.path:
                raise InputError("this is missing; name the file to write", "path")
            inherited = {k: getattr(file, k) for k in _INHERITED if getattr(output, k) is None}
            whole = replace(output, path=str(folder / output.path), **inherited)
            outputs.append(_located(whole, home, allow_code))
    return Storyboard(
        tuple(mazes), tuple(segments), tuple(outputs), file.seed, file=path, folder=folder
    )


def _located(table: T, home: Path, allow_code: bool) -> T:
    changes: dict[str, Any] = {key: str(home / name) for key, name in files_of(table).items()}
    for key, entries in entries_of(table).items():
        for entry in entries:
            if entry.runs_code and not allow_code:
                raise InputError(
                    f"{entry} runs Python code; if you trust it, add --allow-code", key
                )
        changes[key] = type(entries)(entry.under(home) for entry in entries)
    return replace(table, **changes)
