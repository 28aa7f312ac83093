"""A maze together with all that has been recorded on it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from mazerender import limits
from mazerender.errors import InputError, SolverError
from mazerender.maze.grid_maze import GridMaze, grid_maze
from mazerender.maze.space import Space, numbers
from mazerender.progress import Progress, silent
from mazerender.spec.entries import Entry, Solvers
from mazerender.spec.tables import MazeSpec
from mazerender.trace.account import Account
from mazerender.trace.carving import Carving
from mazerender.trace.diagnosis import CostsToGoal, Drop, Overestimate, steep_drops
from mazerender.trace.run import Run, tie_rule
from mazerender.trace.search import Search
from mazerender.trace.solvers.front import Watch
from mazerender.trace.solvers.frontiers import Tie
from mazerender.trace.solvers.task import Task

if TYPE_CHECKING:
    from mazerender.maze.readers.moving_ai import ScenarioProblem

_ASTAR, _DIJKSTRA, _BREADTH_FIRST = Solvers.parse("astar,dijkstra,bfs")


@dataclass(frozen=True, eq=False)
class Study:
    spec: MazeSpec
    space: Space
    carving: Carving | None = None
    origin: str = ""  # how a file was understood
    published_cost: float | None = None
    problems: "Sequence[ScenarioProblem]" = ()  # all of its scenario
    sources: tuple[Path, ...] = ()  # the files that it was made from
    _searches: dict[tuple[str, int], Search] = field(default_factory=dict)

    @property
    def maze(self) -> GridMaze:
        """Return the space as a grid maze, which a chase or an array needs."""
        return grid_maze(self.space, "this")

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def seed(self) -> int | None:
        return self.spec.seed

    @property
    def generator(self) -> Entry | None:
        return self.spec.generator[0] if self.spec.generator else None

    def under(self, spec: MazeSpec) -> "Study":
        """Return the same maze and searches, under the name and the seed of `spec`."""
        return replace(self, spec=spec)

    def between(
        self, start: int, goals: tuple[int, ...], published_cost: float | None = None
    ) -> "Study":
        """Return a fresh study of the same maze, for another problem on it."""
        space = self.space.between(start, goals)
        return replace(self, space=space, published_cost=published_cost, _searches={})

    def run(
        self,
        entry: Entry,
        progress: Progress = silent,
        frontiers: int = 0,
        keep_going: bool = False,
    ) -> Run:
        """Run a solver, and return its search together with the lowest cost to judge it by.

        The whole frontier is noted after each of the first `frontiers` steps. If a user's code
        fails, its error is raised, or with `keep_going` is put into the run.
        """
        self.space.check_settings(entry.given)
        reference = self._search(self._surest_solver, progress, frontiers=0)
        best_route = reference.route
        run = Run(
            entry, self.space, reference, self._lowest_cost, self._costs_to_goal, frontiers > 0
        )
        try:
            if not entry.is_own:
                return replace(run, search=self._search(entry, progress, frontiers))
            nearest_goal = self.space.goals[0] if best_route is None else int(best_route[-1])
            return _own_run(run, nearest_goal)
        except SolverError as error:
            if not keep_going:
                raise
            return failed(run, error)

    def best(self, progress: Progress = silent) -> Run:
        """Return a run whose route has the lowest cost."""
        return self.run(self._surest_solver, progress)

    @property
    def _surest_solver(self) -> Entry:
        """Return the solver that all are judged against: A*, unless its h is a user's table."""
        return _ASTAR if self.space.given_estimates is None else _DIJKSTRA

    @property
    def overestimates(self) -> list[Overestimate]:
        """These are all the cells at which a given table of estimates is too high."""
        h = self.space.given_estimates
        return [] if h is None else self._costs_to_goal.overestimates(h)

    @property
    def inconsistencies(self) -> list[Drop]:
        """These are all the moves along which a given table of estimates falls too fast."""
        h = self.space.given_estimates
        return [] if h is None else steep_drops(self.space, h)

    def fewest_moves(self) -> int | None:
        """Return the fewest moves that lead to a goal, or None if there is no route."""
        run = self.run(_BREADTH_FIRST) if self.space.weighted else self.best()
        return run.moves

    @cached_property
    def _lowest_cost(self) -> float | None:
        route = self._search(self._surest_solver, silent, frontiers=0).route
        return None if route is None else self.space.cost_of(route)

    @cached_property
    def _costs_to_goal(self) -> CostsToGoal:
        return CostsToGoal(self.space)

    def _search(self, entry: Entry, progress: Progress, frontiers: int) -> Search:
        """Return the search of a built-in solver, and keep it for the next call."""
        # The setting "name" is only a title on screen, and does not change the search.
        settings = {key: value for key, value in entry.settings.items() if key != "name"}
        key = (f"{entry.name} {settings}", frontiers)
        # A user's code is run every time, since its file may have been edited.
        if key not in self._searches or entry.runs_code:
            solve = resolve_name(f"mazerender.trace.solvers.{entry.algorithm.code}")
            task = Task(self.space, self._watch(entry, progress, frontiers), self._costs_to_goal)
            self._searches[key] = solve(task, **settings | {"tie": self._tie(entry)})
        return self._searches[key]

    def _tie(self, entry: Entry) -> Tie:
        rule = tie_rule(entry, self.space)
        return Tie(rule, numbers(self.space.name_ranks) if rule == "name" else None)

    def _watch(self, entry: Entry, progress: Progress, frontiers: int) -> Watch:
        """Return a watch that reports a search's progress, and stops one that runs too long."""
        # A solver that deepens takes cells again in each round, so their number is no bound.
        most_steps = limits.SEARCH_STEPS if entry.algorithm.deepens else self.space.floor_count

        def tick(steps: int) -> None:
            if steps > limits.SEARCH_STEPS:
                raise InputError(
                    f"{entry} takes over the limit of {limits.SEARCH_STEPS:,} steps here; "
                    "use a smaller maze, or a solver that takes each cell once",
                    "algos",
                )
            progress(f"Solving with {entry}", steps, most_steps)

        return Watch(tick, frontiers)


def _own_run(blank: Run, goal: int) -> Run:
    """Return the run with the search and the account of its user's solver."""
    from mazerender.maze.eight_way import EightWay
    from mazerender.trace.own.solver import own_search

    search, account = own_search(blank.entry, blank.space, goal)
    run = replace(blank, search=search)
    if account.needs_diagonals:
        maze = grid_maze(run.space, "this")
        # Where the others' routes are counted in moves, so is this one.
        diagonal_length = math.sqrt(2) if maze.weighted else 1
        run = replace(run, space=EightWay.of(maze, diagonal_length=diagonal_length))
    elif run.optimal:  # it is the best on any terms
        account = account._replace(terms=None)
    return replace(run, account=account)


def failed(run: Run, error: SolverError) -> Run:
    """Return the run with this error in place of a search."""
    return replace(run, search=Search.of_nothing(run.space.count), account=Account(error=error))


def subject_of(studies: Iterable[Study]) -> str:
    """Return the subject that all of them have, or else "mixed"."""
    subjects = {study.space.subject for study in studies} or {Space.subject}
    return subjects.pop() if len(subjects) == 1 else "mixed"


def owe_osm_credit(studies: Iterable[Study]) -> bool:
    """Tell whether any of them is of OpenStreetMap's data."""
    return any(study.space.is_from_osm for study in studies)
