"""What is said of each step of a worked example."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Literal, NamedTuple

from mazerender.maze.grid import CellGrid
from mazerender.spec.language import Language
from mazerender.text.results import cost_places, route_length, verdict_forms
from mazerender.trace.worked import Step, Worked, ties

Part = Literal["start", "take", "goal", "add", "limit", "back"]

MOST_PLACES = 9


class Slide(NamedTuple):
    step: Step
    done: str  # what the step did
    why: str  # why the next is next
    lit: tuple[Part, ...]  # of the pseudocode
    traced: int = 0  # cells of the route, back from the goal


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + ascii_uppercase[x % 26]


def cell_name(grid: CellGrid, cell: int) -> str:
    ((x, y),) = grid.points([cell])
    return f"{column_name(x)}{y + 1}"


def decimal_places(worked: Worked, fewest: int = 2) -> int:
    """As many as the costs have, and as it takes to tell the values apart."""
    return min(max(fewest, cost_places(worked.run.maze), worked.telling_places), MOST_PLACES)


def measure_names(language: Language, worked: Worked) -> list[str]:
    return [language("frontier.moves") if m == "moves" else m for m in worked.measures]


def _restarts(worked: Worked, step: Step) -> bool:
    return not step.frontier and step.number < worked.run.search.steps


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
    if step.took is None:
        done = language("step.start", cell=cell_name(grid, worked.run.maze.start))
        return Slide(step, done, _why(language, worked, step), ("start",))
    took = cell_name(grid, step.took.cell)
    if step.number == search.steps and search.route is not None:
        why = language("step.follow" if len(search.route) > 1 else "step.at_goal")
        return Slide(step, language("step.goal", cell=took), why, ("take", "goal"))
    lit: tuple[Part, ...] = ("take", "add")
    if step.dropped or _restarts(worked, step):
        lit = (*lit, "limit")
    done = _done(language, worked, step, took)
    return Slide(step, done, _why(language, worked, step), lit)


def _done(language: Language, worked: Worked, step: Step, took: str) -> str:
    """What a step did. The cells are named in the order in which they were added."""

    def names(cells: Iterable[int]) -> str:
        return language.listed([cell_name(worked.run.maze.grid, cell) for cell in cells])

    added = list(step.changes) if worked.renews else step.cells("new")
    if added:
        sentences = [language("step.took", cell=took, cells=names(added))]
    else:
        sentences = [language("step.took_only", cell=took)]

    remarks = {
        "step.renewed" if worked.renews else "step.improved": step.cells("better"),
        "step.moved_up": step.cells("moved"),
        "step.reopened": step.cells("reopened"),
        "step.dropped": step.dropped,
    }
    for phrase, cells in remarks.items():
        if cells:
            sentences.append(language(phrase, cells=names(cells), n=len(cells)))
    return " ".join(sentences)


def _why(language: Language, worked: Worked, step: Step) -> str:
    run, grid, places = worked.run, worked.run.maze.grid, decimal_places(worked)
    if _restarts(worked, step):
        limit = language.decimal(run.search.limit_at(step.number + 1) or 0, places)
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
    if not ties(value, worked.value(second, measure)):
        return language(
            "step.next_lowest", cell=cell, measure=measure, value=language.decimal(value, places)
        )
    values, tie = {"cell": cell, "other": cell_name(grid, second.cell)}, run.entry.settings["tie"]
    if tie == "h" and measure == "f":
        if not ties(first.h, second.h):
            return language("step.tie_h", **values)
        measure = language.listed(["f", "h"])
    return language(
        "step.tie_newest" if tie == "newest" else "step.tie_oldest", measure=measure, **values
    )
