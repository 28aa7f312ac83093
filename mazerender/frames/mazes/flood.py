"""Painting a maze whose cells are too small to see.

Every pixel gets a colour, and the step at which it takes it. With the pixels sorted by that step,
a frame is one slice of them.
"""

import math
from typing import NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.coverage import coverage_of, pixel_centres
from mazerender.frames.mazes.geometry import Geometry, are_within
from mazerender.frames.mazes.looks.look import Look
from mazerender.frames.mazes.sampler import Sampler
from mazerender.frames.palette import GLOW, LEVELS
from mazerender.frames.playbacks.playback import History
from mazerender.frames.shapes import Box
from mazerender.timeline.pace import Moment

_HALF = LEVELS // 2
_TINY = 1e-6  # stands for a divisor of 0

# What a pixel shows depends on the share of it that lies in the maze.
_RIM_FROM = 0.08  # with less it is outside
_EDGE_FROM = 0.3  # with more, an outermost pixel of the picture is a wall
_INTERIOR_FROM = 0.75  # with less it is the maze's rim

# Its colour depends on the share of its floor that is explored.
_PALE_FROM = 0.15
_FULL_FROM = 0.55

_REVISITED_FROM = 0.3  # the share of its explored cells that must be visited again for it to show

# The route's radius is in pixels, and grows in a picture that is larger than `_USUAL_SIDE`.
_THICK_RADIUS, _THIN_RADIUS = 1.6, 1.1
_USUAL_SIDE = 900
_LONG_ROUTE = 8  # times the maze's width and height together


class _PixelChanges(NamedTuple):
    """At `steps[i]`, the pixel `pixels[i]` takes the colour `inks[i]`."""

    steps: Array
    pixels: Array  # indices into the flattened picture
    inks: Array


class FloodPainter:
    """It paints a maze by setting the pixels whose steps have come."""

    def __init__(self, canvas: Canvas, box: Box, look: Look) -> None:
        self._canvas = canvas
        self._box = box.overlap(canvas.box)
        self._glows = look.style.glow
        visible_part = self._box.moved(-box.x, -box.y)
        history = look.history()
        flood = _Flood(look, history, visible_part)
        self._empty = flood.empty_maze(backdrop=canvas.pixels[self._box.slices])
        self._steps, self._pixels, self._inks = self._in_order_of_steps(flood.changes())
        route, self._route_shares = _route_pixels(look.geometry, history.route, visible_part)
        self._route = self._on_canvas(route)
        self._shown = Moment(0)
        canvas.paste(self._box.slices, self._empty)

    def paint(self, moment: Moment) -> None:
        """Bring the pixels from the moment that they show to this one."""
        if moment.step < self._shown.step or moment.route < self._shown.route:
            self._rewind()
        self._paint_explored(moment)
        self._paint_route(moment)
        self._canvas.touched[self._box.y : self._box.bottom] = True
        self._shown = moment

    def _rewind(self) -> None:
        """Show the maze as it is before the first step."""
        self._canvas.paste(self._box.slices, self._empty)
        self._shown = Moment(0)

    def _paint_explored(self, moment: Moment) -> None:
        """Make the changes that are new at this moment, and repaint those that were glowing."""
        last_settled_step = min([self._shown.step, *self._shown.fresh])
        first = self._changes_until(last_settled_step)
        last = self._changes_until(moment.step)
        self._canvas.pixels.ravel()[self._pixels[first:last]] = self._inks[first:last]
        if self._glows:
            self._paint_glow(moment.fresh, last)

    def _paint_glow(self, fresh_steps: tuple[int, ...], last: int) -> None:
        """Light up the changes from each fresh step to the `last`. The newest get most light."""
        for level, step in zip(reversed(GLOW), reversed(fresh_steps), strict=False):
            first = self._changes_until(step)
            glowing = self._canvas.palette.glowing(self._inks[first:last], level)
            self._canvas.pixels.ravel()[self._pixels[first:last]] = glowing

    def _paint_route(self, moment: Moment) -> None:
        """Paint as much of the route as has grown back from the goal."""
        count = self._route_shares.searchsorted(moment.route, "right")
        self._canvas.pixels.ravel()[self._route[:count]] = self._canvas.palette["route"]

    def _changes_until(self, step: int) -> int:
        """Return how many changes have happened by the end of this step."""
        return int(self._steps.searchsorted(step, "right"))

    def _in_order_of_steps(self, changes: _PixelChanges) -> _PixelChanges:
        """Return the changes sorted by step, with their pixels as indices into the canvas."""
        order = np.argsort(changes.steps, kind="stable")
        return _PixelChanges(
            steps=changes.steps[order].astype(np.int64),
            pixels=self._on_canvas(changes.pixels[order]),
            inks=changes.inks[order].astype(np.uint8),
        )

    def _on_canvas(self, pixels: Array) -> Array:
        """Turn indices into the flattened box into indices into the flattened canvas."""
        y, x = np.divmod(pixels, self._box.width)
        row_length = self._canvas.pixels.shape[1]
        return np.asarray((y + self._box.y) * row_length + x + self._box.x)


class _Flood:
    """It works out the colours of a part of the maze. Its arrays are pictures of that part."""

    def __init__(self, look: Look, history: History, part: Box) -> None:
        self._look = look
        self._palette = look.palette
        self._history = history
        self._sampler = Sampler(look.geometry, look.maze, part)
        self._is_reached = history.when != NEVER
        # These are the shares of each pixel that are in the maze, are floor, and get explored.
        self._inside = self._sampler.mean(look.maze.grid.present)
        self._floor = self._sampler.mean(look.maze.floor)
        self._explored = self._sampler.mean(self._is_reached)
        halves_blocked = ((self._inside - self._floor).clip(0, 1) * 2).round().astype(int)
        self._blocked = halves_blocked * _HALF  # blocks cover none, half or all of a pixel
        self._is_edge = _edges(part, look.geometry.width, look.geometry.height)

    def empty_maze(self, backdrop: Array) -> Array:
        """Return the picture of the unexplored maze, laid on the backdrop."""
        palette, inside = self._palette, self._inside
        plain_floor = np.full(inside.shape, palette["floor"])
        floor = self._with_terrain_and_blocks(plain_floor, explored=False)
        picture = np.where(inside > 0.5, floor, backdrop).astype(np.uint8)
        is_rim = (inside > _RIM_FROM) & (inside < _INTERIOR_FROM)
        picture[is_rim] = palette["block" if self._look.geometry.blocks else "wall"]
        picture[self._is_edge & (inside > _EDGE_FROM)] = palette["wall"]
        return picture

    def changes(self) -> _PixelChanges:
        """Return every change of a pixel: when it is explored, and when it is visited again."""
        density = self._explored / np.maximum(self._floor, _TINY)
        is_coloured = (density > _PALE_FROM) & self._shows_floor()
        reached_at = self._mean_of_reached(self._history.when)
        steps = reached_at[is_coloured]
        pixels = np.flatnonzero(is_coloured)
        inks = self._explored_inks(density)[is_coloured]
        if self._history.again is not None:
            revisits = self._revisits(self._history.again, is_coloured, reached_at)
            steps = np.append(steps, revisits.steps)
            pixels = np.append(pixels, revisits.pixels)
            inks = np.append(inks, revisits.inks)
        last_step = max(self._look.steps, 1)
        return _PixelChanges(steps.round().clip(1, last_step), pixels, inks)

    def _shows_floor(self) -> Array:
        """Return whether each pixel is in the maze's interior, and not hidden by blocks."""
        is_interior = (self._inside >= _INTERIOR_FROM) & ~self._is_edge
        return np.asarray(is_interior & (self._blocked < LEVELS))

    def _revisits(self, again: Array, is_coloured: Array, reached_at: Array) -> _PixelChanges:
        """Return a second change for each coloured pixel with enough cells visited again.

        `again` holds the step of each cell's second visit, and `reached_at` each pixel's first.
        """
        is_revisited = again != NEVER
        share_revisited = self._mean_of_reached(is_revisited)
        shows = is_coloured & (share_revisited > _REVISITED_FROM)
        # Dividing by the share turns a mean over all reached cells into one over the revisited.
        mean_of_all = self._mean_of_reached(np.where(is_revisited, again, 0))
        revisited_at = mean_of_all[shows] / share_revisited[shows]
        steps = np.maximum(revisited_at, reached_at[shows])
        inks = np.full(len(steps), self._palette["active"])
        return _PixelChanges(steps, np.flatnonzero(shows), inks)

    def _explored_inks(self, density: Array) -> Array:
        """Return each pixel's explored colour. It is pale where little of its floor is explored."""
        palette, history = self._palette, self._history
        shade = self._mean_of_reached(history.shade).clip(0, 1)
        inks = palette.shaded(palette.explored, shade)
        if history.second is not None:
            is_second = self._mean_of_reached(history.second) > 0.5
            inks = np.where(is_second, palette.shaded(palette.second, shade), inks)
        paleness = np.where(density < _FULL_FROM, _HALF, 0)
        inks = palette.blend(palette["floor"])[paleness, inks]
        return self._with_terrain_and_blocks(inks, explored=True)

    def _mean_of_reached(self, values: Array) -> Array:
        """Return each pixel's mean of a value, over those of its cells that are ever reached."""
        total = self._sampler.mean(np.where(self._is_reached, values, 0))
        return np.asarray(total / np.maximum(self._explored, _TINY))

    def _with_terrain_and_blocks(self, inks: Array, explored: bool) -> Array:
        """Return the colours with the terrain and the blocks laid over them."""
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


def _route_pixels(geometry: Geometry, route: Array | None, part: Box) -> tuple[Array, Array]:
    """Return the route's pixels from the goal back, and the share of it at which each appears."""
    if route is None:
        return np.empty(0, int), np.empty(0)
    appears_at = _route_picture(geometry, route, part).ravel()
    pixels = np.flatnonzero(appears_at <= 1)
    in_order = pixels[np.argsort(appears_at[pixels], kind="stable")]
    return in_order, appears_at[in_order]


def _route_picture(geometry: Geometry, route: Array, part: Box) -> Array:
    """Return for each pixel the share of the route that first covers it, or else infinity."""
    points, shares = _points_along(geometry, route[::-1])
    picture = np.full((part.height, part.width), np.inf)
    for offset in _brush(geometry, len(route)):
        brushed = points + offset
        x = brushed.real.astype(int).clip(0, geometry.width - 1) - part.x
        y = brushed.imag.astype(int).clip(0, geometry.height - 1) - part.y
        shows = are_within(x, y, part.width, part.height)
        np.minimum.at(picture, (y[shows], x[shows]), shares[shows])
    return picture


def _points_along(geometry: Geometry, cells: Array) -> tuple[Array, Array]:
    """Return evenly spaced points along a route, and the share of it that leads up to each."""
    points_per_cell = max(1, geometry.pitch)  # so that no pixel and no cell is left out
    count = math.ceil(len(cells) * points_per_cell)
    moves_made = np.linspace(0, len(cells) - 1, count)
    points = np.interp(moves_made, np.arange(len(cells)), geometry.flood_centres(cells))
    shares = (moves_made + 1) / len(cells)
    return points, shares


def _brush(geometry: Geometry, route_cells: int) -> Array:
    """Return the pixels of the dot that draws the route, as offsets from its centre."""
    relative_length = route_cells * geometry.pitch / (geometry.width + geometry.height)
    # A long route is drawn thin, or it would hide the maze.
    radius = _THICK_RADIUS if relative_length < _LONG_ROUTE else _THIN_RADIUS
    radius *= max(1, min(geometry.size) / _USUAL_SIDE)
    offsets = pixel_centres(math.ceil(radius) + 1)
    is_in_dot = coverage_of(abs(offsets) - radius) > _HALF
    return np.asarray(offsets[is_in_dot])
