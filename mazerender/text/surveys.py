"""What is said of solvers that met many mazes."""

import math
from collections.abc import Sequence

from mazerender.spec.language import Language
from mazerender.text.names import solver_name
from mazerender.trace.survey import Tally


def share(language: Language, value: float | None) -> str:
    """100% only for all, and 0% only for none."""
    if value is None:
        return "–"
    return language.percent(value if value in (0, 1) else min(max(value, 0.01), 0.99))


def conclusion(language: Language, tallies: Sequence[Tally]) -> list[str]:
    shares = [tally.optimal_share for tally in tallies if tally.optimal_share is not None]
    if not shares:
        return language.forms("survey.no_route")
    surest = [tally for tally in tallies if tally.optimal_share == max(shares)]
    # Counts of reads cannot be ranked against the others.
    first = min(surest, key=lambda tally: tally.expanded.mean if tally.ranked else math.inf)
    rivals = [tally for tally in surest if tally.ranked and tally is not first]
    key = "survey.always" if max(shares) == 1 else "survey.most_often"
    if max(shares) == 1 and rivals and all(r.expanded.mean > first.expanded.mean for r in rivals):
        key = "survey.quickest"
    elif max(shares) == 0:
        key = "survey.never"
    return language.forms(
        key,
        name=solver_name(language, first.entry),
        n=round(first.expanded.mean),
        percent=share(language, max(shares)),
    )


def described(language: Language, tally: Tally) -> str:
    return language(
        "survey.described",
        name=solver_name(language, tally.entry),
        work=language("count.steps" if tally.ranked else "count.read", n=tally.expanded.median),
        percent=share(language, tally.optimal_share),
    )
