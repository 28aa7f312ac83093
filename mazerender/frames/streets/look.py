"""The colours of a map at each moment. A look knows no pixels.

A street lights up when the search takes a junction that it leaves. That junction is its owner, and
the street has the owner's colour: hot while it is among the latest, and then its shade of distance.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array, distances_along
from mazerender.frames.legend_keys import (
    LegendKey,
    key_of_best_route,
    keys_of_ends,
    keys_of_routes,
    legend_key,
)
from mazerender.frames.playbacks.playback import Playback, Spot
from mazerender.frames.playbacks.searching import SearchPlayback
from mazerender.frames.street_colours import HEATS
from mazerender.frames.style import Style
from mazerender.maps.street_map import CUT_OFF, StreetMap
from mazerender.timeline.pace import Moment

# The share of the steps so far that have each heat from the first or more: 0.24 are a little warm.
_SHARES_OF_HEATS = (0.24, 0.14, 0.075, 0.03)
_NO_JUNCTIONS = np.empty(0, int)


class Course(NamedTuple):
    """A bold line along some streets, of which the part from `first_piece` on is shown."""

    points: Array  # in flat metres
    metres: Array  # from its start to each point
    ink: str
    first_piece: int = 0

    def point_at(self, share: float) -> complex:
        return complex(np.interp(share * self.metres[-1], self.metres, self.points))

    def last_part(self, share: float) -> "Course":
        first_piece = self.metres.searchsorted((1 - share) * self.metres[-1], side="right") - 1
        return self._replace(first_piece=int(first_piece))


class StreetLook:
    """The look of a map alone.

    Arrays by junction have one more item, for the streets that stay plain. Its index is CUT_OFF.
    """

    def __init__(self, playback: Playback, style: Style) -> None:
        assert isinstance(playback.space, StreetMap)
        self.city = playback.space
        self.steps = playback.steps
        self.style = style
        self.colours = style.palette.streets
        self.route: Course | None = None

    @cached_property
    def owners(self) -> Array:
        """This is the junction whose ink each street takes."""
        return np.full(len(self.city.streets.tails), CUT_OFF)

    def inks(self, moment: Moment) -> Array:
        """Return the ink of each junction."""
        return np.full(self.city.count + 1, self.colours.plain, np.uint8)

    def stage(self, moment: Moment) -> object:
        """Return a key that is equal for all moments of the same inks and courses."""
        return moment.step, moment.route

    def courses(self, moment: Moment) -> list[Course]:
        return []

    def waiting(self, moment: Moment) -> Array:
        """Return the junctions on the frontier, while the search runs."""
        return _NO_JUNCTIONS

    def current(self, moment: Moment) -> int | None:
        return None

    def misstep(self, moment: Moment) -> Spot | None:
        return None

    def legend(self, moment: Moment, is_close: bool) -> list[LegendKey]:
        keys = keys_of_ends(self.style)
        if is_close and self.city.streets.is_one_way.any():
            keys.append(legend_key(self.style, "arrow", "muted", "one_way"))
        return keys


class StreetRouteLook(StreetLook):
    """It shows one route, and nothing of the search that found it."""

    def __init__(self, playback: SearchPlayback, style: Style) -> None:
        super().__init__(playback, style)
        self.playback = playback
        self.route = self._course(playback.run.drawn_route, "route")

    def courses(self, moment: Moment) -> list[Course]:
        """Return as much of the route as has grown back from the goal."""
        return [self.route.last_part(moment.route)] if self.route and moment.route else []

    def legend(self, moment: Moment, is_close: bool) -> list[LegendKey]:
        return [*super().legend(moment, is_close), *self._keys_of_search(moment, is_close)]

    def _keys_of_search(self, moment: Moment, is_close: bool) -> Iterator[LegendKey]:
        yield key_of_best_route(self.style, self.city)

    def _course(self, junctions: Array | None, ink: str) -> Course | None:
        if junctions is None or len(junctions) < 2:
            return None
        points = self.city.course_of(junctions)
        return Course(points, distances_along(points), ink)


class StreetSearchLook(StreetRouteLook):
    def __init__(self, playback: SearchPlayback, style: Style) -> None:
        super().__init__(playback, style)
        search = self._search = playback.search
        no_second_front = np.zeros(self.city.count, bool)
        self._from_goal = no_second_front if search.from_goal is None else search.from_goal

    @cached_property
    def owners(self) -> Array:
        """A search from the goal runs backwards, so it lights the streets that enter a junction."""
        streets = self.city.streets
        tails, heads = streets.tails, streets.heads
        taken_at = np.append(self._search.expanded, NEVER)
        if self._search.from_goal is None and self._search.route is not None:
            taken_at[self._search.route[-1]] = NEVER  # it stops there, and looks at no street
        from_goal = np.append(self._from_goal, False)
        by_tail = np.where(streets.is_one_way & from_goal[tails], NEVER, taken_at[tails])
        by_head = np.where(streets.is_one_way & ~from_goal[heads], NEVER, taken_at[heads])
        owners = np.where(by_tail <= by_head, tails, heads)
        return np.where(np.minimum(by_tail, by_head) == NEVER, CUT_OFF, owners)

    def inks(self, moment: Moment) -> Array:
        search, step = self._search, moment.step
        inks = super().inks(moment)
        first_step = 0
        if search.rounds and step > 0:
            first_step = int(search.rounds.after[search.rounds.at(step)])
            inks[:-1][search.expanded <= step] = self.colours.earlier
        taken = search.order[first_step:step]
        inks[taken] = self._inks_by_heat[0].take(taken)
        for heat, share in enumerate(_SHARES_OF_HEATS, 1):
            count = math.ceil(share * len(taken) * (1 - moment.route))  # all cools as a route grows
            latest = taken[len(taken) - count :]
            inks[latest] = self._inks_by_heat[heat].take(latest)
        return inks

    @cached_property
    def _inks_by_heat(self) -> Array:
        """These are the inks of explored junctions, by [heat, junction]."""
        lit = self.colours.lit
        shades = self.style.palette.shaded(np.arange(lit.shape[-1]), self.playback.shade())
        sides = self._from_goal.astype(int)
        return np.array([lit[sides, heat, shades] for heat in range(len(HEATS))])

    def courses(self, moment: Moment) -> list[Course]:
        better_way = [self._better_way] if self._better_way and moment.has_whole_route else []
        return [*better_way, *super().courses(moment)]

    @cached_property
    def _better_way(self) -> Course | None:
        return self._course(self.playback.run.better_way, "good")

    def waiting(self, moment: Moment) -> Array:
        if moment.has_finished:
            return _NO_JUNCTIONS
        return np.flatnonzero(self.playback.state(moment.step).frontier)

    def current(self, moment: Moment) -> int | None:
        head = self.playback.head(moment)
        return int(head.cell) if head else None

    def misstep(self, moment: Moment) -> Spot | None:
        return self.playback.misstep(moment)

    def _keys_of_search(self, moment: Moment, is_close: bool) -> Iterator[LegendKey]:
        style, lit, search = self.style, self.colours.lit, self._search
        is_running = moment.step > 0 and not moment.has_finished
        if moment.step > 0:
            yield legend_key(style, "street", lit[0, 0], "explored")
        if is_running:
            yield legend_key(style, "street", lit[0, -1, :1], "latest")
        if is_running and is_close:
            yield legend_key(style, "ring", "head", "current")
            yield legend_key(style, "disc", "frontier", "frontier")
        if search.from_goal is not None and moment.step > 1:
            yield legend_key(style, "street", lit[1, 0], "from_goal")
        if search.rounds and search.rounds.at(moment.step) > 0:
            yield legend_key(style, "street", self.colours.earlier[None], "earlier")
        if moment.has_finished:
            yield from keys_of_routes(style, self.playback.run)
