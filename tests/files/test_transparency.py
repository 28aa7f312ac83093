"""Transparent films, in each format."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from imageio_ffmpeg import get_ffmpeg_exe
from PIL import Image, ImageSequence

import mazerender as mr


def decoded(path, size, fps):
    """RGBA for each frame."""
    if path.endswith("webm"):
        reading = [get_ffmpeg_exe(), "-c:v", "libvpx-vp9", "-i", path, "-pix_fmt", "rgba"]
        done = subprocess.run([*reading, "-f", "rawvideo", "-"], capture_output=True, check=True)
        return list(np.frombuffer(done.stdout, np.uint8).reshape(-1, *size[::-1], 4))
    if "%" in path:
        return [np.asarray(Image.open(file).convert("RGBA")) for file in sorted(Path().glob("f*"))]
    frames = []
    with Image.open(path) as film:
        for frame in ImageSequence.Iterator(film):
            pixels = np.asarray(frame.convert("RGBA"))
            frames += [pixels] * round(frame.info["duration"] * fps / 1000)
    return frames


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.apng", "f%03d.png", "a.webm"])
def test_what_has_moved_on_turns_transparent_again(maze, name):
    fps = 50 if name == "a.webm" else 5  # enough frames for two parts
    make = mr.video if name == "a.webm" else mr.gif  # only a loop opens on a preview
    options = {"layout": "race", "resolution": "320x180", "duration": 4, "fps": fps}
    clip = make(maze, "dfs,bfs", transparent=True, **options)
    clip.save(name)
    drawn = [np.asarray(frame) for frame in clip.frames()]
    assert ((drawn[len(drawn) // 2][..., 3] == 255) & (drawn[-1][..., 3] == 0)).any()
    for wanted, found in zip(drawn, decoded(name, (320, 180), fps), strict=True):
        clear, solid = wanted[..., 3] == 0, wanted[..., 3] == 255
        if name == "a.webm":
            assert abs(found[..., 3] - wanted[..., 3].astype(int)).mean() < 5
        else:
            assert not found[clear, 3].any() and np.array_equal(found[solid], wanted[solid])


def test_an_mp4_cannot_be_transparent(cli):
    assert "write .webm" in cli.refusal("video --transparent")
