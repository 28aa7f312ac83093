"""Storyboard files. They are data: they run no code unasked, and write only in their folder."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from mazerender import words
from mazerender.errors import InputError
from mazerender.jobs.export import Export
from mazerender.jobs.mazes import check_maze, default_path, fresh_seed, make_studies
from mazerender.jobs.preflight import check_destination
from mazerender.jobs.production import Production
from mazerender.jobs.report import Report, report
from mazerender.progress import Progress
from mazerender.spec.demo import demo_path
from mazerender.spec.entries import Solvers
from mazerender.spec.storyboard import MazeSpec, Output, Segment, Storyboard
from mazerender.spec.theme import is_theme_file
from mazerender.spec.validation import read_toml, validate
from mazerender.trace.study import Study

_ONLY_FOR = {
    "algos": ("race", "close-up", "scoreboard"),
    "labels": ("race", "close-up"),
    "steps_per_frame": ("generation", "race", "close-up", "chase"),
    "enemies": ("chase",),
    "enemy_speed": ("chase",),
    "time_limit": ("chase",),
}


def render_file(
    path: Path, folder: Path | None, allow_code: bool, dry_run: bool, progress: Progress
) -> Report:
    data, folder = read_toml(path), folder or path.parent
    with _blame(f"{path}: "):
        board = validate(data, Storyboard)
        if not board.outputs:
            raise InputError("nothing to write; add [[outputs]] with a path", "outputs")
        outputs, targets = [_inherit(output, board, path.parent) for output in board.outputs], []
        for number, output in enumerate(outputs, 1):
            with _blame(f"outputs[{number}]."):
                targets.append(_inside(folder, output.path))
                check_destination(output, targets[-1], still=None)
        production = _production(board, path.parent, allow_code, progress)
        inputs = [path, *(source for output in outputs for source in production.sources(output))]
        exports, taken = [], set()
        for number, (output, target) in enumerate(zip(outputs, targets, strict=True), 1):
            with _blame(f"outputs[{number}]."):
                exports.append(Export(production, output, target, inputs=inputs))
                for written in exports[-1].targets:
                    _inside(folder, os.path.relpath(written, folder))
                if target.resolve() in taken:
                    raise InputError(f"{target} is written twice; name another file", "path")
                taken.add(target.resolve())
    return report([e.plan() if dry_run else e.write() for e in exports], production.maze_reports())


def render_demo(
    name: str, target: Path | None, overrides: Mapping[str, Any], dry_run: bool, progress: Progress
) -> Report:
    path = demo_path(name)
    board = validate(read_toml(path), Storyboard)
    output = _inherit(validate(overrides, Output), board, Path())
    production = _production(board, path.parent, False, progress)
    default = default_path(f"demo-{path.stem}.mp4", next(iter(production.studies.values())))
    export = Export(production, output, target or default, replaces=target is not None)
    return report([export.plan() if dry_run else export.write()], production.maze_reports())


def _production(board: Storyboard, home: Path, allow_code: bool, progress: Progress) -> Production:
    seed = fresh_seed() if board.seed is None else board.seed
    chases = any(segment.kind == "chase" for segment in board.segments)
    specs: dict[str, MazeSpec] = {}
    for number, spec in enumerate(board.mazes, 1):
        with _blame(f"mazes[{number}]."):
            check_maze(spec)
            if spec.generator and spec.generator[1:]:
                raise InputError("give each generator a [[mazes]] table of its own", "generator")
            named = spec.name or (Path(spec.file).stem if spec.file else "backtracker")
            named = spec.generator[0].name if spec.generator and not spec.name else named
            if named in specs:
                raise InputError(f"{named!r} is taken; give each maze its own", "name")
            files = {
                k: str(home / v) for k in ("file", "mask", "scenario") if (v := getattr(spec, k))
            }
            inherits = spec.seed is None and (not spec.file or spec.terrain or chases)
            specs[named] = replace(spec, name=named, seed=seed if inherits else spec.seed, **files)

    segments: list[Segment] = []
    for number, segment in enumerate(board.segments, 1):
        with _blame(f"segments[{number}]."):
            _check_segment(segment, specs, segments)
            segments.append(replace(segment, algos=_located(segment.algos, home, allow_code)))

    studies: dict[str, Study] = {}
    for number, (name, spec) in enumerate(specs.items(), 1):
        with _blame(f"mazes[{number}]."):
            (studies[name],) = make_studies(spec, progress)
    production = Production(segments, studies, progress)
    production.maze_reports()  # runs the solvers now, so that no output is blamed for their faults
    return production


def _check_segment(segment: Segment, mazes: Mapping[str, MazeSpec], earlier: list[Segment]) -> None:
    blank = Segment(kind=segment.kind)
    for key, kinds in _ONLY_FOR.items():
        if segment.kind not in kinds and getattr(segment, key) != getattr(blank, key):
            raise InputError(f"only for a segment of kind {' or '.join(kinds)}; leave it out", key)
    for name in segment.maze_names:
        if name not in mazes:
            raise InputError(words.unknown("maze", name, mazes), "maze")
    if segment.maze_names[1:] and segment.kind not in ("generation", "scoreboard"):
        raise InputError(f"a {segment.kind} shows one maze; name one", "maze")
    if segment.kind == "close-up" and len(segment.algos or ()) != 1:
        raise InputError('a close-up shows one solver; name one, as in "astar"', "algos")
    if segment.duration and segment.steps_per_frame:
        raise InputError("steps_per_frame sets the length too; give one of them", "duration")
    if segment.name and any(other.name == segment.name for other in earlier):
        raise InputError(f"{segment.name!r} is taken; give each segment its own", "name")


def _located(solvers: Solvers | None, home: Path, allow_code: bool) -> Solvers | None:
    for entry in solvers or ():
        if entry.runs_code and not allow_code:
            raise InputError(
                f"{entry} runs Python code; if you trust it, add --allow-code", "algos"
            )
    return solvers and Solvers(e._replace(file=home / e.file) if e.file else e for e in solvers)


def _inherit(output: Output, board: Storyboard, home: Path) -> Output:
    theme, font = output.theme or board.theme, output.font or board.font
    return replace(
        output,
        title=board.title if output.title is None else output.title,
        theme=str(home / theme) if theme and is_theme_file(theme) else theme,
        font=font and str(home / font),
    )


def _inside(folder: Path, name: str | None) -> Path:
    """The target of an output, which must lie under `folder` even through links."""
    if not name:
        raise InputError("this is missing; name the file to write", "path")
    target = folder / name
    if not Path(os.path.realpath(target)).is_relative_to(os.path.realpath(folder)):
        raise InputError(f"{name} is outside {folder}; keep it inside, or use --output-dir", "path")
    return target


@contextmanager
def _blame(place: str) -> Iterator[None]:
    """Say where in the file an error belongs."""
    try:
        yield
    except InputError as error:
        if place.endswith("."):
            raise InputError(error.reason, (place + (error.key or "")).rstrip(".")) from None
        raise InputError(f"{place}{error}") from None
