"""Painting a maze whose cells are too small to see.

Every pixel gets a colour, and the step at which it takes it. With the pixels sorted by that step,
a frame is one slice of them.
"""

import math

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.coverage import coverage_of, pixel_centres
from mazerender.frames.mazes.looks.look import Look
from mazerender.frames.mazes.sampler import Sampler
from mazerender.frames.palette import GLOW, LEVELS
from mazerender.frames.playbacks.playback import History
from mazerender.frames.shapes import Box
from mazerender.timeline.pace import Moment

_HALF = LEVELS // 2

# These are shares of a pixel.
_WITHIN = 0.75  # that lies in the maze, from which it is no longer the rim
_WET, _SOAKED = 0.15, 0.55  # of its floor that is explored, from which it is pale, and then full
_REVISITED = 0.3  # of its explored cells, from which it takes their colour


class FloodPainter:
    def __init__(self, canvas: Canvas, box: Box, look: Look) -> None:
        self._canvas = canvas
        self._box = box.overlap(canvas.box)
        self._glows = look.style.glow
        self._shown = Moment(0)
        part = self._box.moved(-box.x, -box.y)
        history = look.history()
        flood = _Flood(look, history, part)
        self._empty = flood.empty_maze(canvas.pixels[self._box.slices])
        steps, pixels, inks = flood.changes()
        order = np.argsort(steps, kind="stable")
        self._steps = steps[order].astype(np.int64)
        self._pixels = self._on_canvas(pixels[order])
        self._inks = inks[order].astype(np.uint8)
        pixels, self._route_shares = _route_pixels(look, history.route, part)
        self._route = self._on_canvas(pixels)
        canvas.paste(self._box.slices, self._empty)

    def paint(self, moment: Moment) -> None:
        canvas = self._canvas
        if moment.step < self._shown.step or moment.route < self._shown.route:
            canvas.paste(self._box.slices, self._empty)
            self._shown = Moment(0)
        flat = canvas.pixels.ravel()
        settled = min((self._shown.step, *self._shown.fresh))  # before all that still glows
        first, last, *fresh = self._steps.searchsorted(
            [settled, moment.step, *moment.fresh], "right"
        )
        flat[self._pixels[first:last]] = self._inks[first:last]
        if self._glows:
            for level, since in zip(GLOW[::-1], fresh[::-1], strict=False):
                glowing = canvas.palette.glowing(self._inks[since:last], level)
                flat[self._pixels[since:last]] = glowing
        grown = self._route_shares.searchsorted(moment.route, "right")
        flat[self._route[:grown]] = canvas.palette["route"]
        canvas.touched[self._box.y : self._box.bottom] = True
        self._shown = moment

    def _on_canvas(self, pixels: Array) -> Array:
        """Turn indices into the flattened box into indices into the flattened canvas."""
        y, x = np.divmod(pixels, self._box.width)
        return np.asarray((y + self._box.y) * self._canvas.pixels.shape[1] + x + self._box.x)


class _Flood:
    """What each pixel of a part of the maze holds. Its arrays are pictures of that part."""

    def __init__(self, look: Look, history: History, part: Box) -> None:
        self._look = look
        self._palette = look.palette
        self._history = history
        self._sampler = Sampler(look.geometry, look.maze, part)
        self._is_reached = history.when != NEVER
        self._inside = self._sampler.mean(look.maze.grid.present)
        self._floor = self._sampler.mean(look.maze.floor)
        self._explored = self._sampler.mean(self._is_reached)
        halves_blocked = ((self._inside - self._floor).clip(0, 1) * 2).round().astype(int)
        self._blocked = halves_blocked * _HALF
        self._is_edge = _edges(part, look.geometry.width, look.geometry.height)

    def empty_maze(self, backdrop: Array) -> Array:
        palette, inside = self._palette, self._inside
        floor = self._finished(np.full(inside.shape, palette["floor"]), explored=False)
        picture = np.where(inside > 0.5, floor, backdrop).astype(np.uint8)
        is_rim = (inside > 0.08) & (inside < _WITHIN)
        picture[is_rim] = palette["block" if self._look.geometry.blocks else "wall"]
        picture[self._is_edge & (inside > 0.3)] = palette["wall"]
        return picture

    def changes(self) -> tuple[Array, Array, Array]:
        """Return the step, the pixel and the colour of each change. A pixel may change twice."""
        density = self._explored / np.maximum(self._floor, 1e-6)
        is_wet = (density > _WET) & (self._blocked < LEVELS) & (self._inside >= _WITHIN)
        is_wet &= ~self._is_edge
        reached_at = self._among_reached(self._history.when)
        steps = reached_at[is_wet]
        pixels = np.flatnonzero(is_wet)
        inks = self._explored_inks(density)[is_wet]
        again = self._history.again
        if again is not None:
            share = self._among_reached(again != NEVER)
            twice = is_wet & (share > _REVISITED)
            again_at = self._among_reached(np.where(again != NEVER, again, 0))[twice] / share[twice]
            steps = np.append(steps, np.maximum(again_at, reached_at[twice]))
            pixels = np.append(pixels, np.flatnonzero(twice))
            inks = np.append(inks, np.full(twice.sum(), self._palette["active"]))
        return steps.round().clip(1, max(self._look.steps, 1)), pixels, inks

    def _explored_inks(self, density: Array) -> Array:
        palette, history = self._palette, self._history
        shade = self._among_reached(history.shade).clip(0, 1)
        inks = palette.shaded(palette.explored, shade)
        if history.second is not None:
            is_second = self._among_reached(history.second) > 0.5
            inks = np.where(is_second, palette.shaded(palette.second, shade), inks)
        paleness = np.where(density < _SOAKED, _HALF, 0)
        return self._finished(palette.blend(palette["floor"])[paleness, inks], explored=True)

    def _among_reached(self, values: Array) -> Array:
        """Return each pixel's mean of a value, over those of its cells that are ever reached."""
        total = self._sampler.mean(np.where(self._is_reached, values, 0))
        return np.asarray(total / np.maximum(self._explored, 1e-6))

    def _finished(self, inks: Array, explored: bool) -> Array:
        """Lay the terrain and the blocks over the colours."""
        palette = self._palette
        if self._look.maze.has_costs:
            roughness = self._sampler.mean(self._look.roughness).round().astype(int)
            inks = palette.rough(inks, roughness, explored)
        return np.asarray(palette.blend(palette["block"])[self._blocked, inks])


def _edges(part: Box, width: int, height: int) -> Array:
    """Return whether each pixel of the part is one of the outermost of the whole."""
    columns = np.isin(np.arange(part.x, part.right), [0, width - 1])
    rows = np.isin(np.arange(part.y, part.bottom), [0, height - 1])
    return np.asarray(rows[:, None] | columns)


def _route_pixels(look: Look, route: Array | None, part: Box) -> tuple[Array, Array]:
    """Return the route's pixels from the goal back, and the share of it that reaches each."""
    if route is None:
        return np.empty(0, int), np.empty(0)
    geometry = look.geometry
    # There is a point for each pixel along the route, or for each cell where those are smaller.
    moves = np.linspace(0, len(route) - 1, math.ceil(len(route) * max(1, geometry.pitch)))
    points = np.interp(moves, np.arange(len(route)), geometry.flood_centres(route[::-1]))
    shares = (moves + 1) / len(route)
    first = np.full((part.height, part.width), np.inf)
    for offset in _brush(look, len(route)):
        x = (points + offset).real.astype(int).clip(0, geometry.width - 1) - part.x
        y = (points + offset).imag.astype(int).clip(0, geometry.height - 1) - part.y
        shows = (x >= 0) & (x < part.width) & (y >= 0) & (y < part.height)
        np.minimum.at(first, (y[shows], x[shows]), shares[shows])
    pixels = np.flatnonzero(first <= 1)
    pixels = pixels[np.argsort(first.ravel()[pixels], kind="stable")]
    return pixels, first.ravel()[pixels]


def _brush(look: Look, cells: int) -> Array:
    """Return a dot's pixels. A route that winds far is drawn thin, or it would hide the maze."""
    geometry = look.geometry
    winding = cells * geometry.pitch / (geometry.width + geometry.height)
    radius = (1.6 if winding < 8 else 1.1) * max(1, min(geometry.size) / 900)
    around = pixel_centres(math.ceil(radius) + 1)
    return np.asarray(around[coverage_of(abs(around) - radius) > _HALF])
