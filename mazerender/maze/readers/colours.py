"""The names of colours, by hue. Pictures and workbooks judge their marks alike."""

import numpy as np
from PIL import Image

from mazerender.arrays import Array

NAMES = ["grey", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"]
_ENDS_AT = [15, 48, 70, 170, 195, 260, 300, 340]  # degrees; after pink comes red again
_LEAST_CHROMA = 44


def hues(rgb: Array) -> Array:
    """Return each colour's place in NAMES. The last axis holds red, green and blue."""
    red, green, blue = rgb[..., 0], rgb[..., 1], rgb[..., 2]
    chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    found, is_coloured = np.zeros(chroma.shape, np.uint8), chroma >= _LEAST_CHROMA
    if is_coloured.any():
        hue = np.asarray(Image.fromarray(rgb[is_coloured][None]).convert("HSV"))[0, :, 0]
        found[is_coloured] = 1 + np.searchsorted(_ENDS_AT, hue * (360 / 255)) % len(_ENDS_AT)
    return found
