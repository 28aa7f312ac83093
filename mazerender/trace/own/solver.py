"""A user's own solver: find out how to call it, call it, and check what it returns."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from mazerender.errors import InputError, Runaway, SolverError, Unfinished
from mazerender.maze.space import Space
from mazerender.spec.entries import Entry
from mazerender.trace.account import Account
from mazerender.trace.own.answers import brief
from mazerender.trace.own.calling import call, terms_of_claim
from mazerender.trace.own.conventions import offer_in
from mazerender.trace.own.offers.blocks import Blocks
from mazerender.trace.own.recording import recorded_search
from mazerender.trace.own.running.blame import blamed
from mazerender.trace.own.running.function import UsersFunction
from mazerender.trace.own.running.hosts import Hosts, has_worker, hosts, usual_seconds
from mazerender.trace.own.trial import settle
from mazerender.trace.own.ways import Way
from mazerender.trace.search import Search

T = TypeVar("T")


def own_search(entry: Entry, space: Space, goal: int) -> tuple[Search, Account]:
    """Return the search of a user's function or recording. Raise a SolverError if it has none."""
    if entry.code is None:
        assert entry.file
        return recorded_search(entry.file, space, goal)
    with hosts() as all_hosts:
        way = _way_to_call(all_hosts, entry, space, goal)
        seconds = entry.seconds or usual_seconds(space.count)
        return _run(all_hosts, entry, seconds, partial(_search, way), space, goal)


def _way_to_call(all_hosts: Hosts, entry: Entry, space: Space, goal: int) -> Way:
    """Return how to call the solver in such a space. The trial for that is run only once."""
    key = entry.identity, space.subject, space.has_costs
    if key not in all_hosts.notes:
        seconds = max(entry.seconds or 0, usual_seconds(0))
        task = partial(settle, entry.settings["takes"])
        try:
            all_hosts.notes[key] = _run(all_hosts, entry, seconds, task, space, goal)
        except SolverError as error:
            all_hosts.notes[key] = error
        except InputError as error:
            if not entry.is_matched:
                raise
            all_hosts.notes[key] = SolverError(error.reason)  # one file of many lacks the function
    way: Way | SolverError = all_hosts.notes[key]
    if isinstance(way, SolverError):
        raise way.with_traceback(None)
    return way


def _run(
    all_hosts: Hosts,
    entry: Entry,
    seconds: float,
    task: Callable[..., T],
    space: Space,
    goal: int,
) -> T:
    """Run a task where the solver is: in its worker, or else in this process."""
    code, who = entry.code, str(entry)
    assert code
    if has_worker(entry):
        return all_hosts.apart(code, who, seconds, task, who, space.without_tables(), goal)
    assert callable(code)
    return all_hosts.here(code, task, who, space, goal)


def _search(
    way: Way, function: UsersFunction, who: str, space: Space, goal: int
) -> tuple[Search, Account]:
    """Call the solver on the real maze, and return its steps and the account of its answer."""
    try:
        offer = offer_in(way.convention, space, goal)
    except InputError as error:
        raise SolverError(f"{who} takes a grid, but {error.reason}") from None
    try:
        with blamed(who):
            returned, answer = call(function, way, offer)
    except Runaway:
        raise Unfinished(
            f"{who} was stopped at the limit on steps, having taken cells again and again. "
            "If it is meant to, as a tree search is, use a far smaller maze"
        ) from None
    route = answer.route if way.returns == "route" else None
    terms = terms_of_claim(way, offer, answer)
    gives_up = way.is_proven and answer.says_no
    if not (route or terms or gives_up) and offer.has_route():
        raise SolverError(
            f"{who} returned {brief(returned)}; return the route as a list of cells. "
            f"It was called as {way.words(function)}"
        )
    search, account = offer.record(route, claims_goal=terms is not None and terms.best is not None)
    account = account._replace(error=route.error(who) if route else None)
    called_as = way.words(function)
    if account.terms and account.terms.rule == "eight_way":
        called_as += ", moving eight ways"
    if way.returns == "length" and isinstance(offer, Blocks) and offer.space.solid is None:
        called_as += ", and thin walls as blocks, which lengthens each route"
    if function.load_failure:
        called_as += f", though {function.load_failure}"
    return search, account._replace(called_as=called_as, terms=terms or account.terms)
