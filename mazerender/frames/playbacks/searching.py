"""Playing back a search."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.frames.playbacks.playback import (
    CellText,
    History,
    Playback,
    Spot,
    Status,
    along,
    head_of,
)
from mazerender.spec.language import Language
from mazerender.text.counts import count_forms
from mazerender.text.results import cost_places, cost_text, route_length, verdict_forms
from mazerender.timeline.pace import Moment
from mazerender.trace.run import Run
from mazerender.trace.search import Unit
from mazerender.trace.solvers.front import way_to

_ONE_PATH_SHARE = 0.7  # of steps that go on from the cell before
_LAST_SHADE_RATIO = 1.1  # the cost that gets the last shade, in times the cheapest route
_ALL_CELLS = slice(None)
_NO_CELLS = np.empty(0, np.int32)


class SearchState(NamedTuple):
    """Each array has a truth value for every cell. It is None if the search has no such cells."""

    explored: Array
    frontier: Array
    earlier: Array | None  # explored only in an earlier round
    revisited: Array | None  # reopened, or visited again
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
        self.has_steps = not run.has_failed
        self.ends_well = bool(run.does_well)
        self._unit = unit or run.search.unit

    def state(self, step: int) -> SearchState:
        """Return which cells are in which state after so many steps.

        The search's arrays hold, by cell, the step at which it was expanded, revisited or dropped.
        """
        search = self.search
        explored, frontier = search.state_at(step)
        earlier = revisited = dropped = None
        if search.rounds:  # it starts afresh in each round, so a second visit is not marked
            earlier = (search.expanded <= step) & ~explored
        elif self.revisited_at is not None:
            revisited = self.revisited_at <= step
        if search.dropped is not None:  # a beam search drops cells from its frontier
            dropped = search.dropped <= step
        return SearchState(explored, frontier, earlier, revisited, dropped)

    def head(self, moment: Moment) -> Spot | None:
        """Return where the search is working, or None before it starts and once it is done."""
        if moment.step == 0 or moment.has_finished:
            return None
        return head_of(self.space, self.search.order, moment)

    def walker(self, moment: Moment) -> Spot | None:
        """Return where the marker that walks the route is, or None if it is not under way."""
        route = self.search.route
        if route is None or not 0 < moment.walk < 1:
            return None
        return along(route, moment.walk * (len(route) - 1))

    def trail(self, moment: Moment) -> Array:
        """Return the cells from the start to the current one, or none if no trail is to be shown.

        A search that jumps about has no trail, since it would flicker. Nor is there one before the
        first step, or once the route is whole.
        """
        parent = self.search.parent
        if parent is None or not self._mostly_follows_one_path:
            return _NO_CELLS
        if moment.step == 0 or moment.has_whole_route:
            return _NO_CELLS
        current = int(self.search.order[moment.step - 1])
        return np.array(way_to(current, parent.data))

    def route(self, moment: Moment) -> Array:
        """Return as much of the route as has grown back from the goal."""
        route = self.run.drawn_route
        if route is None:
            return _NO_CELLS
        cells_grown = math.ceil(moment.route * len(route))
        return route[len(route) - cells_grown :]

    def better_way(self, moment: Moment) -> Array:
        """Return the cheaper way that the search missed, if any, once its own route is whole."""
        if self.run.better_way is None or not moment.has_whole_route:
            return _NO_CELLS
        return self.run.better_way

    def misstep(self, moment: Moment) -> Spot | None:
        """Return the illegal move of a user's route, once the search is over."""
        misstep = self.run.account.misstep
        if misstep is None or not moment.has_finished:
            return None
        last_cell = int(misstep.route[-1])
        return Spot(last_cell, last_cell if misstep.to is None else misstep.to)

    def numbers(self, step: int, cells: Array | slice = _ALL_CELLS) -> Array:
        """Return the numbers to write in these cells after so many steps, by [cell, number].

        A cell has the numbers that the solver chooses by: the step at which the cell was taken, or
        the cost so far g, or the estimate h, or f, g and h. A cell without numbers yet has NaN.
        """
        search = self.search
        if search.goes_by == "order":
            taken_at = search.expanded[cells]
            is_taken = taken_at <= min(step, NEVER - 1)  # a cell never taken has NEVER
            return np.where(is_taken, taken_at, np.nan)[:, None]
        is_discovered = search.discovered[cells] <= step
        g = np.where(is_discovered, search.distance_at(step)[cells], 0)
        h = np.zeros_like(g) if search.estimate is None else search.estimate[cells]
        g_weight, h_weight = search.weights
        columns = {"g": [g], "h": [h], "f": [g_weight * g + h_weight * h, g, h]}[search.goes_by]
        numbers = np.stack(columns, axis=1).round(cost_places(self.space))
        return np.where(is_discovered[:, None], numbers, np.nan)

    def texts(self, language: Language, step: int, cells: Array) -> dict[int, CellText]:
        """Return what a camera shows in those of the cells that have numbers after that step."""
        places = cost_places(self.space)
        numbers = self.numbers(step, cells)
        has_numbers = ~np.isnan(numbers[:, 0])
        texts = {}
        for cell, row in zip(
            cells[has_numbers].tolist(), numbers[has_numbers].tolist(), strict=True
        ):
            main = language.decimal(row[0], places)
            if self.search.goes_by == "f":
                g_weight, _ = self.search.weights
                g = round(g_weight * row[1], places)
                h = row[0] - g  # so that the rounded numbers add up
                terms = f"{language.decimal(g, places)} + {language.decimal(h, places)}"
                texts[cell] = CellText(main, terms)
            else:
                texts[cell] = CellText(main)
        return texts

    def history(self) -> History:
        """Return the whole search at once, for painting a maze whose cells are too small to see."""
        search = self.search
        if search.scan:  # a jump search shows all that it scans, since it expands too few to see
            middle_shade = np.full(self.space.count, 0.5)
            is_only_scanned = search.expanded == NEVER
            return History(
                search.scan.when,
                middle_shade,
                takes_second_ramp=is_only_scanned,
            )
        # A search in rounds visits its cells again in every round, so that is not marked.
        revisited_at = None if search.rounds else self.revisited_at
        return History(search.expanded, self.shade(), search.from_goal, revisited_at)

    def shade(self) -> Array:
        """Return each cell's cost so far from 0 to 1.

        Solvers share one scale, on which a best route ends near 1. One that strays farther, as
        depth-first does, has the scale stretched to its dearest cell.
        """
        search = self.search
        distance = np.where(search.expanded == NEVER, 0, search.distance)
        if search.from_goal is not None:  # the search from the goal goes only about half way
            distance = np.where(search.from_goal, 2 * distance, distance)
        usual_cost = (self.run.lowest or 0) * _LAST_SHADE_RATIO
        cost_of_last_shade = max(usual_cost, distance.max()) or 1  # 1 avoids dividing by 0
        return np.asarray(distance / cost_of_last_shade, np.float32)

    @property
    def revisited_at(self) -> Array | None:
        """This is the step from which each cell counts as reopened, or as visited again."""
        return self.search.reopened if self.search.reopens else self.search.revisited

    def without_labels(self) -> Playback:
        return SearchPlayback(self.run, self._unit)

    def heads(self) -> tuple[Array, Array]:
        return np.arange(self.steps + 1), np.append(self.space.start, self.search.order)

    def nearness(self, step: int) -> float:
        return self._nearness_to_goal(self.search.order[step - 1])

    def status(self, language: Language, moment: Moment) -> Status:
        """Return what the search's panel says: its counts, and at the end its verdict too."""
        run = self.run
        counts = count_forms(language, run, moment.step, self._unit)
        note = self._note(language, moment.step)
        if not moment.has_finished:
            return Status(counts, note=note)
        verdict = verdict_forms(language, run)
        return Status(counts, verdict, verdict_ink(run), route_length(language, run), note)

    def _note(self, language: Language, step: int) -> Sequence[str]:
        """Return the wordings of a jump search's count of scanned cells, or of a round's limit.

        A search that neither scans nor has a limit gets none.
        """
        if self.search.scan:
            return language.forms("count.scanned", n=int(self.search.scan.counts[step]))
        limit = self.search.limit_at(step)
        if limit is None:
            return ()
        return language.forms("search.limit", limit=cost_text(language, self.space, limit))

    @cached_property
    def _mostly_follows_one_path(self) -> bool:
        """Tell whether most steps go on from the cell before, and no cell is reopened."""
        order, parent = self.search.order, self.search.parent
        if parent is None or len(order) < 2 or self.search.reopened is not None:
            return False
        follows_its_parent = parent[order[1:]] == order[:-1]
        return bool(np.mean(follows_its_parent) >= _ONE_PATH_SHARE)


class RoutePlayback(SearchPlayback):
    """It plays one route, and nothing of the search that found it."""

    kind = "route"


def verdict_ink(run: Run) -> str:
    """Return the name of the colour in which a run's verdict is written."""
    return "good" if run.does_well else "warning"
