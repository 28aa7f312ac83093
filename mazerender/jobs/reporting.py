"""Building the report from the records and the outputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mazerender.arrays import NEVER
from mazerender.jobs.report import (
    ChapterReport,
    ChaseResult,
    InconsistencyReport,
    MazeReport,
    OutputReport,
    OverestimateReport,
    Report,
    Result,
    SolverReport,
    SpreadReport,
    StepReport,
    Taken,
)
from mazerender.maze.regions import loops_and_parts
from mazerender.maze.space import Space
from mazerender.spec.language import load_language
from mazerender.timeline.chapters import milliseconds
from mazerender.trace.account import Terms
from mazerender.trace.chase import Chase
from mazerender.trace.contest import winners
from mazerender.trace.diagnosis import Drop, Overestimate
from mazerender.trace.records import Records
from mazerender.trace.run import Run
from mazerender.trace.study import Study
from mazerender.trace.survey import Spread, Tally, pooled
from mazerender.words import whole_if_possible

if TYPE_CHECKING:
    from mazerender.frames.film import Film

_ONE_PERCENT = 0.01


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
        expanded=_spread(tally.expanded) if tally.expanded else None,
        cost=_spread(tally.cost) if tally.cost else None,
        agreements=tally.agreements,
        counts=tally.counts,
        scanned=_spread(tally.scanned) if tally.scanned else None,
        called_as=tally.first("called_as"),
        judged_by=tally.first("judged_by"),
        errors=len(tally.failures),
        error=tally.first("error"),
    )


def _spread(spread: Spread) -> SpreadReport:
    return SpreadReport(
        plain(spread.mean), plain(spread.median), plain(spread.p10), plain(spread.p90)
    )


def plain(number: float) -> float:
    """Return 78 for 78.0, and drop the digits that are only rounding."""
    return whole_if_possible(float(f"{number:.12g}"))


def result_of(run: Run) -> Result:
    """Return a run's result as the report states it, with places in place of cell numbers."""
    search, account = run.search, run.account
    answer, right_answer = _answers(account.terms)
    better_way = None if run.better_way is None else run.space.places(run.better_way)
    cells_taken = int((search.expanded != NEVER).sum())  # each cell counts once
    return Result(
        algorithm=str(run.entry),
        found=search.route is not None or (answer is not None and run.lowest is not None),
        moves=run.moves,
        cost=None if run.cost is None else plain(run.cost),
        optimal=run.does_well,
        verdict=_verdict(run),
        expanded=search.steps,
        peak_frontier=int(search.frontier_sizes.max()),
        may_overestimate=search.flaw == "overestimates",
        path=[] if search.route is None else run.space.places(search.route),
        steps=_steps(run) if run.explained else None,
        counts=run.counts,
        wrong_turn=better_way[0] if better_way else None,
        better_way=better_way,
        overestimate=_overestimate(run.space, run.overestimate) if run.overestimate else None,
        inconsistent=search.flaw == "inconsistent",
        inconsistency=_inconsistency(run.space, run.inconsistency) if run.inconsistency else None,
        repeats=search.steps - cells_taken,
        reopened=len(search.reopenings),
        scanned=search.scanned,
        called_as=account.called_as or None,
        judged_by=account.terms.rule if account.terms else None,
        answer=answer,
        right_answer=right_answer,
        error=str(account.error) if account.error else None,
        traceback=(account.error.trace or None) if account.error else None,
        taken=Taken(run.space.place_array(search.order)),
    )


def _answers(terms: Terms | None) -> tuple[float | None, float | None]:
    """Return a solver's figure on its own terms and the right one; or two truth values."""
    if terms is None:
        return None, None
    if terms.rule == "truth":
        return True, terms.are_met
    return plain(terms.given), None if terms.best is None else plain(terms.best)


def _overestimate(space: Space, fault: Overestimate) -> OverestimateReport:
    cell, estimate, true_cost = fault
    return OverestimateReport(space.place(cell), plain(estimate), plain(true_cost))


def _inconsistency(space: Space, fault: Drop) -> InconsistencyReport:
    cell, to, drop, cost = fault
    return InconsistencyReport(space.place(cell), space.place(to), plain(drop), plain(cost))


def overestimates_of(study: Study) -> list[OverestimateReport]:
    return [_overestimate(study.space, fault) for fault in study.overestimates]


def inconsistencies_of(study: Study) -> list[InconsistencyReport]:
    return [_inconsistency(study.space, fault) for fault in study.inconsistencies]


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
    if run.stands_apart:
        from mazerender.text.results import verdict_forms

        return verdict_forms(load_language("en"), run)[0]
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
    description = space.description
    has_users_generator = study.generator is not None and study.generator.is_own
    loops, parts = loops_and_parts(study.maze) if has_users_generator else (None, None)
    return MazeReport(
        name=study.name,
        shape=description.shape,
        columns=description.columns,
        rows=description.rows,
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
        nodes=description.nodes,
        edges=description.edges,
        overestimates=overestimates_of(study),
        inconsistencies=inconsistencies_of(study),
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
        takeaway = content.script.takeaway[0] if content.script.takeaway else None
        reports.append(ChapterReport(chapter.title, start, end, takeaway))
    return reports
