"""A maze together with all that has been recorded on it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.maze.graph import MazeGraph
from mazerender.maze.regions import is_only_route
from mazerender.progress import Progress, silent
from mazerender.spec.entries import Entry, Solvers
from mazerender.spec.tables import MazeSpec
from mazerender.trace import diagnosis
from mazerender.trace.carving import Carving
from mazerender.trace.search import Search
from mazerender.trace.solvers.front import Watch

if TYPE_CHECKING:
    from mazerender.maze.readers.moving_ai import ScenarioProblem

OPENING_STEPS = 12  # whose frontiers a close-up can show
_REFERENCE, _BY_MOVES = Solvers.parse("astar,bfs")


@dataclass(frozen=True, eq=False)
class Run:
    """One solver's search, judged against the maze's lowest cost."""

    entry: Entry
    maze: MazeGraph
    search: Search
    lowest: float | None
    explained: bool = False  # whether its frontier was noted after every step

    @cached_property
    def cost(self) -> float | None:
        return None if self.search.route is None else self.maze.cost_of(self.search.route)

    @property
    def moves(self) -> int | None:
        return None if self.search.route is None else len(self.search.route) - 1

    @property
    def optimal(self) -> bool | None:
        if self.cost is None or self.lowest is None:
            return None
        return math.isclose(self.cost, self.lowest, rel_tol=1e-9)

    @property
    def ranked(self) -> bool:
        """Whether its steps can be compared with those of others."""
        return not self.search.only_reads

    @property
    def excess(self) -> float | None:
        """By what share its route costs more than the lowest; None where that is nothing."""
        return self.cost / self.lowest - 1 if self.cost is not None and self.lowest else None

    @cached_property
    def better_way(self) -> Array | None:
        """Where a user's code takes a worse route: a best way on from its first wrong turn."""
        is_users = self.entry.is_own or self.entry.runs_code
        if self.search.route is None or self.optimal or not is_users:
            return None
        return diagnosis.better_way(self.maze, self.search.route)

    @cached_property
    def overestimate(self) -> diagnosis.Overestimate | None:
        """The cell at which a user's heuristic is too high by the most, if it is anywhere."""
        if not self.entry.runs_code or self.search.estimate is None:
            return None
        return diagnosis.worst_overestimate(self.maze, self.search.estimate)

    @cached_property
    def inconsistency(self) -> diagnosis.Drop | None:
        """The worst move for a user's heuristic that is inconsistent, though never too high."""
        if not self.entry.runs_code or self.search.estimate is None or self.overestimate:
            return None
        return diagnosis.steepest_drop(self.maze, self.search.estimate)

    @cached_property
    def has_only_route(self) -> bool:
        """Whether it found a route, and the maze has no other."""
        return self.search.route is not None and is_only_route(self.maze, self.search.route)


def common_unit(runs: Iterable[Run]) -> Literal["explored", "steps"]:
    """What the counts of these runs can all be called, so that a viewer may compare them."""
    return "steps" if any(run.search.unit == "steps" for run in runs) else "explored"


def winners(runs: Sequence[Run]) -> list[Run]:
    """Those with the fewest steps among those that found a best route."""
    best = [run for run in runs if run.optimal and run.ranked]
    return [run for run in best if run.search.steps == min(other.search.steps for other in best)]


def contest_winners(runs: Sequence[Run]) -> list[Run]:
    """In a picture nobody wins without a rival whose count can be compared."""
    return winners(runs) if sum(run.ranked for run in runs) > 1 else []


@dataclass(frozen=True, eq=False)
class Study:
    spec: MazeSpec
    maze: MazeGraph
    carving: Carving | None = None
    origin: str = ""  # how a file was understood
    published_cost: float | None = None
    problems: "Sequence[ScenarioProblem]" = ()  # all of its scenario
    sources: tuple[Path, ...] = ()  # the files that it was made from
    _searches: dict[tuple[str, int], Search] = field(default_factory=dict)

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
        """The same maze and searches, under the name and the seed of `spec`."""
        return replace(self, spec=spec)

    def run(self, entry: Entry, progress: Progress = silent, frontiers: int = OPENING_STEPS) -> Run:
        """The frontier is noted in full after each of the first so many steps."""
        best = self._search(_REFERENCE, progress, min(frontiers, OPENING_STEPS)).route
        if entry.is_own:
            from mazerender.trace.own.solver import own_search

            search = own_search(entry, self.maze, self.maze.goals[0] if best is None else best[-1])
        else:
            search = self._search(entry, progress, frontiers)
        return Run(
            entry,
            self.maze,
            search,
            None if best is None else self.maze.cost_of(best),
            frontiers > OPENING_STEPS,
        )

    def best(self, progress: Progress = silent) -> Run:
        """A run whose route has the lowest cost."""
        return self.run(_REFERENCE, progress)

    def fewest_moves(self) -> int | None:
        return (self.run(_BY_MOVES) if self.maze.weighted else self.best()).moves

    def _search(self, entry: Entry, progress: Progress, frontiers: int) -> Search:
        total = limits.SEARCH_STEPS if entry.algorithm.deepens else self.maze.floor_count

        def tick(steps: int) -> None:
            if steps > limits.SEARCH_STEPS:
                raise InputError(
                    f"{entry} takes over the limit of {limits.SEARCH_STEPS:,} steps here; "
                    "use a smaller maze, or a solver that takes each cell once",
                    "algos",
                )
            progress(f"Solving with {entry}", steps, total)

        settings = {key: value for key, value in entry.settings.items() if key != "name"}
        key = f"{entry.name} {settings}", frontiers
        if key not in self._searches or entry.runs_code:  # its file may have been edited
            solve = resolve_name(f"mazerender.trace.solvers.{entry.algorithm.code}")
            self._searches[key] = solve(self.maze, Watch(tick, frontiers), **settings)
        return self._searches[key]
