"""What is said of a worked example: its steps, its pseudocode and its rules."""

import cmath
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Literal, NamedTuple

from mazerender.maze.grid import Grid
from mazerender.spec.language import Language
from mazerender.text.results import route_length, verdict_forms
from mazerender.trace.solvers.textbook import exits_in
from mazerender.trace.worked import Step, Worked

Part = Literal["start", "take", "goal", "add", "limit", "back"]

_ARROWS = "→↘↓↙←↖↑↗"


class Slide(NamedTuple):
    step: Step
    done: str  # what the step did
    why: str  # why the next is next
    lit: tuple[Part, ...]  # of the pseudocode
    traced: int = 0  # cells of the route, back from the goal


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + ascii_uppercase[x % 26]


def cell_name(grid: Grid, cell: int) -> str:
    ((x, y),) = grid.points([cell])
    return f"{column_name(x)}{y + 1}"


def slides(language: Language, worked: Worked) -> list[Slide]:
    """One for each step, and then one for each move back along the route."""
    run, grid, last = worked.run, worked.run.maze.grid, worked.steps[-1]
    found = [_slide(language, worked, step) for step in worked.steps]
    route = [] if run.search.route is None else run.search.route.tolist()[::-1]
    for index, cell in enumerate(route[:-1], 1):
        done = language(
            "step.back", cell=cell_name(grid, cell), parent=cell_name(grid, route[index])
        )
        why = language("step.back_on")
        if index == len(route) - 1:
            why = language(
                "step.route",
                length=route_length(language, run),
                verdict=verdict_forms(language, run)[0],
            )
        found.append(Slide(last, done, why, ("back",), index + 1))
    return found


def _slide(language: Language, worked: Worked, step: Step) -> Slide:
    grid, search = worked.run.maze.grid, worked.run.search

    def names(cells: Sequence[int]) -> str:
        return language.listed([cell_name(grid, cell) for cell in cells])

    if step.took is None:
        return Slide(
            step,
            language("step.start", cell=names(step.added)),
            _why(language, worked, step),
            ("start",),
        )
    took = names([step.took.cell])
    if step.number == search.steps and search.route is not None:
        why = language("step.follow" if len(search.route) > 1 else "step.at_goal")
        return Slide(step, language("step.goal", cell=took), why, ("take", "goal"))
    done = [
        language("step.took", cell=took, cells=names(step.added))
        if step.added
        else language("step.took_only", cell=took)
    ]
    if step.improved:
        key = (
            "step.moved_up"
            if worked.structure == "stack" and not search.rounds
            else "step.improved"
        )
        done.append(language(key, cells=names(step.improved)))
    if step.dropped:
        done.append(language("step.dropped", cells=names(step.dropped)))
    lit: tuple[Part, ...] = ("take", "add")
    if step.dropped or (search.rounds and not step.frontier):
        lit = (*lit, "limit")
    return Slide(step, " ".join(done), _why(language, worked, step), lit)


def _why(language: Language, worked: Worked, step: Step) -> str:
    run, grid = worked.run, worked.run.maze.grid
    if not step.frontier and step.number < run.search.steps:
        limit = language.decimal(run.search.limit_at(step.number + 1) or 0)
        return language("step.restart", cell=cell_name(grid, run.maze.start), limit=limit)
    if not step.frontier:
        return language("step.no_route" if run.lowest is None else "step.gave_up")
    first, *others = step.frontier
    cell, measure = cell_name(grid, first.cell), worked.measures[0]
    if not others:
        return language("step.next_only", cell=cell)
    if worked.structure != "priority":
        return language(f"step.next_{worked.structure}", cell=cell)
    second, value = others[0], worked.value(first, measure)
    if value != worked.value(second, measure):
        return language(
            "step.next_lowest", cell=cell, measure=measure, value=language.decimal(value)
        )
    values, tie = {"cell": cell, "other": cell_name(grid, second.cell)}, run.entry.settings["tie"]
    if tie == "h" and measure == "f":
        if first.h != second.h:
            return language("step.tie_h", **values)
        measure = language.listed(["f", "h"])
    return language(
        "step.tie_newest" if tie == "newest" else "step.tie_oldest", measure=measure, **values
    )


def taking_rule(language: Language, worked: Worked) -> list[str]:
    """What the frontier gives up first, from long to short."""
    if worked.structure != "priority":
        return language.forms(f"frontier.{worked.structure}_rule")
    measure, tie = worked.measures[0], worked.run.entry.settings["tie"]
    tie = "oldest" if tie == "h" and measure != "f" else tie
    return language.forms(f"frontier.tie_{tie}", measure=measure)


def pseudocode(language: Language, worked: Worked) -> list[tuple[Part, int, str]]:
    """Each line with its part and its indent."""
    structure, measure, deepens = (
        worked.structure,
        worked.measures[0],
        bool(worked.run.search.rounds),
    )
    neighbours = (
        "within" if deepens else {"priority": "cheaper", "stack": "untaken"}.get(structure, "new")
    )
    lines: list[tuple[Part, int, str]] = [
        ("start", 0, language("code.loop")),
        ("take", 1, language(f"code.take_{structure}", measure=measure)),
        ("goal", 1, language("code.goal")),
        ("add", 1, language(f"code.add_{neighbours}")),
    ]
    if structure == "beam":
        lines.append(("limit", 1, language("code.drop", n=worked.run.entry.settings["width"])))
    if deepens:
        lines.append(("limit", 0, language("code.restart")))
    return [*lines, ("back", 0, language("code.back"))]


def rules(language: Language, worked: Worked) -> list[str]:
    """All that fixes the answer."""
    run, maze, settings = worked.run, worked.run.maze, worked.run.entry.settings
    goals = language.listed([cell_name(maze.grid, goal) for goal in maze.goals])
    found = [
        language("rules.ends", start=cell_name(maze.grid, maze.start), goal=goals),
        language(
            "rules.moves" if worked.measures == ("moves",) or not maze.weighted else "rules.costs"
        ),
        language("rules.diagonal") if maze.diagonal else "",
        language("rules.take", rule=taking_rule(language, worked)[0]),
        language(
            "rules.preference" if worked.structure == "stack" else "rules.order",
            order=_neighbour_order(worked),
        ),
    ]
    if run.search.rounds:
        found.append(
            language(
                "rules.rounds",
                measure=language("frontier.moves") if worked.measures == ("moves",) else "f",
            )
        )
    else:
        found.append(language(f"rules.again_{worked.structure}", n=settings.get("width", 0)))
    if "h" in worked.measures:
        heuristic = settings["heuristic"]
        if heuristic == "auto":
            heuristic = (
                "octile" if maze.diagonal else "manhattan" if maze.grid.is_square else "auto"
            )
        formula = language(f"rules.h_{heuristic}") if isinstance(heuristic, str) else str(heuristic)
        factor = (
            maze.lowest_cost * run.search.weights[1]
            if isinstance(heuristic, str)
            else run.search.weights[1]
        )
        found.append(
            language(
                "rules.h",
                formula=formula if factor == 1 else f"{language.decimal(factor)} × ({formula})",
            )
        )
    if "f" in worked.measures:
        weight = run.search.weights[0]
        found.append(
            language("rules.f")
            if weight == 1
            else language("rules.f_weighted", weight=language.decimal(weight))
        )
    return [*filter(None, found), language("rules.goal")]


def _neighbour_order(worked: Worked) -> str:
    """As arrows, read off the middle cell of an open grid of the same kind."""
    maze = worked.run.maze.opened(3, 3)
    stacked = worked.structure == "stack"
    exits = exits_in(maze, worked.run.entry.settings["order"], backwards=stacked)[4]
    headings = (maze.grid.centres[4 + offset] - maze.grid.centres[4] for offset, _ in exits)
    arrows = [_ARROWS[round(cmath.phase(heading) / (cmath.pi / 4)) % 8] for heading in headings]
    return " ".join(arrows[::-1] if stacked else arrows)
