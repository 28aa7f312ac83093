"""Rendering storyboards: a user's own, and the built-in demos."""

from pathlib import Path
from typing import Unpack

from mazerender import inputs
from mazerender.errors import in_file
from mazerender.jobs import render as pipeline
from mazerender.jobs.report import Report
from mazerender.jobs.targets import aimed_at
from mazerender.progress import Progress, silent
from mazerender.spec.commands import FILM_KINDS
from mazerender.spec.demo import demo_path
from mazerender.spec.options import DemoOptions, File
from mazerender.spec.tables import Output
from mazerender.spec.validation import read_toml, validate
from mazerender.storyboard.resolve import resolve
from mazerender.storyboard.toml_file import storyboard_from


def render(
    path: File,
    *,
    output_dir: File | None = None,
    allow_code: bool = False,
    keep_going: bool = False,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Write every output of a storyboard, under its own folder or `output_dir`.

    It runs the Python files that it names only with `allow_code`. A solver there that fails
    raises a SolverError, or with `keep_going` has an `error` in the report.
    """
    path = inputs.as_path(path)
    data = read_toml(path)
    folder_name = str(output_dir or path.parent)
    folder = Path(inputs.with_home(folder_name))
    with in_file(path):
        board = storyboard_from(data, path, folder, allow_code)
        return pipeline.render(board, dry_run, progress or silent, keep_going=keep_going)


def demo(
    name: str = "original",
    path: File | None = None,
    *,
    dry_run: bool = False,
    progress: Progress | None = None,
    **options: Unpack[DemoOptions],
) -> Report:
    """Write a built-in storyboard to `path`, or into output/."""
    file = demo_path(name)
    data = read_toml(file)
    output = validate({"title": data.get("title"), **options}, Output)
    board = storyboard_from(data, file, Path(), allow_code=False)
    has_slides = any(segment.has_slides for segment in board.segments)
    kinds = (*FILM_KINDS, "still") if has_slides else FILM_KINDS
    # The demo's own outputs give way to this one, which may be written anywhere.
    board = board._replace(
        outputs=(output,), folder=None, kinds=kinds, default_name=f"demo-{file.stem}.mp4"
    )
    board = resolve(board)  # first, since a default name holds the seed
    return pipeline.render(aimed_at(board, path), dry_run, progress or silent)
