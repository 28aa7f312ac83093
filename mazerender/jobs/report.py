"""The report: what was written, and how each solver did."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from mazerender.arrays import NEVER, Array
from mazerender.maze.regions import loops_and_parts
from mazerender.spec.values import Point
from mazerender.timeline.chapters import milliseconds
from mazerender.trace.chase import Chase
from mazerender.trace.records import Records
from mazerender.trace.study import Run, Study, winners
from mazerender.trace.survey import Tally, pooled

if TYPE_CHECKING:
    from mazerender.frames.film import Film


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


class Result(Struct, frozen=True, dict=True, omit_defaults=True):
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

    @property
    def order(self) -> list[Point]:
        """The cells in the order in which they were taken. It is no part of the report."""
        x, y = self.__dict__["taken"]
        return list(zip(x.tolist(), y.tolist(), strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return _result, (msgspec.structs.astuple(self), self.__dict__.get("taken"))

    def __repr__(self) -> str:
        """Without the path, which can run to thousands of cells."""
        names = self.__struct_fields__[: self.__struct_fields__.index("path")]
        shown = (f"{name}={getattr(self, name)!r}" for name in names)
        return f"Result({', '.join(shown)})"


def _result(values: tuple[Any, ...], taken: tuple[Array, Array] | None) -> Result:
    result = Result(*values)
    result.__dict__["taken"] = taken
    return result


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
        return json.dumps(msgspec.to_builtins(self))


def report(outputs: list[OutputReport], records: Records) -> Report:
    chases = {key[0]: chase for key, chase in records.chases.items()}
    surveys = {key[0]: survey for key, survey in records.surveys.items()}
    mazes = [
        _maze_report(study, records.all_runs(name), chases.get(name), surveys.get(name, []))
        for name, study in records.studies.items()
    ]
    seed = next((maze.seed for maze in mazes if maze.seed is not None), None)
    return Report(1, seed, outputs, mazes, list(map(_solver_report, pooled([*surveys.values()]))))


def _solver_report(tally: Tally) -> SolverReport:
    return SolverReport(
        algorithm=str(tally.entry),
        runs=len(tally.trials),
        optimal_share=tally.optimal_share,
        expanded=SpreadReport(*map(plain, tally.expanded)),
        cost=tally.cost and SpreadReport(*map(plain, tally.cost)),
        agreements=tally.agreements,
        counts="expansions" if tally.ranked else "reads",
        scanned=tally.scanned and SpreadReport(*map(plain, tally.scanned)),
    )


def plain(number: float) -> float:
    """78 for 78.0, and no digits that are only rounding."""
    number = float(f"{number:.12g}")
    return int(number) if number.is_integer() else number


def result_of(run: Run) -> Result:
    search, points, too_high = run.search, run.maze.grid.points, run.overestimate
    better_way = None if run.better_way is None else points(run.better_way)
    result = Result(
        algorithm=str(run.entry),
        found=search.route is not None,
        moves=run.moves,
        cost=None if run.cost is None else plain(run.cost),
        optimal=run.optimal,
        verdict=_verdict(run),
        expanded=search.steps,
        peak_frontier=int(search.frontier_sizes.max()),
        may_overestimate=search.flaw == "overestimates",
        path=[] if search.route is None else points(search.route),
        steps=_steps(run) if run.explained else None,
        counts="expansions" if run.ranked else "reads",
        wrong_turn=better_way[0] if better_way else None,
        better_way=better_way,
        overestimate=too_high
        and OverestimateReport(
            points([too_high.cell])[0], plain(too_high.estimate), plain(too_high.true_cost)
        ),
        inconsistent=search.flaw == "inconsistent",
        inconsistency=_inconsistency(run),
        repeats=search.steps - int((search.expanded != NEVER).sum()),
        reopened=len(search.reopenings),
        scanned=search.scanned,
    )
    result.__dict__["taken"] = run.maze.grid.coordinates(search.order)
    return result


def _inconsistency(run: Run) -> InconsistencyReport | None:
    if run.inconsistency is None:
        return None
    cell, to = run.maze.grid.points([run.inconsistency.cell, run.inconsistency.to])
    return InconsistencyReport(
        cell, to, plain(run.inconsistency.drop), plain(run.inconsistency.cost)
    )


def _steps(run: Run) -> list[StepReport]:
    points = run.maze.grid.points
    frontiers = (points([entry.cell for entry in waiting]) for waiting in run.search.frontiers[1:])
    return list(map(StepReport, points(run.search.order), frontiers))


def _verdict(run: Run) -> str:
    """Programs read this, so it is the same in every language."""
    best, worse = ("shortest", "longer") if run.maze.costs is None else ("cheapest", "costlier")
    if run.cost is None:
        return "no route" if run.lowest is None else "gave up"
    if run.optimal:
        return best
    if run.excess is None:
        return worse
    return f"{run.excess:,.0%} {worse}" if run.excess >= 0.01 else f"<1% {worse}"


def _maze_report(
    study: Study, runs: Sequence[Run], chase: Chase | None, survey: Sequence[Tally]
) -> MazeReport:
    maze, points = study.maze, study.maze.grid.points
    is_own = study.generator and study.generator.is_own
    loops, parts = loops_and_parts(maze) if is_own else (None, None)
    return MazeReport(
        name=study.name,
        shape=maze.grid.shape,
        columns=maze.grid.columns,
        rows=maze.grid.rows,
        start=points([maze.start])[0],
        goals=points(maze.goals),
        dead_ends=maze.dead_ends,
        results=[result_of(run) for run in runs],
        winners=[str(run.entry) for run in winners(runs)],
        seed=study.seed,
        generator=str(study.generator) if study.generator else None,
        tries=study.carving.tries if study.carving else None,
        loops=loops,
        parts=parts,
        solvers=list(map(_solver_report, survey)),
        origin=study.origin or None,
        published_cost=study.published_cost,
        chase=ChaseResult(
            chase.outcome, chase.steps, points(chase.hero), [points(way) for way in chase.enemies]
        )
        if chase
        else None,
    )


def chapter_reports(film: "Film") -> list[ChapterReport]:
    return [
        ChapterReport(
            title,
            milliseconds(start) / 1000,
            milliseconds(end) / 1000,
            next(iter(content.takeaway), None),
        )
        for (title, start, end), content in zip(film.timeline.chapters, film.contents, strict=True)
    ]
