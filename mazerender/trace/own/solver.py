"""A user's own solver: an ordinary function, given the maze in the shape that it takes."""

import inspect
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from mazerender.errors import InputError, SolverError
from mazerender.maze.graph import MazeGraph
from mazerender.spec.entries import Entry
from mazerender.trace.own.answers import route_in
from mazerender.trace.own.blocks import Blocks
from mazerender.trace.own.graph import Graph, PairsGraph
from mazerender.trace.own.network import network
from mazerender.trace.own.problem import Problem
from mazerender.trace.own.recording import recorded_search
from mazerender.trace.own.running import Function, running
from mazerender.trace.own.watched import Runaway, Takes, Watched
from mazerender.trace.own.witness import checked_route, step_limit, witnessed
from mazerender.trace.search import Search

_CALLS = {
    "graph": "f(graph, start, goal)",
    "grid": "f(grid, start, goal)",
    "problem": "f(problem)",
    "networkx": "f(G, source, target)",
}
# Variants that are told only by trying, and the shape of each.
_VARIANTS = {"pairs": "graph", "array": "grid", "bare problem": "problem"}


def own_search(entry: Entry, maze: MazeGraph, goal: int) -> Search:
    if entry.code is None:
        assert entry.file
        return recorded_search(entry.file, maze)
    told, tried = entry.settings["takes"], list[str]()
    shape, first_failure = told or "graph", None
    while shape not in tried:
        tried.append(shape)
        attempt = _Attempt(entry, Watched(maze, goal), shape)
        try:
            return attempt.search()
        except Takes as sign:
            if not told or _VARIANTS.get(sign.shape, sign.shape) == told:
                shape = sign.shape
        except SolverError as error:
            first_failure = first_failure or attempt.explained(error)
            if not (shape := attempt.second_guess(error, told)):
                raise first_failure from error.__cause__
    raise first_failure or InputError(f"{entry} does not fit its shape. {_assumed(shape)}", "algos")


def _assumed(shape: str) -> str:
    shape = _VARIANTS.get(shape, shape)
    others = ", ".join(f"{name} for {call}" for name, call in _CALLS.items() if name != shape)
    return f"It was called as {_CALLS[shape]}; for another shape add :takes= with {others}"


class _Attempt:
    def __init__(self, entry: Entry, watched: Watched, shape: str) -> None:
        self._entry, self._watched, self._shape = entry, watched, shape
        self._was_called = self._gave_heuristic = False

    def search(self) -> Search:
        watched, maze, shape, code = (
            self._watched,
            self._watched.maze,
            self._shape,
            self._entry.code,
        )
        assert code
        blocks = Blocks(watched, shape == "array") if shape in ("grid", "array") else None
        start, goal = watched.start, watched.goal
        if blocks:
            given, start, goal = blocks.grid, blocks.block_of(start), blocks.block_of(goal)
        else:
            given = _MAKERS[shape](watched)
        try:
            with running(code, str(self._entry)) as function:
                answer = self._call(function, given, start, goal)
                if not isinstance(given, Problem):
                    answer = route_in(answer, start, goal, step_limit(maze))
        except Runaway:
            steps = f" after {len(watched.order):,} steps" if watched.order else ""
            raise InputError(
                f"{self._entry} was stopped{steps}; "
                "check that it remembers which cells it has visited"
            ) from None
        try:
            if isinstance(given, Problem):
                answer = given.route_of(answer)
            elif blocks and isinstance(answer, Iterable):
                answer = blocks.route_of(answer)
            route = checked_route(maze, answer, str(self._entry), may_omit_start=True)
        except InputError as error:
            raise InputError(f"{error}. {_assumed(shape)}") from None
        if not blocks:
            return witnessed(maze, watched.order, route)
        search = witnessed(maze, list(dict.fromkeys([maze.start, *blocks.cells_read()])), route)
        return replace(search, discovered=search.expanded, only_reads=True)

    def explained(self, error: SolverError) -> SolverError:
        hint = f". {_assumed(self._shape)}" if self._was_called else ""
        return SolverError(f"{error}{hint}", error.trace)

    def second_guess(self, error: SolverError, told: str) -> str:
        """Another shape to try after an exception, if there is reason to."""
        wrong_type = isinstance(error.__cause__, TypeError | AttributeError)
        if self._gave_heuristic and wrong_type:
            return "bare problem"
        # A neighbour that is unpacked as (neighbour, cost) gives a number for a key.
        missing = error.__cause__.args if isinstance(error.__cause__, KeyError) else ()
        if self._shape == "graph" and self._watched.order and list(map(type, missing)) == [int]:
            return "pairs"
        if self._shape == "grid" and wrong_type:
            return "array"
        looked_at_nothing = self._was_called and not self._watched.order
        if self._shape == "graph" and looked_at_nothing and not told:
            return "grid" if self._watched.maze.grid.is_square else ""
        return ""

    def _call(self, function: Function, given: Any, start: Any, goal: Any) -> Any:
        signature, self._was_called = inspect.signature(function), True
        if isinstance(given, Problem):
            self._gave_heuristic = self._shape == "problem" and _wants_heuristic(signature, given)
            return function(given, given.h) if self._gave_heuristic else function(given)
        if not _accepts(signature, 3) and (_accepts(signature, 1) or _accepts(signature, 2)):
            raise Takes("problem")
        try:
            return function(given, start, goal)
        except Exception as error:
            if type(error).__name__ == "NetworkXNoPath":  # by name, so as not to import it
                return None
            raise


_MAKERS: dict[str, Function] = {
    "graph": Graph,
    "pairs": PairsGraph,
    "problem": Problem,
    "bare problem": Problem,
    "networkx": network,
}


def _accepts(signature: inspect.Signature, arguments: int) -> bool:
    try:
        signature.bind(*range(arguments))
    except TypeError:
        return False
    return True


def _wants_heuristic(signature: inspect.Signature, problem: Problem) -> bool:
    """Whether it has a second parameter that is required, None, or a heuristic that gives 0."""
    if not _accepts(signature, 2):
        return False
    default = [*signature.parameters.values()][:2][-1].default
    if callable(default) and _accepts(inspect.signature(default), 2):
        return not default(problem.initial, problem)
    return default is None or not _accepts(signature, 1)
