"""What a solver's count of steps is called.

Most solvers count the cells that they expand, and so they contend with each other. A user's solver
that shows only which cells it reads does not, and its count is always labelled as cells read.
"""

from mazerender.spec.language import Language
from mazerender.trace.contest import contends
from mazerender.trace.run import Run
from mazerender.trace.search import Unit
from mazerender.trace.survey import Tally

NO_COUNT = "–"


def count_forms(language: Language, run: Run, step: int, unit: Unit) -> list[str]:
    """Return a panel's count after that step, in wordings from long to short."""
    if run.has_failed:
        return [NO_COUNT]
    in_full = language(f"count.{unit}", n=step)
    return [in_full, language.number(step)] if contends(run) else [in_full]


def count_text(language: Language, run: Run, step: int) -> str:
    """Return the count after that step, for a table. It is labelled if it counts reads."""
    if run.has_failed:
        return NO_COUNT
    if not contends(run):
        return language("count.read", n=step)
    return _with_scanned(language, run, step, language.number(step))


def total_text(language: Language, run: Run) -> str:
    """Return the count of the whole search with its unit, and any cells that it scanned."""
    steps = run.search.steps
    return _with_scanned(language, run, steps, _steps_or_reads(language, run, steps))


def peak_text(language: Language, run: Run) -> str:
    """Return the size of the largest frontier, or a dash for a solver that only shows reads."""
    return language.number(run.search.frontier_sizes.max()) if contends(run) else NO_COUNT


def median_text(language: Language, tally: Tally) -> str:
    """Return the solver's median count with its unit."""
    assert tally.expanded
    return _steps_or_reads(language, tally, tally.expanded.median)


def charted_median(language: Language, tally: Tally) -> str:
    """Return the median count for the chart. Cells that were scanned or read are labelled."""
    if tally.expanded is None:
        return language("verdict.failed")
    steps = tally.expanded.median
    if tally.scanned:
        scanned = language("count.scanned", n=tally.scanned.median)
        return f"{language.number(steps)} ({scanned})"
    median = language.number(steps) if contends(tally) else language("survey.read", n=steps)
    return f"{median}†" if tally.ever_failed else median


def _steps_or_reads(language: Language, solver: Run | Tally, amount: float) -> str:
    """Return the amount with its unit, which is steps or cells read."""
    return language("count.steps" if contends(solver) else "count.read", n=amount)


def _with_scanned(language: Language, run: Run, step: int, count: str) -> str:
    """Add the cells scanned so far to the count, in brackets, if the solver scans any."""
    if run.search.scan is None:
        return count
    scanned = language("count.scanned", n=int(run.search.scan.counts[step]))
    return f"{count} ({scanned})"
