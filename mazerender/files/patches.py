"""A film as what changes from frame to frame, for the formats that store it so.

A patch is a rectangle of palette indices, by row and column, in which UNUSED leaves a pixel as it
was. A tick is the format's unit of time. A run is eight pixels side by side, read as one 64-bit
number for speed.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.files.encoding import Encoding
from mazerender.frames.canvas import PIXELS_A_RUN, padded
from mazerender.frames.film import Film, Frame
from mazerender.frames.palette import UNUSED, Palette
from mazerender.frames.shapes import Box


class Patch(NamedTuple):
    x: int  # even, as WebP needs
    y: int
    pixels: Array  # UNUSED where the picture stays as it was, unless the patch `replaces` it
    ticks: int = 0  # how long it is shown
    replaces: bool = False  # whether it replaces its whole area, and is not laid over it

    @property
    def box(self) -> Box:
        height, width = self.pixels.shape
        return Box(self.x, self.y, width, height)


def patches(encoding: Encoding, ticks_a_second: int, most_ticks: int) -> Iterator[Patch]:
    """Yield the film as patches, none shown for over `most_ticks` ticks. Equal frames share one."""
    ticks_a_frame = ticks_a_second / encoding.film.timeline.fps
    for patch, first_frame, end_frame in _held_patches(encoding):
        # The running time is rounded, not each patch's own, so errors do not add up.
        ticks = round(end_frame * ticks_a_frame) - round(first_frame * ticks_a_frame)
        yield from _timed(patch, ticks, most_ticks)


def _timed(patch: Patch, ticks: int, most_ticks: int) -> Iterator[Patch]:
    """Yield the patch with its time. A time that is too long is shared with empty patches."""
    part_count = math.ceil(ticks / most_ticks)
    for part in range(part_count):
        shown = patch if part == 0 else _empty_patch()
        # The parts differ by one tick at most, and add up to `ticks`.
        part_ticks = (ticks + part) // part_count
        yield shown._replace(ticks=part_ticks)


def _empty_patch() -> Patch:
    return Patch(0, 0, np.full((1, 1), UNUSED, np.uint8))


def _held_patches(encoding: Encoding) -> Iterator[tuple[Patch, int, int]]:
    """Yield each patch, the frame in which it appears, and the frame in which its time ends.

    A patch is held back until the next change, or the film's end, tells how long it lasts.
    """
    film = encoding.film
    width, height = padded(film.size)
    screen = np.full((height, width), UNUSED, np.uint8)
    held_patch = None
    held_since = 0
    for number, frame in enumerate(encoding.frames()):
        patch = _catch_up(screen, frame, film) if frame.changed else None
        if patch is None:
            continue
        if held_patch:
            yield held_patch, held_since, number
        held_patch = patch
        held_since = number
    assert held_patch  # the first frame always makes one
    yield held_patch, held_since, film.timeline.frames


def _catch_up(screen: Array, frame: Frame, film: Film) -> Patch | None:
    """Make `screen` equal to the frame, and return the patch that does so; None if it is already.

    The patch holds only the changed pixels, unless old ones would show through them. Then it
    replaces its whole rectangle.
    """
    old_runs, new_runs = _as_runs(screen), _as_runs(frame.pixels)
    rows, columns = _differing_runs(old_runs, new_runs, frame.rows)
    if len(rows) == 0:
        return None
    runs_a_row = old_runs.shape[1]
    # `take` and `put` with flat indices are quicker than a pair of indices.
    flat_indices = rows * runs_a_row + columns
    old_pixels = _as_pixels(old_runs.take(flat_indices))
    new_pixels = _as_pixels(new_runs.take(flat_indices))
    old_runs.put(flat_indices, _as_runs(new_pixels))

    changes = np.where(old_pixels == new_pixels, np.uint8(UNUSED), new_pixels)
    patch = _patch_of_runs(_as_runs(changes), rows, columns, film.size)
    if film.palette.transparent and _would_show_through(old_pixels, new_pixels, film.palette):
        whole_area = frame.pixels[patch.box.slices].copy()
        return patch._replace(pixels=whole_area, replaces=True)
    return patch


def _as_runs(pixels: Array) -> Array:
    """Return the same memory with one number for each run of pixels. A change shows in both."""
    return pixels.view(np.uint64)


def _as_pixels(runs: Array) -> Array:
    return runs.view(np.uint8)


def _differing_runs(old: Array, new: Array, rows: Array) -> tuple[Array, Array]:
    """Return the rows and the columns of the runs that differ, looking only in these rows."""
    runs_a_row = old.shape[1]
    # The indices count through the chosen rows: at 10 runs a row, 23 is rows[2], column 3.
    differing = np.flatnonzero(old[rows] != new[rows])
    among_rows, columns = np.divmod(differing, runs_a_row)
    return rows[among_rows], columns


def _patch_of_runs(runs: Array, rows: Array, columns: Array, size: tuple[int, int]) -> Patch:
    """Return the patch that holds each run at its row and column, cut to a film of this size.

    The three arrays have an item for each run, from the top down. `columns` counts runs, not
    pixels.
    """
    first_row = int(rows[0])
    first_column = int(columns.min())
    top = first_row - first_row % 2  # WebP needs an even one
    left = PIXELS_A_RUN * first_column
    bottom = rows[-1] + 1
    right = PIXELS_A_RUN * (columns.max() + 1)
    pixels = np.full((bottom - top, right - left), UNUSED, np.uint8)
    patch_runs = _as_runs(pixels)
    patch_runs[rows - top, columns - first_column] = runs
    film_width, film_height = size
    inside_film = pixels[: film_height - top, : film_width - left]
    return Patch(left, top, inside_film)


def _would_show_through(before: Array, after: Array, palette: Palette) -> bool:
    """Tell whether any old pixel would still be seen under the new one that is laid over it."""
    alpha = palette.rgba[:, 3]
    is_changed = before != after
    was_visible = alpha[before] > 0
    is_see_through = alpha[after] < 255
    return bool((is_changed & was_visible & is_see_through).any())
