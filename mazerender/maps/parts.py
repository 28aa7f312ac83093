"""The largest part of a map in which every junction can be reached from every other.

This is Kosaraju's algorithm. networkx has it too, but needs a gigabyte for a large city.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array


class _Links(NamedTuple):
    """The neighbours of node n are `nodes[bounds[n] : bounds[n + 1]]`."""

    nodes: Sequence[int]
    bounds: Sequence[int]

    def of(self, node: int) -> Sequence[int]:
        return self.nodes[self.bounds[node] : self.bounds[node + 1]]


def largest_part(origins: Array, ends: Array, count: int) -> Array:
    """Return its nodes in rising order. A move leads from each origin to its end."""
    backwards = _neighbours(ends, origins, count)
    is_placed = bytearray(count)
    largest: list[int] = []
    # The node that is finished last is reached from none but the nodes of its own part.
    for root in reversed(_in_finishing_order(_neighbours(origins, ends, count), count)):
        if is_placed[root]:
            continue
        is_placed[root] = True
        part = [root]
        for node in part:  # which grows meanwhile
            for neighbour in backwards.of(node):
                if not is_placed[neighbour]:
                    is_placed[neighbour] = True
                    part.append(neighbour)
        largest = max(largest, part, key=len)
    return np.sort(largest)


def _neighbours(origins: Array, ends: Array, count: int) -> _Links:
    by_origin = origins.argsort()
    bounds = origins[by_origin].searchsorted(np.arange(count + 1))
    return _Links(ends[by_origin].data, bounds.data)


def _in_finishing_order(forwards: _Links, count: int) -> list[int]:
    """Search depth first, and return the nodes in the order in which it backs out of them."""
    is_seen = bytearray(count)
    finished = []
    stack = list(range(count))  # a node to enter, or as -1 - node one to back out of
    while stack:
        node = stack.pop()
        if node < 0:
            finished.append(-1 - node)
        elif not is_seen[node]:
            is_seen[node] = True
            stack.append(-1 - node)
            stack += forwards.of(node)
    return finished
