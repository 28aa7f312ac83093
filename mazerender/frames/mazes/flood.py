"""Painting a maze whose cells are too small to see.

Every pixel gets a colour, and the step at which it takes it. With the pixels sorted by that step,
a frame is one slice of them. Such a picture is called a flood.

A pixel holds many cells. An array "by cell" has one value for each cell of the maze, and an array
"by pixel" is a picture, indexed by [y, x]. An ink is a colour's index in the palette.
"""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.canvas import Canvas
from mazerender.frames.mazes.looks.look import Look
from mazerender.frames.mazes.sampler import Sampler
from mazerender.frames.palette import GLOW, LEVELS
from mazerender.frames.shapes import Box
from mazerender.timeline.pace import Moment

_HALF_COVERAGE = LEVELS // 2
_TINY_DIVISOR = 1e-6  # stands in for 0

# What a pixel shows depends on the share of it that lies in the maze.
_RIM_FROM = 0.08  # with less it is outside
_EDGE_FROM = 0.3  # with more, an outermost pixel of the picture is a wall
_INTERIOR_FROM = 0.75  # with less it is the maze's rim

# Its colour depends on the share of its floor that is explored.
_PALE_FROM = 0.15
_FULL_FROM = 0.55

_LEAST_REVISITED_SHARE = 0.3  # of its explored cells, above which a second visit shows


class _PixelChanges(NamedTuple):
    """At `steps[i]`, the pixel `pixels[i]` takes the colour `inks[i]`."""

    steps: Array
    pixels: Array  # indices into the flattened picture
    inks: Array


class FloodPainter:
    """It paints a maze by setting the pixels whose steps have come."""

    def __init__(self, canvas: Canvas, box: Box, look: Look) -> None:
        self._canvas = canvas
        self._box = box
        self._glows = look.style.glow
        flood = _Flood(look)
        self._empty_maze = flood.empty_maze(backdrop=canvas.pixels[self._box.slices])
        self._steps, self._pixels, self._inks = self._in_order_of_steps(flood.changes())
        self._shown_moment = Moment(0)
        canvas.paste(self._box.slices, self._empty_maze)

    def paint(self, moment: Moment) -> None:
        """Bring the pixels from the moment that they show to this one."""
        if moment.step < self._shown_moment.step:
            self._rewind()
        self._paint_explored(moment)
        self._canvas.touched[self._box.y : self._box.bottom] = True
        self._shown_moment = moment

    def _rewind(self) -> None:
        """Show the maze as it is before the first step."""
        self._canvas.paste(self._box.slices, self._empty_maze)
        self._shown_moment = Moment(0)

    def _paint_explored(self, moment: Moment) -> None:
        """Make the changes that are new at this moment, and repaint those that were glowing."""
        # `fresh` has the recent steps after which the changes on the canvas still glow.
        last_settled_step = min([self._shown_moment.step, *self._shown_moment.fresh])
        first_change = self._count_changes_until(last_settled_step)
        end_change = self._count_changes_until(moment.step)
        pixels = self._pixels[first_change:end_change]
        self._canvas.pixels.ravel()[pixels] = self._inks[first_change:end_change]
        if self._glows:
            self._paint_glow(moment.fresh, end_change)

    def _paint_glow(self, fresh_steps: tuple[int, ...], end_change: int) -> None:
        """Light up the latest changes, which end before `end_change`. The newest get most light.

        `fresh_steps` are the steps of a little while ago, the latest first. The changes since the
        oldest are lit first, and the stronger light of newer ones overwrites theirs.
        """
        for strength, step in zip(reversed(GLOW), reversed(fresh_steps), strict=False):
            first_change = self._count_changes_until(step)
            glowing = self._canvas.palette.glowing(self._inks[first_change:end_change], strength)
            self._canvas.pixels.ravel()[self._pixels[first_change:end_change]] = glowing

    def _count_changes_until(self, step: int) -> int:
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
    """It works out the colour of each pixel of the maze, and when it changes."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._palette = look.palette
        self._history = look.history()
        self._sampler = Sampler(look.geometry, look.maze)
        self._is_reached = self._history.reached_at != NEVER  # by cell; the rest are by pixel
        # These are the shares of each pixel that are in the maze, are floor, and get explored.
        self._maze_share = self._sampler.mean(look.maze.grid.present)
        self._floor_share = self._sampler.mean(look.maze.floor)
        self._explored_share = self._sampler.mean(self._is_reached)
        halves_blocked = ((self._maze_share - self._floor_share).clip(0, 1) * 2).round().astype(int)
        self._block_coverage = halves_blocked * _HALF_COVERAGE  # none, half or all of a pixel
        self._is_edge = np.ones(self._maze_share.shape, bool)  # the picture's outermost pixels
        self._is_edge[1:-1, 1:-1] = False

    def empty_maze(self, backdrop: Array) -> Array:
        """Return the picture of the unexplored maze, laid on the backdrop."""
        palette, maze_share = self._palette, self._maze_share
        plain_floor = np.full(maze_share.shape, palette["floor"])
        floor = self._with_terrain_and_blocks(plain_floor, explored=False)
        picture = np.where(maze_share > 0.5, floor, backdrop).astype(np.uint8)
        # The maze's outline runs through the pixels that lie partly in it, and along the edges
        # of the picture where the maze reaches them.
        is_rim = (maze_share > _RIM_FROM) & (maze_share < _INTERIOR_FROM)
        picture[is_rim] = palette["block" if self._look.geometry.blocks else "wall"]
        picture[self._is_edge & (maze_share > _EDGE_FROM)] = palette["wall"]
        return picture

    def changes(self) -> _PixelChanges:
        """Return every change of a pixel: when it is explored, and when it is visited again."""
        # These four are by pixel. A pixel changes at the mean of its cells' steps.
        floor_share = np.maximum(self._floor_share, _TINY_DIVISOR)
        explored_share_of_floor = self._explored_share / floor_share
        is_coloured = (explored_share_of_floor > _PALE_FROM) & self._shows_floor()
        coloured_at = self._pixel_means_over_reached_cells(self._history.reached_at)

        # These three are flat, with one entry for each change.
        steps = coloured_at[is_coloured]
        pixels = np.flatnonzero(is_coloured)
        inks = self._explored_inks(explored_share_of_floor)[is_coloured]
        if self._history.revisited_at is not None:
            revisits = self._revisits(self._history.revisited_at, is_coloured, coloured_at)
            steps = np.append(steps, revisits.steps)
            pixels = np.append(pixels, revisits.pixels)
            inks = np.append(inks, revisits.inks)
        last_step = max(self._look.steps, 1)
        return _PixelChanges(steps.round().clip(1, last_step), pixels, inks)

    def _shows_floor(self) -> Array:
        """Return whether each pixel is in the maze's interior, and not hidden by blocks."""
        is_interior = (self._maze_share >= _INTERIOR_FROM) & ~self._is_edge
        return np.asarray(is_interior & (self._block_coverage < LEVELS))

    def _revisits(
        self, second_visit_at: Array, is_coloured: Array, coloured_at: Array
    ) -> _PixelChanges:
        """Return a second change of colour for each pixel in which enough cells are visited twice.

        `second_visit_at` is by cell: the step of its second visit, or NEVER. The other two are by
        pixel: whether it changes colour a first time, and at which step.
        """
        is_cell_revisited = second_visit_at != NEVER
        step_or_zero = np.where(is_cell_revisited, second_visit_at, 0)  # by cell
        revisited_share = self._pixel_means_over_reached_cells(is_cell_revisited)  # by pixel
        is_recoloured = is_coloured & (revisited_share > _LEAST_REVISITED_SHARE)

        # The arrays below are flat, with one entry for each recoloured pixel.
        mean_steps = self._means_over_revisited_cells(step_or_zero, revisited_share, is_recoloured)
        steps = np.maximum(mean_steps, coloured_at[is_recoloured])  # never before the first change
        inks = np.full(len(steps), self._palette["active"])
        return _PixelChanges(steps, np.flatnonzero(is_recoloured), inks)

    def _means_over_revisited_cells(
        self, step_or_zero: Array, revisited_share: Array, is_wanted: Array
    ) -> Array:
        """Return the mean step of the second visits in each wanted pixel, as a flat array.

        `step_or_zero` is by cell, with 0 for a cell that is not revisited. The other two are by
        pixel. Dividing by the share takes the zeros out of the mean: the steps [0, 0, 10, 30] have
        the mean 10 and the share 0.5, which gives 20.
        """
        mean_with_zeros = self._pixel_means_over_reached_cells(step_or_zero)
        return np.asarray(mean_with_zeros[is_wanted] / revisited_share[is_wanted])

    def _explored_inks(self, explored_share_of_floor: Array) -> Array:
        """Return the ink that each pixel has once the pixel is explored.

        The mean shade of a pixel's cells picks the ink from a ramp of colours. Some cells take a
        second ramp, such as those reached from the goal.
        """
        palette, history = self._palette, self._history
        shade = self._pixel_means_over_reached_cells(history.shade).clip(0, 1)
        inks = palette.shaded(palette.explored, shade)
        if history.takes_second_ramp is not None:
            second_ramp_share = self._pixel_means_over_reached_cells(history.takes_second_ramp)
            inks = np.where(second_ramp_share > 0.5, palette.shaded(palette.second, shade), inks)
        # Where little is explored, the floor's colour is laid half over the ink to make it paler.
        # `blend` gives a table of the mixed inks, by [coverage, ink underneath].
        floor_coverage = np.where(explored_share_of_floor < _FULL_FROM, _HALF_COVERAGE, 0)
        inks = palette.blend(palette["floor"])[floor_coverage, inks]
        return self._with_terrain_and_blocks(inks, explored=True)

    def _pixel_means_over_reached_cells(self, cell_values: Array) -> Array:
        """Turn values by cell into means by pixel, over only the cells that are ever reached.

        A pixel with the values [4, 8, unreached, unreached] has the mean 3 with zeros for the
        unreached. Dividing by its explored share, 0.5, gives 6. With no reached cell it gets 0.
        """
        mean_with_zeros = self._sampler.mean(np.where(self._is_reached, cell_values, 0))
        return np.asarray(mean_with_zeros / np.maximum(self._explored_share, _TINY_DIVISOR))

    def _with_terrain_and_blocks(self, inks: Array, explored: bool) -> Array:
        """Return the colours with the terrain and the blocks laid over them."""
        palette = self._palette
        if self._look.maze.has_costs:
            roughness = self._sampler.mean(self._look.roughness).round().astype(int)
            inks = palette.rough(inks, roughness, explored)
        return np.asarray(palette.blend(palette["block"])[self._block_coverage, inks])
