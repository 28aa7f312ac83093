"""Playing back a search."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.playbacks.playback import History, Playback, Spot, Status, along, head_of
from mazerender.spec.language import Language
from mazerender.text.counts import count_forms
from mazerender.text.results import cost_places, cost_text, route_length, verdict_forms
from mazerender.timeline.pace import Moment
from mazerender.trace.run import Run
from mazerender.trace.search import Unit
from mazerender.trace.solvers.front import way_to

_STEADY_SHARE = 0.7  # of steps that go on from the cell before
_NO_CELLS = np.empty(0, np.int32)


class SearchState(NamedTuple):
    """Each of these says, per cell, whether it is so; None where the search never has any."""

    explored: Array
    frontier: Array
    earlier: Array | None  # explored only in an earlier round
    again: Array | None  # reopened, or visited again
    dropped: Array | None  # by a beam


class SearchPlayback(Playback):
    kind = "search"

    def __init__(self, run: Run, unit: Unit | None = None, labelled: bool = False) -> None:
        """`unit` is what its steps are called beside other searches."""
        super().__init__(run.space)
        self.run = run
        self.search = run.search
        self.steps = run.search.steps
        self.labelled = labelled
        self.ends_well = bool(run.optimal)
        self._unit = unit or run.search.unit

    def state(self, step: int) -> SearchState:
        search = self.search
        explored, frontier = search.state_at(step)
        earlier = again = dropped = None
        if search.rounds:
            earlier = (search.expanded <= step) & ~explored
        elif self.again is not None:
            again = self.again <= step
        if search.dropped is not None:
            dropped = search.dropped <= step
        return SearchState(explored, frontier, earlier, again, dropped)

    def head(self, moment: Moment) -> Spot | None:
        is_searching = moment.step and not moment.has_finished
        return head_of(self.space, self.search.order, moment) if is_searching else None

    def walker(self, moment: Moment) -> Spot | None:
        route = self.search.route
        if route is None or not 0 < moment.walk < 1:
            return None
        return along(route, moment.walk * (len(route) - 1))

    def trail(self, moment: Moment) -> Array:
        """Return the way from the start to the current cell, if it would be easy to follow."""
        parent = self.search.parent
        if parent is None or not self._is_steady or not moment.step or moment.has_whole_route:
            return _NO_CELLS
        current = int(self.search.order[moment.step - 1])
        return np.array(way_to(current, parent.data))

    def route(self, moment: Moment) -> Array:
        """Return as much of the route as has grown back from the goal."""
        route = self.search.route
        if route is None:
            return _NO_CELLS
        return route[len(route) - math.ceil(moment.route * len(route)) :]

    def better_way(self, moment: Moment) -> Array:
        way = self.run.better_way if moment.has_whole_route else None
        return _NO_CELLS if way is None else way

    def numbers(self, step: int) -> Array:
        """Return a row for each cell of the numbers that the solver goes by, or else of NaN."""
        search = self.search
        if search.goes_by == "order":
            is_taken = search.expanded <= min(step, NEVER - 1)
            return np.where(is_taken, search.expanded, np.nan)[:, None]
        is_known = search.discovered <= step
        g = np.where(is_known, search.distance_at(step), 0)
        h = np.zeros_like(g) if search.estimate is None else search.estimate
        g_weight, h_weight = search.weights
        columns = {"g": [g], "h": [h], "f": [g_weight * g + h_weight * h, g, h]}[search.goes_by]
        numbers = np.stack(columns, axis=1).round(cost_places(self.space))
        return np.where(is_known[:, None], numbers, np.nan)

    def history(self) -> History:
        search = self.search
        if search.scan:  # its few jump points would not be seen
            middle = np.full(self.space.count, 0.5)
            return History(search.scan.when, middle, search.expanded == NEVER, search.route)
        again = None if search.rounds else self.again
        return History(search.expanded, self.shade(), search.from_goal, search.route, again)

    def shade(self) -> Array:
        """Return each cell's cost so far from 0 to 1, on one scale for every solver."""
        search = self.search
        distance = np.where(search.expanded == NEVER, 0, search.distance)
        farthest = (self.run.lowest or distance.max() or 1) * 1.1
        if search.from_goal is not None:
            distance = np.where(search.from_goal, 2 * distance, distance)
        return np.asarray(np.minimum(distance / farthest, 1), np.float32)

    @property
    def again(self) -> Array | None:
        """Per cell, the step from which it counts as reopened, or as visited again."""
        return self.search.reopened if self.search.reopens else self.search.revisited

    def nearness(self, step: int) -> float:
        return self._nearness_to_goal(self.search.order[step - 1])

    def status(self, language: Language, moment: Moment) -> Status:
        run = self.run
        counts = count_forms(language, run, moment.step, self._unit)
        note = self._note(language, moment.step)
        if not moment.has_finished:
            return Status(counts, note=note)
        verdict = verdict_forms(language, run)
        return Status(counts, verdict, verdict_ink(run), route_length(language, run), note)

    def _note(self, language: Language, step: int) -> Sequence[str]:
        if self.search.scan:
            return language.forms("count.scanned", n=int(self.search.scan.counts[step]))
        limit = self.search.limit_at(step)
        if limit is None:
            return ()
        return language.forms("search.limit", limit=cost_text(language, self.space, limit))

    @cached_property
    def _is_steady(self) -> bool:
        """Whether most steps go on from the cell before, and no cell's way changes after it."""
        order, parent = self.search.order, self.search.parent
        if parent is None or len(order) < 2 or self.search.reopened is not None:
            return False
        return bool(np.mean(parent[order[1:]] == order[:-1]) >= _STEADY_SHARE)


class RoutePlayback(SearchPlayback):
    """One route, and nothing of the search that found it."""

    kind = "route"


def verdict_ink(run: Run) -> str:
    return "good" if run.optimal else "warning"
