"""The job that runs solvers and draws nothing. It imports none of the drawing, to start quickly."""

from collections.abc import Iterable

from mazerender.progress import Progress
from mazerender.spec.entries import Solvers
from mazerender.spec.tables import Checked, Seconds
from mazerender.spec.validation import validate
from mazerender.trace.own.running.hosts import hosts
from mazerender.trace.records import Records
from mazerender.trace.study import Study


class _SolvingKeys(Checked, frozen=True):
    solver_time: Seconds | None = None


@hosts()
def solved(
    studies: Iterable[Study],
    solvers: Solvers,
    seconds: float | None,
    progress: Progress,
    keep_going: bool,
) -> Records:
    """Run the solvers on each maze, and return their runs. `seconds` is the option solver_time."""
    seconds = validate({"solver_time": seconds}, _SolvingKeys).solver_time
    records = Records({study.name: study for study in studies}, progress, keep_going)
    for name in records.studies:
        for run in records.runs(name, [entry.timed(seconds) for entry in solvers]):
            if run.account.error and not keep_going:  # with no picture, a wrong route is one too
                raise run.account.error
    return records
