"""The course of each edge: straight, or bent round a node or away from the edge back."""

from typing import NamedTuple

import numpy as np

from mazerender.arrays import Array
from mazerender.frames.graphs.boxes import Boxes
from mazerender.graphs.layout import parts
from mazerender.graphs.named_graph import NamedGraph

# A detour's middle lies so many strides to the side. A stride is the size of the font, or for a
# long edge a share of its length, so that a long detour clears a short one.
_STRIDES = np.array([1, -1, 1.5, -1.5, 2, -2, 3, -3, 4, -4, 6, -6])
_BEND_BY_LENGTH = 0.11
_CROSSINGS_A_STRIDE = 1.2  # a stride more is as bad as so many crossings
_BEND_OF_A_PAIR = 0.9  # in font sizes, of two edges between the same nodes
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


class Courses(NamedTuple):
    curves: Curves
    detours: int  # how many go round a node
    blocked: int  # how many found no way round


def curves_round(graph: NamedGraph, nodes: Boxes, size: int, room: Boxes) -> Courses:
    """Return the curves for a font of this size, with the shorter detours laid first."""
    tails, heads = graph.edge_ends
    curves = _direct_curves(graph, nodes, size)
    obstacles = nodes.grown(size / 5)
    pairs = _pairs_with_a_node_between(graph, curves, obstacles)
    blocked = 0
    for pair in pairs:
        # Two edges between the same nodes bend together, so that they stay apart.
        edges = np.flatnonzero(np.isin(tails, pair) & np.isin(heads, pair))
        other_nodes = [node for node in range(graph.count) if node not in pair]
        along = nodes.centres[pair[1]] - nodes.centres[pair[0]]
        stride = _to_the_left(along) * max(size, _BEND_BY_LENGTH * abs(along))
        detour = _best_detour(curves, edges, complex(stride), obstacles.only(other_nodes), room)
        if detour is None:
            blocked += 1
        else:
            curves.bends[edges] += detour
    return Courses(curves, detours=len(pairs) - blocked, blocked=blocked)


def _direct_curves(graph: NamedGraph, nodes: Boxes, size: int) -> Curves:
    """Return straight lines. An edge bends only if another runs back between the same nodes."""
    tails, heads = graph.edge_ends
    has_an_edge_back = graph.is_one_way & (graph.move_indices(heads, tails) >= 0)
    starts, ends = nodes.centres[tails], nodes.centres[heads]
    bends = np.where(has_an_edge_back, _to_the_left(ends - starts) * _BEND_OF_A_PAIR * size, 0)
    return Curves(starts, ends, bends)


def _to_the_left(along: Array) -> Array:
    """Return the direction at right angles to `along`, of length 1."""
    return np.asarray(-1j * along / np.maximum(abs(along), 1))


def _pairs_with_a_node_between(
    graph: NamedGraph, curves: Curves, obstacles: Boxes
) -> list[tuple[int, int]]:
    """Return the pairs of nodes whose edges run through a third, the nearest pair first."""
    tails, heads = graph.edge_ends
    hits = obstacles.crossed_by(curves.as_lines())  # by [node, edge]
    edges = np.arange(len(tails))
    hits[tails, edges] = False
    hits[heads, edges] = False
    lengths = abs(curves.heads - curves.tails)
    in_the_way = sorted(np.flatnonzero(hits.any(axis=0)), key=lambda edge: lengths[edge])
    ends = [(int(tails[edge]), int(heads[edge])) for edge in in_the_way]
    return list(dict.fromkeys((min(pair), max(pair)) for pair in ends))


def _best_detour(
    curves: Curves, edges: Array, stride: complex, obstacles: Boxes, room: Boxes
) -> complex | None:
    """Return the bend that takes these edges past the obstacles with few crossings, or None."""
    detours = stride * _STRIDES
    tails, heads, bends = (np.tile(part, len(detours)) for part in curves.only(edges))
    lines = Curves(tails, heads, bends + detours.repeat(len(edges))).as_lines()
    is_in_room = room.hold(lines.ravel()).reshape(lines.shape).all(axis=1)
    is_clear = is_in_room & ~obstacles.crossed_by(lines).any(axis=0)
    crossings = _crossings(lines, np.delete(curves.as_lines(), edges, axis=0))
    # The lines of one detour follow each other.
    losses = np.where(is_clear, crossings, np.inf).reshape(len(detours), -1).mean(axis=1)
    losses += abs(_STRIDES) * _CROSSINGS_A_STRIDE
    return complex(detours[losses.argmin()]) if np.isfinite(losses.min()) else None


def _crossings(lines: Array, others: Array) -> Array:
    """Count how often each line crosses the others. Both are by [line, point]."""
    # Together, the next arrays are by [line, piece, piece of any other].
    starts, ends = lines[:, :-1, None], lines[:, 1:, None]
    other_starts, other_ends = others[:, :-1].ravel(), others[:, 1:].ravel()
    crosses = parts(starts, ends, other_starts, other_ends)
    crosses &= parts(other_starts, other_ends, starts, ends)
    return np.asarray(crosses.sum(axis=(1, 2)))


def visible_shares(graph: NamedGraph, curves: Curves, nodes: Boxes, radius: float) -> Array:
    """Return by [edge, end] the shares of the way at which a curve leaves and meets its nodes."""
    tails, heads = graph.edge_ends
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
