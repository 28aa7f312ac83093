"""The notes of a film, read from the same scenes and clocks as its picture."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from mazerender.frames.film import Film
from mazerender.frames.scene import View

# Semitones above middle C, in a pentatonic scale: no two of its notes clash.
_SCALE = (-5, -3, 0, 2, 4, 7, 9, 12, 14, 16, 19)
_CHIMES = {True: 24, False: -12}  # by whether it ended well
_NOTES_A_SECOND = 9
_WIDTH = 0.8  # of the stereo field


class Note(NamedTuple):
    frame: int
    semitones: int
    pan: float  # from -1, left, to 1
    is_chime: bool = False


def score(film: Film) -> Iterator[Note]:
    """In order of time."""
    rest = math.ceil(film.timeline.fps / _NOTES_A_SECOND)
    for span, scene in zip(film.timeline.spans, film.scenes(), strict=True):
        pans = _pans(scene.views)
        voices = [
            _Voice(view, pan, _finish(view, span.pace.frames))
            for view, pan in zip(scene.views, pans, strict=True)
        ]
        moving = [voice for voice in voices if voice.finish]
        notes = [*_steps(moving, rest), *map(_chime, moving)]
        yield from (note._replace(frame=span.start + note.frame) for note in sorted(notes))


class _Voice(NamedTuple):
    view: View
    pan: float
    finish: int  # the frame of its last step


def _pans(views: list[View]) -> list[float]:
    middles = [view.box.x + view.box.width / 2 for view in views]
    left, right = min(middles, default=0), max(middles, default=0)
    return [_WIDTH * (2 * x - left - right) / max(right - left, 1) for x in middles]


def _finish(view: View, frames: int) -> int:
    last = view.moment(frames - 1).step
    return bisect_left(range(frames), last, key=lambda frame: view.moment(frame).step)


def _steps(voices: list[_Voice], rest: int) -> Iterator[Note]:
    """A note on a frame that shows a new step, and then a rest. The panels take turns."""
    waiting, frame = list(voices), 1
    while waiting := [voice for voice in waiting if frame < voice.finish]:
        for index, voice in enumerate(waiting):
            before, step = (voice.view.moment(at).step for at in (frame - 1, frame))
            if step > before:
                height = min(max(voice.view.playback.nearness(step), 0), 1)
                yield Note(frame, _SCALE[round(height * (len(_SCALE) - 1))], voice.pan)
                waiting.append(waiting.pop(index))
                frame += rest - 1
                break
        frame += 1


def _chime(voice: _Voice) -> Note:
    return Note(voice.finish, _CHIMES[voice.view.playback.ends_well], voice.pan, is_chime=True)
