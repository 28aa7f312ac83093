"""Chapters, and the coarser list that YouTube accepts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mazerender import words

YOUTUBE_SECONDS = 10
YOUTUBE_CHAPTERS = 3


class Chapter(NamedTuple):
    """A titled stretch of a film, in seconds."""

    title: str
    start: float
    end: float

    @property
    def timestamp(self) -> str:
        """The first whole second in it, so that a link does not lead to the chapter before."""
        return words.timestamp(min(_whole(self.start), max(self.start, self.end - 0.001)))


def milliseconds(seconds: float) -> int:
    """Rounded up, so that a seek to a chapter's start lands on its first frame."""
    return math.ceil(seconds * 1000 - 1e-6)


def _whole(seconds: float) -> int:
    return math.ceil(seconds - 0.05)  # at 29.97 fps, a chapter starts a moment after the second


def for_youtube(chapters: Sequence[Chapter]) -> list[Chapter]:
    """Join each chapter that is too short to the next, or at the end to the one before."""
    groups: list[list[Chapter]] = []
    for chapter in chapters:
        if groups and _too_short(groups[-1]):
            groups[-1].append(chapter)
        else:
            groups.append([chapter])
    if len(groups) > 1 and _too_short(groups[-1]):
        groups[-2:] = [groups[-2] + groups[-1]]
    return [Chapter(_joint_title(group), group[0].start, group[-1].end) for group in groups]


def _too_short(group: list[Chapter]) -> bool:
    return int(group[-1].end + 0.05) - _whole(group[0].start) < YOUTUBE_SECONDS


def _joint_title(group: list[Chapter]) -> str:
    """'A* + Dijkstra · random maze': what the titles end with alike is said once."""
    heads, dots, tails = zip(*(chapter.title.partition(" · ") for chapter in group), strict=True)
    if len(set(tails)) == 1:
        return f"{' + '.join(heads)}{dots[0]}{tails[0]}"
    return " + ".join(chapter.title for chapter in group)
