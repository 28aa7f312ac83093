"""Decoding and measuring the sound of a film."""

import subprocess

import numpy as np
from imageio_ffmpeg import get_ffmpeg_exe

RATE = 24_000


def decode_audio(path, *arguments):
    command = [get_ffmpeg_exe(), "-i", path, "-vn", *arguments, "-"]
    return subprocess.run(command, capture_output=True, check=True)


def heard(path):
    """Left and right."""
    data = decode_audio(path, "-ar", str(RATE), "-ac", "2", "-f", "f32le").stdout
    return np.frombuffer(data, "<f4").reshape(-1, 2).T


def between(samples, start, end):
    return samples[..., round(start * RATE) : round(end * RATE)]


def pitch(samples):
    return abs(np.fft.rfft(samples * np.hanning(len(samples)), RATE)).argmax()
