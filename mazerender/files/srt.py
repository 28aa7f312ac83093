"""What a film says, as SubRip subtitles."""

import re
from collections.abc import Iterable

from mazerender.files.chapter_lists import clock_time
from mazerender.files.encoding import Encoding
from mazerender.timeline.cues import Cue

# SRT has no way to escape. A player takes <b> or {\an8} as formatting, and leaves out <goal>. An
# unseen character after the bracket keeps them text.
_OPENS_FORMATTING = re.compile(r"(<(?=/?\w)|\{(?=\\|\w:)|\\(?=[Nnh]))")
_WORD_JOINER = "\u2060"


def write_srt(encoding: Encoding) -> None:
    fps = encoding.film.timeline.fps
    entries = []
    for number, (frames, text) in enumerate(_joined(encoding.film.cues()), 1):
        start, end = (clock_time(float(frame / fps)) for frame in (frames.start, frames.stop))
        times = f"{start} --> {end}".replace(".", ",")
        plain_text = _OPENS_FORMATTING.sub(rf"\1{_WORD_JOINER}", text.replace(_WORD_JOINER, ""))
        entries.append(f"{number}\n{times}\n{plain_text}\n\n")
    encoding.path.write_bytes("".join(entries).encode())


def _joined(cues: Iterable[Cue]) -> list[Cue]:
    """Return the cues, with one in place of any that go on across the start of a chapter."""
    joined: list[Cue] = []
    for cue in cues:
        if joined and joined[-1].text == cue.text and joined[-1].frames.stop == cue.frames.start:
            cue = Cue(range(joined.pop().frames.start, cue.frames.stop), cue.text)
        joined.append(cue)
    return joined
