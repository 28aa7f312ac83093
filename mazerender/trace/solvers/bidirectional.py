"""Two fronts that take turns, one from the start and one from the goals."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from math import inf

import numpy as np

from mazerender.arrays import NEVER, Array
from mazerender.maze.space import Order, numbers
from mazerender.trace.search import Search
from mazerender.trace.solvers.front import Front, Watch
from mazerender.trace.solvers.frontiers import Tie, lowest_first, oldest_first
from mazerender.trace.solvers.task import Task

_FORWARD, _BACKWARD = 0, 1  # the two sides, as indices into pairs


def meet_by_cost(
    task: Task, order: Order, tie: Tie, g_weight: float, h_forward: Array, h_backward: Array
) -> Search:
    """Search from both ends, where each front takes its cell of the lowest weighted g + h.

    For each cell, `h_forward` estimates the cost to the goal and `h_backward` the cost from the
    start. `g_weight` is 1, or 0 for a greedy search.
    """
    space = task.space
    if g_weight:
        # Give the fronts estimates that add up to 0 at every cell. The sum of their lowest g + h
        # is then a lower bound on any route not yet found, which tells the search when to stop.
        half_difference = (h_forward - h_backward) / 2
        h_forward = half_difference
        h_backward = -half_difference
    estimates = numbers(h_forward), numbers(h_backward)
    forward_heap = partial(lowest_first, g_weight=g_weight, estimate=estimates[_FORWARD], tie=tie)
    backward_heap = partial(lowest_first, g_weight=g_weight, estimate=estimates[_BACKWARD], tie=tie)
    forward = Front(space, space.exits(order), [space.start], forward_heap, space.cost_scale)
    backward = Front(
        space, space.exits_in_reverse(order), space.goals, backward_heap, space.cost_scale
    )
    fronts = forward, backward

    def priority(side: int, cell: int) -> float:
        """Return the cell's g + h in one front, by which the search judges whether to stop."""
        if not g_weight:
            return inf  # this stops a greedy search where its fronts first meet
        return fronts[side].distance[cell] + estimates[side][cell]

    return _meet(fronts, priority, task.watch)


def meet_by_moves(task: Task, order: Order) -> Search:
    """Search breadth first from both ends."""
    space = task.space
    forward = Front(space, space.exits(order, "moves"), [space.start], oldest_first)
    backward = Front(space, space.exits_in_reverse(order, "moves"), space.goals, oldest_first)
    fronts = forward, backward

    def priority(side: int, cell: int) -> float:
        return fronts[side].distance[cell]

    return _meet(fronts, priority, task.watch)


def _meet(
    fronts: tuple[Front, Front], priority: Callable[[int, int], float], watch: Watch
) -> Search:
    """Run the two fronts until they have met, and return one record of both."""
    forward, backward = fronts
    meeting = _best_meeting(fronts, priority, watch)
    route = None if meeting is None else _route_through(meeting, forward, backward)
    return _interleaved(forward.record(route), backward.record(None))


def _best_meeting(
    fronts: tuple[Front, Front], priority: Callable[[int, int], float], watch: Watch
) -> int | None:
    """Let the fronts take a cell in turn. Return the cell where they join most cheaply, or None.

    The first meeting may be a detour. But a route that is not yet found costs at least the sum of
    the priorities of the two fronts' latest cells, so the search goes on until that is too much.
    """
    forward, backward = fronts
    expansions = forward.expansions(watch), backward.expansions()
    best_cost = inf
    best_meeting = None
    previous_cell = None  # taken in the turn before, by the other front
    latest_priorities = [-inf, -inf]
    is_taken = bytearray(len(forward.parent))  # per cell, by either front
    for side in cycle((_FORWARD, _BACKWARD)):
        cell = next(expansions[side], None)
        if cell is None:  # this front has run out of cells
            break

        # This front may only now have reached the other's cell, so both cells are tried.
        candidates = (cell,) if previous_cell is None else (cell, previous_cell)
        for meeting in candidates:
            cost = forward.distance[meeting] + backward.distance[meeting]  # inf unless both met it
            if cost < best_cost:
                best_cost = cost
                best_meeting = meeting
        previous_cell = cell

        if is_taken[cell]:  # both fronts have taken it, so no better route is left
            fronts[side].order.pop()  # the cell counts as one step, not two
            break
        is_taken[cell] = True

        latest_priorities[side] = priority(side, cell)
        if best_meeting is not None and sum(latest_priorities) >= best_cost:
            break
    return best_meeting


def _route_through(meeting: int, forward: Front, backward: Front) -> list[int]:
    """Return the route from the start through the meeting cell to a goal."""
    start_to_meeting = forward.way_to(meeting)
    meeting_to_goal = backward.way_to(meeting)[::-1]
    return start_to_meeting + meeting_to_goal[1:]


def _interleaved(forward: Search, backward: Search) -> Search:
    """Join two records into one, whose odd steps are forward and whose even steps backward."""
    order = np.empty(forward.steps + backward.steps, np.int32)
    order[0::2] = forward.order
    order[1::2] = backward.order
    # The other arrays hold a step or a value per cell.
    # Forward step n becomes step 2n - 1, and backward step n becomes step 2n. Step 0 stays 0.
    # Doubling NEVER needs 64 bits, and the `clip` below turns the result back into NEVER.
    found_forward = np.maximum(2 * forward.discovered.astype(np.int64) - 1, 0)
    found_backward = 2 * backward.discovered.astype(np.int64)
    found_first = np.minimum(found_forward, found_backward)
    from_goal = backward.expanded < forward.expanded  # whether the backward front took it first
    return Search(
        order=order,
        discovered=found_first.clip(max=NEVER).astype(np.int32),
        distance=np.where(from_goal, backward.distance, forward.distance),
        route=forward.route,
        from_goal=from_goal,
    )
