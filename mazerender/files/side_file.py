"""The name of the chapter list beside a film. It replaces only a list that is that film's own."""

import os
from collections.abc import Container, Iterator
from itertools import count, islice
from pathlib import Path

from mazerender.files.chapter_lists import read_ffmetadata, youtube_line
from mazerender.files.formats import FORMATS
from mazerender.files.staging import real
from mazerender.timeline.chapters import BEFORE_MAZE, Chapter, ChapterTitle, for_youtube

_LONGEST_LIST_BYTES = 1_000_000
_NAMES_SEARCHED = 10  # for the list of an earlier film


def usual_name(film: Path) -> Path:
    return film.with_suffix(".chapters.txt")


def _name_with_format(film: Path) -> Path:
    return film.with_name(f"{film.name}.chapters.txt")


def side_file(film: Path, taken: Container[Path]) -> Path:
    """Return the name of the film's own earlier list if it has one, and else a free name.

    `taken` holds the real paths of the other files that are being written.
    """
    for name in islice(_candidate_names(film), _NAMES_SEARCHED):
        if real(name) not in taken and _belongs_only_to(name, film):
            return name
    return next(name for name in _candidate_names(film) if _is_free(name, taken))


def _belongs_only_to(name: Path, film: Path) -> bool:
    return _was_written_for(name, film) and not _is_shared(name, film)


def _is_free(name: Path, taken: Container[Path]) -> bool:
    return real(name) not in taken and not os.path.lexists(name)


def _candidate_names(film: Path) -> Iterator[Path]:
    """Yield the names that a film's list may have, the best first."""
    yield usual_name(film)
    yield _name_with_format(film)
    for number in count(2):
        yield film.with_name(f"{film.name}.chapters-{number}.txt")


def _was_written_for(name: Path, film: Path) -> bool:
    """Tell whether a file is, to the byte, the list of the chapters that the film holds."""
    from mazerender.files.ffmpeg import metadata_of  # here, so that stills need not import it

    if name.is_symlink() or not (name.is_file() and film.is_file()):
        return False
    if name.stat().st_size > _LONGEST_LIST_BYTES:
        return False
    chapters = read_ffmetadata(metadata_of(film))
    # The list has a line for each group, in which short chapters are joined.
    groups = [chapters[group] for group in for_youtube(chapters)]
    lines = name.read_bytes().splitlines(keepends=True)
    if not groups or len(lines) != len(groups):
        return False
    return all(line in _possible_lines(group) for line, group in zip(lines, groups, strict=True))


def _possible_lines(group: list[Chapter]) -> Iterator[bytes]:
    """Yield each line that a chapter list could have for this group of chapters.

    A title such as "Race · Prim" may end in a maze's name, which changes how titles are joined. The
    film does not record whether it does. So try no name first, and then each ending that all the
    titles share.
    """
    texts = [chapter.title for chapter in group]
    yield youtube_line(group, [ChapterTitle(text) for text in texts]).encode()
    maze_name = texts[0]
    while BEFORE_MAZE in maze_name:
        _, _, maze_name = maze_name.partition(BEFORE_MAZE)  # the next shorter ending
        ending = BEFORE_MAZE + maze_name
        if all(text.endswith(ending) for text in texts):
            titles = [ChapterTitle(text.removesuffix(ending), maze_name) for text in texts]
            yield youtube_line(group, titles).encode()


def _is_shared(name: Path, film: Path) -> bool:
    """Tell whether a film of the same name in another format has no other list than this.

    For example, race.chapters.txt may serve race.webm as well as race.mp4.
    """
    if name != usual_name(film):  # every other name includes the film's suffix
        return False
    for suffix, format in FORMATS.items():
        if format.lists_chapters and suffix != film.suffix.lower():
            other_film = film.with_suffix(suffix)
            if _was_written_for(name, other_film) and not _name_with_format(other_film).exists():
                return True
    return False
