"""The notes of a film, read from the same scenes and clocks as its picture."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from mazerender.frames.film import Film
from mazerender.frames.view import View

# Semitones above middle C, in a pentatonic scale: no two of its notes clash.
_SCALE = (-5, -3, 0, 2, 4, 7, 9, 12, 14, 16, 19)
_GOOD_CHIME = 24
_BAD_CHIME = -12
_NOTES_A_SECOND = 9
_STEREO_WIDTH = 0.8  # as a share of the whole field


class Note(NamedTuple):
    frame: int
    semitones: int
    pan: float  # from -1, left, to 1
    is_chime: bool = False


class _Voice(NamedTuple):
    view: View
    pan: float
    finish_frame: int  # the frame of its last step


def score(film: Film) -> Iterator[Note]:
    """Yield the film's notes in order of time.

    Each maze that plays in a chapter is a voice. It has notes for its steps, and a chime at its
    end.
    """
    rest_frames = math.ceil(film.timeline.fps / _NOTES_A_SECOND)  # from one note to the next
    for span, scene in zip(film.timeline.spans, film.scenes(), strict=True):
        voices = _voices(scene.views, span.pace.frames)
        chimes = [_chime(voice) for voice in voices]
        for note in sorted([*_step_notes(voices, rest_frames), *chimes]):
            yield note._replace(frame=span.start + note.frame)


def _voices(views: list[View], frames: int) -> list[_Voice]:
    """Return a voice for each view that takes a step during a chapter of so many frames."""
    voices = []
    for view, pan in zip(views, _pans(views), strict=True):
        finish_frame = _finish_frame(view, frames)
        if finish_frame > 0:
            voices.append(_Voice(view, pan, finish_frame))
    return voices


def _pans(views: list[View]) -> list[float]:
    """Return each view's place in the stereo field, which follows its place in the picture.

    A place is negative to the left and positive to the right. A lone view gets 0, the middle.
    """
    middles = [view.box.x + view.box.width / 2 for view in views]
    left = min(middles, default=0)
    right = max(middles, default=0)
    span = max(right - left, 1)  # not 0, where all stand in one column
    # The fraction runs from -1 for the leftmost view to 1 for the rightmost.
    return [_STEREO_WIDTH * (2 * x - left - right) / span for x in middles]


def _finish_frame(view: View, frames: int) -> int:
    """Return the first frame that shows the view's last step."""
    last_step = view.moment(frames - 1).step
    return bisect_left(range(frames), last_step, key=lambda frame: view.moment(frame).step)


def _step_notes(voices: list[_Voice], rest_frames: int) -> Iterator[Note]:
    """Yield a note on a frame that shows a new step, and then rest. The voices take turns.

    A voice is one maze on screen. It drops out at the frame of its last step.
    """
    waiting_voices = list(voices)
    frame = 1
    while waiting_voices:
        waiting_voices = [voice for voice in waiting_voices if frame < voice.finish_frame]
        turn = _first_to_step(waiting_voices, frame)
        if turn is None:
            frame += 1
            continue
        index, step = turn
        voice = waiting_voices.pop(index)
        yield Note(frame, _pitch(voice.view.playback.nearness(step)), voice.pan)
        waiting_voices.append(voice)  # it waits until the others have had their turn
        frame += rest_frames


def _first_to_step(voices: list[_Voice], frame: int) -> tuple[int, int] | None:
    """Return the index of the first voice that takes a step at this frame, and that step.

    Return None if no voice takes one.
    """
    for index, voice in enumerate(voices):
        step = voice.view.moment(frame).step
        if step > voice.view.moment(frame - 1).step:
            return index, step
    return None


def _pitch(nearness: float) -> int:
    """Return a note of the scale: the nearer to the goal, from 0 to 1, the higher."""
    height = min(max(nearness, 0), 1)
    return _SCALE[round(height * (len(_SCALE) - 1))]


def _chime(voice: _Voice) -> Note:
    pitch = _GOOD_CHIME if voice.view.playback.ends_well else _BAD_CHIME
    return Note(voice.finish_frame, pitch, voice.pan, is_chime=True)
