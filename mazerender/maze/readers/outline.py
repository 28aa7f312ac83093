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
_BESIDE = 3  # pixels from a crop, at which to look for more of the maze
_FEWEST_BLOCK_WIDTHS = 20  # a ruled picture is more than so many times as wide as a least block
_HAIRLINE = 0.4  # of the pitch

# How far from floor to wall a pixel's tone must be to count as ink.
_VERY_FAINT = 0.18
_FAINT = 0.3
_HALF = 0.5
_STRONG = 0.62

# How much of a side must be ink.
_CLOSED_FRAME = 0.99  # each side of a plot
_CLOSED_SIDE = 0.45  # each side of a maze
_CLOSED_ON_AVERAGE = 0.75  # the four sides of a maze
_INKED_STRIP = 0.1  # a line beside the maze, to be more than a tick or an arrow

_MOSTLY_SOLID = 0.7  # of the ink, where walls are blocks
_LONG_LINE = 0.4  # of the ink in the fullest line
_MAIN_PART = 0.75  # of the lines with ink
_NARROWEST_MAIN_PART = 100  # pixels


def walled_grid(tones: Tones, light: bool) -> Lattice | None:
    """Return the grid inside an outer wall of dark or light pixels, trying several thresholds."""

    def grid_at(threshold: float) -> Lattice | None:
        return _inside_wall(tones.ink(light, threshold), tones)

    if tones.only_two:
        return grid_at(_HALF) or _ruled(tones, light)
    # A hairline that falls between two pixels is only half dark.
    faint = grid_at(_FAINT)
    if faint and faint.wall_share < _HAIRLINE:
        return faint
    return (
        grid_at(_HALF) or grid_at(_STRONG) or faint or grid_at(_VERY_FAINT) or _ruled(tones, light)
    )


def inside_axes(tones: Tones) -> Tones | None:
    """Return what lies within the frame of a plot, if the picture is one."""
    ink = tones.ink(light=False)
    crop = _ink_area(ink)
    if crop is None or min(ink[crop].shape) < _SMALLEST_PLOT:
        return None
    if not _has_ticks(ink, crop) or min(_closed_shares(ink[crop], depth=2)) < _CLOSED_FRAME:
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
    """Return the grid of blocks that is left when thin ruled lines are erased, if there is one."""
    ink = tones.ink(light)
    thin_runs = run_lengths(ink)[:_THICKEST_RULE]
    line_width = int(thin_runs.argmax())
    least_block = line_width + 2
    if min(ink.shape) <= _FEWEST_BLOCK_WIDTHS * least_block:
        return None
    solid = _without_lines(ink, least_block)
    if solid.sum() <= _MOSTLY_SOLID * ink.sum():  # the lines were the maze
        return None
    lattice = _inside_wall(solid, tones)
    if lattice and lattice.regular and not lattice.thin:
        return lattice
    return None


def _inside_wall(ink: Array, tones: Tones) -> Lattice | None:
    """Return the grid inside the ink's outer wall, with its edges placed in the whole picture."""
    crop = _ink_area(ink)
    if crop is None or min(ink[crop].shape) < 3:
        return None
    if not _has_outer_wall(ink[crop] | tones.marks[crop], tones.only_two) or _goes_on(ink, crop):
        return None
    lattice = find_lattice(ink[crop], bordered=True, exact=tones.only_two)
    if lattice is None:
        return None
    rows, columns = crop
    across, down = lattice.edges
    return lattice._replace(edges=Edges(across + columns.start, down + rows.start))


def _has_outer_wall(ink: Array, exact: bool) -> bool:
    """Whether most of the border is ink. A smoothed edge may lie a pixel further in."""
    closed = _closed_shares(ink, depth=1 if exact else 2)
    return bool(min(closed) >= _CLOSED_SIDE and np.mean(closed) >= _CLOSED_ON_AVERAGE)


def _goes_on(ink: Array, crop: Crop) -> bool:
    """Whether the ink goes on beyond two sides of the crop or more, so that it is only a part."""
    rows, columns = crop
    height, width = ink.shape
    above, below = rows.start - _BESIDE, rows.stop - 1 + _BESIDE
    left, right = columns.start - _BESIDE, columns.stop - 1 + _BESIDE
    strips = [ink[y, columns] for y in (above, below) if 0 <= y < height]
    strips += [ink[rows, x] for x in (left, right) if 0 <= x < width]
    inked_strips = [strip for strip in strips if strip.mean() > _INKED_STRIP]
    return len(inked_strips) > 1


def _ink_area(ink: Array) -> Crop | None:
    """Return the rows and columns of the main body of ink, or None if there is no ink."""
    if not ink.any():
        return None
    return _main_span(ink.sum(axis=1)), _main_span(ink.sum(axis=0))


def _main_span(ink_in_line: Array) -> slice:
    """Return the span from the first long line to the last, without a colour bar beside it."""
    inked = np.flatnonzero(ink_in_line)
    parts = consecutive_runs(inked)
    widest = max(parts, key=len)
    # Two parts may be one maze with a corridor straight through it; a bar has its numbers too.
    has_a_main_part = len(widest) > max(_MAIN_PART * len(inked), _NARROWEST_MAIN_PART)
    if len(parts) > 2 and has_a_main_part:
        inked = widest
    amounts = ink_in_line[inked]
    long_lines = inked[amounts >= _LONG_LINE * amounts.max()]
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
    """Return only the ink that lies in an upright stretch of `width` pixels or more."""
    # Shrinking the ink erases whatever is thinner, and growing it back restores the rest.
    shrunk = sliding_window_view(ink, width, axis=0).all(axis=2)
    padded = np.pad(shrunk, ((width - 1, width - 1), (0, 0)))
    grown = sliding_window_view(padded, width, axis=0).max(axis=2)
    return np.asarray(grown)
