"""The report: what was written, and how each solver did."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mazerender.arrays import NEVER, Array
from mazerender.maze.regions import loops_and_parts
from mazerender.maze.space import Space
from mazerender.spec.values import Point
from mazerender.timeline.chapters import milliseconds
from mazerender.trace.chase import Chase
from mazerender.trace.contest import winners
from mazerender.trace.records import Records
from mazerender.trace.run import Run
from mazerender.trace.study import Study
from mazerender.trace.survey import Spread, Tally, pooled

if TYPE_CHECKING:
    from mazerender.frames.film import Film

_ONE_PERCENT = 0.01


class StepReport(Struct, frozen=True):
    took: Point
    frontier: list[Point]  # after the step, in the order in which they would be taken


class OverestimateReport(Struct, frozen=True):
    cell: Point
    estimate: float
    true_cost: float


class InconsistencyReport(Struct, frozen=True):
    cell: Point
    to: Point
    drop: float  # of the estimate, along that move
    cost: float


@dataclass(frozen=True)
class Taken:
    """The cells that a search took. They stay an array until asked for, as they may be millions."""

    places: Array = field(compare=False, repr=False)


class Result(Struct, frozen=True, omit_defaults=True):
    """One solver on one maze. Without a route, `moves`, `cost` and `optimal` are None."""

    algorithm: str
    found: bool
    moves: int | None
    cost: float | None
    optimal: bool | None
    verdict: str
    expanded: int
    peak_frontier: int
    may_overestimate: bool
    path: list[Point]
    steps: list[StepReport] | None = None  # of a worked example
    counts: str = "expansions"  # or "reads", which cannot be compared with them
    wrong_turn: Point | None = None  # where a user's code leaves every best route
    better_way: list[Point] | None = None  # from there to the goal
    overestimate: OverestimateReport | None = None  # the worst of a user's heuristic
    inconsistent: bool = False  # whether its estimate is that, though never too high
    inconsistency: InconsistencyReport | None = None  # the worst of a user's heuristic
    repeats: int = 0  # the steps that took a cell again
    reopened: int = 0  # how often A* put a taken cell back on the frontier
    scanned: int | None = None  # the cells that the rays of a jump point search passed
    taken: Taken | UnsetType = UNSET  # no part of the JSON

    @property
    def order(self) -> list[Point]:
        """List the cells in the order in which they were taken."""
        return [] if self.taken is UNSET else list(self.taken.places.tolist())

    def __repr__(self) -> str:
        """Show the fields before the path, which can run to thousands of cells."""
        fields = self.__struct_fields__
        before_path = fields[: fields.index("path")]
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in before_path)
        return f"Result({shown})"


class ChaseResult(Struct, frozen=True):
    """A chase. `hero` and each of `enemies` list the cells stood on, in order."""

    outcome: str
    moves: int
    hero: list[Point]
    enemies: list[list[Point]]


class SpreadReport(Struct, frozen=True):
    mean: float
    median: float
    p10: float
    p90: float


class SolverReport(Struct, frozen=True, omit_defaults=True):
    """One solver over many mazes. `optimal_share` is of those that have a route."""

    algorithm: str
    runs: int
    optimal_share: float | None
    expanded: SpreadReport
    cost: SpreadReport | None
    agreements: int | None = None  # with a scenario's published costs
    counts: str = "expansions"
    scanned: SpreadReport | None = None  # of a jump point search


class MazeReport(Struct, frozen=True, omit_defaults=True):
    """A maze, and all that was run on it."""

    name: str
    shape: str
    columns: int
    rows: int
    start: Point
    goals: list[Point]
    dead_ends: int
    results: list[Result]
    winners: list[str]
    seed: int | None = None
    generator: str | None = None
    tries: int | None = None
    origin: str | None = None
    published_cost: float | None = None
    chase: ChaseResult | None = None
    loops: int | None = None  # this and `parts` are for a user's generator
    parts: int | None = None
    solvers: list[SolverReport] = []  # over many mazes of this kind


class ChapterReport(Struct, frozen=True, omit_defaults=True):
    title: str
    start: float
    end: float
    takeaway: str | None = None


class OutputReport(Struct, frozen=True, omit_defaults=True):
    """A file. After a dry run `bytes` is None."""

    path: str
    width: int | None
    height: int | None
    fps: float | None
    frames: int | None
    seconds: float | None
    bytes: int | None
    chapters: list[ChapterReport]
    chapters_path: str | None = None
    alt: str | None = None
    gave_up: list[str] = []
    notes: list[str] = []


class Report(Struct, frozen=True, omit_defaults=True):
    """What `--json` prints."""

    version: int
    seed: int | None
    outputs: list[OutputReport]
    mazes: list[MazeReport]
    solvers: list[SolverReport] = []  # over the mazes of all kinds

    def to_json(self) -> str:
        """Return the report as JSON, which leaves out the cells that each search took."""
        printable = replace(self, mazes=[_without_taken(maze) for maze in self.mazes])
        return json.dumps(msgspec.to_builtins(printable))


def _without_taken(maze: MazeReport) -> MazeReport:
    results = [replace(result, taken=UNSET) for result in maze.results]
    return replace(maze, results=results)


def data_file_report(
    path: Path, size: int | None = None, notes: Sequence[str] = ()
) -> OutputReport:
    """Return the report of a sheet or a maze's file, which states no picture size and no length."""
    return OutputReport(
        str(path),
        width=None,
        height=None,
        fps=None,
        frames=None,
        seconds=None,
        bytes=size,
        chapters=[],
        notes=list(notes),
    )


def report(outputs: list[OutputReport], records: Records) -> Report:
    """Return the report of these outputs, and of every maze with all that was run on it."""
    # The records' keys begin with the maze's name. Of several for one maze, the last is reported.
    chases = {name: chase for (name, *_), chase in records.chases.items()}
    surveys = {name: survey for (name, *_), survey in records.surveys.items()}
    mazes = [
        _maze_report(study, records.all_runs(name), chases.get(name), surveys.get(name, []))
        for name, study in records.studies.items()
    ]
    seeds = [maze.seed for maze in mazes if maze.seed is not None]
    first_seed = seeds[0] if seeds else None
    solvers = [_solver_report(tally) for tally in pooled(list(surveys.values()))]
    return Report(version=1, seed=first_seed, outputs=outputs, mazes=mazes, solvers=solvers)


def _solver_report(tally: Tally) -> SolverReport:
    return SolverReport(
        algorithm=str(tally.entry),
        runs=len(tally.trials),
        optimal_share=tally.optimal_share,
        expanded=_spread(tally.expanded),
        cost=_spread(tally.cost) if tally.cost else None,
        agreements=tally.agreements,
        counts=tally.counts,
        scanned=_spread(tally.scanned) if tally.scanned else None,
    )


def _spread(spread: Spread) -> SpreadReport:
    return SpreadReport(
        plain(spread.mean), plain(spread.median), plain(spread.p10), plain(spread.p90)
    )


def plain(number: float) -> float:
    """Return 78 for 78.0, and drop the digits that are only rounding."""
    number = float(f"{number:.12g}")
    return int(number) if number.is_integer() else number


def result_of(run: Run) -> Result:
    """Return a run's result as the report states it, with places in place of cell numbers."""
    search = run.search
    better_way = None if run.better_way is None else run.space.places(run.better_way)
    cells_taken = int((search.expanded != NEVER).sum())  # each cell counts once
    return Result(
        algorithm=str(run.entry),
        found=search.route is not None,
        moves=run.moves,
        cost=None if run.cost is None else plain(run.cost),
        optimal=run.optimal,
        verdict=_verdict(run),
        expanded=search.steps,
        peak_frontier=int(search.frontier_sizes.max()),
        may_overestimate=search.flaw == "overestimates",
        path=[] if search.route is None else run.space.places(search.route),
        steps=_steps(run) if run.explained else None,
        counts=run.counts,
        wrong_turn=better_way[0] if better_way else None,
        better_way=better_way,
        overestimate=_overestimate(run),
        inconsistent=search.flaw == "inconsistent",
        inconsistency=_inconsistency(run),
        repeats=search.steps - cells_taken,
        reopened=len(search.reopenings),
        scanned=search.scanned,
        taken=Taken(run.space.place_array(search.order)),
    )


def _overestimate(run: Run) -> OverestimateReport | None:
    if run.overestimate is None:
        return None
    cell, estimate, true_cost = run.overestimate
    return OverestimateReport(run.space.place(cell), plain(estimate), plain(true_cost))


def _inconsistency(run: Run) -> InconsistencyReport | None:
    if run.inconsistency is None:
        return None
    cell, to, drop, cost = run.inconsistency
    return InconsistencyReport(run.space.place(cell), run.space.place(to), plain(drop), plain(cost))


def _steps(run: Run) -> list[StepReport]:
    """Return the cell that each step took, with the frontier that it left."""
    after_each_step = run.search.frontiers[1:]  # the first is the frontier before any step
    steps = []
    for cell, waiting in zip(run.search.order, after_each_step, strict=False):
        frontier = run.space.places([entry.cell for entry in waiting])
        steps.append(StepReport(run.space.place(cell), frontier))
    return steps


def _verdict(run: Run) -> str:
    """Return how good a run's route is. Programs read this, so it is always in English."""
    if run.cost is None:
        route_exists = run.lowest is not None
        return "gave up" if route_exists else "no route"
    if run.optimal:
        return "cheapest" if run.space.has_costs else "shortest"
    worse = "costlier" if run.space.has_costs else "longer"
    if run.excess is None:  # there is no lowest cost above 0 to take a percentage of
        return worse
    if run.excess >= _ONE_PERCENT:
        return f"{run.excess:,.0%} {worse}"
    return f"<1% {worse}"


def _maze_report(
    study: Study, runs: Sequence[Run], chase: Chase | None, survey: Sequence[Tally]
) -> MazeReport:
    """Return a maze's report. Loops and parts are counted only if a user's generator made it."""
    space = study.space
    has_users_generator = study.generator is not None and study.generator.is_own
    loops, parts = loops_and_parts(study.maze) if has_users_generator else (None, None)
    return MazeReport(
        name=study.name,
        shape=space.description.shape,
        columns=space.description.columns,
        rows=space.description.rows,
        start=space.place(space.start),
        goals=space.places(space.goals),
        dead_ends=space.dead_ends,
        results=[result_of(run) for run in runs],
        winners=[str(run.entry) for run in winners(runs)],
        seed=study.seed,
        generator=str(study.generator) if study.generator else None,
        tries=study.carving.tries if study.carving else None,
        loops=loops,
        parts=parts,
        solvers=[_solver_report(tally) for tally in survey],
        origin=study.origin or None,
        published_cost=study.published_cost,
        chase=_chase_result(space, chase) if chase else None,
    )


def _chase_result(space: Space, chase: Chase) -> ChaseResult:
    enemies = [space.places(way) for way in chase.enemies]
    return ChaseResult(chase.outcome, chase.steps, space.places(chase.hero), enemies)


def chapter_reports(film: "Film") -> list[ChapterReport]:
    """Return each chapter's title, its times in seconds, and its closing sentence in full."""
    reports = []
    for chapter, content in zip(film.timeline.chapters, film.contents, strict=True):
        start = milliseconds(chapter.start) / 1000
        end = milliseconds(chapter.end) / 1000
        takeaway = content.takeaway[0] if content.takeaway else None
        reports.append(ChapterReport(chapter.title, start, end, takeaway))
    return reports
