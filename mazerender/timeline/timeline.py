"""A film's chapters laid end to end, each with its pace."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.timeline.chapters import Chapter, ChapterTitle
from mazerender.timeline.pace import Pace, Timing, fitted, fixed

OPENING_SECONDS = 3
_OPENING_SHARE = 0.25  # of the first chapter, at most
_FEWEST_FRAMES = 2
_SHORTEST_TO_ROUND = 3  # seconds of the shortest chapter, from which all start on whole seconds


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
    if fps != round(fps) and abs(ntsc - fps) < 0.005:
        return ntsc
    return Fraction(fps).limit_denominator(100)


def schedule(
    titles: Sequence[ChapterTitle],
    timings: Sequence[Timing],
    fps: Fraction,
    duration: float | None,
    titled: bool,
) -> Timeline:
    """Give each chapter its own length or pace, or scale them all to `duration`."""
    lengths = _frame_counts([timing.seconds for timing in timings], fps, duration)
    opening = _opening_frames(lengths[0], fps) if titled else 0
    spans: list[Span] = []
    start = 0
    for title, timing, frames in zip(titles, timings, lengths, strict=True):
        own_opening = opening if len(spans) == 0 else 0
        if timing.steps_per_frame and timing.steps:
            pace = fixed(timing, fps, own_opening)
        else:
            pace = fitted(timing, frames, fps, own_opening)
        spans.append(Span(title, start, pace))
        start += pace.frames
    limits.check_frames(spans[-1].end)
    return Timeline(spans, fps, opening)


def _opening_frames(first_chapter: int, fps: Fraction) -> int:
    """Return for how many frames the film's title is shown, given the first chapter's frames."""
    frames = min(OPENING_SECONDS * float(fps), _OPENING_SHARE * first_chapter)
    return max(1, int(frames))


def _frame_counts(seconds: list[float], fps: Fraction, duration: float | None) -> list[int]:
    """Return the frames of chapters of these lengths, scaled to fill `duration` if it is given."""
    scale = duration / sum(seconds) if duration else 1
    starts = [start * scale for start in accumulate(seconds[:-1], initial=0)]
    if duration and min(seconds) * scale >= _SHORTEST_TO_ROUND:
        # On whole seconds, a timestamp leads to the chapter's very first frame.
        starts = [round(start) for start in starts]
    first_frames = [math.ceil(start * fps - 1e-6) for start in starts]
    total = round(sum(seconds) * scale * fps)
    counts = [end - first for first, end in pairwise([*first_frames, total])]
    if min(counts) < _FEWEST_FRAMES:
        raise _too_short(seconds, fps, duration)
    return counts


def _too_short(seconds: list[float], fps: Fraction, duration: float | None) -> InputError:
    """Return an error that says which duration would give every chapter enough frames."""
    for_one_chapter = (_FEWEST_FRAMES + 2) / fps  # rounding may cost a frame at either end
    times_the_shortest = sum(seconds) / min(seconds) if duration else 1
    enough = math.ceil(for_one_chapter * times_the_shortest * 10) / 10
    return InputError(
        f"too short for {words.count(len(seconds), 'chapter')} at {float(fps):g} fps; "
        f"give {enough:g} seconds or more",
        "duration",
    )
