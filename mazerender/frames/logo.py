"""A user's logo, in a few colours of its own."""

from pathlib import Path

import numpy as np
from PIL import Image

from mazerender import inputs
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.images import decode_picture

_COLOURS = 32
_LONGEST_SIDE = 800  # as it is kept, and as vector formats hold it
_SAMPLE_SIZE = (96, 96)  # at which its colours are counted


def read_logo(path: str) -> Image.Image:
    """Return the picture as RGBA, without its clear margins."""
    data = inputs.read_bytes(Path(path))
    try:
        pixels = decode_picture(data, stretch=False)[0]
    except InputError as error:
        raise InputError(f"{path}: {error}", "logo") from None
    image = Image.fromarray(pixels)
    visible = image.getbbox()
    if visible is None:
        raise InputError(f"{path} is clear throughout; give a picture that shows", "logo")
    image = image.crop(visible)
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return image


def laid_on(logo: Image.Image, size: tuple[int, int], ground: Array) -> Array:
    """Return the logo at a size and over a colour, premultiplied as the palette's colours are."""
    resized = logo.convert("RGBa").resize(size, Image.Resampling.HAMMING)
    pixels = np.asarray(resized, np.float32)
    opacity = pixels[..., 3:] / 255
    return np.asarray(pixels + ground * (1 - opacity))


def colours_of(logo: Image.Image, ground: Array) -> Array:
    """Choose the logo's colours: its flat ones exactly, and then the best for edges and shades.

    The commonest comes first. Each next one is the colour that those so far miss the most.
    """
    colours, counts = _count_colours(logo, ground)
    chosen = [colours[counts.argmax()]]
    misses = np.full(len(colours), np.inf)  # the squared distance to the nearest that is chosen
    while len(chosen) < min(_COLOURS, len(colours)):
        from_latest = np.square(colours - chosen[-1]).sum(axis=1)
        misses = np.minimum(misses, from_latest)
        most_missed = (misses * counts).argmax()
        chosen.append(colours[most_missed])
    return np.array(chosen, float)


def _count_colours(logo: Image.Image, ground: Array) -> tuple[Array, Array]:
    """Return each colour in a small copy of the logo, and the number of its pixels."""
    pixels = laid_on(logo, _SAMPLE_SIZE, ground).round().astype(np.uint8)
    rgba_rows = pixels.reshape(-1, 4)
    colours, counts = np.unique(rgba_rows, axis=0, return_counts=True)
    return colours.astype(int), counts
