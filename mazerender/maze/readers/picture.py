"""Pictures of mazes: which pixels are wall, and where the marks are."""

import numpy as np
from PIL import Image

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.grid import SquareGrid
from mazerender.maze.readers.lattice import Lattice, find_lattice, run_lengths
from mazerender.maze.readers.sketch import Point, Sketch, check_size, of_blocks, of_walls, points
from mazerender.maze.regions import regions

_LEAST_CONTRAST = 40
_MOST_CHECKED_CELLS = 250_000
_SMALL_SIDE = 128  # a picture up to this size may be a pixel a block, whatever it shows
_MOST_MARKED_CELLS = 4  # more than that is a drawing, such as a solution


def read_picture(rgba: Array, wall: int | None) -> Sketch:
    """`wall` is 0 for dark walls and 1 for light ones; without it, both are tried."""
    darkness, green, red = _tones(rgba)
    tones = _Tones(darkness, green | red)
    light, found = bool(wall), tones.walled_grid(bool(wall))
    if wall is None and (found is None or _looks_inverted(found)):
        inverse = tones.walled_grid(light=True)
        if inverse and not inverse.thin:
            raise InputError(
                "either colour could be the wall; "
                "give --wall 0 for dark walls or --wall 1 for light"
            )
        if inverse and inverse.wall_share < 0.5:
            light, found = True, inverse
    if found is None:
        ink = tones.ink(light, 0.5)
        found = find_lattice(ink, bordered=False) or _pixels(ink, tones.only_two, wall is not None)
    if found is None:
        raise InputError(
            "no square grid was found in the picture; give an upright maze of square cells, "
            "or --wall 0 to take each dark pixel as a block"
        )
    return _sketch(found, green, red, light)


class _Tones:
    def __init__(self, darkness: Array, marks: Array) -> None:
        plain = darkness[~marks]
        if not len(plain) or np.ptp(plain) < _LEAST_CONTRAST:
            raise InputError(
                "the picture is all one tone; give one with dark walls on a light floor"
            )
        self._darkness, self._marks = darkness, marks
        self._lightest, self._darkest = int(plain.min()), int(plain.max())
        between = (plain > self._lightest + 8) & (plain < self._darkest - 8)
        self.only_two = bool(between.mean() < 0.002)

    def ink(self, light: bool, share: float) -> Array:
        """The pixels that are more than that share of the way from floor to wall."""
        level = self._lightest + (self._darkest - self._lightest) * (1 - share if light else share)
        return np.asarray(
            (self._darkness < level if light else self._darkness > level) & ~self._marks
        )

    def walled_grid(self, light: bool) -> Lattice | None:
        def at(share: float) -> Lattice | None:
            return _bordered(self.ink(light, share), self._marks, self.only_two)

        if self.only_two:
            return at(0.5)
        # A hairline that falls between two pixels is only half dark; so is a ruled background.
        faint = at(0.3)
        if faint and faint.wall_share < 0.4 and faint.filled[1::2, ::2].mean() < 0.98:
            return faint
        return at(0.5) or at(0.62) or faint or at(0.18)


def _looks_inverted(found: Lattice) -> bool:
    """Corridors taken for walls are too thick, or leave gaps that lead nowhere."""
    if found.thin:
        return found.wall_share > 0.5
    floor = ~found.filled
    rim = np.pad(np.zeros_like(floor[2:, 2:]), 1, constant_values=True) & floor
    if min(floor.shape) < 3 or not rim.any() or floor.size > _MOST_CHECKED_CELLS:
        return False
    cells, others, _ = SquareGrid(*floor.shape[::-1]).pairs()
    joined = floor.ravel()[cells] & floor.ravel()[others]
    return bool(np.ptp(regions(floor.size, cells[joined], others[joined])[rim.ravel()]))


def _tones(rgba: Array) -> tuple[Array, Array, Array]:
    """Each pixel's darkness, and whether it is part of a green or a red mark."""
    image = Image.fromarray(rgba)
    darkness, alpha = 255 - np.asarray(image.convert("L")), rgba[..., 3]
    r, g, b = (rgba[..., channel].astype(np.int16) for channel in range(3))
    green, red = (
        (g - np.maximum(r, b) > 36) & (alpha > 40),
        (r - np.maximum(g, b) > 70) & (alpha > 40),
    )
    if alpha.min() < 255:
        drawn = darkness[(alpha > 127) & ~(green | red)]
        one_ink = not len(drawn) or np.ptp(drawn) < _LEAST_CONTRAST
        darkness = (
            alpha if one_ink else (darkness.astype(np.uint16) * alpha // 255).astype(np.uint8)
        )
    # Walls may be green or red themselves.
    others = np.count_nonzero((darkness > 100) & ~(green | red))
    green, red = (
        mark if np.count_nonzero(mark) <= others else np.zeros_like(mark) for mark in (green, red)
    )
    return darkness, green, red


def _bordered(ink: Array, marks: Array, two_tone: bool) -> Lattice | None:
    """The grid inside the outer wall, without the margin and anything written in it."""
    if not ink.any():
        return None
    across, down = (
        np.flatnonzero(count >= 0.4 * count.max()) for count in (ink.sum(axis=0), ink.sum(axis=1))
    )
    box = slice(down[0], down[-1] + 1), slice(across[0], across[-1] + 1)
    inside = ink[box]
    closed = inside | marks[box]
    sides = closed[:2], closed[-2:], closed.T[:2], closed.T[-2:]
    if min(inside.shape) > _SMALL_SIDE or not two_tone:
        rim = [side.any(axis=0).mean() for side in sides]
    else:
        rim = [side[0 if index % 2 == 0 else -1].mean() for index, side in enumerate(sides)]
    if min(inside.shape) < 3 or min(rim) < 0.45 or np.mean(rim) < 0.75:
        return None
    found = find_lattice(inside, bordered=True) or _pixels(inside, two_tone, forced=False)
    return found and found._replace(edges=(found.edges[0] + across[0], found.edges[1] + down[0]))


def _pixels(ink: Array, two_tone: bool, forced: bool) -> Lattice | None:
    """A pixel a block, if the picture is small or has corridors one pixel wide."""
    corridors = run_lengths(~ink)
    if forced or (
        two_tone and (max(ink.shape) <= _SMALL_SIDE or corridors[1] > 0.15 * corridors.sum())
    ):
        check_size(*ink.shape)
        return Lattice(ink, (np.arange(ink.shape[1] + 1), np.arange(len(ink) + 1)), thin=False)
    return None


def _sketch(found: Lattice, green: Array, red: Array, light: bool) -> Sketch:
    filled, edges = found.filled, found.edges
    if found.thin:
        sketch = of_walls("a picture of thin walls", filled[1::2, ::2], filled[::2, 1::2])
        edges = (edges[0][::2] + edges[0][1::2]) / 2, (edges[1][::2] + edges[1][1::2]) / 2
    else:
        sketch = of_blocks("a picture of blocks", ~filled)
    pitch = (edges[0][-1] - edges[0][0]) / (len(edges[0]) - 1)
    sketch.notes = [f"{pitch:.3g} px a cell"] + ["light walls"] * light
    starts, sketch.goals = (_marked(mark, edges, sketch.maze.floor) for mark in (green, red))
    one_mark = starts and np.ptp(starts, axis=0).max() <= 1
    sketch.starts = starts[:1] if one_mark else starts
    sketch.marked_by = "marked in colour"
    return sketch


def _marked(mark: Array, edges: tuple[Array, Array], floor: Array) -> list[Point]:
    """The cells that a colour marks. Outside the maze, it marks the nearest."""
    rows, columns = np.nonzero(mark)
    x, y = (
        np.searchsorted(lines[1:-1], at + 0.5)
        for lines, at in zip(edges, (columns, rows), strict=True)
    )
    width = len(edges[0]) - 1
    counts = (np.bincount(y * width + x, minlength=len(floor)) * floor).reshape(-1, width)
    marked = counts > 0.6 * counts.max()
    return (
        points(marked)
        if np.count_nonzero(counts > 0.3 * counts.max()) <= _MOST_MARKED_CELLS
        else []
    )
