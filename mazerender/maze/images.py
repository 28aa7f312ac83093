"""Decoding a picture, within the limits."""

import re
import warnings
from typing import Any

import numpy as np
from PIL import Image

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError


def is_picture(data: bytes) -> bool:
    signatures = b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"
    return (
        data.startswith(signatures)
        or bool(re.match(rb"P[1-6]\s+(#.*\s+)*\d+\s+\d+\s", data[:1000]))  # PBM, PGM and PPM
        or data[8:12] == b"WEBP"
        or data[:2] + data[6:10] == b"BM\0\0\0\0"
    )


def decode_picture(data: bytes) -> tuple[Array, dict[str, Any]]:
    """The first frame as upright RGBA, and the file's notes."""
    import imageio.v3 as iio  # slow to load, and most mazes are not pictures

    if not is_picture(data):
        raise InputError("this is not a picture; give a PNG, JPEG, GIF, BMP or PGM")
    too_large = f"the picture is over the limit of {limits.PICTURE_PIXELS:,} pixels; scale it down"
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            iio.imopen(data, "r", plugin="pillow") as file,
        ):
            header = file.properties(index=0)
            height, width = header.shape[:2]
            if width * height > limits.PICTURE_PIXELS:
                raise InputError(too_large)
            deep = header.dtype.itemsize > 1
            conversion: dict[str, Any] = {"mode": None if deep else "RGBA", "rotate": True}
            pixels = file.read(index=0, **conversion)
            if deep:  # Pillow would clip 16-bit grey, not scale it
                grey = (pixels * (255 / max(1, pixels.max()))).astype("u1")
                pixels = np.asarray(Image.fromarray(grey).convert("RGBA"))
            return pixels, file.metadata(index=0)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # decoders raise many kinds on a damaged file
        bomb = isinstance(error.__cause__ or error, Image.DecompressionBombError)
        raise InputError(too_large if bomb else "the picture is damaged; save it again") from None
