"""Finding a solver's convention, by trying each on tiny mazes whose answers are known."""

import time
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import partial
from heapq import nlargest
from itertools import product
from typing import Any, NamedTuple

from mazerender.errors import InputError, Runaway, SolverError
from mazerender.maze.space import Space
from mazerender.trace.diagnosis import lowest_length
from mazerender.trace.own.answers import Answer, brief
from mazerender.trace.own.calling import call, terms_of_claim
from mazerender.trace.own.claims import Counting
from mazerender.trace.own.conventions import offer_in, shape_of
from mazerender.trace.own.offers.matrix import Matrix
from mazerender.trace.own.offers.offer import Offer
from mazerender.trace.own.running.blame import solver_error
from mazerender.trace.own.running.function import UsersFunction
from mazerender.trace.own.running.watching import counting_lines, unnoticed
from mazerender.trace.own.small_mazes import one_route, two_routes
from mazerender.trace.own.ways import Way, possible_ways

_MOST_SECONDS = 4  # on the small mazes, and again on the real one
_MOST_RUNAWAYS = 60
_LINES_A_CELL = 6000  # of the user's code, in one call
_MOST_LINES = 1_000_000
_MOST_CELLS_TO_TRY_ON = 5000  # of the real maze
_WAYS_ON_REAL_MAZE = 16  # so many of the usual ones, and as many of those that got furthest
_COUNTINGS = [Counting(*choice) for choice in product((False, True), (False, True), (1, 10))]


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
    ignores_walls: bool = False


def _likelihood(attempt: _Attempt) -> tuple[int, int]:
    return attempt.grade, attempt.lines_reached


def settle(takes: str, function: UsersFunction, who: str, space: Space, goal: int) -> Way:
    """Return the way to call a solver on a space like this one. Raise a SolverError if none fits.

    `takes` is the shape that the user named, if any. Its likeliest way is used, fit or not.
    """
    with unnoticed():
        on_small_mazes = partial(_on_small_mazes, function, space.subject)
        attempts = _until_right(possible_ways(function, who, takes), on_small_mazes)
        if attempts[-1].grade == _Grade.RIGHT:
            return _with_costs_if_it_counts_them(function, attempts[-1].way, space)
        if space.description.shape != "square":
            without_grids = [each for each in attempts if shape_of(each.way.convention) != "grid"]
            attempts = without_grids or attempts
        # A solver may work only on its own maze, as with a table of estimates for its towns.
        if space.count <= _MOST_CELLS_TO_TRY_ON:
            furthest = nlargest(_WAYS_ON_REAL_MAZE, attempts[_WAYS_ON_REAL_MAZE:], key=_likelihood)
            likely_ways = [attempt.way for attempt in attempts[:_WAYS_ON_REAL_MAZE] + furthest]
            attempts += _until_right(likely_ways, partial(_on_real_maze, function, space, goal))
    likeliest = max(attempts, key=_likelihood)
    if takes or likeliest.grade == _Grade.RIGHT:
        return likeliest.way
    if likeliest.grade == _Grade.WRONG:
        return likeliest.way._replace(is_proven=False)
    raise _nothing_fits(function, who, likeliest, attempts)


def _until_right(ways: Iterable[Way], try_out: Callable[[Way], _Attempt]) -> list[_Attempt]:
    """Return the attempts with these ways, up to a right one or one of the limits."""
    attempts = []
    runaways = 0
    deadline = time.monotonic() + _MOST_SECONDS
    for way in ways:
        attempts.append(try_out(way))
        runaways += isinstance(attempts[-1].error, Runaway)
        is_spent = runaways == _MOST_RUNAWAYS or time.monotonic() > deadline
        if attempts[-1].grade == _Grade.RIGHT or is_spent:
            break
    return attempts


def _on_small_mazes(function: UsersFunction, subject: str, way: Way) -> _Attempt:
    """Try a way on two mazes, whose results must agree, and then on one without a route."""
    grid = way.convention
    kind = ("maze", grid.has_corner_ends) if isinstance(grid, Matrix) else (subject, False)
    wide, tall, blocked = one_route(*kind)
    first = _graded(_attempt(function, way, wide))
    if first.grade == _Grade.NO_ANSWER:
        return first
    second = _graded(_attempt(function, way, tall))
    if second.grade == _Grade.NO_ANSWER:
        return second
    if second.way != first.way or second.grade != first.grade:
        first = first._replace(grade=_Grade.WRONG)
    # A solver that adds up a grid's values may shun a wall only because it costs more.
    may_be_luck = first.way.returns != "route" or isinstance(grid, Matrix)
    if not may_be_luck or not _claims_a_route(_attempt(function, first.way, blocked)):
        return first
    if first.way.returns == "route":
        return first._replace(grade=_Grade.WRONG)
    return first._replace(way=way, grade=_Grade.NO_ANSWER, ignores_walls=True)


def _on_real_maze(function: UsersFunction, space: Space, goal: int, way: Way) -> _Attempt:
    """Try a way on the user's maze. There, only a route or the right length shows anything."""
    attempt = _graded(_attempt(function, Way(way.convention, way.roles), space, goal))
    returns = attempt.way.returns
    is_telling = returns == "route" or (returns == "length" and attempt.grade == _Grade.RIGHT)
    return attempt if is_telling else attempt._replace(grade=_Grade.NO_ANSWER)


def _with_costs_if_it_counts_them(function: UsersFunction, way: Way, space: Space) -> Way:
    """Return the way with costs in its grid, if the solver then finds the cheapest routes."""
    grid = way.convention
    if not isinstance(grid, Matrix) or space.given_costs is None or way.returns == "truth":
        return way
    if not grid.has_room_for(space.given_costs):
        return way
    with_costs = way._replace(convention=grid._replace(has_costs=True))
    attempts = (_attempt(function, with_costs, maze) for maze in two_routes(grid.has_corner_ends))
    return with_costs if all(map(_is_cheapest, attempts)) else way


def _attempt(function: UsersFunction, way: Way, space: Space, goal: int | None = None) -> _Attempt:
    """Call the solver once, and put its global variables back."""
    try:
        offer = offer_in(way.convention, space, space.goals[0] if goal is None else goal)
    except InputError:  # this space cannot be written so
        return _Attempt(way)
    attempt = _Attempt(way, offer)
    with counting_lines(min(_MOST_LINES, _LINES_A_CELL * space.floor_count)) as lines_reached:
        try:
            returned, answer = call(function, way, offer)
            attempt = attempt._replace(returned=returned, answer=answer)
        except (Exception, SystemExit, Runaway) as error:
            attempt = attempt._replace(error=error)
    function.surroundings.restore()
    return attempt._replace(lines_reached=len(lines_reached))


def _graded(attempt: _Attempt) -> _Attempt:
    """Return the attempt with its grade, and with the kind of answer that it gave."""
    way, offer, answer = attempt.way, attempt.offer, attempt.answer
    if offer is None or answer is None:
        return attempt
    if answer.route:
        fault = answer.route.fault
        if fault is None:
            return attempt._replace(grade=_Grade.RIGHT)
        # Without the goal, a list of cells may be its visits, or a route to what it took for one.
        is_own_fault = way.passes("goal") or fault.kind == "wall"
        return attempt._replace(grade=_Grade.WRONG) if is_own_fault else attempt
    for counting in _COUNTINGS if answer.numbers else ():
        as_length = way._replace(returns="length", counting=counting)
        terms = terms_of_claim(as_length, offer, answer)
        if terms and terms.are_met:
            return attempt._replace(way=as_length, grade=_Grade.RIGHT)
    if answer.is_true:
        return attempt._replace(way=way._replace(returns="truth"), grade=_Grade.RIGHT)
    as_length = way._replace(returns="length")
    if answer.numbers and terms_of_claim(as_length, offer, answer):
        return attempt._replace(way=as_length, grade=_Grade.WRONG)
    return attempt


def _claims_a_route(attempt: _Attempt) -> bool:
    if attempt.offer is None or attempt.answer is None:  # many fail when their queue runs empty
        return False
    if attempt.way.returns == "route":
        route = attempt.answer.route
        return bool(route and route.fault and route.fault.kind == "wall")
    return terms_of_claim(attempt.way, attempt.offer, attempt.answer) is not None


def _is_cheapest(attempt: _Attempt) -> bool:
    way, offer, answer = attempt.way, attempt.offer, attempt.answer
    if offer is None or answer is None:
        return False
    if way.returns == "length":
        terms = terms_of_claim(way, offer, answer)
        return terms is not None and terms.are_met
    if answer.route is None or answer.route.fault:
        return False
    terms = offer.record(answer.route)[1].terms
    if terms:  # it moves eight ways
        return terms.are_met
    return offer.space.cost_of(answer.route.cells) == lowest_length(offer.space, "cost")


def _nothing_fits(
    function: UsersFunction, who: str, likeliest: _Attempt, attempts: list[_Attempt]
) -> SolverError:
    """Return the error that says what came of the likeliest way, and what else was tried."""
    error = likeliest.error
    if isinstance(error, NameError) and function.load_failure:  # a failed line should have set it
        return function.load_failure
    trace = ""
    if isinstance(error, Runaway):
        what = f"{who} never ended; check that it remembers the cells it has seen"
    elif error:
        raised = solver_error(who, error)
        what, trace = str(raised), raised.trace
    elif likeliest.ignores_walls:
        what = f"{who} says that there is a route where a wall blocks it"
    else:
        what = f"{who} returned {brief(likeliest.returned)}; return the route as a list of cells"
    shapes = ", ".join(sorted({shape_of(attempt.way.convention) for attempt in attempts}))
    called = f"That was in a trial, called as {likeliest.way.words(function)}"
    return SolverError(f"{what}. {called}. No signature fits it; these were tried: {shapes}", trace)
