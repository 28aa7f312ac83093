"""A space whose moves are listed one by one. Named graphs and street maps are of this kind."""

from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np

from mazerender.arrays import Array
from mazerender.maze.space import OWN_ORDER, Exits, ExitTable, Measure, Moves, Order, Space

_MOST_LISTED_NODES = 100_000


class Network(Space):
    """Its `moves` are sorted by origin and then by end, and no two join the same pair of nodes."""

    moves: Moves

    def exits(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        return self._exit_table(order.for_stack, measure, in_reverse=False)

    def exits_in_reverse(self, order: Order = OWN_ORDER, measure: Measure = "units") -> ExitTable:
        return self._exit_table(order.for_stack, measure, in_reverse=True)

    def between(self, start: int, goals: tuple[int, ...]) -> Self:
        _ = self._exit_tables  # made before the copy, so that all copies fill the same dict
        return super().between(start, goals)

    def _exit_table(self, for_stack: bool, measure: Measure, in_reverse: bool) -> ExitTable:
        """Return each node's exits by the numbers of their ends, falling for a stack."""
        key = for_stack, measure, in_reverse
        if key not in self._exit_tables:
            origins, ends, costs = self.moves
            if in_reverse:
                origins, ends = ends, origins
            in_order = np.lexsort((-ends if for_stack else ends, origins))  # by origin, then end
            moves = Moves(origins[in_order], ends[in_order], self._priced(costs, measure)[in_order])
            self._exit_tables[key] = _exits_by_node(moves, self.count)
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

    @property
    def is_symmetric(self) -> bool:
        return bool(self.runs_both_ways.all())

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

    @cached_property
    def _node_by_place(self) -> dict[Any, int]:
        places = self.places(np.arange(self.count))
        return {place: node for node, place in enumerate(places)}

    @property
    def name_ranks(self) -> Array:
        return np.arange(self.count)

    def compass_order(self, order: Order) -> list[str]:
        return []


class _ExitsOnDemand:
    """A table that makes a node's exits when they are looked up, in a tenth of a list's memory."""

    def __init__(self, offsets: Array, costs: Array, first_exits: Array) -> None:
        self._offsets = array("i", offsets.astype(np.int32).tobytes())
        self._costs = array("d", costs.tobytes())
        self._first_exits = array("i", first_exits.astype(np.int32).tobytes())

    def __getitem__(self, node: int) -> Exits:
        own = slice(self._first_exits[node], self._first_exits[node + 1])
        return list(zip(self._offsets[own], self._costs[own], strict=True))


def _exits_by_node(moves: Moves, node_count: int) -> ExitTable:
    """Return each node's exits. The moves are sorted by origin."""
    origins, ends, costs = moves
    first_exits = origins.searchsorted(np.arange(node_count + 1))
    if node_count > _MOST_LISTED_NODES:
        return _ExitsOnDemand(ends - origins, costs, first_exits)
    exits = list(zip((ends - origins).tolist(), costs.tolist(), strict=True))
    return [exits[first:end] for first, end in pairwise(first_exits.tolist())]
