"""What is said of the estimates that a solver goes by."""

from functools import partial

from mazerender.spec.language import Language
from mazerender.text.names import cell_place
from mazerender.text.results import cost_places
from mazerender.trace.run import Run


def worst_fault(language: Language, run: Run) -> list[str]:
    """Return a sentence on where the estimate is too high or falls too fast, if it does either.

    Its figures are those of h itself, so it is left out where the picture shows a weighted h.
    """
    if run.search.weights not in ((1, 1), (0, 1)):
        return []
    decimal = partial(language.decimal, places=max(2, cost_places(run.space)))
    if run.overestimate:
        cell, h, cost = run.overestimate
        place = cell_place(run, cell)
        return [language("search.too_high", cell=place, h=decimal(h), cost=decimal(cost))]
    if run.inconsistency:
        cell, to, drop, cost = run.inconsistency
        move = {"cell": cell_place(run, cell), "to": cell_place(run, to)}
        return [language("search.too_steep", **move, drop=decimal(drop), cost=decimal(cost))]
    return []


def warning(language: Language, run: Run) -> list[str]:
    """Say in a few words that the estimate is flawed or missing, from long to short; or nothing."""
    if run.search.flaw:
        return language.forms(f"search.{run.search.flaw}")
    return language.forms("search.no_estimates") if run.lacks_estimates else []


def are_all_zero(run: Run) -> bool:
    """Tell whether the solver has estimates, but each of them is 0."""
    estimate = run.search.estimate
    return estimate is not None and not estimate.any()
