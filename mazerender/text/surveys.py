"""What is said of solvers that met many mazes."""

from collections.abc import Sequence

from mazerender.spec.language import Language
from mazerender.text.counts import median_text
from mazerender.text.names import solver_name, solver_names
from mazerender.text.results import with_remark
from mazerender.trace.contest import contends
from mazerender.trace.survey import Tally


def share(language: Language, value: float | None) -> str:
    """Return a share as a percentage, or a dash for None.

    Only exactly 0 and 1 give 0% and 100%. No other share is rounded to those.
    """
    if value is None:
        return "–"
    if value in (0, 1):
        return language.percent(value)
    from_1_to_99_percent = min(max(value, 0.01), 0.99)
    return language.percent(from_1_to_99_percent)


def median_cost(language: Language, tally: Tally) -> str:
    """Return the median cost, marked with a dagger if the solver ever gave up.

    A solver that gives up on the hard mazes would otherwise look cheap.
    """
    if tally.cost is None:
        return "–"
    cost = language.number(tally.cost.median)
    return f"{cost}†" if tally.ever_gave_up else cost


def conclusion(
    language: Language, tallies: Sequence[Tally], charted: Sequence[Sequence[Tally]]
) -> list[str]:
    """Say which solvers found a best route most often, in wordings from long to short.

    `tallies` has each solver's figures over all mazes. `charted` has them as the chart groups
    them, by kind of maze.
    """
    shares = [tally.comparable_share for tally in tallies if tally.comparable_share is not None]
    if 1 not in shares and any(tally.first("judged_by") for tally in tallies):
        return []  # one that is judged on its own terms may have done better than all these
    if not shares:  # no maze had a route
        return language.forms("survey.no_route")
    best_share = max(shares)
    if best_share == 0:
        return language.forms("survey.never")
    most_often_best = [tally for tally in tallies if tally.comparable_share == best_share]
    if best_share < 1:
        forms = _most_often_best(language, most_often_best, best_share)
    else:
        forms = _always_best(language, most_often_best, charted)
    without_route = tallies[0].without_route  # every solver met the same mazes
    if without_route:
        return with_remark(forms, language("survey.without_route", n=without_route))
    return forms


def _most_often_best(language: Language, surest: Sequence[Tally], best_share: float) -> list[str]:
    """Say that these solvers found a best route most often, and how often that was."""
    names = solver_names(language, [tally.entry for tally in surest])
    percent = share(language, best_share)
    return language.forms("survey.most_often", name=names, percent=percent, n=len(surest))


def _always_best(
    language: Language, surest: Sequence[Tally], charted: Sequence[Sequence[Tally]]
) -> list[str]:
    """Say that the solvers in `surest` always found a best route.

    If one of them took the fewest steps in every group of the chart, name only that one. `charted`
    has a group of tallies for each kind of maze.
    """
    quickest_of_groups = {_quickest(group, surest) for group in charted}  # identities, or None
    if len(quickest_of_groups) > 1 or None in quickest_of_groups:  # no solver leads in all groups
        names = solver_names(language, [tally.entry for tally in surest])
        return language.forms("survey.always", name=names, n=len(surest))
    winner = next(tally for tally in surest if tally.entry.identity in quickest_of_groups)
    name = solver_name(language, winner.entry)
    key = "survey.quickest" if len(charted) == 1 else "survey.quickest_in_each"
    forms = language.forms(key, name=name, n=_median_steps(winner))
    if winner.scanned:  # it jumps, so its steps alone would hide most of its work
        return with_remark(forms, language("survey.scans", n=winner.scanned.median))
    return forms


def _quickest(group: Sequence[Tally], surest: Sequence[Tally]) -> object:
    """Return the identity of the solver that took the fewest steps, by the median.

    `group` has each solver's figures on one kind of maze. Only the solvers in `surest` count, which
    are those that always found a best route.

    Return None if it has no rival, if the lowest median is a tie, or if a solver counts the cells
    that it reads, which cannot be compared with steps.
    """
    identities = {tally.entry.identity for tally in surest}
    rivals = [tally for tally in group if tally.entry.identity in identities]
    if len(rivals) < 2 or not all(contends(tally) for tally in rivals):
        return None
    first, second = sorted(rivals, key=_median_steps)[:2]
    uncounted = 1 if first.trials["leaves_out_goal"].any() else 0  # that step is no lead
    is_clear = _median_steps(first) + uncounted < _median_steps(second)
    return first.entry.identity if is_clear else None


def _median_steps(tally: Tally) -> float:
    assert tally.expanded  # it has found routes
    return tally.expanded.median


def described(language: Language, tally: Tally) -> str:
    """Return a sentence of alt text with the solver's median work and share of best routes."""
    name = solver_name(language, tally.entry)
    if tally.expanded is None:
        return language("takeaway.failed", name=name)
    work = median_text(language, tally)
    if tally.first("judged_by"):
        return language("survey.described_apart", name=name, work=work)
    percent = share(language, tally.optimal_share)
    return language("survey.described", name=name, work=work, percent=percent)
