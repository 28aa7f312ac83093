"""Recovering the grid from the wall pixels of a picture."""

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
from mazerender.maze.readers.sampling import sample_blocks, sample_thin_walls

_MOST_BLOCKS = 0.95  # with more, the floor was only a mark or two among lines too thin to sample
_SMALL_SIDE = 128  # a picture up to this size may be a pixel a block, whatever it shows
_TINY_SIDE = 64  # up to this size, a picture has so few edges that a coarser grid fits by chance
_BLOCKLIKE = (0.41, 0.59)  # a wall's share of the pitch, where it counts as thick as a corridor


class Lattice(NamedTuple):
    """A grid in a picture. Thin walls have an element for each post, wall and cell."""

    filled: Array  # whether each element is ink
    edges: Edges
    thin: bool
    wall_share: float = 0.5  # of the pitch
    regular: bool = False  # whether walls and cells alternate


def find_lattice(ink: Array, bordered: bool, exact: bool) -> Lattice | None:
    """Return the grid that fits, or a pixel a block in a small picture or one of such corridors.

    A `bordered` picture is cropped to the outer wall. An `exact` one has no smoothed edges.
    """
    if exact and max(ink.shape) <= _TINY_SIDE and _is_pixel_map(ink):
        return by_pixels(ink)
    profiles = profile_across(ink), profile_across(ink.T)
    if bordered and (lattice := _of_walls_and_cells(ink, profiles)):
        return lattice
    lattice = _of_blocks(ink, profiles, exact)
    if lattice and ((exact and bordered) or not _is_line_drawing(lattice.filled)):
        return lattice
    if exact and (max(ink.shape) <= _SMALL_SIDE or _has_pixel_corridors(ink)):
        return by_pixels(ink)
    return None


def by_pixels(ink: Array) -> Lattice:
    """Return the grid in which each pixel is a block."""
    height, width = ink.shape
    limits.check_cells(width, height)
    return Lattice(ink, Edges(np.arange(width + 1), np.arange(height + 1)), thin=False)


def _of_walls_and_cells(ink: Array, profiles: Sequence[Profile]) -> Lattice | None:
    """Return the coarsest grid in which walls and cells alternate, if one fits."""
    for edges, wall_share in wall_fits(ink, profiles):
        thin = not _BLOCKLIKE[0] < wall_share < _BLOCKLIKE[1]
        filled = sample_thin_walls(ink, edges) if thin else sample_blocks(ink, edges)
        if filled is None or _too_fine(filled):
            continue
        if thin or not _is_line_drawing(filled):
            return Lattice(filled, edges, thin, wall_share, regular=True)
    return None


def _of_blocks(ink: Array, profiles: Sequence[Profile], exact: bool) -> Lattice | None:
    """Return the coarsest grid of equal blocks, if one fits."""
    for edges in block_fits(profiles, exact):
        filled = sample_blocks(ink, edges)
        if filled is not None and (exact or filled.mean() < _MOST_BLOCKS):
            return _merged(filled, edges)
    return None


def _merged(filled: Array, edges: Edges) -> Lattice:
    """Return the grid with its blocks merged, where ruled lines made each pass for two by two."""
    row_changes = np.flatnonzero(np.diff(filled, axis=0).any(axis=1)) + 1
    column_changes = np.flatnonzero(np.diff(filled, axis=1).any(axis=0)) + 1
    step = int(np.gcd.reduce(np.concatenate([row_changes, column_changes, filled.shape])))
    coarser = Edges(edges.across[::step], edges.down[::step])
    return Lattice(filled[::step, ::step], coarser, thin=False)


def _has_pixel_corridors(ink: Array) -> bool:
    """Whether many of the corridors are one pixel wide."""
    corridors = run_lengths(~ink)
    return bool(corridors[1] > 0.15 * corridors.sum())


def _is_pixel_map(ink: Array) -> bool:
    """Whether it has both walls one pixel thick and solid ones, as no coarser grid has."""
    has_hairlines = run_lengths(ink)[1] > 0
    two_by_two = ink[1:, 1:] & ink[1:, :-1] & ink[:-1, 1:] & ink[:-1, :-1]
    return bool(has_hairlines and two_by_two.any())


def _is_line_drawing(filled: Array) -> bool:
    """Whether these blocks draw thin lines. Such a drawing fits some fine grid, but wrongly."""
    walls, corridors = run_lengths(filled), run_lengths(~filled)
    corridors_are_wide = corridors[3:].sum() > 0.9 * corridors.sum()
    walls_are_thin = walls[1:3].sum() > 0.15 * walls.sum()
    return bool(corridors_are_wide and walls_are_thin)


def _too_fine(filled: Array) -> bool:
    """Whether walls stand only on every second or third line, and so belong to a coarser grid."""
    upright_lines = np.flatnonzero(filled[1::2, ::2].any(axis=0))
    level_lines = np.flatnonzero(filled[::2, 1::2].any(axis=1))
    if np.gcd.reduce(np.append(upright_lines, level_lines)) != 1:
        return True
    # One direction alone tells only if it has several lines.
    return any(len(used) > 4 and np.gcd.reduce(used) != 1 for used in (upright_lines, level_lines))
