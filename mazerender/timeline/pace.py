"""The clock of one chapter: a short wait, the steps, the route, the walk, and a hold."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_GLIDE_FRAMES = 3  # where a step lasts so many frames or more, a marker slides to the next cell
_ROUNDING_STEPS = 1e-7  # so that a rounding error never loses a whole one


class Hold(NamedTuple):
    """The clock stops at a step for so many frames, which may be none."""

    step: int
    frames: int


class Moment(NamedTuple):
    """How far one record has played."""

    step: int
    fresh: tuple[int, ...] = ()  # steps of a little while ago, the latest first
    route: float = 0  # the share of the route that has grown back from the goal
    walk: float = 0  # the share of it that has been walked
    between: float = 0  # the way to the next step
    pointed: int | None = None  # the cell that a note points at

    @classmethod
    def at_end(cls, steps: int) -> "Moment":
        """Return the moment at which all steps are taken and the route is whole."""
        return cls(steps, route=1)

    @property
    def has_finished(self) -> bool:
        """Tell whether the record's last step has been taken, after which its route grows."""
        return self.route > 0

    @property
    def has_whole_route(self) -> bool:
        return self.route == 1


@dataclass(frozen=True)
class Pace:
    """A pace says how many steps have been taken at each frame of a chapter.

    After `wait` frames the playing begins. `steps[i]` have been taken after `times[i]` frames of
    playing. From one i to the next is a stretch, in which the steps come evenly. The frames of a
    hold are put in before the first frame of its step, and do not count as playing.
    """

    frames: int
    wait: int = 0
    times: Sequence[float] = (0, 1)
    steps: Sequence[float] = (0, 1)
    route: int = 0  # the frames in which the route grows
    walk: int = 0  # the frames in which it is walked
    glow: tuple[int, ...] = (1, 1)  # the ages, in frames, at which a glow fades by a stage
    is_race: bool = False  # whether several records run on it
    fps: float = 1
    holds: Sequence[Hold] = ()  # in the order of their steps
    title: int = 0  # the first frames of the wait, in which the film's title is shown

    @property
    def last_step_at(self) -> int:
        """Return the frame that shows the last step of all."""
        held_frames = sum(hold.frames for hold in self.holds)
        return self._running_frame_of(round(self.steps[-1])) + held_frames

    @cached_property
    def hold_starts(self) -> list[int]:
        """These are the first frames of the holds."""
        starts = []
        held_frames = 0
        for hold in self.holds:
            starts.append(max(self.wait, self._running_frame_of(hold.step)) + held_frames)
            held_frames += hold.frames
        return starts

    @property
    def verdict_at(self) -> int:
        """Return the frame in which the last route is whole."""
        return self.last_step_at + self.route

    def frame_of(self, step: int) -> int:
        """Return the first frame at which so many steps have been taken."""
        held_frames = sum(hold.frames for hold in self.holds if hold.step < step)
        return self._running_frame_of(step) + held_frames

    def speed(self, frame: int) -> float:
        """Return the clock's speed at a frame, as a multiple of its speed at the start."""
        frames_played, hold = self._played_by(frame)
        if hold:
            return 0
        return self._steps_per_frame(self._stretch_at(frames_played)) / self._steps_per_frame(0)

    def moment(self, steps: int, frame: int) -> Moment:
        """Return how far a record of `steps` steps has played at this frame.

        Once its steps end, its route grows. Until then, if steps are slow enough, the moment also
        says how far a marker has glided towards the next cell.
        """
        frames_played, hold = self._played_by(frame)
        exact_step = self._steps_after(frames_played)
        step = int(exact_step)
        frames_since_finish = frames_played - self._frames_to_take(steps)
        if hold and frames_since_finish < 0:
            return Moment(min(hold.step, steps))

        # Cells that were just taken glow for a few frames, but never on a chapter's last frame.
        has_faded = frames_since_finish >= self.glow[-1]
        is_last_frame = frame + 1 >= self.frames
        glowing_steps = () if has_faded or is_last_frame else self._fresh_steps(step, steps)
        if frames_since_finish >= 0:
            return self._finished_moment(steps, glowing_steps, frames_since_finish)
        is_gliding = self._steps_per_frame(self._stretch_at(frames_played)) <= 1 / _GLIDE_FRAMES
        return Moment(step, glowing_steps, between=exact_step - step if is_gliding else 0)

    def slide_at(self, slides: int, frame: int) -> int:
        """Return which of so many slides a frame shows. They share the time equally."""
        playing_frames = self.frames - self.wait
        frames_played = max(0, frame - self.wait)
        last_slide = slides - 1
        if playing_frames < slides:  # some are skipped, but the last frame shows the last slide
            last_frame = max(1, playing_frames - 1)
            return frames_played * last_slide // last_frame
        return min(frames_played * slides // playing_frames, last_slide)

    def _running_frame_of(self, step: int) -> int:
        """Return the first frame of a step, as it would be without holds."""
        last_waiting_frame = self.wait - 1
        return last_waiting_frame + self._frames_to_take(step)

    def _played_by(self, frame: int) -> tuple[int, Hold | None]:
        """Return the frames of playing up to and with this one, and the hold that it is in."""
        held_frames = 0
        for hold, start in zip(self.holds, self.hold_starts, strict=True):
            if frame < start:
                break
            if frame < start + hold.frames:
                return start - held_frames - self.wait, hold
            held_frames += hold.frames
        return max(0, frame + 1 - held_frames - self.wait), None

    def _finished_moment(
        self, steps: int, fresh: tuple[int, ...], frames_since_finish: int
    ) -> Moment:
        """Return the moment so many frames after the last step: the route grows, and is walked."""
        # `self.route` and `self.walk` are in frames. The route has begun by the first of them.
        grown_share = min(1, (frames_since_finish + 1) / (self.route + 1))
        frames_walked = max(0, frames_since_finish - self.route)
        walked_share = min(1, frames_walked / self.walk) if self.walk else 0
        return Moment(steps, fresh, grown_share, walked_share)

    def _fresh_steps(self, step: int, last_step: int) -> tuple[int, ...]:
        """Return the steps that had been reached a few frames before `step`, the latest first.

        A cell glows when it is taken, and fades by a stage at each age in `self.glow`, in frames.
        The result has a step for each of those ages.
        """
        # Counted from the step, so that the glow changes only when a step is taken.
        taken_at = self._frames_to_take(step)
        earlier_steps = [int(self._steps_after(max(0, taken_at - age))) for age in self.glow]
        return tuple(min(last_step, reached) for reached in earlier_steps)

    def _stretch_at(self, frames_played: float) -> int:
        """Return the stretch that runs after so many frames of playing. The last never ends."""
        stretch = bisect_right(self.times, frames_played) - 1
        last_stretch = len(self.times) - 2  # there is one time more than there are stretches
        return min(stretch, last_stretch)

    def _steps_per_frame(self, i: int) -> float:
        """Return the steps a frame in stretch i."""
        return (self.steps[i + 1] - self.steps[i]) / (self.times[i + 1] - self.times[i])

    def _steps_after(self, frames_played: int) -> float:
        """Return the steps that so many frames of playing take, with the fraction of the next."""
        i = self._stretch_at(frames_played)
        return (
            self.steps[i]
            + (frames_played - self.times[i]) * self._steps_per_frame(i)
            + _ROUNDING_STEPS
        )

    def _frames_to_take(self, steps: int) -> int:
        """Return the frames of playing that so many steps take."""
        last_stretch = len(self.steps) - 2  # there is one count more than there are stretches
        stretch = bisect_left(self.steps, steps) - 1
        stretch = max(0, min(stretch, last_stretch))
        steps_into_it = steps - _ROUNDING_STEPS - self.steps[stretch]
        return math.ceil(self.times[stretch] + steps_into_it / self._steps_per_frame(stretch))
