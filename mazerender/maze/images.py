"""Decoding a picture, within the limits."""

import re
import warnings
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageOps

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError

# These are the first bytes of PNG, JPEG, two kinds of GIF and two kinds of TIFF.
_SIGNATURES = b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"
_NETPBM = re.compile(rb"P[1-6]\s+(#.*\s+)*\d+\s+\d+\s")  # PBM, PGM and PPM
_WHITE_IN_16_BITS = 2**16 - 1
_ALREADY_UPRIGHT = 1  # a value of the EXIF tag for orientation


def is_picture(data: bytes) -> bool:
    """Return whether the data begins as a picture in one of the known formats does."""
    is_webp = data[8:12] == b"WEBP"
    is_bmp = data.startswith(b"BM") and data[6:10] == bytes(4)
    is_netpbm = _NETPBM.match(data[:1000]) is not None
    return data.startswith(_SIGNATURES) or is_webp or is_bmp or is_netpbm


def decode_picture(data: bytes, stretch: bool = True) -> tuple[Array, dict[str, Any]]:
    """Return the first frame as upright RGBA pixels, and the file's metadata.

    With `stretch`, the lightest tone of a 16-bit picture becomes white. Some programs write only
    the tones 0 and 1 in such a picture, and both would look black.

    The pixels are by row, column and channel. Raise an InputError if the data is no picture, or
    is damaged or too large.
    """
    import imageio.v3 as iio  # slow to load, and most mazes are not pictures

    if not is_picture(data):
        raise InputError("this is not a picture; give a PNG, JPEG, GIF, BMP or PGM")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            iio.imopen(data, "r", plugin="pillow") as file,
        ):
            return _first_frame(file, stretch)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # decoders raise many kinds on a damaged file
        if isinstance(error.__cause__ or error, Image.DecompressionBombError):
            raise _too_large() from None
        raise InputError("the picture is damaged; save it again") from None


def _first_frame(file: Any, stretch: bool) -> tuple[Array, dict[str, Any]]:
    """Return the first frame of an open picture as upright RGBA pixels, and its metadata."""
    header = file.properties(index=0)
    height, width = header.shape[:2]
    if width * height > limits.PICTURE_PIXELS:
        raise _too_large()
    is_16_bit = header.dtype.itemsize > 1
    pixels = file.read(index=0, mode=None if is_16_bit else "RGBA")
    metadata = file.metadata(index=0, exclude_applied=False)
    if is_16_bit:
        white_tone = max(1, pixels.max()) if stretch else _WHITE_IN_16_BITS
        pixels = _from_16_bit_grey(pixels, white_tone, metadata.get("transparency"))
    return _upright(pixels, metadata.get("Orientation", _ALREADY_UPRIGHT)), metadata


def _too_large() -> InputError:
    limit = limits.PICTURE_PIXELS
    return InputError(f"the picture is over the limit of {limit:,} pixels; scale it down")


def _from_16_bit_grey(tones: Array, white: float, transparent: int | None) -> Array:
    """Scale 16-bit grey to RGBA. Pillow's own conversion would clip it."""
    grey = (tones * (255 / white)).round().clip(0, 255).astype(np.uint8)
    alpha = np.where(tones == transparent, 0, 255).astype(np.uint8)
    return np.dstack([grey, grey, grey, alpha])


def _upright(rgba: Array, orientation: int) -> Array:
    """Turn the picture as its EXIF tag says. imageio would mirror grey on the wrong axis."""
    if orientation == _ALREADY_UPRIGHT:
        return rgba
    image = Image.fromarray(rgba)
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return np.asarray(ImageOps.exif_transpose(image))
