"""Reading a user's subtitles, from SRT or WebVTT.

Both have cues of a line of times and then some lines of text. A cue may have a number or a name
above its times. Formatting is dropped, and all other text stays as it was typed.
"""

import html
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from mazerender import inputs, limits
from mazerender.errors import InputError, blame_key
from mazerender.timeline.cues import Cue

_TIME = r"(?:(\d{1,3}):)?([0-5]?\d):([0-5]?\d(?:[.,]\d{1,6})?)"
_TIMES = re.compile(rf"{_TIME}\s*(?:-{{1,3}}|[–—])>\s*{_TIME}(?:\s.*)?")
_MEANT_AS_TIMES = re.compile(r"-?\d+:\d.*(--?>|[–—]>)|\d+:\d+:\d+[.,]\d")
_VTT_ASIDE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(\s|$)")
_FORMATTING = re.compile(
    r"</?[ibus]>|</?(font|c|v|lang|ruby|rt)([ .][^<>]*)?>|<[\d:]+\.\d{3}>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"<br ?/?>|\\N")
_EXAMPLE = "00:00:01,000 --> 00:00:03,500"


class Subtitle(NamedTuple):
    start: float  # seconds
    end: float
    text: str


class _NumberedLine(NamedTuple):
    number: int
    text: str
    follows_a_gap: bool


def read_subtitles(name: str) -> list[Subtitle]:
    """Return a file's subtitles in order of time. Those that overlap are shown together."""
    path = Path(name)
    text = inputs.read_text(path, limits.SUBTITLE_BYTES)
    is_vtt = text.lstrip().upper().startswith("WEBVTT") or path.suffix.lower() == ".vtt"
    with blame_key("subtitles", path):
        subtitles = [cue for cue in _subtitles(text, is_vtt) if cue.text and cue.end > cue.start]
        if not subtitles:
            raise InputError(f"it has no cues; write a line like {_EXAMPLE} above each text")
        return list(_one_at_a_time(subtitles))


def cues_in(subtitles: Sequence[Subtitle], frames: range, fps: Fraction) -> list[Cue]:
    """Return the subtitles that fall in these frames of a film, counted from the first of them."""
    cues = []
    for start, end, text in subtitles:
        first = max(round(start * fps), frames.start) - frames.start
        stop = min(round(end * fps), frames.stop) - frames.start
        if first < stop:
            cues.append(Cue(range(first, stop), text))
    return cues


def _subtitles(text: str, is_vtt: bool) -> Iterator[Subtitle]:
    """Yield the cues in the order of the file. Whatever stands above the first is passed over."""
    lines = list(_lines(text, is_vtt))
    cue_starts = [index for index, line in enumerate(lines) if _MEANT_AS_TIMES.match(line.text)]
    for first, end in pairwise([*cue_starts, len(lines)]):
        times, *body = lines[first:end]
        if end < len(lines) and _ends_with_a_name(body, next_times=lines[end]):
            body.pop()
        for line in body[1:]:
            if line.follows_a_gap:
                raise InputError(
                    f"line {line.number} belongs to no cue; write times like {_EXAMPLE} above it, "
                    "or remove the empty line"
                )
        words = _LINE_BREAK.sub(" ", " ".join(line.text for line in body))
        words = _FORMATTING.sub("", words)
        words = html.unescape(words) if is_vtt else words
        yield Subtitle(*_times(times), " ".join(words.split()))


def _lines(text: str, is_vtt: bool) -> Iterator[_NumberedLine]:
    """Yield the lines that are not empty, without WebVTT's heading, comments and styles."""
    follows_a_gap = True
    is_aside = False
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if follows_a_gap or _TIMES.fullmatch(line):
            is_aside = is_vtt and bool(_VTT_ASIDE.match(line))
        if line and not is_aside:
            yield _NumberedLine(number, line, follows_a_gap)
        follows_a_gap = not line


def _ends_with_a_name(body: Sequence[_NumberedLine], next_times: _NumberedLine) -> bool:
    """Tell whether the last line before a cue's times is that cue's number or name."""
    if not body:
        return False
    last = body[-1]
    is_number = last.text.isdecimal()
    if len(body) == 1:  # then it is this cue's text, unless this cue has none
        return is_number and last.follows_a_gap
    return last.follows_a_gap or (is_number and not next_times.follows_a_gap)


def _times(line: _NumberedLine) -> tuple[float, float]:
    found = _TIMES.fullmatch(line.text)
    if not found:
        raise InputError(f"cannot read the times in line {line.number}; write them like {_EXAMPLE}")
    parts = found.groups(default="0")
    start, end = _seconds(*parts[:3]), _seconds(*parts[3:])
    if end < start:
        raise InputError(f"the cue in line {line.number} ends before it starts; mend its times")
    return start, end


def _seconds(hours: str, minutes: str, seconds: str) -> float:
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", "."))


def _one_at_a_time(subtitles: list[Subtitle]) -> Iterator[Subtitle]:
    """Yield a subtitle for each stretch of time, with the texts of all that cover it."""
    times = sorted({time for start, end, _ in subtitles for time in (start, end)})
    waiting = sorted(subtitles, key=lambda subtitle: subtitle.start)[::-1]
    showing: list[Subtitle] = []
    for start, end in pairwise(times):
        showing = [subtitle for subtitle in showing if subtitle.end > start]
        while waiting and waiting[-1].start == start:
            showing.append(waiting.pop())
        text = " / ".join(subtitle.text for subtitle in showing)
        remedy = "split it into shorter cues"
        limits.check(len(text), limits.TEXT_CHARACTERS, f"characters at {start:g} s", remedy)
        if text:
            yield Subtitle(start, end, text)
