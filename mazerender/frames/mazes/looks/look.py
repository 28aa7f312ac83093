"""The look of a maze alone, and what the looks of its records share. A look knows no pixels.

A look gives each cell a fill colour and layers of strokes, and puts markers on top. The pitch is
the size of a cell in pixels. An ink is a colour, and a key is an entry of the legend.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.legend_keys import LegendKey, Sample, keys_of_ends, legend_key
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import GRAIN_MASKS, Layer, wall_masks
from mazerender.frames.mazes.pins import Pin, PinShapes, pin_on
from mazerender.frames.palette import GLOW
from mazerender.frames.playbacks.playback import History, Playback
from mazerender.frames.shapes import Marker, Rectangle, Text
from mazerender.frames.style import Style
from mazerender.maze.grid_maze import grid_maze
from mazerender.text.results import cost_text
from mazerender.timeline.pace import Moment

_FINEST_PITCH_FOR_DOTS, _FINEST_PITCH_FOR_WALLS = 7, 6  # pixels a cell
MOVER_SIZE = 1.2  # of a marker that walks through the maze, beside one that stands still


class Paintwork(NamedTuple):
    """How every cell looks at one moment."""

    fill: Array  # per cell, a palette index
    layers: list[Layer]  # from the bottom up; the same ones at every moment
    numbers: Array | None = None  # per cell, what is written in it; NaN for nothing


class Look:
    """It says how a maze looks at each moment. Its points count from the top left of the maze."""

    marker_size: float = 1
    route: Array | None = None  # that it shows in the end
    cells_in_view: Array | None = None  # if a fixed window leaves the others out

    def __init__(self, playback: Playback, geometry: Geometry, style: Style) -> None:
        self.maze = grid_maze(playback.space, "this picture")
        self.playback = playback
        self.steps = playback.steps
        self.geometry = geometry
        self.style = style
        self.palette = style.palette
        self._pin_shapes = PinShapes(geometry, style.palette)

    def check(self, cells_shown: tuple[float, float]) -> None:
        """Raise if it cannot be shown at this size, with so many cells across and down."""

    def paintwork(self, moment: Moment) -> Paintwork:
        """Return every cell's colour and strokes at that moment."""
        return Paintwork(self._ground, self._fixed_layers)

    def pins(self, moment: Moment) -> list[Pin]:
        """Return the pins that stand on the cells, from the bottom up."""
        return [pin_on(self.maze.start, "disc", "start", self.marker_size), *self._goal_pins]

    def markers(self, moment: Moment) -> list[Marker]:
        """Return the shapes that lie on top of the cells."""
        return self._pin_shapes.of(self.pins(moment))

    def writing(
        self, geometry: Geometry, moment: Moment, cells: Array
    ) -> Iterator[Rectangle | Text]:
        """Yield the text in these cells, where a geometry places them."""
        return iter(())

    def history(self) -> History:
        """Return what a flood shows, where cells are too small to draw one by one."""
        return History(np.full(self.maze.count, NEVER), np.zeros(self.maze.count))

    def legend(self, moment: Moment) -> list[LegendKey]:
        """Return a key for each thing that can be seen at that moment."""
        return [*keys_of_ends(self.style), *self._terrain_keys]

    @property
    def wall_ink(self) -> int:
        """This is the colour of the walls. In a fine maze it is faint, to let the cells show."""
        if self.geometry.pitch >= _FINEST_PITCH_FOR_WALLS:
            return self.palette["wall"]
        if self.geometry.pitch > 2:
            return self.palette["faint"]
        return self.palette["uncarved"]

    @cached_property
    def roughness(self) -> Array:
        """This is each cell's level of cost: 0 at the lowest, 1 up to the middle one, 2 above.

        Solid cells have 0, and so has every cell of a maze without costs.
        """
        costs = self.maze.given_costs  # each distinct cost, from the lowest up
        if costs is None:
            return np.zeros(self.maze.count, np.uint8)
        lowest = costs[0]
        middle = costs[(len(costs) - 1) // 2]
        # This counts how many of the two each cost exceeds. With [1, 3], the costs [1, 2, 3, 9]
        # give [0, 1, 1, 2].
        levels = np.searchsorted([lowest, middle], self.maze.entry_costs)
        return np.where(self.maze.floor, levels, 0).astype(np.uint8)

    # The cells

    @cached_property
    def _ground(self) -> Array:
        """This is the colour of each cell before anything is explored."""
        block = self.palette["block" if self.geometry.pitch >= _FINEST_PITCH_FOR_WALLS else "faint"]
        fill = np.where(self.maze.floor, self.palette["floor"], block)
        return self._tinted(fill.astype(np.uint8), explored=False)

    @cached_property
    def _fixed_layers(self) -> list[Layer]:
        """These layers are the same at every moment: the terrain's dots, and the walls."""
        if not self._has_terrain_dots:
            return [self._walls()]
        grain = Layer("grain", self.palette["terrain"], GRAIN_MASKS[self.roughness])
        return [grain, self._walls()]

    @property
    def _has_terrain_dots(self) -> bool:
        return self.maze.has_costs and self.geometry.pitch >= _FINEST_PITCH_FOR_DOTS

    def _walls(self, open_sides: Array | None = None) -> Layer:
        """Return the layer of walls, with the maze's own passages unless others are given."""
        return Layer("wall", self.wall_ink, wall_masks(self.maze, open_sides))

    def _tinted(self, fill: Array, explored: bool) -> Array:
        """Return the cells' colours with the terrain's tint on them."""
        return self.palette.rough(fill, self.roughness, explored) if self.maze.has_costs else fill

    def _add_glow(self, fill: Array, order: Array, moment: Moment) -> None:
        """Light up the cells of the latest steps in `fill`, which has a colour for each cell.

        `order` has the cell of each step. At step 20 with a `moment.fresh` of (18, 15), the cells
        of steps 19 and 20 get the first and strongest `GLOW`, and those of 16 to 18 the second.
        """
        if not self.style.glow or not moment.fresh:
            return
        oldest_fresh_step = moment.fresh[-1]
        if oldest_fresh_step == moment.step:  # no step has been taken lately
            return
        strength_by_cell = np.zeros(len(fill), np.uint8)
        # The oldest come first, so that the stronger glow of newer steps overwrites theirs.
        for strength, since_step in zip(reversed(GLOW), reversed(moment.fresh), strict=True):
            strength_by_cell[order[since_step : moment.step]] = strength
        glowing_cells = order[oldest_fresh_step : moment.step]
        fill[glowing_cells] = self.palette.glowing(
            fill[glowing_cells], strength_by_cell[glowing_cells]
        )

    # The markers

    @cached_property
    def _goal_pins(self) -> list[Pin]:
        return [pin_on(goal, "diamond", "goal", self.marker_size) for goal in self.maze.goals]

    # The legend

    def _key(
        self, form: Sample, inks: str | Array, name: str, phrase: str = "", **values: str
    ) -> LegendKey:
        return legend_key(self.style, form, inks, name, phrase, **values)

    @cached_property
    def _terrain_keys(self) -> list[LegendKey]:
        """These are the keys of the levels of rough terrain that the maze has."""
        keys = []
        for level in (1, 2):
            costs = self.maze.entry_costs[self.roughness == level]
            if len(costs) > 0:
                keys.append(self._terrain_key(level, costs))
        return keys

    def _terrain_key(self, level: int, costs: Array) -> LegendKey:
        """Return a key with the tint and the dots of one level of terrain, named by its costs."""
        floor = np.array([self.palette["floor"]])
        tint = self.palette.rough(floor, np.array([level]), explored=False)
        key = self._key("ramp", tint, "cost", costs=self._range_of(costs))
        dot_count = 2 * level if self._has_terrain_dots else 0
        return key._replace(dots=dot_count)

    def _range_of(self, costs: Array) -> str:
        """Return the lowest and the highest of the costs as text, such as "2–5"."""
        lowest = cost_text(self.style.language, self.maze, costs.min())
        highest = cost_text(self.style.language, self.maze, costs.max())
        return lowest if lowest == highest else f"{lowest}–{highest}"


def smaller_size(cells_shown: tuple[float, float], scale: float) -> str:
    """Return a size to suggest, such as "8x5", with that share of the cells across and down."""
    columns, rows = cells_shown
    fewer_columns = max(1, int(columns * scale))
    fewer_rows = max(1, int(rows * scale))
    return f"{fewer_columns}x{fewer_rows}"
