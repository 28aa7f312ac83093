"""Notes as stereo samples, a few seconds at a time."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.sound.score import Note
from mazerender.timeline.timeline import Timeline

RATE = 24_000  # ample for tones that stay under 5 kHz
_WANTED_LUFS = -16
_PEAK_LEVEL = 0.8  # leaves the encoder room under -1 dB
_MIDDLE_C_HERTZ = 261.63
_SLICE_SAMPLES = RATE // 10
_BLOCK_SAMPLES = 50 * _SLICE_SAMPLES
_LONGEST_NOTE_SAMPLES = 2 * RATE
_FADE_SAMPLES = RATE // 20
_FULL_SCALE = 32767  # of 16 bits
_ATTACK_SECONDS = 0.008
_RELEASE_SECONDS = 0.1
_SILENT_POWER = 1e-6  # the power below which nothing counts as heard
# ITU-R BS.1770 measures loudness with these numbers.
_SLICES_A_WINDOW = 4
_GATE_RATIO = 10  # a window that is so many times weaker than the mean does not count
_LUFS_AT_FULL_POWER = -0.691


class _Instrument(NamedTuple):
    length: int  # of a note, in samples
    decay: float  # the seconds in which its lowest tone falls to 1 / e
    partials: dict[float, float]  # the strength of the tone at each multiple of the pitch


_BELL = _Instrument(_LONGEST_NOTE_SAMPLES, 0.45, {1: 0.9, 1.5: 0.5, 2: 0.3})
_MALLET = _Instrument(_LONGEST_NOTE_SAMPLES // 3, 0.16, {1: 1, 2: 0.2, 3: 0.05})


def samples(notes: Sequence[Note], timeline: Timeline) -> Iterator[bytes]:
    """Yield the sound in 16 bits. One pass measures the loudness, and a second adjusts it."""
    powers = np.concatenate([_slice_powers(block) for block in _blocks(notes, timeline)])
    # The gain is divided by the peak level before `tanh`, and the samples multiplied by it after.
    # So quiet sounds get just the gain, and loud ones never pass the peak level.
    gain = np.float32(_gain(powers) / _PEAK_LEVEL)
    for block in _blocks(notes, timeline):  # a few seconds, by channel and sample
        limited = np.tanh(block * gain) * (_PEAK_LEVEL * _FULL_SCALE)  # tanh rounds off the peaks
        channels = limited.astype("<i2")  # 16 bits, with the low byte first
        yield channels.T.tobytes()  # left and right in turn


def _slice_powers(block: Array) -> Array:
    """Return the power in each slice of a block, of both channels together."""
    squares = np.square(block).reshape(2, -1, _SLICE_SAMPLES)  # by channel, slice and sample
    left, right = squares.mean(axis=2)
    return np.asarray(left + right)


def _blocks(notes: Sequence[Note], timeline: Timeline) -> Iterator[Array]:
    """Yield the notes mixed, a block at a time, with a row for each channel."""
    total_samples = round(timeline.seconds * RATE)
    unplayed = deque(notes)
    # The mix is longer than a block, since a note may ring on past the block's end.
    mix = np.zeros((2, _BLOCK_SAMPLES + _LONGEST_NOTE_SAMPLES), np.float32)
    for block_start in range(0, total_samples, _BLOCK_SAMPLES):
        while unplayed:
            sample_in_block = round(unplayed[0].frame / timeline.fps * RATE) - block_start
            if sample_in_block >= _BLOCK_SAMPLES:  # it belongs to a later block
                break
            _add_note(mix, unplayed.popleft(), sample_in_block)
        block = mix[:, :_BLOCK_SAMPLES]
        _fade_out(block, samples_left=total_samples - block_start)
        yield block
        mix = _ringing_on(mix)


def _fade_out(block: Array, samples_left: int) -> None:
    """Turn the block down to silence at the film's end, if that is near enough to matter."""
    if samples_left < _BLOCK_SAMPLES + _FADE_SAMPLES:
        to_the_end = samples_left - np.arange(_BLOCK_SAMPLES)
        # With a fade of 2 samples, [3, 2, 1, 0, -1] to the end give the volumes [1, 1, 0.5, 0, 0].
        block *= np.clip(to_the_end / _FADE_SAMPLES, 0, 1)


def _ringing_on(mix: Array) -> Array:
    """Return the mix of the next block: what rings on past this one, and then silence."""
    following = np.zeros_like(mix)
    following[:, :_LONGEST_NOTE_SAMPLES] = mix[:, _BLOCK_SAMPLES:]
    return following


def _add_note(mix: Array, note: Note, at: int) -> None:
    """Add a note from sample `at` on, equally loud wherever it is panned.

    `mix` has a row for each channel. The squares of a cosine and a sine add up to 1, so the two
    channels together always have the same power.
    """
    wave = _wave(note.semitones, note.is_chime)
    angle = (note.pan + 1) * np.pi / 4  # from 0 at the left to a right angle at the right
    left, right = mix[:, at : at + len(wave)]  # views, so adding to them changes `mix`
    left += wave * np.float32(np.cos(angle))
    right += wave * np.float32(np.sin(angle))


@cache
def _wave(semitones: int, is_chime: bool) -> Array:
    """Return the samples of one note, of a bell or of a soft mallet."""
    instrument = _BELL if is_chime else _MALLET
    time = np.arange(instrument.length) / RATE
    pitch = _MIDDLE_C_HERTZ * 2 ** (semitones / 12)  # twelve semitones double the pitch
    tone = np.zeros(instrument.length)
    # The note is a sum of sine waves, each at some multiple of the pitch.
    for ratio, strength in instrument.partials.items():
        dying_away = np.exp(-time * ratio**0.5 / instrument.decay)  # the higher, the sooner
        tone += strength * np.sin(2 * np.pi * pitch * ratio * time) * dying_away
    return np.asarray(tone * _envelope(time), np.float32)


def _envelope(time: Array) -> Array:
    """Return a volume that swells from nothing and dies to nothing, so that a note never clicks.

    `time` has the seconds of each sample from the start of the note. The volume is from 0 to 1.
    """
    swelling = time / _ATTACK_SECONDS
    dying = (time[-1] - time) / _RELEASE_SECONDS
    ramps = np.minimum(swelling, dying).clip(0, 1)
    eased = np.sin(ramps * np.pi / 2) ** 2  # also from 0 to 1, but with no corners
    return np.asarray(eased)


def _gain(powers: Array) -> float:
    """Return the factor that brings the sound to the wanted loudness, or 0 if it is silent.

    `powers` has the mean square of each short slice of the sound. Loudness is measured as in the
    standard ITU-R BS.1770: it is the mean power of windows of a few slices, leaving out those that
    are silent or far below the mean. The standard's weighting of pitches is nearly flat for these
    notes, and is left out.
    """
    equal_weights = np.ones(_SLICES_A_WINDOW) / _SLICES_A_WINDOW
    # This is a moving mean: with two slices a window, [1, 3, 7] gives [2, 5].
    window_powers = np.convolve(powers, equal_weights, "valid")
    heard_powers = window_powers[window_powers > _SILENT_POWER]
    if len(heard_powers) == 0:
        return 0
    least_counted_power = heard_powers.mean() / _GATE_RATIO
    mean_power = heard_powers[heard_powers > least_counted_power].mean()
    wanted_decibels = _WANTED_LUFS - _LUFS_AT_FULL_POWER
    wanted_power = 10 ** (wanted_decibels / 10)
    return float(np.sqrt(wanted_power / mean_power))
