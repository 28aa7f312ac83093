"""What a segment asks of the clock, and the pace that gives it that."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from mazerender.errors import InputError
from mazerender.timeline.pace import Hold, Pace
from mazerender.timeline.speeds import Stretch, close_up_stretches, race_stretches


class _Phase(NamedTuple):
    """A part of a chapter in which no steps are taken."""

    seconds: float
    largest_share: float  # of the chapter

    def frames(self, fps: Fraction) -> int:
        return math.ceil(self.seconds * fps)

    def frames_within(self, chapter_frames: int, fps: Fraction) -> int:
        """Return its frames in a chapter of so many, of which it takes at most its share."""
        return int(min(self.seconds * fps, self.largest_share * chapter_frames))


_WAIT = _Phase(0.5, 0.04)
_INTRODUCTION = _Phase(2.5, 0.16)  # in place of the wait
_ROUTE = _Phase(0.9, 0.09)
_WALK = _Phase(2.6, 0.2)
_ENDING = _Phase(2.5, 0.42)  # all that follows the last step, the route and the walk included
_WALK_SHARE = Fraction(2, 3)  # the most that the walk takes of the ending after the route
_GLOW_SECONDS = (0.13, 0.33)
_FLASH_SECONDS = (0.16, 0.16)  # both stages end together, so a cell changes once less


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
    holds: Sequence[tuple[int, float]] = ()  # a step, and the seconds that it is held; in order
    introduces: bool = False  # whether something is said before the steps begin
    flashes: bool = False  # whether a glow ends without fading, which keeps an animation small

    @property
    def steps(self) -> int:
        return max(self.finishes, default=0)

    @property
    def held_seconds(self) -> float:
        return sum(seconds for _, seconds in self.holds)


def fitted(timing: Timing, frames: int, fps: Fraction, opening: int) -> Pace:
    """Return the pace at which a chapter lasts exactly `frames`.

    The first `opening` of them go to the title. Then come a wait, the steps, and an ending in which
    the route grows and is walked. The steps get the frames that the others leave.
    """
    holds = _holds(timing, fps)
    own_frames = frames - opening - sum(hold.frames for hold in holds)
    if own_frames < 1:
        raise InputError(
            f"the notes hold for {timing.held_seconds:g} s, which leaves the steps no time; "
            "give a longer duration or shorter holds"
        )
    wait_frames = _wait(timing).frames_within(own_frames, fps)
    ending_frames = _ending(timing).frames_within(own_frames, fps)
    route_frames = min(_ROUTE.frames_within(own_frames, fps), ending_frames) if timing.routed else 0
    longest_walk = math.floor((ending_frames - route_frames) * _WALK_SHARE)
    walk_frames = min(_WALK.frames_within(own_frames, fps), longest_walk) if timing.walked else 0
    step_frames = own_frames - wait_frames - ending_frames
    stretches = _stretches(timing, seconds=float(step_frames / fps))
    times, steps = _running_totals(stretches, step_frames)
    return Pace(
        frames,
        opening + wait_frames,
        times,
        steps,
        route_frames,
        walk_frames,
        _glow(timing, fps),
        is_race=len(timing.finishes) > 1,
        fps=float(fps),
        holds=holds,
        title=opening,
    )


def _running_totals(stretches: list[Stretch], frames: int) -> tuple[list[float], list[int]]:
    """Return the frames played and the steps taken at the start and after each stretch.

    The stretches' times are scaled so that together they fill `frames`.
    """
    times = [0.0]
    steps = [0]
    for stretch in stretches:
        times.append(times[-1] + stretch.time)
        steps.append(steps[-1] + stretch.steps)
    whole_time = times[-1]
    return [time / whole_time * frames for time in times], steps


def fixed(timing: Timing, fps: Fraction, opening: int) -> Pace:
    """Return the pace of `timing.steps_per_frame`, in a chapter as long as that takes.

    The first `opening` frames go to the title. Then come a wait, the steps, and an ending that
    lasts at least a second longer than the route takes to grow and be walked.
    """
    assert timing.steps_per_frame
    wait_frames = opening + _wait(timing).frames(fps)
    route_frames = _ROUTE.frames(fps) if timing.routed else 0
    walk_frames = _WALK.frames(fps) if timing.walked else 0
    step_frames = timing.steps / timing.steps_per_frame
    one_second = float(fps)
    usual_ending = float(_ending(timing).seconds * fps)
    ending_frames = max(usual_ending, route_frames + walk_frames + one_second)
    holds = _holds(timing, fps)
    held_frames = sum(hold.frames for hold in holds)
    # Round up to whole seconds, since timestamps have no fractions.
    seconds = math.ceil((wait_frames + step_frames + held_frames + ending_frames) / fps)
    frames = math.ceil(seconds * fps)
    return Pace(
        frames,
        wait_frames,
        times=(0, step_frames),
        steps=(0, timing.steps),
        route=route_frames,
        walk=walk_frames,
        glow=_glow(timing, fps),
        is_race=len(timing.finishes) > 1,
        fps=float(fps),
        holds=holds,
        title=opening,
    )


def _holds(timing: Timing, fps: Fraction) -> list[Hold]:
    return [Hold(step, math.ceil(seconds * fps)) for step, seconds in timing.holds]


def _wait(timing: Timing) -> _Phase:
    return _INTRODUCTION if timing.introduces else _WAIT


def _ending(timing: Timing) -> _Phase:
    """Return the ending, made longer if its sentence, which follows the route, needs that."""
    route_seconds = _ROUTE.seconds if timing.routed else 0
    return _ENDING._replace(seconds=max(_ENDING.seconds, route_seconds + timing.reading))


def _stretches(timing: Timing, seconds: float) -> list[Stretch]:
    """Return the stretches in which the steps are played, when they have so many seconds.

    A stretch is a run of steps at one speed. A race speeds up as its records finish, and a single
    record opens slowly and then speeds up, unless the timing asks for an even pace.
    """
    # A record of no steps, or no record, counts as one step: a stretch cannot be empty.
    finishes = [max(1, steps) for steps in timing.finishes] or [1]
    if timing.even:
        return [Stretch(finishes[0], speed=1)]
    if len(finishes) > 1:
        return race_stretches(finishes)
    return close_up_stretches(finishes[0], seconds, timing.followable)


def _glow(timing: Timing, fps: Fraction) -> tuple[int, ...]:
    """Return the ages, in frames, at which a cell's glow fades by a stage."""
    ages = _FLASH_SECONDS if timing.flashes else _GLOW_SECONDS
    return tuple(math.ceil(seconds * fps) for seconds in ages)
