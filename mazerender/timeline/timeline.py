"""A film: acts laid end to end, each with its pace."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.timeline.cast import Act
from mazerender.timeline.chapters import Chapter
from mazerender.timeline.pace import Pace, fitted, fixed

_SECONDS = {"title": 4, "generation": 10, "race": 14, "close-up": 10, "scoreboard": 10}
_CHASE_STEPS_A_SECOND = 5
_FEWEST_FRAMES = 2
_POSTER = 0.8, 0.05  # seconds, and the largest share of the first chapter


class Shot(NamedTuple):
    act: Act
    start: int
    pace: Pace

    @property
    def end(self) -> int:
        return self.start + self.pace.frames


class Timeline(NamedTuple):
    shots: list[Shot]
    fps: Fraction
    poster_frames: int  # the film opens on a finished picture, which players take as its thumbnail

    @property
    def frames(self) -> int:
        return self.shots[-1].end

    @property
    def seconds(self) -> float:
        return float(self.frames / self.fps)

    @property
    def chapters(self) -> list[Chapter]:
        return [
            Chapter(shot.act.title, float(shot.start / self.fps), float(shot.end / self.fps))
            for shot in self.shots
        ]

    @property
    def poster(self) -> Shot:
        """The shot whose last picture stands for the film."""
        kinds = ["race", "close-up", "generation", "chase", "scoreboard", "title"]
        return min(
            self.shots, key=lambda shot: (kinds.index(shot.act.segment.kind), -shot.act.steps)
        )


def frame_rate(fps: float) -> Fraction:
    """29.97 and its like mean the NTSC rates, n * 1000 / 1001."""
    ntsc = Fraction(round(fps) * 1000, 1001)
    return ntsc if fps % 1 and abs(ntsc - fps) < 0.005 else Fraction(fps).limit_denominator(100)


def schedule(acts: Sequence[Act], fps: Fraction, duration: float | None) -> Timeline:
    """Give each act its own length or pace, or scale them all to `duration`."""
    if duration and any(act.segment.steps_per_frame for act in acts):
        raise InputError("a fixed number of steps per frame sets the length; give one", "duration")
    lengths = _frame_counts([_seconds(act) for act in acts], fps, duration)
    opens_well = acts[0].segment.kind in ("title", "scoreboard", "chase")
    poster = 0 if opens_well else max(1, int(min(_POSTER[0] * fps, _POSTER[1] * lengths[0])))
    shots: list[Shot] = []
    for act, frames in zip(acts, lengths, strict=True):
        kind, per_frame = act.segment.kind, act.segment.steps_per_frame
        routed = kind in ("race", "close-up")
        walked = kind == "close-up" and act.runs[0][0].search.route is not None
        wait = 0 if shots else poster
        if per_frame and act.steps:
            rate = Fraction(per_frame).limit_denominator(1000)
            pace = fixed(act.steps, rate, fps, routed, walked, wait)
        else:
            pace = fitted(act.steps, frames, fps, routed, walked, wait, _has_stragglers(act))
        shots.append(Shot(act, shots[-1].end if shots else 0, pace))
    limits.check_frames(shots[-1].end)
    return Timeline(shots, fps, poster)


def _has_stragglers(act: Act) -> bool:
    """Whether a random walk would leave the other generators only a moment on screen."""
    lengths = [study.carving.steps for study in act.studies if study.carving]
    return act.segment.kind == "generation" and max(lengths) > 3 * min(lengths)


def _seconds(act: Act) -> float:
    if act.segment.duration:
        return act.segment.duration
    if act.chase:
        return min(60, max(10, math.ceil(act.steps / _CHASE_STEPS_A_SECOND) + 3))
    racing = act.segment.kind == "generation" and len(act.studies) > 1
    return _SECONDS["race" if racing else act.segment.kind]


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
