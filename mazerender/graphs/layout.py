"""Where the nodes of a graph lie when no positions are given. It is the same every time.

The method is stress majorization. Two nodes that are k edges apart would like to lie k apart, and
each node moves again and again to where those wishes pull it. A position is x + iy. An array of
positions is by [attempt, node], since a small graph is tried from several starts at once.
"""

import cmath
from random import Random

import numpy as np

from mazerender.arrays import Array

_MOST_NODES_TRIED_OFTEN = 40
_MOST_EDGES_TRIED_OFTEN = 150
_ATTEMPTS = 30
_MOST_NODES_WITH_ALL_DISTANCES = 300
_LANDMARKS = 30  # a larger graph keeps its distances to only so many nodes
_ROUNDS = 60
_TURNS = 72
_WIDEST_ASPECT = 1.8  # a wider picture is no better
_TINY = 1e-9


def laid_out(node_count: int, pairs: Array, start: int, goal: int) -> Array:
    """Return a position for each node, with the start on the left and the goal on the right.

    `pairs` has a row for each two nodes that an edge joins.
    """
    landmarks, distances = _distances_to_landmarks(node_count, pairs, start)
    is_small = node_count <= _MOST_NODES_TRIED_OFTEN and len(pairs) <= _MOST_EDGES_TRIED_OFTEN
    attempts = _first_guesses(distances, _ATTEMPTS if is_small else 1)
    attempts = _relaxed(attempts, pairs, landmarks, distances)
    best = _tidiest(attempts, pairs, landmarks, distances) if is_small else attempts[0]
    return _upright(_turned(best, start, goal), start)


def _distances_to_landmarks(node_count: int, pairs: Array, start: int) -> tuple[Array, Array]:
    """Return some nodes that lie far apart, and by [node, landmark] the edges between the two.

    In a small graph every node is a landmark. A part that is cut off lies just outside the rest.
    """
    neighbours: list[list[int]] = [[] for _ in range(node_count)]
    for first, second in pairs.tolist():
        neighbours[first].append(second)
        neighbours[second].append(first)

    landmark_count = node_count if node_count <= _MOST_NODES_WITH_ALL_DISTANCES else _LANDMARKS
    landmarks, columns = [], []
    to_nearest_landmark = np.full(node_count, np.inf)
    landmark = start
    for _ in range(landmark_count):
        landmarks.append(landmark)
        columns.append(_edges_from(landmark, neighbours))
        to_nearest_landmark = np.minimum(to_nearest_landmark, columns[-1])
        landmark = int(to_nearest_landmark.argmax())

    distances = np.column_stack(columns)
    is_joined = np.isfinite(distances)
    distances[~is_joined] = distances[is_joined].max() / 2 + 2
    return np.array(landmarks), distances


def _edges_from(source: int, neighbours: list[list[int]]) -> Array:
    """Return the fewest edges from the source to each node, by a breadth-first search."""
    edge_counts: list[int | None] = [None] * len(neighbours)
    edge_counts[source] = 0
    layer = [source]
    depth = 0
    while layer:
        depth += 1
        next_layer = []
        for node in layer:
            for neighbour in neighbours[node]:
                if edge_counts[neighbour] is None:
                    edge_counts[neighbour] = depth
                    next_layer.append(neighbour)
        layer = next_layer
    return np.nan_to_num(np.array(edge_counts, np.float32), nan=np.inf)  # None became NaN


def _first_guesses(distances: Array, attempt_count: int) -> Array:
    """Return positions to begin from: the distances seen flat, and shaken more in each attempt."""
    flat = _seen_flat(distances)
    random = Random(0)
    shakes = [
        cmath.rect(random.random(), random.uniform(0, cmath.tau))
        for _ in range(attempt_count * len(flat))
    ]
    # Even the first attempt is shaken a little, to part nodes that have the same distances.
    strengths = np.linspace(0.3, 2 * distances.max(), attempt_count)[:, None]
    shaken = flat + strengths * np.reshape(shakes, (attempt_count, -1))
    return np.asarray(shaken, np.complex64)


def _seen_flat(distances: Array) -> Array:
    """Return the positions in a plane that keep the distances best. This is classical scaling."""
    squares = distances.astype(float) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    directions, strengths, _ = np.linalg.svd(squares, full_matrices=False)
    axes = directions[:, :2] * np.sqrt(strengths[:2])  # by [node, axis]
    # An axis may come out either way round. Fix that, so that every machine agrees.
    axes *= np.where(np.arange(len(axes)) @ axes < 0, -1, 1)
    flat = axes[:, 0] + 1j * axes[:, 1]
    return np.asarray(flat * distances.max() / (2 * abs(flat).max() + _TINY))


def _relaxed(positions: Array, pairs: Array, landmarks: Array, distances: Array) -> Array:
    """Move each node, round after round, to the mean of the spots where the others want it.

    A near landmark has more say than a far one. If not all nodes are landmarks, each node's
    neighbours have their say too.
    """
    weights = _weights(distances)
    has_few_landmarks = len(landmarks) < len(distances)
    nodes, neighbours = np.concatenate([pairs, pairs[:, ::-1]]).T
    total_weights = weights.sum(axis=1)
    if has_few_landmarks:
        # A landmark stands for the nodes round it, but only for those that are nearer to it.
        weights *= np.minimum(len(distances) / len(landmarks), 1 + distances**2 / 16)
        total_weights = weights.sum(axis=1) + np.bincount(nodes, minlength=len(distances))

    for _ in range(_ROUNDS):
        spots = _wanted_spots(positions[:, :, None], positions[:, None, landmarks], distances)
        pulls = (weights * spots).sum(axis=2)
        if has_few_landmarks:
            spots = _wanted_spots(positions[0, nodes], positions[0, neighbours], distance=1)
            np.add.at(pulls[0], nodes, spots)
        # All nodes move at once. Going only most of the way keeps them from swinging to and fro.
        positions += 0.9 * (pulls / total_weights - positions)
    return positions


def _wanted_spots(nodes: Array, others: Array, distance: Array | float) -> Array:
    """Return the spot nearest to each node that is at the wanted distance from the other."""
    away = nodes - others
    return np.asarray(others + away * (distance / (abs(away) + _TINY)))


def _weights(distances: Array) -> Array:
    """Return 1 / d² for each distance d, and 0 for a node's distance to itself."""
    return np.asarray((distances > 0) / np.maximum(distances, 1) ** 2)


def _tidiest(attempts: Array, pairs: Array, landmarks: Array, distances: Array) -> Array:
    """Return the attempt with the fewest crossings, and of those the one of least stress."""
    drawn_distances = abs(attempts[:, :, None] - attempts[:, None, landmarks])
    stress = (_weights(distances) * (drawn_distances - distances) ** 2).sum(axis=(1, 2))
    # The stress is rounded, so that mirror images tie and the earlier one wins on every machine.
    ranking = np.lexsort((stress.round(2), _crossings(attempts, pairs)))
    return np.asarray(attempts[ranking[0]])


def _crossings(attempts: Array, pairs: Array) -> Array:
    """Count the pairs of edges that cross in each attempt."""
    starts = attempts[:, pairs[:, 0]]
    ends = attempts[:, pairs[:, 1]]
    # This is by [attempt, edge, other edge].
    is_parted = parts(starts[:, :, None], ends[:, :, None], starts[:, None, :], ends[:, None, :])
    crosses = is_parted & is_parted.transpose(0, 2, 1)
    return np.asarray(crosses.sum(axis=(1, 2)) // 2)


def parts(starts: Array, ends: Array, firsts: Array, seconds: Array) -> Array:
    """Return whether the line through each start and end has two points on opposite sides.

    Two straight pieces cross if each parts the ends of the other.
    """
    to_real_axis = np.conjugate(ends - starts)  # turns the line onto that axis
    side_of_first = ((firsts - starts) * to_real_axis).imag
    side_of_second = ((seconds - starts) * to_real_axis).imag
    return np.asarray(side_of_first * side_of_second < -1e-4)  # a point on the line has no side


def _turned(positions: Array, start: int, goal: int) -> Array:
    """Turn the picture so that the start is far left, the goal is right of it, and it is wide."""
    to_goal = positions[goal] - positions[start]
    goal_due_right = positions * np.exp(-1j * np.angle(to_goal))
    turns = np.exp(1j * np.linspace(0, cmath.tau, _TURNS, endpoint=False))

    def merit(turn: complex) -> float:
        turned = goal_due_right * turn
        x, y = turned.real, turned.imag
        width = np.ptp(x) + _TINY
        start_from_left = (x[start] - x.min()) / width
        goal_from_start = (x[goal] - x[start]) / width
        aspect = min(width / (np.ptp(y) + _TINY), _WIDEST_ASPECT)
        goal_lies_right = 1 - abs(cmath.phase(turn)) / 2  # 1 if it is level with the start
        sides = goal_from_start - 3 * start_from_left + goal_lies_right
        return round(float(sides + 0.8 * aspect), 3)

    return np.asarray(goal_due_right * max(turns, key=merit), complex)


def _upright(positions: Array, start: int) -> Array:
    """Flip the picture, if need be, so that the first name off the start's level is above it."""
    heights = positions.imag - positions[start].imag
    off_level = heights[abs(heights) > 0.1]
    is_upside_down = len(off_level) > 0 and off_level[0] > 0  # y runs down
    return np.conjugate(positions) if is_upside_down else positions
