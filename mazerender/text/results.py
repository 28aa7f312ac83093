"""What is said of a solver's result."""

import math

from mazerender.maze.space import Space
from mazerender.spec.language import Language
from mazerender.text.counts import total_text
from mazerender.text.names import maze_facts, solver_name
from mazerender.trace.account import Terms
from mazerender.trace.run import Run
from mazerender.trace.study import Study

_ONE_PERCENT = 0.01
_MOST_DIGITS = 4


def verdict_forms(language: Language, run: Run) -> list[str]:
    """Return the verdict from long to short, as from "23% longer" to "+23%"."""
    if run.account.error:
        return language.forms("verdict.failed" if run.has_failed else "verdict.wrong_route")
    if terms := run.account.terms:
        return language.forms(f"verdict.{key_of_terms(terms)}", percent=excess_of(language, terms))
    by_cost = run.space.has_costs
    if run.cost is None:  # it found no route: either there is none, or it missed one
        return language.forms("verdict.no_route" if run.lowest is None else "verdict.gave_up")
    if run.optimal:
        return language.forms("verdict.cheapest" if by_cost else "verdict.shortest")
    if run.excess is None:  # the best route costs 0, so no percentage can be given
        return language.forms("verdict.detour")
    percent = small_percent(language, run.excess)
    return language.forms("verdict.costlier" if by_cost else "verdict.longer", percent=percent)


def key_of_terms(terms: Terms) -> str:
    """Return the end of the key of the phrases for a result on a solver's own terms."""
    return f"{terms.rule}_{'met' if terms.are_met else 'missed'}"


def excess_of(language: Language, terms: Terms) -> str:
    return small_percent(language, terms.given / terms.best - 1) if terms.best else ""


def small_percent(language: Language, share: float) -> str:
    """Return a share as a percentage. A tiny one is "<1%", so that it never reads as 0%."""
    if share >= _ONE_PERCENT:
        return language.percent(share)
    return f"<{language.percent(_ONE_PERCENT)}"


def with_remark(forms: list[str], remark: str) -> list[str]:
    """Return each wording of a sentence with the remark after it."""
    return [f"{form} {remark}" for form in forms]


def route_length(language: Language, run: Run) -> str:
    """Return the route's moves, or its cost where the two may differ; "" if it has no route."""
    if run.cost is None or run.moves is None:
        return ""
    if run.space.weighted:
        return language("count.cost", n=cost_text(language, run.space, run.cost))
    return language("count.moves", n=run.moves)


def distance_text(language: Language, space: Space, distance: float) -> str:
    """Say how far from the goal a search still is, or give a dash if no way leads there."""
    if math.isinf(distance):
        return "–"
    return language("standings.away", distance=cost_text(language, space, distance))


def terrain_sentence(language: Language, space: Space) -> str:
    """Say what the tint of a maze's cells means, or nothing if it has none."""
    costs = space.given_costs
    if space.subject != "maze" or costs is None or len(costs) < 2:
        return ""
    lowest = cost_text(language, space, costs[0])
    highest = cost_text(language, space, costs[-1])
    key = "maze.one_tint" if len(costs) == 2 else "maze.tints"
    return language(key, lowest=lowest, highest=highest)


def cost_places(space: Space) -> int:
    """Return how many decimals to show in costs.

    That is as many as the costs have, but no more than give the lowest cost of a move four
    significant digits, and always at least one.
    """
    digits_before_point = math.floor(math.log10(space.lowest_cost)) + 1  # 2 for 25, -1 for 0.05
    most_places = _MOST_DIGITS - digits_before_point
    needed_places = most_places if space.cost_decimals is None else space.cost_decimals
    return max(1, min(most_places, needed_places))


def cost_text(language: Language, space: Space, cost: float) -> str:
    if space.is_in_metres:
        return _length_text(language, cost)
    return language.decimal(cost, cost_places(space))


def _length_text(language: Language, metres: float) -> str:
    """Spell a length to three digits or more, so that a difference of 1% shows."""
    if round(metres) < 1000:
        return language("count.metres", n=round(metres))
    places = 2 if metres < 9995 else 1
    return language("count.kilometres", n=language.fixed(metres / 1000, places))


def edge_cost_text(language: Language, space: Space, cost: float) -> str:
    """Spell an edge's cost as it was given, since readers add these up; or else as any cost."""
    is_short = space.cost_decimals is not None and space.cost_decimals <= _MOST_DIGITS
    return language.decimal(cost, _MOST_DIGITS) if is_short else cost_text(language, space, cost)


def structure_sentence(language: Language, loops: int, parts: int) -> str:
    """Say how many separate parts and loops a maze has, or that it is perfect."""
    faults = []
    if parts > 1:
        faults.append(language("structure.parts", n=parts))
    if loops:
        faults.append(language("structure.loops", n=loops))
    return " ".join(faults) or language("structure.perfect")


def alt_sentences(language: Language, study: Study, runs: list[Run]) -> list[str]:
    """Return the alt text of a picture: a sentence on the maze, and one on each run.

    Without runs, the one sentence also counts the maze's dead ends.
    """
    language = language.about(study.space.subject)
    facts = ", ".join(maze_facts(language, study))
    if not runs:
        return [language("alt.dead_ends", facts=facts, n=study.space.dead_ends)]
    return [language("alt.maze", facts=facts), *(_alt_result(language, run) for run in runs)]


def _alt_result(language: Language, run: Run) -> str:
    """Return a sentence with the solver's name, its route and its count of steps."""
    solver = solver_name(language, run.entry)
    if run.has_failed:
        return language("takeaway.failed", name=solver)
    result = verdict_forms(language, run)[0]
    if run.cost is not None:
        result = f"{route_length(language, run)}, {result}"
    return language("alt.result", solver=solver, result=result, steps=total_text(language, run))
