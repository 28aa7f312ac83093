"""The course of each edge: straight, or bent round a node or away from the edge back."""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.graphs.boxes import Boxes
from mazerender.graphs.named_graph import NamedGraph

# How far the middle of an edge may lie to the side, in font sizes. The first that is clear wins.
_BENDS = (0, 1, -1, 2, -2, 3, -3, 4.5, -4.5, 6, -6)
_BEND_OF_A_PAIR = 0.9  # of two edges between the same nodes, each to its own side
_PIECES = 8
_SAMPLES = 128


class Curves(NamedTuple):
    """A parabola for each edge, from the centre of its tail to that of its head."""

    tails: Array
    heads: Array
    bends: Array  # from the middle of the straight line to that of the curve, as x + iy

    def at(self, shares: Array) -> Array:
        """Return by [edge, share] the points at these shares of the way, from 0 to 1."""
        tails, heads, bends = (part[:, None] for part in self)
        return np.asarray(tails + (heads - tails) * shares + bends * 4 * shares * (1 - shares))

    def as_lines(self) -> Array:
        """Return by [edge, point] a few straight pieces that follow each curve."""
        return self.at(np.linspace(0, 1, _PIECES + 1))

    def only(self, edges: Array | list[int]) -> "Curves":
        return Curves(self.tails[edges], self.heads[edges], self.bends[edges])


def edge_ends(graph: NamedGraph) -> tuple[Array, Array]:
    """Return the node at the tail of each edge, and the one at its head."""
    return graph.moves.origins[graph.edges], graph.moves.ends[graph.edges]


def curves_round(graph: NamedGraph, nodes: Boxes, size: int, room: Boxes) -> tuple[Curves, int]:
    """Return the curves for a font of this size, and how many still run through another node."""
    tails, heads = edge_ends(graph)
    has_own_way_back = ~graph.runs_both_ways[graph.edges] & (graph.move_indices(heads, tails) >= 0)
    usual_bends = np.where(has_own_way_back, _BEND_OF_A_PAIR, 0)
    along = nodes.centres[heads] - nodes.centres[tails]
    to_the_left = -1j * size * along / np.maximum(abs(along), 1)
    curves = Curves(nodes.centres[tails], nodes.centres[heads], usual_bends * to_the_left)

    obstacles = nodes.grown(size / 5)
    blocked = np.arange(len(tails))  # the edges that have no clear course yet
    for bend in _BENDS:
        # A pair of edges bends together, so that the two stay apart.
        shared_bends = np.where(tails < heads, bend, -bend)
        bends = (usual_bends + shared_bends) * to_the_left
        lines = curves._replace(bends=bends).only(blocked).as_lines()
        hits = obstacles.crossed_by(lines)  # by [node, edge]
        hits[tails[blocked], np.arange(len(blocked))] = False
        hits[heads[blocked], np.arange(len(blocked))] = False
        is_in_room = room.hold(lines.ravel()).reshape(lines.shape).all(axis=1)
        is_clear = np.asarray(is_in_room & ~hits.any(axis=0))
        is_clear &= _partner_is_clear(is_clear, tails[blocked], heads[blocked])
        curves.bends[blocked[is_clear]] = bends[blocked[is_clear]]
        blocked = blocked[~is_clear]
        if len(blocked) == 0:
            break
    return curves, len(blocked)


def _partner_is_clear(is_clear: Array, tails: Array, heads: Array) -> Array:
    """Return for each edge whether the edge back is clear too, or there is none."""
    still_blocked = set(zip(tails[~is_clear].tolist(), heads[~is_clear].tolist(), strict=True))
    ways_back = zip(heads.tolist(), tails.tolist(), strict=True)
    return np.array([way_back not in still_blocked for way_back in ways_back])


def visible_shares(graph: NamedGraph, curves: Curves, nodes: Boxes, radius: float) -> Array:
    """Return by [edge, end] the shares of the way at which a curve leaves and meets its nodes."""
    tails, heads = edge_ends(graph)
    shares = np.linspace(0, 1, _SAMPLES)
    points = curves.at(shares)
    leaves_tail = _share_at_rim(_outside(points, nodes, tails, radius))
    meets_head = 1 - _share_at_rim(_outside(points[:, ::-1], nodes, heads, radius))
    return np.column_stack([leaves_tail, meets_head])


def _outside(points: Array, nodes: Boxes, of_edges: Array, radius: float) -> Array:
    """Return by [edge, point] how far a point is outside that edge's rounded node."""
    away = points - nodes.centres[of_edges, None]
    inner = nodes.halves[of_edges, None] - complex(radius, radius)
    across = (abs(away.real) - inner.real).clip(0)
    down = (abs(away.imag) - inner.imag).clip(0)
    return np.asarray(np.hypot(across, down) - radius)


def _share_at_rim(outside: Array) -> Array:
    """Return for each edge the share of the way at which its points first get outside."""
    edges = np.arange(len(outside))
    first_outside = (outside > 0).argmax(axis=1).clip(1)
    before, after = outside[edges, first_outside - 1], outside[edges, first_outside]
    overshoot = (after / np.maximum(after - before, 1e-9)).clip(0, 1)  # in samples
    return np.asarray((first_outside - overshoot) / (_SAMPLES - 1))
