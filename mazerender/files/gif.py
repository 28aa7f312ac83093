"""GIF, streamed a patch at a time through Pillow's coder."""

import struct
from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from PIL import GifImagePlugin, Image

from mazerender.arrays import Array
from mazerender.files.encoding import Encoding
from mazerender.files.patches import Patch, patches
from mazerender.files.threads import in_parallel
from mazerender.frames.film import Film
from mazerender.frames.palette import UNUSED
from mazerender.frames.shapes import Box

_KEEP, _CLEAR = 1, 2  # what becomes of a frame's area before the next
_FAINTEST = 48  # of 255: a GIF has no shades of transparency, so a fainter pixel is left out
_HEADER_BYTES = 13 + 3 * 256  # signature, screen and palette
_POSITION_AT = 9  # after the frame's control block and the comma that opens its image


def write_gif(encoding: Encoding) -> None:
    film = encoding.film
    # A GIF counts the repeats after the first play, and plays once if it has no count.
    repeats = {None: 0, 0: 0, 1: None}.get(encoding.plays, (encoding.plays or 0) - 1)
    blank = Image.new("P", film.size)
    blank.putpalette(film.palette.on_the_page().tobytes())
    with encoding.path.open("wb") as file:
        file.writelines(GifImagePlugin.getheader(blank, info={"loop": repeats, "duration": 1})[0])
        pieces = patches(encoding, ticks_a_second=100, longest=65535)
        frames = _cleared(pieces, film) if film.palette.transparent else zip(pieces, repeat(_KEEP))
        file.writelines(in_parallel(partial(_encode, encoding.path.parent), frames))
        file.write(b";")


def _cleared(pieces: Iterator[Patch], film: Film) -> Iterator[tuple[Patch, int]]:
    """A pixel can turn transparent only with the area of the frame before, which grows for it."""
    indices = np.where(film.palette.rgba[:, 3] < _FAINTEST, UNUSED, np.arange(256)).astype(np.uint8)
    wanted, shown, changes = np.full((3, *film.size[::-1]), UNUSED, np.uint8)
    ticks = 0
    for piece in chain(pieces, [None]):
        if piece:
            place = Box(piece.x, piece.y, *piece.pixels.shape[::-1])
            np.copyto(
                wanted[place.slices], indices.take(piece.pixels), where=piece.pixels != UNUSED
            )
        if ticks:
            gone = (wanted == UNUSED) & (shown != UNUSED)
            box = _bounds(gone | (changes != UNUSED))
            disposal = _CLEAR if gone.any() else _KEEP
            yield Patch(box.x, box.y, changes[box.slices], ticks), disposal
            if disposal == _CLEAR:
                shown[box.slices] = UNUSED
        changes = np.where(wanted == shown, np.uint8(UNUSED), wanted)
        shown, ticks = wanted.copy(), piece.ticks if piece else 0


def _bounds(marked: Array) -> Box:
    left, top, right, bottom = Image.fromarray(marked).getbbox() or (0, 0, 1, 1)
    return Box(left, top, right - left, bottom - top)


def _encode(folder: Path, frame: tuple[Patch, int]) -> bytes:
    """The frame of a one-frame GIF, moved to its place.

    It goes through a real file because only then does Pillow let other threads run meanwhile.
    """
    patch, disposal = frame
    with TemporaryFile(dir=folder) as file:
        timing = {"duration": patch.ticks * 10, "transparency": UNUSED, "disposal": disposal}
        Image.fromarray(patch.pixels).save(file, "GIF", optimize=False, interlace=False, **timing)
        file.seek(_HEADER_BYTES)
        data = file.read()[:-1]
    return data[:_POSITION_AT] + struct.pack("<2H", patch.x, patch.y) + data[_POSITION_AT + 4 :]
