"""From the description of a maze to the maze."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from mazerender import limits
from mazerender.errors import InputError, reading
from mazerender.maze.grid import GRIDS, CellGrid
from mazerender.maze.placing import place
from mazerender.maze.terrain import terrain
from mazerender.progress import Progress
from mazerender.spec import defaults
from mazerender.spec.tables import MazeSpec
from mazerender.trace.generate import generate, generator_function
from mazerender.trace.study import Study

if TYPE_CHECKING:
    from mazerender.maze.readers.files import Read

_grids: WeakValueDictionary[tuple[str, tuple[int, int]], CellGrid] = WeakValueDictionary()


def make_study(spec: MazeSpec, progress: Progress, needs_ends: bool = True) -> Study:
    """Return the study of the maze that the spec describes, read from its file or generated.

    Without `needs_ends`, a graph's file need not make its start and its goal clear.
    """
    if spec.subject == "streets":
        return _study_of_streets(spec, needs_ends)
    if spec.subject == "graph":
        return _generated_graph(spec) if spec.generator else _read_graph(spec, needs_ends)
    if spec.file:
        from mazerender.maze.readers.files import read_file

        return _study_of_read_maze(read_file(Path(spec.file), spec), spec)
    return _generated(spec, progress)


def _study_of_streets(spec: MazeSpec, needs_ends: bool) -> Study:
    """Return the study of a map that is read, or of a town that is made up."""
    from mazerender.maps.accounts import accounts_of
    from mazerender.maps.ends import with_ends
    from mazerender.maps.readers.files import read_map
    from mazerender.maps.street_map import street_map

    travel = spec.travel or defaults.TRAVEL
    with reading(spec.map, "map"):
        data = read_map(spec.map, travel) if spec.map else _generated_by_code(spec)
        city = street_map(data, travel)
    city, of_ends = with_ends(city, spec, needs_ends)
    origin = "\n".join([*accounts_of(city, data), *of_ends])
    return Study(spec, city, origin=origin, sources=_files_among([spec.map]))


def _generated_by_code(spec: MazeSpec) -> Any:
    """Return what the spec's generator of graphs or towns makes."""
    assert spec.generator
    (generator,) = spec.generator
    return generator_function(generator)(spec, **generator.settings)


def _read_graph(spec: MazeSpec, needs_ends: bool) -> Study:
    from mazerender.graphs.readers.assemble import read_graph

    graph, account = read_graph(spec, needs_ends)
    sources = spec.graph, spec.estimates, spec.positions
    return Study(spec, graph, origin=account, sources=_files_among(sources))


def _generated_graph(spec: MazeSpec) -> Study:
    assert spec.generator
    (generator,) = spec.generator
    account = "chosen so that the solvers differ (graph:chosen=false for a fair sample)"
    origin = account if generator.settings["chosen"] else ""
    return Study(spec, _generated_by_code(spec), origin=origin)


def _generated(spec: MazeSpec, progress: Progress) -> Study:
    """Return the study of a maze that is generated on the spec's grid, within its mask if any."""
    assert spec.generator and spec.size and spec.seed is not None
    generator = spec.generator[0]
    grid = _shared_grid(spec.shape or defaults.SHAPE, spec.size)
    usual_ends = grid.inner_ends() if generator.settings["ends"] == "inner" else grid.corners()
    origin = ""  # a line for the user on what the mask did
    if spec.mask:
        from mazerender.maze.mask import masked

        grid, usual_ends, origin = masked(grid, Path(spec.mask))
    ends = _ends(spec, grid, *usual_ends)
    maze, carving = generate(generator, grid, ends, spec.seed, progress)
    study = Study(spec, maze, carving, origin)
    return _with_options_and_sources(study, spec.mask, *generator.files)


def _shared_grid(shape: str, size: tuple[int, int]) -> CellGrid:
    """Return a grid, which mazes of one shape and size share while any of them is in use."""
    return _grids.setdefault((shape, size), GRIDS[shape](*size))


def _ends(spec: MazeSpec, grid: CellGrid, usual_start: int, usual_goal: int) -> tuple[int, ...]:
    """Return the cells of the start and then the goals: the spec's, or else the usual ones."""
    start = usual_start
    if spec.start and spec.start.point:
        start = place(grid, grid.present, spec.start.point, "start")
    goal_points = [end.point for end in spec.goal or () if end.point]
    goals = [place(grid, grid.present, point, "goal") for point in goal_points]
    limits.check_goals(len(goals), grid.count, "name fewer")
    if not goals:
        return start, usual_goal
    distinct_goals = dict.fromkeys(goals)
    return start, *distinct_goals


def array_study(array: Any, spec: MazeSpec) -> Study:
    from mazerender.maze.readers.files import read_array

    return _study_of_read_maze(read_array(array, spec), spec)


def _study_of_read_maze(read: "Read", spec: MazeSpec) -> Study:
    """Return the study of a maze that was read from a file or an array."""
    study = Study(
        spec,
        read.maze,
        origin=read.account,
        published_cost=read.published_cost,
        problems=read.problems,
    )
    scenario = read.problems[0].file if read.problems else None
    return _with_options_and_sources(study, spec.file, scenario)


def _with_options_and_sources(study: Study, *files: str | Path | None) -> Study:
    """Return the study with the terrain and diagonals that its spec asks for, and its files.

    `files` are those that the maze was made from; any None among them is left out. Terrain is
    refused for a maze that has costs already.
    """
    maze = study.maze
    spec = study.spec
    generator_wants_terrain = bool(study.generator and study.generator.settings["terrain"])
    wants_terrain = spec.terrain or generator_wants_terrain
    if wants_terrain and maze.costs is not None:
        raise InputError("this maze has costs of its own; leave it out", "terrain")
    costs = terrain(maze.grid, spec.seed or 0) if wants_terrain else maze.costs
    return replace(
        study,
        space=replace(maze, costs=costs, diagonal=spec.diagonal or maze.diagonal),
        sources=_files_among(files),
    )


def _files_among(sources: Iterable[object]) -> tuple[Path, ...]:
    """Return the absolute path of each source that names a file. Others are data, or None."""
    files = [source for source in sources if isinstance(source, str | Path)]
    return tuple(Path(file).absolute() for file in files if file)
