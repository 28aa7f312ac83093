"""PNG: a still, an animation, and numbered frames.

A PNG is a series of chunks, each with a four-letter kind. In an animation each frame is a patch:
the rectangle that has changed.
"""

import struct
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from zlib_ng import zlib_ng

from mazerender.arrays import Array
from mazerender.files.encoding import Encoding
from mazerender.files.patches import Patch, patches
from mazerender.files.threads import in_parallel
from mazerender.frames.drawing import Drawing
from mazerender.frames.film import Film
from mazerender.frames.palette import UNUSED

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_INDICES = bytes([8, 3, 0, 0, 0])  # depth, colour type, compression, filter, interlace
_LEAVE = 0  # how an APNG frame is disposed of
_REPLACE, _OVER = 0, 1  # and how it is blended
_ONLY_UNUSED_IS_CLEAR = b"\xff" * UNUSED + b"\0"  # an alpha for each index of the palette
_TICKS_A_SECOND = 1000
_LONGEST_DELAY = 65535  # ticks
_SCREEN_DPI = 96
_LONGEST_PLAIN_NOTE = 1000  # characters; a longer one is compressed


def write_png(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    (drawing,) = drawings
    notes = {**notes, "Description": drawing.text or notes["Description"]}
    save_png(drawing.image(), path, notes, _SCREEN_DPI * drawing.scale)


def save_png(
    image: Image.Image, path: Path, notes: Mapping[str, str], dpi: float = _SCREEN_DPI
) -> None:
    """Save an image with the notes as text chunks, of which the long ones are compressed."""
    text = PngInfo()
    for key, value in notes.items():
        text.add_text(key, value, zip=len(value) > _LONGEST_PLAIN_NOTE)
    image.save(path, pnginfo=text, dpi=(dpi, dpi))


def write_sequence(encoding: Encoding) -> None:
    """Write the frames as 1.png, 2.png and so on. An unchanged frame copies the file before it."""
    width, height = encoding.film.size
    head = _head(encoding.film, encoding.film.palette.alphas)

    def encode(rows: Array | None) -> bytes | None:
        if rows is None:
            return None
        return head + _chunk(b"IDAT", _compressed(rows)) + _END_CHUNK

    # None stands for an unchanged frame, which needs no encoding.
    frames = (
        _with_filter_bytes(frame.pixels[:height, :width]) if frame.changed else None
        for frame in encoding.frames()
    )
    latest_png = b""
    for number, data in enumerate(in_parallel(encode, frames), 1):
        if data is not None:
            latest_png = data
        encoding.path.with_name(f"{number}.png").write_bytes(latest_png)


def write_apng(encoding: Encoding) -> None:
    """Write an animated PNG, with a frame for each patch."""
    # Even in an opaque film UNUSED is transparent, so that a patch leaves those pixels alone.
    alphas = encoding.film.palette.alphas or _ONLY_UNUSED_IS_CLEAR
    pieces = patches(encoding, _TICKS_A_SECOND, _LONGEST_DELAY)
    with encoding.path.open("wb") as file:
        file.write(_head(encoding.film, alphas))
        control_offset = file.tell()
        # This keeps the chunk's place. It is overwritten once the frames are counted.
        file.write(_animation_control(frames=0, plays=0))
        frame_count = 0
        for patch, data in in_parallel(_with_compressed_pixels, pieces):
            file.write(_apng_frame(frame_count, patch, data))
            frame_count += 1
        file.write(_END_CHUNK)
        file.seek(control_offset)
        file.write(_animation_control(frame_count, encoding.plays or 0))


def _with_compressed_pixels(patch: Patch) -> tuple[Patch, bytes]:
    """Return the patch together with its compressed pixels."""
    return patch, _compressed(_with_filter_bytes(patch.pixels))


def _animation_control(frames: int, plays: int) -> bytes:
    """Return the chunk that says how many frames there are, and how often they play."""
    return _chunk(b"acTL", struct.pack(">2I", frames, plays))


def _apng_frame(index: int, patch: Patch, data: bytes) -> bytes:
    """Return a frame's two chunks: its place and time, and its pixels."""
    if index == 0:  # its pixels are those of a plain PNG, and have no number
        return _frame_control(0, patch) + _chunk(b"IDAT", data)
    data_number = 2 * index  # the later frames' chunks are numbered 1 and 2, 3 and 4, and so on
    control = _frame_control(data_number - 1, patch)
    return control + _chunk(b"fdAT", struct.pack(">I", data_number) + data)


def _frame_control(number: int, patch: Patch) -> bytes:
    """Return the chunk that says where a patch lies, and how long it is shown."""
    box = patch.box
    blend = _REPLACE if patch.replaces else _OVER
    place = struct.pack(">5I", number, box.width, box.height, box.x, box.y)
    timing = struct.pack(">2H2B", patch.ticks, _TICKS_A_SECOND, _LEAVE, blend)
    return _chunk(b"fcTL", place + timing)


def _head(film: Film, alphas: bytes) -> bytes:
    """Return all that comes before the pixels, in a PNG with a palette."""
    header = _chunk(b"IHDR", struct.pack(">2I", *film.size) + _EIGHT_BIT_INDICES)
    rgb = film.palette.rgba[:, :3]
    colours = _chunk(b"PLTE", rgb.tobytes())
    transparency = _chunk(b"tRNS", alphas) if alphas else b""
    return _SIGNATURE + header + colours + transparency


def _with_filter_bytes(pixels: Array) -> Array:
    """Return the rows of pixels, each after a 0, which tells PNG that the row has no filter."""
    height, width = pixels.shape
    rows = np.zeros((height, 1 + width), np.uint8)
    rows[:, 1:] = pixels
    return rows


def _compressed(rows: Array) -> bytes:
    return zlib_ng.compress(rows.data, level=6)


def _chunk(kind: bytes, body: bytes) -> bytes:
    length = struct.pack(">I", len(body))
    checksum = struct.pack(">I", zlib_ng.crc32(kind + body))
    return length + kind + body + checksum


_END_CHUNK = _chunk(b"IEND", b"")
