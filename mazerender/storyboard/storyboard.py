"""A whole job: mazes, the segments that show them, and the files to write."""

from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

from mazerender import words
from mazerender.errors import InputError
from mazerender.segments.segment import Segment
from mazerender.spec.entries import Entry
from mazerender.spec.options import OF_MAZES, OF_PICTURES
from mazerender.spec.tables import Checked, MazeSpec, Output
from mazerender.spec.validation import is_toml_file
from mazerender.trace.study import Study


class Storyboard(NamedTuple):
    mazes: tuple[MazeSpec, ...]
    segments: tuple[Segment, ...]
    outputs: tuple[Output, ...]
    seed: int | None = None
    made: Mapping[str, Study] = {}  # mazes that the API was given, by name
    default_name: str = ""  # of its one output, unless the user names it
    kinds: Container[str] | None = None  # of format that its command writes
    file: Path | None = None  # where it was read from
    folder: Path | None = None  # outside which it must write nothing

    def segments_of(self, output: Output) -> tuple[Segment, ...]:
        named = {segment.name: segment for segment in self.segments if segment.name}
        for name in output.segments:
            if name not in named:
                raise InputError(words.unknown("segment", name, named), "segments")
        return tuple(named[name] for name in output.segments) or self.segments

    def inputs(self) -> list[Path]:
        """The files that must not be written over."""
        found = [self.file, *(source for study in self.made.values() for source in study.sources)]
        for table in (*self.mazes, *self.segments, *self.outputs):
            found += [Path(name) for name in files_of(table).values()]
            for entries in entries_of(table).values():
                found += [file for entry in entries for file in entry.files]
        return [path for path in found if path]


def entries_of(table: Checked) -> dict[str, tuple[Entry, ...]]:
    """Its keys that name algorithms."""
    found = {key: getattr(table, key, None) for key in ("algos", "generator")}
    return {key: entries for key, entries in found.items() if entries}


def files_of(table: Checked) -> dict[str, str]:
    """Its keys that name a file to read."""
    options, found = OF_MAZES | OF_PICTURES | {"file": OF_MAZES["maze"]}, {}
    for key in table.__struct_fields__:
        value = getattr(table, key)
        if key != "maze" and key in options and options[key].may_name_a_file and value:
            is_built_in = "|" in options[key].value and not is_toml_file(value)
            if not is_built_in:
                found[key] = value
    return found
