"""A user's own solver: an ordinary function, watched through the graph that it is given."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from mazerender import inputs, words
from mazerender.errors import InputError, SolverError
from mazerender.maze.graph import MazeGraph
from mazerender.spec.entries import Entry
from mazerender.trace.search import Search
from mazerender.trace.solvers.front import numbers
from mazerender.trace.solvers.heuristics import estimate
from mazerender.trace.solvers.witness import cell_at, checked_route, step_limit, witnessed

Cell = tuple[int, int]

_PACKAGE = str(Path(__file__).parents[2])


class _Runaway(BaseException):
    """Not an Exception, so that a solver's own `except Exception` does not swallow it."""


class Graph:
    """The maze as a solver sees it. Cells are (x, y)."""

    def __init__(self, maze: MazeGraph) -> None:
        self._maze, self._exits, self._limit = maze, maze.exits, step_limit(maze)
        # Views of arrays, so that a search that visits little of a large maze costs little.
        self._x, self._y = (axis.data for axis in maze.grid.coordinates(np.arange(maze.grid.count)))
        self._rows, self._floor = maze.grid.row_starts().tolist(), maze.floor.data
        self._costs = numbers(maze.entry_costs)
        self._estimate = numbers(estimate(maze, "auto", maze.goals))
        self._order: list[int] = []
        self._latest: object = None
        self._moves: dict[Cell, float] = {}  # out of the latest cell

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells one move away. Each call is one step of the film."""
        self._order.append(self._look_round(cell))
        if len(self._order) > self._limit:
            raise _Runaway
        return list(self._moves)

    def cost(self, a: Cell, b: Cell) -> float:
        """The cost of the move from `a` to its neighbour `b`."""
        if a is not self._latest:
            self._look_round(a)
        try:
            return self._moves[b[0], b[1]]
        except KeyError:
            raise InputError(f"there is no move from {a} to {b}") from None

    def heuristic(self, cell: Cell) -> float:
        """An estimate of the cost from `cell` to the goal that is never too high."""
        return self._estimate[self._index(cell)]

    def _look_round(self, cell: Cell) -> int:
        here, x, y, costs = self._index(cell), self._x, self._y, self._costs
        self._latest = cell if type(cell) is tuple else None  # a list could change behind our back
        self._moves = moves = {}
        for offset, length in self._exits[here]:
            other = here + offset
            moves[x[other], y[other]] = length * costs[other]
        return here

    def _index(self, cell: Cell) -> int:
        try:
            x, y = cell
            index: int = self._rows[y] + x
            if self._x[index] == x and self._y[index] == y and self._floor[index]:
                return index
        except (TypeError, ValueError, IndexError):
            pass
        return cell_at(self._maze, cell)


def own_search(entry: Entry, maze: MazeGraph, goal: int) -> Search:
    if entry.file and not entry.runs_code:
        from mazerender.trace.solvers.recording import recorded_search

        return recorded_search(entry.file, maze)
    source = inputs.read_bytes(entry.file) if entry.file else b""
    graph = Graph(maze)
    try:
        solver = entry.function or _load(entry, source)
        path = solver(graph, *maze.grid.points([maze.start, goal]))
        if hasattr(path, "__next__"):
            path = [cell for cell, _ in zip(path, range(step_limit(maze)), strict=False)]
    except _Runaway:
        raise InputError(
            f"{entry} was stopped after {step_limit(maze):,} steps; "
            "check that it remembers which cells it has visited"
        ) from None
    except _NotThere as error:
        raise InputError(str(error), "algos") from None
    except (Exception, SystemExit) as error:
        raise SolverError(
            f"{entry} raised {type(error).__name__}: {error}", _users_trace(error)
        ) from error
    return witnessed(maze, graph._order, checked_route(maze, path, str(entry)))


class _NotThere(Exception):
    pass


def _load(entry: Entry, source: bytes) -> Callable[..., Any]:
    """Run the file as a module that can import its neighbours, and leave no trace of it."""
    assert entry.file
    module = ModuleType(f"mazerender_solver_{entry.file.stem}")
    module.__file__, folder = str(entry.file), str(entry.file.absolute().parent)
    sys.path.insert(0, folder)
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    try:
        exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
    finally:
        sys.path.remove(folder)
        del sys.modules[module.__name__]
    functions = {name: value for name, value in vars(module).items() if callable(value)}
    if entry.algorithm.code not in functions:
        raise _NotThere(
            f"{entry.file}: {words.unknown('function', entry.algorithm.code, functions)}"
        )
    solver: Callable[..., Any] = functions[entry.algorithm.code]
    return solver


def _users_trace(error: BaseException) -> str:
    trace = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = trace
    while link:
        link.stack[:] = [frame for frame in link.stack if not frame.filename.startswith(_PACKAGE)]
        link = link.__cause__ or link.__context__
    return "".join(trace.format())
