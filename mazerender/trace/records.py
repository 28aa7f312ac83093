"""All that a storyboard shows: its mazes, and what has been run on them, each once."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from mazerender import limits
from mazerender.progress import Progress
from mazerender.spec.entries import Entry
from mazerender.trace.chase import Chase, chase
from mazerender.trace.class_set import Exercise, class_set
from mazerender.trace.run import Run
from mazerender.trace.study import Study
from mazerender.trace.survey import Tally, survey


class Programme(NamedTuple):
    """What the viewer of one output gets to see, from the place of one of its segments."""

    runs: Collection[Run] = ()
    earlier: Collection[Run] = ()  # those of the segments before this one
    generations: Collection[str] = ()  # the mazes that are seen being made


class Records:
    def __init__(
        self, studies: Mapping[str, Study], progress: Progress, keep_going: bool = False
    ) -> None:
        """With `keep_going`, a user's solver that fails costs only its own result."""
        self._keep_going = keep_going
        self.studies = studies
        self.progress = progress
        self.chases: dict[tuple[str, int, float, int | None], Chase] = {}
        self.surveys: dict[tuple[str, int | None, object], list[Tally]] = {}
        self._class_sets: dict[tuple[str, int, object], list[Exercise]] = {}
        self.programme = Programme()
        self._runs: dict[str, dict[object, Run]] = {name: {} for name in studies}

    def runs(self, maze: str, solvers: Iterable[Entry], explained: bool = False) -> list[Run]:
        return [self._run(maze, entry, explained) for entry in solvers]

    def _run(self, maze: str, entry: Entry, explained: bool) -> Run:
        """Return the solver's run on the maze, and run it only if no earlier run will do.

        An `explained` run is for a worked example. It notes the frontier after every step, so an
        ordinary run cannot stand in for it.
        """
        run = self._runs[maze].get(entry.identity)
        if run is None or (explained and not run.explained):
            noted_steps = limits.PAGES if explained else 0
            keep_going = self._keep_going and not explained  # slides need every search
            run = self.studies[maze].run(entry, self.progress, noted_steps, keep_going)
            self._runs[maze][entry.identity] = run
        return run

    def all_runs(self, maze: str) -> list[Run]:
        """Return the run of every solver that has met the maze."""
        return list(self._runs[maze].values())

    def check_something_to_show(self) -> None:
        """If every solver that was run has failed, raise the first one's error."""
        runs = [run for maze in self.studies for run in self.all_runs(maze)]
        if runs and all(run.has_failed for run in runs):
            assert runs[0].account.error
            raise runs[0].account.error

    def runs_among(self, maze: str, shown: Collection[Run]) -> list[Run]:
        """Return those of the maze's runs that are in `shown`."""
        return [run for run in self.all_runs(maze) if run in shown]

    def under(self, programme: Programme) -> "Records":
        """Return the same records, for a segment that may speak only of what its viewer sees."""
        other = copy(self)
        other.programme = programme
        return other

    def survey(self, maze: str, solvers: Sequence[Entry], runs: int | None) -> list[Tally]:
        """Return each solver's tally over many mazes like this one, working it out only once."""
        key = maze, runs, tuple(entry.identity for entry in solvers)
        if key not in self.surveys:
            self.surveys[key] = survey(self.studies[maze], solvers, runs, self.progress)
        return self.surveys[key]

    def class_set(self, maze: str, solvers: Sequence[Entry], students: int) -> list[Exercise]:
        """Return an exercise like this maze for each student, choosing them only once."""
        key = maze, students, tuple(entry.identity for entry in solvers)
        if key not in self._class_sets:
            self._class_sets[key] = class_set(self.studies[maze], solvers, students, self.progress)
        return self._class_sets[key]

    def chase(self, maze: str, enemies: int, speed: float, time_limit: int | None) -> Chase:
        """Return the chase with these settings, playing it only once."""
        key = maze, enemies, speed, time_limit
        if key not in self.chases:
            study = self.studies[maze]
            seed = study.seed or 0
            self.chases[key] = chase(study.maze, enemies, speed, time_limit, seed, self.progress)
        return self.chases[key]
