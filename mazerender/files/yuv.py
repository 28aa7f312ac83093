"""A frame as video wants it, converted only where it has changed."""

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.film import Frame
from mazerender.frames.palette import UNUSED, Palette

# BT.709 in limited range, for red, green and blue from 0 to 255.
_LUMA = np.array([0.2126, 0.7152, 0.0722])
_MATRIX = (
    np.array([_LUMA * 219, ([0, 0, 1] - _LUMA) * 224 / 1.8556, ([1, 0, 0] - _LUMA) * 224 / 1.5748])
    / 255
)


def to_yuv(rgb: Array) -> Array:
    return np.asarray(rgb @ _MATRIX.T + [16, 128, 128])


class Nv12:
    """A plane of luma, then one of blue and red difference for each 2 x 2 pixels."""

    code = b"NV12"

    def __init__(self, shape: tuple[int, ...], palette: Palette) -> None:
        height, width = shape
        self.buffer = np.empty((height * 3 // 2, width), np.uint8)
        self._shown = np.full((height, width), UNUSED, np.uint8).view(np.uint64)
        self._runs_a_row = width // 8
        # Tables by pairs of neighbouring pixels, which halves the look-ups.
        luma, blue, red = to_yuv(palette.rgba[:, :3]).round().astype(np.uint16).T
        left, right = np.arange(1 << 16, dtype=np.uint16).view(np.uint8).reshape(-1, 2).T
        self._luma = (
            np.stack([luma[left], luma[right]], axis=1).astype(np.uint8).view(np.uint16).ravel()
        )
        sums = np.stack([blue[left] + blue[right] + 1, red[left] + red[right] + 1], axis=1)
        self._chroma = sums.view(np.uint32).ravel()

    def update(self, frame: Frame) -> None:
        runs, rows, stride = frame.pixels.view(np.uint64), frame.rows, self._runs_a_row
        differs = (runs[rows] != self._shown[rows]).reshape(-1, 2, stride)
        pair, column = np.divmod(np.flatnonzero(differs[:, 0] | differs[:, 1]), stride)
        upper = rows[2 * pair] * stride + column  # the first run of each block of 8 x 2 pixels
        blocks = (upper + column) // 2
        both = np.stack([upper, upper + stride])
        fresh = runs.take(both)
        self._shown.put(both, fresh)
        pairs, planes = fresh.view(np.uint16).astype(np.intp), self.buffer.view(np.uint64)
        planes.put(both, self._luma.take(pairs).view(np.uint64))
        sums = self._chroma.take(pairs)
        means = ((sums[0] + sums[1]).view(np.uint16) >> 2).astype(np.uint8)
        planes.put(blocks + runs.size, means.view(np.uint64))


class Rgba:
    """For transparent video, which ffmpeg converts."""

    code = b"RGBA"

    def __init__(self, shape: tuple[int, ...], palette: Palette) -> None:
        colours = palette.rgba.copy()
        colours[colours[:, 3] == 0, :3] = palette.page  # some of it bleeds into the edges
        self._colours, self.buffer = (
            colours.view(np.uint32).ravel(),
            np.empty((*shape, 4), np.uint8),
        )

    def update(self, frame: Frame) -> None:
        self.buffer.view(np.uint32)[frame.rows, :, 0] = self._colours.take(frame.pixels[frame.rows])
