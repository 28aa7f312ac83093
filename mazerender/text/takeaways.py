"""The sentence on which a chapter ends, worked out from the results.

A sentence is returned as a list of its wordings, from long to short. Every `return` here stands
under the condition that makes its sentence true.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from mazerender.spec.language import Language
from mazerender.text import estimates
from mazerender.text.names import cell_place, solver_name, solver_names
from mazerender.text.results import (
    excess_of,
    key_of_terms,
    small_percent,
    verdict_forms,
    with_remark,
)
from mazerender.trace.contest import common_unit, contenders, contends, contest_winners, winners
from mazerender.trace.run import Run

_LARGEST_SAVING = 0.99  # so that no saving is rounded up to 100%


def of_race(language: Language, runs: Sequence[Run]) -> list[str]:
    """Say who won, and by how much. Counts are in the one unit that the race's panels use."""
    if len(runs) == 1:
        return of_close_up(language, runs[0], earlier=[])
    if any(run.stands_apart for run in runs):
        return _of_uneven_race(language, runs)
    if not _maze_has_route(runs[0]):
        return _wordings(language, "no_route")
    best = _best_route_words(language, runs[0])
    runs_with_route = [run for run in runs if run.cost is not None]
    optimal_runs = [run for run in runs if run.optimal]
    if not runs_with_route:
        return _wordings(language, "all_gave_up")
    if not optimal_runs:
        cheapest = min(runs_with_route, key=lambda run: run.cost or 0)
        worse = verdict_forms(language, cheapest)[0]
        return _wordings(language, "none_best", best=best, worse=worse)
    # Too few of the runs may count steps that can be compared, or they may tie on unlike counts.
    if len({run.search.steps for run in contest_winners(runs)}) != 1:
        return _of_finders(language, optimal_runs)
    return _of_winners(language, runs)


def _of_uneven_race(language: Language, runs: Sequence[Run]) -> list[str]:
    """Say which runs found a best route, and why one of the others stands apart."""
    apart = [run for run in runs if run.stands_apart]
    with_wrong_route = [run for run in apart if run.account.misstep]
    remark = _of_run_apart(language, (with_wrong_route or apart)[0])
    optimal_runs = [run for run in runs if run.optimal]
    if not optimal_runs:
        return remark
    found = _of_finders(language, optimal_runs)
    return [*with_remark(found, remark[0]), *remark]


def _of_finders(language: Language, optimal_runs: Sequence[Run]) -> list[str]:
    """Say that these runs found a best route, and name no winner among them."""
    best = _best_route_words(language, optimal_runs[0])
    names = _names(language, optimal_runs)
    return _wordings(language, "found", names=names, best=best, n=len(optimal_runs))


def _of_run_apart(language: Language, run: Run) -> list[str]:
    """Say what is wrong with a user's solver, or how it does on its own terms."""
    name = _name(language, run)
    misstep, terms = run.account.misstep, run.account.terms
    if misstep:
        return _wordings(language, f"wrong_{misstep.kind}", name=name)
    if terms is None:
        return _wordings(language, "failed", name=name)
    if terms.best is None:
        return _wordings(language, "truth_missed", name=name)
    given, best = (language.decimal(figure, places=2) for figure in (terms.given, terms.best))
    percent = excess_of(language, terms)
    return _wordings(
        language, key_of_terms(terms), name=name, percent=percent, given=given, best=best
    )


def _of_winners(language: Language, runs: Sequence[Run]) -> list[str]:
    """Say which runs found a best route in the fewest steps, and how they beat the others."""
    winning_runs = winners(runs)
    if len(winning_runs) > 1:
        work = _work_words(language, winning_runs[0], common_unit(runs))
        best = _best_route_words(language, winning_runs[0])
        forms = _wordings(
            language, "tie", names=_names(language, winning_runs), best=best, work=work
        )
    else:
        forms = _of_sole_winner(language, winning_runs[0], runs)
    return _with_scan_remark(language, forms, winning_runs)


def _of_sole_winner(language: Language, winner: Run, runs: Sequence[Run]) -> list[str]:
    """Say that the run wins: by luck, for want of a rival, or by its lead over the second."""
    unit = common_unit(runs)
    name = _name(language, winner)
    best = _best_route_words(language, winner)
    work = _work_words(language, winner, unit)
    # Its solver cannot promise a best route (None would mean unknown), and had a choice of routes.
    was_lucky = winner.search.is_sure is False and not winner.has_only_route
    if was_lucky:
        return _wordings(language, "wins_by_luck", name=name, best=best, work=work)
    also_optimal = [run for run in runs if run.optimal and run is not winner]
    if not also_optimal:
        return _wordings(language, "only_best", name=name, best=best)
    rivals = contenders(also_optimal)
    if not rivals:  # the others count cells read, which cannot be compared with steps
        return _wordings(language, "wins_alone", name=name, best=best, work=work)
    second = min(rivals, key=lambda run: run.search.steps)
    saving = _saving_words(language, winner, second, unit)
    other = _name(language, second)
    return _wordings(language, "wins", name=name, best=best, saving=saving, other=other)


def of_close_up(language: Language, run: Run, earlier: Sequence[Run]) -> list[str]:
    """Say why the run's route is or is not the best. Compare only with runs shown `earlier`."""
    if run.stands_apart:
        return _of_run_apart(language, run)
    if not _maze_has_route(run):
        return _wordings(language, "no_route")
    values = {
        "name": _name(language, run),
        "best": _best_route_words(language, run),
        "work": _work_words(language, run, run.search.unit),
    }
    if run.cost is None:
        key = "beam_gave_up" if _deciding_rule(run) == "beam" else "gave_up"
        forms = _wordings(language, key, **values)
    elif run.optimal:
        forms = _of_best_route(language, run, earlier, values)
    else:
        forms = _of_worse_route(language, run, values)
    return _with_scan_remark(language, forms, [run])


def _of_worse_route(language: Language, run: Run, values: dict[str, str]) -> list[str]:
    """Say how much worse than the best the run's route is, and why. `values` fill the phrase."""
    worse = verdict_forms(language, run)[0]
    if run.better_way is not None:  # known for a user's code; it begins at the first wrong turn
        wrong_turn = cell_place(run, run.better_way[0])
        return _wordings(language, "wrong_turn", cell=wrong_turn, worse=worse, **values)
    return _wordings(language, f"worse_{_reason_for_worse_route(run)}", worse=worse, **values)


def _reason_for_worse_route(run: Run) -> str:
    """Return why the solver missed the best route, as the end of a phrase's key."""
    if run.search.flaw:  # its estimate "overestimates" or is "inconsistent"
        return run.search.flaw
    rule = _deciding_rule(run)
    if rule == "beam" and not run.space.moves_cost_alike:
        return "h"  # it may have kept every cell, and still been misled by its estimate
    if rule in ("moves", "h", "dfs", "beam"):
        return rule
    return "plain"


def _of_best_route(
    language: Language, run: Run, earlier: Sequence[Run], values: dict[str, str]
) -> list[str]:
    """Say how the run came to find a best route. `values` fill the phrase.

    Luck comes first, since the later sentences credit the solver's method. Then come unusual ways
    of searching, whose steps compare badly with others', and last the rule for taking a cell.
    """
    search = run.search
    if search.is_sure is False:  # None means that it is not known
        return _wordings(language, "only_route" if run.has_only_route else "lucky", **values)
    if search.rounds and len(search.rounds.limits) > 1:  # it started again with a higher limit
        return _wordings(language, "rounds", n=len(search.rounds.limits), **values)
    if len(search.reopenings) > 0:
        reopened_cells = np.unique(search.reopenings[:, 1])  # each row is a step and a cell
        return _wordings(language, "reopens", n=len(reopened_cells), **values)
    if search.from_goal is not None or search.scan:  # it runs from both ends, or it jumps
        return _wordings(language, "best", **values)
    rule = _deciding_rule(run)
    if rule == "f":  # the cost so far plus an estimate, as in A*
        return _of_guided_search(language, run, earlier, values)
    if rule == "g":  # the cost so far alone, as in Dijkstra's
        return _of_search_by_cost(language, run, earlier, values)
    return _wordings(language, "spreads" if run.entry.name == "bfs" else "best", **values)


def _of_guided_search(
    language: Language, run: Run, earlier: Sequence[Run], values: dict[str, str]
) -> list[str]:
    """Say what the run's estimate saved, if an earlier search without one took more steps."""
    for other in earlier:
        goes_by_cost_alone = _deciding_rule(other) == "g"
        if goes_by_cost_alone and other.search.steps > run.search.steps:
            saving = _saving_words(language, run, other, common_unit([run, *earlier]))
            return _wordings(
                language, "guided", saving=saving, other=_name(language, other), **values
            )
    return _wordings(language, "best", **values)


def _of_search_by_cost(
    language: Language, run: Run, earlier: Sequence[Run], values: dict[str, str]
) -> list[str]:
    """Say why a search that goes by the cost so far, as Dijkstra's does, finds a best route."""
    if not run.space.weighted and any(_is_bfs_in_same_order(run, other) for other in earlier):
        return _wordings(language, "like_bfs", **values)
    return _wordings(language, "spreads" if run.space.moves_cost_alike else "counts_cost", **values)


def _is_bfs_in_same_order(run: Run, other: Run) -> bool:
    """Return whether `other` is breadth-first, and took the same cells in the same order."""
    return _deciding_rule(other) == "moves" and np.array_equal(run.search.order, other.search.order)


def of_film(language: Language, results: Sequence[Sequence[Run]]) -> list[str]:
    """Say which solvers always found a best route. `results` has the runs on each maze.

    A single maze is summed up as a race. Nothing is said if the mazes had different solvers.
    """
    if len(results) == 1:
        return of_race(language, results[0])
    has_route = [_maze_has_route(runs[0]) for runs in results]
    if not any(has_route):
        return _wordings(language, "no_route")
    by_solver = _runs_by_solver(results)
    if any(len(runs) < len(results) for runs in by_solver):
        return []  # the mazes had different solvers, so no total is fair
    where = language("takeaway.everywhere" if all(has_route) else "takeaway.where_routed")
    surest = [runs for runs in by_solver if _always_found_best(runs)]
    if not surest:
        is_uneven = any(run.account.terms for run in chain.from_iterable(results))
        return [] if is_uneven else _wordings(language, "never", where=where)
    return _of_surest(language, surest, where)


def _runs_by_solver(results: Sequence[Sequence[Run]]) -> list[list[Run]]:
    """Regroup the runs on each maze into a list of runs for each solver."""
    by_solver: dict[object, list[Run]] = {}
    for run in chain.from_iterable(results):
        by_solver.setdefault(run.entry.identity, []).append(run)
    return list(by_solver.values())


def _of_surest(language: Language, surest: list[list[Run]], where: str) -> list[str]:
    """Name the solvers that always found a best route, and any one that searched the least.

    `surest` has a list of runs for each of those solvers. `where` holds words such as "on every
    maze".
    """
    names = _names(language, [runs[0] for runs in surest])
    total_steps = [sum(run.search.steps for run in runs) for runs in surest]
    fewest_steps = min(total_steps)
    runs_of_quickest = surest[total_steps.index(fewest_steps)]
    with_goals = sum(run.steps_with_goal for run in runs_of_quickest)
    is_tie = sum(total <= with_goals for total in total_steps) > 1
    are_comparable = all(contends(run) for run in chain.from_iterable(surest))
    if len(surest) == 1 or is_tie or not are_comparable:
        return _wordings(language, "always", names=names, where=where, n=len(surest))
    name = _name(language, runs_of_quickest[0])
    forms = _wordings(language, "conclusion", names=names, where=where, name=name)
    return _with_scan_remark(language, forms, runs_of_quickest)


def _always_found_best(runs: Sequence[Run]) -> bool:
    """Return whether these runs found a best route on every maze that has a route."""
    return all(run.optimal for run in runs if _maze_has_route(run))


def _maze_has_route(run: Run) -> bool:
    """Return whether the run's maze has any route, even if the run found none."""
    return run.lowest is not None


def _wordings(language: Language, key: str, **values: str | float) -> list[str]:
    """Return the wordings of the phrase `takeaway.KEY`, with the values filled in."""
    return language.forms(f"takeaway.{key}", **values)


def _with_scan_remark(language: Language, forms: list[str], runs: Sequence[Run]) -> list[str]:
    """Add how many cells were scanned by the first solver that jumps, if there is one.

    Such a solver takes few steps, and those alone would hide most of its work.
    """
    jumping = [run for run in runs if run.search.scanned]
    if not jumping:
        return forms
    first = jumping[0]
    same_solver = [run for run in jumping if run.entry.identity == first.entry.identity]
    cells = sum(run.search.scanned or 0 for run in same_solver)
    return with_remark(forms, language("takeaway.scans", name=_name(language, first), n=cells))


def _deciding_rule(run: Run) -> str:
    """Return a word for what decides which cell the solver takes next.

    It is "g" for the cost so far, "h" for the estimate, "f" for both and "none" for neither. It is
    "moves" for the number of moves, "own" for a user's solver, and otherwise the solver's name.
    """
    if run.entry.is_own:
        return "own"
    if run.entry.name in ("bfs", "iddfs"):
        return "moves"
    if run.entry.name not in ("astar", "best-first", "dijkstra"):
        return run.entry.name
    # These three are one search with different weights. An estimate of 0 counts as none.
    g_weight, h_weight = run.search.weights
    is_named_zero = run.entry.settings.get("heuristic") == "zero"
    if h_weight and not is_named_zero and not estimates.are_all_zero(run):
        return "f" if g_weight else "h"
    return "g" if g_weight else "none"


def _name(language: Language, run: Run) -> str:
    return solver_name(language, run.entry)


def _names(language: Language, runs: Sequence[Run]) -> str:
    return solver_names(language, [run.entry for run in runs])


def _best_route_words(language: Language, run: Run) -> str:
    """Return the words for a best route: a cheapest one if there are costs, else a shortest."""
    return language("takeaway.cheapest" if run.space.has_costs else "takeaway.shortest")


def _work_words(language: Language, run: Run, unit: str) -> str:
    """Return the run's count of steps with its unit, such as "42 cells" or "42 steps"."""
    return language("count.cells" if unit == "explored" else f"count.{unit}", n=run.search.steps)


def _saving_words(language: Language, run: Run, other: Run, unit: str) -> str:
    """Return the words for how much less work `run` did than `other`, as a percentage."""
    share = min(_LARGEST_SAVING, 1 - run.search.steps / other.search.steps)
    key = "takeaway.fewer_cells" if unit == "explored" else "takeaway.fewer_steps"
    return language(key, percent=small_percent(language, share))
