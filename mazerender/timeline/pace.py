"""The clock of one chapter: a short wait, the steps, the route, the walk, and a hold."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from mazerender.timeline.speeds import Stretch, close_up_stretches, race_stretches

# Seconds, and the largest share of a chapter that each part may take.
_WAIT = 0.5, 0.04
_ROUTE = 0.9, 0.09
_WALK = 2.6, 0.2
_ENDING = 2.5, 0.42  # from the last step on, and longer while its sentence is being read
_GLOW_SECONDS = (0.13, 0.33)
_GLIDE_FRAMES = 3  # of a step, from which a marker slides to the next cell


class Timing(NamedTuple):
    """What a segment asks of the clock."""

    seconds: float
    finishes: Sequence[int] = ()  # the steps of each of its records: all run on one clock
    steps_per_frame: float | None = None
    routed: bool = False  # whether a route grows after the last step
    walked: bool = False  # and is then walked
    even: bool = False  # whether the pace stays the same throughout
    followable: float = 2.5  # steps a second, at which a single record opens
    reading: float = 0  # seconds that its last sentence needs

    @property
    def steps(self) -> int:
        return max(self.finishes, default=0)


class Moment(NamedTuple):
    """How far one record has played."""

    step: int
    fresh: tuple[int, ...] = ()  # steps of a little while ago, the latest first
    route: float = 0  # the share of the route that has grown back from the goal
    walk: float = 0  # the share of it that has been walked
    between: float = 0  # the way to the next step


@dataclass(frozen=True)
class Pace:
    """`steps[i]` have been taken after `times[i]` frames of playing, and evenly in between."""

    frames: int
    wait: int = 0
    times: Sequence[float] = (0, 1)
    steps: Sequence[float] = (0, 1)
    route: int = 0
    walk: int = 0
    glow: tuple[int, ...] = (1, 1)

    @property
    def last_step_at(self) -> int:
        """The frame that shows the last step of all."""
        return self.frame_of(round(self.steps[-1]))

    def frame_of(self, step: int) -> int:
        """The first frame at which so many steps have been taken."""
        return self.wait - 1 + self._frames_for(step)

    def speed(self, frame: int) -> float:
        """How many times as fast as at first the clock runs."""
        return self._rate(max(0, frame + 1 - self.wait)) / self._rate(0)

    def moment(self, steps: int, frame: int) -> Moment:
        """Where a record of `steps` steps stands. Its route starts once its own steps end."""
        played = max(0, frame + 1 - self.wait)
        step, between = divmod(self._steps_after(played), 1)
        since = played - self._frames_for(steps)
        glowing = self.glow if since < self.glow[-1] and frame + 1 < self.frames else ()
        # Counted from the step, so that the glow changes only when a step is taken.
        taken = self._frames_for(int(step))
        fresh = tuple(min(steps, int(self._steps_after(max(0, taken - age)))) for age in glowing)
        if since < 0:
            gliding = self._rate(played) <= 1 / _GLIDE_FRAMES
            return Moment(int(step), fresh, between=between if gliding else 0)
        walked = min(1, max(0, since - self.route) / self.walk) if self.walk else 0
        return Moment(steps, fresh, min(1, (since + 1) / (self.route + 1)), walked)

    def sharing(self, lengths: Sequence[float]) -> Callable[[int], int]:
        """From a frame to one of several slides, which share the time in these proportions."""
        spare = max(0, self.frames - self.wait - len(lengths))  # beyond a frame for each
        least = min(1, (self.frames - self.wait - 1) / max(1, len(lengths) - 1))
        ends = list(accumulate(least + spare * length / sum(lengths) for length in lengths[:-1]))
        return lambda frame: bisect_right(ends, frame - self.wait + 1e-6)

    def _stretch(self, played: float) -> int:
        return min(bisect_right(self.times, played), len(self.times) - 1) - 1

    def _rate(self, played: float) -> float:
        i = self._stretch(played)
        return (self.steps[i + 1] - self.steps[i]) / (self.times[i + 1] - self.times[i])

    def _steps_after(self, played: int) -> float:
        i = self._stretch(played)
        return self.steps[i] + (played - self.times[i]) * self._rate(played) + 1e-7

    def _frames_for(self, steps: int) -> int:
        i = max(0, min(bisect_left(self.steps, steps), len(self.steps) - 1) - 1)
        return math.ceil(self.times[i] + (steps - 1e-7 - self.steps[i]) / self._rate(self.times[i]))


def fitted(timing: Timing, frames: int, fps: Fraction, opening: int) -> Pace:
    """The pace at which the steps fill `frames`, of which `opening` go to the title."""
    own = frames - opening

    def part(seconds: float, share: float) -> int:
        return int(min(seconds * fps, share * own))

    wait, ending = part(*_WAIT), part(max(_ENDING[0], timing.reading), _ENDING[1])
    route = min(part(*_ROUTE), ending) if timing.routed else 0
    walk = min(part(*_WALK), (ending - route) * 2 // 3) if timing.walked else 0
    running, finishes = own - wait - ending, [max(1, steps) for steps in timing.finishes] or [1]
    if timing.even:
        stretches = [Stretch(finishes[0], 1)]
    elif finishes[1:]:
        stretches = race_stretches(finishes)
    else:
        stretches = close_up_stretches(finishes[0], float(running / fps), timing.followable)
    times = list(accumulate((steps / speed for steps, speed in stretches), initial=0.0))
    steps = list(accumulate((stretch.steps for stretch in stretches), initial=0))
    return Pace(
        frames,
        opening + wait,
        [t / times[-1] * running for t in times],
        steps,
        route,
        walk,
        _glow(fps),
    )


def fixed(timing: Timing, fps: Fraction, opening: int) -> Pace:
    """The pace of so many steps a frame, however long that takes."""
    assert timing.steps_per_frame
    wait, route, walk = (math.ceil(seconds * fps) for seconds, _ in (_WAIT, _ROUTE, _WALK))
    route, walk = route if timing.routed else 0, walk if timing.walked else 0
    running = timing.steps / timing.steps_per_frame
    ending = max(float(max(_ENDING[0], timing.reading) * fps), route + walk + float(fps))
    seconds = math.ceil((opening + wait + running + ending) / fps)  # whole, as timestamps are
    return Pace(
        math.ceil(seconds * fps),
        opening + wait,
        (0, running),
        (0, timing.steps),
        route,
        walk,
        _glow(fps),
    )


def _glow(fps: Fraction) -> tuple[int, ...]:
    return tuple(math.ceil(seconds * fps) for seconds in _GLOW_SECONDS)
