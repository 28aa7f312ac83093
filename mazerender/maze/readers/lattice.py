"""Recovering the grid from the wall pixels of a picture."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array

_FINEST_PITCH = 2.5  # below this, a pitch must be exact to be told from its neighbours
_MOST_BLOCKS = 0.95  # with more, the floor was only a mark or two among lines too thin to sample
_SMALL_SIDE = 128  # a picture up to this size may be a pixel a block, whatever it shows
_TINY_SIDE = 64  # up to this size, a picture has so few edges that a coarser grid fits by chance
_BLOCKLIKE = (0.41, 0.59)  # a wall's share of the pitch, where it counts as thick as a corridor


class Lattice(NamedTuple):
    """Thin walls have an element for each post, wall and cell; blocks have one each."""

    filled: Array
    edges: tuple[Array, Array]  # of the elements in the picture, across and down
    thin: bool
    wall_share: float = 0.5
    regular: bool = False  # whether walls and cells alternate


class _Axis(NamedTuple):
    """How many rows of pixels turn into wall, and out of it, at each place."""

    rising: Array
    falling: Array

    @property
    def length(self) -> int:
        return len(self.rising)


def _fitted(ink: Array, bordered: bool, exact: bool) -> Lattice | None:
    """A `bordered` picture is cropped to the outer wall. An `exact` one has no smoothed edges."""
    if exact and max(ink.shape) <= _TINY_SIDE and _is_pixel_map(ink):
        return None
    axes = _axis(ink), _axis(ink.T)
    for edges, share in _wall_fits(ink, axes) if bordered else ():
        thin = not _BLOCKLIKE[0] < share < _BLOCKLIKE[1]
        filled = _sampled(ink, edges, thin)
        if filled is not None and not _too_fine(filled) and (thin or not _is_line_drawing(filled)):
            return Lattice(filled, edges, thin, share, regular=True)
    for edges in _block_fits(axes, exact):
        filled = _sampled(ink, edges, thin=False)
        if filled is not None and (exact or filled.mean() < _MOST_BLOCKS):
            found = _coarsest(Lattice(filled, edges, thin=False))
            return found if (exact and bordered) or not _is_line_drawing(found.filled) else None
    return None


def by_pixels(ink: Array) -> Lattice:
    limits.check_cells(*ink.shape)
    return Lattice(ink, (np.arange(ink.shape[1] + 1), np.arange(len(ink) + 1)), thin=False)


def find_lattice(ink: Array, bordered: bool, exact: bool) -> Lattice | None:
    """Return the grid that fits, or a pixel a block in a small picture or one of such corridors."""
    found = _fitted(ink, bordered, exact)
    if not found and exact and (max(ink.shape) <= _SMALL_SIDE or _has_pixel_corridors(ink)):
        return by_pixels(ink)
    return found


def _has_pixel_corridors(ink: Array) -> bool:
    corridors = run_lengths(~ink)
    return bool(corridors[1] > 0.15 * corridors.sum())


def _is_pixel_map(ink: Array) -> bool:
    """Walls one pixel thick beside solid ones are neither thin walls nor larger blocks."""
    solid = ink[1:, 1:] & ink[1:, :-1] & ink[:-1, 1:] & ink[:-1, :-1]
    return bool(run_lengths(ink)[1] and solid.any())


def _coarsest(found: Lattice) -> Lattice:
    """Ruled lines can make each block pass for two by two."""
    filled, (across, down) = found.filled, found.edges
    turns = [np.flatnonzero(np.diff(filled, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1)]
    step = int(np.gcd.reduce(np.concatenate([*turns, filled.shape])))
    return Lattice(filled[::step, ::step], (across[::step], down[::step]), thin=False)


def _is_line_drawing(filled: Array) -> bool:
    """Thin walls that fit no grid of cells still fit some fine grid of blocks, wrongly."""
    walls, corridors = run_lengths(filled), run_lengths(~filled)
    long = corridors[3:].sum() > 0.9 * corridors.sum()
    return bool(long and walls[1:3].sum() > 0.15 * walls.sum())


def _too_fine(filled: Array) -> bool:
    """Whether walls stand only on every second or third line, and so belong to a coarser grid."""
    lines = filled[1::2, ::2].any(axis=0), filled[::2, 1::2].any(axis=1)
    across, down = map(np.flatnonzero, lines)
    places = [np.append(across, down), *(used for used in (across, down) if len(used) > 4)]
    return any(np.gcd.reduce(used) != 1 for used in places)


def run_lengths(ink: Array) -> Array:
    """How often a stretch of ink has each length, along a sample of rows and columns."""
    lengths = []
    for plane in ink, ink.T:
        lines = np.pad(plane[:: max(1, len(plane) // 400) | 1], ((0, 0), (1, 1)))
        edges = np.flatnonzero(np.diff(lines.ravel()))
        lengths.append(edges[1::2] - edges[::2])
    return np.bincount(np.concatenate(lengths), minlength=3)


def outermost(plane: Array) -> Array:
    """Whether each element is in the first or last row or column."""
    return np.pad(np.zeros_like(plane[2:, 2:], bool), 1, constant_values=True)


def _axis(ink: Array) -> _Axis:
    before, after = ink[:, :-1], ink[:, 1:]
    return _Axis(*(np.append(0, turn.sum(axis=0)) for turn in (after > before, after < before)))


def _share_in_line(weights: Array, origin: float, pitch: float, slack: float) -> float:
    places = np.flatnonzero(weights)
    off = abs((places - origin + pitch / 2) % pitch - pitch / 2)
    return float(weights[places[off <= slack]].sum() / weights.sum()) if len(places) else 1


def _one_edge_a_line(weights: Array, pitch: float) -> bool:
    """Under two pixels nearly any edge is near a line, but a true grid loses none of them."""
    return bool(np.diff(np.round(np.flatnonzero(weights) / pitch)).all())


def _slack(pitch: float) -> float:
    return min(max(0.2 * pitch, 0.75), 1.6)


def _wall_fits(
    ink: Array, axes: tuple[_Axis, _Axis]
) -> Iterator[tuple[tuple[Array, Array], float]]:
    """Grids of walls and cells that explain the edges, the coarsest first."""
    if not all(axis.rising.any() and axis.falling.any() for axis in axes):
        return
    # The inner faces of the outer wall, which may be thicker than the others.
    faces = [
        (
            int((a.falling >= 0.3 * a.falling.max()).argmax()),
            a.length - 1 - int((a.rising >= 0.3 * a.rising.max())[::-1].argmax()),
        )
        for a in axes
    ]
    (left, right), (top, bottom) = faces
    if right <= left or bottom <= top:
        return
    runs = run_lengths(ink[top:bottom, left:right])
    if not runs.any():
        return
    near = np.flatnonzero(abs(np.arange(len(runs)) - runs.argmax()) <= 1)
    wall = float(np.average(near, weights=runs[near]))
    # A bold outer wall may also be centred on its line, and reach into the cells.
    centred = [
        ((first + wall) / 2, (last + axis.length - wall) / 2)
        for (first, last), axis in zip(faces, axes, strict=True)
    ]
    yield from _even_walls(axes, faces, faces, wall)
    if min(left, top) > wall + 1:
        yield from _even_walls(axes, faces, centred, wall)


def _even_walls(
    axes: tuple[_Axis, _Axis],
    faces: Sequence[tuple[int, int]],
    ends: Sequence[tuple[float, float]],
    wall: float,
) -> Iterator[tuple[tuple[Array, Array], float]]:
    """Evenly spaced walls of that thickness, the outer ones with their inner faces at `ends`."""
    inner = [
        _Axis(
            *(
                np.where(abs(np.arange(axis.length) - face) > 1, weights, 0)
                for weights, face in zip(axis, pair[::-1], strict=True)
            )
        )
        for axis, pair in zip(axes, faces, strict=True)
    ]
    spans = [last - first + wall for first, last in ends]
    for count in range(2, int(max(spans) / max(3, wall + 1)) + 1):
        counts = [max(1, round(span * count / max(spans))) for span in spans]
        pitches = [span / cells for span, cells in zip(spans, counts, strict=True)]
        shares = (
            _share_in_line(weights, origin, pitch, _slack(pitch))
            for axis, (first, last), pitch in zip(inner, ends, pitches, strict=True)
            for weights, origin in ((axis.falling, first), (axis.rising, last))
        )
        # The ends of walls may be cut or rounded, so not every edge need be in line.
        if max(pitches) <= 1.1 * min(pitches) and all(share > 0.62 for share in shares):
            across, down = (
                (first + pitch * np.arange(cells + 1)[:, None] + [-wall, 0])
                .ravel()
                .clip(0, axis.length)
                for axis, (first, _), pitch, cells in zip(axes, ends, pitches, counts, strict=True)
            )
            yield (across, down), wall / pitches[0]


def _block_fits(axes: tuple[_Axis, _Axis], exact: bool) -> Iterator[tuple[Array, Array]]:
    """Grids of equal blocks that explain every edge, the coarsest first."""
    turns = [axis.rising + axis.falling for axis in axes]
    longest = max(axis.length for axis in axes)
    lines = int(max(map(np.count_nonzero, turns))) + 1
    fine = [longest // 2] if longest % 2 == 0 else []  # two pixels a block
    if 12 <= lines <= longest / 1.15:  # an edge on every line
        fine.append(lines)
    for count in sorted({*range(2, int(longest / _FINEST_PITCH) + 1), *fine} - {0}):
        counts = [max(1, round(axis.length * count / longest)) for axis in axes]
        pitches = [axis.length / cells for axis, cells in zip(axes, counts, strict=True)]
        slack = 0.55 if exact or min(pitches) < _FINEST_PITCH else _slack(min(pitches))
        # A few edges fit a fine, uneven pitch by chance.
        if min(pitches) < 4 and min(pitches) % 1 and lines < 0.6 * count:
            continue
        if max(pitches) <= 1.1 * min(pitches) and all(
            _share_in_line(weights, 0, pitch, slack) > (0.9999 if exact else 0.985)
            and (pitch >= 2 or _one_edge_a_line(weights, pitch))
            for weights, pitch in zip(turns, pitches, strict=True)
        ):
            across, down = (
                pitch * np.arange(cells + 1) for pitch, cells in zip(pitches, counts, strict=True)
            )
            yield across, down


def _sampled(ink: Array, edges: tuple[Array, Array], thin: bool) -> Array | None:
    """Whether each element is ink, if the middle of each is clearly one or the other."""
    share = ink
    for lines in edges[::-1]:
        middle, reach = (lines[:-1] + lines[1:]) / 2, np.diff(lines) * (0.3 if thin else 0.25)
        first = (
            np.minimum(np.ceil(middle - reach - 0.5), np.floor(middle))
            .astype(int)
            .clip(0, len(share) - 1)
        )
        end = np.maximum(np.floor(middle + reach + 0.5).astype(int), first + 1).clip(max=len(share))
        if thin:
            # A wall may lie a pixel from where it is expected, and more inside a bold outer wall.
            play = 1 + round(lines[0])
            first[::2] = np.clip(first[::2] - play, np.append(0, end[1::2]), first[::2])
            end[::2] = np.maximum(
                end[::2], np.minimum(end[::2] + play, np.append(first[1::2], len(share)))
            )
        parts = [share[a:b] for a, b in zip(first.tolist(), end.tolist(), strict=True)]
        share = np.array(
            [
                part.max(axis=0) if thin and index % 2 == 0 else part.mean(axis=0)
                for index, part in enumerate(parts)
            ],
            np.float32,
        ).T
    unclear = (share > 0.2) & (share < 0.8)
    if thin:
        unclear[::2, ::2] = False
        # A few cells may hold a letter, and a few gaps in the outer wall an arrow.
        cells, outer = share[1::2, 1::2], outermost(unclear)
        if np.count_nonzero(cells > 0.02) > max(2, cells.size // 50):
            return None
        unclear[1::2, 1::2] = False
        if np.count_nonzero(unclear & outer) <= 2:
            share[unclear & outer], unclear[outer] = 0, False
    return None if unclear.any() else np.asarray(share > 0.5)
