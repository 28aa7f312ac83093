"""The maze as a search problem, as AIMA's code and Berkeley's CS188 each have it.

On a square grid an action is a compass point, such as "North". Elsewhere it is the cell that it
enters, as in AIMA's GraphProblem.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from mazerender.errors import InputError
from mazerender.maze.grid_maze import grid_maze
from mazerender.trace.own.offers.watched import Watched

COMPASS = {  # as so far right and so far down
    "North": (0, -1),
    "Northeast": (1, -1),
    "East": (1, 0),
    "Southeast": (1, 1),
    "South": (0, 1),
    "Southwest": (-1, 1),
    "West": (-1, 0),
    "Northwest": (-1, -1),
}
_COST_OF_ILLEGAL_ACTIONS = 999999  # as Berkeley has it


class Problem:
    """What both kinds share. Asking for a state's actions or successors is a step."""

    def __init__(self, watched: Watched) -> None:
        self._watched = watched
        self._goals = set(watched.naming.places(np.array(watched.space.goals)))
        self._shifts: dict[str, Any] = {}
        if watched.naming.is_square:
            self._shifts = {name: watched.shift(*move) for name, move in COMPASS.items()}
        self._actions = {shift: name for name, shift in self._shifts.items()}
        self.goal = watched.goal

    def _is_goal(self, state: Any) -> bool:
        return state in self._goals

    def _result(self, state: Any, action: Any) -> Any:
        if not self._shifts:
            return action
        try:
            dx, dy = self._shifts[action]
        except KeyError:
            raise InputError(f"{action!r:.60} is not an action; give one such as 'North'") from None
        return state[0] + dx, state[1] + dy


class AimaProblem(Problem):
    """It has the methods of both the third edition and the fourth."""

    def __init__(self, watched: Watched) -> None:
        super().__init__(watched)
        self.initial = self.initial_state = watched.start

    def actions(self, state: Any) -> list[Any]:
        neighbours = self._watched.expand(state)
        if not self._actions:
            return list(neighbours)
        x, y = state
        return [self._actions[to_x - x, to_y - y] for to_x, to_y in neighbours]

    def action_cost(self, state: Any, action: Any, after: Any = None) -> float:
        return self._watched.cost(state, self._result(state, action) if after is None else after)

    def path_cost(self, so_far: float, state: Any, action: Any, after: Any) -> float:
        return so_far + self._watched.cost(state, after)

    def h(self, node: Any) -> float:
        """Return the estimated cost to the goal from a node or a state."""
        return self._watched.estimate(getattr(node, "state", node))

    result = Problem._result
    goal_test = is_goal = Problem._is_goal
    step_cost = cost = action_cost


class BerkeleyProblem(Problem):
    """It is like PositionSearchProblem, in which y runs up and North comes first."""

    def __init__(self, watched: Watched) -> None:
        super().__init__(watched)
        self.startState = watched.start
        self.heuristicInfo: dict[Any, Any] = {}

    def getStartState(self) -> Any:
        return self.startState

    def getSuccessors(self, state: Any) -> list[tuple[Any, Any, float]]:
        """Return the next state, the action and the cost of each move."""
        moves = self._watched.expand(state).items()
        actions = self._actions
        if not actions:
            return [(to, to, cost) for to, cost in moves]
        x, y = state
        return [(to, actions[to[0] - x, to[1] - y], cost) for to, cost in moves]

    def getCostOfActions(self, actions: Iterable[Any] | None) -> float:
        if actions is None:
            return _COST_OF_ILLEGAL_ACTIONS
        state = self.startState
        total = 0.0
        for action in actions:
            after = self._result(state, action)
            try:
                total += self._watched.cost(state, after)
            except InputError:
                return _COST_OF_ILLEGAL_ACTIONS
            state = after
        return total

    @cached_property
    def walls(self) -> "_WallGrid":
        maze = grid_maze(self._watched.space, "problem.walls")
        if maze.solid is None or not maze.grid.is_square:
            raise InputError("problem.walls needs a maze of blocks, such as --generator obstacles")
        return _WallGrid(np.flipud(~maze.floor_plan).T.tolist())

    isGoalState = is_goal_state = Problem._is_goal
    get_start_state = getStartState
    get_successors = getSuccessors
    get_cost_of_actions = getCostOfActions


class _WallGrid(list[list[bool]]):
    """`walls[x][y]` says whether that cell is a wall."""

    def __init__(self, columns: list[list[bool]]) -> None:
        super().__init__(columns)
        self.width = len(columns)
        self.height = len(columns[0])

    def asList(self) -> list[tuple[int, int]]:
        return [(x, y) for x in range(self.width) for y in range(self.height) if self[x][y]]
