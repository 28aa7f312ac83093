"""The solvers over many mazes. Only a few numbers are kept of each search."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec import structs

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError, SolverError, Unfinished
from mazerender.maze.placing import place
from mazerender.progress import Progress, silent
from mazerender.spec import defaults
from mazerender.spec.entries import Entry
from mazerender.spec.tables import MazeSpec
from mazerender.trace.making import make_study
from mazerender.trace.own.running.hosts import MOST_WORKERS, has_worker, hosts
from mazerender.trace.pool import in_parallel
from mazerender.trace.problems import Problems
from mazerender.trace.run import Run
from mazerender.trace.search import Counts
from mazerender.trace.study import Study, failed

_PUBLISHED_PRECISION = 0.01  # scenarios round their costs
_LARGEST_SEED = 2**63 - 1

# The figures of one solver on one maze. What a search lacks is NaN, or an empty text.
TRIAL = np.dtype(
    [("number", "i8")]
    + [(name, "f8") for name in ("expanded", "peak_frontier", "moves", "cost", "lowest")]
    + [(name, "f8") for name in ("published", "scanned", "optimal", "leaves_out_goal")]
    + [(name, "O") for name in ("counts", "judged_by", "called_as", "error")]
)


class Spread(NamedTuple):
    mean: float
    median: float
    p10: float
    p90: float

    @classmethod
    def of(cls, values: Array) -> "Spread | None":
        """Return the spread of the values that are not NaN, or None if there are none."""
        numbers = values[~np.isnan(values)]
        if not len(numbers):
            return None
        median, p10, p90 = np.percentile(numbers, [50, 10, 90]).tolist()
        return cls(float(numbers.mean()), median, p10, p90)


@dataclass(frozen=True, eq=False)
class Tally:
    """One solver's trials. Their `number` is the seed, or that of the scenario's problem."""

    entry: Entry
    trials: Array

    @property
    def expanded(self) -> Spread | None:
        """Return the spread of its steps, or None if it failed on every maze."""
        return Spread.of(self.trials["expanded"])

    @property
    def cost(self) -> Spread | None:
        """Return the spread of the costs of the routes that it found."""
        return Spread.of(self.trials["cost"])

    @property
    def scanned(self) -> Spread | None:
        """Return the spread of the number of cells scanned, or None if the search never jumps."""
        return Spread.of(self.trials["scanned"])

    @property
    def without_route(self) -> int:
        """Return how many of its mazes have no route."""
        return int(np.isnan(self.trials["lowest"]).sum())

    @property
    def ever_gave_up(self) -> bool:
        """Return whether it ever found no route in a maze that has one."""
        failures = int(np.isnan(self.trials["cost"]).sum())
        return failures > self.without_route

    @property
    def optimal_share(self) -> float | None:
        """Return the share of the solvable mazes on which it found a best route."""
        has_route = ~np.isnan(self.trials["lowest"])
        if not has_route.any():
            return None
        return float(np.mean(self.trials["optimal"][has_route] == 1))

    @property
    def agreements(self) -> int | None:
        """Return how many costs match a scenario's published ones; None if none is published."""
        cost = self.trials["cost"]
        published = self.trials["published"]
        if np.isnan(published).all():
            return None
        agrees = np.isclose(cost, published, rtol=0, atol=_PUBLISHED_PRECISION)
        return int(agrees.sum())

    @property
    def counts(self) -> Counts:
        if np.isnan(self.trials["expanded"]).all():
            return "nothing"
        return "reads" if "reads" in self.trials["counts"] else "expansions"

    @property
    def ever_failed(self) -> bool:
        """Return whether it has no count of steps on some maze."""
        return bool(np.isnan(self.trials["expanded"]).any())

    @property
    def failures(self) -> Array:
        """These are its trials that have an error."""
        return np.asarray(self.trials[self.trials["error"] != ""])

    def first(self, field: str) -> str | None:
        """Return the first text that any trial has in a field, such as "judged_by"."""
        return next((text for text in self.trials[field] if text), None)

    @property
    def comparable_share(self) -> float | None:
        """Return its `optimal_share`, or None if that is on its own terms."""
        return None if self.first("judged_by") else self.optimal_share


class Group(NamedTuple):
    """The tallies of one kind of maze. A group without a name holds those of all kinds."""

    name: str
    tallies: Sequence[Tally]


def pooled(surveys: Sequence[Sequence[Tally]]) -> list[Tally]:
    """Return one tally for each solver, which joins its trials on all kinds of maze.

    `surveys` has a list for each kind of maze, with a tally for each solver.
    """
    by_solver: dict[object, list[Tally]] = {}
    for tallies in surveys:
        for tally in tallies:
            by_solver.setdefault(tally.entry.identity, []).append(tally)
    return [
        Tally(tallies[0].entry, np.concatenate([tally.trials for tally in tallies]))
        for tallies in by_solver.values()
    ]


def survey(
    study: Study, solvers: Sequence[Entry], runs: int | None, progress: Progress
) -> list[Tally]:
    """Run the solvers on `runs` mazes like this one, and return a tally for each solver.

    A scenario is a file of numbered problems, each a start and a goal on one map. If the maze has
    one, its problems are the mazes, and so are those of a map, or of a graph that was read.
    Otherwise they are made from its seed and the following ones.
    """
    spec = study.spec
    make_studies: Callable[[Sequence[int]], Iterator[Study]]
    if spec.scenario:
        maze_numbers = _sample_of_problems(len(study.problems), runs)
        make_studies = partial(_problem_studies, spec)
    elif spec.varies_by_ends:
        problems, count = Problems(study), runs or defaults.RUNS
        maze_numbers = _sample_of_problems(count if problems.are_random else len(problems), count)
        make_studies = partial(map, problems.study)
    else:
        maze_numbers = seeds_from(spec, runs or defaults.RUNS)
        make_studies = partial(seeded_studies, spec)
    cells = len(maze_numbers) * study.space.count
    limits.check(cells, limits.COMPARED_CELLS, "cells in all", "lower --runs or --size")
    tick = partial(progress, f"Comparing on {spec.name}")
    runs_generator_file = study.generator is not None and study.generator.runs_code
    tallies = {}
    for batch in _batches(solvers):
        # A user's file is loaded once, in its own worker, so the pool cannot share its work.
        may_share = not (runs_generator_file or has_worker(batch[0]))
        parts = in_parallel(_Trials(make_studies, batch), maze_numbers, tick, may_share)
        trials = np.concatenate(parts)  # by maze and solver
        for column, entry in enumerate(batch):
            tallies[entry.identity] = Tally(entry, trials[:, column])
    return [tallies[entry.identity] for entry in solvers]


def _batches(solvers: Sequence[Entry]) -> list[list[Entry]]:
    """Return the solvers without workers, and then the others in groups that load at once."""
    with_workers = [entry for entry in solvers if has_worker(entry)]
    size = MOST_WORKERS - 1  # a generator may need one too
    batches = [with_workers[first : first + size] for first in range(0, len(with_workers), size)]
    without = [entry for entry in solvers if not has_worker(entry)]
    return [without, *batches] if without else batches


def _sample_of_problems(count: int, runs: int | None) -> list[int]:
    """Return the numbers, from 1, of `runs` problems spread evenly over a scenario of `count`.

    Return all of them if `runs` is None or more than there are.
    """
    wanted = runs or count
    limits.check(wanted, limits.RUNS, "problems", "take a sample with --runs")
    evenly_spaced = np.linspace(1, count, min(wanted, count))
    return list(evenly_spaced.round().astype(int).tolist())


def seeds_from(spec: MazeSpec, runs: int) -> list[int]:
    """Return `runs` seeds in a row, beginning with the maze's own."""
    assert spec.seed is not None
    last_seed = spec.seed + runs - 1
    limits.check(last_seed, _LARGEST_SEED, "as the last seed", "use a lower --seed")
    return list(range(spec.seed, spec.seed + runs))


def seeded_studies(spec: MazeSpec, seeds: Sequence[int]) -> Iterator[Study]:
    """Yield the maze that the spec gives with each seed."""
    return (make_study(structs.replace(spec, seed=seed), silent) for seed in seeds)


def _problem_studies(spec: MazeSpec, numbers: Sequence[int]) -> Iterator[Study]:
    """Yield the maze with the start and the goal of each of these problems of its scenario."""
    study = make_study(spec, silent)
    maze = study.maze
    for number in numbers:
        problem = study.problems[number - 1]
        start = place(maze.grid, maze.floor, problem.start, "scenario")
        goal = place(maze.grid, maze.floor, problem.goal, "scenario")
        study = study.between(start, (goal,), problem.cost)
        yield study


class _Trials:
    """It runs the solvers on the mazes whose numbers it is called with.

    A maze's number is its seed or that of its problem.
    """

    def __init__(
        self, make_studies: Callable[[Sequence[int]], Iterator[Study]], solvers: Sequence[Entry]
    ) -> None:
        self._make_studies = make_studies
        self._solvers = solvers
        self._stops = [0] * len(solvers)  # how often each has had to be stopped

    def __call__(self, maze_numbers: Sequence[int]) -> Array:
        """Return a row of trials for each maze, with a column for each solver."""
        studies = self._make_studies(maze_numbers)
        rows = []
        with hosts():
            for number in maze_numbers:
                try:
                    study = next(studies)
                    runs = [self._run(study, index) for index in range(len(self._solvers))]
                except SolverError as error:  # of a user's generator
                    raise SolverError(
                        f"on maze {number}: {error}", error.trace
                    ) from error.__cause__
                except InputError as error:
                    raise InputError(f"on maze {number}: {error.reason}", error.key) from None
                rows.append([_trial(number, study, run) for run in runs])
        return np.array(rows, TRIAL)

    def _run(self, study: Study, index: int) -> Run:
        entry = self._solvers[index]
        if self._stops[index] >= limits.OWN_STOPS:  # or one loop would cost its time on every maze
            reason = f"{entry} was not run, since it did not finish on {limits.OWN_STOPS} others"
            return failed(study.best(), SolverError(reason))
        run = study.run(entry, keep_going=True)
        self._stops[index] += isinstance(run.account.error, Unfinished)
        return run


def _trial(number: int, study: Study, run: Run) -> tuple[float | str | None, ...]:
    """Return the figures of a run, in the order of `TRIAL`."""
    account = run.account
    return (
        number,
        None if run.has_failed else run.search.steps,
        None if run.has_failed else run.search.frontier_sizes.max(),
        run.moves,
        run.cost,
        run.lowest,
        study.published_cost,
        run.search.scanned,
        run.does_well,
        account.leaves_out_goal,
        run.counts,
        account.terms.rule if account.terms else "",
        sys.intern(account.called_as),  # so that all the trials share one text
        str(account.error or ""),
    )
