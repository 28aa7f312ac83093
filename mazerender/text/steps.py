"""What is said of each step of a worked example."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from mazerender.maze.space import Space
from mazerender.spec.language import Language
from mazerender.text.results import cost_places, edge_cost_text, route_length, verdict_forms
from mazerender.trace.run import Run
from mazerender.trace.worked import Known, Step, Worked, ties

CodePart = Literal["start", "take", "goal", "add", "limit", "back"]

MOST_PLACES = 9
_CELLS_OF_LAST_MOVE = 2  # the goal and its parent


class Slide(NamedTuple):
    step: Step
    done: str  # what the step did
    why: str  # why the next is next
    lit: tuple[CodePart, ...]  # of the pseudocode
    traced: int = 0  # cells of the route, back from the goal

    @property
    def text(self) -> str:
        return f"{self.done} {self.why}"


def decimal_places(worked: Worked, fewest: int = 2) -> int:
    """Return as many decimals as the costs have, and as it takes to tell the values apart."""
    needed = max(fewest, cost_places(worked.run.space), worked.telling_places)
    return min(needed, MOST_PLACES)


def measure_names(language: Language, worked: Worked) -> list[str]:
    return [language("frontier.moves") if m == "moves" else m for m in worked.measures]


def neighbour_rows(language: Language, space: Space) -> list[list[str]]:
    """Return each open cell's name beside those of its neighbours, with any costs of the moves."""
    rows = []
    exits = space.exits(measure="cost")
    for cell in np.flatnonzero(space.floor).tolist():
        neighbours = []
        for offset, cost in exits[cell]:
            price = f" ({edge_cost_text(language, space, cost)})" if space.weighted else ""
            neighbours.append(space.name(cell + offset) + price)
        rows.append([space.name(cell), ", ".join(neighbours) or "–"])
    return rows


def _restarts(worked: Worked, step: Step) -> bool:
    """Tell whether the search goes on from an empty frontier, as a deepening search does."""
    return not step.frontier and step.number < worked.run.search.steps


def slides(language: Language, worked: Worked) -> list[Slide]:
    """Return a slide for each step, and then those that trace the route."""
    steps = [_step_slide(language, worked, step) for step in worked.steps]
    return steps + [_route_slide(language, worked, traced) for traced in tracings(worked.run)]


def tracings(run: Run) -> list[int]:
    """Return how many cells each slide of the route shows: its last move, and then all of it.

    A route of one move needs only one slide. Without a route or a move, there is none.
    """
    if not run.moves:
        return []
    if run.moves == 1:
        return [_CELLS_OF_LAST_MOVE]
    return [_CELLS_OF_LAST_MOVE, run.moves + 1]


def _route_slide(language: Language, worked: Worked, traced: int) -> Slide:
    """Return a slide that shows the last `traced` cells of the route, back from the goal.

    Its first sentence says which parents were followed. Its second says that the tracing goes on,
    or judges the route once it is whole.
    """
    run = worked.run
    route = run.search.route
    assert route is not None
    cell_name = run.space.name
    if traced == _CELLS_OF_LAST_MOVE:
        what_was_done = language(
            "step.back", cell=cell_name(route[-1]), parent=cell_name(route[-2])
        )
    else:
        what_was_done = language("step.back_all", cell=cell_name(route[0]))
    if traced < len(route):
        what_follows = language("step.back_on")
    else:
        verdict = verdict_forms(language, run)[0]
        what_follows = language("step.route", length=route_length(language, run), verdict=verdict)
    return Slide(worked.steps[-1], what_was_done, what_follows, ("back",), traced)


def _step_slide(language: Language, worked: Worked, step: Step) -> Slide:
    """Return the slide of one step: what it did, what comes next, and which pseudocode it ran.

    Step 0 takes no cell, and the step that takes the goal adds none, so each has its own words.
    """
    space = worked.run.space
    search = worked.run.search
    if step.took is None:
        done = language("step.start", cell=space.name(space.start))
        return Slide(step, done, _what_comes_next(language, worked, step), ("start",))
    taken_name = space.name(step.took.cell)
    if step.number == search.steps and search.route is not None:
        why = language("step.follow" if len(search.route) > 1 else "step.at_goal")
        return Slide(step, language("step.goal", cell=taken_name), why, ("take", "goal"))
    lit_code: tuple[CodePart, ...] = ("take", "add")
    if step.dropped or _restarts(worked, step):
        lit_code = (*lit_code, "limit")
    done = _what_step_did(language, worked, step, taken_name)
    return Slide(step, done, _what_comes_next(language, worked, step), lit_code)


def _what_step_did(language: Language, worked: Worked, step: Step, taken_name: str) -> str:
    """Say what a step did. The cells are named in the order in which they were added."""

    def names(cells: Iterable[int]) -> str:
        return language.listed([worked.run.space.name(cell) for cell in cells])

    # `renews` says whether a waiting cell that gets a better way counts as added anew.
    added = list(step.changes) if worked.renews else step.cells("new")
    if added:
        sentences = [language("step.took", cell=taken_name, cells=names(added))]
    else:
        sentences = [language("step.took_only", cell=taken_name)]

    cells_by_phrase = {
        "step.renewed" if worked.renews else "step.improved": step.cells("better"),
        "step.moved_up": step.cells("moved"),
        "step.reopened": step.cells("reopened"),
        "step.dropped": step.dropped,
    }
    for phrase, cells in cells_by_phrase.items():
        if cells:
            sentences.append(language(phrase, cells=names(cells), n=len(cells)))
    return " ".join(sentences)


def _what_comes_next(language: Language, worked: Worked, step: Step) -> str:
    """Say what comes after a step, and why."""
    run = worked.run
    if _restarts(worked, step):
        limit = language.decimal(run.search.limit_at(step.number + 1) or 0, decimal_places(worked))
        return language("step.restart", cell=run.space.name(run.space.start), limit=limit)
    if not step.frontier:
        return why_no_route(language, run)
    cell = run.space.name(step.frontier[0].cell)
    if len(step.frontier) == 1:
        return language("step.next_only", cell=cell)
    if worked.structure != "priority":
        return language(f"step.next_{worked.structure}", cell=cell)
    return _why_first(language, worked, *step.frontier[:2])


def why_no_route(language: Language, run: Run) -> str:
    """Say why the search ends without a route: there is none, or it missed one."""
    return language("step.no_route" if run.lowest is None else "step.gave_up")


def _why_first(language: Language, worked: Worked, first: Known, second: Known) -> str:
    """Say why a priority queue takes `first` before `second`.

    Either its deciding number, such as f, is lower, or the two tie. A tie in f may go to the lower
    h. Any tie that is left goes by age or by name, as the solver is set.
    """
    cell = worked.run.space.name(first.cell)
    measure = worked.measures[0]
    value = worked.value(first, measure)
    if not ties(value, worked.value(second, measure)):
        lowest = language.decimal(value, decimal_places(worked))
        return language("step.next_lowest", cell=cell, measure=measure, value=lowest)
    other = worked.run.space.name(second.cell)
    tie_rule = worked.run.tie
    if tie_rule == "h" and measure == "f":
        if not ties(first.h, second.h):
            return language("step.tie_h", cell=cell, other=other)
        measure = language.listed(["f", "h"])  # they tie in both
    if tie_rule == "h":
        tie_rule = "oldest"
    return language(f"step.tie_{tie_rule}", cell=cell, other=other, measure=measure)
