"""A maze together with all that has been recorded on it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from mazerender import words
from mazerender.maze.maze import Maze
from mazerender.progress import Progress, silent
from mazerender.spec.entries import Entry, Solvers
from mazerender.trace.carving import Carving
from mazerender.trace.search import Search

(_REFERENCE,) = Solvers.parse("astar")


@dataclass(frozen=True, eq=False)
class Run:
    """One solver's search, judged against the maze's lowest cost."""

    entry: Entry
    maze: Maze
    search: Search
    lowest: float | None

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

    @cached_property
    def verdict(self) -> str:
        best, worse = ("shortest", "longer") if self.maze.costs is None else ("cheapest", "dearer")
        if self.cost is None or self.lowest is None:
            return "no route" if self.lowest is None else "gave up"
        if self.optimal:
            return best
        if not self.lowest:
            return worse
        excess = 100 * (self.cost / self.lowest - 1)
        return f"{excess:,.0f}% {worse}" if excess >= 1 else f"<1% {worse}"

    @cached_property
    def length(self) -> str:
        """The route's measure: its moves, or its cost where the two differ."""
        if self.cost is None or self.moves is None:
            return ""
        if self.maze.weighted:
            return f"cost {words.number(self.cost)}"
        return words.count(self.moves, "move")

    @property
    def title(self) -> str:
        """The solver's name, with the settings that set it apart."""
        shown = (
            setting.removesuffix("=true").removeprefix("heuristic=").removeprefix("order=")
            for setting in self.entry.spelled_settings
        )
        return " ".join([self.entry.algorithm.title, *shown])


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    maze: Maze
    seed: int | None = None
    generator: Entry | None = None
    carving: Carving | None = None
    origin: str = ""  # how a file was understood
    published_cost: float | None = None
    recipe: Mapping[str, Any] = field(default_factory=dict)  # the options that make it again
    sources: tuple[Path, ...] = ()  # the files that it was made from
    _searches: dict[str, Search] = field(default_factory=dict)

    def run(self, entry: Entry, progress: Progress = silent) -> Run:
        if entry.is_own:
            from mazerender.trace.solvers.own import own_search

            best = self._search(_REFERENCE, progress).route
            search = own_search(entry, self.maze, self.maze.goals[0] if best is None else best[-1])
        else:
            search = self._search(entry, progress)
        best = self._search(_REFERENCE, progress).route
        return Run(entry, self.maze, search, None if best is None else self.maze.cost_of(best))

    def best(self, progress: Progress = silent) -> Run:
        """A run whose route has the lowest cost."""
        return self.run(_REFERENCE, progress)

    @property
    def title(self) -> str:
        if self.generator is None or self.name.partition(":")[0] != self.generator.name:
            return self.name
        # A name with settings in it means that they set this maze apart from another.
        routine = () if ":" in self.name else ("loops", "solvable")
        shown = [s for s in self.generator.spelled_settings if not s.startswith(routine)]
        return " ".join([self.generator.algorithm.title, *shown])

    @property
    def label(self) -> str:
        """The maze as a chapter title names it."""
        return f"{self.name} maze" if self.generator else self.name

    @property
    def facts(self) -> list[str]:
        """What a viewer may want to know of the maze, the most telling first."""
        grid, generator = self.maze.grid, self.generator
        size = f"{grid.columns} × {grid.rows}"
        if grid.shape != "square":
            size = words.count(grid.rows, "ring") if grid.shape == "circle" else f"{size} hex"
        facts = [f"{size} {generator.name}" if generator else f"{size} {self.name}"]
        if generator and generator.settings["loops"]:
            facts[0] += " with loops"
        if self.seed is not None:
            facts.append(f"seed {self.seed}")
        return facts + ["diagonal moves"] * self.maze.diagonal

    def _search(self, entry: Entry, progress: Progress) -> Search:
        def tick(steps: int) -> None:
            progress(f"Solving with {entry}", steps, self.maze.floor_count)

        if str(entry) not in self._searches:
            solve = resolve_name(f"mazerender.trace.solvers.{entry.algorithm.code}")
            self._searches[str(entry)] = solve(self.maze, tick, **entry.settings)
        return self._searches[str(entry)]
