"""PNG: a still, an animation, and numbered frames."""

import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from shutil import copyfile

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazerender.files.encoding import Encoding
from mazerender.files.patches import Patch, patches
from mazerender.files.threads import in_parallel
from mazerender.frames.canvas import as_image
from mazerender.frames.drawing import Drawing
from mazerender.frames.palette import UNUSED

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LEAVE, _OVER = 0, 1  # how an APNG frame is disposed of, and how it is blended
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

    def save(job: tuple[int, Image.Image | None]) -> int | None:
        number, image = job
        if image is None:
            return number
        image.save(encoding.path.with_name(f"{number}.png"))
        return None

    jobs = (
        (number, encoding.film.image(frame.pixels) if frame.changed else None)
        for number, frame in enumerate(encoding.frames(), 1)
    )
    for held in filter(None, in_parallel(save, jobs)):
        copyfile(encoding.path.with_name(f"{held - 1}.png"), encoding.path.with_name(f"{held}.png"))


def write_apng(encoding: Encoding) -> None:
    """Pillow compresses each patch as a PNG of its own; only the chunks round them are ours."""

    def encode(patch: Patch) -> tuple[Patch, list[tuple[bytes, bytes]]]:
        as_image(patch.pixels, encoding.film.palette).save(
            data := BytesIO(), "PNG", transparency=UNUSED
        )
        return patch, list(_chunks(data.getvalue()))

    with encoding.path.open("wb") as file:
        sequence = frames = control_at = 0
        for patch, chunks in in_parallel(
            encode, patches(encoding, ticks_a_second=1000, longest=65535)
        ):
            if not frames:
                head = (_chunk(*chunk) for chunk in chunks if chunk[0] not in (b"IDAT", b"IEND"))
                control_at = file.write(_SIGNATURE + b"".join(head))
                file.write(_chunk(b"acTL", bytes(8)))
            place = *patch.pixels.shape[::-1], patch.x, patch.y
            control = struct.pack(">5I2H2B", sequence, *place, patch.ticks, 1000, _LEAVE, _OVER)
            data = b"".join(body for kind, body in chunks if kind == b"IDAT")
            file.write(_chunk(b"fcTL", control))
            sequence += 1
            if frames:
                file.write(_chunk(b"fdAT", struct.pack(">I", sequence) + data))
                sequence += 1
            else:
                file.write(_chunk(b"IDAT", data))
            frames += 1
        file.write(_chunk(b"IEND", b""))
        file.seek(control_at)
        file.write(_chunk(b"acTL", struct.pack(">2I", frames, encoding.plays or 0)))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = len(_SIGNATURE)
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        yield kind, png[at + 8 : at + 8 + length]
        at += length + 12
