"""From the description of a maze to the maze."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.grid import GRIDS
from mazerender.maze.maze import place
from mazerender.maze.terrain import terrain
from mazerender.progress import Progress
from mazerender.spec.catalog import GENERATORS
from mazerender.spec.entries import Entry, Generators
from mazerender.spec.storyboard import MazeSpec
from mazerender.trace.generate import generate
from mazerender.trace.study import Study

if TYPE_CHECKING:
    from mazerender.maze.readers.files import Read

DEFAULT_SIZE = 36, 24
_FOR_GENERATED = ("generator", "size", "shape", "mask")
_FOR_FILES = ("wall", "scenario")


def fresh_seed() -> int:
    """Short enough to type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


def check_maze(spec: MazeSpec) -> None:
    for key in _FOR_GENERATED if spec.file else _FOR_FILES:
        if getattr(spec, key) is not None:
            need = (
                "is for generated mazes, not for a maze file" if spec.file else "needs a maze file"
            )
            raise InputError(f"this {need}; leave it out", key)
    for key, end in ("start", spec.start), ("goal", spec.goal):
        if end and end.symbol and not spec.file:
            raise InputError(
                f"cannot read {end.symbol!r}; write it like 3,0 (column and row, from 0)", key
            )
    if spec.diagonal and spec.shape not in (None, "square"):
        raise InputError(f"a {spec.shape} grid has no diagonals; leave it out", "diagonal")


def make_studies(spec: MazeSpec, progress: Progress) -> list[Study]:
    """One study for a file, or one for each generator."""
    check_maze(spec)
    if spec.file:
        from mazerender.maze.readers.files import read_file

        name = Path(spec.file).stem.encode(errors="replace").decode()
        return [_loaded(name, read_file(Path(spec.file), spec), spec)]
    spec, entries = _seeded(spec), spec.generator or Generators.parse("backtracker")
    if len(entries) == len(GENERATORS) and (spec.mask or spec.shape not in (None, "square")):
        entries = Generators(e for e in entries if not e.algorithm.rectangular)  # all that suit it
    columns, rows = spec.size or DEFAULT_SIZE
    cells = columns * rows * len(entries)
    limits.check(cells, limits.GENERATION_CELLS, "cells in all", "choose a smaller size")
    return [_generated(spec, entry, progress) for entry in entries]


def array_study(array: Any, spec: MazeSpec) -> Study:
    from mazerender.maze.readers.files import read_array

    return _loaded("array", read_array(array, spec), spec)


def default_path(name: str, study: Study) -> Path:
    """In output/, with the maze's file and its seed in the name."""
    marks = [study.name] * (not study.generator) + [f"seed{study.seed}"] * (study.seed is not None)
    return Path("output", name).with_stem("-".join([Path(name).stem, *marks]))


def by_name(studies: Sequence[Study]) -> dict[str, Study]:
    """Tell mazes of one name apart by their settings, or else by number."""
    named: dict[str, Study] = {}
    for number, study in enumerate(studies, 1):
        shared = sum(other.name == study.name for other in studies) > 1
        name = str(study.generator or study.name) if shared else study.name
        while name in named:
            name = f"{name} {number}"
        named[name] = replace(study, name=name)
    return named


def _seeded(spec: MazeSpec) -> MazeSpec:
    return structs.replace(spec, seed=fresh_seed()) if spec.seed is None else spec


def _generated(spec: MazeSpec, entry: Entry, progress: Progress) -> Study:
    grid = GRIDS[spec.shape or "square"](*(spec.size or DEFAULT_SIZE))
    start, goal, origin = *grid.corners(), ""
    if spec.mask:
        from mazerender.maze.mask import masked

        grid, (start, goal), origin = masked(grid, Path(spec.mask))
    if spec.start and spec.start.point:
        start = place(grid, grid.present, spec.start.point, "start")
    if spec.goal and spec.goal.point:
        goal = place(grid, grid.present, spec.goal.point, "goal")
    maze, carving = generate(entry, grid, (start, goal), spec.seed or 0, progress)
    study = Study(entry.name, maze, generator=entry, carving=carving, origin=origin)
    return _furnished(study, spec, [spec.mask], size="{}x{}".format(*grid.size))


def _loaded(name: str, read: "Read", spec: MazeSpec) -> Study:
    study = Study(name, read.maze, origin=read.account, published_cost=read.published_cost)
    return _furnished(study, _seeded(spec) if spec.terrain else spec, [spec.file, read.scenario])


def _furnished(study: Study, spec: MazeSpec, files: list[Any], **recipe: Any) -> Study:
    """Add what the description asks of any maze, generated or read."""
    maze = study.maze
    if spec.terrain and maze.costs is not None:
        raise InputError("this maze has costs of its own; leave it out", "terrain")
    costs = terrain(maze.grid, spec.seed or 0) if spec.terrain else maze.costs
    return replace(
        study,
        name=spec.name or study.name,
        maze=replace(maze, costs=costs, diagonal=spec.diagonal or maze.diagonal),
        seed=spec.seed,
        recipe=structs.asdict(spec) | {"name": None, "file": None, "maze": spec.file} | recipe,
        sources=tuple(Path(file).absolute() for file in files if file),
    )
