"""What is said of a solver's result."""

import math

from mazerender.maze.space import Space
from mazerender.spec.language import Language
from mazerender.text.counts import total_text
from mazerender.text.names import maze_facts, solver_name
from mazerender.trace.run import Run
from mazerender.trace.study import Study


def verdict_forms(language: Language, run: Run) -> list[str]:
    """Return the verdict from long to short, as from "23% longer" to "+23%"."""
    by_cost = run.space.has_costs
    if run.cost is None:
        return language.forms("verdict.no_route" if run.lowest is None else "verdict.gave_up")
    if run.optimal:
        return language.forms("verdict.cheapest" if by_cost else "verdict.shortest")
    if run.excess is None:
        return language.forms("verdict.detour")
    percent = small_percent(language, run.excess)
    return language.forms("verdict.costlier" if by_cost else "verdict.longer", percent=percent)


def small_percent(language: Language, share: float) -> str:
    """Spell a share, but never as 0% if it is more than nothing."""
    return language.percent(share) if share >= 0.01 else f"<{language.percent(0.01)}"


def route_length(language: Language, run: Run) -> str:
    """Return the route's moves, or its cost where the two differ."""
    if run.cost is None or run.moves is None:
        return ""
    if run.space.weighted:
        return language("count.cost", n=cost_text(language, run.space, run.cost))
    return language("count.moves", n=run.moves)


def cost_places(space: Space) -> int:
    """Return the decimals that the costs need: one at least, and four digits at most."""
    most = 3 - math.floor(math.log10(space.lowest_cost))
    needed = most if space.cost_decimals is None else space.cost_decimals
    return max(1, min(most, needed))


def cost_text(language: Language, space: Space, cost: float) -> str:
    return language.decimal(cost, cost_places(space))


def structure_sentence(language: Language, loops: int, parts: int) -> str:
    faults = []
    if parts > 1:
        faults.append(language("structure.parts", n=parts))
    if loops:
        faults.append(language("structure.loops", n=loops))
    return " ".join(faults) or language("structure.perfect")


def alt_sentences(language: Language, study: Study, runs: list[Run]) -> list[str]:
    facts = ", ".join(maze_facts(language, study))
    if not runs:
        return [language("alt.dead_ends", facts=facts, n=study.space.dead_ends)]
    return [language("alt.maze", facts=facts), *(_alt_result(language, run) for run in runs)]


def _alt_result(language: Language, run: Run) -> str:
    result = verdict_forms(language, run)[0]
    if run.cost is not None:
        result = f"{route_length(language, run)}, {result}"
    solver = solver_name(language, run.entry)
    return language("alt.result", solver=solver, result=result, steps=total_text(language, run))
