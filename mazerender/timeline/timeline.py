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
    """29.97 and its like mean the NTSC rates, n * 1000 / 1001."""
    ntsc = Fraction(round(fps) * 1000, 1001)
    return ntsc if fps % 1 and abs(ntsc - fps) < 0.005 else Fraction(fps).limit_denominator(100)


def schedule(
    titles: Sequence[ChapterTitle],
    timings: Sequence[Timing],
    fps: Fraction,
    duration: float | None,
    titled: bool,
) -> Timeline:
    """Give each chapter its own length or pace, or scale them all to `duration`."""
    lengths = _frame_counts([timing.seconds for timing in timings], fps, duration)
    opening = (
        max(1, int(min(OPENING_SECONDS * float(fps), _OPENING_SHARE * lengths[0]))) if titled else 0
    )
    spans: list[Span] = []
    for title, timing, frames in zip(titles, timings, lengths, strict=True):
        lead = 0 if spans else opening
        if timing.steps_per_frame and timing.steps:
            pace = fixed(timing, fps, lead)
        else:
            pace = fitted(timing, frames, fps, lead)
        spans.append(Span(title, spans[-1].end if spans else 0, pace))
    limits.check_frames(spans[-1].end)
    return Timeline(spans, fps, opening)


def _frame_counts(seconds: list[float], fps: Fraction, duration: float | None) -> list[int]:
    stretch = duration / sum(seconds) if duration else 1
    starts = [start * stretch for start in accumulate(seconds[:-1], initial=0)]
    if duration and min(seconds) * stretch >= 3:
        # On whole seconds, a timestamp leads to the chapter's very first frame.
        starts = [round(start) for start in starts]
    edges = [math.ceil(start * fps - 1e-6) for start in starts]
    counts = [b - a for a, b in pairwise([*edges, round(sum(seconds) * stretch * fps)])]
    if min(counts) < _FEWEST_FRAMES:
        enough = (_FEWEST_FRAMES + 2) / fps * (sum(seconds) / min(seconds) if duration else 1)
        raise InputError(
            f"too short for {words.count(len(counts), 'chapter')} at {float(fps):g} fps; "
            f"give {math.ceil(enough * 10) / 10:g} seconds or more",
            "duration",
        )
    return counts
