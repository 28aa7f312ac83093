"""The offer behind graphs and problems. Asking for a cell's neighbours is a step."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError, Runaway
from mazerender.maze.grid_maze import GridMaze
from mazerender.maze.space import OWN_ORDER, Order, numbers
from mazerender.spec.values import Point
from mazerender.trace.account import Account, Misstep, MisstepKind, Rule
from mazerender.trace.diagnosis import lowest_length
from mazerender.trace.own.offers.naming import Naming
from mazerender.trace.own.offers.offer import Offer, Route, step_limit
from mazerender.trace.own.witness import witnessed
from mazerender.trace.search import Search
from mazerender.trace.solvers.heuristics import estimate

_PLACES_AT_ONCE = 1024


class Watched(Offer):
    """It answers a solver's questions, and notes in `order` each cell that it expands.

    With `counts_goal`, taking the goal is a step, though the solver never asks for its neighbours.
    """

    def __init__(
        self, naming: Naming, goal: int, order: Order = OWN_ORDER, counts_goal: bool = True
    ) -> None:
        space = self.space = naming.space
        self.naming = naming
        self.order: list[int] = []
        self.start_cell = space.start
        self.goal_cells = space.goals
        self.size = space.floor_count, space.floor_count
        self._cell_at = naming.cell_at
        self._counts_goal = counts_goal
        self._exits = space.exits(order, "cost")
        self._most_steps = step_limit(space)
        # It is filled as the search spreads, so that visiting little of a maze costs little.
        self._place_by_cell: list[Any] = [None] * space.count
        self._latest_place: object = None  # the place that was expanded last
        self._latest_moves: dict[Any, float] = {}  # the cost to each of its neighbours
        # The very same objects come back as neighbours, so even `cell is goal` works.
        self.start, self.goal = self._learn_place(space.start), self._learn_place(goal)

    # What a solver asks

    def expand(self, place: Any, is_step: bool = True) -> dict[Any, float]:
        """Return the cost of the move to each neighbour, and count that as a step if `is_step`.

        This runs for every step, so it repeats the lines of `step` in place of calling it.
        """
        here = self._cell_at(place)
        # A list is not kept, since the solver could change it before it asks for a cost.
        self._latest_place = None if type(place) is list else place
        places = self._place_by_cell
        moves = {}
        for offset, cost in self._exits[here]:
            neighbour = places[here + offset] or self._learn_place(here + offset)
            moves[neighbour] = cost
        self._latest_moves = moves
        if is_step:
            self.order.append(here)
            if len(self.order) > self._most_steps:
                raise Runaway
        return moves

    def step(self, cell: int) -> None:
        """Note that the solver has expanded the cell."""
        self.order.append(cell)
        if len(self.order) > self._most_steps:
            raise Runaway

    def cost(self, a: Any, b: Any) -> float:
        """Return the cost of the move from `a` to `b`, without counting a step.

        Raise an InputError if there is no such move.
        """
        if a is not self._latest_place:  # only the moves out of the latest place are kept
            self.expand(a, is_step=False)
        try:
            return self._latest_moves[b]
        except TypeError:  # a list or an array cannot be a key
            return self.cost(a, tuple(b))
        except KeyError:
            raise InputError(f"there is no move from {a} to {b}") from None

    @cached_property
    def places(self) -> list[Any]:
        """These are the places of all open cells."""
        return self.naming.places(np.flatnonzero(self.space.floor))

    def _learn_place(self, cell: int) -> Any:
        """Return the cell's place, and note the places of a whole batch of cells around it."""
        if self._place_by_cell[cell] is None:
            first = cell - cell % _PLACES_AT_ONCE
            end = min(first + _PLACES_AT_ONCE, self.space.count)
            self._place_by_cell[first:end] = self.naming.places(np.arange(first, end))
        return self._place_by_cell[cell]

    # What every offer does

    def cell_at(self, place: Any) -> int:
        return self._cell_at(place)

    def shift(self, right: int, down: int) -> Point | None:
        return self.naming.shift(right, down)

    def estimate(self, place: Any) -> float:
        try:
            return self._estimates[self.cell_at(place)]
        except InputError:  # a solver may ask for the estimate of a block before it sees one
            block = self.naming.cell_or_wall(place)
            if block is None:
                raise
            return self._estimates[block]

    @cached_property
    def _estimates(self) -> Sequence[float]:
        return numbers(estimate(self.space, "auto", self.space.goals))

    def allows(self, cells: Array) -> Array:
        return self.space.allows(cells)

    def what_is_wrong(self, cell: int, place: Any) -> tuple[MisstepKind, str]:
        space = self.space
        there = self.naming.cell_or_wall(place)
        if there is None:
            return "move", f"leaves the {'map' if space.subject == 'streets' else space.subject}"
        if isinstance(space, GridMaze):
            is_beside = there in space.grid.neighbours[cell]
            return ("wall", "goes through a wall") if is_beside else ("move", "jumps")
        if space.subject == "graph":
            return "move", "follows no edge"
        if space.allows(np.array([there, cell]))[0]:
            return "move", "goes the wrong way on a one-way street"
        return "move", "follows no street"

    def best_lengths(self, cuts_corners: bool) -> Iterator[tuple[Rule, float]]:
        if (cost := lowest_length(self.space, "cost")) is not None:
            yield "length", cost
            yield "moves", lowest_length(self.space, "moves") or 0

    @property
    def has_run_away(self) -> bool:
        return len(self.order) > self._most_steps

    def record(self, route: Route | None, claims_goal: bool = False) -> tuple[Search, Account]:
        if route and route.fault:
            search = witnessed(self.space, self.order, route=None)
            to = self.naming.cell_or_wall(route.fault.place)
            return search, Account(misstep=Misstep(route.fault.kind, route.cells, to))
        goal = int(route.cells[-1]) if route else self.cell_at(self.goal)
        lacks_goal = bool(route or claims_goal) and goal not in self.order
        steps = [*self.order, goal] if lacks_goal and self._counts_goal else self.order
        search = witnessed(self.space, steps, route.cells if route else None)
        return search, Account(leaves_out_goal=lacks_goal and not self._counts_goal)
