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
from mazerender.maze.exits import PricedExits
from mazerender.maze.graph import MazeGraph
from mazerender.maze.space import ExitTable, numbers
from mazerender.progress import Progress
from mazerender.spec import defaults
from mazerender.trace.solvers.front import Front
from mazerender.trace.solvers.frontiers import lowest_first, oldest_first

Outcome = Literal["caught", "escaped", "out of time"]

_FEAR = 400.0  # the detour that the hero would take to avoid an enemy's own cell
_FEAR_FADES = 0.45  # for each move away from it
_FEAR_REACH = 7
_ROOMY = 0.6  # of the greatest distance from all others, from which an enemy may start on a cell
# In a larger maze, a whole search for everyone at every move would take minutes.
_SMALL_MAZE = 3000  # open cells
_HERO_LOOKS = 150  # cells ahead
_NEAR = 60  # cells of its plan, under which the hero heeds an enemy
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
    def phrase(self) -> str:
        """The outcome, as the key of a phrase ends."""
        return self.outcome.replace(" ", "_")

    @property
    def has_detour(self) -> bool:
        """Whether the hero ever makes a move that brings it no nearer to the goal."""
        moved = np.diff(self.hero) != 0
        came_nearer = np.diff(self.to_goal[self.hero]) < 0
        return bool((moved & ~came_nearer).any())

    def routes(self, step: int) -> list[Array]:
        """Return a route from each enemy to the hero: its plan, and then the hero's tracks."""
        routes = []
        for plan in self.plans[step]:
            tracks = np.array(self.hero[plan.made + 1 : step + 1], np.int32)
            routes.append(up_to(np.append(plan.route, tracks), self.hero[step]))
        return routes


def up_to(cells: Array, end: int) -> Array:
    """Return the cells as far as `end` first comes, and without the waits."""
    has_moved = np.diff(cells, prepend=-1) != 0
    cells = cells[has_moved]
    arrival = int(np.argmax(cells == end))
    return np.asarray(cells[: arrival + 1])


def chase(
    maze: MazeGraph, count: int, speed: float, time_limit: int | None, seed: int, progress: Progress
) -> Chase:
    limits.check_chase(maze.floor_count)
    level = replace(maze, costs=None)  # a move takes one step, whatever the ground
    to_goal = _distances(level, maze.goals)
    if to_goal[maze.start] == math.inf:
        raise InputError("the hero has no route to the goal; choose another maze or goal")
    limit = (
        time_limit or int(defaults.TIME_LIMIT_FACTOR * to_goal[maze.start]) + defaults.SPARE_MOVES
    )
    game = _Game(level, to_goal, _scattered(level, count, Random(f"chase {seed}")), speed)
    outcome: Outcome | None = "escaped" if maze.start in maze.goals else None
    while outcome is None:
        step = len(game.hero)
        progress("Chasing", step, limit)
        outcome = game.play(step)
        if outcome is None and step == limit:
            outcome = "out of time"
    return Chase(game.hero, game.enemies, game.moves, game.plans, to_goal, speed, outcome)


class _Game:
    """A chase while it is played. Its lists are those of `Chase`."""

    def __init__(self, maze: MazeGraph, to_goal: Array, enemies: list[int], speed: float) -> None:
        self._maze = maze
        self._to_goal = to_goal
        self._speed = speed
        self._is_small = maze.floor_count <= _SMALL_MAZE
        self.hero = [maze.start]
        self.enemies = [[cell] for cell in enemies]
        self.moves = [0]
        self.plans = [[self._fresh_plan(cell) for cell in enemies]]

    def play(self, step: int) -> Outcome | None:
        self.hero.append(self._heros_move())
        # Stepping onto an enemy ends it, so the two can never swap places unharmed.
        is_over = self._is_caught() or self.hero[-1] in self._maze.goals
        allowed = self.moves[-1] if is_over else math.floor(step * self._speed + 1e-9)
        self._move_enemies(step, allowed - self.moves[-1])
        self.moves.append(allowed)
        if self._is_caught():
            return "caught"
        return "escaped" if is_over else None

    def _is_caught(self) -> bool:
        return any(way[-1] == self.hero[-1] for way in self.enemies)

    def _move_enemies(self, step: int, moves: int) -> None:
        plans = []
        for way, plan in zip(self.enemies, self.plans[-1], strict=True):
            if self._is_small or step - plan.made >= _PLAN_LASTS * len(plan.route) - 1:
                plan = self._fresh_plan(way[-1])
            taken = min(moves, len(plan.route) - 1)
            way += plan.route[1 : taken + 1].tolist()
            plans.append(Plan(plan.route[taken:], plan.made))
        self.plans.append(plans)

    def _fresh_plan(self, enemy: int) -> Plan:
        maze, hero = self._maze, self.hero[-1]
        route = _astar(maze, maze.exits(), enemy, maze.estimate(hero)).route_to({hero})
        return Plan(np.array(route, np.int32), made=len(self.hero) - 1)

    def _heros_move(self) -> int:
        maze, hero, to_goal = self._maze, self.hero[-1], self._to_goal
        ways_out = {hero + offset: length for offset, length in maze.exits()[hero]}
        near = [
            way[-1]
            for way, plan in zip(self.enemies, self.plans[-1], strict=True)
            if self._is_small or len(plan.route) < _NEAR
        ]
        if not near:
            return min(ways_out, key=lambda cell: to_goal[cell] + ways_out[cell])
        to_enemy = _distances(maze, near, _FEAR_REACH)
        wish = self._wished_move(to_enemy)
        if to_enemy[wish] >= 2 or (wish in maze.goals and to_enemy[wish] > 0):
            return wish
        # That move is too risky, so flee or wait.
        return max([*ways_out, hero], key=lambda cell: (to_enemy[cell], -to_goal[cell]))

    def _wished_move(self, to_enemy: Array) -> int:
        """Return the first move of the cheapest route, where cells near enemies cost more."""
        maze, hero, to_goal = self._maze, self.hero[-1], self._to_goal
        feared = np.flatnonzero(to_enemy < math.inf)
        ground = np.ones(maze.count)
        ground[feared] += np.round(_FEAR * _FEAR_FADES ** to_enemy[feared])
        front = _astar(maze, PricedExits(maze.exits(), ground), hero, to_goal)
        horizon = 0 if self._is_small else max(0, to_goal[hero] - _HERO_LOOKS)
        target = next(cell for cell in front.expansions() if to_goal[cell] <= horizon)
        return front.way_to(target)[1]


def _distances(maze: MazeGraph, sources: Iterable[int], reach: float = math.inf) -> Array:
    front = Front(maze, maze.exits(), sources, oldest_first)
    for cell in front.expansions():
        if front.distance[cell] >= reach:
            break
    return np.asarray(front.distance)


def _astar(maze: MazeGraph, exits: ExitTable, source: int, h: Array) -> Front:
    return Front(maze, exits, [source], partial(lowest_first, g_weight=1, estimate=numbers(h)))


def _scattered(maze: MazeGraph, count: int, random: Random) -> list[int]:
    """Return cells that can reach the hero, far from it, from the goal and from each other."""
    taken = [maze.start, *maze.goals]
    reachable = np.isfinite(_distances(maze, [maze.start]))
    for placed in range(count):
        room = np.where(reachable, _distances(maze, taken), 0)
        if not room.any():
            raise InputError(
                f"the maze has room for {placed}, not {count}; use a larger one", "enemies"
            )
        roomy = np.flatnonzero(room >= _ROOMY * room.max())
        taken.append(int(roomy[int(random.random() * len(roomy))]))
    return taken[-count:]
