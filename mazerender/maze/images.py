"""Decoding a picture, within the limits."""

import re
import warnings
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageOps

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


def decode_picture(data: bytes, stretch: bool = True) -> tuple[Array, dict[str, Any]]:
    """The first frame as upright RGBA, and the file's notes.

    With `stretch`, the lightest tone of a 16-bit picture is white: programs write 0 and 1 in these.
    """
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
            conversion: dict[str, Any] = {"mode": None if deep else "RGBA"}
            pixels = file.read(index=0, **conversion)
            notes = file.metadata(index=0, exclude_applied=False)
            if deep:
                white = max(1, pixels.max()) if stretch else 2**16 - 1
                pixels = _from_deep_grey(pixels, white, notes.get("transparency"))
            return _upright(pixels, notes.get("Orientation", 1)), notes
    except (InputError, MemoryError):
        raise
    except Exception as error:  # decoders raise many kinds on a damaged file
        bomb = isinstance(error.__cause__ or error, Image.DecompressionBombError)
        raise InputError(too_large if bomb else "the picture is damaged; save it again") from None


def _from_deep_grey(tones: Array, white: float, clear: int | None) -> Array:
    """Pillow's own conversion would clip 16-bit grey, and not scale it."""
    grey = (tones * (255 / white)).round().clip(0, 255).astype(np.uint8)
    alpha = np.where(tones == clear, 0, 255).astype(np.uint8)
    return np.dstack([grey, grey, grey, alpha])


def _upright(rgba: Array, orientation: int) -> Array:
    """imageio's own turning mirrors a greyscale picture on the wrong axis."""
    if orientation == 1:
        return rgba
    image = Image.fromarray(rgba)
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return np.asarray(ImageOps.exif_transpose(image))
