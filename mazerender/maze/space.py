"""What is searched. Searches, verdicts, worked steps, sentences and the report know only this."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeAlias

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.spec.values import Corners, End, Place
from mazerender.words import whole_if_possible

# Sums of numbers with 30 binary places are exact, so equal routes tie whatever their order.
GRAIN = 2**30
_MOST_DECIMALS = 9

Exits: TypeAlias = Sequence[tuple[int, float]]
"""The moves out of one cell: for each, what to add to the cell's number, and what it costs."""

Measure: TypeAlias = Literal["units", "cost", "moves"]
"""How exits are priced: as `Space.in_units` counts, as the user gave them, or at 1 each."""


class ExitTable(Protocol):
    def __getitem__(self, cell: int, /) -> Exits: ...


class Order(NamedTuple):
    """The order in which a search examines a cell's exits."""

    preference: str = ""  # as the setting `order` gives it; empty for the space's own
    for_stack: bool = False  # a stack adds its favourite last, so as to take it first


OWN_ORDER = Order()


class Moves(NamedTuple):
    """Some moves, with an item for each move in every array."""

    origins: Array  # indices into the cells that were asked about
    ends: Array
    costs: Array


class Description(NamedTuple):
    """What captions and the report say of a space. It is sized as a grid, or as a graph."""

    shape: str
    columns: int | None = None
    rows: int | None = None
    nodes: int | None = None
    edges: int | None = None
    travel: str | None = None  # on a street map


class Space(ABC):
    """Cells, numbered from 0, and the moves between them. It never changes.

    A cell is whatever a search can stand on. A move may run one way only.
    """

    subject: ClassVar[str] = "maze"  # picks the words for it, such as "cell" or "node"
    usual_tie: ClassVar[str] = "h"  # the default of the setting `tie`
    is_in_metres: ClassVar[bool] = False  # whether its costs and positions are

    start: int
    goals: tuple[int, ...]
    is_from_osm: bool = False  # whether it owes OpenStreetMap a credit wherever it is shown
    diagonal: bool = False  # whether some moves are diagonal, which the sentences then say
    given_estimates: Array | None = None  # per cell, from a user's table, which may be flawed

    def between(self, start: int, goals: tuple[int, ...]) -> Self:
        """Return a copy with another start and goals. It shares the cached tables, to save time."""
        other = copy(self)
        # A space is frozen, so a plain assignment would raise.
        object.__setattr__(other, "start", start)
        object.__setattr__(other, "goals", goals)
        return other

    def without_tables(self) -> Self:
        """Return a copy without the cached tables, which is quick to send to another process."""
        other = copy(self)
        for name in vars(self):
            if isinstance(getattr(type(self), name, None), cached_property):
                del vars(other)[name]
        return other

    def check_settings(self, given: Mapping[str, Any]) -> None:  # noqa: B027
        """Raise an InputError if a solver with these settings cannot search this space."""

    # Moves

    @abstractmethod
    def exits(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        """Return the moves out of each cell, for a loop that takes one cell at a time."""

    @abstractmethod
    def exits_in_reverse(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        """Return the moves into each cell, as the exits of a search that runs from the goals."""

    @abstractmethod
    def moves_from(self, cells: Array) -> Iterator[Moves]:
        """Yield every move out of these cells, in a few batches, for code that works on arrays."""

    @abstractmethod
    def move_costs(self, starts: Array, ends: Array) -> Array:
        """Return the cost of the move from each start to its end, or NaN where there is none."""

    @property
    @abstractmethod
    def dead_ends(self) -> int:
        """This is the number of cells from which one can at most turn back."""

    def attributes_of(self, place: Any) -> dict[str, float]:
        """Return what a user's networkx solver finds on the node of a place."""
        return {}

    def adjacency(self) -> dict[Place, dict[Place, float]]:
        """Return each open cell's neighbours with the costs. A whole cost is an int."""
        cells = np.flatnonzero(self.floor)
        places = self.places(cells)
        graph: dict[Place, dict[Place, float]] = {place: {} for place in places}
        # The moves come in batches of arrays, in which an origin is an index into `cells`.
        for origins, ends, costs in self.moves_from(cells):
            moves = zip(origins.tolist(), self.places(ends), costs.tolist(), strict=True)
            for origin, end, cost in moves:
                graph[places[origin]][end] = whole_if_possible(cost)
        return graph

    @property
    @abstractmethod
    def given_costs(self) -> Array | None:
        """These are the distinct costs of cells or edges, rising, or None without costs."""

    # Places and names

    @property
    @abstractmethod
    def floor(self) -> Array:
        """`floor[cell]` says whether the cell can be stood on."""

    @property
    @abstractmethod
    def positions(self) -> Array:
        """`positions[cell]` is where the cell lies, as x + iy."""

    @abstractmethod
    def place_array(self, cells: Array) -> Array:
        """Return an array whose `tolist()` gives the cells as users and the report name them."""

    @abstractmethod
    def cell_at(self, place: Any) -> int:
        """Return the open cell that a user's code names. Raise an InputError if there is none."""

    def cell_named(self, typed: End) -> int:
        """Return the cell that a user has typed. Raise an InputError if there is none."""
        return self.cell_at(typed.name)

    def cells_between(self, corners: Corners) -> Array:
        """Return the cells between two corners. Raise an InputError if there are none."""
        raise InputError("a graph has no columns and rows; leave it out", "view")

    @abstractmethod
    def name(self, cell: int) -> str:
        """Return what a worked example calls the cell."""

    @property
    def has_spaces_in_names(self) -> bool:
        """If a name has a space, a list of names needs something else between them."""
        return False

    @property
    @abstractmethod
    def name_ranks(self) -> Array:
        """`name_ranks[cell]` is lower for a cell whose name comes earlier from A to Z."""

    # The estimate

    @abstractmethod
    def estimate(self, goal: int) -> Array:
        """Return every cell's estimated cost to `goal`. Unless it was given, it is consistent."""

    @property
    def has_estimates(self) -> bool:
        """Without estimates, h is 0 everywhere for want of anything to work it out from."""
        return True

    @property
    def cost_of_distance(self) -> float:
        """A heuristic such as `euclidean` counts this cost for a distance of 1."""
        return self.lowest_cost

    # What sentences say of it

    @property
    @abstractmethod
    def description(self) -> Description: ...

    @abstractmethod
    def compass_order(self, order: Order) -> list[str]:
        """Return the compass points in which exits are examined, such as "e", favourite first."""

    @abstractmethod
    def formula_of(self, heuristic: str) -> str | None:
        """Return the name of the heuristic's formula, or None if a reader cannot work it out."""

    # What follows from the above

    @property
    def count(self) -> int:
        return len(self.floor)

    @cached_property
    def floor_count(self) -> int:
        return int(np.count_nonzero(self.floor))

    def places(self, cells: Array | Sequence[int]) -> list[Place]:
        """Return the cells as users name them, such as (3, 0) or "Arad"."""
        places: list[Place] = self.place_array(np.asarray(cells, int)).tolist()
        return places

    def place(self, cell: int) -> Place:
        return self.places([cell])[0]

    def cost_of(self, route: Array) -> float:
        """Return the sum of the costs of the route's moves."""
        return math.fsum(self.move_costs(route[:-1], route[1:]).tolist())

    def allows(self, route: Array) -> Array:
        """Return whether each move of the route is one that the space has."""
        costs = self.move_costs(route[:-1], route[1:])
        return np.asarray(~np.isnan(costs))

    @property
    def has_costs(self) -> bool:
        """A space with costs calls its best route the cheapest, and not the shortest."""
        return self.given_costs is not None

    @property
    def weighted(self) -> bool:
        """In a weighted space, a route's cost can differ from its number of moves."""
        return self.has_costs or self.diagonal

    @property
    def is_symmetric(self) -> bool:
        """In a symmetric space, every move is known to have a way back at the same cost."""
        return False

    @property
    def lowest_cost(self) -> float:
        """This is the lowest cost above 0, or 1 if there is none."""
        if self.given_costs is None or not self.given_costs.any():
            return 1.0
        return float(self.given_costs[self.given_costs > 0][0])

    @property
    def moves_cost_alike(self) -> bool:
        """If all moves cost the same, the route with the fewest moves is also the cheapest."""
        return self.given_costs is None or len(self.given_costs) == 1

    @cached_property
    def cost_decimals(self) -> int | None:
        """This is how many decimals the costs need, or None for costs such as 1/3."""
        costs = self.given_costs
        if costs is None:
            return 0
        for decimals in range(_MOST_DECIMALS + 1):
            if np.allclose(costs.round(decimals), costs, rtol=1e-12, atol=0):
                return decimals
        return None

    @property
    def cost_scale(self) -> float:
        """A search multiplies costs by this scale, so that it counts in whole units.

        As floats, 0.1 + 0.2 does not tie with 0.3. In units of a tenth, 1 + 2 ties with 3.
        """
        if self.cost_decimals is None:
            return 1 / self.lowest_cost
        return 10.0**self.cost_decimals

    def in_units(self, costs: Array) -> Array:
        """Return costs or estimates times `cost_scale`, rounded to a multiple of 1 / GRAIN."""
        return np.asarray(np.rint(costs * (self.cost_scale * GRAIN)) / GRAIN)


def numbers(values: Array) -> Sequence[float]:
    """Return a view of an array that gives Python floats, which a loop reads much faster."""
    return memoryview(np.ascontiguousarray(values, float).data)
