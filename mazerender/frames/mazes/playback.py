"""A playback says what a maze looks like at a moment. It knows colours and cells, but no pixels."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.mazes.geometry import Geometry
from mazerender.frames.mazes.parts import GRAIN_MASKS, PartSet, wall_masks
from mazerender.frames.palette import GLOW, Palette
from mazerender.frames.shapes import Form, Icon, Rectangle, Shape, Text
from mazerender.maze.graph import MazeGraph
from mazerender.spec.language import Language
from mazerender.text.results import cost_text
from mazerender.timeline.pace import Moment

_FINEST_GRAIN, _FINEST_WALLS = 7, 6  # pixels a cell


class Layer(NamedTuple):
    parts: PartSet
    ink: int
    masks: Array  # per cell, a bit for each part to draw


class Look(NamedTuple):
    fill: Array  # per cell, a palette index
    layers: list[Layer]  # from the bottom up; the same ones at every moment
    numbers: Array | None = None  # per cell, what is written in it; NaN for nothing


class Spread(NamedTuple):
    """A whole record at once, for mazes whose cells are too small to draw one by one."""

    when: Array  # per cell, the step that reaches it
    shade: Array  # per cell, from 0 to 1
    second: Array | None = None  # per cell, whether it takes the second ramp
    route: Array | None = None
    again: Array | None = None  # per cell, the step from which it counts as visited again


class Status(NamedTuple):
    """What a panel says of its record, each in wordings from long to short."""

    counts: Sequence[str] = ()
    verdict: Sequence[str] = ()  # once it has finished
    ink: str = "good"
    length: str = ""  # of its route
    note: Sequence[str] = ()  # in place of its panel's own


Sample = Form | Literal["line", "ramp", "cross"]


class LegendKey(NamedTuple):
    form: Sample
    inks: tuple[int, ...]
    label: str
    short: str  # the label where room is short
    rank: int  # its place in the legend
    dots: int = 0  # of terrain
    at_end: bool = False  # whether it appears only once a record has finished


# The legend's entries, in order.
_KEYS = (
    "start hero goal current head enemy plan frontier active sets explored done tracks "
    "from_goal read earlier dropped again reopened scanned cost route shortest cheapest slip better"
)


class Playback:
    """The maze alone. Subclasses play a record on it."""

    steps = 0
    marker_size: float = 1
    labelled = False
    ends_well = True

    def __init__(
        self, maze: MazeGraph, palette: Palette, language: Language, glow: bool = True
    ) -> None:
        self.language = language
        self.maze, self.palette, self.glows = maze, palette, glow
        self._fixed_layers = lru_cache(1)(self._ground_and_walls)
        self._ground = lru_cache(1)(self._bare_cells)
        self._ends = lru_cache(1)(self._start_and_goals)

    def check(self, geometry: Geometry) -> None:
        """Raise if it cannot be shown at this size."""

    def look(self, geometry: Geometry, moment: Moment) -> Look:
        return Look(self._ground(geometry), self._fixed_layers(geometry))

    def sprites(self, geometry: Geometry, moment: Moment) -> list[Shape]:
        """Markers that lie on top of the cells."""
        return list(self._ends(geometry))

    def writing(self, geometry: Geometry, look: Look, cells: Array) -> Iterator[Rectangle | Text]:
        """The text in these cells."""
        return iter(())

    def wall_ink(self, geometry: Geometry) -> int:
        """Walls that take many of the pixels are fainter, to let the colours show."""
        faint = "faint" if geometry.pitch > 2 else "uncarved"
        return self.palette["wall" if geometry.pitch >= _FINEST_WALLS else faint]

    def spread(self) -> Spread:
        return Spread(np.full(self.maze.grid.count, NEVER), np.zeros(self.maze.grid.count))

    def status(self, moment: Moment) -> Status:
        return Status()

    def nearness(self, step: int) -> float:
        """To the end, from 0 to 1: the pitch of that step's note."""
        return step / max(1, self.steps)

    def _near_the_goal(self, cell: int) -> float:
        centres = self.maze.grid.centres
        away = abs(centres[[cell, self.maze.start], None] - centres[list(self.maze.goals)])
        return 1 - float(away[0].min() / max(1, away[1].min()))

    def legend(self, geometry: Geometry, moment: Moment) -> list[LegendKey]:
        """What can be seen at that moment."""
        ends = [self._key("disc", "start", "start"), self._key("diamond", "goal", "goal")]
        return [*ends, *self._terrain_keys(geometry)]

    @cached_property
    def roughness(self) -> Array:
        """Per cell: 0 at the lowest cost, and 1 or 2 for the lower and upper half of the rest."""
        costs = self.maze.costs
        if costs is None:
            return np.zeros(self.maze.grid.count, np.uint8)
        known = np.unique(costs[self.maze.floor])
        steps = known[[0, (len(known) - 1) // 2]]
        return (np.searchsorted(steps, costs) * self.maze.floor).astype(np.uint8)

    def _key(
        self, form: Sample, inks: str | Array, name: str, phrase: str = "", **values: str
    ) -> LegendKey:
        """`inks` is a colour of the theme, or a ramp."""
        indices = (self.palette[inks],) if isinstance(inks, str) else tuple(inks.tolist())
        labels = self.language.forms(phrase or f"legend.{name}", **values)
        return LegendKey(form, indices, labels[0], labels[-1], _KEYS.split().index(name))

    def _bare_cells(self, geometry: Geometry) -> Array:
        block = self.palette["block" if geometry.pitch >= _FINEST_WALLS else "faint"]
        floor = np.where(self.maze.floor, self.palette["floor"], block)
        return self._tinted(floor.astype(np.uint8))

    def _tinted(self, fill: Array, explored: bool = False) -> Array:
        return (
            fill if self.maze.costs is None else self.palette.rough(fill, self.roughness, explored)
        )

    def _glow(self, fill: Array, order: Array, moment: Moment) -> None:
        """Light up the cells of the latest steps."""
        if not self.glows or not moment.fresh or moment.fresh[-1] == moment.step:
            return
        coverage = np.zeros(len(fill), np.uint8)
        for level, since in zip(GLOW[::-1], moment.fresh[::-1], strict=True):
            coverage[order[since : moment.step]] = level
        cells = order[moment.fresh[-1] : moment.step]
        fill[cells] = self.palette.glowing(fill[cells], coverage[cells])

    def _walls(self, geometry: Geometry, open_sides: Array | None = None) -> Layer:
        return Layer("wall", self.wall_ink(geometry), wall_masks(geometry, self.maze, open_sides))

    def _ground_and_walls(self, geometry: Geometry) -> list[Layer]:
        walls = self._walls(geometry)
        if self.maze.costs is None or geometry.pitch < _FINEST_GRAIN:
            return [walls]
        return [Layer("grain", self.palette["terrain"], GRAIN_MASKS[self.roughness]), walls]

    def _start_and_goals(self, geometry: Geometry) -> list[Shape]:
        icons = self._marker(geometry, "disc", geometry.centre(self.maze.start), "start")
        for goal in self.maze.goals:
            icons += self._marker(geometry, "diamond", geometry.centre(goal), "goal")
        return icons

    def _terrain_keys(self, geometry: Geometry) -> Iterator[LegendKey]:
        for level, costs in self._cost_ranges.items():
            tint = self.palette.rough(np.array([self.palette["floor"]]), np.array([level]), False)
            key = self._key("ramp", tint, "cost", costs=costs)
            yield key._replace(dots=2 * level if geometry.pitch >= _FINEST_GRAIN else 0)

    @cached_property
    def _cost_ranges(self) -> dict[int, str]:
        ranges = {}
        for level in np.flatnonzero(np.bincount(self.roughness)[1:]) + 1:
            costs = self.maze.entry_costs[self.roughness == level]
            ends = (cost_text(self.language, self.maze, end) for end in (costs.min(), costs.max()))
            ranges[int(level)] = "–".join(dict.fromkeys(ends))
        return ranges

    def _head(self, geometry: Geometry, order: Array, moment: Moment) -> list[Shape]:
        """A ring on the current cell. At a slow pace it slides on to a next that is a move away."""
        cells, slide = order[moment.step - 1 : moment.step + 1], max(0, moment.between - 0.5) * 2
        if not (slide and len(cells) == 2 and self.maze.allows(cells)[0]):
            slide = 0
        return self._marker(geometry, "ring", self._along(geometry, cells, slide), "head")

    def _along(self, geometry: Geometry, cells: Array | list[int], place: float) -> complex:
        """The point `place` moves along a route."""
        index = min(int(place), len(cells) - 1)
        here, there = (geometry.centre(cells[min(i, len(cells) - 1)]) for i in (index, index + 1))
        return here + (there - here) * (place - index)

    def _marker(
        self, geometry: Geometry, form: Form, at: complex, ink: str, size: float = 1
    ) -> list[Shape]:
        """An icon with a rim, never too small to find however small the cells."""
        smallest = min(8, 2.5 + max(geometry.width, geometry.height) / 160)
        radius = (
            size
            * self.marker_size
            * max(smallest, min(geometry.pitch * 0.42, 6 + geometry.pitch * 0.16))
        )
        rim = radius + max(1, radius * 0.2)
        icon = Icon(form, at.real, at.imag, radius, self.palette[ink])
        if self.palette.transparent and form == "ring":
            # Within its cell, since whatever turns transparent again costs an animation dearly.
            return [icon._replace(radius=min(radius, geometry.pitch / 2 - 1.5))]
        under = Icon(
            "disc" if form == "ring" else form, at.real, at.imag, rim, self.palette["floor"]
        )
        return [under, icon]
