"""A whole job: mazes, the segments that show them, and the files to write."""

from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from mazerender import words
from mazerender.errors import InputError
from mazerender.segments.segment import Segment
from mazerender.spec.entries import Entries
from mazerender.spec.tables import Checked, MazeSpec, Output, Trait, keys_with
from mazerender.spec.validation import is_toml_file
from mazerender.trace.study import Study


class Storyboard(NamedTuple):
    mazes: tuple[MazeSpec, ...]
    segments: tuple[Segment, ...]
    outputs: tuple[Output, ...]
    seed: int | None = None
    made: Mapping[str, Study] = {}  # mazes that the API was given, by name
    command: str = ""  # that built it, if it is not from a file
    default_name: str = ""  # of its one output, unless the user names it
    kinds: Container[str] | None = None  # of format that its command writes
    file: Path | None = None  # where it was read from
    folder: Path | None = None  # outside which it must write nothing

    def segments_of(self, output: Output) -> tuple[Segment, ...]:
        """Return the segments that an output names, or all of them if it names none."""
        if not output.segments:
            return self.segments
        named = {segment.name: segment for segment in self.segments if segment.name}
        for name in output.segments:
            if name not in named:
                raise InputError(words.unknown("segment", name, named), "segments")
        return tuple(named[name] for name in output.segments)

    def inputs(self) -> list[Path]:
        """Return the files that it reads, which must not be written over."""
        paths: list[Path | None] = [self.file]
        for study in self.made.values():
            paths += study.sources
        for table in (*self.mazes, *self.segments, *self.outputs):
            paths += [Path(name) for name in files_of(table).values()]
            paths += algorithm_files(table)
        return [path for path in paths if path]


def files_of(table: Checked) -> dict[str, str]:
    """Return the names of the files that a table reads, by their keys."""
    values = asdict(table)
    files = {}
    for key in keys_with(Trait.NAMES_A_FILE, type(table)):
        if isinstance(values[key], str):  # a graph may also be given as a table
            files[key] = values[key]
    for key in keys_with(Trait.NAMES_A_BUILT_IN_OR_TOML_FILE, type(table)):
        if values[key] and is_toml_file(values[key]):
            files[key] = values[key]
    return files


def entries_of(table: Checked) -> dict[str, Entries]:
    """Return a table's lists of solvers or generators, by their keys."""
    return {key: value for key, value in asdict(table).items() if isinstance(value, Entries)}


def algorithm_files(table: Checked) -> list[Path]:
    """Return the user's Python files and recordings among a table's solvers or generators."""
    files = []
    for entries in entries_of(table).values():
        for entry in entries:
            files += entry.files
    return files
