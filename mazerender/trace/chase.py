"""A hero heads for the goal while enemies hunt it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from random import Random
from typing import Literal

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


@dataclass(frozen=True, eq=False)
class Chase:
    """In one step the hero makes one move, and then the enemies make theirs."""

    hero: list[int]  # where it stands after each step, from step 0
    enemies: list[list[int]]  # every cell that each has stood on
    moves: list[int]  # how many moves each enemy may have made after each step
    plans: list[list[Array]]  # after each step, each enemy's route to the hero
    speed: float
    outcome: Outcome

    @property
    def steps(self) -> int:
        return len(self.hero) - 1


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
    moves, plans = [0], [[_plan(level, way[-1], hero[-1]) for way in enemies]]
    outcome: Outcome | None = "escaped" if maze.start in maze.goals else None
    while outcome is None:
        step = len(hero)
        progress("Chasing", step, limit)
        hero.append(_dodge(level, hero[-1], [way[-1] for way in enemies], to_goal))
        # Stepping onto an enemy ends it, so the two can never swap places unharmed.
        met = any(way[-1] == hero[-1] for way in enemies)
        safe = hero[-1] in maze.goals and not met
        moves.append(moves[-1] if met or safe else math.floor(step * speed + 1e-9))
        due = moves[-1] - moves[-2]
        fresh = [_plan(level, way[-1], hero[-1]) for way in enemies]
        for way, plan in zip(enemies, fresh, strict=True):
            way += plan[1 : due + 1].tolist()
        plans.append([plan[min(due, len(plan) - 1) :] for plan in fresh])
        if any(way[-1] == hero[-1] for way in enemies):
            outcome = "caught"
        elif safe or step == limit:
            outcome = "escaped" if safe else "out of time"
    return Chase(hero, enemies, moves, plans, speed, outcome)


def _distances(maze: MazeGraph, sources: Iterable[int], reach: float = math.inf) -> Array:
    front = Front(maze, sources, oldest_first)
    for _ in takewhile(lambda cell: front.distance[cell] < reach, front.expansions()):
        pass
    return np.asarray(front.distance)


def _astar(maze: MazeGraph, source: int, h: Array) -> Front:
    return Front(maze, [source], partial(lowest_first, g_weight=1, estimate=numbers(h)))


def _plan(maze: MazeGraph, enemy: int, hero: int) -> Array:
    route = _astar(maze, enemy, estimate(maze, "auto", [hero])).route_to({hero})
    return np.array(route, np.int32)


def _spread(maze: MazeGraph, count: int, random: Random) -> list[int]:
    """Cells that can reach the hero, far from it, from the goal and from each other."""
    taken = [maze.start, *maze.goals]
    reachable = np.isfinite(_distances(maze, [maze.start]))
    for _ in range(count):
        room = np.where(reachable, _distances(maze, taken), 0)
        if not room.any():
            raise InputError(f"the maze has no room for {count}; use a larger one", "enemies")
        roomy = np.flatnonzero(room >= 0.6 * room.max())
        taken.append(int(roomy[int(random.random() * len(roomy))]))
    return taken[-count:]


def _dodge(maze: MazeGraph, hero: int, enemies: list[int], to_goal: Array) -> int:
    """The first move of the cheapest route to the goal, where cells near enemies cost more."""
    gap = _distances(maze, enemies, _FEAR_REACH)
    front = _astar(maze, hero, to_goal)
    front.costs = numbers(1 + np.round(_FEAR * _FEAR_FADES**gap))
    wish = (front.route_to(set(maze.goals)) or [hero, hero])[1]
    if gap[wish] >= 2 or (wish in maze.goals and gap[wish] > 0):
        return wish
    ways_out = [hero + offset for offset, _ in maze.exits[hero]]
    return max([*ways_out, hero], key=lambda cell: (gap[cell], -to_goal[cell]))
