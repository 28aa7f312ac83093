"""From the ways of a map to its streets.

A way is a row of nodes, and may pass many junctions or end between two. So the ways are cut into
straight pieces, and those are joined again wherever there is no junction.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array, interleave
from mazerender.maps.lines import Lines, Streets
from mazerender.maps.rules import Passage

_AT_A_JUNCTION = -1


class _Pieces(NamedTuple):
    """These are the straight pieces of the ways. One that is one way runs from tail to head."""

    tails: Array
    heads: Array
    is_one_way: Array
    kinds: Array


class Ways:
    """It collects ways, whose nodes are given by any whole numbers that tell them apart."""

    def __init__(self) -> None:
        self._nodes = array("q")
        self._sizes: list[int] = []
        self._is_one_way: list[bool] = []
        self._kinds: list[int] = []

    def add(self, nodes: Sequence[int], passage: Passage) -> None:
        self._nodes.extend(reversed(nodes) if passage.direction == "backwards" else nodes)
        self._sizes.append(len(nodes))
        self._is_one_way.append(passage.direction != "both")
        self._kinds.append(passage.kind)
        limits.check_map(len(self._nodes), limits.MAP_POINTS, "points of streets")

    @property
    def nodes(self) -> Array:
        """These are the nodes of all ways, one way after another."""
        return np.asarray(self._nodes)

    def streets(self, nodes: Array, degrees: Array) -> Streets:
        """Return the streets. `nodes` has the ways' nodes as indices into `degrees`.

        That is NaN for a node that the file lacks, and a way is cut there.
        """
        pieces = _each_once(self._pieces(nodes.astype(np.int32), ~np.isnan(degrees)), len(degrees))
        return _joined(pieces, degrees)

    def _pieces(self, nodes: Array, is_in_file: Array) -> _Pieces:
        ways = np.arange(len(self._sizes), dtype=np.int32).repeat(self._sizes)  # of each node
        is_there = is_in_file[nodes]
        is_piece = (ways[:-1] == ways[1:]) & (nodes[:-1] != nodes[1:])
        is_piece &= is_there[:-1] & is_there[1:]
        way_of_piece = ways[:-1][is_piece]
        return _Pieces(
            tails=nodes[:-1][is_piece],
            heads=nodes[1:][is_piece],
            is_one_way=np.array(self._is_one_way, bool)[way_of_piece],
            kinds=np.array(self._kinds, np.uint8)[way_of_piece],
        )


def streets_along(lines: Lines, passages: Iterable[Passage]) -> Streets:
    """Return the streets of lines in degrees, which join wherever they share a point."""
    ways = Ways()
    for (first, end), passage in zip(pairwise(lines.bounds.data), passages, strict=True):
        ways.add(range(first, end), passage)
    degrees, node_of_point = np.unique(lines.points, return_inverse=True)
    return ways.streets(node_of_point[ways.nodes], degrees)


def _each_once(pieces: _Pieces, node_count: int) -> _Pieces:
    """Return one piece for each pair of nodes. Where ways overlap, it runs as any of them does."""
    tails, heads, is_one_way, kinds = pieces
    pairs = np.minimum(tails, heads).astype(np.int64) * node_count + np.maximum(tails, heads)
    _, kept, kept_for = np.unique(pairs, return_index=True, return_inverse=True)
    leads_back = ~is_one_way | (tails != tails[kept][kept_for])
    has_way_back = np.bincount(kept_for, leads_back) > 0
    greatest_kinds = kinds[kept]
    np.minimum.at(greatest_kinds, kept_for, kinds)
    return _Pieces(tails[kept], heads[kept], ~has_way_back, greatest_kinds)


def _joined(pieces: _Pieces, degrees: Array) -> Streets:
    """Join the pieces into streets, which run from one junction to the next.

    A leg is a piece in one direction: piece n has the leg 2n forwards, and 2n + 1 backwards.
    """
    leg_starts = interleave(pieces.tails, pieces.heads)
    is_open = interleave(np.ones(len(pieces.tails), bool), ~pieces.is_one_way)
    next_legs = _next_legs(leg_starts, is_open)
    starts_at_junction = interleave(next_legs[1::2], next_legs[0::2]) == _AT_A_JUNCTION
    legs, firsts = _followed(np.flatnonzero(starts_at_junction & is_open), next_legs)

    # A street's nodes are the start of its first leg, and then the end of each leg.
    nodes = np.insert(leg_starts[_back(legs)], firsts, leg_starts[legs[firsts]])
    bounds = np.append(firsts + np.arange(len(firsts)), len(nodes))
    lines = Lines(degrees[nodes], bounds)
    return Streets(
        lines,
        tails=nodes[bounds[:-1]],
        heads=nodes[bounds[1:] - 1],
        metres=lines.metres(),
        is_one_way=pieces.is_one_way[legs[firsts] // 2],
        kinds=np.minimum.reduceat(pieces.kinds[legs // 2], firsts),
    )


def _back(legs: Array) -> Array:
    """Return the legs that run the other way: 0 and 1 are a pair, 2 and 3, and so on."""
    return np.asarray(legs ^ 1)


def _next_legs(leg_starts: Array, is_open: Array) -> Array:
    """Return the leg that follows each leg, where its end is only a bend.

    A bend has two pieces, and whoever may enter by one of them may leave by the other.
    """
    piece_counts = np.bincount(leg_starts)  # by node
    leaving = np.flatnonzero(piece_counts[leg_starts] == 2)
    by_node = leaving[leg_starts[leaving].argsort()]
    first, second = by_node[0::2], by_node[1::2]  # the two legs that leave each such node
    is_bend = is_open[_back(first)] == is_open[second]
    is_bend &= is_open[_back(second)] == is_open[first]
    next_legs = np.full(len(leg_starts), _AT_A_JUNCTION, np.int32)
    next_legs[_back(first[is_bend])] = second[is_bend]
    next_legs[_back(second[is_bend])] = first[is_bend]
    return next_legs


def _followed(first_legs: Array, next_legs: Array) -> tuple[Array, Array]:
    """Return the legs of all streets in a row, and where in that row each street begins."""
    following = next_legs.data  # which gives Python's own numbers, for a quick loop
    is_used = bytearray(len(next_legs) // 2)  # by piece, so that no street is followed twice
    legs = array("i")
    firsts = array("i")
    for leg in first_legs.data:
        if is_used[leg // 2]:
            continue
        firsts.append(len(legs))
        while leg != _AT_A_JUNCTION:
            is_used[leg // 2] = True
            legs.append(leg)
            leg = following[leg]
    return np.asarray(legs), np.asarray(firsts)
