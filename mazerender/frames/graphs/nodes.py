"""Where a graph's nodes lie in a picture. A point or a size is a complex number, x + iy."""

import numpy as np

from mazerender.arrays import Array, corners_of
from mazerender.frames.graphs.boxes import Boxes
from mazerender.frames.shapes import Extent
from mazerender.graphs.named_graph import NamedGraph

_MOST_STRETCH = 2.5 + 1.4j  # across and down, since names are wider than they are high
_PUSHES = 60
_TINY = 1e-9


def most_stretch(graph: NamedGraph) -> complex:
    """Return how far the graph may be stretched across and down. Given positions may not be."""
    return _MOST_STRETCH if graph.given_positions is None else 1 + 1j


def span_of(points: Array) -> complex:
    """Return the width and the height that the points take."""
    top_left, bottom_right = corners_of(points)
    return bottom_right - top_left


def usual_edge_length(positions: Array, pairs: Array) -> float:
    """Return the median distance between these pairs of nodes, or 1 if that is 0."""
    firsts, seconds = positions[pairs].T
    lengths = np.sort(abs(firsts - seconds))
    return float(lengths[len(lengths) // 2]) or 1


def scaled_into(graph: NamedGraph, room: Extent, margin: complex, longest_edge: float) -> Array:
    """Return the nodes' centres, spread over the room but for a margin.

    The usual edge gets no longer than `longest_edge`, so that a few nodes stay together.
    """
    positions = graph.positions
    top_left, bottom_right = corners_of(positions)
    span = bottom_right - top_left
    largest_scale = longest_edge / usual_edge_length(positions, graph.neighbour_pairs)
    x_scale = max(1, room.width - 2 * margin.real) / (span.real or _TINY)
    y_scale = max(1, room.height - 2 * margin.imag) / (span.imag or _TINY)
    most_scale = min(x_scale, y_scale) * most_stretch(graph)
    from_middle = positions - top_left - span / 2
    x = from_middle.real * min(x_scale, most_scale.real, largest_scale) + room.width / 2
    y = from_middle.imag * min(y_scale, most_scale.imag, largest_scale) + room.height / 2
    return np.asarray(x + 1j * y)


def pushed_apart(nodes: Boxes, gaps: Array, room: Extent, rim: float) -> Boxes:
    """Return the nodes, each moved as little as it takes to keep its gaps and stay in the room.

    `gaps[a, b]` is the room that two nodes need between them, across or else down. In a room that
    is too small, some gaps stay short. `rim` is kept free along the sides of the room.
    """
    needed = nodes.halves[:, None] + nodes.halves + gaps  # from centre to centre, by [node, other]
    # A tiny offset for each node gives those that lie on one spot a direction to part in.
    centres = nodes.grown(rim).moved_into(room).centres + 0.01 * np.exp(1j * np.arange(len(needed)))
    for _ in range(_PUSHES):
        away = centres[:, None] - centres + _TINY
        # This is 1 where the gap is just kept, and less where the two are too close.
        closeness = np.maximum(abs(away.real) / needed.real, abs(away.imag) / needed.imag)
        np.fill_diagonal(closeness, 1)
        if closeness.min() > 0.98:
            break
        shortfalls = away * (1 / closeness.clip(max=1) - 1)
        pushed = Boxes(centres + 0.4 * shortfalls.sum(axis=1), nodes.halves)
        centres = pushed.grown(rim).moved_into(room).centres
    return Boxes(centres.round(), nodes.halves)
