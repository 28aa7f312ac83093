"""The name of the chapter list beside a film. It replaces only a list that is that film's own."""

import os
import re
from collections.abc import Container, Iterator
from itertools import count, islice
from pathlib import Path

from mazerender.files.chapter_lists import youtube_line
from mazerender.files.ffmpeg import metadata_of
from mazerender.files.formats import FORMATS
from mazerender.files.staging import real
from mazerender.timeline.chapters import BEFORE_MAZE, Chapter, ChapterTitle, for_youtube

_CHAPTER = re.compile(r"TIMEBASE=1/(\d+)\nSTART=(\d+)\nEND=(\d+)\ntitle=(.*)")
_LONGEST_LIST = 1_000_000  # bytes


def usual_name(film: Path) -> Path:
    return film.with_suffix(".chapters.txt")


def side_file(film: Path, taken: Container[Path]) -> Path:
    """`taken` holds the real paths of the other files that are being written."""
    for name in islice(_names(film), 10):
        if real(name) not in taken and _was_written_for(name, film) and not _is_shared(name, film):
            return name
    return next(n for n in _names(film) if real(n) not in taken and not os.path.lexists(n))


def _names(film: Path) -> Iterator[Path]:
    yield usual_name(film)
    yield film.with_name(f"{film.name}.chapters.txt")
    yield from (film.with_name(f"{film.name}.chapters-{number}.txt") for number in count(2))


def _was_written_for(name: Path, film: Path) -> bool:
    """Whether it is, to the byte, the list of the chapters that the film holds."""
    if name.is_symlink() or not (name.is_file() and film.is_file()):
        return False
    if name.stat().st_size > _LONGEST_LIST:
        return False
    chapters = [
        Chapter(re.sub(r"\\(.)", r"\1", title), int(start) / int(ticks), int(end) / int(ticks))
        for ticks, start, end, title in _CHAPTER.findall(metadata_of(film))
    ]
    groups = [chapters[group] for group in for_youtube(chapters)]
    lines = name.read_bytes().splitlines(keepends=True)
    if not groups or len(lines) != len(groups):
        return False
    return all(line in _possible_lines(group) for line, group in zip(lines, groups, strict=True))


def _possible_lines(group: list[Chapter]) -> Iterator[bytes]:
    """Yield each line that can stand for these chapters.

    A film holds its titles as plain text, so any ending that they share may be a maze's name.
    """
    texts = [chapter.title for chapter in group]
    yield youtube_line(group, [ChapterTitle(text) for text in texts]).encode()
    maze = texts[0]
    while BEFORE_MAZE in maze:
        maze = maze.partition(BEFORE_MAZE)[2]
        ending = BEFORE_MAZE + maze
        if all(text.endswith(ending) for text in texts):
            titles = [ChapterTitle(text.removesuffix(ending), maze) for text in texts]
            yield youtube_line(group, titles).encode()


def _is_shared(name: Path, film: Path) -> bool:
    """Whether a film of the same name in another format has no other list than this."""
    suffixes = (suffix for suffix, format in FORMATS.items() if format.lists_chapters)
    others = [film.with_suffix(suffix) for suffix in suffixes if suffix != film.suffix.lower()]
    return name == usual_name(film) and any(
        _was_written_for(name, other) and not list(islice(_names(other), 2))[1].exists()
        for other in others
    )
