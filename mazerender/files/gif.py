"""GIF, streamed a patch at a time through Pillow's coder."""

import struct
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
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

_KEEP, _CLEAR = 1, 2  # disposals: what becomes of a frame's area before the next
_FAINTEST = 48  # of 255: a GIF has no shades of transparency, so a fainter pixel is left out
_LONGEST_DELAY = 65535  # hundredths of a second
_HEADER_BYTES = 13 + 3 * 256  # signature, screen and palette
_POSITION_AT = 9  # after the frame's control block and the comma that opens its image


def write_gif(encoding: Encoding) -> None:
    film = encoding.film
    pieces = patches(encoding, ticks_a_second=100, longest=_LONGEST_DELAY)
    if film.palette.transparent:
        frames = _clearing_frames(pieces, film)
    else:
        frames = ((piece, _KEEP) for piece in pieces)
    with encoding.path.open("wb") as file:
        file.write(_header(film, encoding.plays))
        file.writelines(in_parallel(partial(_encode, encoding.path.parent), frames))
        file.write(b";")


def _header(film: Film, plays: int | None) -> bytes:
    blank = Image.new("P", film.size)
    blank.putpalette(film.palette.on_the_page().tobytes())
    blocks, _ = GifImagePlugin.getheader(blank, info={"loop": _repeats(plays), "duration": 1})
    return b"".join(blocks)


def _repeats(plays: int | None) -> int | None:
    """Return a GIF's count of repeats after the first play: 0 is for ever, and None is never."""
    if not plays:
        return 0
    return None if plays == 1 else plays - 1


def _clearing_frames(pieces: Iterator[Patch], film: Film) -> Iterator[tuple[Patch, int]]:
    """Yield the patches of a transparent film, each with its disposal.

    A pixel turns transparent only when the frame before is cleared, so that frame's area is made
    to cover it.
    """
    width, height = film.size
    screen = np.full((height, width), UNUSED, np.uint8)
    for current, following in pairwise(_whole_pictures(pieces, film)):
        changes = np.where(current.pixels == screen, np.uint8(UNUSED), current.pixels)
        vanishing = (following.pixels == UNUSED) & (current.pixels != UNUSED)
        box = _bounds(vanishing | (changes != UNUSED))
        disposal = _CLEAR if vanishing.any() else _KEEP
        yield Patch(box.x, box.y, changes[box.slices], current.ticks), disposal
        screen = current.pixels
        if disposal == _CLEAR:
            screen[box.slices] = UNUSED


def _whole_pictures(pieces: Iterator[Patch], film: Film) -> Iterator[Patch]:
    """Yield the whole picture after each patch, with UNUSED where it is transparent.

    The last comes twice, so that every picture has one that follows it.
    """
    is_faint = film.palette.rgba[:, 3] < _FAINTEST
    gif_index = np.where(is_faint, UNUSED, np.arange(256)).astype(np.uint8)
    width, height = film.size
    picture = np.full((height, width), UNUSED, np.uint8)
    for piece in pieces:
        area = picture[piece.box.slices]
        np.copyto(area, gif_index.take(piece.pixels), where=piece.pixels != UNUSED)
        yield Patch(0, 0, picture.copy(), piece.ticks)
    yield Patch(0, 0, picture, ticks=0)


def _bounds(marked: Array) -> Box:
    """Return the smallest box round the marked pixels, or one pixel if none is marked."""
    left, top, right, bottom = Image.fromarray(marked).getbbox() or (0, 0, 1, 1)
    return Box(left, top, right - left, bottom - top)


def _encode(folder: Path, frame: tuple[Patch, int]) -> bytes:
    """Save a patch as a GIF of one frame, and return that frame, moved to the patch's place.

    It goes through a real file because only then does Pillow let other threads run meanwhile.
    """
    patch, disposal = frame
    timing = {"duration": patch.ticks * 10, "transparency": UNUSED, "disposal": disposal}
    with TemporaryFile(dir=folder) as file:
        Image.fromarray(patch.pixels).save(file, "GIF", optimize=False, interlace=False, **timing)
        file.seek(_HEADER_BYTES)
        data = file.read().removesuffix(b";")
    position = struct.pack("<2H", patch.x, patch.y)
    return data[:_POSITION_AT] + position + data[_POSITION_AT + len(position) :]
