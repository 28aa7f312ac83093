"""The kind of space whose cells are named nodes, joined by edges that have costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.graphs.layout import laid_out
from mazerender.graphs.names import NameFinder, from_a_to_z
from mazerender.maze.space import (
    OWN_ORDER,
    Description,
    Exits,
    ExitTable,
    Measure,
    Moves,
    Order,
    Space,
)

Adjacency: TypeAlias = Mapping[str, Mapping[str, float]]
"""For every node, the cost of the move to each of its neighbours."""

_ROUNDING = 1e-12  # the share by which a distance may be off
_HEURISTICS_OF_POSITIONS = ("manhattan", "euclidean", "octile", "chebyshev")


@dataclass(frozen=True, eq=False)
class NamedGraph(Space):
    """A graph. Its nodes are numbered from A to Z, so a lower number is an earlier name.

    An edge that runs both ways is two moves. `moves` is sorted by origin, and then by end.
    """

    subject = "graph"
    usual_tie = "name"

    names: Sequence[str]
    moves: Moves
    start: int
    goals: tuple[int, ...]
    given_estimates: Array | None = None
    given_positions: Array | None = None  # as x + iy, with y running down

    # Moves

    def exits(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        return self._exit_table(order.for_stack, measure, in_reverse=False)

    def exits_in_reverse(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        return self._exit_table(order.for_stack, measure, in_reverse=True)

    def _exit_table(self, for_stack: bool, measure: Measure, in_reverse: bool) -> ExitTable:
        """Return each node's exits from A to Z, or for a stack from Z to A. Build them once."""
        key = for_stack, measure, in_reverse
        if key not in self._exit_tables:
            origins, ends, costs = self.moves
            if in_reverse:
                origins, ends = ends, origins
            moves = Moves(origins, ends, self._priced(costs, measure))
            table = _exits_by_node(moves, self.count)
            self._exit_tables[key] = [exits[::-1] for exits in table] if for_stack else table
        return self._exit_tables[key]

    @cached_property
    def _exit_tables(self) -> dict[tuple[bool, Measure, bool], ExitTable]:
        return {}

    def _priced(self, costs: Array, measure: Measure) -> Array:
        if measure == "moves":
            return np.ones(len(costs))
        return self.in_units(costs) if measure == "units" else costs

    def moves_from(self, cells: Array) -> Iterator[Moves]:
        origins, ends, costs = self.moves
        index_in_cells = np.full(self.count, -1)  # by node; -1 for one that was not asked about
        index_in_cells[cells] = np.arange(len(cells))
        is_asked = index_in_cells[origins] >= 0
        yield Moves(index_in_cells[origins[is_asked]], ends[is_asked], costs[is_asked])

    def move_costs(self, starts: Array, ends: Array) -> Array:
        indices = self.move_indices(starts, ends)
        return np.where(indices >= 0, self.moves.costs[indices], np.nan)

    def move_indices(self, starts: Array, ends: Array) -> Array:
        """Return where each move from a start to its end is in `moves`, or -1 if there is none."""
        wanted_keys = self._keys(starts, ends)
        keys = self._move_keys
        indices = keys.searchsorted(wanted_keys).clip(max=len(keys) - 1)
        return np.where(keys[indices] == wanted_keys, indices, -1)

    @cached_property
    def _move_keys(self) -> Array:
        return self._keys(self.moves.origins, self.moves.ends)

    def _keys(self, starts: Array, ends: Array) -> Array:
        """Return one number for each pair of nodes. The numbers sort as `moves` is sorted."""
        return np.asarray(starts.astype(np.int64) * self.count + ends)

    @cached_property
    def runs_both_ways(self) -> Array:
        """This says of each move whether it has a way back at the same cost."""
        origins, ends, costs = self.moves
        return np.asarray(self.move_costs(ends, origins) == costs)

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

    @property
    def is_symmetric(self) -> bool:
        return bool(self.runs_both_ways.all())

    @cached_property
    def given_costs(self) -> Array | None:
        costs = sorted(set(self.moves.costs.tolist()))  # `np.unique` is slow to import its parts
        return None if costs == [1] else np.array(costs)

    @property
    def dead_ends(self) -> int:
        """This is the number of nodes that lead nowhere, or only back to their one neighbour."""
        origins, ends, _ = self.moves
        exit_counts = np.bincount(origins, minlength=self.count)
        neighbour_counts = np.bincount(self.neighbour_pairs.ravel(), minlength=self.count)
        entry_counts = np.bincount(ends, minlength=self.count)
        only_leads_back = (neighbour_counts == 1) & (entry_counts == 1)
        return int(np.count_nonzero((exit_counts == 0) | only_leads_back))

    @cached_property
    def neighbour_pairs(self) -> Array:
        """These are the pairs of nodes that are joined in any direction, in a row each."""
        origins, ends, _ = self.moves
        has_way_back = self.move_indices(ends, origins) >= 0
        stands_for_pair = ~has_way_back | (origins < ends)
        return np.column_stack([origins, ends])[stands_for_pair]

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
            return self._node_by_name[place]
        except (KeyError, TypeError):
            return self._node_by_name[self._finder.require(str(place))]

    @cached_property
    def _node_by_name(self) -> dict[str, int]:
        return {name: node for node, name in enumerate(self.names)}

    @cached_property
    def _finder(self) -> NameFinder:
        return NameFinder(self.names)

    def name(self, cell: int) -> str:
        return self.names[cell]

    @cached_property
    def has_spaces_in_names(self) -> bool:
        return any(" " in name for name in self.names)

    @property
    def name_ranks(self) -> Array:
        return np.arange(self.count)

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

    def compass_order(self, order: Order) -> list[str]:
        return []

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
    moves = sorted(
        (number_of[name], number_of[neighbour], cost)
        for name, neighbours in adjacency.items()
        for neighbour, cost in neighbours.items()
    )
    origins, ends, costs = zip(*moves, strict=True)
    return NamedGraph(
        names,
        Moves(np.array(origins), np.array(ends), np.array(costs, float)),
        start=number_of[start],
        goals=tuple(number_of[goal] for goal in goals),
        given_estimates=np.array([estimates[name] for name in names], float) if estimates else None,
        given_positions=np.conjugate([positions[name] for name in names]) if positions else None,
    )


def _exits_by_node(moves: Moves, node_count: int) -> list[Exits]:
    """Return each node's exits, in the order of their ends."""
    in_order = np.lexsort((moves.ends, moves.origins))  # by origin, and then by end
    origins, ends, costs = (part[in_order] for part in moves)
    exits = list(zip((ends - origins).tolist(), costs.tolist(), strict=True))
    first_exits = origins.searchsorted(np.arange(node_count + 1)).tolist()
    return [exits[first:end] for first, end in pairwise(first_exits)]
