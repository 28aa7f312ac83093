"""The clock of one chapter: a short wait, the steps, the route, the walk, and a hold."""

import math
from fractions import Fraction
from typing import NamedTuple

# Seconds, and the largest share of a chapter that each part may take.
_WAIT = 0.3, 0.04
_ROUTE = 0.9, 0.09
_WALK = 4.0, 0.18
_HOLD = 2.2, 0.14
_GLOW_SECONDS = (0.13, 0.33)


class Moment(NamedTuple):
    """How far one record has played."""

    step: int
    fresh: tuple[int, ...] = ()  # steps of a little while ago, the latest first
    route: float = 0  # the share of the route that has grown back from the goal
    walk: float = 0  # the share of it that has been walked
    between: float = 0  # the way to the next step


class Pace(NamedTuple):
    wait: int
    rate: Fraction  # steps a frame
    route: int
    walk: int
    frames: int
    glow: tuple[int, ...]
    ramp: int = 0  # frames over which the pace rises from nothing, to make `rate` on average

    def moment(self, steps: int, frame: int) -> Moment:
        """Where a record of `steps` steps stands. Its route starts once its own steps end."""
        played = max(0, frame + 1 - self.wait)
        step, since = self._step_after(played), played - self._frames_for(steps)
        glowing = self.glow if since < self.glow[-1] and frame + 1 < self.frames else ()
        # Counted from the step, so that the picture changes only when a step is taken.
        taken = self._frames_for(step)
        fresh = tuple(min(steps, self._step_after(max(0, taken - age))) for age in glowing)
        if since < 0:
            return Moment(step, fresh)
        walked = min(1, max(0, since - self.route) / self.walk) if self.walk else 0
        return Moment(steps, fresh, min(1, (since + 1) / (self.route + 1)), walked)

    def gliding(self, steps: int, frame: int) -> Moment:
        """As `moment`, for markers that slide from one cell to the next."""
        step, between = divmod(max(0, frame + 1 - self.wait) * self.rate, 1)
        return Moment(steps, route=1) if step >= steps else Moment(step, between=float(between))

    def _step_after(self, played: int) -> int:
        if self.ramp and played < self.ramp:
            return played**2 * self.rate.numerator // (self.ramp * self.rate.denominator)
        return played * self.rate.numerator // self.rate.denominator

    def _frames_for(self, steps: int) -> int:
        """The first number of frames after which so many steps have been taken."""
        evenly = -(-steps * self.rate.denominator // self.rate.numerator)
        if steps and evenly <= self.ramp:
            return (
                math.isqrt(-(-steps * self.ramp * self.rate.denominator // self.rate.numerator) - 1)
                + 1
            )
        return evenly


def fitted(
    steps: int, frames: int, fps: Fraction, routed: bool, walked: bool, wait: int, rising: bool
) -> Pace:
    """The pace at which the steps fill `frames`, of which `wait` are spoken for."""
    pause, route, walk, hold = (
        int(min(seconds * fps, share * frames)) for seconds, share in (_WAIT, _ROUTE, _WALK, _HOLD)
    )
    wait, route, walk = wait + pause, route * routed, walk * walked
    running = frames - wait - route - walk - hold
    return Pace(
        wait, Fraction(max(steps, 1), running), route, walk, frames, _glow(fps), running * rising
    )


def fixed(steps: int, rate: Fraction, fps: Fraction, routed: bool, walked: bool, wait: int) -> Pace:
    """The pace of `rate` steps a frame, however long that takes."""
    pause, route, walk, hold = (
        math.ceil(seconds * fps) for seconds, _ in (_WAIT, _ROUTE, _WALK, _HOLD)
    )
    wait, route, walk = wait + pause, route * routed, walk * walked
    frames = wait + math.ceil(steps / rate) + route + walk + hold
    frames = math.ceil(math.ceil(frames / fps) * fps)  # timestamps are whole seconds
    return Pace(wait, rate, route, walk, frames, _glow(fps))


def _glow(fps: Fraction) -> tuple[int, ...]:
    return tuple(math.ceil(seconds * fps) for seconds in _GLOW_SECONDS)
