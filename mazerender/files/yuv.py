"""A frame as video wants it, converted only where it has changed.

A frame holds palette indices, by row and column. Video wants luma, which is brightness, and chroma,
which is colour as a blue and a red difference from the luma.
"""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.canvas import PIXELS_A_RUN
from mazerender.frames.film import Frame
from mazerender.frames.palette import UNUSED, Palette

# BT.709 in limited range, for red, green and blue from 0 to 255.
_LUMA = np.array([0.2126, 0.7152, 0.0722])
_BLUE_DIFFERENCE = ([0, 0, 1] - _LUMA) * 224 / 1.8556
_RED_DIFFERENCE = ([1, 0, 0] - _LUMA) * 224 / 1.5748
_MATRIX = np.array([_LUMA * 219, _BLUE_DIFFERENCE, _RED_DIFFERENCE]) / 255
_BLACK = [16, 128, 128]


class Delta(NamedTuple):
    """The parts of a picture's buffer that change with a frame, and their new values."""

    places: Array
    values: Array


class Nv12:
    """An NV12 picture has a plane of luma, then blue and red difference for each 2 x 2 pixels.

    For speed it works on runs: eight pixels side by side, read as one 64-bit number. Runs are
    numbered in reading order, and a run with the one below it is a block.
    """

    code = b"NV12"

    def __init__(self, shape: tuple[int, ...], palette: Palette) -> None:
        height, width = shape
        chroma_rows = height // 2
        self.buffer = np.empty((height + chroma_rows, width), np.uint8)
        unused_pixels = np.full((height, width), UNUSED, np.uint8)  # so a first frame is all new
        self._previous_runs = unused_pixels.view(np.uint64)
        self._runs_a_row = width // PIXELS_A_RUN
        self._lumas_by_pair, self._chroma_sums_by_pair = _pair_tables(palette)

    def delta_for(self, frame: Frame) -> Delta:
        """Convert the blocks in which the frame differs from the one before."""
        runs = frame.pixels.view(np.uint64)
        row_pairs, columns = self._changed_blocks(runs, frame.rows)
        # For each block, these are the numbers of its upper run, its lower run and its chroma.
        places = np.empty((3, len(columns)), np.intp)
        places[0] = 2 * self._runs_a_row * row_pairs + columns
        places[1] = places[0] + self._runs_a_row
        # The chroma plane follows the luma plane, and has one row for every two of that.
        places[2] = runs.size + self._runs_a_row * row_pairs + columns
        new_runs = runs.take(places[:2])
        self._previous_runs.ravel()[places[:2]] = new_runs

        # Each run is four pairs of pixels, and a pair is one 16-bit index into the tables.
        pixel_pairs = new_runs.view(np.uint16).astype(np.intp)
        values = np.empty(places.shape, np.uint64)
        values[:2] = self._lumas_by_pair.take(pixel_pairs).view(np.uint64)
        values[2] = self._mean_chroma(pixel_pairs).view(np.uint64)
        return Delta(places, values)

    def apply(self, delta: Delta) -> None:
        self.buffer.view(np.uint64).ravel()[delta.places] = delta.values

    def _changed_blocks(self, runs: Array, rows: Array) -> tuple[Array, Array]:
        """Return the pair of rows and the column of each changed block, among those of `rows`.

        At 10 runs a row, a change in row 5, column 3 gives the pair 2 and the column 3.
        """
        is_changed = np.zeros((len(runs) // 2, self._runs_a_row), bool)
        for first, end in _bands(rows):
            differs = runs[first:end] != self._previous_runs[first:end]
            in_upper_row, in_lower_row = differs[0::2], differs[1::2]
            is_changed[first // 2 : end // 2] = in_upper_row | in_lower_row
        return np.divmod(np.flatnonzero(is_changed), self._runs_a_row)

    def _mean_chroma(self, pairs: Array) -> Array:
        """Return the blue and red difference of each 2 x 2 pixels, from their two pairs.

        `pairs` has two rows: the upper pairs of pixels, and the pairs below them.
        """
        upper, lower = self._chroma_sums_by_pair.take(pairs)
        sums = (upper + lower).view(np.uint16)  # one addition of 32 bits adds both blue and red
        return np.asarray(sums >> 2, np.uint8)  # a shift is the quickest division by four


def _bands(rows: Array) -> list[tuple[int, int]]:
    """Return the first row and the end of each band of rows: [2, 3, 8, 9] gives (2, 4), (8, 10)."""
    gaps = np.flatnonzero(rows[1:] - rows[:-1] > 1)
    firsts = [rows[0], *rows[gaps + 1]]
    lasts = [*rows[gaps], rows[-1]]
    return [(int(first), int(last) + 1) for first, last in zip(firsts, lasts, strict=True)]


def _pair_tables(palette: Palette) -> tuple[Array, Array]:
    """Return a luma table and a chroma table, each with an entry for every pair of pixels.

    The index is the pair read as one 16-bit number, which halves the look-ups. A luma entry holds
    the pair's two lumas, a byte each. A chroma entry holds the pair's sum of blue differences and
    its sum of red differences, two bytes each.
    """
    luma, blue, red = _palette_in_yuv(palette)
    left, right = _every_pair()
    lumas = np.stack([luma[left], luma[right]], axis=1).astype(np.uint8)
    # Two pairs make 2 x 2 pixels. Their two extra 1s make the later division by 4 round to nearest.
    blue_sums = blue[left] + blue[right] + 1
    red_sums = red[left] + red[right] + 1
    sums = np.stack([blue_sums, red_sums], axis=1)
    # `view` reads the two numbers of each row as one number of twice the size.
    return lumas.view(np.uint16).ravel(), sums.view(np.uint32).ravel()


def _palette_in_yuv(palette: Palette) -> Array:
    """Return three rows: each colour's luma, its blue difference and its red difference."""
    rgb = palette.rgba[:, :3]
    yuv = rgb @ _MATRIX.T + _BLACK
    return np.asarray(yuv.round(), np.uint16).T


def _every_pair() -> Array:
    """Return two rows: the left and the right pixel that each 16-bit number stands for.

    Where the low byte comes first in memory, column 0x0205 has the left pixel 5 and the right 2.
    """
    numbers = np.arange(2**16, dtype=np.uint16)
    two_bytes_each = numbers.view(np.uint8).reshape(-1, 2)
    return two_bytes_each.T


class Rgba:
    """An RGBA picture has four bytes a pixel. Transparent video uses it, and ffmpeg converts it."""

    code = b"RGBA"

    def __init__(self, shape: tuple[int, ...], palette: Palette) -> None:
        colours = palette.rgba.copy()
        is_clear = colours[:, 3] == 0
        # In video, even a clear pixel's colour bleeds into its neighbours, so use the page's.
        colours[is_clear, :3] = palette.page
        self._colours = colours.view(np.uint32).ravel()  # four bytes as one number
        self.buffer = np.empty((*shape, 4), np.uint8)

    def delta_for(self, frame: Frame) -> Delta:
        """Convert the rows that were drawn on."""
        return Delta(frame.rows, self._colours.take(frame.pixels[frame.rows]))

    def apply(self, delta: Delta) -> None:
        pixels = self.buffer.view(np.uint32)[:, :, 0]  # each pixel as one number
        pixels[delta.places] = delta.values
