"""Chapters as text: for YouTube, for browsers, and for ffmpeg."""

import re
from collections.abc import Sequence

from mazerender.files.encoding import Encoding
from mazerender.timeline.chapters import (
    Chapter,
    ChapterTitle,
    for_youtube,
    joint_title,
    milliseconds,
)
from mazerender.timeline.timeline import Timeline

_FFMETADATA_ENTRY = re.compile(r"TIMEBASE=1/(\d+)\nSTART=(\d+)\nEND=(\d+)\ntitle=(.*)")


def youtube(timeline: Timeline) -> str:
    """Return the list to paste into a YouTube description. Short chapters share a line."""
    chapters = timeline.chapters
    titles = [span.title for span in timeline.spans]
    lines = [youtube_line(chapters[group], titles[group]) for group in for_youtube(chapters)]
    return "".join(lines)


def youtube_line(chapters: Sequence[Chapter], titles: Sequence[ChapterTitle]) -> str:
    """Return the one line that stands for these chapters."""
    joined = Chapter(joint_title(titles), chapters[0].start, chapters[-1].end)
    line = f"{joined.timestamp} {joined.title}\n"
    # YouTube refuses < and >, so angle quotation marks stand in for them.
    return line.replace("<", "\u2039").replace(">", "\u203a")


def write_webvtt(encoding: Encoding) -> None:
    cues = [_webvtt_cue(chapter) for chapter in encoding.film.timeline.chapters]
    encoding.path.write_bytes("".join(["WEBVTT\n", *cues]).encode())


def _webvtt_cue(chapter: Chapter) -> str:
    from html import escape  # every job imports this file, and few need that

    times = f"{clock_time(chapter.start)} --> {clock_time(chapter.end)}"
    return f"\n{times}\n{escape(chapter.title, quote=False)}\n"


def clock_time(seconds: float) -> str:
    """Spell a time as 00:01:05.250."""
    minutes, rest = divmod(milliseconds(seconds), 60_000)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02}:{minutes:02}:{rest / 1000:06.3f}"


def ffmetadata(chapters: Sequence[Chapter]) -> str:
    """Return the chapters in ffmpeg's own text format."""
    return ";FFMETADATA1\n" + "".join(_ffmetadata_entry(chapter) for chapter in chapters)


def _ffmetadata_entry(chapter: Chapter) -> str:
    title = re.sub(r"([=;#\\])", r"\\\1", chapter.title)  # a backslash before each special sign
    start, end = milliseconds(chapter.start), milliseconds(chapter.end)
    # If a title ends in a backslash, even an escaped one, ffmpeg joins the next line to it.
    # The NUL after the title prevents that.
    return f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={title}\0\n"


def read_ffmetadata(text: str) -> list[Chapter]:
    """Return the chapters that ffmpeg has listed in its own text format."""
    chapters = []
    for timebase, start, end, escaped in _FFMETADATA_ENTRY.findall(text):
        title = re.sub(r"\\(.)", r"\1", escaped)  # without the backslash before each special sign
        ticks_a_second = int(timebase)
        chapters.append(Chapter(title, int(start) / ticks_a_second, int(end) / ticks_a_second))
    return chapters
