"""The kind of space whose cells are named nodes, joined by edges that have costs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.graphs.layout import laid_out
from mazerender.graphs.names import NameFinder, from_a_to_z
from mazerender.graphs.network import Network
from mazerender.maze.space import (
    Description,
    Moves,
)

Adjacency: TypeAlias = Mapping[str, Mapping[str, float]]
"""For every node, the cost of the move to each of its neighbours."""

_ROUNDING = 1e-12  # the share by which a distance may be off
_HEURISTICS_OF_POSITIONS = ("manhattan", "euclidean", "octile", "chebyshev")


@dataclass(frozen=True, eq=False)
class NamedGraph(Network):
    """A graph. Its nodes are numbered from A to Z, so a lower number is an earlier name.

    An edge that runs both ways is two moves.
    """

    subject = "graph"
    usual_tie = "name"

    names: Sequence[str]
    moves: Moves
    start: int
    goals: tuple[int, ...]
    given_estimates: Array | None = None
    given_positions: Array | None = None  # as x + iy, with y running down

    # Edges

    @cached_property
    def edges(self) -> Array:
        """These are the indices of the moves that stand for the edges: one for each edge."""
        is_way_back = self.runs_both_ways & (self.moves.origins > self.moves.ends)
        return np.flatnonzero(~is_way_back)

    @cached_property
    def edge_ends(self) -> tuple[Array, Array]:
        """These are the node at the tail of each edge, and the one at its head."""
        return self.moves.origins[self.edges], self.moves.ends[self.edges]

    @cached_property
    def is_one_way(self) -> Array:
        """This says of each edge whether it runs only from its tail to its head."""
        return np.asarray(~self.runs_both_ways[self.edges])

    def edges_between(self, starts: Array, ends: Array) -> Array:
        """Return the number of the edge that each move from a start to its end follows."""
        is_way_back = self.runs_both_ways[self.move_indices(starts, ends)] & (starts > ends)
        tails = np.where(is_way_back, ends, starts)
        heads = np.where(is_way_back, starts, ends)
        return self.edges.searchsorted(self.move_indices(tails, heads))

    @cached_property
    def given_costs(self) -> Array | None:
        costs = sorted(set(self.moves.costs.tolist()))  # `np.unique` is slow to import its parts
        return None if costs == [1] else np.array(costs)

    # Places and names

    @cached_property
    def floor(self) -> Array:
        return np.ones(len(self.names), bool)

    @cached_property
    def positions(self) -> Array:
        if self.given_positions is not None:
            return self.given_positions
        return laid_out(self.count, self.neighbour_pairs, self.start, self.goals[0])

    def place_array(self, cells: Array) -> Array:
        return np.asarray(self._name_array[cells])

    @cached_property
    def _name_array(self) -> Array:
        return np.array(self.names, object)

    def cell_at(self, place: Any) -> int:
        """Return the number of the node of this name. Raise an InputError if there is none."""
        try:
            return self._node_by_place[place]
        except (KeyError, TypeError):
            return self._node_by_place[self._finder.require(str(place))]

    @cached_property
    def _finder(self) -> NameFinder:
        return NameFinder(self.names)

    def name(self, cell: int) -> str:
        return self.names[cell]

    @cached_property
    def has_spaces_in_names(self) -> bool:
        return any(" " in name for name in self.names)

    # The estimate

    def estimate(self, goal: int) -> Array:
        """Return the given estimates, or else the straight line if that is safe, or else 0."""
        if self.given_estimates is not None and goal in self.goals:
            return self.given_estimates
        if self.given_positions is None or self.edge_under_its_length is not None:
            return np.zeros(self.count)
        distances = abs(self.given_positions - self.given_positions[goal])
        if self.cost_decimals is None:
            return np.asarray(distances)
        # Rounding down to the decimals of the costs is easier to read, and stays consistent.
        return np.asarray(np.floor(distances * self.cost_scale * (1 + _ROUNDING)) / self.cost_scale)

    @cached_property
    def edge_under_its_length(self) -> int | None:
        """This is the first move that costs less than its straight line is long, if one does.

        With such a move, the straight line to a goal could be more than the true cost.
        """
        origins, ends, costs = self.moves
        lengths = abs(self.positions[ends] - self.positions[origins])
        too_cheap = np.flatnonzero(costs < lengths * (1 - _ROUNDING))
        return int(too_cheap[0]) if len(too_cheap) > 0 else None

    @property
    def has_estimates(self) -> bool:
        return self.given_estimates is not None or bool(self.estimate(self.goals[0]).any())

    @property
    def cost_of_distance(self) -> float:
        return 1

    def check_settings(self, given: Mapping[str, Any]) -> None:
        """Refuse an order of neighbours, and a heuristic of positions if there are none."""
        if "order" in given:
            raise InputError(
                "order= is for grids, and a graph's neighbours go from A to Z; leave it out",
                "algos",
            )
        heuristic = given.get("heuristic")
        if heuristic in _HEURISTICS_OF_POSITIONS and self.given_positions is None:
            raise InputError(f"{heuristic} needs the nodes' positions; give --positions", "algos")

    # What sentences say

    @property
    def description(self) -> Description:
        return Description("graph", nodes=self.count, edges=len(self.edges))

    def formula_of(self, heuristic: str) -> str | None:
        is_zero = heuristic == "zero" or (heuristic == "auto" and not self.has_estimates)
        return "zero" if is_zero else None


def named_graph(
    adjacency: Adjacency,
    start: str,
    goals: Sequence[str],
    estimates: Mapping[str, float] | None = None,
    positions: Mapping[str, complex] | None = None,
) -> NamedGraph:
    """Build a graph that has at least one edge. Positions are x + iy, with y running up."""
    names = from_a_to_z(adjacency)
    number_of = {name: number for number, name in enumerate(names)}
    origins = np.array([number_of[name] for name, exits in adjacency.items() for _ in exits])
    ends = np.array([number_of[end] for exits in adjacency.values() for end in exits])
    costs = np.array([cost for exits in adjacency.values() for cost in exits.values()], float)
    in_order = np.lexsort((ends, origins))  # by origin, and then by end
    return NamedGraph(
        names,
        Moves(origins[in_order], ends[in_order], costs[in_order]),
        start=number_of[start],
        goals=tuple(number_of[goal] for goal in goals),
        given_estimates=np.array([estimates[name] for name in names], float) if estimates else None,
        given_positions=np.conjugate([positions[name] for name in names]) if positions else None,
    )
