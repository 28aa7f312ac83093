"""A hero heads for the goal while enemies hunt it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from mazerender import limits
from mazerender.arrays import Array, without_repeats
from mazerender.errors import InputError
from mazerender.maze.exits import PricedExits
from mazerender.maze.grid_maze import GridMaze
from mazerender.progress import Progress
from mazerender.spec import defaults
from mazerender.trace.solvers.front import Front, cheapest_first
from mazerender.trace.solvers.frontiers import oldest_first

Outcome = Literal["caught", "escaped", "out of time"]

_FEAR_COST = 400.0  # the detour that the hero would take to avoid an enemy's own cell
_FEAR_FADE_FACTOR = 0.45  # the fear is multiplied by this for each move away from the enemy
_FEAR_REACH = 7  # a cell more moves away from every enemy is not feared
_SAFE_MOVES = 2  # the moves that the hero tries to keep between itself and an enemy
_LEAST_SHARE_OF_ROOM = 0.6  # of the greatest possible distance from others, for an enemy's start
_ROUNDING = 1e-9  # so that 2.9999999999 moves count as 3

# In a maze of more open cells, a whole search for everyone at every move would take minutes.
_SMALL_MAZE_CELLS = 3000
# So these three limits apply there.
_LOOKAHEAD_CELLS = 150  # the hero plans so many cells ahead
_NEAR_PLAN_CELLS = 60  # the hero heeds only an enemy whose plan has fewer cells
_PLAN_STEPS_PER_CELL = 1 / 8  # an enemy keeps its plan for so many steps for each cell of it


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
        """Return the outcome as it is written in the key of a phrase, such as "out_of_time"."""
        return self.outcome.replace(" ", "_")

    @property
    def has_detour(self) -> bool:
        """Return whether the hero ever makes a move that brings it no nearer to the goal."""
        moved = np.diff(self.hero) != 0
        came_nearer = np.diff(self.to_goal[self.hero]) < 0
        return bool((moved & ~came_nearer).any())

    def routes(self, step: int) -> list[Array]:
        """Return a route from each enemy to the hero: its plan, and then the hero's tracks.

        A plan leads to where the hero stood when it was made. The tracks are the cells that the
        hero has entered since, up to that step.
        """
        routes = []
        for plan in self.plans[step]:
            tracks = np.array(self.hero[plan.made + 1 : step + 1], np.int32)
            plan_and_tracks = np.append(plan.route, tracks)
            routes.append(up_to(plan_and_tracks, self.hero[step]))
        return routes


def up_to(cells: Array, end: int) -> Array:
    """Return the cells up to and with the first `end`, leaving out repeats of the cell before.

    [4, 4, 5, 6, 6, 7] with the end 6 gives [4, 5, 6].
    """
    cells = without_repeats(cells)
    arrival = int(np.argmax(cells == end))  # the index of the first True
    return np.asarray(cells[: arrival + 1])


def chase(
    maze: GridMaze, count: int, speed: float, time_limit: int | None, seed: int, progress: Progress
) -> Chase:
    """Play a chase with `count` enemies to its end, and return its record.

    An enemy makes `speed` moves for each of the hero's. Without a `time_limit`, in steps, one is
    worked out from the hero's distance to the goal. A maze without a route is refused.
    """
    limits.check_chase(maze.floor_count)
    plain_maze = replace(maze, costs=None)  # a move takes one step, whatever the ground
    to_goal = _distances(plain_maze, maze.goals)
    if to_goal[maze.start] == math.inf:
        raise InputError("the hero has no route to the goal; choose another maze or goal")
    default_limit = int(defaults.TIME_LIMIT_FACTOR * to_goal[maze.start]) + defaults.SPARE_MOVES
    last_step = time_limit or default_limit
    enemies = _enemy_starts(plain_maze, count, Random(f"chase {seed}"))
    game = _Game(plain_maze, to_goal, enemies, speed)
    outcome: Outcome | None = "escaped" if maze.start in maze.goals else None
    while outcome is None:
        step = len(game.hero)
        progress("Chasing", step, last_step)
        outcome = game.play(step)
        if outcome is None and step == last_step:
            outcome = "out of time"
    return Chase(game.hero, game.enemies, game.moves, game.plans, to_goal, speed, outcome)


class _Game:
    """A chase while it is played. Its lists are those of `Chase`."""

    def __init__(self, maze: GridMaze, to_goal: Array, enemies: list[int], speed: float) -> None:
        self._maze = maze
        self._to_goal = to_goal
        self._speed = speed
        self._is_small_maze = maze.floor_count <= _SMALL_MAZE_CELLS
        self.hero = [maze.start]
        self.enemies = [[cell] for cell in enemies]
        self.moves = [0]
        self.plans = [[self._fresh_plan(cell) for cell in enemies]]

    def play(self, step: int) -> Outcome | None:
        """Move the hero and then the enemies. Return the outcome, or None if the chase goes on."""
        self.hero.append(self._heros_move())
        # Stepping onto an enemy ends it, so the two can never swap places unharmed.
        is_over = self._is_caught() or self.hero[-1] in self._maze.goals
        # The speed may be a fraction, so the enemies' moves are counted from the chase's start.
        moves_before = self.moves[-1]
        moves_by_now = moves_before if is_over else math.floor(step * self._speed + _ROUNDING)
        self._move_enemies(step, moves_by_now - moves_before)
        self.moves.append(moves_by_now)
        if self._is_caught():
            return "caught"
        return "escaped" if is_over else None

    def _is_caught(self) -> bool:
        return any(way[-1] == self.hero[-1] for way in self.enemies)

    def _move_enemies(self, step: int, moves: int) -> None:
        """Move each enemy so many cells along its plan, renewing the plan first if it is old.

        A plan is a route from the enemy's own cell to the hero. In a small maze it is renewed at
        every step. In a large one that would be slow, so a plan lasts the longer, the longer its
        route is.
        """
        plans = []
        for trail, plan in zip(self.enemies, self.plans[-1], strict=True):
            plan_age = step - plan.made
            is_outdated = plan_age >= _PLAN_STEPS_PER_CELL * len(plan.route) - 1
            if self._is_small_maze or is_outdated:
                plan = self._fresh_plan(trail[-1])
            moves_made = min(moves, len(plan.route) - 1)
            trail += plan.route[1 : moves_made + 1].tolist()
            plans.append(Plan(plan.route[moves_made:], plan.made))
        self.plans.append(plans)

    def _fresh_plan(self, enemy: int) -> Plan:
        """Return a shortest route from an enemy's cell to where the hero stands now."""
        maze = self._maze
        hero = self.hero[-1]
        front = cheapest_first(maze, maze.exits(), [enemy], maze.estimate(hero))
        route = front.route_to({hero})
        return Plan(np.array(route, np.int32), made=len(self.hero) - 1)

    def _heros_move(self) -> int:
        """Return the cell on which the hero stands next.

        With no enemy near, it heads straight for a goal. Otherwise it follows a route that avoids
        the enemies, unless even the first move of that comes too close to one.
        """
        maze = self._maze
        hero = self.hero[-1]
        to_goal = self._to_goal
        move_lengths = {hero + offset: length for offset, length in maze.exits()[hero]}
        enemies = self._near_enemies()
        if not enemies:
            return min(move_lengths, key=lambda cell: to_goal[cell] + move_lengths[cell])
        to_enemy = _distances(maze, enemies, reach=_FEAR_REACH)  # per cell, as `to_goal` is
        wished_cell = self._wished_move(to_enemy)
        is_free_goal = wished_cell in maze.goals and to_enemy[wished_cell] > 0
        if to_enemy[wished_cell] >= _SAFE_MOVES or is_free_goal:
            return wished_cell
        # That move is too risky, so flee or wait. A tie goes to the cell nearest to a goal.
        choices = [*move_lengths, hero]
        return max(choices, key=lambda cell: (to_enemy[cell], -to_goal[cell]))

    def _near_enemies(self) -> list[int]:
        """Return the cells of the enemies that the hero heeds. In a small maze it heeds all."""
        # An enemy's plan leads to the hero, so a short plan means that the enemy is near.
        return [
            trail[-1]
            for trail, plan in zip(self.enemies, self.plans[-1], strict=True)
            if self._is_small_maze or len(plan.route) < _NEAR_PLAN_CELLS
        ]

    def _wished_move(self, to_enemy: Array) -> int:
        """Return the next cell of the cheapest route, where cells near enemies cost more.

        `to_enemy` has each cell's distance from the nearest enemy, or infinity if that is far.
        """
        maze = self._maze
        hero = self.hero[-1]
        to_goal = self._to_goal
        feared = np.flatnonzero(to_enemy < math.inf)
        cell_costs = np.ones(maze.count)
        fear = _FEAR_FADE_FACTOR ** to_enemy[feared]  # 1 at an enemy, and less with each move away
        cell_costs[feared] += np.round(_FEAR_COST * fear)
        front = cheapest_first(maze, PricedExits(maze.exits(), cell_costs), [hero], to_goal)
        # In a large maze, the search stops once it is `_LOOKAHEAD_CELLS` cells nearer to the goal.
        near_enough = 0 if self._is_small_maze else max(0, to_goal[hero] - _LOOKAHEAD_CELLS)
        target = next(cell for cell in front.expansions() if to_goal[cell] <= near_enough)
        return front.way_to(target)[1]  # item 0 is the hero's own cell


def _distances(maze: GridMaze, sources: Iterable[int], reach: float = math.inf) -> Array:
    """Return each cell's distance from the nearest source, searching no further than `reach`.

    A cell that the search did not get to has infinity.
    """
    front = Front(maze, maze.exits(), sources, oldest_first)
    for cell in front.expansions():
        if front.distance[cell] >= reach:
            break
    return np.asarray(front.distance)


def _enemy_starts(maze: GridMaze, count: int, random: Random) -> list[int]:
    """Return a starting cell for each enemy, far from the hero, the goals and each other.

    Each is drawn from the reachable cells that are nearly the furthest from all those occupied. An
    InputError is raised if no free cell is left.
    """
    occupied = [maze.start, *maze.goals]
    is_reachable = np.isfinite(_distances(maze, [maze.start]))
    for placed in range(count):
        to_occupied = np.where(is_reachable, _distances(maze, occupied), 0)
        if not to_occupied.any():
            raise InputError(
                f"the maze has room for {placed}, not {count}; use a larger one", "enemies"
            )
        far_cells = np.flatnonzero(to_occupied >= _LEAST_SHARE_OF_ROOM * to_occupied.max())
        choice = int(random.random() * len(far_cells))
        occupied.append(int(far_cells[choice]))
    return occupied[-count:]
