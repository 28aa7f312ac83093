"""The solvers over many mazes."""

from collections.abc import Callable
from typing import Any, Unpack

from mazerender.api.mazes import Maze
from mazerender.api.pictures import Mazes, Still
from mazerender.jobs.report import SolverReport
from mazerender.jobs.reporting import report
from mazerender.progress import Progress, silent
from mazerender.spec.language import load_language
from mazerender.spec.options import OF_MAZES, Algos, CompareKeywords
from mazerender.storyboard.mazes_asked import mazes_of_command
from mazerender.trace.making import make_study


class Comparison(Still):
    """The solvers' results over many mazes. It saves as a chart in PNG, SVG or PDF, or as CSV."""

    @property
    def solvers(self) -> list[SolverReport]:
        """List each solver's spread of steps and costs, and its share of best routes."""
        return report([], self._records).solvers

    def rows(self) -> list[dict[str, Any]]:
        """Return the rows of the CSV, as `pandas.DataFrame` takes them."""
        comparison = self._board.segments[0]
        headings, *rows = comparison.sheet(self._records, load_language("en"))
        names = [str(heading) for heading in headings]
        return [dict(zip(names, row, strict=True)) for row in rows]


def compare(
    mazes: Mazes | str | Callable[..., object] | None = None,
    algos: Algos | None = None,
    *,
    progress: Progress | None = None,
    **options: Unpack[CompareKeywords],
) -> Comparison:
    """Run the solvers on many seeds of a generator or a maze, or on a scenario's problems."""
    given: dict[str, Any] = {"algos": algos, **options}
    if isinstance(mazes, str) or callable(mazes):
        given["generator"] = mazes
    elif mazes is not None:  # they are made already
        return Comparison("compare", mazes, given, progress)
    for_mazes = {key: given[key] for key in OF_MAZES if key in given}
    for_chart = {key: value for key, value in given.items() if key not in OF_MAZES}
    specs = mazes_of_command("compare", for_mazes, resolution=None)
    made = [Maze(make_study(spec, silent, needs_ends=False)) for spec in specs]
    return Comparison("compare", made, for_chart, progress)
