"""What is said of solvers that met many mazes."""

from collections.abc import Sequence

from mazerender.spec.language import Language
from mazerender.text.counts import median_text
from mazerender.text.names import solver_name, solver_names
from mazerender.trace.contest import contenders
from mazerender.trace.survey import Tally


def share(language: Language, value: float | None) -> str:
    """Spell a share as 100% only if it is all, and as 0% only if it is none."""
    if value is None:
        return "–"
    return language.percent(value if value in (0, 1) else min(max(value, 0.01), 0.99))


def median_cost(language: Language, tally: Tally) -> str:
    """A search that gives up on the hard mazes would look cheap, so its cost gets a dagger."""
    cost = language.number(tally.cost.median) if tally.cost else "–"
    return f"{cost}†" if tally.ever_gave_up else cost


def conclusion(
    language: Language, tallies: Sequence[Tally], charted: Sequence[Sequence[Tally]]
) -> list[str]:
    """Sum up, from long to short.

    `tallies` are over all mazes, and the chart shows them in the groups `charted`.
    """
    shares = [tally.optimal_share for tally in tallies if tally.optimal_share is not None]
    if not shares:
        return language.forms("survey.no_route")
    if max(shares) == 0:
        return language.forms("survey.never")
    surest = [tally for tally in tallies if tally.optimal_share == max(shares)]
    names = solver_names(language, [tally.entry for tally in surest])
    quickest = {_quickest(group, surest) for group in charted}
    remarks = []
    if max(shares) < 1:
        percent = share(language, max(shares))
        forms = language.forms("survey.most_often", name=names, percent=percent, n=len(surest))
    elif len(quickest) > 1 or None in quickest:
        forms = language.forms("survey.always", name=names, n=len(surest))
    else:
        winner = next(tally for tally in surest if tally.entry.identity in quickest)
        name = solver_name(language, winner.entry)
        key = "survey.quickest" if len(charted) == 1 else "survey.quickest_in_each"
        forms = language.forms(key, name=name, n=winner.expanded.median)
        if winner.scanned:
            remarks.append(language("survey.scans", n=winner.scanned.median))
    if tallies[0].without_route:
        remarks.append(language("survey.without_route", n=tallies[0].without_route))
    return [" ".join([form, *remarks]) for form in forms]


def _quickest(group: Sequence[Tally], surest: Sequence[Tally]) -> object:
    """Return the identity of the one of `surest` whose median in a group is lowest, if any."""
    among = {tally.entry.identity for tally in surest}
    rivals = [tally for tally in group if tally.entry.identity in among]
    if len(rivals) < 2 or contenders(rivals) != rivals:
        return None
    first, second, *_ = sorted(rivals, key=lambda tally: tally.expanded.median)
    is_clear = first.expanded.median < second.expanded.median
    return first.entry.identity if is_clear else None


def described(language: Language, tally: Tally) -> str:
    return language(
        "survey.described",
        name=solver_name(language, tally.entry),
        work=median_text(language, tally),
        percent=share(language, tally.optimal_share),
    )
