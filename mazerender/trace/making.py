"""From the description of a maze to the maze."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazerender import limits
from mazerender.errors import InputError
from mazerender.maze.grid import GRIDS, CellGrid
from mazerender.maze.placing import place
from mazerender.maze.terrain import terrain
from mazerender.progress import Progress
from mazerender.spec import defaults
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
    generator = spec.generator[0]
    grid = GRIDS[spec.shape or defaults.SHAPE](*spec.size)
    usual_ends = grid.inner_ends() if generator.settings["ends"] == "inner" else grid.corners()
    origin = ""
    if spec.mask:
        from mazerender.maze.mask import masked

        grid, usual_ends, origin = masked(grid, Path(spec.mask))
    maze, carving = generate(generator, grid, _ends(spec, grid, *usual_ends), spec.seed, progress)
    return _furnished(Study(spec, maze, carving, origin), spec.mask, *generator.files)


def _ends(spec: MazeSpec, grid: CellGrid, start: int, goal: int) -> tuple[int, ...]:
    """Return the start and then the goals: those of the description, or else the given ones."""
    if spec.start and spec.start.point:
        start = place(grid, grid.present, spec.start.point, "start")
    goals = [place(grid, grid.present, end.point, "goal") for end in spec.goal or () if end.point]
    limits.check_goals(len(goals), grid.count, "name fewer")
    return start, *dict.fromkeys(goals or [goal])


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
    scenario = read.problems[0].file if read.problems else None
    return _furnished(study, spec.file, scenario)


def _furnished(study: Study, *files: str | Path | None) -> Study:
    """Add what the description asks of any maze, generated or read."""
    maze = study.maze
    spec = study.spec
    rough = spec.terrain or bool(study.generator and study.generator.settings["terrain"])
    if rough and maze.costs is not None:
        raise InputError("this maze has costs of its own; leave it out", "terrain")
    costs = terrain(maze.grid, spec.seed or 0) if rough else maze.costs
    return replace(
        study,
        space=replace(maze, costs=costs, diagonal=spec.diagonal or maze.diagonal),
        sources=tuple(Path(file).absolute() for file in files if file),
    )
