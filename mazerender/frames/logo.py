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


def read_logo(path: str) -> Image.Image:
    """As RGBA, without its clear margins."""
    data = inputs.read_bytes(Path(path))
    try:
        image = Image.fromarray(decode_picture(data, stretch=False)[0])
    except InputError as error:
        raise InputError(f"{path}: {error}", "logo") from None
    if not (visible := image.getbbox()):
        raise InputError(f"{path} is clear throughout; give a picture that shows", "logo")
    image = image.crop(visible)
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return image


def laid_on(logo: Image.Image, size: tuple[int, int], ground: Array) -> Array:
    """Premultiplied, as the palette's colours are."""
    pixels = np.asarray(logo.convert("RGBa").resize(size, Image.Resampling.HAMMING), np.float32)
    return np.asarray(pixels + ground * (1 - pixels[..., 3:] / 255))


def colours_of(logo: Image.Image, ground: Array) -> Array:
    """Its flat colours exactly, and then the best for its edges and shades."""
    pixels = laid_on(logo, (96, 96), ground).round().astype(np.uint8)
    colours, counts = np.unique(pixels.reshape(-1, 4), axis=0, return_counts=True)
    chosen = [int(counts.argmax())]
    misses = np.full(len(colours), np.inf)
    for _ in range(min(_COLOURS, len(colours)) - 1):
        misses = np.minimum(misses, np.square(colours - colours[chosen[-1]].astype(int)).sum(1))
        chosen.append(int((misses * counts).argmax()))
    return np.asarray(colours[chosen], float)
