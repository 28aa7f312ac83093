"""The report's types: what was written, and how each solver did."""

import json
from dataclasses import dataclass, field

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mazerender.arrays import Array
from mazerender.spec.values import Place


class StepReport(Struct, frozen=True):
    took: Place
    frontier: list[Place]  # after the step, in the order in which they would be taken


class OverestimateReport(Struct, frozen=True):
    cell: Place
    estimate: float
    true_cost: float


class InconsistencyReport(Struct, frozen=True):
    cell: Place
    to: Place
    drop: float  # of the estimate, along that move
    cost: float


@dataclass(frozen=True)
class Taken:
    """The cells that a search took. They stay an array until asked for, as they may be millions."""

    places: Array = field(compare=False, repr=False)


class Result(Struct, frozen=True, omit_defaults=True):
    """One solver on one maze. Without a route, `moves`, `cost` and `optimal` are None."""

    algorithm: str
    found: bool
    moves: int | None
    cost: float | None
    optimal: bool | None
    verdict: str
    expanded: int
    peak_frontier: int
    may_overestimate: bool
    path: list[Place]
    steps: list[StepReport] | None = None  # of a worked example
    counts: str = "expansions"  # or "reads", which cannot be compared with them
    wrong_turn: Place | None = None  # where a user's code leaves every best route
    better_way: list[Place] | None = None  # from there to the goal
    overestimate: OverestimateReport | None = None  # the worst of a user's heuristic
    inconsistent: bool = False  # whether its estimate is that, though never too high
    inconsistency: InconsistencyReport | None = None  # the worst of a user's heuristic
    repeats: int = 0  # the steps that took a cell again
    reopened: int = 0  # how often A* put a taken cell back on the frontier
    scanned: int | None = None  # the cells that the rays of a jump point search passed
    called_as: str | None = None  # the convention of a user's solver
    judged_by: str | None = None  # a user's solver on its own terms; `optimal` is then on those
    answer: float | bool | None = None  # its length or truth value on those terms
    right_answer: float | bool | None = None
    error: str | None = None  # why it has no result
    traceback: str | None = None
    taken: Taken | UnsetType = UNSET  # no part of the JSON

    @property
    def order(self) -> list[Place]:
        """List the cells in the order in which they were taken."""
        return [] if self.taken is UNSET else list(self.taken.places.tolist())

    def __repr__(self) -> str:
        """Show the fields before the path, which can run to thousands of cells."""
        fields = self.__struct_fields__
        before_path = fields[: fields.index("path")]
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in before_path)
        return f"Result({shown})"


class ChaseResult(Struct, frozen=True):
    """A chase. `hero` and each of `enemies` list the cells stood on, in order."""

    outcome: str
    moves: int
    hero: list[Place]
    enemies: list[list[Place]]


class SpreadReport(Struct, frozen=True):
    mean: float
    median: float
    p10: float
    p90: float


class SolverReport(Struct, frozen=True, omit_defaults=True):
    """One solver over many mazes. `optimal_share` is of those that have a route."""

    algorithm: str
    runs: int
    optimal_share: float | None
    expanded: SpreadReport | None  # None if it failed on every maze
    cost: SpreadReport | None
    agreements: int | None = None  # with a scenario's published costs
    counts: str = "expansions"
    scanned: SpreadReport | None = None  # of a jump point search
    called_as: str | None = None
    judged_by: str | None = None
    errors: int = 0  # on so many mazes it has no result
    error: str | None = None  # the first of those


class MazeReport(Struct, frozen=True, omit_defaults=True):
    """A maze, and all that was run on it."""

    name: str
    shape: str
    columns: int | None  # None for a graph
    rows: int | None
    start: Place
    goals: list[Place]
    dead_ends: int
    results: list[Result]
    winners: list[str]
    seed: int | None = None
    generator: str | None = None
    tries: int | None = None
    origin: str | None = None
    published_cost: float | None = None
    chase: ChaseResult | None = None
    loops: int | None = None  # this and `parts` are for a user's generator
    parts: int | None = None
    solvers: list[SolverReport] = []  # over many mazes of this kind
    nodes: int | None = None  # this and the rest are for a graph
    edges: int | None = None
    overestimates: list[OverestimateReport] = []  # all those of its table of estimates
    inconsistencies: list[InconsistencyReport] = []


class ChapterReport(Struct, frozen=True, omit_defaults=True):
    title: str
    start: float
    end: float
    takeaway: str | None = None


class OutputReport(Struct, frozen=True, omit_defaults=True):
    """A file. After a dry run `bytes` is None."""

    path: str
    width: int | None
    height: int | None
    fps: float | None
    frames: int | None
    seconds: float | None
    bytes: int | None
    chapters: list[ChapterReport]
    chapters_path: str | None = None
    alt: str | None = None
    gave_up: list[str] = []
    notes: list[str] = []


class Report(Struct, frozen=True, omit_defaults=True):
    """What `--json` prints."""

    version: int
    seed: int | None
    outputs: list[OutputReport]
    mazes: list[MazeReport]
    solvers: list[SolverReport] = []  # over the mazes of all kinds

    def to_json(self) -> str:
        """Return the report as JSON, which leaves out the cells that each search took."""
        printable = replace(self, mazes=[_without_taken(maze) for maze in self.mazes])
        return json.dumps(msgspec.to_builtins(printable))


def _without_taken(maze: MazeReport) -> MazeReport:
    results = [replace(result, taken=UNSET) for result in maze.results]
    return replace(maze, results=results)
