"""A user's own solver: an ordinary function, given the maze in the shape that it takes."""

import inspect
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mazerender.arrays import Array
from mazerender.errors import InputError, SolverError
from mazerender.maze.space import Space
from mazerender.spec.entries import Entry
from mazerender.spec.values import Place
from mazerender.trace.own.answers import route_in
from mazerender.trace.own.blocks import Blocks
from mazerender.trace.own.graph import Estimates, Graph, PairsGraph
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
_NAME_OF_H = re.compile(r"h|h_\w+|\w*(heur|estim)\w*", re.IGNORECASE)
# Variants that are told only by trying, and the shape of each.
_VARIANTS = {"pairs": "graph", "array": "grid", "bare problem": "problem"}


def own_search(entry: Entry, space: Space, goal: int) -> Search:
    """Return the search of a user's solver: a function to run, or a file of recorded steps."""
    if entry.code is None:
        assert entry.file
        return recorded_search(entry.file, space)
    return _search_in_fitting_shape(entry, space, goal)


def _search_in_fitting_shape(entry: Entry, space: Space, goal: int) -> Search:
    """Call the function with the maze in one shape after another, until one of them works.

    The way in which a call fails suggests the next shape. If none works, the first error is raised.
    """
    declared_shape = entry.settings["takes"]  # empty unless the user named a shape
    shape = declared_shape or "graph"
    tried_shapes: list[str] = []
    first_failure = None
    while shape not in tried_shapes:
        tried_shapes.append(shape)
        attempt = _Attempt(entry, Watched(space, goal), shape)
        try:
            return attempt.search()
        except Takes as sign:  # its use of the maze showed which shape it takes
            # If the user named a shape, only variants of that one are tried.
            if not declared_shape or _main_shape(sign.shape) == declared_shape:
                shape = sign.shape
        except SolverError as error:  # the function raised an exception
            first_failure = first_failure or attempt.with_shape_hint(error)
            shape = attempt.second_guess(error, declared_shape)
            if not shape:
                raise first_failure from error.__cause__
    if first_failure:
        raise first_failure
    raise InputError(f"{entry} does not fit its shape. {_shape_hint(shape)}", "algos")


def _main_shape(shape: str) -> str:
    """Return the shape that users know this one as: "pairs", for example, is a kind of "graph"."""
    return _VARIANTS.get(shape, shape)


def _shape_hint(shape: str) -> str:
    """Return a sentence that says how the function was called, and how to ask for another way."""
    shape = _main_shape(shape)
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
        """Run the function, check its route, and return the record of the cells it expanded."""
        if self._shape in ("grid", "array"):
            return self._search_of_blocks()
        watched = self._watched
        maze = _MAZE_MAKERS[self._shape](watched)
        answer = self._answer(maze, watched.start, watched.goal)
        with self._hinting_at_shapes():
            path = maze.route_of(answer) if isinstance(maze, Problem) else answer
            route = self._route(path)
        return witnessed(watched.space, watched.order, route)

    def with_shape_hint(self, error: SolverError) -> SolverError:
        """Return the error with a hint about shapes added, if the function got to be called."""
        hint = f". {_shape_hint(self._shape)}" if self._was_called else ""
        return SolverError(f"{error}{hint}", error.trace)

    def second_guess(self, error: SolverError, declared_shape: str) -> str:
        """Return the shape that the function's exception points to, or "" if it points to none.

        `declared_shape` is the shape that the user named, if any.
        """
        cause = error.__cause__
        is_wrong_type = isinstance(cause, TypeError | AttributeError)
        if self._gave_heuristic and is_wrong_type:
            return "bare problem"  # its second parameter was not for a heuristic
        if self._shape == "grid" and is_wrong_type:
            return "array"  # it may use a list of lists as numpy's, as in grid[row, column]
        if self._shape != "graph":  # the guesses below are for the shape that is tried first
            return ""
        has_taken_a_step = len(self._watched.order) > 0
        if has_taken_a_step:
            # Code that unpacks a neighbour (x, y) as (neighbour, cost) then looks up x as a cell.
            # Unpacking a node's name can fail in any way.
            has_names = isinstance(self._watched.start, str)
            return "pairs" if has_names or _is_missing_int_key(cause) else ""
        # It failed before it asked for any neighbours, so it may want no graph at all.
        is_square = self._watched.space.description.shape == "square"
        could_take_grid = self._was_called and is_square and not declared_shape
        return "grid" if could_take_grid else ""

    def _search_of_blocks(self) -> Search:
        """Run a function that takes a grid, and return the record of the cells that it read."""
        watched = self._watched
        blocks = Blocks(watched, as_array=self._shape == "array")
        start = blocks.block_of(watched.start)
        goal = blocks.block_of(watched.goal)
        answer = self._answer(blocks.grid, start, goal)
        with self._hinting_at_shapes():
            path = blocks.route_of(answer) if isinstance(answer, Iterable) else answer
            route = self._route(path)
        cells_read = [watched.space.start, *blocks.cells_read()]
        without_repeats = list(dict.fromkeys(cells_read))
        search = witnessed(watched.space, without_repeats, route)
        # Reads do not show a frontier, so each cell counts as discovered when it is read.
        return replace(search, discovered=search.expanded, counts="reads")

    def _answer(self, maze: Any, start: Place, goal: Place) -> Any:
        """Load and call the function, and return the route in its answer.

        The answer to a `Problem` is returned whole, since the problem knows how to read it. A
        function that seems never to end is stopped with an InputError.
        """
        assert self._entry.code
        try:
            with running(self._entry.code, str(self._entry)) as function:
                answer = self._call(function, maze, start, goal)
                if isinstance(maze, Problem):
                    return answer
                return route_in(answer, start, goal, step_limit(self._watched.space))
        except Runaway:
            steps = f" after {len(self._watched.order):,} steps" if self._watched.order else ""
            raise InputError(
                f"{self._entry} was stopped{steps}; "
                "check that it remembers which cells it has visited"
            ) from None

    def _route(self, path: Any) -> Array | None:
        """Return the cells of the function's path, once it is checked; None if it has none."""
        return checked_route(self._watched.space, path, str(self._entry), may_omit_start=True)

    @contextmanager
    def _hinting_at_shapes(self) -> Iterator[None]:
        """Add a hint about shapes to any InputError, since a wrong shape gives a wrong route."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{error}. {_shape_hint(self._shape)}") from None

    def _call(self, function: Function, maze: Any, start: Any, goal: Any) -> Any:
        """Call the function with the arguments of this attempt's shape, and return its answer.

        Raise `Takes`, to have it called with a problem, if it has no room for a start and a goal.
        The error by which networkx says that there is no route gives None.
        """
        signature = inspect.signature(function)
        self._was_called = True
        if isinstance(maze, Problem):
            self._gave_heuristic = self._shape == "problem" and _wants_heuristic(signature, maze)
            return function(maze, maze.h) if self._gave_heuristic else function(maze)
        if _takes_fewer_than_three(signature):
            raise Takes("problem")
        try:
            return function(*self._arguments(signature, maze, start, goal))
        except Exception as error:
            if type(error).__name__ == "NetworkXNoPath":  # by name, so as not to import it
                return None
            raise

    def _arguments(self, signature: inspect.Signature, *three: Any) -> list[Any]:
        """Return the maze, the start and the goal, and h if a fourth parameter is named so."""
        arguments = list(three)
        for index, name in enumerate(signature.parameters):
            if _NAME_OF_H.fullmatch(name) and not _accepts(signature, 3) and self._shape != "grid":
                arguments.insert(index, Estimates(self._watched))
        return arguments


_MAZE_MAKERS: dict[str, Function] = {
    "graph": Graph,
    "pairs": PairsGraph,
    "problem": Problem,
    "bare problem": Problem,
    "networkx": network,
}


def _accepts(signature: inspect.Signature, arguments: int) -> bool:
    """Return whether a function of this signature can be called with so many arguments."""
    try:
        signature.bind(*range(arguments))
    except TypeError:
        return False
    return True


def _takes_fewer_than_three(signature: inspect.Signature) -> bool:
    """Return whether a function can be called with one or two arguments, but not with three."""
    if _accepts(signature, 3):
        return False
    return _accepts(signature, 1) or _accepts(signature, 2)


def _wants_heuristic(signature: inspect.Signature, problem: Problem) -> bool:
    """Return whether a solver of problems should get a heuristic as its second argument.

    It should if that argument is required, or if its default is None or a heuristic that gives 0.
    """
    if not _accepts(signature, 2):
        return False
    first_two = list(signature.parameters.values())[:2]  # only one, if that is *args
    default = first_two[-1].default
    default_is_heuristic = callable(default) and _accepts(inspect.signature(default), 2)
    if default_is_heuristic:
        h_at_start = default(problem.initial, problem)
        return not h_at_start  # a default that gives 0 only stands in for a real heuristic
    is_required = not _accepts(signature, 1)
    return default is None or is_required


def _is_missing_int_key(error: BaseException | None) -> bool:
    """Return whether the error is a KeyError for a plain integer."""
    return isinstance(error, KeyError) and len(error.args) == 1 and type(error.args[0]) is int
