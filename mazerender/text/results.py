"""What is said of a solver's result."""

import math

from mazerender.maze.graph import MazeGraph
from mazerender.spec.language import Language
from mazerender.text.names import maze_facts, solver_name
from mazerender.trace.study import Run, Study


def verdict_forms(language: Language, run: Run) -> list[str]:
    """From "23% longer" to "+23%"."""
    by_cost = run.maze.costs is not None
    if run.cost is None:
        return language.forms("verdict.no_route" if run.lowest is None else "verdict.gave_up")
    if run.optimal:
        return language.forms("verdict.cheapest" if by_cost else "verdict.shortest")
    if run.excess is None:
        return language.forms("verdict.detour")
    percent = small_percent(language, run.excess)
    return language.forms("verdict.costlier" if by_cost else "verdict.longer", percent=percent)


def small_percent(language: Language, share: float) -> str:
    """Never 0% for something that is more than nothing."""
    return language.percent(share) if share >= 0.01 else f"<{language.percent(0.01)}"


def route_length(language: Language, run: Run) -> str:
    """The route's moves, or its cost where the two differ."""
    if run.cost is None or run.moves is None:
        return ""
    if run.maze.weighted:
        return language("count.cost", n=cost_text(language, run.maze, run.cost))
    return language("count.moves", n=run.moves)


def cost_places(maze: MazeGraph) -> int:
    """The decimals that a maze's costs need, up to four digits of the lowest. One at least."""
    most = 3 - math.floor(math.log10(maze.lowest_cost))
    return max(1, most if maze.cost_decimals is None else min(most, maze.cost_decimals))


def cost_text(language: Language, maze: MazeGraph, cost: float) -> str:
    return language.decimal(cost, cost_places(maze))


def count_text(language: Language, run: Run, step: int) -> str:
    """A run's count after that step, for a column of counts. It says where its own unit differs."""
    if not run.ranked:
        return language("count.read", n=step)
    return with_scanned(language, run, step, language.number(step))


def with_scanned(language: Language, run: Run, step: int, count: str) -> str:
    if run.search.scan is None:
        return count
    return f"{count} ({language('count.scanned', n=int(run.search.scan.counts[step]))})"


def structure_sentence(language: Language, loops: int, parts: int) -> str:
    faults = [language("structure.parts", n=parts)] if parts > 1 else []
    faults += [language("structure.loops", n=loops)] if loops else []
    return " ".join(faults) or language("structure.perfect")


def alt_sentences(language: Language, study: Study, runs: list[Run]) -> list[str]:
    facts = ", ".join(maze_facts(language, study))
    if not runs:
        return [language("alt.dead_ends", facts=facts, n=study.maze.dead_ends)]
    sentences = [language("alt.maze", facts=facts)]
    for run in runs:
        result = filter(None, [route_length(language, run), verdict_forms(language, run)[0]])
        solver = solver_name(language, run.entry)
        steps = language("count.steps" if run.ranked else "count.read", n=run.search.steps)
        steps = with_scanned(language, run, run.search.steps, steps)
        sentences.append(
            language("alt.result", solver=solver, result=", ".join(result), steps=steps)
        )
    return sentences
