"""Finding a solver's convention, by trying each on a tiny maze whose answer is known."""

import io
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from enum import IntEnum
from functools import partial
from heapq import nlargest
from itertools import product
from types import FrameType
from typing import Any, NamedTuple

from mazerender.errors import InputError, SolverError
from mazerender.maze.space import Space
from mazerender.trace.diagnosis import lowest_length
from mazerender.trace.own.answers import Answer, brief, matching
from mazerender.trace.own.calling import Way, call
from mazerender.trace.own.conventions import conventions, offer_in, shape_of
from mazerender.trace.own.offers.matrix import Matrix
from mazerender.trace.own.offers.offer import Offer, Runaway
from mazerender.trace.own.roles import Roles, possible_roles
from mazerender.trace.own.running.blame import is_users_file, solver_error
from mazerender.trace.own.running.function import UsersFunction
from mazerender.trace.own.small_mazes import one_route, two_routes

_USUAL_SIGNATURE = "solve(maze, start, goal), with no global maze"
_MOST_SECONDS = 3  # on the small mazes, and again on the real one
_LINES_A_CELL = 6000  # of the user's code, in one call
_MOST_LINES = 1_000_000
_MOST_CELLS_TO_TRY_ON = 5000  # of the real maze
_WAYS_ON_REAL_MAZE = 16  # so many of the usual ones, and as many of those that got furthest


class _Grade(IntEnum):
    NO_ANSWER = 0
    WRONG = 1  # but of a kind that shows it has understood what it was given
    RIGHT = 2


class _Attempt(NamedTuple):
    way: Way
    offer: Offer | None = None
    returned: Any = None
    answer: Answer | None = None  # None if it raised an error
    error: BaseException | None = None
    lines_reached: int = 0
    grade: _Grade = _Grade.NO_ANSWER


def _likelihood(attempt: _Attempt) -> tuple[int, ...]:
    """Return a key that is higher for an attempt that got further."""
    route = attempt.answer.route if attempt.answer else None
    has_left_the_start = route is not None and len(route.cells) > 2
    return attempt.grade, attempt.lines_reached, has_left_the_start


def settle(function: UsersFunction, who: str, takes: str, space: Space, goal: int) -> Way:
    """Return the way to call a solver on a space like this one. Raise a SolverError if none fits.

    `takes` is the shape that the user named, if any. Its likeliest way is used, fit or not.
    """
    with _unnoticed():
        trial = _Trial(function, space.subject)
        attempts = trial.until_right(_ways(function, who, takes), trial.on_small_mazes)
        if attempts[-1].grade == _Grade.RIGHT:
            return trial.with_costs_if_it_counts_them(attempts[-1].way, space)
        if space.description.shape != "square" and takes != "grid":
            attempts = [
                each for each in attempts if shape_of(each.way.convention) != "grid"
            ] or attempts
        # A solver may work only on its own maze, as with a table of estimates for its towns.
        if space.count <= _MOST_CELLS_TO_TRY_ON:
            furthest = nlargest(_WAYS_ON_REAL_MAZE, attempts[_WAYS_ON_REAL_MAZE:], key=_likelihood)
            likely_ways = [attempt.way for attempt in attempts[:_WAYS_ON_REAL_MAZE] + furthest]
            attempts += trial.until_right(likely_ways, partial(trial.on_real_maze, space, goal))
    likeliest = max(attempts, key=_likelihood)
    if takes or likeliest.grade == _Grade.RIGHT:
        return likeliest.way
    if likeliest.grade == _Grade.WRONG:
        return likeliest.way._replace(is_proven=False)
    raise _nothing_fits(function, who, likeliest, attempts)


def _ways(function: UsersFunction, who: str, takes: str) -> Iterator[Way]:
    """Yield each way that the signature allows. Raise a SolverError if it allows none."""
    all_roles = possible_roles(function.parameters)
    names = [parameter.name for parameter in function.parameters]
    all_roles = [roles for roles in all_roles if _suits_shape(roles, takes or "grid")]
    if not all_roles:
        raise SolverError(
            f"{who} takes ({', '.join(names)}), so it cannot be given a maze; "
            f"write it as {'solve(problem)' if takes == 'problem' else _USUAL_SIGNATURE}"
        )
    maze_name = next(names[index] for index, role in all_roles[0].items() if role == "maze")
    for convention in conventions(takes, maze_name, function.surroundings.constants):
        for roles in all_roles:
            way = Way(convention, roles)
            if _suits_shape(roles, shape_of(convention)) and _can_tell(way, "start"):
                yield way


def _suits_shape(roles: Roles, shape: str) -> bool:
    """Tell whether a shape can go with these roles. A problem holds its ends; a graph does not."""
    if shape == "problem":
        return not any(role.startswith(("start", "goal")) for role in roles.values())
    return shape == "grid" or "start" in roles.values()


def _can_tell(way: Way, end: str) -> bool:
    """Tell whether a solver that is called in this way can know the "start" or the "goal"."""
    convention = way.convention
    if any(role.startswith(end) for role in way.roles.values()):
        return True
    if isinstance(convention, Matrix):
        mark = convention.start_mark if end == "start" else convention.goal_mark
        return convention.has_corner_ends or mark is not None
    return convention.takes == "problem"


class _Trial:
    """It calls one solver again and again, and stops a call that runs too many of its lines."""

    def __init__(self, function: UsersFunction, subject: str) -> None:
        self._function = function
        self._subject = subject

    def until_right(
        self, ways: Iterable[Way], try_out: Callable[[Way], _Attempt]
    ) -> list[_Attempt]:
        """Return the attempts with these ways, up to a right one or the limit on time."""
        attempts = []
        deadline = time.monotonic() + _MOST_SECONDS
        for way in ways:
            attempts.append(try_out(way))
            if attempts[-1].grade == _Grade.RIGHT or time.monotonic() > deadline:
                break
        return attempts

    def on_small_mazes(self, way: Way) -> _Attempt:
        """Try a way on two mazes, which must agree. A length or a truth value needs a third."""
        wide, tall = self._small_mazes(way, is_blocked=False)
        first = _graded(self._attempt(way, wide))
        if first.grade == _Grade.NO_ANSWER:
            return first
        second = _graded(self._attempt(way, tall))
        if second.grade == _Grade.NO_ANSWER:
            return second
        if second.way != first.way or second.grade != first.grade:
            first = first._replace(grade=_Grade.WRONG)
        if first.way.returns != "route":
            blocked, _ = self._small_mazes(way, is_blocked=True)
            if _claims_a_route(self._attempt(way, blocked).answer, first.way):
                return first._replace(way=way, grade=_Grade.NO_ANSWER)
        return first

    def on_real_maze(self, space: Space, goal: int, way: Way) -> _Attempt:
        """Try a way on the user's maze. There, only a route or the right length shows anything."""
        attempt = _graded(self._attempt(Way(way.convention, way.roles), space, goal))
        returns = attempt.way.returns
        is_telling = returns == "route" or (returns == "length" and attempt.grade == _Grade.RIGHT)
        return attempt if is_telling else attempt._replace(grade=_Grade.NO_ANSWER)

    def with_costs_if_it_counts_them(self, way: Way, space: Space) -> Way:
        """Return the way with costs in its grid, if the solver then finds the cheapest routes."""
        matrix = way.convention
        if not isinstance(matrix, Matrix) or space.given_costs is None or way.returns == "truth":
            return way
        if not matrix.has_room_for(space.given_costs):
            return way
        with_costs = way._replace(convention=matrix._replace(has_costs=True))
        mazes = two_routes(matrix.has_corner_ends)
        finds_both = all(_is_cheapest(self._attempt(with_costs, maze)) for maze in mazes)
        return with_costs if finds_both else way

    def _small_mazes(self, way: Way, is_blocked: bool) -> list[Space]:
        if isinstance(way.convention, Matrix):
            return one_route("maze", way.convention.has_corner_ends, is_blocked)
        return one_route(self._subject, False, is_blocked)

    def _attempt(self, way: Way, space: Space, goal: int | None = None) -> _Attempt:
        try:
            offer = offer_in(way.convention, space, space.goals[0] if goal is None else goal)
        except InputError:  # this space cannot be written so
            return _Attempt(way)
        attempt = _Attempt(way, offer)
        with _counting_lines(min(_MOST_LINES, _LINES_A_CELL * space.floor_count)) as lines_reached:
            try:
                returned, answer = call(self._function, way.roles, offer)
                attempt = attempt._replace(returned=returned, answer=answer)
            except (Exception, SystemExit, Runaway) as error:
                attempt = attempt._replace(error=error)
        self._function.surroundings.restore()
        return attempt._replace(lines_reached=len(lines_reached))


@contextmanager
def _counting_lines(most_lines: int) -> Iterator[set[tuple[str, int]]]:
    """Give the set of the user's lines that are reached. Raise Runaway after too many."""
    reached: set[tuple[str, int]] = set()
    lines_left = most_lines

    def on_line(frame: FrameType, event: str, value: Any) -> Any:
        nonlocal lines_left
        reached.add((frame.f_code.co_filename, frame.f_lineno))
        lines_left -= 1
        if lines_left < 0:
            raise Runaway
        return on_line

    def on_call(frame: FrameType, event: str, value: Any) -> Any:
        return on_line if is_users_file(frame.f_code.co_filename) else None

    earlier_tracer = sys.gettrace()  # such as a debugger
    sys.settrace(on_call)
    try:
        yield reached
    finally:
        sys.settrace(earlier_tracer)


def _graded(attempt: _Attempt) -> _Attempt:
    """Return the attempt with its grade, and with the kind of answer that it gave."""
    way, offer, answer = attempt.way, attempt.offer, attempt.answer
    if offer is None or answer is None:
        return attempt
    if answer.route and not answer.route.fault:
        return attempt._replace(grade=_Grade.RIGHT)
    if answer.route:  # without a goal, it is only the order of its visits
        return attempt._replace(grade=_Grade.WRONG if _can_tell(way, "goal") else _Grade.NO_ANSWER)
    if answer.numbers:
        for is_eight_way, counts_start in product((False, True), repeat=2):
            if matching(answer.numbers, offer.right_lengths(is_eight_way, counts_start)):
                way = Way(way.convention, way.roles, "length", is_eight_way, counts_start)
                return attempt._replace(way=way, grade=_Grade.RIGHT)
    if answer.is_true:
        return attempt._replace(way=way._replace(returns="truth"), grade=_Grade.RIGHT)
    if answer.has_length:
        return attempt._replace(way=way._replace(returns="length"), grade=_Grade.WRONG)
    return attempt


def _claims_a_route(answer: Answer | None, way: Way) -> bool:
    if answer is None:  # many a solver fails when its queue runs empty
        return False
    return answer.is_true if way.returns == "truth" else answer.has_length


def _is_cheapest(attempt: _Attempt) -> bool:
    way, offer, answer = attempt.way, attempt.offer, attempt.answer
    if offer is None or answer is None:
        return False
    if way.returns == "length":
        lengths = offer.right_lengths(way.is_eight_way, way.counts_start)
        return matching(answer.numbers, lengths) is not None
    if answer.route is None or answer.route.fault:
        return False
    return offer.space.cost_of(answer.route.cells) == lowest_length(offer.space, "cost")


@contextmanager
def _unnoticed() -> Iterator[None]:
    """Hide what the solver prints, and leave the random numbers to come as they were."""
    state = random.getstate()
    try:
        with redirect_stdout(_Nowhere()):
            yield
    finally:
        random.setstate(state)


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def _nothing_fits(
    function: UsersFunction, who: str, likeliest: _Attempt, attempts: list[_Attempt]
) -> SolverError:
    """Return the error that says what was tried, and what came of the likeliest way."""
    error = likeliest.error
    if isinstance(error, NameError) and function.load_failure:  # a failed line should have set it
        return function.load_failure
    shapes = sorted({shape_of(attempt.way.convention) for attempt in attempts})
    opening = (
        f"{who} solved a small maze in none of the shapes tried ({', '.join(shapes)}). "
        f"Called as {likeliest.way.words(function)}, it"
    )
    if isinstance(error, Runaway):
        return SolverError(f"{opening} never ended; check that it remembers the cells it has seen")
    if error:
        return solver_error(opening, error)
    returned = brief(likeliest.returned)
    return SolverError(f"{opening} returned {returned}; return the route as a list of cells")
