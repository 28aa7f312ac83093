"""Recovering the grid from the wall pixels of a picture.

`ink[y, x]` says whether a pixel is wall. `filled[row, column]` says the same of an element of the
grid: a block, or in a maze of thin walls a post, a wall or a cell. The pitch is the distance from
one cell to the next. An `exact` picture has no smoothed edges.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.maze.readers.fitting import (
    Edges,
    Profile,
    block_fits,
    profile_across,
    run_lengths,
    wall_fits,
)
from mazerender.maze.readers.planes import level_walls, upright_walls
from mazerender.maze.readers.sampling import sample_blocks, sample_thin_walls

# With more, the floor was only a mark or two among lines too thin to sample.
_MOST_FILLED_SHARE = 0.95
# A picture up to this size may be a pixel a block, whatever it shows.
_SMALL_SIDE_PIXELS = 128
# Up to this size, a picture has so few edges that a coarser grid fits by chance.
_TINY_SIDE_PIXELS = 64
# A wall's share of the pitch, where it counts as thick as a corridor.
_BLOCKLIKE_SHARES = (0.41, 0.59)
_NOTABLE_SHARE = 0.15  # of the stretches of wall, or of floor
_NEARLY_ALL_SHARE = 0.9  # of the stretches of floor
_FEW_LINES = 4  # so few lines of walls may be evenly spaced by chance


class Lattice(NamedTuple):
    """A grid in a picture. Thin walls have an element for each post, wall and cell."""

    filled: Array  # whether each element is ink
    edges: Edges
    thin: bool
    wall_share: float = 0.5  # of the pitch
    regular: bool = False  # whether walls and cells alternate


def find_lattice(ink: Array, bordered: bool, exact: bool) -> Lattice | None:
    """Return the first grid that fits: walls and cells, equal blocks, or a block for each pixel.

    Return None if none fits. A `bordered` picture is cropped to the outer wall.
    """
    longer_side = max(ink.shape)
    # A tiny picture is tested first, because a coarser grid could fit its few edges by chance.
    if exact and longer_side <= _TINY_SIDE_PIXELS and _is_pixel_map(ink):
        return by_pixels(ink)
    profiles = profile_across(ink), profile_across(ink.T)
    if bordered:
        walls_and_cells = _lattice_of_walls_and_cells(ink, profiles)
        if walls_and_cells:
            return walls_and_cells
    blocks = _lattice_of_blocks(ink, profiles, exact)
    fit_is_certain = exact and bordered
    if blocks and (fit_is_certain or not _is_line_drawing(blocks.filled)):
        return blocks
    # A block for each pixel fits any picture, so it comes last, and only where it is likely.
    if exact and (longer_side <= _SMALL_SIDE_PIXELS or _has_pixel_corridors(ink)):
        return by_pixels(ink)
    return None


def by_pixels(ink: Array) -> Lattice:
    """Return the grid in which each pixel is a block."""
    height, width = ink.shape
    limits.check_cells(width, height)
    return Lattice(ink, Edges(np.arange(width + 1), np.arange(height + 1)), thin=False)


def _lattice_of_walls_and_cells(ink: Array, profiles: Sequence[Profile]) -> Lattice | None:
    """Return the coarsest grid in which walls and cells alternate, or None if none fits.

    A grid whose lines match the edges is still passed over if its samples of the ink are unclear,
    if a coarser grid holds the same walls, or if its thick walls are really pieces of thin lines.
    """
    for edges, wall_share in wall_fits(ink, profiles):
        is_as_thick_as_a_corridor = _BLOCKLIKE_SHARES[0] < wall_share < _BLOCKLIKE_SHARES[1]
        thin = not is_as_thick_as_a_corridor
        filled = sample_thin_walls(ink, edges) if thin else sample_blocks(ink, edges)
        if filled is None or _is_too_fine(filled):
            continue
        if thin or not _is_line_drawing(filled):
            return Lattice(filled, edges, thin, wall_share, regular=True)
    return None


def _lattice_of_blocks(ink: Array, profiles: Sequence[Profile], exact: bool) -> Lattice | None:
    """Return the coarsest grid of equal blocks, or None if none fits.

    A grid is passed over if its samples of the ink are unclear, or if it makes a smoothed picture
    nearly all wall.
    """
    for edges in block_fits(profiles, exact):
        filled = sample_blocks(ink, edges)
        if filled is not None and (exact or filled.mean() < _MOST_FILLED_SHARE):
            return _with_blocks_merged(filled, edges)
    return None


def _with_blocks_merged(filled: Array, edges: Edges) -> Lattice:
    """Return the coarsest grid of blocks that shows the same walls.

    Ruled lines can make each block pass for two by two. Then the walls change only at every
    second row and column, and the greatest common divisor of those places is 2.
    """
    # These are the rows that differ from the row before: rows A, A, B, B, A, A give [2, 4].
    row_changes = np.flatnonzero(np.diff(filled, axis=0).any(axis=1)) + 1
    column_changes = np.flatnonzero(np.diff(filled, axis=1).any(axis=0)) + 1
    boundaries = np.concatenate([row_changes, column_changes, filled.shape])
    step = int(np.gcd.reduce(boundaries))
    coarser = Edges(edges.across[::step], edges.down[::step])
    return Lattice(filled[::step, ::step], coarser, thin=False)


def _has_pixel_corridors(ink: Array) -> bool:
    """Whether many of the corridors are one pixel wide."""
    corridors_of_width = run_lengths(~ink)
    return bool(corridors_of_width[1] > _NOTABLE_SHARE * corridors_of_width.sum())


def _is_pixel_map(ink: Array) -> bool:
    """Whether each pixel is a block: some walls are one pixel thick, and others are solid areas."""
    has_hairlines = run_lengths(ink)[1] > 0  # the number of stretches of ink of length 1
    is_inked_two_by_two = ink[1:, 1:] & ink[1:, :-1] & ink[:-1, 1:] & ink[:-1, :-1]
    return bool(has_hairlines and is_inked_two_by_two.any())


def _is_line_drawing(filled: Array) -> bool:
    """Whether these blocks draw thin lines. Such a drawing fits some fine grid, but wrongly."""
    # Item n of each array counts the stretches that are n blocks wide.
    walls_of_width = run_lengths(filled)
    corridors_of_width = run_lengths(~filled)
    corridors_are_wide = corridors_of_width[3:].sum() > _NEARLY_ALL_SHARE * corridors_of_width.sum()
    walls_are_thin = walls_of_width[1:3].sum() > _NOTABLE_SHARE * walls_of_width.sum()
    return bool(corridors_are_wide and walls_are_thin)


def _is_too_fine(filled: Array) -> bool:
    """Whether walls stand only on every second or third line, and so belong to a coarser grid."""
    # These are the indices of the grid's lines that have any wall on them.
    vertical_lines = np.flatnonzero(upright_walls(filled).any(axis=0))
    horizontal_lines = np.flatnonzero(level_walls(filled).any(axis=1))
    if _have_a_common_factor(np.append(vertical_lines, horizontal_lines)):
        return True
    # One direction alone is evidence too, if it has enough lines to rule out chance.
    return any(
        len(lines) > _FEW_LINES and _have_a_common_factor(lines)
        for lines in (vertical_lines, horizontal_lines)
    )


def _have_a_common_factor(numbers: Array) -> bool:
    return bool(np.gcd.reduce(numbers) != 1)
