"""A storyboard's TOML file. It is data: it runs no code unasked, and writes only in its folder."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from mazerender import limits
from mazerender.errors import InputError, blame
from mazerender.segments.kinds import segment_from
from mazerender.segments.segment import Segment
from mazerender.spec.entries import Entries
from mazerender.spec.tables import (
    BuiltInOrFile,
    Checked,
    InputFile,
    MazeSpec,
    Output,
    Seed,
    Trait,
    Words,
    keys_with,
)
from mazerender.spec.validation import validate
from mazerender.storyboard.storyboard import Storyboard, entries_of, files_of

T = TypeVar("T", MazeSpec, Segment, Output)


def _tables(name: str, fewest: int, most: int) -> Meta:
    """Return the constraint that a file has from `fewest` to `most` tables of this name."""
    return Meta(min_length=fewest, max_length=most, description=f"{fewest} to {most} [[{name}]]")


class _StoryboardFile(Checked, frozen=True, kw_only=True):
    version: Literal[1]
    seed: Seed | None = None
    title: Annotated[Words | None, Trait.INHERITED] = None
    theme: Annotated[BuiltInOrFile, Trait.INHERITED] = None
    font: Annotated[InputFile, Trait.INHERITED] = None
    language: Annotated[BuiltInOrFile, Trait.INHERITED] = None
    logo: Annotated[InputFile, Trait.INHERITED] = None
    mazes: Annotated[tuple[MazeSpec, ...], _tables("mazes", 1, limits.MAZES)]
    segments: Annotated[tuple[dict[str, Any], ...], _tables("segments", 1, limits.SEGMENTS)]
    outputs: Annotated[tuple[Output, ...], _tables("outputs", 0, limits.OUTPUTS)] = ()


def storyboard_from(data: dict[str, Any], path: Path, folder: Path, allow_code: bool) -> Storyboard:
    """Build a storyboard that reads files relative to `path`, and writes them under `folder`.

    `data` is the parsed TOML of the file at `path`. An error names its table, as in mazes[2].
    """
    file = validate(data, _StoryboardFile)
    if not file.outputs:
        raise InputError("nothing to write; add [[outputs]] with a path", "outputs")
    mazes = []
    for number, maze in enumerate(file.mazes, 1):
        with blame(f"mazes[{number}]"):
            mazes.append(_with_files_under(maze, path.parent, allow_code))
    segments = []
    for number, table in enumerate(file.segments, 1):
        with blame(f"segments[{number}]"):
            segments.append(_with_files_under(segment_from(table), path.parent, allow_code))
    outputs = []
    for number, output in enumerate(file.outputs, 1):
        with blame(f"outputs[{number}]"):
            completed = _completed_output(output, file, folder)
            outputs.append(_with_files_under(completed, path.parent, allow_code))
    return Storyboard(
        tuple(mazes), tuple(segments), tuple(outputs), file.seed, file=path, folder=folder
    )


def _completed_output(output: Output, file: _StoryboardFile, folder: Path) -> Output:
    """Put an output's path under the folder, and give it the keys that it inherits."""
    if not output.path:
        raise InputError("this is missing; name the file to write", "path")
    changes = {"path": str(folder / output.path)}
    if output.key:
        changes["key"] = str(folder / output.key)
    for key in keys_with(Trait.INHERITED, _StoryboardFile):
        if getattr(output, key) is None:
            changes[key] = getattr(file, key)
    return replace(output, **changes)


def _with_files_under(table: T, home: Path, allow_code: bool) -> T:
    """Return the table with the files that it reads taken as relative to `home`.

    Unless `allow_code` is true, a table that would run a user's Python code is refused.
    """
    changes: dict[str, Any] = {key: str(home / name) for key, name in files_of(table).items()}
    for key, entries in entries_of(table).items():
        if not allow_code:
            _refuse_code(entries, key)
        changes[key] = entries.under(home)
    return replace(table, **changes)


def _refuse_code(entries: Entries, key: str) -> None:
    for entry in entries:
        if entry.runs_code:
            raise InputError(f"{entry} runs Python code; if you trust it, add --allow-code", key)
