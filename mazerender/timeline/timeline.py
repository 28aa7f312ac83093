"""A film's chapters laid end to end, each with its pace."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.timeline.chapters import Chapter
from mazerender.timeline.pace import Pace, fitted, fixed

_FEWEST_FRAMES = 2
_POSTER = 0.8, 0.05  # seconds, and the largest share of the first chapter


class Timing(NamedTuple):
    """What a segment asks of the timeline."""

    seconds: float
    steps: int = 0  # of its longest record: all panels run on one clock
    steps_per_frame: float | None = None
    routed: bool = False
    walked: bool = False
    rising: bool = False
    opens_well: bool = False
    title: str = ""
    short_title: str = ""
    poster_rank: int = 0


class Span(NamedTuple):
    """A chapter's frames."""

    timing: Timing
    start: int
    pace: Pace

    @property
    def end(self) -> int:
        return self.start + self.pace.frames


class Timeline(NamedTuple):
    spans: list[Span]
    fps: Fraction
    poster_frames: int  # the film opens on a finished picture, which players take as its thumbnail

    @property
    def frames(self) -> int:
        return self.spans[-1].end

    @property
    def seconds(self) -> float:
        return float(self.frames / self.fps)

    @property
    def chapters(self) -> list[Chapter]:
        return [
            Chapter(span.timing.title, float(span.start / self.fps), float(span.end / self.fps))
            for span in self.spans
        ]

    @property
    def poster(self) -> Span:
        """The chapter whose last picture stands for the film."""
        return min(self.spans, key=lambda span: (span.timing.poster_rank, -span.timing.steps))


def frame_rate(fps: float) -> Fraction:
    """29.97 and its like mean the NTSC rates, n * 1000 / 1001."""
    ntsc = Fraction(round(fps) * 1000, 1001)
    return ntsc if fps % 1 and abs(ntsc - fps) < 0.005 else Fraction(fps).limit_denominator(100)


def schedule(timings: Sequence[Timing], fps: Fraction, duration: float | None) -> Timeline:
    """Give each chapter its own length or pace, or scale them all to `duration`."""
    lengths = _frame_counts([timing.seconds for timing in timings], fps, duration)
    poster = (
        0 if timings[0].opens_well else max(1, int(min(_POSTER[0] * fps, _POSTER[1] * lengths[0])))
    )
    spans: list[Span] = []
    for timing, frames in zip(timings, lengths, strict=True):
        wait = 0 if spans else poster
        if timing.steps_per_frame and timing.steps:
            rate = Fraction(timing.steps_per_frame).limit_denominator(1000)
            pace = fixed(timing.steps, rate, fps, timing.routed, timing.walked, wait)
        else:
            pace = fitted(
                timing.steps, frames, fps, timing.routed, timing.walked, wait, timing.rising
            )
        spans.append(Span(timing, spans[-1].end if spans else 0, pace))
    limits.check_frames(spans[-1].end)
    return Timeline(spans, fps, poster)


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
