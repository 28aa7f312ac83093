"""The answers of a worksheet: a row for each step, and the route."""

from mazerender.spec.language import Language, capitalised
from mazerender.text.results import route_length
from mazerender.text.steps import decimal_places, measure_names, why_no_route
from mazerender.trace.run import Run
from mazerender.trace.worked import Known, Step, Worked


def answer_headings(language: Language, worked: Worked) -> list[str]:
    """Return the headings of the table of answers."""
    number_headings = measure_names(language, worked)
    if worked.run.search.rounds:
        number_headings.append(language("column.limit"))
    step = capitalised(language("sheet.step"))
    took = capitalised(language("sheet.took"))
    return [step, took, *number_headings, capitalised(language("sheet.frontier"))]


def answer_rows(language: Language, worked: Worked) -> list[list[str]]:
    """Return a row for each step that takes a cell, to stand under `answer_headings`."""
    places = decimal_places(worked)
    return [_answer_row(language, worked, step, places) for step in worked.steps[1:]]


def _answer_row(language: Language, worked: Worked, step: Step, places: int) -> list[str]:
    """Return the step's number, the cell that it took, that cell's values, and the frontier."""
    assert step.took
    values = [worked.value(step.took, measure) for measure in worked.measures]
    if step.limit is not None:  # a search that deepens also shows its round's limit
        values.append(step.limit)
    numbers = [language.decimal(value, places) for value in values]
    waiting = [_waiting_cell(language, worked, entry, places) for entry in step.frontier]
    taken = worked.run.space.name(step.took.cell)
    return [str(step.number), taken, *numbers, ", ".join(waiting)]


def _waiting_cell(language: Language, worked: Worked, entry: Known, places: int) -> str:
    """Return the name of a cell on the frontier, and its priority if it has one, as in B3 (7)."""
    name = worked.run.space.name(entry.cell)
    if worked.structure not in ("priority", "beam"):
        return name
    priority = language.decimal(worked.value(entry, worked.measures[0]), places)
    return f"{name}\N{NO-BREAK SPACE}({priority})"


def route_answer(language: Language, run: Run) -> str:
    """Return the route's cells and its length, or say why the search found none."""
    if run.search.route is None:
        return why_no_route(language, run)
    names = [run.space.name(cell) for cell in run.search.route]
    cells = (" → " if run.space.has_spaces_in_names else " ").join(names)
    return language("sheet.route", route=f"{cells} ({route_length(language, run)})")
