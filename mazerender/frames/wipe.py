"""The change from one chapter's picture to the next: a soft wipe from left to right.

The old picture dims to the background just ahead of the new one. Each pixel changes only a few
times, so a wipe costs a video little more than a cut does. A fade of the whole costs far more.
"""

import math

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.palette import LEVELS, Palette
from mazerender.timeline.easing import ease
from mazerender.timeline.pace import Pace

_SECONDS = 0.4
_LARGEST_SHARE = 0.15  # of the picture's time that it ends
_FEWEST_FRAMES = 3  # with fewer it is a cut
_BAND_SHARE = 0.2  # of the width
# How much background lies over each strip of the band, from the new picture to the old.
_NEW_STRIPS = (LEVELS // 4, LEVELS // 2, LEVELS * 3 // 4, LEVELS)
_OLD_STRIPS = _NEW_STRIPS[::-1]


def wipe_frames(pace: Pace, frames: int) -> int:
    """Return how many of the last of so many frames give way to the next picture."""
    count = int(min(_SECONDS * pace.fps, _LARGEST_SHARE * frames))
    return count if count >= _FEWEST_FRAMES else 0


def wiped(old: Array, new: Array, share: float, palette: Palette) -> Array:
    """Return the picture when so much of the wipe, from 0 to 1, has passed."""
    width = old.shape[1]
    strips = [(new, level) for level in _NEW_STRIPS] + [(old, level) for level in _OLD_STRIPS]
    strip_width = math.ceil(_BAND_SHARE * width / len(strips))
    band_width = strip_width * len(strips)
    left = round(ease(share) * (width + band_width)) - band_width
    picture = old.copy()
    picture[:, : max(left, 0)] = new[:, : max(left, 0)]
    dimmed = palette.blend(palette["background"])  # by [coverage, colour]
    for source, level in strips:
        columns = slice(max(left, 0), max(left + strip_width, 0))
        picture[:, columns] = np.take(dimmed[level], source[:, columns])
        left += strip_width
    return picture
