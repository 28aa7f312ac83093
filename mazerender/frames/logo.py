"""A user's logo, in a few colours of its own."""

from pathlib import Path

import numpy as np
from PIL import Image

from mazerender import inputs
from mazerender.arrays import Array
from mazerender.errors import InputError, blame_key
from mazerender.maze.images import decode_picture

_MOST_COLOURS = 32
_LONGEST_SIDE = 800  # as it is kept, and as vector formats hold it
_SAMPLE_SIZE = (96, 96)  # at which its colours are counted


def read_logo(path: str) -> Image.Image:
    """Return the picture as RGBA, without its clear margins, and shrunk if it is very large.

    Raise InputError if the file is no picture, or is clear throughout.
    """
    data = inputs.read_bytes(Path(path))
    with blame_key("logo", path):
        pixels = decode_picture(data, stretch=False)[0]
    image = Image.fromarray(pixels)
    visible_box = image.getbbox()
    if visible_box is None:
        raise InputError(f"{path} is clear throughout; give a picture that shows", "logo")
    image = image.crop(visible_box)
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return image


def laid_on(logo: Image.Image, size: tuple[int, int], ground: Array) -> Array:
    """Return the logo at a size and over the colour `ground`, by [y, x, RGBA channel].

    As in the palette, red, green and blue are premultiplied: already scaled by the opacity.
    """
    # "RGBa" is Pillow's premultiplied mode.
    resized = logo.convert("RGBa").resize(size, Image.Resampling.HAMMING)
    pixels = np.asarray(resized, np.float32)
    opacity = pixels[..., 3:] / 255
    return np.asarray(pixels + ground * (1 - opacity))


def colours_of(logo: Image.Image, ground: Array) -> Array:
    """Return the few colours that best stand for the logo on `ground`, as rows of RGBA.

    The commonest comes first. Each next one is the colour with the greatest error so far: its
    squared distance to the nearest chosen colour, times its number of pixels.
    """
    colours, pixel_counts = _count_colours(logo, ground)
    chosen = [colours[pixel_counts.argmax()]]
    to_nearest_chosen = np.full(len(colours), np.inf)
    while len(chosen) < min(_MOST_COLOURS, len(colours)):
        to_latest_chosen = np.square(colours - chosen[-1]).sum(axis=1)
        to_nearest_chosen = np.minimum(to_nearest_chosen, to_latest_chosen)
        worst_served = (to_nearest_chosen * pixel_counts).argmax()
        chosen.append(colours[worst_served])
    return np.array(chosen, float)


def _count_colours(logo: Image.Image, ground: Array) -> tuple[Array, Array]:
    """Return each colour in a small copy of the logo, and the number of its pixels."""
    pixels = laid_on(logo, _SAMPLE_SIZE, ground).round().astype(np.uint8)
    rgba_rows = pixels.reshape(-1, 4)
    colours, counts = np.unique(rgba_rows, axis=0, return_counts=True)
    return colours.astype(int), counts
