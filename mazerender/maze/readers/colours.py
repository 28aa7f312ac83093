"""The names of colours, by hue. Pictures and workbooks judge their marks alike."""

from functools import cache

import numpy as np
from PIL import Image

from mazerender.arrays import Array

NAMES = ["grey", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"]
_HUE_ENDS_AT = [15, 48, 70, 170, 195, 260, 300, 340]  # degrees; after pink comes red again
_LEAST_CHROMA = 38  # a colour whose channels lie closer together is grey
_LEVELS_PER_STEP = 4  # levels of a channel that count as one


def hues(rgb: Array) -> Array:
    """Return each colour's index in NAMES. The last axis holds red, green and blue."""
    red = rgb[..., 0] // _LEVELS_PER_STEP
    green = rgb[..., 1] // _LEVELS_PER_STEP
    blue = rgb[..., 2] // _LEVELS_PER_STEP
    return np.asarray(_name_index_table()[red, green, blue])


@cache
def _name_index_table() -> Array:
    """Return `table[red, green, blue]`: the index in NAMES of each colour, in coarse steps."""
    levels = np.arange(_LEVELS_PER_STEP // 2, 256, _LEVELS_PER_STEP, dtype=np.uint8)
    # `cube[red, green, blue]` holds the three channels of the colour in the middle of those steps.
    cube = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1)
    # The sectors of the colour wheel count from red, and the last wraps round to red again.
    sector = np.searchsorted(_HUE_ENDS_AT, _hue_in_degrees(cube)) % len(_HUE_ENDS_AT)
    is_grey = np.ptp(cube, axis=-1) < _LEAST_CHROMA  # ptp is the highest less the lowest
    return np.where(is_grey, 0, 1 + sector).astype(np.uint8)  # grey is first in NAMES


def _hue_in_degrees(cube: Array) -> Array:
    """Return the hue of each colour of a cube, which Pillow converts as a flat picture."""
    picture = Image.fromarray(cube.reshape(len(cube), -1, 3))
    hue_bytes = np.asarray(picture.convert("HSV"))[..., 0]
    return hue_bytes.reshape(cube.shape[:3]) * (360 / 255)
