"""The pipeline. The command line, the API and storyboard files all end up here."""

from mazerender.errors import blame
from mazerender.jobs.export import Export
from mazerender.jobs.report import Report, report
from mazerender.jobs.studies import make_study
from mazerender.jobs.targets import check_targets, with_default_path
from mazerender.progress import Progress
from mazerender.storyboard.resolve import resolve
from mazerender.storyboard.storyboard import Storyboard
from mazerender.trace.records import Records


def render(
    board: Storyboard, dry_run: bool, progress: Progress, records: Records | None = None
) -> Report:
    board = resolve(with_default_path(board))
    check_targets(board)
    records = records or record(board, progress)
    exports = []
    for number, output in enumerate(board.outputs, 1):
        with blame(f"outputs[{number}]"):
            exports.append(Export(board, output, records))
    return report([export.plan() if dry_run else export.write() for export in exports], records)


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
