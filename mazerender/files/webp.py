"""Lossless animated WebP. Pillow compresses each patch; only the container round them is ours."""

import struct
from functools import partial
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.files.encoding import Encoding
from mazerender.files.patches import Patch, patches
from mazerender.files.threads import in_parallel

SETTINGS: dict[str, Any] = {"lossless": True, "method": 1, "quality": 25, "exact": True}
_ANIMATED_WITH_ALPHA = 0b0001_0010
_BLEND, _REPLACE = b"\0", b"\2"
_LONGEST_DELAY = 2**24 - 1  # milliseconds
_STILL_HEADER_BYTES = 12  # RIFF, size and WEBP, before the one VP8L chunk


def write_webp(encoding: Encoding) -> None:
    """Write the film with a frame for each patch, which is a rectangle that has changed."""
    pieces = patches(encoding, ticks_a_second=1000, most_ticks=_LONGEST_DELAY)
    with encoding.path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0")  # the zeros become the length of all that follows them
        body_at = file.tell()
        file.write(_head(encoding.film.size, encoding.plays or 0))
        encode = partial(_frame, encoding.film.palette.rgba)
        file.writelines(in_parallel(encode, pieces))
        length = file.tell() - body_at
        file.seek(len(b"RIFF"))
        file.write(struct.pack("<I", length))


def _head(size: tuple[int, int], plays: int) -> bytes:
    """Return the chunks before the frames, which give the size and the number of plays."""
    width, height = size
    canvas = struct.pack("<I", _ANIMATED_WITH_ALPHA) + _stored_size(width, height)
    clear_background = 0
    animation = struct.pack("<IH", clear_background, plays)
    return b"WEBP" + _chunk(b"VP8X", canvas) + _chunk(b"ANIM", animation)


def _frame(colours: Array, patch: Patch) -> bytes:
    """Return a patch as a frame of an animation."""
    height, width = patch.pixels.shape
    place = _three_bytes_each(patch.x // 2, patch.y // 2)  # WebP counts a place in pairs of pixels
    blend = _REPLACE if patch.replaces else _BLEND
    header = place + _stored_size(width, height) + _three_bytes_each(patch.ticks) + blend
    return _chunk(b"ANMF", header + _compressed(patch.pixels, colours))


def _compressed(pixels: Array, colours: Array) -> bytes:
    """Save palette indices as a still WebP in these colours, and return its picture's chunk.

    `pixels` is indexed by row and column. `colours` has four bytes, RGBA, for each palette index.
    """
    height, width = pixels.shape
    # Looking a colour up as one 32-bit number is quicker than as four bytes.
    packed = colours.view(np.uint32).take(pixels)
    rgba = packed.view(np.uint8).reshape(height, width, 4)
    still = BytesIO()
    Image.fromarray(rgba).save(still, "WEBP", **SETTINGS)
    return still.getvalue()[_STILL_HEADER_BYTES:]


def _stored_size(width: int, height: int) -> bytes:
    """Return a size as WebP stores it, with each side less one."""
    return _three_bytes_each(width - 1, height - 1)


def _chunk(kind: bytes, body: bytes) -> bytes:
    padding = b"\0" * (len(body) % 2)  # every chunk has an even length
    return kind + struct.pack("<I", len(body)) + body + padding


def _three_bytes_each(*numbers: int) -> bytes:
    """Return the numbers in three bytes each."""
    return b"".join(number.to_bytes(3, "little") for number in numbers)
