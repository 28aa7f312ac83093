"""What a chapter says, and when. It says one thing at a time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, product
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
    """All that a chapter has to say. Of the user's words, each kind outranks those above it."""

    introduction: str = ""  # of the terrain, before the steps begin
    on_numbers: str = ""  # what the numbers in the cells are, if the camera shows any
    remarks: Sequence[str] = ()  # the most telling first; those that find no time are left out
    takeaway: Sequence[str] = ()  # the closing sentence, in wordings from long to short
    caption: str = ""  # the user's, for all of the chapter
    notes: Sequence[str] = ()  # the user's, one for each of the pace's holds
    subtitles: Sequence[Cue] = ()  # the user's

    def without_our_sentences(self) -> "Script":
        return Script(caption=self.caption, notes=self.notes, subtitles=self.subtitles)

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
        ours = [self.introduction, self.on_numbers, *self.remarks, self.closing]
        lowest = [self.caption] if self.caption else ours
        texts = [*lowest, *self.notes, *(cue.text for cue in self.subtitles)]
        return [text for text in texts if text]

    def cues(self, pace: Pace, numbers_until: int) -> list[Cue]:
        """Return the cues in order. The cells show numbers before the frame `numbers_until`."""
        if self.caption:
            lowest = [Cue(range(pace.title, pace.frames), self.caption)]
        else:
            closing_at = pace.verdict_at if self.closing else pace.frames
            lowest = list(self._before_closing(pace, closing_at, numbers_until))
            ending = range(closing_at, pace.frames)
            lowest.append(Cue(ending, self._closing_within(len(ending), pace)))
        with_notes = _outranked(lowest, note_cues(self.notes, pace), pace)
        cues = _outranked(with_notes, self.subtitles, pace)
        return [cue for cue in cues if cue.text and cue.frames]

    def _before_closing(self, pace: Pace, closing_at: int, numbers_until: int) -> Iterator[Cue]:
        """Yield the sentences one after another, as far as there is time to read them."""
        first = pace.title
        for text in self.introduction, self.on_numbers, *self.remarks:
            deadline = min(numbers_until, closing_at) if text == self.on_numbers else closing_at
            needed = reading_frames(text, pace)
            least = _fewest_frames(text, pace)
            if not text or deadline - first < least:
                continue
            numbers_wait = text == self.introduction and self.on_numbers and numbers_until > 0
            end = first + (least if numbers_wait else needed)  # they are soon out of sight
            if deadline - end < _SHORTEST_SECONDS * pace.fps:  # nothing fits in after it
                end = deadline
            yield Cue(range(first, end), text)
            first = end

    def _closing_within(self, frames: int, pace: Pace) -> str:
        """Return the closing sentence, in a shorter wording if there is no time to read it."""
        wordings = [wording for wording in self.takeaway if len(wording) <= len(self.closing)]
        for wording in wordings:
            if frames >= _fewest_frames(wording, pace):
                return wording
        return wordings[-1] if wordings else ""


def note_cues(notes: Sequence[str], pace: Pace) -> list[Cue]:
    """Return a cue for each note. It lasts for its hold and until it is read, or until the next."""
    starts = pace.hold_starts
    cues = []
    for index, (text, hold) in enumerate(zip(notes, pace.holds, strict=False)):
        end = starts[index] + max(hold.frames, reading_frames(text, pace))
        next_start = starts[index + 1] if index + 1 < len(starts) else pace.frames
        cues.append(Cue(range(starts[index], min(end, next_start)), text))
    return cues


def slide_cues(texts: Sequence[str], pace: Pace) -> list[Cue]:
    """Return a cue for each slide of a worked example."""
    cues = []
    for slide, frames in groupby(
        range(pace.title, pace.frames), partial(pace.slide_at, len(texts))
    ):
        numbers = list(frames)
        cues.append(Cue(range(numbers[0], numbers[-1] + 1), texts[slide]))
    return cues


def _outranked(lower: Sequence[Cue], upper: Sequence[Cue], pace: Pace) -> list[Cue]:
    """Return the upper cues, and between them what is left of the lower, if that can be read."""
    ends = [0, *(cue.frames.stop for cue in upper)]
    starts = [*(cue.frames.start for cue in upper), pace.frames]
    cues = list(upper)
    for cue, (free_from, free_until) in product(lower, zip(ends, starts, strict=True)):
        left = range(max(cue.frames.start, free_from), min(cue.frames.stop, free_until))
        is_readable = len(left) >= _fewest_frames(cue.text, pace)
        if left and (left == cue.frames or is_readable):
            cues.append(Cue(left, cue.text))
    return sorted(cues, key=lambda cue: cue.frames.start)


def reading_seconds(sentence: str) -> float:
    """Return the time that a viewer needs: a second to notice the sentence, then its words."""
    if not sentence:
        return 0
    return 1 + len(sentence.split()) / _WORDS_A_SECOND


def reading_frames(sentence: str, pace: Pace) -> int:
    return math.ceil(reading_seconds(sentence) * pace.fps)


def _fewest_frames(sentence: str, pace: Pace) -> int:
    """Return the frames without which a sentence is better left out."""
    return math.ceil(_LEAST_SHARE_OF_READING * reading_frames(sentence, pace))


def text_at(cues: Iterable[Cue], frame: int) -> str:
    """Return what is said in a frame, which may be nothing."""
    for cue in cues:
        if frame in cue.frames:
            return cue.text
    return ""
