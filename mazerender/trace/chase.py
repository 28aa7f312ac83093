"""A hero heads for the goal while enemies hunt it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.progress import Progress
from mazerender.trace.solvers.front import Front, numbers
from mazerender.trace.solvers.frontiers import lowest_first, oldest_first
from mazerender.trace.solvers.heuristics import estimate

Outcome = Literal["caught", "escaped", "out of time"]

_FEAR = 400.0  # the detour that the hero would take to avoid an enemy's own cell
_FEAR_FADES = 0.45  # for each move away from it
_FEAR_REACH = 7
# In a larger maze, a whole search for everyone at every move would take minutes.
_SMALL_MAZE = 3000  # open cells
_HERO_LOOKS = 150  # cells ahead
_PLAN_LASTS = 1 / 8  # of its own length, in the hero's moves


class Plan(NamedTuple):
    """What is left of an enemy's route to where the hero stood after step `made`."""

    route: Array
    made: int


@dataclass(frozen=True, eq=False)
class Chase:
    """In one step the hero makes one move, and then the enemies make theirs."""

    hero: list[int]  # where it stands after each step, from step 0
    enemies: list[list[int]]  # every cell that each has stood on
    moves: list[int]  # how many moves each enemy may have made after each step
    plans: list[list[Plan]]  # after each step
    to_goal: Array  # from each cell
    speed: float
    outcome: Outcome

    @property
    def steps(self) -> int:
        return len(self.hero) - 1

    @property
    def has_detour(self) -> bool:
        """Whether the hero ever makes a move that brings it no nearer to the goal."""
        moved = np.diff(self.hero) != 0
        return bool((moved & (np.diff(self.to_goal[self.hero]) >= 0)).any())

    def routes(self, step: int) -> list[Array]:
        """From each enemy to the hero: its plan, and then along the hero's tracks."""
        tracks = (
            np.array(self.hero[made + 1 : step + 1], np.int32) for _, made in self.plans[step]
        )
        routes = (
            np.append(plan.route, track)
            for plan, track in zip(self.plans[step], tracks, strict=True)
        )
        return [up_to(route, self.hero[step]) for route in routes]


def up_to(cells: Array, end: int) -> Array:
    """As far as `end` first comes, and without the waits."""
    cells = cells[np.diff(cells, prepend=-1) != 0]
    return np.asarray(cells[: int(np.argmax(cells == end)) + 1])


def chase(
    maze: MazeGraph, count: int, speed: float, time_limit: int | None, seed: int, progress: Progress
) -> Chase:
    limits.check_chase(maze.floor_count)
    level = replace(maze, costs=None)  # a move takes one step, whatever the ground
    to_goal = _distances(level, maze.goals)
    if to_goal[maze.start] == math.inf:
        raise InputError("the hero has no route to the goal; choose another maze or goal")
    limit = time_limit or int(4 * to_goal[maze.start]) + 40
    hero = [maze.start]
    enemies = [[cell] for cell in _spread(level, count, Random(f"chase {seed}"))]
    moves, plans = [0], [[_plan(level, way[-1], hero) for way in enemies]]
    outcome: Outcome | None = "escaped" if maze.start in maze.goals else None
    while outcome is None:
        step = len(hero)
        progress("Chasing", step, limit)
        near = [
            way[-1] for way, plan in zip(enemies, plans[-1], strict=True) if _is_near(level, plan)
        ]
        hero.append(_dodge(level, hero[-1], near, to_goal))
        # Stepping onto an enemy ends it, so the two can never swap places unharmed.
        met = any(way[-1] == hero[-1] for way in enemies)
        safe = hero[-1] in maze.goals and not met
        moves.append(moves[-1] if met or safe else math.floor(step * speed + 1e-9))
        due, left = moves[-1] - moves[-2], []
        for way, plan in zip(enemies, plans[-1], strict=True):
            route, made = plan if _still_serves(level, plan, step) else _plan(level, way[-1], hero)
            way += route[1 : due + 1].tolist()
            left.append(Plan(route[min(due, len(route) - 1) :], made))
        plans.append(left)
        if any(way[-1] == hero[-1] for way in enemies):
            outcome = "caught"
        elif safe or step == limit:
            outcome = "escaped" if safe else "out of time"
    return Chase(hero, enemies, moves, plans, to_goal, speed, outcome)


def _still_serves(maze: MazeGraph, plan: Plan, step: int) -> bool:
    return maze.floor_count > _SMALL_MAZE and step - plan.made < _PLAN_LASTS * len(plan.route) - 1


def _is_near(maze: MazeGraph, plan: Plan) -> bool:
    return maze.floor_count <= _SMALL_MAZE or len(plan.route) < 60


def _distances(maze: MazeGraph, sources: Iterable[int], reach: float = math.inf) -> Array:
    front = Front(maze, sources, oldest_first)
    for cell in front.expansions():
        if front.distance[cell] >= reach:
            break
    return np.asarray(front.distance)


def _astar(maze: MazeGraph, source: int, h: Array) -> Front:
    return Front(maze, [source], partial(lowest_first, g_weight=1, estimate=numbers(h)))


def _plan(maze: MazeGraph, enemy: int, hero: list[int]) -> Plan:
    route = _astar(maze, enemy, estimate(maze, "auto", hero[-1:])).route_to({hero[-1]})
    return Plan(np.array(route, np.int32), len(hero) - 1)


def _spread(maze: MazeGraph, count: int, random: Random) -> list[int]:
    """Cells that can reach the hero, far from it, from the goal and from each other."""
    taken = [maze.start, *maze.goals]
    reachable = np.isfinite(_distances(maze, [maze.start]))
    for placed in range(count):
        room = np.where(reachable, _distances(maze, taken), 0)
        if not room.any():
            raise InputError(
                f"the maze has room for {placed}, not {count}; use a larger one", "enemies"
            )
        roomy = np.flatnonzero(room >= 0.6 * room.max())
        taken.append(int(roomy[int(random.random() * len(roomy))]))
    return taken[-count:]


def _dodge(maze: MazeGraph, hero: int, enemies: list[int], to_goal: Array) -> int:
    """The first move of the cheapest route to the goal, where cells near enemies cost more."""
    ways_out = {hero + offset: length for offset, length in maze.exits[hero]}
    if not enemies:
        return min(ways_out, key=lambda cell: to_goal[cell] + ways_out[cell])
    gap = _distances(maze, enemies, _FEAR_REACH)
    feared, costs = np.flatnonzero(gap < math.inf), np.ones(len(gap))
    costs[feared] += np.round(_FEAR * _FEAR_FADES ** gap[feared])
    front = _astar(maze, hero, to_goal)
    front.costs = numbers(costs)
    horizon = 0 if maze.floor_count <= _SMALL_MAZE else max(0, to_goal[hero] - _HERO_LOOKS)
    wish = front.way_to(next(cell for cell in front.expansions() if to_goal[cell] <= horizon))[1]
    if gap[wish] >= 2 or (wish in maze.goals and gap[wish] > 0):
        return wish
    return max([*ways_out, hero], key=lambda cell: (gap[cell], -to_goal[cell]))
