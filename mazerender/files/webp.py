"""Lossless animated WebP. Pillow compresses each patch; only the container round them is ours."""

import struct
from functools import partial
from io import BytesIO
from typing import Any

from PIL import Image

from mazerender.arrays import Array
from mazerender.files.encoding import Encoding
from mazerender.files.patches import Patch, patches
from mazerender.files.threads import in_parallel

SETTINGS: dict[str, Any] = {"lossless": True, "method": 1, "quality": 25, "exact": True}
_ANIMATED_WITH_ALPHA = 0b0001_0010
_BLEND, _REPLACE = b"\0", b"\2"
_STILL_HEADER_BYTES = 12  # RIFF, size and WEBP, before the one VP8L chunk


def write_webp(encoding: Encoding) -> None:
    colours = encoding.film.palette.rgba
    width, height = encoding.film.size
    with encoding.path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")
        file.write(
            _chunk(
                b"VP8X", struct.pack("<I", _ANIMATED_WITH_ALPHA) + _triples(width - 1, height - 1)
            )
        )
        file.write(_chunk(b"ANIM", struct.pack("<IH", 0, encoding.plays or 0)))
        pieces = patches(encoding, ticks_a_second=1000, longest=2**24 - 1)
        file.writelines(in_parallel(partial(_frame, colours), pieces))
        size = file.tell() - 8
        file.seek(4)
        file.write(struct.pack("<I", size))


def _frame(colours: Array, patch: Patch) -> bytes:
    height, width = patch.pixels.shape
    rgba = colours.view("u4").take(patch.pixels).view("u1").reshape(height, width, 4)
    Image.fromarray(rgba).save(still := BytesIO(), "WEBP", **SETTINGS)
    place = _triples(patch.x // 2, patch.y // 2, width - 1, height - 1, patch.ticks)
    blend = _REPLACE if patch.replaces else _BLEND
    return _chunk(b"ANMF", place + blend + still.getvalue()[_STILL_HEADER_BYTES:])


def _chunk(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
