"""When a chapter's clock speeds up, and by how much."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_OPENING_SECONDS = 4.0  # for which a single record plays slowly enough to be followed
_OPENING_SHARE = 0.45  # of the time, at most
_GEARS = 4  # the times that it speeds up after that


class Stretch(NamedTuple):
    steps: int
    speed: float  # as a multiple of the first stretch's

    @property
    def time(self) -> float:
        """The unit is the time of one step at the first stretch's speed."""
        return self.steps / self.speed


def race_stretches(finishes: Sequence[int]) -> list[Stretch]:
    """Return a race's stretches: the clock speeds up, by whole multiples, as records finish.

    The first finisher gets over a quarter of the time. Of four or more, the last two get under a
    third to themselves; of fewer, under a half.
    """
    ends = sorted(finishes)
    leaders = ends[:-2] if len(ends) > 2 else ends[:1]
    gaps = [later - earlier for earlier, later in pairwise(leaders) if later > earlier]
    stretches = [Stretch(ends[0], 1)]
    time_for_gaps = 1.5 * ends[0]
    for gap in gaps:
        stretches.append(_within(gap, time_for_gaps / len(gaps), stretches[-1].speed))
    tail = ends[-1] - leaders[-1]
    if tail > 0:
        time_so_far = sum(stretch.time for stretch in stretches)
        share = 0.45 if len(ends) > 3 else 0.9
        stretches.append(_within(tail, time_so_far * share, stretches[-1].speed))
    return stretches


def _within(steps: int, time: float, slowest: float) -> Stretch:
    """Return a stretch at the lowest whole speed that takes its steps in time, or at `slowest`."""
    return Stretch(steps, max(slowest, math.ceil(steps / time)))


def close_up_stretches(steps: int, seconds: float, followable: float) -> list[Stretch]:
    """Return one record's stretches: `followable` steps a second, then faster by equal ratios."""
    opening_steps = int(min(_OPENING_SECONDS, _OPENING_SHARE * seconds) * followable)
    is_slow_anyway = steps < 1.5 * followable * seconds
    if opening_steps < 2 or is_slow_anyway:
        return [Stretch(steps, 1)]
    gear_time = (seconds * followable - opening_steps) / _GEARS
    ratio = _gear_ratio(steps, opening_steps, gear_time)
    stretches = [Stretch(opening_steps, 1)]
    for gear in range(1, _GEARS):
        speed = ratio**gear
        gear_steps = int(gear_time * speed)
        if gear_steps > 0:
            stretches.append(Stretch(gear_steps, speed))
    steps_left = steps - sum(stretch.steps for stretch in stretches)
    return [*stretches, Stretch(steps_left, ratio**_GEARS)]


def _gear_ratio(steps: int, opening_steps: int, gear_time: float) -> float:
    """Find by bisection how much faster each gear must be than the last, to take all the steps."""
    low, high = 1.0, float(steps)
    while high / low > 1.001:
        ratio = math.sqrt(low * high)
        taken = sum(gear_time * ratio**gear for gear in range(1, _GEARS + 1))
        if opening_steps + taken < steps:
            low = ratio
        else:
            high = ratio
    return low
