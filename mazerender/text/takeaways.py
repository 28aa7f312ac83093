"""The sentence on which a chapter ends, worked out from the results. Each comes long to short."""

from collections.abc import Sequence

from mazerender.spec.language import Language, capitalised
from mazerender.text.names import cell_place, solver_name
from mazerender.text.results import small_percent, verdict_forms
from mazerender.trace.study import Run, winners

_MOST_NAMES = 3
_WORDS_A_SECOND = 3.5


def reading_seconds(sentence: str) -> float:
    return 1 + len(sentence.split()) / _WORDS_A_SECOND if sentence else 0


def of_race(language: Language, runs: Sequence[Run]) -> list[str]:
    first, best, won = runs[0], _best(language, runs[0]), winners(runs)
    if not runs[1:]:
        return of_close_up(language, first, runs)
    if first.lowest is None:
        return _say(language, "no_route")
    optimal, routed = [r for r in runs if r.optimal], [r for r in runs if r.cost is not None]
    if not routed:
        return _say(language, "all_gave_up")
    if not optimal:
        worse = verdict_forms(language, min(routed, key=lambda run: run.cost or 0))[0]
        return _say(language, "none_best", best=best, worse=worse)
    if not won:  # their counts cannot be compared
        return _say(language, "found", names=_names(language, optimal), best=best, n=len(optimal))
    if won[1:]:
        return _say(
            language, "tie", names=_names(language, won), best=best, work=_work(language, won[0])
        )
    name, others = _names(language, won), [r for r in optimal if r.ranked and r is not won[0]]
    if _may_miss(won[0]):
        return _say(language, "wins_by_luck", name=name, best=best, work=_work(language, won[0]))
    if not optimal[1:]:
        return _say(language, "only_best", name=name, best=best)
    if not others:
        return _say(language, "wins_alone", name=name, best=best, work=_work(language, won[0]))
    second = min(others, key=lambda run: run.search.steps)
    saving = _saving(language, won[0], second)
    return _say(
        language, "wins", name=name, best=best, saving=saving, other=_names(language, [second])
    )


def of_close_up(language: Language, run: Run, rivals: Sequence[Run]) -> list[str]:
    """Why its route is or is not the best."""
    values = {
        "name": _names(language, [run]),
        "best": _best(language, run),
        "work": _work(language, run),
    }
    rule, search = _rule(run), run.search
    if run.lowest is None:
        return _say(language, "no_route")
    if run.cost is None:
        return _say(language, "beam_gave_up" if rule == "beam" else "gave_up", **values)
    if run.better_way is not None:
        cell, worse = cell_place(run, run.better_way[0]), verdict_forms(language, run)[0]
        return _say(language, "wrong_turn", cell=cell, worse=worse, **values)
    if not run.optimal:
        reason = "overestimates" if search.may_overestimate else rule
        key = reason if reason in ("overestimates", "moves", "h", "dfs", "beam") else "plain"
        return _say(language, f"worse_{key}", worse=verdict_forms(language, run)[0], **values)
    if _may_miss(run):
        return _say(language, "lucky", **values)
    if search.rounds and len(search.rounds.limits) > 1:
        return _say(language, "rounds", n=len(search.rounds.limits), **values)
    if search.from_goal is not None:
        return _say(language, "best", **values)
    if rule == "g" and not run.maze.weighted:
        return _say(language, "like_bfs", **values)
    blind = [r for r in rivals if _rule(r) == "g" and r.search.steps > search.steps]
    if rule == "f" and blind:
        saving, other = _saving(language, run, blind[0]), _names(language, blind[:1])
        return _say(language, "guided", saving=saving, other=other, **values)
    key = "spreads" if run.entry.name == "bfs" else "counts_cost" if rule == "g" else "best"
    return _say(language, key, **values)


def of_film(language: Language, results: Sequence[Sequence[Run]]) -> list[str]:
    """The conclusion from the runs on each maze."""
    if len(results) == 1:
        return of_race(language, results[0])
    routed = [
        {run.entry.identity: run for run in runs} for runs in results if runs[0].lowest is not None
    ]
    if not routed:
        return _say(language, "no_route")
    where = language(
        "takeaway.everywhere" if len(routed) == len(results) else "takeaway.where_routed"
    )
    everywhere = [
        [runs[key] for runs in routed] for key in routed[0] if all(key in runs for runs in routed)
    ]
    always = [runs for runs in everywhere if all(run.optimal for run in runs)]
    if not always:
        return _say(language, "never", where=where)
    names = _names(language, [runs[0] for runs in always])
    totals = {runs[0]: sum(run.search.steps for run in runs) for runs in always if runs[0].ranked}
    quickest = [run for run, total in totals.items() if total == min(totals.values())]
    if len(quickest) != 1 or not always[1:]:
        return _say(language, "always", names=names, where=where, n=len(always))
    return _say(language, "conclusion", names=names, where=where, name=_names(language, quickest))


def _say(language: Language, key: str, **values: str | float) -> list[str]:
    return language.forms(f"takeaway.{key}", **values)


def _rule(run: Run) -> str:
    """What the solver goes by: g, h, f, moves, or its own name."""
    if run.entry.is_own:
        return "own"
    if run.entry.name in ("bfs", "iddfs"):
        return "moves"
    if run.entry.name not in ("astar", "best-first", "dijkstra"):
        return run.entry.name
    g, h = run.search.weights
    if run.entry.settings.get("heuristic") == "zero":
        h = 0
    return "f" if g and h else "g" if g else "h" if h else "none"


def _may_miss(run: Run) -> bool:
    """Whether its way of searching can end on a worse route in such a maze."""
    blind_to_cost = _rule(run) == "moves" and run.maze.weighted
    return run.search.may_overestimate or blind_to_cost or _rule(run) in ("h", "dfs", "beam")


def _names(language: Language, runs: Sequence[Run]) -> str:
    if len(runs) > _MOST_NAMES:
        return capitalised(language("takeaway.searches", n=len(runs)))
    return language.listed([solver_name(language, run.entry) for run in runs])


def _best(language: Language, run: Run) -> str:
    return language("takeaway.shortest" if run.maze.costs is None else "takeaway.cheapest")


def _work(language: Language, run: Run) -> str:
    key = "count.cells" if run.search.unit == "explored" else f"count.{run.search.unit}"
    return language(key, n=run.search.steps)


def _saving(language: Language, run: Run, other: Run) -> str:
    share = min(0.99, 1 - run.search.steps / other.search.steps)
    in_cells = run.search.unit == other.search.unit == "explored"
    key = "takeaway.fewer_cells" if in_cells else "takeaway.fewer_steps"
    return language(key, percent=small_percent(language, share))
