"""A user's own solver: an ordinary function, given the maze in the shape that it takes."""

import inspect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mazerender.arrays import Array
from mazerender.errors import InputError, SolverError
from mazerender.maze.space import Space
from mazerender.spec.entries import Entry
from mazerender.spec.values import Point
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


def own_search(entry: Entry, space: Space, goal: int) -> Search:
    if entry.code is None:
        assert entry.file
        return recorded_search(entry.file, space)
    told = entry.settings["takes"]
    shape = told or "graph"
    tried: list[str] = []
    first_failure = None
    while shape not in tried:
        tried.append(shape)
        attempt = _Attempt(entry, Watched(space, goal), shape)
        try:
            return attempt.search()
        except Takes as sign:
            if not told or _VARIANTS.get(sign.shape, sign.shape) == told:
                shape = sign.shape
        except SolverError as error:
            first_failure = first_failure or attempt.explained(error)
            shape = attempt.second_guess(error, told)
            if not shape:
                raise first_failure from error.__cause__
    raise first_failure or InputError(f"{entry} does not fit its shape. {_assumed(shape)}", "algos")


def _assumed(shape: str) -> str:
    shape = _VARIANTS.get(shape, shape)
    others = ", ".join(f"{name} for {call}" for name, call in _CALLS.items() if name != shape)
    return f"It was called as {_CALLS[shape]}; for another shape add :takes= with {others}"


class _Attempt:
    """One call of the function, with the maze in one shape."""

    def __init__(self, entry: Entry, watched: Watched, shape: str) -> None:
        self._entry = entry
        self._watched = watched
        self._shape = shape
        self._was_called = False
        self._gave_heuristic = False

    def search(self) -> Search:
        if self._shape in ("grid", "array"):
            return self._search_of_blocks()
        watched = self._watched
        given = _MAKERS[self._shape](watched)
        answer = self._answer(given, watched.start, watched.goal)
        with self._checking():
            route = self._route(given.route_of(answer) if isinstance(given, Problem) else answer)
        return witnessed(watched.space, watched.order, route)

    def explained(self, error: SolverError) -> SolverError:
        hint = f". {_assumed(self._shape)}" if self._was_called else ""
        return SolverError(f"{error}{hint}", error.trace)

    def second_guess(self, error: SolverError, told: str) -> str:
        """Return another shape to try after an exception, if there is reason to."""
        cause = error.__cause__
        is_wrong_type = isinstance(cause, TypeError | AttributeError)
        if self._gave_heuristic and is_wrong_type:
            return "bare problem"
        if self._shape == "grid" and is_wrong_type:
            return "array"
        if self._shape != "graph":
            return ""
        if self._watched.order:
            # A neighbour that is unpacked as (neighbour, cost) gives a number for a key.
            missing = cause.args if isinstance(cause, KeyError) else ()
            return "pairs" if [type(key) for key in missing] == [int] else ""
        is_square = self._watched.space.description.shape == "square"
        return "grid" if self._was_called and is_square and not told else ""

    def _search_of_blocks(self) -> Search:
        watched = self._watched
        blocks = Blocks(watched, as_array=self._shape == "array")
        start, goal = blocks.block_of(watched.start), blocks.block_of(watched.goal)
        answer = self._answer(blocks.grid, start, goal)
        with self._checking():
            route = self._route(blocks.route_of(answer) if isinstance(answer, Iterable) else answer)
        read = list(dict.fromkeys([watched.space.start, *blocks.cells_read()]))
        search = witnessed(watched.space, read, route)
        return replace(search, discovered=search.expanded, counts="reads")

    def _answer(self, given: Any, start: Point, goal: Point) -> Any:
        assert self._entry.code
        try:
            with running(self._entry.code, str(self._entry)) as function:
                answer = self._call(function, given, start, goal)
                if isinstance(given, Problem):
                    return answer
                return route_in(answer, start, goal, step_limit(self._watched.space))
        except Runaway:
            steps = f" after {len(self._watched.order):,} steps" if self._watched.order else ""
            raise InputError(
                f"{self._entry} was stopped{steps}; "
                "check that it remembers which cells it has visited"
            ) from None

    def _route(self, path: Any) -> Array | None:
        return checked_route(self._watched.space, path, str(self._entry), may_omit_start=True)

    @contextmanager
    def _checking(self) -> Iterator[None]:
        """A wrong route may only mean that the shape was, so its error names the shape."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{error}. {_assumed(self._shape)}") from None

    def _call(self, function: Function, given: Any, start: Any, goal: Any) -> Any:
        signature = inspect.signature(function)
        self._was_called = True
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
    """Return whether a second parameter is required, None, or a heuristic that gives 0."""
    if not _accepts(signature, 2):
        return False
    first_two = list(signature.parameters.values())[:2]  # one alone, if that is *args
    default = first_two[-1].default
    if callable(default) and _accepts(inspect.signature(default), 2):
        return not default(problem.initial, problem)
    return default is None or not _accepts(signature, 1)
