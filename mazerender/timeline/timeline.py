"""A film's chapters laid end to end, each with its pace."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.timeline.chapters import ROUNDING_ERROR, Chapter, ChapterTitle
from mazerender.timeline.pace import Pace
from mazerender.timeline.timing import Timing, fitted, fixed

OPENING_SECONDS = 3
_OPENING_SHARE = 0.25  # of the first chapter, at most
_FEWEST_FRAMES = 2
_SHORTEST_SECONDS_TO_ROUND = 3  # if no chapter is shorter, all start on whole seconds
_NTSC_TOLERANCE = 0.005  # frames a second, so that two decimal places name such a rate
_LARGEST_DENOMINATOR = 100


class Span(NamedTuple):
    """A chapter's frames."""

    title: ChapterTitle
    start: int
    pace: Pace

    @property
    def end(self) -> int:
        return self.start + self.pace.frames


class Timeline(NamedTuple):
    spans: list[Span]
    fps: Fraction
    opening: int  # frames of the first chapter that show the film's title

    @property
    def frames(self) -> int:
        return self.spans[-1].end

    @property
    def seconds(self) -> float:
        return float(self.frames / self.fps)

    @property
    def chapters(self) -> list[Chapter]:
        return [
            Chapter(span.title.text, float(span.start / self.fps), float(span.end / self.fps))
            for span in self.spans
        ]


def frame_rate(fps: float) -> Fraction:
    """Return the rate as a fraction. 29.97 and its like mean the NTSC rates, n * 1000 / 1001."""
    ntsc = Fraction(round(fps) * 1000, 1001)
    is_whole = fps == round(fps)
    if not is_whole and abs(ntsc - fps) < _NTSC_TOLERANCE:
        return ntsc
    return Fraction(fps).limit_denominator(_LARGEST_DENOMINATOR)


def schedule(
    titles: Sequence[ChapterTitle],
    timings: Sequence[Timing],
    fps: Fraction,
    duration: float | None,
    titled: bool,
) -> Timeline:
    """Return the timeline in which each chapter has its own length, or its share of `duration`.

    A chapter with a fixed number of steps a frame lasts as long as those take. If the film is
    `titled`, the first chapter gives its opening frames to the title.
    """
    frame_counts = _frame_counts(_seconds_with_holds(timings, duration), fps, duration)
    title_frames = _opening_frames(frame_counts[0], fps) if titled else 0
    spans: list[Span] = []
    start = 0
    for title, timing, frames in zip(titles, timings, frame_counts, strict=True):
        own_title_frames = title_frames if len(spans) == 0 else 0
        if timing.steps_per_frame and timing.steps:
            pace = fixed(timing, fps, own_title_frames)
        else:
            pace = fitted(timing, frames, fps, own_title_frames)
        spans.append(Span(title, start, pace))
        start += pace.frames
    limits.check_frames(spans[-1].end)
    return Timeline(spans, fps, title_frames)


def _seconds_with_holds(timings: Sequence[Timing], duration: float | None) -> list[float]:
    """Return the chapters' lengths. To fit a duration, all but their holds is stretched."""
    seconds = [timing.seconds for timing in timings]
    held = sum(timing.held_seconds for timing in timings)
    if not (held and duration) or held >= min(duration, sum(seconds)):  # which is refused later
        return seconds
    scale = (duration - held) / (sum(seconds) - held)
    return [(t.seconds - t.held_seconds) * scale + t.held_seconds for t in timings]


def _opening_frames(first_chapter: int, fps: Fraction) -> int:
    """Return for how many frames the film's title is shown, given the first chapter's frames."""
    frames = min(OPENING_SECONDS * float(fps), _OPENING_SHARE * first_chapter)
    return max(1, int(frames))


def _frame_counts(seconds: list[float], fps: Fraction, duration: float | None) -> list[int]:
    """Return the frames of chapters of these lengths, scaled to fill `duration` if it is given.

    Raise an InputError if that leaves any chapter too few frames.
    """
    scale = duration / sum(seconds) if duration else 1
    unscaled_starts = accumulate(seconds[:-1], initial=0)
    start_seconds = [start * scale for start in unscaled_starts]
    if duration and min(seconds) * scale >= _SHORTEST_SECONDS_TO_ROUND:
        # On whole seconds, a timestamp leads to the chapter's very first frame.
        start_seconds = [round(start) for start in start_seconds]
    first_frames = [math.ceil(start * fps - ROUNDING_ERROR) for start in start_seconds]
    total_frames = round(sum(seconds) * scale * fps)
    counts = [end - first for first, end in pairwise([*first_frames, total_frames])]
    if min(counts) < _FEWEST_FRAMES:
        raise _too_short_error(seconds, fps, duration)
    return counts


def _too_short_error(seconds: list[float], fps: Fraction, duration: float | None) -> InputError:
    """Return an error that says which duration would give every chapter enough frames."""
    least_chapter_seconds = (_FEWEST_FRAMES + 2) / fps  # rounding may cost a frame at either end
    film_to_shortest_ratio = sum(seconds) / min(seconds) if duration else 1
    needed_seconds = least_chapter_seconds * film_to_shortest_ratio
    enough_seconds = math.ceil(needed_seconds * 10) / 10  # rounded up to a tenth
    return InputError(
        f"too short for {words.count(len(seconds), 'chapter')} at {float(fps):g} fps; "
        f"give {enough_seconds:g} seconds or more",
        "duration",
    )
