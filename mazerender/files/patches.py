"""A film as what changes from frame to frame, for the formats that store it so."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.files.encoding import Encoding
from mazerender.frames.canvas import padded
from mazerender.frames.film import Film, Frame
from mazerender.frames.palette import UNUSED, Palette
from mazerender.frames.shapes import Box

_RUN = 8  # pixels side by side, which are compared and copied as one 64-bit number


class Patch(NamedTuple):
    x: int  # even, as WebP needs
    y: int
    pixels: Array  # UNUSED where the picture stays as it was, unless it `replaces`
    ticks: int = 0  # how long it is shown
    replaces: bool = False  # its whole area, since something in it has to show through

    @property
    def box(self) -> Box:
        height, width = self.pixels.shape
        return Box(self.x, self.y, width, height)


def patches(encoding: Encoding, ticks_a_second: int, longest: int) -> Iterator[Patch]:
    """Yield the film as patches, none shown for over `longest` ticks. Equal frames share one."""
    ticks_a_frame = ticks_a_second / encoding.film.timeline.fps
    for patch, first, end in _held_patches(encoding):
        # The running time is rounded, not each patch's own, so errors do not add up.
        ticks = round(end * ticks_a_frame) - round(first * ticks_a_frame)
        yield from _timed(patch, ticks, longest)


def _timed(patch: Patch, ticks: int, longest: int) -> Iterator[Patch]:
    """Yield the patch with its time. A time that is too long is shared with empty patches."""
    parts = math.ceil(ticks / longest)
    for part in range(parts):
        shown = patch if part == 0 else Patch(0, 0, np.full((1, 1), UNUSED, np.uint8))
        yield shown._replace(ticks=(ticks + part) // parts)


def _held_patches(encoding: Encoding) -> Iterator[tuple[Patch, int, int]]:
    """Yield each change with the frame that makes it, and the frame that makes the next."""
    film = encoding.film
    width, height = padded(film.size)
    shown = np.full((height, width), UNUSED, np.uint8)
    held = None
    held_since = 0
    for number, frame in enumerate(encoding.frames()):
        patch = _catch_up(shown, frame, film) if frame.changed else None
        if patch:
            if held:
                yield held, held_since, number
            held = patch
            held_since = number
    assert held
    yield held, held_since, film.timeline.frames


def _catch_up(shown: Array, frame: Frame, film: Film) -> Patch | None:
    """Make `shown` equal to the frame, and return the patch that does so; None if it is already."""
    old, new = shown.view(np.uint64), frame.pixels.view(np.uint64)
    runs_a_row = old.shape[1]
    differing = np.flatnonzero(old[frame.rows] != new[frame.rows])
    if len(differing) == 0:
        return None
    among_rows, columns = np.divmod(differing, runs_a_row)
    rows = frame.rows[among_rows]
    runs = rows * runs_a_row + columns
    before = old.take(runs).view(np.uint8)
    after = new.take(runs).view(np.uint8)
    old.put(runs, after.view(np.uint64))

    changes = np.where(before == after, np.uint8(UNUSED), after)
    patch = _patch_of_runs(changes.view(np.uint64), rows, columns, film.size)
    if film.palette.transparent and _would_show_through(before, after, film.palette):
        return patch._replace(pixels=frame.pixels[patch.box.slices].copy(), replaces=True)
    return patch


def _patch_of_runs(runs: Array, rows: Array, columns: Array, size: tuple[int, int]) -> Patch:
    """Return the patch that holds each run at its row and column, cut to a film of this size."""
    top = int(rows[0]) // 2 * 2
    first_column = int(columns.min())
    height = rows[-1] + 1 - top
    width = _RUN * (columns.max() + 1 - first_column)
    pixels = np.full((height, width), UNUSED, np.uint8)
    pixels.view(np.uint64)[rows - top, columns - first_column] = runs
    left = _RUN * first_column
    film_width, film_height = size
    return Patch(left, top, pixels[: film_height - top, : film_width - left])


def _would_show_through(before: Array, after: Array, palette: Palette) -> bool:
    """Tell whether any old pixel would still be seen under the new one that is laid over it."""
    alpha = palette.rgba[:, 3]
    return bool(((before != after) & (alpha[before] > 0) & (alpha[after] < 255)).any())
