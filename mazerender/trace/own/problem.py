"""The maze as a search problem, in the words of Berkeley's CS188 and of AIMA."""

from collections.abc import Iterable, Sequence
from typing import Any

from mazerender.errors import InputError
from mazerender.spec.values import Point
from mazerender.trace.own.watched import Watched

_COMPASS = {
    (0, -1): "North",
    (1, -1): "Northeast",
    (1, 0): "East",
    (1, 1): "Southeast",
    (0, 1): "South",
    (-1, 1): "Southwest",
    (-1, 0): "West",
    (-1, -1): "Northwest",
}
_SHIFTS = {name: shift for shift, name in _COMPASS.items()}


class Problem:
    """An action is a compass point; on other than square grids, the cell that it enters."""

    def __init__(self, watched: Watched) -> None:
        self._watched, self._is_square = watched, watched.maze.grid.is_square
        self.initial, self.goal = watched.start, watched.goal

    def actions(self, state: Point) -> list[Any]:
        return [action for _, action, _ in self.getSuccessors(state)]

    def result(self, state: Point, action: Any) -> Any:
        if not self._is_square:
            return action
        if action not in _SHIFTS:
            raise InputError(f"{action!r:.60} is not an action; give one such as 'North'")
        right, down = _SHIFTS[action]
        return state[0] + right, state[1] + down

    def is_goal(self, state: Point) -> bool:
        return state in self._watched.goals

    def action_cost(self, state: Point, action: Any, after: Point) -> float:
        return self._watched.cost(state, after)

    def path_cost(self, so_far: float, state: Point, action: Any, after: Point) -> float:
        return so_far + self._watched.cost(state, after)

    def h(self, node: Any, problem: object = None) -> float:
        """Of a node or a state, so that it serves as `heuristic(state, problem)` too."""
        return self._watched.heuristic(getattr(node, "state", node))

    def getStartState(self) -> Point:
        return self.initial

    def getSuccessors(self, state: Point) -> list[tuple[Point, Any, float]]:
        moves, (x, y) = self._watched.expand(state).items(), state
        if not self._is_square:
            return [(to, to, cost) for to, cost in moves]
        return [(to, _COMPASS[to[0] - x, to[1] - y], cost) for to, cost in moves]

    def getCostOfActions(self, actions: Iterable[Any]) -> float:
        cells = self._cells_along(actions)
        return sum(map(self._watched.cost, cells, cells[1:]))

    goal_test = isGoalState = is_goal

    def route_of(self, answer: Any) -> Any:
        """From a node, or a list of actions or of states."""
        if hasattr(answer, "state"):
            route: list[Any] = []
            while answer is not None and len(route) <= len(self._watched.order):
                route.append(answer.state)
                if not hasattr(answer, "parent"):
                    raise InputError("a node has no `parent`; give it one, or return the states")
                answer = answer.parent
            return None if isinstance(route[0], str) else route[::-1]  # as Node("failure")
        if isinstance(answer, str):  # "cutoff" or "failure"
            return None
        if isinstance(answer, Sequence) and answer and isinstance(answer[0], str):
            return self._cells_along(answer)
        return answer

    def _cells_along(self, actions: Iterable[Any]) -> list[Point]:
        cells = [self.initial]
        for action in actions:
            cells.append(self.result(cells[-1], action))
        return cells
