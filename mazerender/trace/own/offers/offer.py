"""What all the forms of a maze have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError, SolverError
from mazerender.maze.space import Space
from mazerender.spec.values import Point
from mazerender.trace.account import Account, MisstepKind, Rule
from mazerender.trace.search import Search


class Fault(NamedTuple):
    kind: MisstepKind
    message: str  # in the solver's own places
    place: Any = None  # that it goes on to


class Route(NamedTuple):
    """A solver's route in the offer's cells, up to its first fault."""

    cells: Array
    fault: Fault | None = None

    def error(self, who: object) -> SolverError | None:
        return SolverError(f"the route of {who} {self.fault.message}") if self.fault else None


def step_limit(space: Space) -> int:
    """Return the most steps that a user's solver may take in this space."""
    return limits.OWN_STEPS + limits.OWN_STEPS_PER_CELL * space.floor_count


class Offer(ABC):
    """A maze as one call of a solver gets it. Places are whatever that solver calls its cells."""

    space: Space  # the maze itself
    maze: Any  # what the solver is given for it
    start: Any
    goal: Any
    start_cell: int
    goal_cells: tuple[int, ...]
    size: Point  # the rows and the columns of a grid; otherwise the number of nodes, twice
    has_lists_for_places = False  # whether the solver is given its ends as lists
    walls_are_costs = False  # whether they are only numbers too high to be worth paying
    cost_of_start: float = 1  # for a solver that counts the cells of a route

    @abstractmethod
    def cell_at(self, place: Any) -> int:
        """Return the open cell at a place. Raise an InputError if there is none."""

    @abstractmethod
    def shift(self, right: int, down: int) -> Point | None:
        """Return what such a move on the picture adds to a place; None if places do not add up."""

    @abstractmethod
    def estimate(self, place: Any) -> float:
        """Return the estimated cost from a place to the goal."""

    @abstractmethod
    def allows(self, cells: Array) -> Array:
        """Return whether each move of a route is legal."""

    @abstractmethod
    def what_is_wrong(self, cell: int, place: Any) -> tuple[MisstepKind, str]:
        """Say why the move from a cell to a place is illegal, as in "goes through a wall"."""

    @abstractmethod
    def best_lengths(self, cuts_corners: bool) -> Iterator[tuple[Rule, float]]:
        """Yield each length that a best route may be said to have, the usual one first."""

    def cell_or_none(self, place: Any) -> int | None:
        try:
            return self.cell_at(place)
        except InputError:
            return None

    def has(self, place: Any) -> bool:
        """Return whether the place is an open cell."""
        return self.cell_or_none(place) is not None

    def has_route(self) -> bool:
        return any(self.best_lengths(cuts_corners=False))

    def routes_marked_in(self, value: Any) -> list[list[Any]]:
        """Return the routes that are drawn in a value, if that is a copy of this maze's grid."""
        return []

    @property
    @abstractmethod
    def has_run_away(self) -> bool:
        """This says whether the solver has passed the limit on its steps."""

    @abstractmethod
    def record(self, route: Route | None, claims_goal: bool = False) -> tuple[Search, Account]:
        """Return what the solver did, in the cells of the maze itself.

        `claims_goal` is for a solver that has no route to show, but says that it got there.
        """
