"""The pipeline. The command line, the API and storyboard files all end up here."""

from mazerender.errors import blame
from mazerender.jobs.export import plan_exports, write_all
from mazerender.jobs.report import Report
from mazerender.jobs.reporting import report
from mazerender.jobs.targets import Targets
from mazerender.progress import Progress
from mazerender.storyboard.resolve import resolve
from mazerender.storyboard.storyboard import Storyboard
from mazerender.trace.making import make_study
from mazerender.trace.own.running.hosts import hosts
from mazerender.trace.records import Records


def render(
    board: Storyboard,
    dry_run: bool,
    progress: Progress,
    records: Records | None = None,
    keep_going: bool = False,
) -> Report:
    """Write a storyboard's outputs, unless this is a dry run, and return the report.

    Each stage refuses what it can before the next, slower one starts. With `keep_going`, a
    user's solver that fails is reported, and not raised.
    """
    board = resolve(board)
    targets = Targets(board)
    records = records or record(board, progress, keep_going)
    exports = plan_exports(board, records, targets)
    if not dry_run:
        write_all(exports)
    return report([export.report for export in exports], records)


@hosts()
def record(board: Storyboard, progress: Progress, keep_going: bool = False) -> Records:
    """Make the mazes that the storyboard does not bring ready made, and run all that it shows."""
    studies = {}
    for number, spec in enumerate(board.mazes, 1):
        with blame(f"mazes[{number}]"):
            existing_study = board.made.get(spec.name)
            if existing_study:
                studies[spec.name] = existing_study.under(spec)  # with this name and seed
            else:
                shown_in = [part for part in board.segments if spec.name in part.maze_names]
                needs_ends = any(segment.needs_ends for segment in shown_in)
                studies[spec.name] = make_study(spec, progress, needs_ends)
    records = Records(studies, progress, keep_going)
    for number, segment in enumerate(board.segments, 1):
        segment.record(records)
        with blame(f"segments[{number}]"):
            segment.check_against(records)
    records.check_something_to_show()
    return records
