"""The solvers over many mazes. Only a few numbers are kept of each search."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec import structs

from mazerender import limits
from mazerender.arrays import Array
from mazerender.errors import InputError, SolverError
from mazerender.maze.graph import place
from mazerender.progress import Progress, silent
from mazerender.spec.entries import Entry
from mazerender.spec.tables import MazeSpec
from mazerender.trace.making import make_study
from mazerender.trace.pool import in_parallel
from mazerender.trace.study import Study

DEFAULT_RUNS = 200
_PUBLISHED_PRECISION = 0.01  # scenarios round their costs

# Of one solver on one maze. What a search without a route lacks is NaN.
TRIAL = np.dtype(
    [(name, "i8") for name in ("number", "expanded", "peak_frontier")]
    + [(name, "f8") for name in ("moves", "cost", "lowest", "published", "scanned")]
    + [(name, "?") for name in ("optimal", "only_reads")]
)


class Spread(NamedTuple):
    mean: float
    median: float
    p10: float
    p90: float

    @classmethod
    def of(cls, values: Array) -> "Spread | None":
        known = values[~np.isnan(values)]
        if not len(known):
            return None
        return cls(float(known.mean()), *np.percentile(known, [50, 10, 90]).tolist())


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
        """Of the routes that it found."""
        return Spread.of(self.trials["cost"])

    @property
    def scanned(self) -> Spread | None:
        """Of a search that jumps."""
        return Spread.of(self.trials["scanned"])

    @property
    def without_route(self) -> int:
        """How many of its mazes have no route."""
        return int(np.isnan(self.trials["lowest"]).sum())

    @property
    def ever_gave_up(self) -> bool:
        return int(np.isnan(self.trials["cost"]).sum()) > self.without_route

    @property
    def optimal_share(self) -> float | None:
        """Among the mazes that have a route."""
        routed = ~np.isnan(self.trials["lowest"])
        return float(self.trials["optimal"][routed].mean()) if routed.any() else None

    @property
    def agreements(self) -> int | None:
        """With a scenario's published costs."""
        cost, published = self.trials["cost"], self.trials["published"]
        if np.isnan(published).all():
            return None
        return int(np.isclose(cost, published, rtol=0, atol=_PUBLISHED_PRECISION).sum())

    @property
    def ranked(self) -> bool:
        return not self.trials["only_reads"].any()


def pooled(surveys: Sequence[Sequence[Tally]]) -> list[Tally]:
    """Each solver's trials on all kinds of maze."""
    groups: dict[object, list[Tally]] = {}
    for tally in (tally for survey in surveys for tally in survey):
        groups.setdefault(tally.entry.identity, []).append(tally)
    return [Tally(g[0].entry, np.concatenate([t.trials for t in g])) for g in groups.values()]


def survey(
    study: Study, solvers: Sequence[Entry], runs: int | None, progress: Progress
) -> list[Tally]:
    """On mazes like this one: the next seeds, or the problems of its scenario."""
    spec = study.spec
    make: Callable[[Sequence[int]], Iterator[Study]]
    if spec.scenario:
        count = len(study.problems)
        limits.check(runs or count, limits.RUNS, "problems", "take a sample with --runs")
        places = np.linspace(1, count, min(runs or count, count))
        numbers, make = places.round().astype(int).tolist(), partial(_problems, spec)
    else:
        assert spec.seed is not None
        seeds = range(spec.seed, spec.seed + (runs or DEFAULT_RUNS))
        limits.check(seeds[-1], 2**63 - 1, "as the last seed", "use a lower --seed")
        numbers, make = list(seeds), partial(_seeded, spec)
    cells = len(numbers) * study.maze.grid.count
    limits.check(cells, limits.COMPARED_CELLS, "cells in all", "lower --runs or --size")
    task = f"Comparing on {spec.name}"
    parts = in_parallel(partial(_trials, make, solvers), numbers, partial(progress, task))
    trials = np.concatenate(parts)
    return [Tally(entry, trials[:, column]) for column, entry in enumerate(solvers)]


def _seeded(spec: MazeSpec, seeds: Sequence[int]) -> Iterator[Study]:
    return (make_study(structs.replace(spec, seed=seed), silent) for seed in seeds)


def _problems(spec: MazeSpec, numbers: Sequence[int]) -> Iterator[Study]:
    study = make_study(spec, silent)
    maze = study.maze
    for problem in (study.problems[number - 1] for number in numbers):
        start = place(maze.grid, maze.floor, problem.start, "scenario")
        goal = place(maze.grid, maze.floor, problem.goal, "scenario")
        maze = maze.between(start, goal)
        yield replace(study, maze=maze, published_cost=problem.cost, _searches={})


def _trials(
    make: Callable[[Sequence[int]], Iterator[Study]],
    solvers: Sequence[Entry],
    numbers: Sequence[int],
) -> Array:
    """A row for each maze, and a column for each solver."""
    rows, studies = [], make(numbers)
    for number in numbers:
        try:
            study = next(studies)
            rows.append([_trial(number, study, entry) for entry in solvers])
        except SolverError as error:
            raise SolverError(f"on maze {number}: {error}", error.trace) from error.__cause__
        except InputError as error:
            raise InputError(f"on maze {number}: {error.reason}", error.key) from None
    return np.array(rows, TRIAL)


def _trial(number: int, study: Study, entry: Entry) -> tuple[float | None, ...]:
    run = study.run(entry, frontiers=0)
    counts = number, run.search.steps, run.search.frontier_sizes.max()
    return (
        *counts,
        run.moves,
        run.cost,
        run.lowest,
        study.published_cost,
        run.search.scanned,
        run.optimal,
        not run.ranked,
    )
