"""The pipeline. The command line, the API and storyboard files all end up here."""

from mazerender.errors import blame
from mazerender.jobs.export import plan_exports, write_all
from mazerender.jobs.report import Report, report
from mazerender.jobs.targets import Targets
from mazerender.progress import Progress
from mazerender.storyboard.resolve import resolve
from mazerender.storyboard.storyboard import Storyboard
from mazerender.trace.making import make_study
from mazerender.trace.records import Records


def render(
    board: Storyboard, dry_run: bool, progress: Progress, records: Records | None = None
) -> Report:
    """Write a storyboard's outputs, unless this is a dry run, and return the report.

    Each stage refuses what it can before the next, slower one starts.
    """
    board = resolve(board)
    targets = Targets(board)
    records = records or record(board, progress)
    exports = plan_exports(board, records, targets)
    if not dry_run:
        write_all(exports)
    return report([export.report for export in exports], records)


def record(board: Storyboard, progress: Progress) -> Records:
    """Make the mazes, and run on them all that the segments show."""
    studies = {}
    for number, spec in enumerate(board.mazes, 1):
        with blame(f"mazes[{number}]"):
            made = board.made.get(spec.name)
            studies[spec.name] = made.under(spec) if made else make_study(spec, progress)
    records = Records(studies, progress)
    for segment in board.segments:
        segment.record(records)
    return records
