"""Finding the maze in a picture, among margins, captions, axes and colour bars."""

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.readers.lattice import Lattice, find_lattice, run_lengths
from mazerender.maze.readers.tones import Tones

Crop = tuple[slice, slice]

_THICKEST_AXES = 0.003  # of the plot's longer side
_THICKEST_RULE = 8  # pixels


def walled_grid(tones: Tones, light: bool) -> Lattice | None:
    """The grid inside an outer wall of dark or light pixels."""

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
    """What lies within the frame of a plot, which its ticks tell from a maze's outer wall."""
    ink = tones.ink(False, 0.5)
    area = _ink_area(ink)
    if area is None or min(area[1].start, len(ink) - area[0].stop) < 3 or min(ink[area].shape) < 50:
        return None
    rows, columns = area
    beside = ink[rows, columns.start - 3 : columns.start].T, ink[rows.stop : rows.stop + 3, columns]
    ticks = [
        np.count_nonzero(np.diff(strip.all(axis=0), prepend=False, append=False)) // 2
        for strip in beside
    ]
    if (
        min(ticks) < 2
        or max(strip.mean() for strip in beside) > 0.5
        or min(_rim(ink[area], 2)) < 0.99
    ):
        return None
    inset = 2 + round(_THICKEST_AXES * max(ink[area].shape))
    return tones[area].without_rim(inset)


def _ruled(tones: Tones, light: bool) -> Lattice | None:
    """Blocks with thin lines drawn round them."""
    ink = tones.ink(light, 0.5)
    width = int(run_lengths(ink)[:_THICKEST_RULE].argmax()) + 2
    solid = _without_lines(ink, width) if min(ink.shape) > 20 * width else np.zeros_like(ink)
    found = _inside_wall(solid, tones) if solid.sum() > 0.7 * ink.sum() else None
    return found if found and found.regular and not found.thin else None


def _inside_wall(ink: Array, tones: Tones) -> Lattice | None:
    area = _ink_area(ink)
    if area is None or min(ink[area].shape) < 3:
        return None
    inside, exact = ink[area], tones.only_two
    rim = _rim(inside | tones.marks[area], 1 if exact else 2)
    if min(rim) < 0.45 or np.mean(rim) < 0.75 or _goes_on(ink, area):
        return None
    found = find_lattice(inside, bordered=True, exact=exact)
    return found and found._replace(
        edges=(found.edges[0] + area[1].start, found.edges[1] + area[0].start)
    )


def _goes_on(ink: Array, area: Crop) -> bool:
    """Whether more than a tick or an arrow lies against the area, which is then only a part."""
    rows, columns = area
    beside = [ink[y, columns] for y in (rows.start - 3, rows.stop + 2) if 0 <= y < ink.shape[0]]
    beside += [ink[rows, x] for x in (columns.start - 3, columns.stop + 2) if 0 <= x < ink.shape[1]]
    return sum(side.mean() > 0.1 for side in beside) > 1


def _ink_area(ink: Array) -> Crop | None:
    """From the first long line to the last, without what stands apart, such as a colour bar."""
    if not ink.any():
        return None
    spans = []
    for count in ink.sum(axis=1), ink.sum(axis=0):
        inked = np.flatnonzero(count)
        parts = np.split(inked, np.flatnonzero(np.diff(inked) > 1) + 1)
        widest = max(parts, key=len)
        # Two parts may be one maze with a corridor straight through it; a bar has its numbers too.
        main = widest if len(widest) > max(0.75 * len(inked), 100) and parts[2:] else inked
        lines = main[count[main] >= 0.4 * count[main].max()]
        spans.append(slice(int(lines[0]), int(lines[-1]) + 1))
    return spans[0], spans[1]


def _rim(ink: Array, depth: int) -> list[float]:
    """The share of each side that is closed."""
    return [
        side.any(axis=0).mean()
        for side in (ink[:depth], ink[-depth:], ink.T[:depth], ink.T[-depth:])
    ]


def _without_lines(ink: Array, width: int) -> Array:
    """What is left of the ink where a square of that width fits inside it."""
    for _ in range(2):
        windows = np.lib.stride_tricks.sliding_window_view
        solid = np.pad(windows(ink, width, axis=0).all(axis=2), ((width - 1, width - 1), (0, 0)))
        ink = windows(solid, width, axis=0).max(axis=2).T
    return ink
