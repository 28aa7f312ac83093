"""Chapters as text: for YouTube, for browsers, and for ffmpeg."""

import re
from collections.abc import Sequence
from html import escape

from mazerender.files.encoding import Encoding
from mazerender.timeline.chapters import (
    Chapter,
    ChapterTitle,
    for_youtube,
    joint_title,
    milliseconds,
)
from mazerender.timeline.timeline import Timeline


def youtube(timeline: Timeline) -> str:
    """Return the list to paste into a YouTube description."""
    chapters = timeline.chapters
    titles = [span.title for span in timeline.spans]
    return "".join(youtube_line(chapters[group], titles[group]) for group in for_youtube(chapters))


def youtube_line(chapters: Sequence[Chapter], titles: Sequence[ChapterTitle]) -> str:
    """Return the one line that stands for these chapters."""
    joined = Chapter(joint_title(titles), chapters[0].start, chapters[-1].end)
    line = f"{joined.timestamp} {joined.title}\n"
    return line.replace("<", "\u2039").replace(">", "\u203a")  # YouTube refuses these two


def webvtt(chapters: Sequence[Chapter]) -> str:
    def clock(seconds: float) -> str:
        minutes, rest = divmod(milliseconds(seconds), 60_000)
        return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"

    cues = (
        f"\n{clock(c.start)} --> {clock(c.end)}\n{escape(c.title, quote=False)}\n" for c in chapters
    )
    return "WEBVTT\n" + "".join(cues)


def write_webvtt(encoding: Encoding) -> None:
    encoding.path.write_bytes(webvtt(encoding.film.timeline.chapters).encode())


def ffmetadata(chapters: Sequence[Chapter]) -> str:
    def entry(chapter: Chapter) -> str:
        title = re.sub(r"([=;#\\])", r"\\\1", chapter.title)
        start, end = milliseconds(chapter.start), milliseconds(chapter.end)
        # ffmpeg takes a line that ends in a backslash, even an escaped one, to go on. A NUL ends
        # the title before that.
        return f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={title}\0\n"

    return ";FFMETADATA1\n" + "".join(map(entry, chapters))
