"""Finding the maze in a picture, among margins, captions, axes and colour bars."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mazerender.arrays import Array
from mazerender.maze.readers.fitting import Edges, run_lengths
from mazerender.maze.readers.lattice import Lattice, find_lattice
from mazerender.maze.readers.planes import consecutive_runs
from mazerender.maze.readers.tones import Crop, Tones

_THICKEST_AXES = 0.003  # of the plot's longer side
_THICKEST_RULE = 8  # pixels
_SMALLEST_PLOT = 50  # pixels
_TICK = 3  # pixels


def walled_grid(tones: Tones, light: bool) -> Lattice | None:
    """Return the grid inside an outer wall of dark or light pixels, trying several thresholds."""

    def at(share: float) -> Lattice | None:
        return _inside_wall(tones.ink(light, share), tones)

    if tones.only_two:
        return at(0.5) or _ruled(tones, light)
    # A hairline that falls between two pixels is only half dark.
    faint = at(0.3)
    if faint and faint.wall_share < 0.4:
        return faint
    return at(0.5) or at(0.62) or faint or at(0.18) or _ruled(tones, light)


def inside_axes(tones: Tones) -> Tones | None:
    """Return what lies within the frame of a plot, if the picture is one."""
    ink = tones.ink(light=False)
    crop = _ink_area(ink)
    if crop is None or min(ink[crop].shape) < _SMALLEST_PLOT:
        return None
    if not _has_ticks(ink, crop) or min(_closed_shares(ink[crop], depth=2)) < 0.99:
        return None
    frame = 2 + round(_THICKEST_AXES * max(ink[crop].shape))
    return tones[crop].without_rim(frame)


def _has_ticks(ink: Array, crop: Crop) -> bool:
    """Whether ticks stand to the left and below, which tells a plot's frame from an outer wall."""
    rows, columns = crop
    if columns.start < _TICK or rows.stop + _TICK > len(ink):
        return False
    left = ink[rows, columns.start - _TICK : columns.start].T
    below = ink[rows.stop : rows.stop + _TICK, columns]
    return all(_count_ticks(strip) >= 2 and strip.mean() <= 0.5 for strip in (left, below))


def _count_ticks(strip: Array) -> int:
    """Count the lines that cross a level strip of pixels."""
    is_crossed = strip.all(axis=0)
    sides = np.count_nonzero(np.diff(is_crossed, prepend=False, append=False))
    return int(sides) // 2


def _ruled(tones: Tones, light: bool) -> Lattice | None:
    """Return the grid of blocks that have thin lines drawn round them."""
    ink = tones.ink(light)
    line_width = int(run_lengths(ink)[:_THICKEST_RULE].argmax())
    thicker = line_width + 2
    if min(ink.shape) <= 20 * thicker:
        return None
    solid = _without_lines(ink, thicker)
    if solid.sum() <= 0.7 * ink.sum():  # the lines were the maze
        return None
    lattice = _inside_wall(solid, tones)
    return lattice if lattice and lattice.regular and not lattice.thin else None


def _inside_wall(ink: Array, tones: Tones) -> Lattice | None:
    """Return the grid inside the ink's outer wall, with its edges placed in the whole picture."""
    crop = _ink_area(ink)
    if crop is None or min(ink[crop].shape) < 3:
        return None
    closed = _closed_shares(ink[crop] | tones.marks[crop], depth=1 if tones.only_two else 2)
    if min(closed) < 0.45 or np.mean(closed) < 0.75 or _goes_on(ink, crop):
        return None
    lattice = find_lattice(ink[crop], bordered=True, exact=tones.only_two)
    if lattice is None:
        return None
    rows, columns = crop
    across, down = lattice.edges
    return lattice._replace(edges=Edges(across + columns.start, down + rows.start))


def _goes_on(ink: Array, crop: Crop) -> bool:
    """Whether more than a tick or an arrow lies against the crop, which is then only a part."""
    rows, columns = crop
    height, width = ink.shape
    beside = [ink[y, columns] for y in (rows.start - 3, rows.stop + 2) if 0 <= y < height]
    beside += [ink[rows, x] for x in (columns.start - 3, columns.stop + 2) if 0 <= x < width]
    inked_sides = [side for side in beside if side.mean() > 0.1]
    return len(inked_sides) > 1


def _ink_area(ink: Array) -> Crop | None:
    if not ink.any():
        return None
    return _main_span(ink.sum(axis=1)), _main_span(ink.sum(axis=0))


def _main_span(ink_in_line: Array) -> slice:
    """Return the span from the first long line to the last, without a colour bar beside it."""
    inked = np.flatnonzero(ink_in_line)
    parts = consecutive_runs(inked)
    widest = max(parts, key=len)
    # Two parts may be one maze with a corridor straight through it; a bar has its numbers too.
    if len(parts) > 2 and len(widest) > max(0.75 * len(inked), 100):
        inked = widest
    amounts = ink_in_line[inked]
    long_lines = inked[amounts >= 0.4 * amounts.max()]
    return slice(int(long_lines[0]), int(long_lines[-1]) + 1)


def _closed_shares(ink: Array, depth: int) -> list[float]:
    """Return the share of each side that has ink within so many pixels of the edge."""
    sides = ink[:depth], ink[-depth:], ink.T[:depth], ink.T[-depth:]
    return [side.any(axis=0).mean() for side in sides]


def _without_lines(ink: Array, width: int) -> Array:
    """Return the ink without the lines, level or upright, that are thinner than `width`."""
    without_level = _without_level_lines(ink, width)
    return _without_level_lines(without_level.T, width).T


def _without_level_lines(ink: Array, width: int) -> Array:
    """Keep the ink that is in an upright stretch of `width` pixels: shrink it, and grow it back."""
    shrunk = sliding_window_view(ink, width, axis=0).all(axis=2)
    padded = np.pad(shrunk, ((width - 1, width - 1), (0, 0)))
    return np.asarray(sliding_window_view(padded, width, axis=0).max(axis=2))
