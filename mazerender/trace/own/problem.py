"""The maze as a search problem, in the words of Berkeley's CS188 and of AIMA."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from mazerender.errors import InputError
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
    """The maze as a search problem. An action is a compass point such as "North".

    On a graph, or a grid that is not square, an action is the cell that it enters.
    """

    def __init__(self, watched: Watched) -> None:
        self._watched = watched
        self._is_square = watched.space.description.shape == "square"
        self.initial = watched.start
        self.goal = watched.goal

    def actions(self, state: Any) -> list[Any]:
        return [action for _, action, _ in self.getSuccessors(state)]

    def result(self, state: Any, action: Any) -> Any:
        """Return the state that the action leads to."""
        if not self._is_square:
            return action
        if action not in _SHIFTS:
            raise InputError(f"{action!r:.60} is not an action; give one such as 'North'")
        right, down = _SHIFTS[action]
        return state[0] + right, state[1] + down

    def is_goal(self, state: Any) -> bool:
        return state in self._watched.goals

    def action_cost(self, state: Any, action: Any, after: Any) -> float:
        return self._watched.cost(state, after)

    def path_cost(self, so_far: float, state: Any, action: Any, after: Any) -> float:
        return so_far + self._watched.cost(state, after)

    def h(self, node: Any, problem: object = None) -> float:
        """Return the estimated cost to the goal from a node or a state.

        The unused `problem` lets this be called as `heuristic(state, problem)` too.
        """
        return self._watched.heuristic(getattr(node, "state", node))

    def getStartState(self) -> Any:
        return self.initial

    def getSuccessors(self, state: Any) -> list[tuple[Any, Any, float]]:
        """Return the next state, the action and the cost of each move. Each call is one step."""
        moves = self._watched.expand(state).items()
        if not self._is_square:
            return [(to, to, cost) for to, cost in moves]
        x, y = state
        return [(to, _COMPASS[to[0] - x, to[1] - y], cost) for to, cost in moves]

    def getCostOfActions(self, actions: Iterable[Any]) -> float:
        cells = self._cells_along(actions)
        return sum(self._watched.cost(here, there) for here, there in pairwise(cells))

    goal_test = isGoalState = is_goal

    def route_of(self, answer: Any) -> Any:
        """Return the states of an answer that is a node, or a list of actions or of states.

        Return None for an answer that says that there is no route, and any other answer as it is.
        """
        if hasattr(answer, "state"):
            return self._states_up_to(answer)
        if isinstance(answer, str):  # "cutoff" or "failure"
            return None
        is_actions = isinstance(answer, Sequence) and answer and isinstance(answer[0], str)
        if is_actions and self._is_square:  # elsewhere the actions are the states
            return self._cells_along(answer)
        return answer

    def _states_up_to(self, node: Any) -> list[Any] | None:
        """Return the states from the start to this node, found by following its parents.

        Return None for a node that stands for failure.
        """
        states: list[Any] = []
        steps = len(self._watched.order)
        while node is not None and len(states) <= steps:  # the parents may run in a circle
            states.append(node.state)
            if not hasattr(node, "parent"):
                raise InputError("a node has no `parent`; give it one, or return the states")
            node = node.parent
        # AIMA's solvers return Node("failure") for no route.
        if isinstance(states[0], str) and not self._watched.has(states[0]):
            return None
        return states[::-1]

    def _cells_along(self, actions: Iterable[Any]) -> list[Any]:
        """Return the cells that these actions pass through, beginning with the start."""
        cells = [self.initial]
        for action in actions:
            cells.append(self.result(cells[-1], action))
        return cells
