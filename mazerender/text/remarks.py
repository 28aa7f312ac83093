"""What is said of a lone solver while it searches."""

from mazerender.spec.language import Language
from mazerender.text import estimates
from mazerender.trace.run import Run


def remarks_on(language: Language, run: Run) -> list[str]:
    """Return sentences on the run: first what is unusual about it, and then how it works.

    The gist of a solver, its idea and its use are those of the textbook. So they are said only as
    far as its settings leave them true.
    """
    if run.has_failed:
        return []
    search = run.search
    remarks = _unusual(language, run)
    if search.unit == "read":  # a user's solver of plain grids shows only the cells that it reads
        return [*remarks, language("solvers.reading.idea")]
    if "g" in run.entry.given or "h" in run.entry.given:  # the picture gives its own rule
        return remarks
    has_no_h = estimates.are_all_zero(run)
    is_textbook = not (
        remarks or run.entry.is_own or search.flaw or has_no_h or run.lacks_estimates
    )
    gist = f"gist.{run.entry.name}"
    if is_textbook and gist in language.phrases:
        remarks.append(language(gist))
    else:
        remarks.append(language(f"solvers.{run.entry.phrase}.idea"))
    if is_textbook:
        remarks.append(language(f"solvers.{run.entry.name}.use"))
    return remarks


def on_numbers(language: Language, run: Run) -> str:
    """Say what the numbers are that a camera shows in the cells."""
    search = run.search
    if run.has_failed:
        return ""
    if estimates.worst_fault(language, run):  # that matters more, and needs the time
        return ""
    if run.space.subject == "streets":  # a close camera shows no numbers there, but junctions
        return language("numbers.junctions")
    if search.unit == "read":
        return language("numbers.read")
    if search.goes_by == "f" and search.weights != (1, 1):
        return language("numbers.weighted")
    return language(f"numbers.{search.goes_by}")


def _unusual(language: Language, run: Run) -> list[str]:
    search = run.search
    remarks = estimates.worst_fault(language, run)
    if search.reopened is not None:
        remarks.append(language("search.reopens"))
    if search.from_goal is not None:
        remarks.append(language("search.second_front"))
    if search.scan:
        remarks.append(language("search.jumps"))
    return remarks
