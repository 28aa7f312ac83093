"""From the description of a maze to the maze."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.graph import place
from mazerender.maze.grid import GRIDS
from mazerender.maze.terrain import terrain
from mazerender.progress import Progress
from mazerender.spec.tables import MazeSpec
from mazerender.trace.generate import generate
from mazerender.trace.study import Study

if TYPE_CHECKING:
    from mazerender.maze.readers.files import Read


def make_study(spec: MazeSpec, progress: Progress) -> Study:
    if spec.file:
        from mazerender.maze.readers.files import read_file

        return _loaded(read_file(Path(spec.file), spec), spec)
    assert spec.generator and spec.size and spec.seed is not None
    grid = GRIDS[spec.shape or "square"](*spec.size)
    settings = spec.generator[0].settings
    (start, goal), origin = grid.inner_ends() if settings["ends"] == "inner" else grid.corners(), ""
    if spec.mask:
        from mazerender.maze.mask import masked

        grid, (start, goal), origin = masked(grid, Path(spec.mask))
    if spec.start and spec.start.point:
        start = place(grid, grid.present, spec.start.point, "start")
    goals = [place(grid, grid.present, end.point, "goal") for end in spec.goal or () if end.point]
    limits.check_goals(len(goals), grid.count, "name fewer")
    ends = start, *dict.fromkeys(goals or [goal])
    maze, carving = generate(spec.generator[0], grid, ends, spec.seed, progress)
    return _furnished(Study(spec, maze, carving, origin), spec.mask, *spec.generator[0].files)


def array_study(array: Any, spec: MazeSpec) -> Study:
    from mazerender.maze.readers.files import read_array

    return _loaded(read_array(array, spec), spec)


def _loaded(read: "Read", spec: MazeSpec) -> Study:
    study = Study(
        spec,
        read.maze,
        origin=read.account,
        published_cost=read.published_cost,
        problems=read.problems,
    )
    return _furnished(study, spec.file, *(problem.file for problem in read.problems[:1]))


def _furnished(study: Study, *files: str | Path | None) -> Study:
    """Add what the description asks of any maze, generated or read."""
    maze, spec = study.maze, study.spec
    rough = spec.terrain or bool(study.generator and study.generator.settings["terrain"])
    if rough and maze.costs is not None:
        raise InputError("this maze has costs of its own; leave it out", "terrain")
    costs = terrain(maze.grid, spec.seed or 0) if rough else maze.costs
    return replace(
        study,
        maze=replace(maze, costs=costs, diagonal=spec.diagonal or maze.diagonal),
        sources=tuple(Path(file).absolute() for file in files if file),
    )
