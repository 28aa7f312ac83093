"""The names of colours, by hue. Pictures and workbooks judge their marks alike."""

from functools import cache

import numpy as np
from PIL import Image

from mazerender.arrays import Array

NAMES = ["grey", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"]
_ENDS_AT = [15, 48, 70, 170, 195, 260, 300, 340]  # degrees; after pink comes red again
_LEAST_CHROMA = 38  # a colour whose channels lie closer together is grey
_STEP = 4  # levels of a channel that count as one


def hues(rgb: Array) -> Array:
    """Return each colour's place in NAMES. The last axis holds red, green and blue."""
    red = rgb[..., 0] // _STEP
    green = rgb[..., 1] // _STEP
    blue = rgb[..., 2] // _STEP
    return np.asarray(_table()[red, green, blue])


@cache
def _table() -> Array:
    """Return the place in NAMES of every coarse colour, indexed by its red, green and blue."""
    levels = np.arange(_STEP // 2, 256, _STEP, dtype=np.uint8)
    cube = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1)
    sector = np.searchsorted(_ENDS_AT, _hue_in_degrees(cube)) % len(_ENDS_AT)
    is_grey = np.ptp(cube, axis=-1) < _LEAST_CHROMA
    return np.where(is_grey, 0, 1 + sector).astype(np.uint8)


def _hue_in_degrees(cube: Array) -> Array:
    """Return the hue of each colour of a cube, which Pillow converts as a flat picture."""
    picture = Image.fromarray(cube.reshape(len(cube), -1, 3))
    hue_bytes = np.asarray(picture.convert("HSV"))[..., 0]
    return hue_bytes.reshape(cube.shape[:3]) * (360 / 255)
