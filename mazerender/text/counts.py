"""What a solver's count of steps is called. Cells that were only read are always called so."""

from mazerender.spec.language import Language
from mazerender.trace.contest import contends
from mazerender.trace.run import Run
from mazerender.trace.search import Unit
from mazerender.trace.survey import Tally


def count_forms(language: Language, run: Run, step: int, unit: Unit) -> list[str]:
    """Return a panel's count after that step, from long to short."""
    in_full = language(f"count.{unit}", n=step)
    return [in_full, language.number(step)] if contends(run) else [in_full]


def count_text(language: Language, run: Run, step: int) -> str:
    """Return the count for a column of counts. It says where its own unit differs."""
    if not contends(run):
        return language("count.read", n=step)
    return _with_scanned(language, run, step, language.number(step))


def total_text(language: Language, run: Run) -> str:
    steps = run.search.steps
    return _with_scanned(language, run, steps, _steps_or_reads(language, run, steps))


def peak_text(language: Language, run: Run) -> str:
    """Return the size of the largest frontier. Reading cells shows no frontier."""
    return language.number(run.search.frontier_sizes.max()) if contends(run) else "–"


def median_text(language: Language, tally: Tally) -> str:
    return _steps_or_reads(language, tally, tally.expanded.median)


def charted_median(language: Language, tally: Tally) -> str:
    """Return the median for a column of them. It says where its own unit differs."""
    steps = tally.expanded.median
    if tally.scanned:
        return f"{language.number(steps)} ({language('count.scanned', n=tally.scanned.median)})"
    return language.number(steps) if contends(tally) else language("survey.read", n=steps)


def _steps_or_reads(language: Language, solver: Run | Tally, amount: float) -> str:
    return language("count.steps" if contends(solver) else "count.read", n=amount)


def _with_scanned(language: Language, run: Run, step: int, count: str) -> str:
    if run.search.scan is None:
        return count
    scanned = language("count.scanned", n=int(run.search.scan.counts[step]))
    return f"{count} ({scanned})"
