"""How near a search has come to a goal after each of its steps.

That is the straight line that a viewer sees, in whole cells or metres. A graph may be drawn in any
way, so there it is the true cost of the rest of the way.
"""

import math

import numpy as np

from mazerender.arrays import Array, distances_to_nearest
from mazerender.maze.space import Space
from mazerender.trace.diagnosis import CostsToGoal
from mazerender.trace.search import Search


class Approach:
    def __init__(self, space: Space, search: Search, truth: CostsToGoal) -> None:
        cells = np.append(space.start, search.order)  # by step, from 0
        distances = (
            truth.costs()[cells] if space.subject == "graph" else _straight_lines(space, cells)
        )
        if search.from_goal is not None:  # the front that starts at the goal does not count
            distances[search.from_goal[cells]] = distances[0]
        if search.route is not None:
            distances[-1] = 0
        self._nearest = np.minimum.accumulate(distances)

    def distance_after(self, step: int) -> float:
        """Return the least distance so far. It is infinite on a graph that has no route."""
        return float(self._nearest[step])

    def share_covered(self, distance: float) -> float:
        """Return how much of the start's own distance is gone, from 0 to 1."""
        at_start = self.distance_after(0)
        if at_start == 0 or math.isinf(at_start):
            return 0
        return 1 - distance / at_start


def _straight_lines(space: Space, cells: Array) -> Array:
    """Return how far away the nearest goal is from each of these, rounded."""
    goals = space.positions[list(space.goals)]
    return distances_to_nearest(space.positions[cells], goals).round()
