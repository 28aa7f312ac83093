"""When a chapter's clock speeds up, and by how much."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_OPENING = 4.0, 0.45  # seconds at that pace, and their largest share of the time
_GEARS = 4


class Stretch(NamedTuple):
    steps: int
    speed: float  # as a multiple of the first stretch's


def race_stretches(finishes: Sequence[int]) -> list[Stretch]:
    """The clock speeds up, by whole multiples, as records finish.

    The first finisher gets over a quarter of the time. Of four or more, the last two get under a
    third to themselves; of fewer, under a half.
    """
    ends = sorted(finishes)
    leaders = ends[:-2] or ends[:1]
    gaps = [later - earlier for earlier, later in pairwise(leaders) if later > earlier]
    stretches = [Stretch(ends[0], 1)]
    for gap in gaps:
        stretches.append(_within(gap, 1.5 * ends[0] / len(gaps), stretches[-1].speed))
    if tail := ends[-1] - leaders[-1]:
        time = sum(steps / speed for steps, speed in stretches)
        stretches.append(
            _within(tail, time * (0.45 if len(ends) > 3 else 0.9), stretches[-1].speed)
        )
    return stretches


def close_up_stretches(steps: int, seconds: float, followable: float) -> list[Stretch]:
    """At so many steps a second that each can be followed, and then faster by equal ratios."""
    opening = int(min(_OPENING[0], _OPENING[1] * seconds) * followable)
    if opening < 2 or steps < 1.5 * followable * seconds:
        return [Stretch(steps, 1)]
    # The steps that one gear would take at the opening's speed.
    each = (seconds * followable - opening) / _GEARS
    low, high = 1.0, float(steps)
    while high / low > 1.001:
        ratio = math.sqrt(low * high)
        taken = sum(each * ratio**gear for gear in range(1, _GEARS + 1))
        low, high = (ratio, high) if opening + taken < steps else (low, ratio)
    gears = [Stretch(int(each * low**gear), low**gear) for gear in range(1, _GEARS)]
    rest = steps - opening - sum(gear.steps for gear in gears)
    return [
        Stretch(opening, 1),
        *(gear for gear in gears if gear.steps),
        Stretch(rest, low**_GEARS),
    ]


def _within(steps: int, time: float, slowest: float) -> Stretch:
    return Stretch(steps, max(slowest, math.ceil(steps / time)))
