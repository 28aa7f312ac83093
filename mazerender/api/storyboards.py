"""Rendering storyboards: a user's own, and the built-in demos."""

from pathlib import Path

from mazerender.api.options import File
from mazerender.jobs.report import Report
from mazerender.jobs.storyboards import render_demo, render_file
from mazerender.progress import Progress, silent


def render(
    path: File,
    *,
    output_dir: File | None = None,
    allow_code: bool = False,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Write every output of a storyboard, under its own folder or `output_dir`.

    It runs the Python files that it names only with `allow_code`.
    """
    folder = None if output_dir is None else Path(output_dir)
    return render_file(Path(path), folder, allow_code, dry_run, progress or silent)


def demo(
    name: str = "original",
    path: File | None = None,
    *,
    resolution: tuple[int, int] | str | None = None,
    fps: float | None = None,
    duration: float | None = None,
    theme: File | None = None,
    loop: int | None = None,
    max_size: int | str | None = None,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Write a built-in storyboard to `path`, or into output/."""
    overrides = {
        "resolution": resolution,
        "fps": fps,
        "duration": duration,
        "theme": theme,
        "loop": loop,
        "max_size": max_size,
    }
    target = None if path is None else Path(path)
    return render_demo(name, target, overrides, dry_run, progress or silent)
