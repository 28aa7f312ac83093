"""A film as what changes from frame to frame, for the formats that store it so."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.files.encoding import Encoding
from mazerender.frames.film import Film, Frame
from mazerender.frames.palette import UNUSED
from mazerender.frames.shapes import Box


class Patch(NamedTuple):
    x: int  # even, as WebP needs
    y: int
    pixels: Array  # UNUSED where the picture stays as it was, unless it `replaces`
    ticks: int  # how long it is shown
    replaces: bool = False  # its whole area, since something in it has to show through


def patches(encoding: Encoding, ticks_a_second: int, longest: int) -> Iterator[Patch]:
    """Equal frames share a patch. The running time is rounded, so errors do not add up."""
    timeline = encoding.film.timeline

    def timed(patch: Patch, first: int, end: int) -> Iterator[Patch]:
        ticks = round(end * ticks_a_second / timeline.fps) - round(
            first * ticks_a_second / timeline.fps
        )
        parts = -(-ticks // longest)
        for part in range(parts):
            yield patch._replace(ticks=(ticks + part) // parts)
            patch = Patch(0, 0, np.full((1, 1), UNUSED, np.uint8), 0)

    shown, waiting, since = None, None, 0
    for number, frame in enumerate(encoding.frames()):
        if shown is None:
            shown = np.full_like(frame.pixels, UNUSED)
        if frame.changed and (patch := _difference(shown, frame, encoding.film)):
            if waiting:
                yield from timed(waiting, since, number)
            waiting, since = patch, number
    assert waiting
    yield from timed(waiting, since, timeline.frames)


def _difference(shown: Array, frame: Frame, film: Film) -> Patch | None:
    """Bring `shown` up to date, eight pixels at a time, and return what that took."""
    old, new = shown.view(np.uint64), frame.pixels.view(np.uint64)
    rows, columns = np.divmod(np.flatnonzero(old[frame.rows] != new[frame.rows]), old.shape[1])
    if not len(rows):
        return None
    rows = frame.rows[rows]
    runs = rows * old.shape[1] + columns
    before, after = old.take(runs).view(np.uint8), new.take(runs).view(np.uint8)
    old.put(runs, after.view(np.uint64))
    top, left = int(rows[0]) // 2 * 2, int(columns.min())
    patch = np.full((rows[-1] + 1 - top, 8 * (columns.max() + 1 - left)), UNUSED, np.uint8)
    changes = np.where(before == after, np.uint8(UNUSED), after)
    patch.view(np.uint64)[rows - top, columns - left] = changes.view(np.uint64)
    patch = patch[: film.size[1] - top, : film.size[0] - 8 * left]
    if film.palette.transparent:
        alpha = film.palette.rgba[:, 3]
        if ((before != after) & (alpha[before] > 0) & (alpha[after] < 255)).any():
            area = Box(8 * left, top, *patch.shape[::-1]).slices
            return Patch(8 * left, top, frame.pixels[area].copy(), 0, replaces=True)
    return Patch(8 * left, top, patch, 0)
