"""One solver's search, and the verdict on it."""

import math
from dataclasses import dataclass
from functools import cached_property

from mazerender.arrays import Array
from mazerender.maze.space import Space
from mazerender.spec.entries import Entry
from mazerender.trace.account import NO_ACCOUNT, Account
from mazerender.trace.approach import Approach
from mazerender.trace.diagnosis import (
    CostsToGoal,
    Drop,
    Overestimate,
    is_only_route,
    steepest_drop,
)
from mazerender.trace.search import Counts, Search
from mazerender.trace.solvers.heuristics import is_users


def tie_rule(entry: Entry, space: Space) -> str:
    """Return how a built-in solver breaks ties: as it was told, or as is usual in this space."""
    return str(entry.given.get("tie", space.usual_tie))


@dataclass(frozen=True, eq=False)
class Run:
    entry: Entry
    space: Space
    search: Search
    lowest: float | None  # the cost of a best route; None if there is no route
    truth: CostsToGoal  # each cell's true cost to the goal, by which routes and h are judged
    explained: bool = False  # whether its frontier was noted after every step
    account: Account = NO_ACCOUNT  # of a user's solver

    @property
    def has_failed(self) -> bool:
        """Tell whether it is a user's solver that has left nothing to show."""
        return self.counts == "nothing"

    @property
    def stands_apart(self) -> bool:
        """Tell whether it has an error or is judged on its own terms, and so rivals no other."""
        return self.account.error is not None or self.account.terms is not None

    @property
    def does_well(self) -> bool | None:
        """Return whether its result is the best by whatever it is judged by; None without one."""
        return self.account.terms.are_met if self.account.terms else self.optimal

    @property
    def steps_with_goal(self) -> int:
        return self.search.steps + self.account.leaves_out_goal

    @property
    def drawn_route(self) -> Array | None:
        """This is its route, or as much of a wrong one as is legal."""
        return self.account.misstep.route if self.account.misstep else self.search.route

    @cached_property
    def cost(self) -> float | None:
        route = self.search.route
        if route is None:
            return None
        return self.space.cost_of(route) if self.space.weighted else float(len(route) - 1)

    @property
    def moves(self) -> int | None:
        return None if self.search.route is None else len(self.search.route) - 1

    @property
    def tie(self) -> str:
        return tie_rule(self.entry, self.space)

    @property
    def has_users_estimate(self) -> bool:
        """Tell whether it goes by an h that comes from a user's function or table."""
        if self.search.estimate is None:
            return False
        return is_users(self.space, self.entry.settings["heuristic"])

    @property
    def lacks_estimates(self) -> bool:
        """Tell whether it would go by an h, but the space has none to give."""
        _, h_weight = self.search.weights
        wants_usual_h = h_weight > 0 and self.entry.settings.get("heuristic") == "auto"
        return wants_usual_h and not self.space.has_estimates

    @property
    def counts(self) -> Counts:
        return self.search.counts

    @property
    def optimal(self) -> bool | None:
        """Return whether its route has the lowest cost, or None if it has none to judge so."""
        if self.cost is None or self.lowest is None or self.account.terms:
            return None
        return math.isclose(self.cost, self.lowest, rel_tol=1e-9)

    @property
    def excess(self) -> float | None:
        """Return the share by which its route costs more than the lowest: 0.25 for 25% more.

        Return None if it found no route, or if the lowest cost is 0.
        """
        if self.cost is None or not self.lowest:
            return None
        return self.cost / self.lowest - 1

    @cached_property
    def approach(self) -> Approach:
        return Approach(self.space, self.search, self.truth)

    @cached_property
    def better_way(self) -> Array | None:
        """Return the cells of a cheapest way to a goal, starting at the route's first wrong turn.

        Return None unless a user's solver or code found a route that costs more than the lowest.
        """
        # `is_own` means that the whole solver is the user's, as code or as a recording.
        # `runs_code` also covers a built-in solver that calls the user's file, such as a heuristic.
        is_users_work = self.entry.is_own or self.entry.runs_code
        if self.search.route is None or self.optimal is not False or not is_users_work:
            return None
        return self.truth.better_way(self.search.route)

    @cached_property
    def overestimate(self) -> Overestimate | None:
        """Return the cell at which a user's heuristic is too high by the most, if there is one."""
        if not self.has_users_estimate or self.search.estimate is None:
            return None
        return self.truth.worst_overestimate(self.search.estimate)

    @cached_property
    def inconsistency(self) -> Drop | None:
        """Return the worst move of a user's heuristic that is inconsistent but never too high."""
        if not self.has_users_estimate or self.search.estimate is None or self.overestimate:
            return None
        return steepest_drop(self.space, self.search.estimate)

    @cached_property
    def has_only_route(self) -> bool:
        """Return whether it found a route, and there is no other."""
        return self.search.route is not None and is_only_route(self.space, self.search.route)
