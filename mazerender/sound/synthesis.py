"""Notes as stereo samples, a few seconds at a time."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from mazerender.arrays import Array
from mazerender.sound.score import Note
from mazerender.timeline.timeline import Timeline

RATE = 24_000  # ample for tones that stay under 5 kHz
_LOUDNESS = -16  # LUFS
_CEILING = 0.8  # leaves the encoder room under -1 dB
_MIDDLE_C = 261.63
_SLICE = RATE // 10  # loudness is measured over four of these
_BLOCK = 50 * _SLICE
_LONGEST_NOTE = 2 * RATE
_FADE = RATE // 20


def samples(notes: Sequence[Note], timeline: Timeline) -> Iterator[bytes]:
    """As 16 bits. A first pass measures the loudness, and a second sets it."""
    powers = [
        np.square(block).reshape(2, -1, _SLICE).mean(axis=2).sum(axis=0)
        for block in _blocks(notes, timeline)
    ]
    gain = np.float32(_gain(np.concatenate(powers)) / _CEILING)
    for block in _blocks(notes, timeline):
        yield (np.tanh(block * gain) * (_CEILING * 32767)).astype("<i2").T.tobytes()


def _blocks(notes: Sequence[Note], timeline: Timeline) -> Iterator[Array]:
    total, playing = round(timeline.seconds * RATE), 0
    mix = np.zeros((2, _BLOCK + _LONGEST_NOTE), np.float32)
    for first in range(0, total, _BLOCK):
        for note in map(notes.__getitem__, range(playing, len(notes))):
            at = round(note.frame / timeline.fps * RATE) - first
            if at >= _BLOCK:
                break
            wave, angle = _wave(note.semitones, note.is_chime), (note.pan + 1) * np.pi / 4
            for channel, share in zip(mix, (np.cos(angle), np.sin(angle)), strict=True):
                channel[at : at + len(wave)] += wave * np.float32(share)
            playing += 1
        block = mix[:, :_BLOCK]
        if total - first < _BLOCK + _FADE:
            block *= np.clip((total - first - np.arange(_BLOCK)) / _FADE, 0, 1)
        yield block
        mix = np.pad(mix[:, _BLOCK:], ((0, 0), (0, _BLOCK)))


@cache
def _wave(semitones: int, is_chime: bool) -> Array:
    """A soft mallet, or a bell. It swells from nothing and dies to nothing, so it never clicks."""
    length = _LONGEST_NOTE if is_chime else _LONGEST_NOTE // 3
    time, pitch = np.arange(length) / RATE, _MIDDLE_C * 2 ** (semitones / 12)
    partials = {1: 0.9, 1.5: 0.5, 2: 0.3} if is_chime else {1: 1, 2: 0.2, 3: 0.05}
    decay = 0.45 if is_chime else 0.16
    tone = sum(
        strength * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-time * ratio**0.5 / decay)
        for ratio, strength in partials.items()
    )
    edges = np.minimum(time / 0.008, (time[-1] - time) / 0.1).clip(0, 1)
    return np.asarray(tone * np.sin(edges * np.pi / 2) ** 2, np.float32)


def _gain(powers: Array) -> float:
    """By the gated mean of ITU-R BS.1770, whose weighting is nearly flat at these pitches."""
    windows = np.convolve(powers, np.ones(4) / 4, "valid")
    heard = windows[windows > 1e-6]
    if not len(heard):
        return 0
    power = heard[heard > heard.mean() / 10].mean()
    return float(np.sqrt(10 ** ((_LOUDNESS + 0.691) / 10) / power))
