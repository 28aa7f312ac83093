"""When a chapter's clock speeds up, and by how much."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_OPENING_SECONDS = 3.0  # for which a single record plays slowly enough to be followed
_OPENING_SHARE = 0.42  # of the time, at most
_GEARS = 8  # the times that it speeds up after that
_GEARS_SHARE = 0.6  # of the time after the opening, at most
_GEARS_SECONDS, _SECONDS_A_TENFOLD = 1.2, 0.8  # so they take 2 s to multiply the speed by 10
_FEWEST_OPENING_STEPS = 2
_STILL_FOLLOWABLE = 1.5  # an even pace needs no gears below this multiple of the followable one
_CLOSE_ENOUGH_RATIO = 1.001  # the bisection ends when its bounds are within this ratio

# The most time that the later parts of a race get, as a multiple of all the time before them.
_TIME_FOR_LEADERS = 1.5  # so that the winner has over a quarter of the race
_TIME_FOR_STRAGGLERS = 0.45  # so that they have under a third to themselves
_TIME_FOR_STRAGGLERS_OF_FEW = 0.9  # or under a half, in a race of few
_FEW_RECORDS = 3
_STRAGGLERS = 2  # the last records to finish, which share one stretch


class Stretch(NamedTuple):
    steps: int
    speed: float  # as a multiple of the first stretch's

    @property
    def time(self) -> float:
        """Return how long it takes, where one step at the first stretch's speed takes 1."""
        return self.steps / self.speed


def race_stretches(finishes: Sequence[int]) -> list[Stretch]:
    """Return a race's stretches: the clock speeds up, by whole multiples, as records finish.

    Finishes at steps 100, 400, 900 and 2000 give 100 steps at speed 1 for the winner, 300 at
    speed 2 for the other leader, and 1600 at speed 15 for the two stragglers.
    """
    sorted_finishes = sorted(finishes)
    leader_count = max(1, len(sorted_finishes) - _STRAGGLERS)
    leader_finishes = sorted_finishes[:leader_count]
    stretches = _leader_stretches(leader_finishes)
    straggler_steps = sorted_finishes[-1] - leader_finishes[-1]
    if straggler_steps > 0:
        time_so_far = sum(stretch.time for stretch in stretches)
        time_factor = (
            _TIME_FOR_STRAGGLERS
            if len(sorted_finishes) > _FEW_RECORDS
            else _TIME_FOR_STRAGGLERS_OF_FEW
        )
        stretches.append(
            _stretch_within(straggler_steps, time_so_far * time_factor, slowest=stretches[-1].speed)
        )
    return stretches


def _leader_stretches(finishes: Sequence[int]) -> list[Stretch]:
    """Return a stretch up to each of these finishes, which are step counts in rising order.

    The winner's runs at speed 1. The others share equally a time that is in proportion to the
    winner's, and none is slower than the one before it. Equal finishes share a stretch.
    """
    winner_steps = finishes[0]
    stretches = [Stretch(winner_steps, speed=1)]
    gaps = [later - earlier for earlier, later in pairwise(finishes) if later > earlier]
    for gap in gaps:
        time = _TIME_FOR_LEADERS * winner_steps / len(gaps)
        stretches.append(_stretch_within(gap, time, slowest=stretches[-1].speed))
    return stretches


def _stretch_within(steps: int, time: float, slowest: float) -> Stretch:
    """Return a stretch at the lowest whole speed that takes its steps in time, or at `slowest`."""
    return Stretch(steps, max(slowest, math.ceil(steps / time)))


def close_up_stretches(steps: int, seconds: float, followable: float) -> list[Stretch]:
    """Return the stretches in which one record plays its steps in so many seconds.

    It opens at `followable` steps a second, speeds up briefly, and then keeps an even pace. It has
    one speed throughout if there is no time for an opening, or if that speed can be followed.
    """
    opening_seconds = min(_OPENING_SECONDS, _OPENING_SHARE * seconds)
    opening_steps = int(opening_seconds * followable)
    is_slow_anyway = steps < _STILL_FOLLOWABLE * followable * seconds
    if opening_steps < _FEWEST_OPENING_STEPS or is_slow_anyway:
        return [Stretch(steps, speed=1)]
    # A time is counted in steps of the opening from here on.
    time_left = seconds * followable - opening_steps
    steps_left = steps - opening_steps
    tenfolds = math.log10(steps_left / time_left)
    gears_seconds = _GEARS_SECONDS + tenfolds * _SECONDS_A_TENFOLD
    gears_time = min(gears_seconds * followable, _GEARS_SHARE * time_left)
    later = _geared_stretches(steps_left, gears_time / _GEARS, even_time=time_left - gears_time)
    return [Stretch(opening_steps, speed=1), *later]


def _geared_stretches(steps: int, gear_time: float, even_time: float) -> list[Stretch]:
    """Return a stretch for each gear. The top gear goes on for `even_time`, and takes the rest.

    A gear lasts `gear_time`, and each is faster than the last by the same ratio.
    """
    ratio = _gear_ratio(steps, gear_time, even_time)
    stretches = []
    for gear in range(1, _GEARS):
        speed = ratio**gear
        gear_steps = round(gear_time * speed)
        if gear_steps > 0:
            stretches.append(Stretch(gear_steps, speed))
    steps_left = steps - sum(stretch.steps for stretch in stretches)
    return [*stretches, Stretch(steps_left, ratio**_GEARS)]


def _gear_ratio(steps: int, gear_time: float, even_time: float) -> float:
    """Find by bisection how much faster each gear must be than the last, to take all the steps."""
    low, high = 1.0, float(steps)
    while high / low > _CLOSE_ENOUGH_RATIO:
        ratio = math.sqrt(low * high)  # halfway between them, as ratios go
        steps_in_gears = sum(gear_time * ratio**gear for gear in range(1, _GEARS + 1))
        if steps_in_gears + even_time * ratio**_GEARS < steps:
            low = ratio
        else:
            high = ratio
    return low
