"""The sentence on which a chapter ends, worked out from the results. Each comes long to short.

Every `return` here stands under the condition that makes its sentence true.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from mazerender.spec.language import Language
from mazerender.text.names import cell_place, solver_names
from mazerender.text.results import small_percent, verdict_forms
from mazerender.trace.contest import common_unit, contenders, contest_winners, winners
from mazerender.trace.run import Run

_WORDS_A_SECOND = 3.5


def reading_seconds(sentence: str) -> float:
    return 1 + len(sentence.split()) / _WORDS_A_SECOND if sentence else 0


def of_race(language: Language, runs: Sequence[Run]) -> list[str]:
    """Say who won, and by how much. Counts are in the one unit that the race's panels use."""
    if len(runs) == 1:
        return of_close_up(language, runs[0], earlier=[])
    if runs[0].lowest is None:
        return _say(language, "no_route")
    best = _best(language, runs[0])
    routed = [run for run in runs if run.cost is not None]
    optimal = [run for run in runs if run.optimal]
    if not routed:
        return _say(language, "all_gave_up")
    if not optimal:
        worse = verdict_forms(language, min(routed, key=lambda run: run.cost or 0))[0]
        return _say(language, "none_best", best=best, worse=worse)
    if not contest_winners(runs):
        return _say(language, "found", names=_names(language, optimal), best=best, n=len(optimal))
    return _of_winners(language, runs)


def _of_winners(language: Language, runs: Sequence[Run]) -> list[str]:
    won = winners(runs)
    winner = won[0]
    unit = common_unit(runs)
    names = _names(language, won)
    best = _best(language, winner)
    work = _work(language, winner, unit)
    others = [run for run in runs if run.optimal and run is not winner]
    rivals = contenders(others)
    if len(won) > 1:
        forms = _say(language, "tie", names=names, best=best, work=work)
    elif winner.search.is_sure is False and not winner.has_only_route:
        forms = _say(language, "wins_by_luck", name=names, best=best, work=work)
    elif not others:
        forms = _say(language, "only_best", name=names, best=best)
    elif not rivals:
        forms = _say(language, "wins_alone", name=names, best=best, work=work)
    else:
        second = min(rivals, key=lambda run: run.search.steps)
        saving = _saving(language, winner, second, unit)
        other = _names(language, [second])
        forms = _say(language, "wins", name=names, best=best, saving=saving, other=other)
    return _with_scan(language, forms, won)


def of_close_up(language: Language, run: Run, earlier: Sequence[Run]) -> list[str]:
    """Say why its route is or is not the best. Compare it only with runs shown `earlier`."""
    if run.lowest is None:
        return _say(language, "no_route")
    values = {
        "name": _names(language, [run]),
        "best": _best(language, run),
        "work": _work(language, run, run.search.unit),
    }
    if run.cost is None:
        forms = _say(language, "beam_gave_up" if _rule(run) == "beam" else "gave_up", **values)
    elif run.optimal:
        forms = _of_best_route(language, run, earlier, values)
    else:
        forms = _of_worse_route(language, run, values)
    return _with_scan(language, forms, [run])


def _of_worse_route(language: Language, run: Run, values: dict[str, str]) -> list[str]:
    worse = verdict_forms(language, run)[0]
    rule = _rule(run)
    if run.better_way is not None:
        cell = cell_place(run, run.better_way[0])
        return _say(language, "wrong_turn", cell=cell, worse=worse, **values)
    if run.search.flaw:
        reason: str = run.search.flaw
    elif rule == "beam" and not run.space.moves_cost_alike:
        reason = "h"  # it may have kept every cell, and still be misled
    else:
        reason = rule if rule in ("moves", "h", "dfs", "beam") else "plain"
    return _say(language, f"worse_{reason}", worse=worse, **values)


def _of_best_route(
    language: Language, run: Run, earlier: Sequence[Run], values: dict[str, str]
) -> list[str]:
    search = run.search
    rule = _rule(run)
    if search.is_sure is False:
        return _say(language, "only_route" if run.has_only_route else "lucky", **values)
    if search.rounds and len(search.rounds.limits) > 1:
        return _say(language, "rounds", n=len(search.rounds.limits), **values)
    if len(search.reopenings):
        return _say(language, "reopens", n=len(np.unique(search.reopenings[:, 1])), **values)
    if search.from_goal is not None or search.scan:
        return _say(language, "best", **values)
    if rule == "g" and not run.space.weighted and any(_is_twin(run, other) for other in earlier):
        return _say(language, "like_bfs", **values)
    blind = [r for r in earlier if _rule(r) == "g" and r.search.steps > search.steps]
    if rule == "f" and blind:
        saving = _saving(language, run, blind[0], common_unit([run, *earlier]))
        return _say(language, "guided", saving=saving, other=_names(language, blind[:1]), **values)
    if run.entry.name == "bfs" or (rule == "g" and run.space.moves_cost_alike):
        return _say(language, "spreads", **values)
    return _say(language, "counts_cost" if rule == "g" else "best", **values)


def _is_twin(run: Run, other: Run) -> bool:
    """Return whether `other` is breadth-first, and took the same cells in the same order."""
    return _rule(other) == "moves" and np.array_equal(run.search.order, other.search.order)


def of_film(language: Language, results: Sequence[Sequence[Run]]) -> list[str]:
    """Draw the conclusion from the runs on each maze."""
    if len(results) == 1:
        return of_race(language, results[0])
    if all(runs[0].lowest is None for runs in results):
        return _say(language, "no_route")
    by_solver: dict[object, list[Run]] = {}
    for run in chain.from_iterable(results):
        by_solver.setdefault(run.entry.identity, []).append(run)
    if any(len(runs) < len(results) for runs in by_solver.values()):
        return []  # the mazes had different solvers, so no total is fair

    all_routed = all(runs[0].lowest is not None for runs in results)
    where = language("takeaway.everywhere" if all_routed else "takeaway.where_routed")
    always = [runs for runs in by_solver.values() if all(map(_did_its_best, runs))]
    return _of_surest(language, always, where) if always else _say(language, "never", where=where)


def _of_surest(language: Language, always: list[list[Run]], where: str) -> list[str]:
    """`always` has the runs of each solver that found a best route wherever there is one."""
    names = _names(language, [runs[0] for runs in always])
    totals = [sum(run.search.steps for run in runs) for runs in always]
    comparable = all(contenders(runs) == runs for runs in always)
    if len(always) == 1 or not comparable or totals.count(min(totals)) > 1:
        return _say(language, "always", names=names, where=where, n=len(always))
    quickest = always[totals.index(min(totals))]
    name = _names(language, quickest[:1])
    forms = _say(language, "conclusion", names=names, where=where, name=name)
    return _with_scan(language, forms, quickest)


def _did_its_best(run: Run) -> bool:
    return run.lowest is None or bool(run.optimal)


def _say(language: Language, key: str, **values: str | float) -> list[str]:
    return language.forms(f"takeaway.{key}", **values)


def _with_scan(language: Language, forms: list[str], runs: Sequence[Run]) -> list[str]:
    """The few steps of a search that jumps are never given without the cells that it scans."""
    jumping = [run for run in runs if run.search.scanned]
    if not jumping:
        return forms
    its_runs = (run for run in jumping if run.entry.identity == jumping[0].entry.identity)
    cells = sum(run.search.scanned or 0 for run in its_runs)
    scan = language("takeaway.scans", name=_names(language, jumping[:1]), n=cells)
    return [f"{form} {scan}" for form in forms]


def _rule(run: Run) -> str:
    """Return what the solver goes by: g, h, f, moves, or its own name."""
    if run.entry.is_own:
        return "own"
    if run.entry.name in ("bfs", "iddfs"):
        return "moves"
    if run.entry.name not in ("astar", "best-first", "dijkstra"):
        return run.entry.name
    g_weight, h_weight = run.search.weights
    estimate = run.search.estimate
    is_named_zero = run.entry.settings.get("heuristic") == "zero"
    is_all_zero = estimate is not None and not estimate.any()
    if h_weight and not is_named_zero and not is_all_zero:
        return "f" if g_weight else "h"
    return "g" if g_weight else "none"


def _names(language: Language, runs: Sequence[Run]) -> str:
    return solver_names(language, [run.entry for run in runs])


def _best(language: Language, run: Run) -> str:
    return language("takeaway.cheapest" if run.space.has_costs else "takeaway.shortest")


def _work(language: Language, run: Run, unit: str) -> str:
    return language("count.cells" if unit == "explored" else f"count.{unit}", n=run.search.steps)


def _saving(language: Language, run: Run, other: Run, unit: str) -> str:
    share = min(0.99, 1 - run.search.steps / other.search.steps)
    key = "takeaway.fewer_cells" if unit == "explored" else "takeaway.fewer_steps"
    return language(key, percent=small_percent(language, share))
