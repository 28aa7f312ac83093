"""The answers of a worksheet: a row for each step, and the route."""

from mazerender.spec.language import Language, capitalised
from mazerender.text.results import route_length
from mazerender.text.steps import decimal_places, measure_names
from mazerender.trace.run import Run
from mazerender.trace.worked import Known, Step, Worked


def answer_headings(language: Language, worked: Worked) -> list[str]:
    numbers = measure_names(language, worked)
    if worked.run.search.rounds:
        numbers.append(language("column.limit"))
    step = capitalised(language("sheet.step"))
    took = capitalised(language("sheet.took"))
    return [step, took, *numbers, capitalised(language("sheet.frontier"))]


def answer_rows(language: Language, worked: Worked) -> list[list[str]]:
    places = decimal_places(worked)
    name = worked.run.space.name

    def waiting(entry: Known) -> str:
        if worked.structure not in ("priority", "beam"):
            return name(entry.cell)
        priority = language.decimal(worked.value(entry, worked.measures[0]), places)
        return f"{name(entry.cell)}\xa0({priority})"

    def row(step: Step) -> list[str]:
        assert step.took
        values = [worked.value(step.took, measure) for measure in worked.measures]
        if step.limit is not None:
            values.append(step.limit)
        numbers = [language.decimal(value, places) for value in values]
        frontier = ", ".join(waiting(entry) for entry in step.frontier)
        return [str(step.number), name(step.took.cell), *numbers, frontier]

    return [row(step) for step in worked.steps[1:]]


def route_answer(language: Language, run: Run) -> str:
    if run.search.route is None:
        return language("step.no_route" if run.lowest is None else "step.gave_up")
    cells = " ".join(run.space.name(cell) for cell in run.search.route)
    return language("sheet.route", route=f"{cells} ({route_length(language, run)})")
