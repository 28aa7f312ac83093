"""PNG: a still, an animation, and numbered frames.

A PNG is a series of chunks, each with a four-letter kind. In an animation each frame is a patch:
the rectangle that has changed.
"""

import struct
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image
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
_METRES_AN_INCH = 0.0254
_IN_METRES = 1  # the unit of a picture's density
_LONGEST_PLAIN_NOTE = 1000  # characters; a longer one is compressed


def write_png(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    (drawing,) = drawings
    notes = {**notes, "Description": drawing.text or notes["Description"]}
    save_png(drawing.image(), path, notes, _SCREEN_DPI * drawing.scale)


def save_png(
    image: Image.Image, path: Path, notes: Mapping[str, str], dpi: float = _SCREEN_DPI
) -> None:
    """Save an image that has a palette, with the notes as text.

    The chunks that animations need anyway write it three times as fast as Pillow does.
    """
    pixels = _compressed(_with_filter_bytes(np.asarray(image)))
    pixels_a_metre = round(dpi / _METRES_AN_INCH)
    chunks = [
        _head(image.size, bytes(image.getpalette() or ()), image.info.get("transparency", b"")),
        _chunk(b"pHYs", struct.pack(">2IB", pixels_a_metre, pixels_a_metre, _IN_METRES)),
        *(_text_chunk(key, text) for key, text in notes.items()),
        _chunk(b"IDAT", pixels),
        _END_CHUNK,
    ]
    path.write_bytes(b"".join(chunks))


def _text_chunk(key: str, text: str) -> bytes:
    """Return a chunk of text in UTF-8, which is compressed if it is long."""
    is_long = len(text) > _LONGEST_PLAIN_NOTE
    data = text.encode(errors="replace")
    # After the key come its end, two bytes on compression, and an empty language and translation.
    opening = key.encode() + bytes([0, is_long, 0, 0, 0])
    return _chunk(b"iTXt", opening + (zlib_ng.compress(data) if is_long else data))


def write_sequence(encoding: Encoding) -> None:
    """Write the frames as 1.png, 2.png and so on. An unchanged frame copies the file before it."""
    width, height = encoding.film.size
    head = _film_head(encoding.film, encoding.film.palette.alphas)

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
        file.write(_film_head(encoding.film, alphas))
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


def _film_head(film: Film, alphas: bytes) -> bytes:
    return _head(film.size, film.palette.rgba[:, :3].tobytes(), alphas)


def _head(size: tuple[int, int], rgb: bytes, alphas: bytes) -> bytes:
    """Return all that comes before the pixels, in a PNG with a palette."""
    header = _chunk(b"IHDR", struct.pack(">2I", *size) + _EIGHT_BIT_INDICES)
    colours = _chunk(b"PLTE", rgb)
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
