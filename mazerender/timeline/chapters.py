"""Chapters, and the coarser list that YouTube accepts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mazerender import words

YOUTUBE_SECONDS = 10
YOUTUBE_CHAPTERS = 3
BEFORE_MAZE = " · "
_SLACK = 0.05  # seconds; at 29.97 fps, a chapter starts a moment after the second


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
        """This is its first whole second, so that a link does not lead to the chapter before."""
        last_moment = max(self.start, self.end - 0.001)
        return words.timestamp(min(_first_whole_second(self.start), last_moment))


def milliseconds(seconds: float) -> int:
    """Round up to milliseconds, so that a seek to a chapter's start lands on its first frame."""
    return math.ceil(seconds * 1000 - 1e-6)


def _first_whole_second(start: float) -> int:
    return math.ceil(start - _SLACK)


def for_youtube(chapters: Sequence[Chapter]) -> list[slice]:
    """Group each chapter that is too short with the next, or at the end with the one before."""
    groups: list[slice] = []
    for index in range(len(chapters)):
        if groups and _too_short(chapters[groups[-1]]):
            groups[-1] = slice(groups[-1].start, index + 1)
        else:
            groups.append(slice(index, index + 1))
    if len(groups) > 1 and _too_short(chapters[groups[-1]]):
        last = groups.pop()
        groups[-1] = slice(groups[-1].start, last.stop)
    return groups


def _too_short(group: Sequence[Chapter]) -> bool:
    start = _first_whole_second(group[0].start)
    end = int(group[-1].end + _SLACK)
    return end - start < YOUTUBE_SECONDS


def joint_title(titles: Sequence[ChapterTitle]) -> str:
    """Join titles, and name a maze that they all share once: 'A* + Dijkstra · random maze'."""
    mazes = {title.maze for title in titles}
    if len(mazes) > 1:
        return " + ".join(title.text for title in titles)
    names = " + ".join(title.name for title in titles)
    return ChapterTitle(names, titles[0].maze).text
