"""A class set: an exercise for each student, of about equal work, and no two with one answer."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random
from statistics import median_high
from typing import NamedTuple

from mazerender import limits
from mazerender.errors import InputError
from mazerender.progress import Progress
from mazerender.spec.entries import Entry
from mazerender.trace.problems import Problems
from mazerender.trace.run import Run
from mazerender.trace.study import Study
from mazerender.trace.survey import seeded_studies, seeds_from

_SAMPLE = 40  # exercises, whose median is the usual work
_TOLERANCE = 0.15  # of the usual work
_TRIES_A_STUDENT = 20
_FEWEST_MOVES = 2  # of a route that is worth searching for


class Exercise(NamedTuple):
    study: Study
    runs: Sequence[Run]

    @property
    def work(self) -> int:
        return sum(run.search.steps for run in self.runs)

    @property
    def answers(self) -> set[tuple[int, ...]]:
        """These are the cells that each solver takes, in order, after the solver's number."""
        return {(number, *run.search.order.tolist()) for number, run in enumerate(self.runs)}


def class_set(
    study: Study, solvers: Sequence[Entry], students: int, progress: Progress
) -> list[Exercise]:
    """Return an exercise for each student: on other seeds, or else with other ends on this maze."""
    tries = _SAMPLE + _TRIES_A_STUDENT * students
    candidates = _with_a_route(_variants(study, tries), solvers)
    sample = list(islice(candidates, _SAMPLE))
    usual_work = median_high([exercise.work for exercise in sample] or [0])
    tolerance = max(1, _TOLERANCE * usual_work)

    chosen: list[Exercise] = []
    answers_given: set[tuple[int, ...]] = set()
    for exercise in chain(sample, candidates):
        is_fair = abs(exercise.work - usual_work) <= tolerance
        if is_fair and answers_given.isdisjoint(exercise.answers):
            answers_given |= exercise.answers
            chosen.append(_exercise(exercise.study, solvers, noted_steps=limits.PAGES))
            progress("Choosing exercises", len(chosen), students)
        if len(chosen) == students:
            return chosen
    remedy = "ask for fewer, or generate larger ones" if study.generator else "use a --generator"
    raise InputError(
        f"{study.name} gave only {len(chosen)} exercises of about equal work and with different "
        f"answers; {remedy}",
        "runs",
    )


def varies_by_seed(study: Study) -> bool:
    return study.generator is not None or study.spec.terrain


def _variants(study: Study, most: int) -> Iterator[Study]:
    if varies_by_seed(study):
        return seeded_studies(study.spec, seeds_from(study.spec, most))
    problems = Problems(study)
    numbers = Random(study.seed or 0).sample(range(1, len(problems) + 1), min(most, len(problems)))
    return map(problems.study, numbers)


def _with_a_route(studies: Iterator[Study], solvers: Sequence[Entry]) -> Iterator[Exercise]:
    for study in studies:
        if (study.fewest_moves() or 0) >= _FEWEST_MOVES:
            yield _exercise(study, solvers, noted_steps=0)


def _exercise(study: Study, solvers: Sequence[Entry], noted_steps: int) -> Exercise:
    return Exercise(study, [study.run(solver, frontiers=noted_steps) for solver in solvers])
