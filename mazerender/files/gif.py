"""GIF, streamed a patch at a time through Pillow's coder."""

import struct
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from PIL import GifImagePlugin, Image

from mazerender.files.encoding import Encoding
from mazerender.files.patches import Patch, patches
from mazerender.files.threads import in_parallel
from mazerender.frames.canvas import as_image
from mazerender.frames.palette import UNUSED

_KEEP = 1  # the disposal that leaves a frame under the next
_HEADER_BYTES = 13 + 3 * 256  # signature, screen and palette
_POSITION_AT = 9  # after the frame's control block and the comma that opens its image


def write_gif(encoding: Encoding) -> None:
    film = encoding.film
    # A GIF counts the repeats after the first play, and plays once if it has no count.
    repeats = {None: 0, 0: 0, 1: None}.get(encoding.plays, (encoding.plays or 0) - 1)
    blank = as_image(np.zeros(film.size[::-1], np.uint8), film.palette)
    with encoding.path.open("wb") as file:
        file.writelines(GifImagePlugin.getheader(blank, info={"loop": repeats, "duration": 1})[0])
        pieces = patches(encoding, ticks_a_second=100, longest=65535)
        file.writelines(in_parallel(partial(_encode, encoding.path.parent), pieces))
        file.write(b";")


def _encode(folder: Path, patch: Patch) -> bytes:
    """The frame of a one-frame GIF, moved to its place.

    It goes through a real file because only then does Pillow let other threads run meanwhile.
    """
    with TemporaryFile(dir=folder) as file:
        timing = {"duration": patch.ticks * 10, "transparency": UNUSED, "disposal": _KEEP}
        Image.fromarray(patch.pixels).save(file, "GIF", optimize=False, interlace=False, **timing)
        file.seek(_HEADER_BYTES)
        frame = file.read()[:-1]
    return frame[:_POSITION_AT] + struct.pack("<2H", patch.x, patch.y) + frame[_POSITION_AT + 4 :]
