"""Making, reading and solving mazes."""

from collections.abc import Callable, Iterable, Mapping
from io import BytesIO
from typing import TYPE_CHECKING, Any, Self, Unpack

from mazerender import inputs
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.jobs.report import InconsistencyReport, OverestimateReport, Report, Result
from mazerender.jobs.reporting import inconsistencies_of, overestimates_of, report, result_of
from mazerender.jobs.solving import solved
from mazerender.maze.blocks import as_array, as_blocks
from mazerender.progress import Progress, silent
from mazerender.spec.commands import DEFAULT_GENERATOR
from mazerender.spec.entries import Entry, Solvers, own_solver
from mazerender.spec.language import load_language
from mazerender.spec.options import Algos, File, GeneratedOptions, ReadOptions
from mazerender.spec.tables import MazeSpec
from mazerender.spec.validation import validate
from mazerender.spec.values import Place
from mazerender.storyboard.mazes_asked import check_grid_keys, fresh_seed, mazes_from
from mazerender.text.names import maze_facts
from mazerender.trace.making import array_study, make_study
from mazerender.trace.records import Records
from mazerender.trace.study import Study

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL import Image


class Maze:
    """A maze, a graph or a map, from `generate`, `load`, `graph` or `streets`. It never changes."""

    def __init__(self, study: Study) -> None:
        space = study.space
        self._study = study
        self.name = study.name
        self.seed = study.seed
        self.shape, self.columns, self.rows, *_ = space.description
        self.start: Place = space.place(space.start)
        self.goals: list[Place] = space.places(space.goals)

    @property
    def overestimates(self) -> list[OverestimateReport]:
        """List each node at which a graph's table of estimates exceeds the true cost."""
        return overestimates_of(self._study)

    @property
    def inconsistencies(self) -> list[InconsistencyReport]:
        """List each edge along which a graph's estimates fall by more than it costs."""
        return inconsistencies_of(self._study)

    @classmethod
    def from_array(cls, array: "ArrayLike", **options: Unpack[ReadOptions]) -> Self:
        """Make a maze of blocks from rows of 0 and 1 (1 is the wall) or of costs (0 is)."""
        if options.get("terrain") and options.get("seed") is None:
            options["seed"] = fresh_seed()
        spec = validate({"name": "array", **options}, MazeSpec)
        check_grid_keys(spec, has_marks=True)
        return cls(array_study(array, spec))

    def to_graph(self) -> dict[Place, dict[Place, float]]:
        """Return each open cell's reachable neighbours, with the cost of the move to each."""
        return self._study.space.adjacency()

    def to_array(self) -> Array:
        """Return rows for `from_array`: 1 for a wall and 0 for floor, or costs with 0 for a wall.

        Thin walls become blocks, so that cell (x, y) is at column 2x + 1 and row 2y + 1. An array
        holds no start, goal or diagonal moves: give those to `from_array` again.
        """
        return as_array(as_blocks(self._study.maze))

    def save(self, path: File | None = None, *, dry_run: bool = False) -> Report:
        """Write .txt, .csv, .npy, .json or .png; without a path, text into output/.

        A graph is written as .json or .png, and by default as JSON.
        """
        from mazerender.jobs.maze_files import save_maze

        target = None if path is None else inputs.as_path(path)
        saved = save_maze(self._study, target, dry_run)
        return report([saved], Records({self.name: self._study}, silent))

    def __repr__(self) -> str:
        facts = maze_facts(load_language("en"), self._study)
        return f"<Maze {' · '.join(facts)}>"

    def _repr_png_(self) -> bytes:
        from mazerender.jobs.maze_files import picture_of_space

        return png_bytes(picture_of_space(self._study.space))


def generate(
    generator: str | Callable[..., object] = DEFAULT_GENERATOR,
    *,
    progress: Progress | None = None,
    **options: Unpack[GeneratedOptions],
) -> Maze:
    """Generate a maze, 36 x 24 by default, and record every step. Without a seed, one is drawn."""
    first, *others = mazes_from(options, generator)
    if others:
        raise InputError("name one generator for each maze", "generator")
    return Maze(make_study(first, progress or silent))


def load(path: File, **options: Unpack[ReadOptions]) -> Maze:
    """Read a maze from text, a sheet, a picture, a Moving AI map or JSON."""
    return _read({"file": path, **options})


def graph(
    source: File | Mapping[Any, Any] | Iterable[Any],
    *,
    start: object = None,
    goal: object = None,
    estimates: File | Mapping[Any, float] | None = None,
    positions: File | Mapping[Any, Any] | None = None,
    directed: bool | None = None,
) -> Maze:
    """Read a graph from a file, a mapping, a list of edges or a networkx graph.

    It goes wherever a maze does. Its nodes are named by their `str`, and `goal` may be a list.
    """
    if source is None:
        raise InputError("expected a file, a mapping or a networkx graph, not None", "graph")
    tables = {"graph": source, "estimates": estimates, "positions": positions}
    options = {**tables, "start": start, "goal": goal, "directed": directed}
    return _read(options)


def streets(
    source: object,
    *,
    start: object = None,
    goal: object = None,
    travel: str | None = None,
    seed: int | None = None,
) -> Maze:
    """Read a street map from a file or an osmnx graph. It goes wherever a maze does.

    An end is a latitude and a longitude, and `goal` may be a list. The seed picks any that is not
    given. `travel` is "drive" or "walk".
    """
    if source is None:
        raise InputError("expected a file or an osmnx graph, not None", "map")
    options = {"map": source, "start": start, "goal": goal, "travel": travel, "seed": seed}
    return _read(options)


def _read(options: Mapping[str, Any]) -> Maze:
    """Read the maze, the graph or the map whose source is among these options."""
    spec = mazes_from(options, default_generator="")[0]
    return Maze(make_study(spec, silent))


def solve(
    maze: Maze,
    algos: Algos = "all",
    *,
    solver_time: float | None = None,
    keep_going: bool = False,
    progress: Progress | None = None,
) -> list[Result]:
    """Run each solver, and draw nothing.

    If a solver of your own fails, its SolverError is raised. With `keep_going`, its result has an
    `error` instead.
    """
    study, *others = studies_of(maze)
    if others:
        raise InputError("this solves one maze; call it for each", "maze")
    solvers = Solvers.of_option(algos)
    records = solved([study], solvers, solver_time, progress or silent, keep_going)
    return [result_of(run) for run in records.all_runs(study.name)]


def solver(function: Callable[..., object], **settings: str) -> Entry:
    """Give your function the setting `takes=` or `name=`, and return it as an item of `algos`."""
    return own_solver(function, settings)


def studies_of(mazes: Maze | Iterable[Maze]) -> list[Study]:
    """Return the study behind a maze or behind each of several, and refuse anything else."""
    listed = list(mazes) if isinstance(mazes, Iterable) else [mazes]
    if not listed or not all(isinstance(maze, Maze) for maze in listed):
        raise InputError(
            "expected a Maze, from generate(), load(), graph(), streets() or Maze.from_array()",
            "maze",
        )
    return [maze._study for maze in listed]


def png_bytes(image: "Image.Image") -> bytes:
    data = BytesIO()
    image.save(data, "PNG")
    return data.getvalue()
