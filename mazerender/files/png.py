"""PNG: a still, an animation, and numbered frames."""

import struct
from collections.abc import Mapping, Sequence
from itertools import count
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
_LEAVE = 0  # how an APNG frame is disposed of
_REPLACE, _OVER = 0, 1  # and how it is blended
_SCREEN_DPI = 96


def write_png(drawings: Sequence[Drawing], path: Path, notes: Mapping[str, str]) -> None:
    (drawing,) = drawings
    notes = {**notes, "Description": drawing.text or notes["Description"]}
    save_png(drawing.image(), path, notes, _SCREEN_DPI * drawing.scale)


def save_png(
    image: Image.Image, path: Path, notes: Mapping[str, str], dpi: float = _SCREEN_DPI
) -> None:
    text = PngInfo()
    for key, value in notes.items():
        text.add_text(key, value, zip=len(value) > 1000)
    image.save(path, pnginfo=text, dpi=(dpi, dpi))


def write_sequence(encoding: Encoding) -> None:
    """Frames 1.png, 2.png and so on. A held frame is a copy of the one before."""
    width, height = encoding.film.size
    head = _head(encoding.film, encoding.film.palette.alphas)

    def encode(rows: Array | None) -> bytes:
        return b"" if rows is None else head + _chunk(b"IDAT", _compressed(rows)) + _END

    frames = (
        _unfiltered(frame.pixels[:height, :width]) if frame.changed else None
        for frame in encoding.frames()
    )
    latest = b""
    for number, data in enumerate(in_parallel(encode, frames), 1):
        latest = data or latest
        encoding.path.with_name(f"{number}.png").write_bytes(latest)


def write_apng(encoding: Encoding) -> None:
    def encode(patch: Patch) -> tuple[Patch, bytes]:
        return patch, _compressed(_unfiltered(patch.pixels))

    alphas = encoding.film.palette.alphas or b"\xff" * UNUSED + b"\0"
    with encoding.path.open("wb") as file:
        control_at = file.write(_head(encoding.film, alphas))
        file.write(_chunk(b"acTL", bytes(8)))
        sequence, frames = count(), 0
        for patch, data in in_parallel(encode, patches(encoding, 1000, longest=65535)):
            place = *patch.pixels.shape[::-1], patch.x, patch.y
            blend = _REPLACE if patch.replaces else _OVER
            control = next(sequence), *place, patch.ticks, 1000, _LEAVE, blend
            file.write(_chunk(b"fcTL", struct.pack(">5I2H2B", *control)))
            if frames:
                file.write(_chunk(b"fdAT", struct.pack(">I", next(sequence)) + data))
            else:
                file.write(_chunk(b"IDAT", data))
            frames += 1
        file.write(_END)
        file.seek(control_at)
        file.write(_chunk(b"acTL", struct.pack(">2I", frames, encoding.plays or 0)))


def _head(film: Film, alphas: bytes) -> bytes:
    """Of a picture with 8 bits a pixel and a palette."""
    header = _chunk(b"IHDR", struct.pack(">2I5B", *film.size, 8, 3, 0, 0, 0))
    colours = _chunk(b"PLTE", film.palette.rgba[:, :3].tobytes())
    return _SIGNATURE + header + colours + (_chunk(b"tRNS", alphas) if alphas else b"")


def _unfiltered(pixels: Array) -> Array:
    """Each row behind the 0 that says it has no filter."""
    rows = np.zeros((pixels.shape[0], 1 + pixels.shape[1]), np.uint8)
    rows[:, 1:] = pixels
    return rows


def _compressed(rows: Array) -> bytes:
    return zlib_ng.compress(rows.data, 6)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return (
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib_ng.crc32(kind + body))
    )


_END = _chunk(b"IEND", b"")
