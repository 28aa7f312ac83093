"""Making, reading and solving mazes."""

import math
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from mazerender.api.options import Algos, Cell, File, MazeOptions, Wall
from mazerender.arrays import Array
from mazerender.errors import InputError
from mazerender.jobs.mazes import array_study, by_name, make_studies
from mazerender.jobs.report import Report, Result, maze_report, plain, report, result_of
from mazerender.maze.blocks import as_array, as_blocks
from mazerender.progress import Progress, silent
from mazerender.spec.entries import Solvers
from mazerender.spec.storyboard import MazeSpec, Segment
from mazerender.spec.validation import validate
from mazerender.trace.study import Run, Study

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Maze:
    """A maze, which never changes. Get one from `generate`, `load` or `Maze.from_array`."""

    def __init__(self, study: Study) -> None:
        self._study, maze = study, study.maze
        self.name, self.seed, self.shape = study.name, study.seed, maze.grid.shape
        self.columns, self.rows = maze.grid.columns, maze.grid.rows
        self.start: Cell = maze.grid.points([maze.start])[0]
        self.goals: list[Cell] = maze.grid.points(maze.goals)

    @classmethod
    def from_array(
        cls, array: "ArrayLike", *, wall: Wall | None = None, **options: Unpack[MazeOptions]
    ) -> Self:
        """A maze of blocks, from rows of 0 and 1 (1 is the wall) or of costs (0 is)."""
        return cls(array_study(array, validate({"wall": wall, **options}, MazeSpec)))

    def to_graph(self) -> dict[Cell, dict[Cell, float]]:
        """Each open cell's reachable neighbours, with the cost of the move to each."""
        maze = self._study.maze
        points, costs = maze.grid.points(range(maze.grid.count)), maze.entry_costs.tolist()
        return {
            points[cell]: {
                points[cell + offset]: plain(costs[cell + offset])
                * (1 if length == 1 else math.sqrt(2))
                for offset, length in maze.exits[cell]
            }
            for cell in maze.floor.nonzero()[0].tolist()
        }

    def to_array(self) -> Array:
        """As `from_array` takes it: 1 for a wall and 0 for floor, or costs with 0 for a wall.

        Thin walls become blocks, so that cell (x, y) is at column 2x + 1 and row 2y + 1. An array
        holds no start, goal or diagonal moves: give those to `from_array` again.
        """
        return as_array(as_blocks(self._study.maze))

    def save(self, path: File | None = None, *, dry_run: bool = False) -> Report:
        """Write .txt, .csv, .npy, .json or .png; without a path, text into output/."""
        from mazerender.jobs.maze_files import save_maze

        saved = save_maze(self._study, None if path is None else Path(path), dry_run)
        return report([saved], [maze_report(self._study)])

    def __repr__(self) -> str:
        return f"<Maze {' · '.join(self._study.facts)}>"

    def _repr_png_(self) -> bytes:
        from mazerender.jobs.maze_files import maze_picture

        maze_picture(self._study.maze, every_cell=False).save(data := BytesIO(), "PNG")
        return data.getvalue()


def generate(
    generator: str = "backtracker",
    *,
    size: tuple[int, int] | int | str | None = None,
    shape: str | None = None,
    mask: File | None = None,
    progress: Progress | None = None,
    **options: Unpack[MazeOptions],
) -> Maze:
    """Generate a maze, 36 x 24 by default, and record every step. Without a seed, one is drawn."""
    described = {"generator": generator, "size": size, "shape": shape, "mask": mask, **options}
    first, *others = make_mazes(described, progress)
    if others:
        raise InputError("name one generator for each maze", "generator")
    return first


def load(
    path: File,
    *,
    wall: Wall | None = None,
    scenario: File | None = None,
    **options: Unpack[MazeOptions],
) -> Maze:
    """Read a maze from text, a matrix, a picture, a Moving AI map or JSON."""
    return make_mazes({"file": path, "wall": wall, "scenario": scenario, **options}, None)[0]


def solve(maze: Maze, algos: Algos = "all", *, progress: Progress | None = None) -> list[Result]:
    """Run each solver, and draw nothing."""
    (study,) = studies_of(maze).values()
    return [result_of(run) for run in _runs(study, algos, progress)]


def make_mazes(options: dict[str, Any], progress: Progress | None) -> list[Maze]:
    return [Maze(study) for study in make_studies(validate(options, MazeSpec), progress or silent)]


def solve_all(options: dict[str, Any], algos: Algos, progress: Progress | None) -> Report:
    _solvers(algos)  # a slip in these need not wait for a large maze
    studies = studies_of(make_mazes(options, progress)).values()
    return report([], [maze_report(study, _runs(study, algos, progress)) for study in studies])


def studies_of(mazes: Maze | Iterable[Maze]) -> dict[str, Study]:
    listed = list(mazes) if isinstance(mazes, Iterable) else [mazes]
    if not listed or not all(isinstance(maze, Maze) for maze in listed):
        raise InputError("expected a Maze, from generate(), load() or Maze.from_array()", "maze")
    return by_name([maze._study for maze in listed])


def _runs(study: Study, algos: Algos, progress: Progress | None) -> list[Run]:
    return [study.run(entry, progress or silent) for entry in _solvers(algos)]


def _solvers(algos: Algos) -> Solvers:
    return validate({"kind": "race", "algos": algos}, Segment).algos or Solvers.parse("all")
