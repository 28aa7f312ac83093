"""The solvers over many mazes. Only a few numbers are kept of each search."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec import structs

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError, SolverError
from mazerender.maze.placing import place
from mazerender.progress import Progress, silent
from mazerender.spec import defaults
from mazerender.spec.entries import Entry
from mazerender.spec.tables import MazeSpec
from mazerender.trace.making import make_study
from mazerender.trace.pool import in_parallel
from mazerender.trace.problems import Problems
from mazerender.trace.search import Counts
from mazerender.trace.study import Study

_PUBLISHED_PRECISION = 0.01  # scenarios round their costs
_LARGEST_SEED = 2**63 - 1

# The figures of one solver on one maze. What a search without a route lacks is NaN.
TRIAL = np.dtype(
    [(name, "i8") for name in ("number", "expanded", "peak_frontier")]
    + [(name, "f8") for name in ("moves", "cost", "lowest", "published", "scanned")]
    + [(name, "?") for name in ("optimal", "counts_reads")]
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
    def expanded(self) -> Spread:
        spread = Spread.of(self.trials["expanded"])
        assert spread
        return spread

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
        return float(self.trials["optimal"][has_route].mean())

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
        return "reads" if self.trials["counts_reads"].any() else "expansions"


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
    run_trials = partial(_trials, make_studies, solvers)
    trials = np.concatenate(in_parallel(run_trials, maze_numbers, tick))  # by maze and solver
    return [Tally(entry, trials[:, column]) for column, entry in enumerate(solvers)]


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


def _trials(
    make_studies: Callable[[Sequence[int]], Iterator[Study]],
    solvers: Sequence[Entry],
    maze_numbers: Sequence[int],
) -> Array:
    """Run the solvers, and return their trials: a row for each maze, a column for each solver.

    A maze's number is its seed or that of its problem. An error is raised again with that number.
    """
    studies = make_studies(maze_numbers)
    rows = []
    for number in maze_numbers:
        try:
            study = next(studies)
            rows.append([_trial(number, study, entry) for entry in solvers])
        except SolverError as error:
            raise SolverError(f"on maze {number}: {error}", error.trace) from error.__cause__
        except InputError as error:
            raise InputError(f"on maze {number}: {error.reason}", error.key) from None
    return np.array(rows, TRIAL)


def _trial(number: int, study: Study, entry: Entry) -> tuple[float | None, ...]:
    """Run one solver on one maze, and return its figures in the order of `TRIAL`."""
    run = study.run(entry, frontiers=0)
    return (
        number,
        run.search.steps,
        run.search.frontier_sizes.max(),
        run.moves,
        run.cost,
        run.lowest,
        study.published_cost,
        run.search.scanned,
        run.optimal,
        run.counts == "reads",
    )
