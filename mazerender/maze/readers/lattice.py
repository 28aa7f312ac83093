"""Recovering the grid from the wall pixels of a picture."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array

_FINEST_PITCH = 2.5  # below this, a pitch must be exact to be told from its neighbours
_BLOCKLIKE = (0.41, 0.59)  # a wall's share of the pitch, where it counts as thick as a corridor


class Lattice(NamedTuple):
    """Thin walls have an element for each post, wall and cell; blocks have one each."""

    filled: Array
    edges: tuple[Array, Array]  # of the elements in the picture, across and down
    thin: bool
    wall_share: float = 0.5


class _Axis(NamedTuple):
    """How many rows of pixels turn into wall, and out of it, at each place."""

    rising: Array
    falling: Array

    @property
    def length(self) -> int:
        return len(self.rising)


def find_lattice(ink: Array, bordered: bool) -> Lattice | None:
    """A `bordered` picture is cropped to the outer wall."""
    axes = _axis(ink), _axis(ink.T)
    for edges, share in _wall_fits(ink, axes) if bordered else ():
        thin = not _BLOCKLIKE[0] < share < _BLOCKLIKE[1]
        filled = _sampled(ink, edges, thin)
        if filled is not None and not _too_fine(filled):
            return Lattice(filled, edges, thin, share)
    for edges in _block_fits(axes):
        if (filled := _sampled(ink, edges, thin=False)) is not None:
            return Lattice(filled, edges, thin=False)
    return None


def _too_fine(filled: Array) -> bool:
    """Whether walls stand only on every second or third line, and so belong to a coarser grid."""
    lines = filled[1::2, ::2].any(axis=0), filled[::2, 1::2].any(axis=1)
    return bool(np.gcd.reduce(np.concatenate([np.flatnonzero(used) for used in lines])) != 1)


def run_lengths(ink: Array) -> Array:
    """How often a stretch of ink has each length, along a sample of rows and columns."""
    lengths = []
    for plane in ink, ink.T:
        lines = np.pad(plane[:: max(1, len(plane) // 400) | 1], ((0, 0), (1, 1)))
        edges = np.flatnonzero(np.diff(lines.ravel()))
        lengths.append(edges[1::2] - edges[::2])
    return np.bincount(np.concatenate(lengths), minlength=3)


def _axis(ink: Array) -> _Axis:
    before, after = ink[:, :-1], ink[:, 1:]
    return _Axis(*(np.append(0, turn.sum(axis=0)) for turn in (after > before, after < before)))


def _share_in_line(weights: Array, origin: float, pitch: float, slack: float) -> float:
    places = np.flatnonzero(weights)
    off = abs((places - origin + pitch / 2) % pitch - pitch / 2)
    return float(weights[places[off <= slack]].sum() / weights.sum()) if len(places) else 1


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
    spans = [last - first + wall for first, last in faces]
    for count in range(2, int(max(spans) / max(3, wall + 1)) + 1):
        counts = [max(1, round(span * count / max(spans))) for span in spans]
        pitches = [span / cells for span, cells in zip(spans, counts, strict=True)]
        if max(pitches) > 1.1 * min(pitches):
            continue
        # The ends of walls may be cut or rounded, so not every edge need be in line.
        if all(
            min(
                _share_in_line(axis.falling, first, pitch, _slack(pitch)),
                _share_in_line(axis.rising, last, pitch, _slack(pitch)),
            )
            > 0.75
            for axis, (first, last), pitch in zip(axes, faces, pitches, strict=True)
        ):
            across, down = (
                (first + pitch * np.arange(cells + 1)[:, None] + [-wall, 0]).ravel()
                for (first, _), pitch, cells in zip(faces, pitches, counts, strict=True)
            )
            yield (across.clip(0, ink.shape[1]), down.clip(0, len(ink))), wall / pitches[0]


def _block_fits(axes: tuple[_Axis, _Axis]) -> Iterator[tuple[Array, Array]]:
    """Grids of equal blocks that explain every edge, the coarsest first."""
    turns, longest = (
        [axis.rising + axis.falling for axis in axes],
        max(axis.length for axis in axes),
    )
    lines = int(max(map(np.count_nonzero, turns))) + 1
    fine = [longest // 2] * (longest % 2 == 0) + [lines] * (12 <= lines <= longest / 1.15)
    for count in sorted({*range(2, int(longest / _FINEST_PITCH) + 1), *fine} - {0}):
        counts = [max(1, round(axis.length * count / longest)) for axis in axes]
        pitches = [axis.length / cells for axis, cells in zip(axes, counts, strict=True)]
        slack = _slack(min(pitches)) if min(pitches) >= _FINEST_PITCH else 0.55
        if max(pitches) <= 1.1 * min(pitches) and all(
            _share_in_line(weights, 0, pitch, slack) > 0.985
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
        if thin:  # a thin wall may lie a pixel from where it is expected
            narrow = (
                (np.arange(len(first)) % 2 == 0)
                & (np.diff(lines) < 4)
                & (np.diff(lines).max() >= 5)
            )
            first, end = (first - narrow).clip(0), (end + narrow).clip(max=len(share))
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
        # A few cells may hold a letter or an arrow, but most must be empty.
        cells = share[1::2, 1::2]
        if np.count_nonzero(cells > 0.02) <= max(2, cells.size // 50):
            unclear[1::2, 1::2] = False
        elif np.mean((cells > 0.02) & (cells < 0.98)) > 0.02 or cells.mean() > 0.5:
            return None
    return None if unclear.any() else np.asarray(share > 0.5)
