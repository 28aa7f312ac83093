"""What a chapter says, and when. It says one thing at a time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mazerender.timeline.pace import Pace

_WORDS_A_SECOND = 3.5
_LEAST_SHARE_OF_READING = 0.7  # a sentence that would have less of its reading time is left out
_SHORTEST_SECONDS = 1.5  # anything briefer would only flicker
_LONGEST_CLOSING = 160  # characters, if it has a shorter wording


class Cue(NamedTuple):
    """A text, and the frames of its chapter in which it is shown."""

    frames: range
    text: str


class Script(NamedTuple):
    """All that a chapter has to say."""

    introduction: str = ""  # of the terrain, before the steps begin
    on_numbers: str = ""  # what the numbers in the cells are, if the camera shows any
    remarks: Sequence[str] = ()  # the most telling first; those that find no time are left out
    takeaway: Sequence[str] = ()  # the closing sentence, in wordings from long to short
    caption: str = ""  # the user's, which takes the place of all of those

    @property
    def closing(self) -> str:
        """This is the longest wording of the takeaway that is short enough, or else the last."""
        for wording in self.takeaway:
            if len(wording) <= _LONGEST_CLOSING:
                return wording
        return self.takeaway[-1] if self.takeaway else ""

    @property
    def texts(self) -> list[str]:
        """These are the texts that may be shown, and so need room."""
        if self.caption:
            return [self.caption]
        sentences = [self.introduction, self.on_numbers, *self.remarks, self.closing]
        return [sentence for sentence in sentences if sentence]

    def cues(self, pace: Pace, numbers_until: int) -> list[Cue]:
        """Return the cues in order. The cells show numbers before the frame `numbers_until`."""
        if self.caption:
            return [Cue(range(pace.title, pace.frames), self.caption)]
        closing_at = pace.verdict_at if self.closing else pace.frames
        cues = list(self._before_closing(pace, closing_at, numbers_until))
        if self.closing:
            cues.append(Cue(range(closing_at, pace.frames), self.closing))
        return cues

    def _before_closing(self, pace: Pace, closing_at: int, numbers_until: int) -> Iterator[Cue]:
        """Yield the sentences one after another, as far as there is time to read them."""
        deadlines = [(self.introduction, closing_at)]
        deadlines.append((self.on_numbers, min(numbers_until, closing_at)))
        deadlines += [(remark, closing_at) for remark in self.remarks]
        first = pace.title
        for text, deadline in deadlines:
            needed = reading_frames(text, pace)
            if text and deadline - first >= _LEAST_SHARE_OF_READING * needed:
                end = first + needed
                if deadline - end < _SHORTEST_SECONDS * pace.fps:  # nothing fits in after it
                    end = deadline
                yield Cue(range(first, end), text)
                first = end


def reading_seconds(sentence: str) -> float:
    """Return the time that a viewer needs: a second to notice the sentence, then its words."""
    if not sentence:
        return 0
    return 1 + len(sentence.split()) / _WORDS_A_SECOND


def reading_frames(sentence: str, pace: Pace) -> int:
    return math.ceil(reading_seconds(sentence) * pace.fps)


def text_at(cues: Iterable[Cue], frame: int) -> str:
    """Return what is said in a frame, which may be nothing."""
    for cue in cues:
        if frame in cue.frames:
            return cue.text
    return ""
