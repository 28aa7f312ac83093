"""GIF, streamed a patch at a time through Pillow's coder.

A patch is the rectangle of palette indices that changes in a frame; the index UNUSED is
transparent. A frame's disposal says whether its area is kept or cleared before the next.
"""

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
from mazerender.frames.palette import UNUSED, Palette
from mazerender.frames.shapes import Box

_KEEP_AREA, _CLEAR_AREA = 1, 2  # disposals: what becomes of a frame's area before the next
_FAINTEST_ALPHA = 48  # of 255: a GIF has no shades of transparency, so a fainter pixel is left out
_LONGEST_DELAY = 65535  # hundredths of a second
_MILLISECONDS_A_TICK = 10
_TRAILER = b";"  # the last byte of every GIF
_ANY_PALETTE = bytes(3 * 256)  # without one, Pillow works out a grey one for every patch
_HEADER_BYTES = 13 + len(_ANY_PALETTE)  # signature, screen and palette
_POSITION_AT = 9  # after the frame's control block and the comma that opens its image


def write_gif(encoding: Encoding) -> None:
    film = encoding.film
    pieces = patches(encoding, ticks_a_second=100, most_ticks=_LONGEST_DELAY)
    if film.palette.transparent:
        frames = _clearing_frames(pieces, film)
    else:
        frames = ((piece, _KEEP_AREA) for piece in pieces)
    with encoding.path.open("wb") as file:
        file.write(_header(film, encoding.plays))
        encode = partial(_encode, encoding.path.parent)
        file.writelines(in_parallel(encode, frames))
        file.write(_TRAILER)


def _header(film: Film, plays: int | None) -> bytes:
    """Return all that comes before the frames: the size, the palette and the repeats."""
    blank = Image.new("P", film.size)
    blank.putpalette(film.palette.on_the_page().tobytes())
    # Any duration makes Pillow state the version of GIF that has animation.
    info = {"loop": _repeats(plays), "duration": 1}
    blocks, _ = GifImagePlugin.getheader(blank, info=info)
    return b"".join(blocks)


def _repeats(plays: int | None) -> int | None:
    """Return a GIF's count of repeats after the first play: 0 is for ever, and None is never.

    `plays` counts the first play too. If it is 0 or None, the film plays for ever.
    """
    if not plays:
        return 0
    return None if plays == 1 else plays - 1


def _clearing_frames(pieces: Iterator[Patch], film: Film) -> Iterator[tuple[Patch, int]]:
    """Yield the patches of a transparent film, each with its disposal.

    A patch cannot erase a pixel: only clearing the previous patch's box can. So if pixels vanish
    in the following picture, the current patch's box grows to cover those pixels, and is cleared.
    """
    width, height = film.size
    # `screen` is what a GIF player holds just before it draws the current patch.
    screen = np.full((height, width), UNUSED, np.uint8)
    # The last picture comes twice, so that it too has a turn as `current`.
    for current, following in pairwise(_whole_pictures(pieces, film)):
        vanishing = (following.pixels == UNUSED) & (current.pixels != UNUSED)
        patch = _changes_to(screen, current, also_covering=vanishing)
        disposal = _CLEAR_AREA if vanishing.any() else _KEEP_AREA
        yield patch, disposal
        screen = current.pixels
        if disposal == _CLEAR_AREA:
            screen[patch.box.slices] = UNUSED


def _changes_to(screen: Array, picture: Patch, also_covering: Array) -> Patch:
    """Return the patch that turns the screen into the picture.

    All three hold a whole picture, by pixel. The patch's box also takes in every pixel that is true
    in `also_covering`.
    """
    changes = np.where(picture.pixels == screen, np.uint8(UNUSED), picture.pixels)
    box = _bounds(also_covering | (changes != UNUSED))
    return Patch(box.x, box.y, changes[box.slices], picture.ticks)


def _whole_pictures(pieces: Iterator[Patch], film: Film) -> Iterator[Patch]:
    """Yield the whole picture after each patch, with UNUSED where it is transparent.

    The last picture comes twice, so that every picture has one that follows it.
    """
    gif_index = _without_faint_colours(film.palette)
    width, height = film.size
    picture = np.full((height, width), UNUSED, np.uint8)
    for piece in pieces:
        area = picture[piece.box.slices]  # a view, so the copy below changes `picture`
        np.copyto(area, gif_index.take(piece.pixels), where=piece.pixels != UNUSED)
        yield Patch(0, 0, picture.copy(), piece.ticks)
    yield Patch(0, 0, picture, ticks=0)


def _without_faint_colours(palette: Palette) -> Array:
    """Return a table from palette index to GIF index, which is UNUSED for too faint a colour.

    Colours with the alphas [255, 10, 255] give [0, UNUSED, 2].
    """
    alpha = palette.rgba[:, 3]
    indices = np.arange(len(alpha), dtype=np.uint8)
    indices[alpha < _FAINTEST_ALPHA] = UNUSED
    return indices


def _bounds(marked: Array) -> Box:
    """Return the smallest box round the marked pixels, or one pixel if none is marked."""
    left, top, right, bottom = Image.fromarray(marked).getbbox() or (0, 0, 1, 1)
    return Box(left, top, right - left, bottom - top)


def _encode(folder: Path, frame: tuple[Patch, int]) -> bytes:
    """Save a patch as a GIF of one frame, and return that frame, moved to the patch's place.

    It goes through a real file because only then does Pillow let other threads run meanwhile.
    """
    patch, disposal = frame
    duration = patch.ticks * _MILLISECONDS_A_TICK
    timing = {"duration": duration, "transparency": UNUSED, "disposal": disposal}
    image = Image.fromarray(patch.pixels)
    image.putpalette(_ANY_PALETTE)
    with TemporaryFile(dir=folder) as file:
        image.save(file, "GIF", optimize=False, interlace=False, **timing)
        file.seek(_HEADER_BYTES)
        data = file.read().removesuffix(_TRAILER)
    return _with_position(data, patch.x, patch.y)


def _with_position(frame: bytes, x: int, y: int) -> bytes:
    """Return an encoded frame with this position written over its own."""
    position = struct.pack("<2H", x, y)
    position_end = _POSITION_AT + len(position)
    return frame[:_POSITION_AT] + position + frame[position_end:]
