"""A frame as video wants it, converted only where it has changed."""

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.film import Frame
from mazerender.frames.palette import UNUSED, Palette

# BT.709 in limited range, for red, green and blue from 0 to 255.
_LUMA = np.array([0.2126, 0.7152, 0.0722])
_BLUE_DIFFERENCE = ([0, 0, 1] - _LUMA) * 224 / 1.8556
_RED_DIFFERENCE = ([1, 0, 0] - _LUMA) * 224 / 1.5748
_MATRIX = np.array([_LUMA * 219, _BLUE_DIFFERENCE, _RED_DIFFERENCE]) / 255
_BLACK = [16, 128, 128]


class Nv12:
    """A plane of luma, then one of blue and red difference for each 2 x 2 pixels.

    For speed it works on runs: eight pixels side by side, read as one 64-bit number. Runs are
    numbered in reading order, and a run with the one below it is a block.
    """

    code = b"NV12"

    def __init__(self, shape: tuple[int, ...], palette: Palette) -> None:
        height, width = shape
        self.buffer = np.empty((height * 3 // 2, width), np.uint8)
        self._shown = np.full((height, width), UNUSED, np.uint8).view(np.uint64)
        self._runs_a_row = width // 8
        self._luma, self._chroma_sums = _pair_tables(palette)

    def update(self, frame: Frame) -> None:
        """Convert the blocks in which the frame differs from the one before."""
        runs = frame.pixels.view(np.uint64)
        upper, column = self._changed_blocks(runs, frame.rows)
        both = np.stack([upper, upper + self._runs_a_row])
        fresh = runs.take(both)
        self._shown.put(both, fresh)

        pairs = fresh.view(np.uint16).astype(np.intp)
        planes = self.buffer.view(np.uint64)
        planes.put(both, self._luma.take(pairs).view(np.uint64))
        # The second plane follows the first, and has one row for every two of that.
        chroma_runs = runs.size + (upper + column) // 2
        planes.put(chroma_runs, self._mean_chroma(pairs).view(np.uint64))

    def _changed_blocks(self, runs: Array, rows: Array) -> tuple[Array, Array]:
        """Return the upper run of each block that changed in these rows, and its column."""
        differs = (runs[rows] != self._shown[rows]).reshape(-1, 2, self._runs_a_row)
        changed = np.flatnonzero(differs[:, 0] | differs[:, 1])
        row_pair, column = np.divmod(changed, self._runs_a_row)
        return rows[2 * row_pair] * self._runs_a_row + column, column

    def _mean_chroma(self, pairs: Array) -> Array:
        """Return the blue and red difference of each 2 x 2 pixels, from their two pairs."""
        of_pairs = self._chroma_sums.take(pairs)  # the upper pairs, and then the lower
        sums = (of_pairs[0] + of_pairs[1]).view(np.uint16)
        return np.asarray(sums >> 2, np.uint8)  # a shift is the quickest division by four


def _pair_tables(palette: Palette) -> tuple[Array, Array]:
    """Return two tables by pair of pixels, read as one 16-bit number, which halves the look-ups.

    The first holds the pair's two lumas, a byte each. The second holds the sums of its blue and
    of its red differences, two bytes each, with 1 added so that the mean of four is rounded.
    """
    yuv = palette.rgba[:, :3] @ _MATRIX.T + _BLACK
    luma, blue, red = yuv.round().astype(np.uint16).T
    every_pair = np.arange(2**16, dtype=np.uint16)
    left, right = every_pair.view(np.uint8).reshape(-1, 2).T
    lumas = np.stack([luma[left], luma[right]], axis=1).astype(np.uint8)
    sums = np.stack([blue[left] + blue[right] + 1, red[left] + red[right] + 1], axis=1)
    return lumas.view(np.uint16).ravel(), sums.view(np.uint32).ravel()


class Rgba:
    """Four bytes a pixel, for transparent video, which ffmpeg converts."""

    code = b"RGBA"

    def __init__(self, shape: tuple[int, ...], palette: Palette) -> None:
        colours = palette.rgba.copy()
        is_clear = colours[:, 3] == 0
        colours[is_clear, :3] = palette.page  # some of it bleeds into the edges
        self._colours = colours.view(np.uint32).ravel()  # each as one number
        self.buffer = np.empty((*shape, 4), np.uint8)

    def update(self, frame: Frame) -> None:
        """Convert the rows that were drawn on."""
        pixels = self.buffer.view(np.uint32)[:, :, 0]
        pixels[frame.rows] = self._colours.take(frame.pixels[frame.rows])
