"""Chapters, and the coarser list that YouTube accepts."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazerender import words

YOUTUBE_SECONDS = 10
YOUTUBE_CHAPTERS = 3
BEFORE_MAZE = " · "
_SLACK_SECONDS = 0.05  # at 29.97 fps, a chapter starts a moment after the second
_MILLISECOND = 0.001
ROUNDING_ERROR = 1e-6  # is taken off before rounding up, so that 3.0000001 stays 3


class ChapterTitle(NamedTuple):
    """A chapter's short name, and its maze if the title names one."""

    name: str
    maze: str = ""

    @property
    def text(self) -> str:
        return self.name + BEFORE_MAZE + self.maze if self.maze else self.name


class Chapter(NamedTuple):
    """A titled stretch of a film, in seconds."""

    title: str
    start: float
    end: float

    @property
    def timestamp(self) -> str:
        """Spell its first whole second, so that a link does not lead to the chapter before."""
        last_moment = max(self.start, self.end - _MILLISECOND)
        return words.timestamp(min(_first_whole_second(self.start), last_moment))


def milliseconds(seconds: float) -> int:
    """Round up to milliseconds, so that a seek to a chapter's start lands on its first frame."""
    return math.ceil(seconds * 1000 - ROUNDING_ERROR)


def _first_whole_second(start: float) -> int:
    return math.ceil(start - _SLACK_SECONDS)


def for_youtube(chapters: Sequence[Chapter]) -> list[slice]:
    """Return slices that group the chapters so that each group is long enough for YouTube."""
    group_starts: list[int] = []  # the first chapter of each group
    group_start = 0
    for end in range(1, len(chapters) + 1):
        if not _too_short(chapters[group_start:end]):
            group_starts.append(group_start)
            group_start = end
    if chapters and not group_starts:  # even all of them together are too short
        group_starts.append(0)
    # The last group runs to the end, and so takes in any short chapters that are left over.
    return [slice(start, end) for start, end in pairwise([*group_starts, len(chapters)])]


def _too_short(group: Sequence[Chapter]) -> bool:
    """Tell whether these chapters together last fewer whole seconds than YouTube asks for."""
    start = _first_whole_second(group[0].start)
    end = int(group[-1].end + _SLACK_SECONDS)
    return end - start < YOUTUBE_SECONDS


def joint_title(titles: Sequence[ChapterTitle]) -> str:
    """Join titles, and name a maze that they all share once: 'A* + Dijkstra · random maze'."""
    mazes = {title.maze for title in titles}
    if len(mazes) > 1:
        return " + ".join(title.text for title in titles)
    names = " + ".join(title.name for title in titles)
    return ChapterTitle(names, titles[0].maze).text
