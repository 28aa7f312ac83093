"""Finding the maze in a picture, among margins, captions, axes and colour bars.

`ink` says whether each pixel has the tone of a wall, as [y, x]. A crop is a slice of rows and a
slice of columns. A lattice is the grid of walls and cells that was found.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mazerender.arrays import Array
from mazerender.maze.readers.fitting import Edges, run_lengths
from mazerender.maze.readers.lattice import Lattice, find_lattice
from mazerender.maze.readers.planes import consecutive_runs, stretches
from mazerender.maze.readers.tones import (
    FAINT_INK,
    HALF_INK,
    STRONG_INK,
    VERY_FAINT_INK,
    Crop,
    Tones,
)

_AXES_THICKNESS_SHARE = 0.003  # of the plot's longer side
_THICKEST_RULE_PIXELS = 8
_SMALLEST_PLOT_PIXELS = 50
_TICK_PIXELS = 3
_PIXELS_BESIDE_CROP = 3  # where to look for more of the maze
_FEWEST_BLOCK_WIDTHS = 20  # a ruled picture is more than so many times as wide as a least block
_HAIRLINE_WALL_SHARE = 0.4  # of the pitch

# How much of a side must be ink.
_CLOSED_FRAME = 0.99  # each side of a plot
_CLOSED_SIDE = 0.45  # each side of a maze
_CLOSED_ON_AVERAGE = 0.75  # the four sides of a maze
_INKED_STRIP_SHARE = 0.1  # a line beside the maze, to be more than a tick or an arrow

_LEAST_SOLID_SHARE = 0.7  # of the ink, where walls are blocks
_LONG_LINE_SHARE = 0.4  # of the ink in the fullest line
_MAIN_PART_SHARE = 0.75  # of the lines with ink
_NARROWEST_MAIN_PART_PIXELS = 100


def walled_grid(tones: Tones, light: bool) -> Lattice | None:
    """Return the grid inside an outer wall of dark or `light` pixels, or None if none fits.

    Smoothed edges are grey, so several thresholds of what counts as ink are tried, and the first
    grid wins. Erasing ruled lines, as on squared paper, comes last: they may be the walls.
    """

    def grid_at(threshold: float) -> Lattice | None:
        return _grid_inside_outer_wall(tones.ink(light, threshold), tones)

    if tones.has_two_tones:  # with no greys, every threshold gives the same ink
        return grid_at(HALF_INK) or _grid_without_ruled_lines(tones, light)
    # A hairline that falls between two pixels is only half dark, so faint ink goes first for it.
    faint_grid = grid_at(FAINT_INK)
    if faint_grid and faint_grid.wall_share < _HAIRLINE_WALL_SHARE:
        return faint_grid
    return (
        grid_at(HALF_INK)  # the usual case: an edge lies halfway between floor and wall
        or grid_at(STRONG_INK)  # leaves out greys that are not wall
        or faint_grid  # takes in pale walls, but also the blur round thick ones
        or grid_at(VERY_FAINT_INK)  # takes in the palest walls, and the most noise
        or _grid_without_ruled_lines(tones, light)
    )


def inside_axes(tones: Tones) -> Tones | None:
    """Return a plot cropped to its frame, with the frame painted out; or None if it is no plot.

    A plot, such as matplotlib draws, has a closed dark frame with ticks outside it.
    """
    ink = tones.ink(light=False)
    crop = _crop_to_ink(ink)
    if crop is None or min(ink[crop].shape) < _SMALLEST_PLOT_PIXELS:
        return None
    if not _has_ticks(ink, crop) or min(_inked_share_of_sides(ink[crop], depth=2)) < _CLOSED_FRAME:
        return None
    frame_pixels = 2 + round(_AXES_THICKNESS_SHARE * max(ink[crop].shape))
    return tones[crop].without_rim(frame_pixels)


def _has_ticks(ink: Array, crop: Crop) -> bool:
    """Whether ticks stand to the left and below, which tells a plot's frame from an outer wall."""
    rows, columns = crop
    if columns.start < _TICK_PIXELS or rows.stop + _TICK_PIXELS > len(ink):  # no room for ticks
        return False
    # Both strips are [pixels across the strip, pixels along the frame].
    left = ink[rows, columns.start - _TICK_PIXELS : columns.start].T
    below = ink[rows.stop : rows.stop + _TICK_PIXELS, columns]
    # A strip that is mostly ink is more of the drawing, and not a row of ticks.
    return all(_count_ticks(strip) >= 2 and strip.mean() <= 0.5 for strip in (left, below))


def _count_ticks(strip: Array) -> int:
    """Count the lines that cross a horizontal strip of pixels from top to bottom."""
    is_crossed = np.asarray(strip.all(axis=0))
    left_edges, _ = stretches(is_crossed)
    return len(left_edges)


def _grid_without_ruled_lines(tones: Tones, light: bool) -> Lattice | None:
    """Return the grid of a maze of solid blocks that has thin lines ruled over it, or None.

    The lines, like those of squared paper, are erased before the grid is sought.
    """
    ink = tones.ink(light)
    runs_of_each_length = run_lengths(ink)[:_THICKEST_RULE_PIXELS]
    line_width = int(runs_of_each_length.argmax())  # the commonest thin stretch of ink
    least_block_pixels = line_width + 2
    if min(ink.shape) <= _FEWEST_BLOCK_WIDTHS * least_block_pixels:
        # In so small a picture, the thin stretches may be the blocks themselves.
        return None
    solid_ink = _without_lines(ink, least_block_pixels)
    if solid_ink.sum() <= _LEAST_SOLID_SHARE * ink.sum():  # the lines were the maze
        return None
    lattice = _grid_inside_outer_wall(solid_ink, tones)
    # Erasing is a guess, so accept only thick walls that alternate with cells.
    if lattice and lattice.regular and not lattice.thin:
        return lattice
    return None


def _grid_inside_outer_wall(ink: Array, tones: Tones) -> Lattice | None:
    """Return the grid inside the ink's outer wall, with its edges placed in the whole picture.

    Return None if there is no outer wall, if the maze goes on outside it, or if no grid fits.
    """
    crop = _crop_to_ink(ink)
    if crop is None or min(ink[crop].shape) < 3:
        return None
    ink_or_marks = ink[crop] | tones.marks[crop]  # a coloured mark may cover part of the wall
    if not _has_outer_wall(ink_or_marks, exact=tones.has_two_tones):
        return None
    if _ink_continues_outside(ink, crop):
        return None
    lattice = find_lattice(ink[crop], bordered=True, exact=tones.has_two_tones)
    if lattice is None:
        return None
    rows, columns = crop
    across, down = lattice.edges
    return lattice._replace(edges=Edges(across + columns.start, down + rows.start))


def _has_outer_wall(ink: Array, exact: bool) -> bool:
    """Whether most of the border is ink. A smoothed edge may lie a pixel further in."""
    closed = _inked_share_of_sides(ink, depth=1 if exact else 2)
    return bool(min(closed) >= _CLOSED_SIDE and np.mean(closed) >= _CLOSED_ON_AVERAGE)


def _ink_continues_outside(ink: Array, crop: Crop) -> bool:
    """Whether the ink goes on beyond two sides of the crop or more, so that it is only a part."""
    rows, columns = crop
    height, width = ink.shape
    above, below = rows.start - _PIXELS_BESIDE_CROP, rows.stop - 1 + _PIXELS_BESIDE_CROP
    left, right = columns.start - _PIXELS_BESIDE_CROP, columns.stop - 1 + _PIXELS_BESIDE_CROP
    strips = [ink[y, columns] for y in (above, below) if 0 <= y < height]
    strips += [ink[rows, x] for x in (left, right) if 0 <= x < width]
    inked_strips = [strip for strip in strips if strip.mean() > _INKED_STRIP_SHARE]
    return len(inked_strips) > 1


def _crop_to_ink(ink: Array) -> Crop | None:
    """Return the rows and columns of the main body of ink, or None if there is no ink."""
    if not ink.any():
        return None
    return _main_span(ink.sum(axis=1)), _main_span(ink.sum(axis=0))


def _main_span(ink_in_line: Array) -> slice:
    """Return the rows, or the columns, from the first that has much ink to the last.

    `ink_in_line` counts the ink in each row or column, and blank ones split it into parts. A colour
    bar beside a much wider part is left out.
    """
    inked_lines = np.flatnonzero(ink_in_line)
    parts = consecutive_runs(inked_lines)
    widest_part = max(parts, key=len)
    # Two parts may be one maze with a corridor straight through it. A maze, a colour bar and
    # the bar's numbers make three.
    least_main_width = max(_MAIN_PART_SHARE * len(inked_lines), _NARROWEST_MAIN_PART_PIXELS)
    has_a_main_part = len(widest_part) > least_main_width
    if len(parts) > 2 and has_a_main_part:
        inked_lines = widest_part
    ink_counts = ink_in_line[inked_lines]
    long_lines = inked_lines[ink_counts >= _LONG_LINE_SHARE * ink_counts.max()]
    return slice(int(long_lines[0]), int(long_lines[-1]) + 1)


def _inked_share_of_sides(ink: Array, depth: int) -> list[float]:
    """Return the share of each side that has ink within so many pixels of the edge."""
    sides = ink[:depth], ink[-depth:], ink.T[:depth], ink.T[-depth:]
    return [side.any(axis=0).mean() for side in sides]


def _without_lines(ink: Array, width: int) -> Array:
    """Return the ink without the lines, horizontal or vertical, that are thinner than `width`."""
    without_horizontal = _without_horizontal_lines(ink, width)
    return _without_horizontal_lines(without_horizontal.T, width).T


def _without_horizontal_lines(ink: Array, width: int) -> Array:
    """Return only the ink that lies in a vertical stretch of `width` pixels or more."""
    # Shrinking the ink erases whatever is thinner, and growing it back restores the rest.
    # With width 2, the column [1, 0, 1, 1] shrinks to [0, 0, 1] and grows to [0, 0, 1, 1].
    # The windows are [y, x, pixel of the window], and each runs down from its own pixel.
    shrunk = sliding_window_view(ink, width, axis=0).all(axis=2)
    padded = np.pad(shrunk, ((width - 1, width - 1), (0, 0)))
    grown = sliding_window_view(padded, width, axis=0).max(axis=2)
    return np.asarray(grown)
