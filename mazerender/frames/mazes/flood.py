"""Painting a maze whose cells are too small to see: every pixel gets a step and a colour."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image

from mazerender.arrays import NEVER, Array
from mazerender.frames.canvas import Canvas, coverage_of, pixel_centres
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.playback import Playback, Spread
from mazerender.frames.palette import GLOW, Palette
from mazerender.frames.shapes import Box
from mazerender.maze.graph import MazeGraph
from mazerender.timeline.pace import Moment

# Single blocks are drawn only from this many pixels a cell, and up to this share of the cells.
_FINEST_BLOCKS, _CROWDED = 1.4, 0.25
_REVISITED = 0.3  # the share of a pixel's explored cells from which it takes their colour


class FloodPainter:
    def __init__(self, canvas: Canvas, box: Box, geometry: Geometry, playback: Playback) -> None:
        self._canvas, self._box, self._glows = canvas, box, playback.glows
        self._shown = Moment(0)
        palette, spread, sampler = (
            canvas.palette,
            playback.spread(),
            _Sampler(geometry, playback.maze),
        )
        floor = playback.maze.floor
        walkable, reached = sampler.mean(floor), spread.when != NEVER
        inside, explored = sampler.mean(geometry.grid.present), sampler.mean(reached)

        def among_reached(values: Array) -> Array:
            return np.asarray(
                sampler.mean(np.where(reached, values, 0)) / np.maximum(explored, 1e-6)
            )

        def finish(colours: Array, explored: bool) -> Array:
            """Lay the terrain and the blocks over the colours."""
            if playback.maze.costs is not None:
                colours = palette.rough(
                    colours, sampler.mean(playback.roughness).round().astype(int), explored
                )
            return np.asarray(palette.blend(palette["block"])[blocked, colours])

        solid = inside - walkable
        blocked = (solid.clip(0, 1) * 2).round().astype(int) * 4
        empty = finish(np.full(inside.shape, palette["floor"]), explored=False)
        self._picture = np.where(inside > 0.5, empty, canvas.pixels[box.slices]).astype(np.uint8)
        rim = (inside > 0.08) & (inside < 0.75)
        self._picture[rim] = palette["block" if geometry.blocks else "wall"]
        self._picture[[0, -1]] = np.where(
            inside[[0, -1]] > 0.3, palette["wall"], self._picture[[0, -1]]
        )
        self._picture[:, [0, -1]] = np.where(
            inside[:, [0, -1]] > 0.3, palette["wall"], self._picture[:, [0, -1]]
        )

        density = explored / np.maximum(walkable, 1e-6)
        colours = _shades(palette, spread, among_reached)
        colours = finish(
            palette.blend(palette["floor"])[np.where(density < 0.55, 4, 0), colours], explored=True
        )
        wet = (density > 0.15) & (blocked < 8) & (inside >= 0.75)
        wet[[0, -1]] = wet[:, [0, -1]] = False
        reached_at = among_reached(spread.when)
        when, pixels, inks = reached_at[wet], np.flatnonzero(wet), colours[wet]
        if spread.again is not None:  # such pixels are listed twice, and the later colour stays
            share = among_reached(spread.again != NEVER)
            twice = wet & (share > _REVISITED)
            again_at = among_reached(np.where(spread.again != NEVER, spread.again, 0))
            when = np.append(when, np.maximum(again_at[twice] / share[twice], reached_at[twice]))
            pixels = np.append(pixels, np.flatnonzero(twice))
            inks = np.append(inks, np.full(twice.sum(), palette["active"]))
        when = when.round().clip(1, max(playback.steps, 1))
        order = np.argsort(when, kind="stable")
        self._when = when[order].astype(np.int64)
        self._pixels = self._on_canvas(pixels[order])
        self._colours = inks[order].astype(np.uint8)
        self._route = self._route_pixels(geometry, spread.route)
        canvas.pixels[box.slices] = self._picture

    def show(self, moment: Moment) -> None:
        flat, palette = self._canvas.pixels.ravel(), self._canvas.palette
        if moment.step < self._shown.step or moment.route < self._shown.route:
            self._canvas.pixels[self._box.slices], self._shown = self._picture, Moment(0)
        settled = min((self._shown.step, *self._shown.fresh))
        first, last, *fresh = self._when.searchsorted(
            [settled, moment.step, *moment.fresh], "right"
        )
        flat[self._pixels[first:last]] = self._colours[first:last]
        if self._glows:
            for level, since in zip(GLOW[::-1], fresh[::-1], strict=False):
                glowing = palette.glowing(self._colours[since:last], level)
                flat[self._pixels[since:last]] = glowing
        pixels, shares = self._route
        flat[pixels[: shares.searchsorted(moment.route, "right")]] = palette["route"]
        self._canvas.touched[self._box.slices[0]] = True
        self._shown = moment

    def _on_canvas(self, pixels: Array) -> Array:
        y, x = np.divmod(pixels, self._box.width)
        return np.asarray((y + self._box.y) * self._canvas.pixels.shape[1] + x + self._box.x)

    def _route_pixels(self, geometry: Geometry, route: Array | None) -> tuple[Array, Array]:
        """The route's pixels from the goal back, and the share of it that reaches each."""
        if route is None:
            return np.empty(0, int), np.empty(0)
        box, centres = self._box, geometry.flood_centres(route[::-1])
        places = np.linspace(0, len(route) - 1, math.ceil(len(route) * max(1, geometry.pitch)))
        points = np.interp(places, np.arange(len(route)), centres)
        # A route that winds through much of the maze would hide it if it were drawn thick.
        crowding = len(route) * geometry.pitch / (box.width + box.height)
        radius = (1.6 if crowding < 8 else 1.1) * max(1, min(box.width, box.height) / 900)
        first = np.full((box.height, box.width), 2.0)
        brush = pixel_centres(math.ceil(radius) + 1)
        for offset in brush[coverage_of(abs(brush) - radius) > 4]:
            x, y = (
                axis.astype(int).clip(0, side - 1)
                for axis, side in (
                    ((points + offset).real, box.width),
                    ((points + offset).imag, box.height),
                )
            )
            np.minimum.at(first, (y, x), (places + 1) / len(route))
        pixels = np.flatnonzero(first < 2)
        order = np.argsort(first.ravel()[pixels], kind="stable")
        return self._on_canvas(pixels[order]), first.ravel()[pixels[order]]


def _shades(palette: Palette, spread: Spread, among_reached: Callable[[Array], Array]) -> Array:
    shade = among_reached(spread.shade).clip(0, 1)
    first, second = (palette.shaded(ramp, shade) for ramp in (palette.explored, palette.second))
    if spread.second is None:
        return np.asarray(first)
    return np.asarray(np.where(among_reached(spread.second) > 0.5, second, first))


def _stand_ins(maze: MazeGraph, pitch: float) -> Array:
    """The cell drawn in each cell's place. Blocks that would only make moiré give way to floor."""
    beyond, cells = maze.grid.neighbours, np.arange(maze.grid.count, dtype=np.int32)
    for _ in range(2):
        nearer = cells
        for side in beyond.T:
            nearer = np.where(
                ~maze.floor[nearer] & maze.floor[cells[side]] & (side >= 0), cells[side], nearer
            )
        cells = nearer
    thick = ~maze.floor[cells]
    for _ in range(2):
        thick |= (thick[beyond] & (beyond >= 0)).any(axis=1) & ~maze.floor
    thin = ~maze.floor & ~thick
    hidden = thin & (pitch < _FINEST_BLOCKS or thin.mean() > _CROWDED)
    return np.where(hidden, cells, np.arange(maze.grid.count, dtype=np.int32))


class _Sampler:
    """Averages a value of the cells over each pixel's surroundings."""

    def __init__(self, geometry: Geometry, maze: MazeGraph) -> None:
        self._size = geometry.width, geometry.height
        # Each axis is sampled as finely as its own cells or pixels need, and no finer.
        x, y = (
            start
            + np.linspace(0, side, 2 * max(2 * pixels, math.ceil(1.5 * side / geometry.pitch)) + 1)[
                1::2
            ]
            for start, side, pixels in zip(
                (geometry.origin.real, geometry.origin.imag),
                geometry.extent,
                self._size,
                strict=True,
            )
        )
        self._cells = geometry.locate(x, y[:, None])
        if maze.solid is not None:
            self._cells = np.append(_stand_ins(maze, geometry.pitch), -1)[self._cells]

    def mean(self, values: Array) -> Array:
        padded = np.append(values.astype(np.float32), np.float32(0))  # for -1, outside the maze
        image = Image.fromarray(padded[self._cells])
        return np.asarray(image.resize(self._size, Image.Resampling.BILINEAR))
