"""Comparing solvers by their steps.

A solver that is given a plain grid shows only which cells it reads, and not which it expands. Its
count is no match for the others', so it is no contender: it has no bar, and never wins.
"""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from mazerender.trace.run import Run
from mazerender.trace.search import Counts, Unit


class _Counted(Protocol):
    @property
    def counts(self) -> Counts: ...


T = TypeVar("T", bound=_Counted)


def contends(solver: _Counted) -> bool:
    """Return whether the steps of a run or a tally can be compared with those of others."""
    return solver.counts == "expansions"


def contenders(solvers: Iterable[T]) -> list[T]:
    return [solver for solver in solvers if contends(solver)]


def common_unit(runs: Iterable[Run]) -> Unit:
    """Return what the counts of these runs can all be called, so that a viewer may compare them."""
    return "steps" if any(run.search.unit == "steps" for run in runs) else "explored"


def unit_among(run: Run, runs: Iterable[Run]) -> Unit:
    """Return the word for a run's count when it is shown beside `runs`."""
    return common_unit(runs) if contends(run) else run.search.unit


def share_of_most(run: Run, step: int, runs: Iterable[Run]) -> float | None:
    """Return the length of a run's bar at that step, where the longest search of `runs` has 1.

    Return None for a run that is no contender, and so has no bar.
    """
    if not contends(run):
        return None
    most_steps = max(other.search.steps for other in contenders(runs))
    return step / max(1, most_steps)


def by_steps(runs: Iterable[Run]) -> list[Run]:
    """Sort from the fewest steps to the most, with those that do not contend at the end."""
    return sorted(runs, key=lambda run: (not contends(run), run.search.steps))


def winners(runs: Sequence[Run]) -> list[Run]:
    """Return the runs with the fewest steps among those that found a best route."""
    optimal_runs = [run for run in contenders(runs) if run.optimal]
    fewest_shown = min((run.search.steps for run in optimal_runs), default=0)
    fewest_taken = min((run.steps_with_goal for run in optimal_runs), default=0)
    # A lead that comes only from not counting the goal is a tie.
    return [
        run
        for run in optimal_runs
        if run.search.steps == fewest_shown or run.steps_with_goal == fewest_taken
    ]


def contest_winners(runs: Sequence[Run]) -> list[Run]:
    """Return the winners that a picture marks. Nobody wins there without a rival."""
    return winners(runs) if len(contenders(runs)) > 1 else []
