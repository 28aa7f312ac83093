"""A made-up town on a river.

It is planned with straight roads, in blocks. Main roads cross it and bridge the river, lesser ones
cut it into districts, and each district gets a grid of its own. Streets are then thinned out
towards its edge, and the whole plan is bent.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import chain, compress
from random import Random
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.maps.earth import RADIUS
from mazerender.maps.lines import Lines, MapData, Water
from mazerender.maps.parts import largest_part
from mazerender.maps.rules import Passage, passage_of
from mazerender.maps.ways import streets_along
from mazerender.spec import defaults
from mazerender.spec.tables import MazeSpec, Travel
from mazerender.trace.generators.plots import (
    Plot,
    Road,
    cut,
    is_inside,
    longest_side,
    middle_of,
    square,
)

_CENTRE = complex(-40, 30)  # degrees; in the open Atlantic, where there is no real town
_BLOCK_METRES = 80
_JUNCTIONS_A_BLOCK = 0.8
_COUNTRY = 1.7  # how far the main roads run, in radii of the town
_RIVER_HALF_WIDTH = 1.1  # blocks, as are the next
_QUAY_WIDTH = 0.35
_BETWEEN_BRIDGES = 30
_LONGEST_DISTRICT = 19
_DOWNTOWN_SHARE = 0.42  # of the radius; within it, streets run one way in turn
_PARK_CHANCE = 0.05
_BENDS_A_BLOCK = 2


class _Stretches(NamedTuple):
    """These are stretches of roads, each from one crossing to the next."""

    starts: Array
    ends: Array
    passages: list[Passage]


def town(spec: MazeSpec, junctions: int) -> MapData:
    plan = _TownPlan(Random(spec.seed), math.sqrt(junctions / _JUNCTIONS_A_BLOCK / math.pi))
    stretches = _connected(plan.stretches(spec.travel or defaults.TRAVEL))
    lines = plan.courses(stretches.starts, stretches.ends)
    water = Water(lakes=Lines.through([plan.river_outline()]))
    return MapData(
        streets_along(lines, stretches.passages), water, "a made-up town", is_from_osm=False
    )


class _TownPlan:
    def __init__(self, random: Random, radius: float) -> None:
        self._random = random
        self._radius = radius
        self._river_y = radius * random.uniform(0.15, 0.3)
        self._turn = self._any_heading()
        self._phases = [random.uniform(0, math.tau) for _ in range(8)]
        self._roads: list[Road] = []
        for plot in self._land_between_main_roads():
            self._divide(plot)

    def stretches(self, travel: Travel) -> _Stretches:
        """Return the stretches that exist and are open. The roads are used up, to free memory."""
        ends: list[complex] = []
        passages = []
        while self._roads:
            road = self._roads.pop()
            built = [stretch for stretch in road.stretches() if self._is_built(road, *stretch)]
            if passage := passage_of(road.tags, travel):
                ends += chain.from_iterable(built)
                passages += [passage] * len(built)
        return _Stretches(np.array(ends[0::2]), np.array(ends[1::2]), passages)

    def courses(self, starts: Array, ends: Array) -> Lines:
        """Return each straight stretch as a bent line in degrees."""
        sizes = 2 + (abs(ends - starts) * _BENDS_A_BLOCK).astype(int)
        bounds = np.append(0, sizes.cumsum())
        shares = (np.arange(bounds[-1]) - bounds[:-1].repeat(sizes)) / (sizes - 1).repeat(sizes)
        points = starts.repeat(sizes) * (1 - shares) + ends.repeat(sizes) * shares
        return Lines(_in_degrees(self._bent(points) * self._turn), bounds)

    def river_outline(self) -> Array:
        east = 2 * _COUNTRY * self._radius
        shore = _RIVER_HALF_WIDTH - _QUAY_WIDTH
        north, south = 1j * (self._river_y + shore), 1j * (self._river_y - shore)
        starts, ends = (
            np.array([north - east, south + east]),
            np.array([north + east, south - east]),
        )
        banks = self.courses(starts, ends).points
        return np.append(banks, banks[0])

    # The straight plan

    def _land_between_main_roads(self) -> list[Plot]:
        """Lay the quays and the main roads. Return the plots between them, but not the river's."""
        quays = [
            self._road(1j * (self._river_y + side * _RIVER_HALF_WIDTH), 1, "secondary")
            for side in (-1, 1)
        ]
        plots = [square(_COUNTRY * self._radius)]
        for road in [*quays, *self._main_roads()]:
            plots = [part for plot in plots for part in cut(plot, road)]
        return [
            plot for plot in plots if abs(middle_of(plot).imag - self._river_y) > _RIVER_HALF_WIDTH
        ]

    def _main_roads(self) -> Iterator[Road]:
        """Yield three that meet near the centre, and then more on both sides, across the river."""
        random = self._random
        for degrees in 40, 90, 140:
            heading = cmath.rect(1, math.radians(degrees + random.uniform(-8, 8)))
            yield self._road(self._any_heading() * self._radius / 12, heading, "primary")
        bridges_a_side = max(1, round(self._radius / _BETWEEN_BRIDGES))
        for number in range(1, bridges_a_side + 1):
            for side in -1, 1:
                x = side * self._radius * (number - random.uniform(0.2, 0.4)) / bridges_a_side
                yield self._road(x, cmath.rect(1, random.uniform(1.4, 1.75)), "secondary")

    def _divide(self, plot: Plot) -> None:
        """Halve the plot by roads until the parts are districts, and give those their streets."""
        start, end, road = longest_side(plot)
        length = abs(end - start)
        if length < _LONGEST_DISTRICT:
            if self._outwardness(middle_of(plot)) < 1.2:
                self._lay_grid(plot)
            return
        origin = start + (end - start) * self._random.uniform(0.4, 0.6)
        heading = road.heading * cmath.rect(1, math.pi / 2 + self._random.uniform(-0.15, 0.15))
        highway = "secondary" if length > 2.5 * _LONGEST_DISTRICT else "tertiary"
        for part in cut(plot, self._road(origin, heading, highway)):
            self._divide(part)

    def _lay_grid(self, plot: Plot) -> None:
        """Lay streets along the plot's longest side, and across it. A park gets paths."""
        random, middle = self._random, middle_of(plot)
        start, _, road = longest_side(plot)
        highway = "footway" if random.random() < _PARK_CHANCE else "residential"
        is_downtown = abs(middle) < _DOWNTOWN_SHARE * self._radius
        spacing = 0.85 + 0.25 * self._outwardness(middle)
        across = self._parallels(plot, start, road.heading * 1j, spacing * random.uniform(1, 1.7))
        along = self._parallels(plot, start, road.heading, spacing)
        for streets in across, along:
            for number, street in enumerate(streets):
                street.tags["highway"] = highway
                if is_downtown and highway == "residential":
                    street.tags["oneway"] = "yes" if number % 2 else "-1"
        for street in along:
            for other in across:
                point = street.origin + street.offset(other.origin).real * street.heading
                if is_inside(point, plot):
                    street.cross(other)

    def _parallels(self, plot: Plot, corner: complex, heading: complex, gap: float) -> list[Road]:
        """Lay streets over the plot, which keep a gap from each other and from its far corners."""
        offsets = [((side.start - corner) / heading).imag for side in plot]
        count = round((max(offsets) - min(offsets)) / gap)
        inner_offsets = np.linspace(min(offsets), max(offsets), count + 1)[1:-1].tolist()
        streets = [self._road(corner + 1j * heading * y, heading, "") for y in inner_offsets]
        for street in streets:
            cut(plot, street)
        return streets

    def _road(self, origin: complex, heading: complex, highway: str) -> Road:
        road = Road(origin, heading, {"highway": highway})
        self._roads.append(road)
        return road

    def _any_heading(self) -> complex:
        return cmath.rect(1, self._random.uniform(0, math.tau))

    # What makes it look grown

    def _outwardness(self, point: complex) -> float:
        """Return 0 at the centre, and 1 at the town's uneven edge."""
        angle, phases = cmath.phase(point), self._phases
        bulge = 0.1 * math.sin(3 * angle + phases[0]) + 0.06 * math.sin(7 * angle + phases[1])
        return abs(point) / (self._radius * (1 + bulge))

    def _is_built(self, road: Road, start: complex, end: complex) -> bool:
        """Tell whether a stretch exists. Gaps make longer blocks, and in the suburbs dead ends."""
        outwardness = self._outwardness((start + end) / 2)
        highway = road.tags["highway"]
        if highway == "primary" or "oneway" in road.tags:
            return True
        if highway in ("secondary", "tertiary"):
            return outwardness < (1.3 if highway == "secondary" else 1.02)
        return outwardness < 1 and self._random.random() > 0.04 + 0.3 * outwardness**2

    def _bent(self, points: Array) -> Array:
        """Return the points moved by waves: long ones everywhere, and short ones in the suburbs."""
        x, y, phases = points.real, points.imag, self._phases
        long_waves = np.sin(y / 11 + phases[2]) + 1j * np.sin(x / 13 + phases[3])
        short_waves = np.sin(y / 2.6 + x / 7 + phases[4]) + 1j * np.sin(x / 2.9 - y / 6 + phases[5])
        outwardness = (abs(points) / self._radius).clip(max=1)
        meander = np.sin(x / 7 + phases[6]) + np.sin(x / 17 + phases[7])
        nearness_to_river = np.exp(-(((y - self._river_y) / 14) ** 2))
        moves = 1.3 * long_waves + 0.4 * outwardness**2 * short_waves
        return np.asarray(points + moves + 2.4j * meander * nearness_to_river)


def _connected(stretches: _Stretches) -> _Stretches:
    """Return the stretches without those that the gaps have cut off."""
    crossings, numbers = np.unique(np.append(stretches.starts, stretches.ends), return_inverse=True)
    tails, heads = np.split(numbers, 2)
    part = largest_part(np.append(tails, heads), np.append(heads, tails), len(crossings))
    is_kept = np.isin(tails, part)
    passages = list(compress(stretches.passages, is_kept.tolist()))
    return _Stretches(stretches.starts[is_kept], stretches.ends[is_kept], passages)


def _in_degrees(points: Array) -> Array:
    """Return points of the plan on the Earth, with seven decimals as in OpenStreetMap."""
    northward = points * math.degrees(_BLOCK_METRES / RADIUS)
    eastward = northward.real / math.cos(math.radians(_CENTRE.imag))
    return np.asarray((_CENTRE + eastward + 1j * northward.imag).round(7))
